"""The one way that a home game changes."""

from typing import assert_never

from poker.home_game import absence, approval, commands, ending, host, moving, seating_plan, tables
from poker.home_game.commands import Command
from poker.home_game.facts import NotGranted, Removed
from poker.home_game.state import HomeGame
from poker.rules.values import replace
from poker.table import commands as at_table
from poker.table.commands import AtTable, Reconfigure, RestartClock, SitDown, Tick, TopUp, Wake
from poker.table.facts import CashedOut
from poker.table.handle import check_chips, go_on, obey
from poker.table.reasons import Reason
from poker.table.settings import Seconds


def handle(game: HomeGame, command: Command, now: Seconds) -> HomeGame:
    """The game after a command. Store its `facts`, and those of its tables.

    Raises `Refusal` for a command that is not allowed.
    """
    afresh = {id: replace(table, facts=()) for id, table in game.tables.items()}
    after = _obey(replace(game, tables=afresh, facts=()), command, now)
    if isinstance(command, RestartClock):
        return after  # it has to work while nothing can be stored
    after = seating_plan.draw(moving.carry_out(absence.mind(after, now)))
    after = moving.notice_arrivals(after)
    after = after.with_tables(*(go_on(table, now) for table in tables.as_set_by(after)))
    check_chips(game.tables.values(), after.tables.values())
    return ending.finish(_follow_seats(after))


def _obey(game: HomeGame, command: Command, now: Seconds) -> HomeGame:
    match command:
        case AtTable(table_id, at_it):
            return _at_table(game, table_id, at_it, now)
        case Tick() | RestartClock() | Wake():
            return game.with_tables(*(obey(table, command, now) for table in game.tables.values()))
        case commands.AsHost(person_id, order):
            return host.obey(game, person_id, order, now)
        case commands.TakeHostingBack(person):
            return absence.take_hosting_back(game, person)
        case commands.WithdrawRequest(person_id):
            return approval.drop(game, person_id)
        case commands.TakeApprovedSeat(person_id):
            return approval.take_seat(game, person_id, now)
        case commands.RefuseRequest(person_id, why):
            return approval.drop(game, person_id).noting(NotGranted(person_id, why))
        case commands.OpenTable(by, number, secret):
            return seating_plan.open_table(game, by, number, secret, now)
        case commands.MoveTo(person_id, table, seat):
            return moving.ask(game, person_id, table, seat)
        case commands.CallOffMove(person_id):
            return moving.call_off(game, person_id)
        case commands.NoteTournaments(commitment, attending, stand_in):
            return replace(game, commitment=commitment, at_tournaments=attending, stand_in=stand_in)
        case commands.KeepWaiting():
            return replace(game, abandoned_at=None)
        case commands.EndIfEmpty():
            return ending.close_tables(game) if game.is_empty else game
        case _:
            assert_never(command)


def _at_table(game: HomeGame, id: str, command: at_table.Command, now: Seconds) -> HomeGame:
    match command:
        case SitDown() | TopUp():
            return approval.bring_chips(game, game.tables[id], command, now)
        case Reconfigure():
            return ending.obey_staff(game, game.tables[id], command)
        case _:
            return game.with_tables(obey(game.tables[id], command, now))


def _follow_seats(game: HomeGame) -> HomeGame:
    """What a seat that is taken or given up at one table means for the whole game."""
    for table in game.tables.values():
        for fact in table.facts:
            if isinstance(fact, CashedOut):
                game = moving.note_departure(game, table, fact.seat.person.id)
                if fact.reason is Reason.REMOVED:  # who is out of the game only now
                    game = game.noting(Removed(fact.seat.person))
    return game
