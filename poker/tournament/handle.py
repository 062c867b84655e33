"""The one way that a tournament changes."""

from typing import assert_never

from poker.rules.values import replace
from poker.table.commands import (
    AtTable,
    GiveClientSeed,
    RestartClock,
    SiteDeals,
    Tick,
    UseCurrency,
    Wake,
)
from poker.table.handle import ChipsDoNotAddUp
from poker.table.settings import Seconds
from poker.table.state import Table
from poker.text.message import Message
from poker.text.refusal import Refusal
from poker.tournament import (
    calling,
    clock,
    commands,
    director,
    editing,
    ending,
    entering,
    rebuys,
    rulings,
    tables,
)
from poker.tournament.commands import Command
from poker.tournament.deals import bargaining
from poker.tournament.facts import Managed
from poker.tournament.state import Fresh, Stage, Tournament, is_closed


def handle(tournament: Tournament, command: Command, now: Seconds, fresh: Fresh) -> Tournament:
    """The tournament after a command. Store its `facts`, and those of its `touched` tables.

    Raises `Refusal` for a command that is not allowed.
    """
    in_use = {id: table for id, table in tournament.tables.items() if not is_done(table)}
    after = replace(tournament, tables=in_use, facts=(), touched=frozenset())
    if isinstance(command, RestartClock):  # it has to work while nothing can be stored
        return _obey(after, command, now, fresh)
    after = _obey(clock.keep_time(after, now), command, now, fresh)
    after = calling.mind(after, now, fresh)
    after = director.direct(clock.keep_time(after, now), now, fresh)
    after = clock.keep_time(after, now)  # which stops for a deal's talks

    expected = after.chips_issued if after.is_under_way else 0
    if after.chips != expected:
        raise ChipsDoNotAddUp(f"tournament {after.id} holds {after.chips}, not {expected}")
    return after


def is_done(table: Table) -> bool:
    """Broken up, with nothing left to show or reveal."""
    return is_closed(table) and table.play is None and not table.owes_a_seed


def _obey(tournament: Tournament, command: Command, now: Seconds, fresh: Fresh) -> Tournament:
    match command:
        case AtTable(table_id, at_table):
            if table_id not in tournament.tables:
                if isinstance(at_table, GiveClientSeed):  # the page sent it by itself
                    return tournament
                raise Refusal("table_gone")
            return tables.tell(tournament, table_id, at_table, now)
        case Tick():
            return entering.start_if_due(tournament, now, fresh)
        case commands.Register():
            return entering.register(tournament, command, fresh)
        case commands.Unregister():
            return entering.unregister(tournament, command)
        case commands.Rebuy():
            return rebuys.rebuy(tournament, command)
        case commands.DeclineRebuy(person_id, number):
            return rebuys.decline(tournament, person_id, number)
        case commands.AddOn(person_id):
            return rebuys.add_on(tournament, person_id)
        case commands.AskForDeal(person_id):
            return bargaining.ask(tournament, person_id)
        case commands.ProposeDeal():
            return bargaining.propose(tournament, command, now, fresh)
        case commands.AnswerDeal():
            return bargaining.answer(tournament, command)
        case commands.Edit():
            return editing.edit(tournament, command)
        case commands.ChangeTime():
            return rulings.change_time(tournament, command, now)
        case commands.TellEntrants():
            return rulings.tell_entrants(tournament, command)
        case commands.Disqualify():
            return rulings.disqualify(tournament, command, now)
        case commands.Start(staff_id):
            return entering.start(tournament, now, fresh).noting(Managed("started", staff_id))
        case commands.Pause(staff_id):
            return _set_stage(tournament, Stage.PAUSED, Managed("paused", staff_id))
        case commands.Resume(staff_id):
            return _set_stage(tournament, Stage.RUNNING, Managed("resumed", staff_id))
        case commands.Cancel(because, staff_id, has_started):
            if has_started is False and tournament.is_under_way:
                raise Refusal("started_since")
            return ending.cancel(tournament, because, now).noting(
                Managed("cancelled", staff_id, because)
            )
        case commands.Elsewhere(person_ids):
            changed = person_ids ^ tournament.elsewhere
            for table, seat in tournament.seats:
                if seat.person.id in changed:
                    tournament = tables.put(tournament, tables.get(tournament, table.settings.id))
            return replace(tournament, elsewhere=person_ids)
        case commands.Attendance(away):
            return replace(tournament, away=away)
        case SiteDeals(is_dealing):
            return replace(tournament, site_deals=is_dealing, starts_no_sooner=now + entering.GRACE)
        case UseCurrency(currency):
            for table_id in tournament.tables:
                tournament = tables.tell(tournament, table_id, command, now)
            structure = replace(tournament.structure, currency=currency)
            return replace(tournament, structure=structure)
        case commands.WallClockMoved(wall_ahead):
            return entering.follow_wall_clock(tournament, wall_ahead, now)
        case Wake():
            for table_id in tournament.tables:
                tournament = tables.tell(tournament, table_id, command, now)
            tournament = bargaining.renew_time(tournament, now)
            return replace(tournament, starts_no_sooner=now + entering.GRACE, calls={})
        case RestartClock():
            for table_id in tournament.tables:
                tournament = tables.tell(tournament, table_id, command, now)
            return bargaining.renew_time(clock.turn_back(tournament, now), now)
        case _:
            assert_never(command)


def _set_stage(tournament: Tournament, stage: Stage, fact: Managed) -> Tournament:
    if not tournament.is_under_way:
        raise Refusal("tournament_not_under_way")
    if tournament.stage is stage:
        return tournament
    tournament = replace(tournament, stage=stage).noting(fact)
    return tables.announce(tournament, Message(f"tournament_is.{fact.action}"))
