"""Editing a tournament until it starts."""

import pytest

from tests.live.runners.test_tournaments import register
from tests.site import entrants_present
from tests.web.client import signed_up, words
from tests.web.guests.party import person_of
from tests.web.series.weeks import PAGE, TUESDAYS, edit, go_to, settle, told, waiting
from tests.web.staff.desk import Desk, logged
from tests.web.tournaments.forms import Filled, create


@pytest.fixture
def desk(site):
    return Desk(site, role="staff")


def terms(site, id):
    return site.live.tournaments.find(id).structure


def test_saving_an_untouched_form_changes_nothing(site, desk):
    extras = {"guarantee": "100", "bounty": "4", "is_progressive": "y", "rebuys": "2"}
    create(site, desk.client, **TUESDAYS | extras | {"how_often": "once", "payouts": "70 30"})
    for id in 1, 2:
        before = site.live.tournaments.find(id)
        assert edit(desk.client, id).status_code == 303
        after = site.live.tournaments.find(id)
        assert (after.structure, after.starts_at) == (before.structure, before.starts_at)
    assert logged(site) == ["created tournament 2"]


def test_what_happens_to_entrants_is_said_first_and_a_yes_is_to_that_change_only(site, desk):
    ada = site.sign_up("Ada")
    register(create(site, desk.client, **TUESDAYS | {"how_often": "once"}), ada)
    assert edit(desk.client, 2, name="Renamed").status_code == 303
    dearer = edit(desk.client, 2, buy_in="20", starts_at="2030-01-02T21:00")
    assert "It will start on Wed 2 Jan, 21:00 UTC" in words(dearer)
    assert "are charged nothing more" in words(dearer)
    cheaper = edit(desk.client, 2, dearer, buy_in="4")
    assert "the difference back: $6.00 in all" in words(cheaper)
    assert (terms(site, 2).buy_in, told(site)) == (10_00, [])
    assert edit(desk.client, 2, cheaper).status_code == 303
    assert (terms(site, 2).buy_in, site.balance(ada), site.faults()) == (4_00, 995_00, [])
    assert "That time has passed" in words(edit(desk.client, 2, starts_at="2029-12-31T20:00"))


def test_an_entrant_reads_the_new_start_in_their_own_time(site, desk):
    ada = signed_up(site)
    register(create(site, desk.client, **TUESDAYS), person_of(site, ada))
    edit(desk.client, 2, edit(desk.client, 2, starts_at="2030-01-01T21:00"))
    site.settle()
    notice = ada.get("/rules").text.partition('id="inbox"')[2].partition("</form>")[0]
    assert "&lt;b&gt;Tuesday&lt;/b&gt; has changed. It now starts on <time" in notice
    assert '<time datetime="2030-01-01T21:00:00+00:00"' in notice
    assert "</time>. Until the start, you can unregister" in notice


def test_two_editors_keep_each_others_changes_and_are_told_of_a_clash(site, desk):
    create(site, desk.client, **TUESDAYS)
    other = Desk(site, "Sam", role="staff").client
    stale = other.get("/tournaments/2/edit")
    edit(desk.client, 2, buy_in="20", levels="10/20\n20/40", starts_at="2030-01-01T21:00")
    as_sent = Filled(stale).values["levels"].replace("\n", "\r\n")
    assert edit(other, 2, stale, name="Sam's", levels=as_sent).status_code == 303
    now = terms(site, 2)
    assert (now.name, now.buy_in, len(now.levels)) == ("Sam's", 20_00, 2)
    assert waiting(site) == {2: "2030-01-01 21:00"}
    clash = edit(other, 2, stale, buy_in="30", name="Sam's")
    assert "Buy-in is now 20" in words(clash)
    assert terms(site, 2).buy_in == 20_00
    edit(other, 2, clash)
    assert terms(site, 2).buy_in == 30_00


def test_an_edit_is_for_one_date_or_for_all_from_it_on(site, desk):
    create(site, desk.client, **TUESDAYS)
    edit(desk.client, 2, buy_in="50", starts_at="2030-01-02T18:00")
    go_to(site, "2030-01-02 18:00")
    assert (waiting(site), terms(site, 3).buy_in) == ({3: "2030-01-08 20:00"}, 10_00)

    edit(desk.client, 3, scope="later", name="Thursday", buy_in="5", starts_at="2030-01-10T19:00")
    assert waiting(site) == {3: "2030-01-10 19:00"}
    assert "Thursday All tournaments Every Thursday at 19:00 London time" in desk.read(PAGE)
    go_to(site, "2030-01-10 19:00")
    assert (waiting(site), terms(site, 4).buy_in) == ({4: "2030-01-17 19:00"}, 5_00)
    assert logged(site)[-1] == "changed the series <b>Tuesday</b>"


def test_a_date_that_is_moved_past_the_next_does_not_swallow_it(site, desk):
    create(site, desk.client, **TUESDAYS)
    edit(desk.client, 2, starts_at="2030-01-10T20:00")
    assert waiting(site) == {2: "2030-01-10 20:00", 3: "2030-01-08 20:00"}


@pytest.mark.parametrize(("weekdays", "then"), [(["1"], "2030-01-15"), ([], "2030-01-14")])
def test_a_date_that_was_moved_is_not_held_twice_by_a_later_edit(site, desk, weekdays, then):
    create(site, desk.client, **TUESDAYS | {"starts_at": "2030-01-08T20:00"})
    edit(desk.client, 2, starts_at="2030-01-07T20:00")
    edit(desk.client, 2, scope="later", weekdays=weekdays)
    go_to(site, "2030-01-07 20:00")
    assert waiting(site) == {3: f"{then} 20:00"}


def test_a_later_date_that_is_open_already_follows_or_is_refunded(site, desk):
    create(site, desk.client, **TUESDAYS)
    desk.do(f"{PAGE}/skip?day=2030-01-01", is_open="yes")
    desk.do(f"{PAGE}/put-back", day="2030-01-01")
    register(site.live.tournaments.runners[3], ada := site.sign_up("Ada"))
    taken = edit(desk.client, 4, scope="later", starts_at="2030-01-08T12:00")
    assert "has another tournament on that day" in words(taken)

    asked = edit(desk.client, 4, scope="later", starts_at="2030-01-01T21:00")
    assert "is open too, and changes in the same way" in words(asked)
    edit(desk.client, 4, asked)
    assert waiting(site) == {3: "2030-01-08 21:00", 4: "2030-01-01 21:00"}
    asked = edit(desk.client, 4, scope="later", starts_at="2030-01-02T21:00")
    assert "It is cancelled, and its entrants are refunded" in words(asked)
    edit(desk.client, 4, asked)
    assert (waiting(site), site.balance(ada)) == ({4: "2030-01-02 21:00"}, 1000_00)


@pytest.mark.parametrize(("scope", "next_buy_in"), [("this", 5_00), ("later", 8_00)])
def test_a_repeating_sit_and_go_is_edited_alone_or_for_good(site, desk, scope, next_buy_in):
    edit(desk.client, 1, scope="this", buy_in="7")
    edit(desk.client, 1, scope=scope, buy_in="8", least_entrants="2", most_entrants="2")
    register(runner := site.live.tournaments.runners[1], site.sign_up("Ada"), site.sign_up("Bob"))
    with entrants_present(runner):
        settle(site)
    assert (terms(site, 1).buy_in, terms(site, 2).buy_in) == (8_00, next_buy_in)
    assert "cannot be changed" in desk.do("/tournaments/1/edit")

    edit(desk.client, 2, repeats="")
    assert site.sql("SELECT repeats FROM tournaments WHERE id = 2") == [(0,)]
    assert logged(site)[-1] == "stopped tournament 2 from repeating"


def test_a_host_confirms_a_slip_and_its_effects_without_going_round_in_circles(site):
    host = signed_up(site, "Ada")
    runner = create(site, host)
    register(runner, person_of(site, host))
    slip = edit(host, 2, buy_in="2000", fee="1", guarantee="50")
    assert "I do mean $2,000.00" in words(slip)
    asked = edit(host, 2, slip, meant="200000")
    assert edit(host, 2, asked).status_code == 303
    now = terms(site, 2)
    assert (now.buy_in, now.fee, now.guarantee, logged(site)) == (2000_00, 0, 0, [])


@pytest.mark.parametrize(("repeats", "buy_ins"), [("", [4_00]), ("y", [4_00, 4_00])])
def test_an_edit_that_starts_a_sit_and_go_still_decides_the_next(site, desk, repeats, buy_ins):
    edit(desk.client, 1, scope="this", buy_in="7")
    register(runner := site.live.tournaments.runners[1], site.sign_up("Ada"), site.sign_up("Bob"))
    changes = {"buy_in": "4", "least_entrants": "2", "most_entrants": "2", "repeats": repeats}
    with entrants_present(runner):
        settle(site)
        edit(desk.client, 1, edit(desk.client, 1, **changes), repeats=repeats)
    assert runner.tournament.is_under_way
    assert [each for (each,) in site.sql("SELECT buy_in FROM tournaments")] == buy_ins


def test_a_refused_edit_does_not_stop_a_sit_and_go_from_repeating(site, desk):
    register(site.live.tournaments.runners[1], *map(site.sign_up, ("Ada", "Bob", "Cy")))
    assert (
        edit(desk.client, 1, least_entrants="2", most_entrants="2", repeats="").status_code == 422
    )
    assert (site.sql("SELECT repeats FROM tournaments"), logged(site)) == ([(1,)], [])


def test_an_edit_of_later_ones_leaves_an_earlier_date_that_has_yet_to_open(site, desk):
    create(site, desk.client, **TUESDAYS)
    for day in "2030-01-01", "2030-01-08":
        desk.do(f"{PAGE}/skip?day={day}", is_open="yes")
    for day in "2030-01-01", "2030-01-08":
        desk.do(f"{PAGE}/put-back", day=day)
    edit(desk.client, 4, scope="later", buy_in="50", starts_at="2030-01-15T21:00")
    go_to(site, "2030-01-01 20:00")
    assert waiting(site) == {4: "2030-01-15 21:00", 6: "2030-01-08 20:00"}
    assert terms(site, 6).buy_in == 10_00


def test_an_edit_of_a_date_that_was_put_off_leaves_one_that_now_comes_before_it(site, desk):
    create(site, desk.client, **TUESDAYS)
    edit(desk.client, 2, starts_at="2030-01-10T10:00")
    go_to(site, "2030-01-08 15:00")
    assert edit(desk.client, 2, scope="later", name="Renamed").status_code == 303
    assert waiting(site) == {2: "2030-01-10 10:00", 3: "2030-01-08 20:00"}


def test_the_staff_log_says_what_the_house_has_promised(site, desk):
    create(site, desk.client, **TUESDAYS, guarantee="100")
    assert "from 2030-01-01 20:00 UTC. The house guarantees $100.00." in desk.read("/staff/log")
    edit(desk.client, 2, scope="later")
    assert logged(site) == ["created tournament 2"]
    edit(desk.client, 2, scope="later", guarantee="", added="25")
    assert "at 20:00 London time. The house adds $25.00." in desk.read("/staff/log")
