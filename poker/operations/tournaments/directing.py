"""Running tournaments: staff run the house's, and a host their game's."""

from dataclasses import replace
from datetime import datetime
from enum import StrEnum, auto

from sqlalchemy import Connection

from poker.live.channels.table import Trouble
from poker.live.runners.tournament import TournamentRunner
from poker.live.site import Site
from poker.operations.writing import check_staff, write
from poker.rules.money import Cents
from poker.services import events
from poker.services.home_games import games
from poker.services.series import changing, game_nights
from poker.services.staff import staff_log
from poker.services.staff.roles import Duty
from poker.table.seat import Person
from poker.table.settings import Seconds
from poker.text.message import Message
from poker.text.refusal import Refusal
from poker.tournament.commands import (
    Cancel,
    ChangeTime,
    Disqualify,
    Pause,
    Register,
    Resume,
    Start,
    TellEntrants,
    Unregister,
)


class Control(StrEnum):
    START = auto()
    PAUSE = auto()
    RESUME = auto()
    RESTART = auto()  # one that has halted


_COMMANDS: dict[Control, type[Start | Pause | Resume]] = {
    Control.START: Start,
    Control.PAUSE: Pause,
    Control.RESUME: Resume,
}


def control_as_staff(site: Site, by: int, id: int, control: Control) -> None:
    check_staff(site, by, Duty.TOURNAMENTS)
    tournament = site.tournaments.runner_of(id).tournament
    if tournament.game_id and control is not Control.RESTART:
        raise Refusal("run_by_host")
    if control is Control.START:
        with site.database.read() as connection:
            changing.check_may_fund(connection, by, [tournament.structure])
    _control(site, id, control, by)


def control_as_member(site: Site, person_id: int, id: int, control: Control) -> None:
    """The game's host. A player who is still in may resume a pause that has been left."""
    if not _is_host(site, id, person_id):
        game, tournament = _game_of(site, id), site.tournaments.runner_of(id).tournament
        if control is not Control.RESUME or not tournament.seat_of(person_id):
            raise Refusal("host_only")
        if site.left_pauses.wait_to_resume(id):
            raise Refusal("only_host_resumes", name=game.host.name)
    _control(site, id, control, None)


def change_time(site: Site, by: int, id: int, seconds: int, ends_seen: Seconds) -> None:
    _rule(site, by, id, ChangeTime(seconds, ends_seen))


def tell_entrants(site: Site, by: Person, id: int, text: str) -> None:
    _rule(site, by.id, id, TellEntrants(by.name, text))


def disqualify(
    site: Site, by: int, id: int, person_id: int, because: str, has_started: bool
) -> None:
    _rule(site, by, id, Disqualify(person_id, because, has_started))


def register_player(
    site: Site, by: int, id: int, person: Person, key: str, most_to_pay: Cents | None
) -> None:
    """In one of the house's, from their own balance and within their own limits."""
    check_staff(site, by, Duty.TOURNAMENTS)
    _of_the_house(site, id).ask(Register(person, key, price_seen=most_to_pay, staff_id=by))


def unregister_player(site: Site, by: int, id: int, person_id: int) -> None:
    check_staff(site, by, Duty.TOURNAMENTS)
    _of_the_house(site, id).ask(Unregister(person_id, Message("withdrawn_by_the_club"), by))


def cancel_as_staff(site: Site, by: int, id: int, because: str, has_started: bool) -> None:
    """`has_started` is as they saw it, since it decides who is paid what."""
    check_staff(site, by, Duty.TOURNAMENTS)
    site.tournaments.cancel(id, Cancel(because, by, has_started))


def cancel_as_host(site: Site, person_id: int, id: int, because: str, has_started: bool) -> None:
    if not _is_host(site, id, person_id):
        raise Refusal("host_only")
    site.tournaments.cancel(id, Cancel(because or Message("host_called_it_off"), None, has_started))


def _of_the_house(site: Site, id: int) -> TournamentRunner:
    if (runner := site.tournaments.runner_of(id)).tournament.game_id:
        raise Refusal("run_by_host")
    return runner


def _is_host(site: Site, id: int, person_id: int) -> bool:
    tournament = site.tournaments.runner_of(id).tournament
    with site.database.read() as connection:
        return game_nights.may_run(connection, tournament, person_id)


def _game_of(site: Site, id: int) -> games.Game:
    game_id = site.tournaments.runner_of(id).tournament.game_id
    with site.database.read() as connection:
        if game_id and (game := games.find(connection, game_id)):
            return game
    raise Refusal("host_only")


def _control(site: Site, id: int, control: Control, staff_id: int | None) -> None:
    runner = site.tournaments.runner_of(id)
    if runner.tournament.is_over:
        raise Refusal("tournament_over")
    if control is not Control.RESTART:
        return runner.ask(_COMMANDS[control](staff_id))
    if runner.trouble is not Trouble.HALTED:
        raise Refusal("not_halted")

    def job(db: Connection, now: datetime) -> None:
        if staff_id is not None:
            action, name = (
                Message("log_restarted_tournament", number=id),
                runner.tournament.structure.name,
            )
            staff_log.record(db, staff_id, action, now, detail=name)
        events.add(db, events.TournamentMended(id))

    return write(site, job)


def _rule(site: Site, by: int, id: int, ruling: ChangeTime | TellEntrants | Disqualify) -> None:
    """As staff for the house's, and as its game's host for a private one."""
    runner = site.tournaments.runner_of(id)
    if runner.tournament.game_id is None:
        check_staff(site, by, Duty.TOURNAMENTS)
        ruling = replace(ruling, staff_id=by)
    elif not _is_host(site, id, by):
        raise Refusal("host_only")
    runner.ask(ruling)
