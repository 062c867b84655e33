"""Limits, breaks and exclusions, on a fake clock. Ada has the button and the first turn."""

import sqlite3
from datetime import timedelta

import pytest
from markupsafe import Markup

from poker.live.channels.outbox import CloseCode
from poker.operations import messages, signing_in
from poker.rules.actions import Verb
from poker.services.protection import admission, limits, restrictions, usage
from poker.services.protection.limits import Kind
from poker.services.staff import site_settings
from poker.table.commands import Leave, SitDown, SitOut, TopUp
from poker.table.reasons import Reason
from poker.table.state import Phase
from poker.text.refusal import Refusal
from tests.site import PASSWORD
from tests.web.client import signed_up, submit, words
from tests.worked import SEAT_2_WINS

HOUR, DAY = 3600, 24 * 3600
STOPPERS = ["break", "self_exclusion", "exclusion", "suspension"]


def write(site, action, *arguments):
    return site.live.database.write(lambda db: action(db, *arguments, site.clock.now()))


def used(site, person, kind):
    return write(site, usage.usage, person.id, kind)


def restrict(site, person, kind):
    length = timedelta(days=1 if kind == "break" else 200)
    write(site, restrictions.impose, person.id, restrictions.Kind(kind), length)


def told(site, person):
    return [
        text for (text,) in site.sql(f"SELECT words(text) FROM notices WHERE user_id = {person.id}")
    ]


@pytest.fixture
def ada(site):
    return site.sign_up("Ada")


def test_wagered_is_buy_ins_plus_top_ups_and_reaching_the_limit_exactly_is_allowed(site, ada):
    write(site, limits.ask_for, ada.id, Kind.WAGER, 9_00)
    site.sit(ada, 1, 4_00)
    with pytest.raises(Refusal, match=r"wager limit of \$9 leaves only \$5.00"):
        site.runner.ask(TopUp(ada.id, 5_01, "over"))
    site.runner.ask(TopUp(ada.id, 5_00, "exact"))
    site.sit(site.sign_up("Bob"), 2)
    assert site.wait_for_turn().seat == 1
    assert site.balance(ada) == 991_00


def test_the_wager_limit_rolls_over_24_hours_and_cashing_out_frees_none_of_it(site, ada):
    write(site, limits.ask_for, ada.id, Kind.WAGER, 10_00)
    began = site.clock.now()
    site.runner.ask(Leave(site.sit(ada, 1, 7_00).id))
    site.wait(DAY - 1)
    assert used(site, ada, Kind.WAGER) == (7_00, 0, 7_00, began + timedelta(days=1))
    with pytest.raises(Refusal, match="wager limit"):
        site.sit(ada, 1, 4_00)
    site.wait(1)
    site.sit(ada, 1, 10_00)


def test_lost_is_all_of_an_open_sitting_plus_the_net_loss_of_those_that_ended(site):
    ada, bob = site.deal_heads_up()
    write(site, limits.ask_for, bob.id, Kind.LOSS, 10_00)
    site.play_raked_hand()
    assert [used(site, each, Kind.LOSS)[:2] for each in (ada, bob)] == [(10_00, 10_00)] * 2
    for person in (ada, bob):
        site.runner.ask(Leave(person.id))
    assert [used(site, each, Kind.LOSS).used for each in (ada, bob)] == [0, 1_00]

    with pytest.raises(Refusal, match=r"loss limit of \$10 leaves only \$9.00"):
        site.sit(bob, 2, 9_01)
    site.sit(ada, 1, 20_00, table="nl50")
    assert used(site, ada, Kind.LOSS).used == 20_00  # her win offsets none of an open sitting
    site.wait(DAY)
    assert used(site, bob, Kind.LOSS).used == 0


def test_a_sitting_that_ends_with_no_chips_is_lost_in_full(site):
    site.seal_with(SEAT_2_WINS)
    ada, _ = site.deal_heads_up()
    site.act(Verb.RAISE, 10_00)
    site.act(Verb.CALL)
    site.wait(700)
    assert used(site, ada, Kind.LOSS)[:3] == (10_00, 0, 10_00)


@pytest.mark.parametrize(
    ("kind", "days"), [("deposit_day", 1), ("deposit_week", 7), ("deposit_month", 30)]
)
def test_a_deposit_limit_counts_what_was_asked_for_over_its_window(site, ada, kind, days):
    write(site, limits.ask_for, ada.id, Kind(kind), 50_00)
    for state in ("pending", "confirmed", "cancelled", "rejected"):
        site.sql(
            "INSERT INTO cash_requests (key, user_id, kind, amount, state, player_note, asked_at)"
            f" VALUES ('{state}', 1, 'deposit', 2000, '{state}', '', '2030-01-01 00:00:00.000000')"
        )
    site.clock.elapsed += days * DAY - 1
    write(site, admission.check_deposit, ada.id, 10_00)
    with pytest.raises(Refusal, match=r"leaves only \$10.00"):
        write(site, admission.check_deposit, ada.id, 10_01)
    site.clock.elapsed += 1
    write(site, admission.check_deposit, ada.id, 50_00)


def test_the_session_time_limit_signs_out_every_device_and_says_why(site):
    phone = signed_up(site)
    submit(phone, "/account/limits/session", "/account/limits", value="60")
    site.clock.elapsed += 50 * 60
    token = signing_in.sign_in(site.live, "Ada", PASSWORD)
    ada = site.sit(site.signed_in_with(token), 1)
    screen = site.watch(ada, token)
    site.wait(599)
    site.keep_time()
    assert screen.closed_with is None
    site.wait(1)
    site.keep_time()
    assert (screen.closed_with, site.balance(ada)) == (CloseCode.SIGNED_OUT, 1000_00)
    assert "signed out because you reached your session time limit" in words(phone.get("/"))
    assert site.signed_in_with(signing_in.sign_in(site.live, "Ada", PASSWORD)) == ada


def test_a_reality_check_gives_time_and_result_and_stops_neither_table_nor_clock(site, ada):
    write(site, limits.ask_for, ada.id, Kind.REALITY_CHECK, 5)
    screen = site.watch(site.sit(ada, 1))
    site.wait(290)
    site.sit(site.sign_up("Bob"), 2)
    site.play_raked_hand()
    site.wait_for_turn()
    ends = site.table.phase_ends
    site.wait(300 - site.clock.elapsed)
    site.keep_time()
    check = "Reality check: you have played for 5 min, and are $0.94 up."
    assert check in Markup(screen.messages[-1]).striptags()
    assert (site.table.phase_ends, check in Markup(site.watch(ada).text).striptags()) == (
        ends,
        True,
    )

    messages.dismiss(site.live, ada.id, "reality", 0)
    site.wait(299)
    site.keep_time()
    assert screen.text.count("Reality check") == 1
    site.wait(1)
    site.keep_time()
    assert "for 10 min" in screen.messages[-1]


@pytest.mark.parametrize("looser", [20_00, None])
def test_a_stricter_limit_applies_at_once_and_a_looser_after_24_hours_once_confirmed(
    site, ada, looser
):
    def limit():
        with site.live.database.read() as connection:
            return getattr(limits.of(connection, ada.id).get(Kind.LOSS), "value", None)

    for value, expected in ((15_00, 15_00), (5_00, 5_00), (looser, 5_00)):
        write(site, limits.ask_for, ada.id, Kind.LOSS, value)
        assert limit() == expected
    site.clock.elapsed += DAY - 1
    with pytest.raises(Refusal, match="only 24 hours after"):
        write(site, limits.confirm, ada.id, Kind.LOSS)
    site.clock.elapsed += 30 * DAY
    assert limit() == 5_00
    write(site, limits.confirm, ada.id, Kind.LOSS)
    assert limit() == looser


def test_asking_for_more_starts_the_day_again_and_asking_for_less_drops_the_request(site, ada):
    for value in (5_00, 6_00):
        write(site, limits.ask_for, ada.id, Kind.WAGER, value)
    site.clock.elapsed += DAY
    for value, reason in ((900_00, "only 24 hours"), (4_00, "No change")):
        write(site, limits.ask_for, ada.id, Kind.WAGER, value)
        with pytest.raises(Refusal, match=reason):
            write(site, limits.confirm, ada.id, Kind.WAGER)


@pytest.mark.parametrize(
    ("kind", "hours"), [("break", 23), ("break", 42 * 24 + 1), ("self_exclusion", 180 * 24)]
)
def test_a_break_lasts_24_hours_to_six_weeks_and_a_self_exclusion_six_months_or_more(
    site, ada, kind, hours
):
    with pytest.raises(Refusal, match="lasts"):
        write(site, restrictions.impose, ada.id, restrictions.Kind(kind), timedelta(hours=hours))


@pytest.mark.parametrize("kind", ["break", "self_exclusion"])
def test_nobody_can_shorten_a_break_or_a_self_exclusion(site, ada, kind):
    restrict(site, ada, kind)
    with pytest.raises(Refusal, match="Nobody can shorten"):
        write(site, restrictions.lift, ada.id, restrictions.Kind(kind))
    for statement in ("UPDATE restrictions SET ends_at = starts_at", "DELETE FROM restrictions"):
        with pytest.raises(sqlite3.IntegrityError, match="cannot be changed"):
            site.sql(statement)


def test_a_break_starts_at_once_leaves_history_open_and_ends_on_time(site):
    client = signed_up(site)
    submit(client, "/tables/nl10/seats/1", amount="10")
    ada = site.table.seats[1].person
    submit(client, "/account/limits/break?length=24 hours")
    assert "stood up at Violet because you are on a break. $10.00 went" in words(
        client.get("/hands")
    )
    site.clock.elapsed += DAY - 1
    assert "You cannot play, because you are on a break" in words(
        client.get("/tables/nl10/seats/1")
    )
    with pytest.raises(Refusal, match="cannot add money"):
        write(site, admission.check_deposit, ada.id, 1)
    site.clock.elapsed += 1
    site.sit(ada, 1)


def bar(site, person, why):
    """Behind the table's back, so that only its own look before the deal can find it."""
    if why in STOPPERS:
        restrict(site, person, why)
    elif why == "session_time":
        write(site, limits.ask_for, person.id, Kind.SESSION, 5)
        since = f"'2029-12-31 00:00:00.0' WHERE user_id = {person.id}"
        site.sql(f"UPDATE sign_ins SET created_at = {since}", f"UPDATE limits SET set_at = {since}")
    else:
        write(site, limits.ask_for, person.id, Kind(why.removesuffix("_limit")), 9_99)


@pytest.mark.parametrize("why", [*STOPPERS, "session_time", "wager_limit", "loss_limit"])
def test_the_table_looks_before_each_deal_and_cashes_out_whoever_may_not_play(site, why):
    site.live.schedule.stop()
    site.live.dispatcher.stop()
    ada, bob = site.deal_heads_up()
    cy, dee = site.sit(site.sign_up("Cy"), 3), site.sit(site.sign_up("Dee"), 4)
    site.runner.ask(SitOut(dee.id))
    for person in (ada, dee):
        bar(site, person, why)
    site.act(Verb.FOLD)
    site.wait_for_turn()
    assert {each.person for each in site.table.play.deal.entrants.values()} == {bob, cy}
    assert told(site, ada) == [
        f"You were stood up at Violet because {Reason(why).because}. $9.95 went to your balance."
    ]
    assert (site.balance(dee), site.faults()) == (1000_00, [])


def test_stood_up_in_a_hand_a_player_folds_in_turn_is_told_why_and_is_paid_at_its_end(site):
    _, bob = site.deal_heads_up()
    screen = site.watch(bob)
    site.live.enforcement.stand_up(bob.id, Reason.SUSPENSION)
    assert "because staff have suspended your account" in screen.messages[-1]
    site.restart()
    assert site.balance(bob) == 990_00
    site.act(Verb.CALL)
    assert (site.balance(bob), "suspended" in told(site, bob)[0]) == (999_90, True)


def test_stood_up_all_in_a_players_hand_plays_on_and_is_paid(site):
    site.seal_with(SEAT_2_WINS)
    _, bob = site.deal_heads_up()
    site.act(Verb.RAISE, 10_00)
    site.act(Verb.CALL)
    restrict(site, bob, "self_exclusion")
    site.live.enforcement.stand_up(bob.id, Reason.SELF_EXCLUSION)
    site.wait(7)
    assert (site.table.phase, site.balance(bob), site.faults()) == (Phase.RESULTS, 1009_80, [])


def test_staff_are_marked_with_play_money_and_cannot_sit_where_it_is_real(site, ada):
    site.make_staff(ada)
    site.runner.ask(SitDown(ada, 1, 10_00, "first", is_staff=True))
    assert "Staff Ada" in Markup(site.watch(ada).text).striptags()
    site.runner.ask(Leave(ada.id))
    site.sql("""INSERT INTO site_settings VALUES ('money', '"real"')""")
    with pytest.raises(Refusal, match="Staff cannot play"):
        site.runner.ask(SitDown(ada, 1, 10_00, "second", is_staff=True))


def test_a_player_who_joins_the_staff_is_not_dealt_in_unmarked(site):
    ada, _ = site.deal_heads_up()
    site.make_staff(ada)
    site.act(Verb.FOLD)
    site.wait(10)
    assert (list(site.table.seats), site.table.play) == ([2], None)


def test_the_kind_of_money_is_fixed_once_an_account_exists(site, ada):
    with pytest.raises(Refusal, match="stays with play money"):
        site.live.database.write(lambda db: site_settings.change(db, money="real"))


def test_the_page_shows_what_is_used_and_refuses_what_cannot_be_read(site):
    client = signed_up(site)

    def set_limit(kind, **fields):
        return submit(client, f"/account/limits/{kind}", "/account/limits", **fields)

    set_limit("wager", value="12,50")
    assert "From $4 to $10" in words(client.get("/tables/nl10/seats/1"))
    submit(client, "/tables/nl10/seats/1", amount="8")
    set_limit("wager", step="remove")
    page = words(client.get("/account/limits"))
    assert "$8.00 used, $4.50 left. $8.00 frees up on 2 Jan 2030, 00:00 UTC" in page
    assert "You asked to remove it. You can confirm that from 2 Jan 2030" in page
    assert "Type a whole number of minutes" in words(set_limit("session", value="²"))
    assert "Choose from 5 to 1,440 minutes" in words(set_limit("session", value="4"))
    assert "A limit is at most" in words(set_limit("loss", value="9" * 22))


def test_a_player_signed_out_while_the_table_could_not_save_is_not_dealt_in(site, ada):
    site.sit(ada, 1)
    site.fail_writes("transfers")
    site.sign_out(ada.id, Reason.SIGNED_OUT_BY_STAFF)
    site.mend_writes()
    site.sit(site.sign_up("Bob"), 2)
    site.wait(10)
    assert (site.table.play, "staff signed you out" in told(site, ada)[0]) == (None, True)


def test_after_a_password_reset_the_hand_in_play_shows_its_cards_to_nobody(site):
    _, bob = site.deal_heads_up()
    site.sign_out(bob.id, Reason.PASSWORD_CHANGED)
    site.sign_out(bob.id, Reason.SIGNED_OUT)
    seen = site.watch(bob).text
    assert (site.table.running is not None, 'role="img"' in seen) == (True, False)


def test_a_socket_does_not_outlive_its_sign_in(site):
    token = signing_in.sign_up(site.live, "Ada", PASSWORD)
    screen = site.watch(site.signed_in_with(token), token)
    for days, code in ((29, None), (1, CloseCode.SIGNED_OUT)):
        site.clock.elapsed += days * DAY
        site.live.enforcement.close_ended_sockets()
        assert screen.closed_with == code


def test_a_repeated_request_for_a_break_is_one_break(site, ada):
    for _ in range(3):
        restrict(site, ada, "break")
        site.clock.elapsed += 1
    assert site.sql("SELECT count(*) FROM restrictions") == [(1,)]
