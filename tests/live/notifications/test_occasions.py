"""Who is notified of what, from the table to the decrypted message."""

import time
from dataclasses import replace
from datetime import timedelta

from poker.home_game import orders
from poker.live.notifications import notes
from poker.operations.tournaments import playing
from poker.rules.actions import Verb
from poker.services.protection import restrictions
from poker.table.commands import JoinWaitingList, Leave
from poker.table.reasons import Reason
from poker.tournament.commands import AskForDeal, Rebuy
from tests.live.notifications.stand_in import until
from tests.live.runners.test_tournaments import HEADS_UP, register
from tests.tournament.hall import TURBO
from tests.web.client import hidden_fields, submit, words
from tests.web.guests.party import Party
from tests.web.tournaments.test_offers import bust_one

ALL = "turn", "seat", "company", "starting"


def test_a_turn_is_told_once_to_whoever_asked_and_lasts_as_long_as_their_time(site, phones):
    ada, bob = phones.of("Ada", "turn"), phones.of("Bob", "seat", "company", "starting")
    site.sit(ada.person, 1)
    site.sit(bob.person, 2)
    site.wait_for_turn()
    phones.look()
    push = ada.inbox.wait_for(1)
    assert push.said == {
        "title": "Your turn",
        "body": "It is your turn at Violet.",
        "path": "/tables/nl10",
    }
    assert 30 < int(push.headers["ttl"]) <= 15 + 30
    assert (push.headers["urgency"], push.headers["content-encoding"]) == ("high", "aes128gcm")
    assert (push.signed_by, push.claims["aud"]) == (ada.state["key"], phones.service.origin)
    assert push.claims["sub"] == "https://localhost"
    assert 3600 < push.claims["exp"] - time.time() < 24 * 3600

    for verb in Verb.CALL, Verb.CHECK, Verb.CHECK:
        phones.look()
        site.act(verb)
    phones.deliver_all()
    assert (ada.inbox.titles, bob.inbox.titles) == (["Your turn"] * 2, [])
    (topic,) = {each.headers["topic"] for each in ada.inbox.pushes}
    assert len(topic) == 32


def test_someone_who_is_looking_at_the_table_is_left_alone(site, phones):
    ada, bob = phones.of("Ada", "turn"), phones.of("Bob", "turn")
    for seat, phone in enumerate((ada, bob), 1):
        site.watch(site.sit(phone.person, seat))
    site.live.online.viewers_of(bob.person.id)[0].is_hidden = True
    site.wait_for_turn()
    phones.look()
    site.act(Verb.CALL)
    phones.deliver_all()
    assert (ada.inbox.titles, bob.inbox.titles) == ([], ["Your turn"])


def test_company_for_someone_alone_and_a_held_seat_for_the_head_of_the_list(site, phones):
    site.table_id = "hu50"
    ada, bob, cy, di = (phones.of(x, *ALL[1:]) for x in ("Ada", "Bob", "Cy_", "Dee"))
    site.sit(ada.person, 1, 20_00)
    phones.look()
    site.sit(bob.person, 2, 20_00)
    for phone in cy, di:
        site.watch(phone.person)
        site.runner.ask(JoinWaitingList(phone.person))
        site.live.online.viewers_of(phone.person.id)[0].is_hidden = True
    phones.look()
    site.runner.ask(Leave(bob.person.id))
    phones.look()
    assert cy.inbox.wait_for(1).said["title"] == "Your seat is ready"
    assert 45 < int(cy.inbox.pushes[0].headers["ttl"]) <= 60
    site.sit(cy.person, 2, 20_00)  # so soon after Bob that Ada is not buzzed again
    phones.deliver_all()
    assert [each.said["body"] for each in ada.inbox.pushes] == ["Bob has sat down at Duel."]
    assert (bob.inbox.titles, len(cy.inbox.titles), di.inbox.titles) == ([], 1, [])


def test_a_home_game_calls_its_guests_at_the_start_but_not_after_a_pause(site, phones):
    party = Party(site, name="<Friday>")
    host = phones.of("", "starting", client=party.browser)
    sam, gone = (phones.of("", "starting", client=party.guest(x)) for x in ("Sam", "Tom"))
    outsider = phones.of("Zed", "starting")
    site.sql("UPDATE members SET removed_at = '2030-01-01 00:00:00' WHERE name = 'Tom'")
    for order in orders.Play(), orders.Pause(), orders.Play():
        party.order(order)
        phones.look()
    phones.deliver_all()
    assert [each.said for each in sam.inbox.pushes] == [
        {"title": "<Friday> is starting", "body": "Ada has started the game.", "path": party.page}
    ]
    assert host.inbox.titles == gone.inbox.titles == outsider.inbox.titles == []


def test_a_tournament_calls_entrants_with_no_page_in_view(site, phones):
    ada, bob, outsider = (phones.of(name, "starting") for name in ("Ada", "Bob", "Zed"))
    (sit_and_go,) = site.live.tournaments.runners.values()
    starts_at = site.clock.now() + timedelta(minutes=1)
    structure = replace(sit_and_go.tournament.structure, least_entrants=2)
    runner = site.open_tournament(structure, starts_at=starts_at)
    page = f"/tournaments/{runner.tournament.id}"
    for phone in ada, bob:
        playing.register(site.live, runner.tournament.id, phone.person, phone.person.name)
    site.watch(bob.person)
    phones.look()
    site.clock.elapsed += 60
    runner.stir()
    until(lambda: runner.tournament.is_under_way)
    phones.deliver_all()
    assert [each.said["path"] for each in ada.inbox.pushes] == [page]
    assert ada.inbox.titles[0] == f"{runner.tournament.structure.name} is starting"
    assert bob.inbox.titles == outsider.inbox.titles == []


def test_a_full_sit_and_go_calls_whoever_is_away_and_starts_when_they_come(site, phones):
    ada, bob = (phones.of(name, "starting") for name in ("Ada", "Bob"))
    runner = site.open_tournament(replace(TURBO, most_entrants=2, seats=2))
    site.watch(bob.person)
    for phone in ada, bob:
        playing.register(site.live, runner.tournament.id, phone.person, phone.person.name)
    site.clock.elapsed += 3
    runner.stir()
    until(lambda: any(call.is_made for call in runner.tournament.calls.values()))
    phones.look()
    phones.deliver_all()
    (push,) = ada.inbox.pushes
    assert ("within a minute" in push.said["body"], bob.inbox.titles) == (True, [])
    assert int(push.headers["ttl"]) <= 60
    assert "Calling: Ada" in words(bob.client.get(push.said["path"]))
    site.watch(ada.person)
    until(lambda: runner.tournament.is_under_way)


def test_all_who_wait_for_a_game_hear_of_a_newcomer_though_they_are_offline(site, phones):
    waiting = [phones.of(name, "company") for name in ("Ada", "Bob")]
    site.away |= {phone.person.id for phone in waiting}
    for seat, phone in enumerate(waiting, 1):
        site.sit(phone.person, seat)
    site.wait(30)
    phones.look()
    site.sit(site.sign_up("Cyd"), 3)
    phones.deliver_all()
    assert [phone.inbox.wait_for(1).said["body"] for phone in waiting] == [
        "Cyd has sat down at Violet."
    ] * 2


def test_none_goes_to_a_player_who_may_not_play_or_a_browser_that_has_signed_out(site, phones):
    (runner,) = site.live.tournaments.runners.values()
    kinds = [each for each in restrictions.Kind if each.stops_play]
    barred = [phones.of(f"Barred{n}", *ALL) for n in range(len(kinds))]
    for phone, kind in zip(barred, kinds, strict=True):
        length = timedelta(days=1) if kind is restrictions.Kind.BREAK else None
        terms = phone.person.id, kind, length, site.clock.now()
        site.write(lambda db, terms=terms: restrictions.impose(db, *terms))
    closed, left = phones.of("Closed", *ALL), phones.of("Left", *ALL)
    site.sign_out(closed.person.id, Reason.ACCOUNT_CLOSED)
    submit(other := site.app.test_client(), "/login", username="Left", password="correct horse")
    stayed = phones.of("", "starting", client=other)
    left.client.post("/logout", data=hidden_fields(left.client.get("/account")))

    for phone in (*barred, closed, left):
        site.live.notifier.notify(phone.person.id, notes.tournament_starting(runner.tournament))
    phones.deliver_all()
    assert [each.person for each in (*barred, closed, left) if each.inbox.pushes] == []
    assert len(stayed.inbox.pushes) == 1
    assert "None is sent for now" in barred[0].client.get("/account/notifications").text


def test_a_rebuy_the_add_on_and_a_deal_are_each_told_once(site, phones):
    both = {name: phones.of(name, "turn") for name in ("Ada", "Bob")}
    terms = {"rebuys": 1, "rebuy_levels": 1, "add_on_chips": 500}
    runner = site.open_tournament(replace(HEADS_UP, **terms))
    register(runner, *(phone.person for phone in both.values()))
    [site.table_id] = runner.tables

    def look_twice():
        phones.look()
        phones.look()
        phones.deliver_all()

    site.wait(10)
    loser = bust_one(site)
    look_twice()
    runner.ask(Rebuy(loser.id, 1))
    while not runner.tournament.is_add_on_break:
        site.wait(20)
    look_twice()
    while runner.tournament.pool_can_grow:
        site.wait(20)
    runner.ask(AskForDeal(loser.id))
    while not runner.tournament.talks.proposal:
        site.wait(5)
    look_twice()
    told = {name: [x for x in each.inbox.titles if x != "Your turn"] for name, each in both.items()}
    later = ["The add-on is open", "A deal is proposed"]
    assert told.pop(loser.name) == ["You are out of chips. Rebuy?", *later]
    assert list(told.values()) == [later]
