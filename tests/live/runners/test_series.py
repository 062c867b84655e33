"""A series on a running site: who may run its next date, and how that stands beside tonight's."""

import pytest

from poker.operations.tournaments import directing
from poker.operations.tournaments.directing import Control
from poker.text.refusal import Refusal
from poker.tournament.commands import AnswerDeal, AskForDeal
from tests.live.runners.test_tournaments import register
from tests.web.client import submit, words
from tests.web.series.test_game_series import Club
from tests.web.series.weeks import PAGE, TUESDAYS, go_to, look, settle, waiting
from tests.web.staff.desk import Desk
from tests.web.tournaments.forms import NEW, create


@pytest.mark.parametrize(
    "order",
    [
        lambda live, by, _: directing.cancel_as_host(live, by.id, 2, "", has_started=False),
        lambda live, by, _: directing.control_as_member(live, by.id, 2, Control.START),
        lambda live, by, other: directing.disqualify(live, by.id, 2, other.id, "no", False),
        lambda live, by, _: directing.tell_entrants(live, by, 2, "It is off."),
    ],
    ids=["cancel", "start", "disqualify", "message"],
)
def test_the_next_date_is_run_by_the_host_and_not_by_a_stand_in(site, order):
    ada, sam = (club := Club(site)).people
    club.enter(2)
    site.sql(f"UPDATE games SET host_id = {sam.id}, stands_in_for = {ada.id}")
    site.restart()
    with pytest.raises(Refusal, match="Only the host"):
        order(site.live, sam, ada)
    assert (list(waiting(site)), site.live.tournaments.find(2).entrants) == ([2], 2)
    order(site.live, ada, sam)


def invited(club, name):
    return submit(club.site.app.test_client(), club.link, name=name, adult="y").location


def test_a_friend_who_is_late_is_invited_to_tonights_and_not_to_next_weeks(site):
    (club := Club(site)).enter(2)
    go_to(site, "2030-01-01 20:00")
    assert (list(waiting(site)), invited(club, "Kim")) == ([3], "/tournaments/2")


def test_an_invitation_leads_to_the_one_that_starts_first(site):
    club = Club(site)
    more = f"{NEW}?game={club.game_id}"
    create(site, club.host, more, start="time", starts_at="2030-01-01T12:00", zone="UTC")
    assert invited(club, "Kim") == "/tournaments/3"


def test_the_results_name_all_who_share_first_place_after_a_deal(site):
    desk, people = Desk(site, role="staff"), list(map(site.sign_up, ("Ada", "Bob")))
    register(runner := create(site, desk.client, **TUESDAYS), *people)
    go_to(site, "2030-01-01 20:00")
    runner.ask(AskForDeal(people[0].id))
    for person in people:
        runner.ask(AnswerDeal(person.id, runner.tournament.talks.proposal.id))
    settle(site)
    assert "Won by Ada, Bob" in words(desk.get(PAGE))
    assert site.faults() == []


def test_a_series_that_cannot_open_its_date_holds_up_no_other(site, caplog):
    desk = Desk(site, role="staff")
    for name in "First", "Second":
        create(site, desk.client, **TUESDAYS | {"name": name})
    broken = "CREATE TRIGGER broken BEFORE INSERT ON tournaments WHEN {} BEGIN {}; END"
    site.sql(broken.format("1", abort := "SELECT raise(ABORT, 'broken')"))
    go_to(site, "2030-01-01 20:00")
    site.sql("DROP TRIGGER broken")
    site.sql(broken.format("new.name = 'First'", abort))
    caplog.clear()
    look(site)
    assert [site.live.tournaments.find(id).structure.name for id in waiting(site)] == ["Second"]
    assert "Series 1 cannot open its next date" in caplog.text
