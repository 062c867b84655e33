"""The token could use its own link, so a link shows no card that its user was not dealt."""

import re

import pytest

from poker.operations import api
from poker.operations.staff import players
from poker.services.people import player_notes
from poker.services.staff.roles import Role, Scope
from poker.table.seat import Person
from poker.text.refusal import Refusal
from tests.history.records import all_records
from tests.web.accounts.people import is_in, signing_in, turn_on_two_step
from tests.web.api.caller import Caller, error
from tests.web.client import signed_up, submit, words
from tests.web.hands.past import download, with_hands
from tests.web.hands.test_hand_secrets import KINDS, cards_in, due_in, visible


def link_for(bot, user_id=1):
    return re.search("/enter/.*", bot.do(f"/players/{user_id}/sign-in-link")["url"])[0]


def entered(site, link, **fields):
    client = site.app.test_client()
    assert submit(client, link, **fields).status_code == 303
    return client


@pytest.fixture
def ada(site):
    return signed_up(site)


def test_it_works_once_and_not_for_a_preview(site, ada, bot):
    link = link_for(bot)
    assert "Your other devices will be signed out" in words(site.app.test_client().get(link))
    assert ada.get(f"{link}?next=/hands").location == "/hands"
    assert is_in(entered(site, link))
    assert site.app.test_client().get(link).status_code == 410
    assert "by a link from the club" in words(ada.get("/"))


def test_it_lasts_five_minutes(site, ada, bot):
    link = link_for(bot)
    site.clock.elapsed += 301
    assert site.app.test_client().get(link).status_code == 410


def test_it_asks_a_new_player_their_age(site, bot):
    link = link_for(bot, bot.do("/players", name="Cy")["id"])
    assert "You must be 18" in words(submit(site.app.test_client(), link))
    assert is_in(entered(site, link, adult="y"))


def test_it_asks_for_a_two_step_code(site, ada, bot):
    code, _ = turn_on_two_step(site, ada)
    link = link_for(bot)
    for wrong in ("", "000000"):
        assert submit(site.app.test_client(), link, code=wrong).status_code == 422
    assert is_in(entered(site, link, code=code()))


@pytest.mark.parametrize("role", [each for each in Role if each.is_staff])
def test_it_never_opens_the_console(site, ada, bot, role):
    holder, unused = entered(site, link_for(bot)), link_for(bot)
    players.set_role(site.live, None, 1, role)
    assert not is_in(holder)
    assert "never for staff" in words(submit(site.app.test_client(), unused))
    assert error(bot.post("/players/1/sign-in-link")) == (409, "link_only_for_players")


def test_revoking_the_token_ends_its_links_and_their_sign_ins(site, ada, bot):
    holder, unused = entered(site, link_for(bot)), link_for(bot)
    api.revoke_token(site.live, None, bot.id)
    assert not is_in(holder)
    assert site.app.test_client().get(unused).status_code == 410


def test_earlier_cards_are_hidden_until_a_password_takes_the_account_back(site, request):
    records = all_records()[::200]
    with_hands(site, records)
    holder = entered(site, link_for(request.getfixturevalue("bot")))
    assert any(visible(each, True) != visible(each, False) for each in records)

    def check(client, with_own):
        for number, record in enumerate(records, 1):
            for kind in KINDS:
                text = download(client, f"/hands/{number}{kind}")
                assert cards_in(text) == due_in(text, record, with_own=with_own)

    check(holder, with_own=False)
    assert "Sign in with your password to see them" in words(holder.get("/hands/1"))
    report = submit(holder, "/report?hand=1", topic="fault", text="Look at every card")
    assert "Sign in with your password to report it" in words(report)
    check(signing_in(site)[0], with_own=True)
    assert not is_in(holder)


def test_a_hand_in_play_is_folded_unseen(site, request):
    site.deal_heads_up()
    hole = set(site.table.play.hand.player(1).hole)
    holder = entered(site, link_for(request.getfixturevalue("bot")))
    assert not cards_in(holder.get("/tables/nl10").text) & hole
    site.wait(10)
    assert site.table.seat_of(1) is None
    assert not cards_in(holder.get("/hands/1").text) & hole
    assert site.faults() == []


def test_earlier_notes_are_hidden_and_cannot_be_written_over(site, ada, bot):
    bob, note = site.sign_up("Bob"), player_notes.Note("Bluffs")

    def save():
        site.write(lambda db: player_notes.save(db, 1, bob, note, site.clock.now()))

    def notes():
        with site.live.database.read() as connection:
            return list(player_notes.load(connection, [1], [bob]).values())

    save()
    entered(site, link_for(bot))
    assert notes() == []
    with pytest.raises(Refusal, match="earlier note"):
        save()
    signing_in(site)
    assert notes() == [note]


def test_a_download_that_is_kept_open_gets_no_hand_of_a_later_sign_in(site, request):
    records = all_records()[::200]
    with_hands(site, records[:1])
    site.restart()
    holder = entered(site, link_for(request.getfixturevalue("bot")))
    with holder.get("/hands.txt") as stalled:
        ada = signing_in(site)[0]
        site.sit(Person(1, "Ada"), 1)
        site.sit(site.sign_up("Bob"), 2)
        site.wait_for_turn()
        site.play_raked_hand()
        assert "Dealt to Ada" in download(ada, "/hands.txt")
        assert "Dealt to Ada" not in stalled.text


def test_a_welcome_link_is_no_way_round_the_scope(site, bot):
    keeper, id = Caller(site, Scope.PLAYERS), bot.do("/players", name="Cy")["id"]
    keeper.do(f"/players/{id}/welcome-link")
    entered(site, link_for(bot, id), adult="y")
    assert error(keeper.post(f"/players/{id}/welcome-link")) == (403, "forbidden")
    bot.do(f"/players/{id}/welcome-link")
