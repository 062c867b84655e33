"""Registering, and the start."""

from poker.rules.values import replace
from poker.table.settings import Seconds
from poker.text.message import Message
from poker.text.refusal import Refusal
from poker.tournament import ending, seating
from poker.tournament.commands import Register, Unregister
from poker.tournament.entry import Entry
from poker.tournament.facts import DoneForPlayer, Entered, Started
from poker.tournament.state import Fresh, Stage, Tournament

GRACE = 60.0  # for entrants to come back, once the site has
LATEST_START = 3600.0  # after its time, by when they will have gone


def why_not(tournament: Tournament, person_id: int) -> Message | None:
    """Why this person cannot enter now, or nothing if they can."""
    own, structure = tournament.entries_of(person_id), tournament.structure
    if not tournament.takes_entries:
        return Message("registration_closed")
    if person_id in tournament.barred:
        return Message("disqualified_from_it")
    if own and own[-1].exit is None:
        return Message("already_registered")
    if len(own) > structure.reentries:
        return Message("no_reentry_left") if structure.reentries else Message("no_reentries")
    if not own and tournament.entrants >= structure.most_entrants:
        return Message("tournament_full")
    return None


def key_of(person_id: int, request: str) -> str:
    return f"{person_id}-{request}"


def register(tournament: Tournament, command: Register, fresh: Fresh) -> Tournament:
    if refusal := why_not(tournament, command.person.id):
        raise Refusal(refusal)
    structure, key = tournament.structure, key_of(command.person.id, command.request)
    if command.price_seen is not None and structure.cost > command.price_seen:
        raise Refusal("price_has_risen", cost=structure.currency.amount(structure.cost))
    price = structure.buy_in, structure.fee
    entry = Entry(key, command.person, command.is_staff, *price, head=structure.bounty)
    if entry.key in tournament.entries:
        raise Refusal("paid_form_repeated")
    tournament = tournament.with_entry(entry).noting(Entered(entry))
    if command.staff_id is not None:
        tournament = tournament.noting(DoneForPlayer(entry, command.staff_id, is_entering=True))
    if tournament.is_under_way:
        return seating.seat_entry(tournament, entry, fresh)
    return tournament


def unregister(tournament: Tournament, command: Unregister) -> Tournament:
    if tournament.stage is not Stage.REGISTERING:
        raise Refusal("too_late_to_unregister")
    if not (own := tournament.entries_of(command.person_id)):
        raise Refusal("not_registered")
    if command.staff_id is not None:
        tournament = tournament.noting(DoneForPlayer(own[0], command.staff_id, is_entering=False))
    return ending.refund(tournament, own[0], command.because)


def start(tournament: Tournament, now: Seconds, fresh: Fresh) -> Tournament:
    if tournament.stage is not Stage.REGISTERING:
        raise Refusal("not_waiting_to_start")
    tournament, registered = refund_busy(tournament), tournament.entrants
    if tournament.entrants < (least := tournament.structure.least_entrants):
        if tournament.entrants < registered:
            raise Refusal("too_few_are_free", least=least, entrants=tournament.entrants)
        raise Refusal("too_few_to_start", least=least, entrants=tournament.entrants)
    if tournament.starts_at is not None:
        tournament = replace(tournament, starts_at=now + tournament.wall_ahead)
    return seating.draw(replace(tournament, stage=Stage.RUNNING).noting(Started()), fresh)


def refund_busy(tournament: Tournament) -> Tournament:
    """A player may register for several, but plays one at a time."""
    for entry in tournament.entries.values():
        if entry.person.id in tournament.busy:
            tournament = ending.refund(tournament, entry, Message("still_in_another"))
    return tournament


def follow_wall_clock(tournament: Tournament, wall_ahead: Seconds, now: Seconds) -> Tournament:
    """A start that the date has jumped over is due now, and not overdue, which would look stuck."""
    no_sooner = max(now, tournament.starts_no_sooner or now)
    return replace(tournament, wall_ahead=wall_ahead, starts_no_sooner=no_sooner)


def start_if_due(tournament: Tournament, now: Seconds, fresh: Fresh) -> Tournament:
    starts_at, due_at = tournament.starts_at, tournament.due_at
    if (
        tournament.stage is not Stage.REGISTERING
        or starts_at is None
        or due_at is None
        or now < due_at
    ):
        return tournament
    if now + tournament.wall_ahead > starts_at + LATEST_START:
        return ending.cancel(tournament, Message("missed_its_time"), now)
    tournament = refund_busy(tournament)
    if tournament.entrants < tournament.structure.least_entrants:
        return ending.cancel(tournament, Message("too_few_registered"), now)
    return start(tournament, now, fresh)
