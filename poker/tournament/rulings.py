"""What whoever runs a tournament can do to its clock and its players."""

from poker.rules.values import replace
from poker.table.commands import Leave
from poker.table.reasons import Reason
from poker.table.settings import Seconds
from poker.text.message import Message
from poker.text.refusal import Refusal
from poker.tournament import ending, schedule, tables
from poker.tournament.commands import ChangeTime, Disqualify, TellEntrants
from poker.tournament.facts import Disqualified, Managed, TimeChanged, Told
from poker.tournament.state import Stage, Tournament
from poker.tournament.structure import LONGEST_LEVEL, ExtraTime

LEAST_LEFT = 10  # seconds, so that players see a level's end coming


def change_time(tournament: Tournament, command: ChangeTime, now: Seconds) -> Tournament:
    period, structure = tournament.period, tournament.structure
    if not tournament.is_under_way or period == schedule.BEFORE_PLAY:
        raise Refusal("tournament_not_under_way")
    if command.ends != period.ends:
        raise Refusal("clock_has_moved_on")
    left = period.ends - tournament.played_by(now)
    seconds = max(command.seconds, min(0, LEAST_LEFT - int(left)))
    if not seconds:
        raise Refusal("no_time_to_take")
    if seconds > 0 and left + seconds > 60 * LONGEST_LEVEL:
        raise Refusal("too_much_time", most=LONGEST_LEVEL)
    earlier = (each for each in structure.extra_time if each[:2] != period[:2])
    total = seconds + schedule.extra(structure, period.number, is_break=period.is_break)
    extra_time = (*earlier, ExtraTime(period.number, period.is_break, total))
    tournament = replace(
        tournament,
        structure=replace(structure, extra_time=extra_time),
        period=period._replace(ends=period.ends + seconds),
    )
    change = f"{'break' if period.is_break else 'level'}_{'longer' if seconds > 0 else 'shorter'}"
    news = Message(f"time_changed.{change}", minutes=abs(seconds) // 60, seconds=abs(seconds) % 60)
    tournament = tournament.noting(TimeChanged()).noting(Managed("retimed", command.staff_id, news))
    return tables.announce(tournament, news)


def tell_entrants(tournament: Tournament, command: TellEntrants) -> Tournament:
    if tournament.is_over:
        raise Refusal("tournament_over")
    if not tournament.entries:
        raise Refusal("nobody_to_tell")
    logged = Managed("messaged", command.staff_id, command.text)
    return tournament.noting(Told(command.name, command.text)).noting(logged)


def disqualify(tournament: Tournament, command: Disqualify, now: Seconds) -> Tournament:
    """Before the start they are refunded. After it they leave once their hand is over."""
    own = [each for each in tournament.entries_of(command.person_id) if each.exit is None]
    if not own or own[0].disqualified_because is not None:
        raise Refusal("nobody_to_disqualify")
    if command.has_started != tournament.is_under_way:
        raise Refusal("started_since_disqualifying")
    entry = replace(own[0], disqualified_because=command.because)
    detail = Message("player_and_reason", name=entry.person.name, because=command.because)
    tournament = replace(tournament, barred=tournament.barred | {entry.person.id})
    tournament = tournament.with_entry(entry).noting(Disqualified(entry, command.staff_id))
    tournament = tournament.noting(Managed("disqualified", command.staff_id, detail))
    if tournament.stage is Stage.REGISTERING:
        return ending.refund(tournament, entry, "")
    leaving = tournament.to_disqualify | {entry.key}
    if all(seat.sitting in leaving or not seat.stack for _, seat in tournament.seats):
        raise Refusal("last_player_stays")
    table = next(table for table, seat in tournament.seats if seat.sitting == entry.key)
    sit_out = Leave(entry.person.id, Reason.DISQUALIFIED)
    return tables.tell(replace(tournament, to_disqualify=leaving), table.settings.id, sit_out, now)
