"""Running tournaments: staff run the house's, and a host their game's."""

from dataclasses import replace
from datetime import datetime
from enum import StrEnum, auto

from sqlalchemy import Connection

from poker.live.channels.table import Trouble
from poker.live.site import Site
from poker.operations.writing import check_staff, write
from poker.services import events
from poker.services.home_games import games
from poker.services.staff import staff_log
from poker.text.message import Message
from poker.text.refusal import Refusal
from poker.tournament.commands import (
    Cancel,
    ChangeTime,
    Disqualify,
    Pause,
    Resume,
    Start,
    TellEntrants,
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
    check_staff(site, by)
    if site.tournaments.runner_of(id).tournament.game_id and control is not Control.RESTART:
        raise Refusal("run_by_host")
    _control(site, id, control, by)


def control_as_member(site: Site, person_id: int, id: int, control: Control) -> None:
    """The game's host. A player who is still in may resume a pause that has been left."""
    game, tournament = _game_of(site, id), site.tournaments.runner_of(id).tournament
    if not game.is_hosted_by(person_id):
        if control is not Control.RESUME or not tournament.seat_of(person_id):
            raise Refusal("host_only")
        if site.left_pauses.wait_to_resume(id):
            raise Refusal("only_host_resumes", name=game.host.name)
    _control(site, id, control, None)


def rule(site: Site, by: int, id: int, ruling: ChangeTime | TellEntrants | Disqualify) -> None:
    """As staff for the house's, and as its game's host for a private one."""
    runner = site.tournaments.runner_of(id)
    if runner.tournament.game_id is None:
        check_staff(site, by)
        ruling = replace(ruling, staff_id=by)
    elif not _game_of(site, id).is_hosted_by(by):
        raise Refusal("host_only")
    runner.ask(ruling)


def cancel_as_staff(site: Site, by: int, id: int, because: str, has_started: bool) -> None:
    """`has_started` is as they saw it, since it decides who is paid what."""
    check_staff(site, by)
    site.tournaments.cancel(id, Cancel(because, by, has_started))


def cancel_as_host(site: Site, person_id: int, id: int, because: str, has_started: bool) -> None:
    if not _game_of(site, id).is_hosted_by(person_id):
        raise Refusal("host_only")
    site.tournaments.cancel(id, Cancel(because or Message("host_called_it_off"), None, has_started))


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
