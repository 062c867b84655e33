"""Knock-outs, and who finishes where."""

from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter

from poker.rules.values import replace
from poker.table.facts import Announced, Finished
from poker.table.reasons import Reason
from poker.table.seat import Seat
from poker.table.settings import Seconds
from poker.table.state import Table
from poker.text.message import Message
from poker.tournament import bounties, prizes, rebuys, tables
from poker.tournament.entry import Bust, Entry, Exit
from poker.tournament.facts import KnockedOut, Placed
from poker.tournament.state import Tournament


def knock_out(tournament: Tournament, now: Seconds) -> Tournament:
    """Those whom this command's hands left with no chips, and those whose time to rebuy is up."""
    for table_id in sorted(tournament.touched):
        tournament = _note_busts(tournament, tournament.tables[table_id], now)
    for key, bust in tournament.busts.items():
        if bust.until <= tournament.played:
            tournament = put_out(tournament, key)
    return tournament


def _new_busts(tournament: Tournament, table: Table) -> list[Seat]:
    return [x for x in table.seats.values() if not x.stack and x.sitting not in tournament.busts]


def put_out(tournament: Tournament, key: str) -> Tournament:
    """One of the `busts`."""
    busts = dict(tournament.busts)
    exit, takers, _ = busts.pop(key)
    entry = replace(tournament.entries[key], exit=exit)
    table_id = next(table.settings.id for table, seat in tournament.seats if seat.sitting == key)
    table = tables.get(tournament, table_id)
    staying = {number: seat for number, seat in table.seats.items() if seat.sitting != key}
    news = Announced(Message("knocked_out", name=entry.person.name))
    tournament = replace(tournament, busts=busts).with_entry(entry).noting(KnockedOut(entry))
    tournament = tables.put(tournament, replace(table, seats=staying).noting(news))
    return bounties.collect(tournament, table_id, key, takers)


def _note_busts(tournament: Tournament, table: Table, now: Seconds) -> Tournament:
    if not (out := _new_busts(tournament, table)):
        return tournament
    hand = next((fact for fact in table.facts if isinstance(fact, Finished)), None)
    if hand is None:
        raise ValueError(f"a seat at {table.settings.id} has no chips, and lost them in no hand")
    if tournament.yet_to_deal is None:
        tournament = replace(tournament, round=tournament.round + 1)
    busts, deadline = dict(tournament.busts), tournament.played_by(now) + rebuys.TIME_TO_DECIDE
    for seat in out:
        may_rebuy = rebuys.is_offered_after(tournament, table, seat) and not _is_disqualified(seat)
        busts[seat.sitting] = Bust(
            Exit(tournament.round, hand.deal.entrants[seat.number].stack),
            bounties.takers(tournament, hand, seat.number),
            until=round(deadline, 3) if may_rebuy else tournament.played,
        )
    return replace(tournament, busts=busts)


def remove_disqualified(tournament: Tournament) -> Tournament:
    """Before the hand's knock-outs. One who has lost all their chips goes out as anyone would."""
    for table, seat in tournament.seats if tournament.to_disqualify else ():
        if seat.sitting in tournament.to_disqualify and not table.player_at(seat):
            entry = tournament.entries[seat.sitting]
            tournament = replace(tournament, to_disqualify=tournament.to_disqualify - {entry.key})
            if seat.stack:
                tournament = _remove(tournament, tables.get(tournament, table.settings.id), entry)
            elif entry.key in tournament.busts:
                tournament = put_out(tournament, entry.key)
    return tournament


def _remove(tournament: Tournament, table: Table, entry: Entry) -> Tournament:
    """With the next place, and their own bounty, since nobody knocked them out."""
    before = table.chips
    staying = {n: seat for n, seat in table.seats.items() if seat.sitting != entry.key}
    table = replace(table, seats=staying)
    if not any(seat.stack and not _is_disqualified(seat) for _, seat in tournament.seats):
        table = _with_stacks_of_the_deal(table)
    if tournament.yet_to_deal is None:
        tournament = replace(tournament, round=tournament.round + 1)
    entry = replace(entry, exit=Exit(tournament.round, 0), forfeited=before - table.chips)
    news = Message("is_disqualified", name=entry.person.name, because=entry.disqualified_because)
    tournament = tables.put(tournament.with_entry(entry), table.noting(Announced(news)))
    return bounties.return_own(tournament.noting(KnockedOut(entry)), entry.key)


def _with_stacks_of_the_deal(table: Table) -> Table:
    """Nobody else has chips after their last hand, and someone else must win the tournament."""
    for fact in table.facts:
        if isinstance(fact, Finished):
            for number, seat in table.seats.items():
                if number in fact.deal.entrants and not _is_disqualified(seat):
                    table = table.with_seat(replace(seat, stack=fact.deal.entrants[number].stack))
    return table


def _is_disqualified(seat: Seat) -> bool:
    return seat.leave_reason is Reason.DISQUALIFIED


def standings(tournament: Tournament) -> Iterator[tuple[int, list[Entry]]]:
    """Each place of those who are out, from the best, with all who share it.

    A late entry, or the rest of a round of hand for hand, can still move those without a `place`.
    """
    out = [entry for entry in tournament.entries.values() if entry.exit]
    place = len(tournament.entries) - len(out) + 1
    for _, group in groupby(sorted(out, key=attrgetter("exit"), reverse=True), attrgetter("exit")):
        yield place, (tied := list(group))
        place += len(tied)


def give_places(tournament: Tournament) -> Tournament:
    ladder = tournament.prizes
    for place, tied in standings(tournament):
        if tied[0].place is None:
            for entry, prize in zip(tied, prizes.for_places(ladder, place, len(tied)), strict=True):
                entry = replace(entry, place=place, prize=entry.prize + prize)
                tournament = tournament.with_entry(entry).noting(Placed(entry, len(tied) > 1))
    return tournament
