"""Asking for a deal, proposing its terms, and answering."""

from collections.abc import Mapping

from poker.rules.money import Cents
from poker.rules.values import replace
from poker.table.seat import Seat
from poker.table.settings import Seconds
from poker.text.message import Message
from poker.text.refusal import Refusal
from poker.tournament import bounties, ending, tables
from poker.tournament.commands import AnswerDeal, ProposeDeal
from poker.tournament.deals import shares
from poker.tournament.deals.talks import MOST_PROPOSALS, TIME_TO_AGREE, Method, Proposal, Talks
from poker.tournament.facts import DealPaid
from poker.tournament.state import Fresh, Tournament


def is_possible(tournament: Tournament) -> bool:
    return (
        tournament.structure.allows_deals
        and tournament.is_under_way
        and len(tournament.open_tables) == 1
        and tournament.players_left > 1
        and not tournament.pool_can_grow
        and any(tournament.open_prizes)
    )


def may_ask(tournament: Tournament, person_id: int) -> bool:
    """Once for each level and each size of field, so that nobody can hold up play."""
    return _occasion(tournament, person_id) not in tournament.deals_asked


def check_may_ask(tournament: Tournament, person_id: int) -> None:
    tournament.own_seat(person_id)
    if not is_possible(tournament):
        raise Refusal("no_deal_now" if tournament.structure.allows_deals else "no_deals_here")
    if not may_ask(tournament, person_id):
        raise Refusal("deal_asked_already")


def ask(tournament: Tournament, person_id: int) -> Tournament:
    name = tournament.own_seat(person_id)[1].person.name
    if tournament.talks:
        return tournament
    check_may_ask(tournament, person_id)
    asked = tournament.deals_asked | {_occasion(tournament, person_id)}
    tournament = replace(tournament, talks=Talks(name), deals_asked=asked)
    return tables.announce(tournament, Message("asks_for_deal", name=name))


def mind(tournament: Tournament, now: Seconds, fresh: Fresh) -> Tournament:
    """The talks open, with ICM's figures, once the felt is clear."""
    if (talks := tournament.talks) is None:
        return tournament
    still_in = {seat.sitting for _, seat in tournament.seats}
    if talks.proposal is None:
        if any(table.play for table in tournament.open_tables):
            return tournament
        first = Proposal(fresh()[:16], talks.asker, Method.ICM, 0, figures(tournament, Method.ICM))
        return _put_forward(tournament, talks, first, now)
    if talks.proposal.shares.keys() != still_in:
        return _call_off(tournament, Message("deal_off_players_changed"))
    if talks.ends_at is None:
        return replace(tournament, talks=talks._replace(ends_at=now + TIME_TO_AGREE))
    return tournament if now < talks.ends_at else _call_off(tournament, Message("deal_off_in_time"))


def renew_time(tournament: Tournament, now: Seconds) -> Tournament:
    """After a spell in which nobody could answer."""
    if tournament.talks is None or tournament.talks.ends_at is None:
        return tournament
    return replace(tournament, talks=tournament.talks._replace(ends_at=now + TIME_TO_AGREE))


def propose(tournament: Tournament, command: ProposeDeal, now: Seconds, fresh: Fresh) -> Tournament:
    name, talks = tournament.own_seat(command.person_id)[1].person.name, tournament.talks
    if talks is None or talks.proposal is None:
        raise Refusal("no_talks")
    method, set_aside = command.method, command.set_aside
    if method is Method.TYPED:
        split = _as_typed(tournament, command.typed, set_aside)
    else:
        split = figures(tournament, method, set_aside)
    if (set_aside, split) == (talks.proposal.set_aside, talks.proposal.shares):
        return tournament  # a second tap would otherwise undo every yes
    if talks.proposals >= MOST_PROPOSALS:
        raise Refusal("too_many_proposals")
    proposal = Proposal(fresh()[:16], name, method, set_aside, split)
    return _put_forward(tournament, talks, proposal, now)


def answer(tournament: Tournament, command: AnswerDeal) -> Tournament:
    seat, talks = tournament.own_seat(command.person_id)[1], tournament.talks
    if talks is None:
        raise Refusal("no_talks")
    if command.agrees_to is None:
        return _call_off(tournament, Message("deal_off_refused", name=seat.person.name))
    if talks.proposal is None or talks.proposal.id != command.agrees_to:
        raise Refusal("deal_has_changed")
    proposal = talks.proposal._replace(agreed=talks.proposal.agreed | {seat.sitting})
    if proposal.agreed == proposal.shares.keys():
        return _strike(replace(tournament, talks=None), proposal)
    return replace(tournament, talks=talks._replace(proposal=proposal))


def most_set_aside(tournament: Tournament) -> Cents:
    """It comes out of the first prize, which must stay the largest."""
    first, second = (*tournament.open_prizes, 0)[:2]
    return first - second


def figures(tournament: Tournament, method: Method, set_aside: Cents = 0) -> dict[str, Cents]:
    """By ICM or by chips."""
    if not 0 <= set_aside <= (most := most_set_aside(tournament)):
        raise Refusal("set_aside_too_large", most=tournament.structure.currency.amount(most))
    seats, (first, *others) = in_seat_order(tournament), tournament.open_prizes
    work_out = shares.by_icm if method is Method.ICM else shares.by_chips
    amounts = work_out([seat.stack for seat in seats], [first - set_aside, *others])
    return {seat.sitting: amount for seat, amount in zip(seats, amounts, strict=True)}


def in_seat_order(tournament: Tournament) -> list[Seat]:
    return sorted((seat for _, seat in tournament.seats), key=lambda seat: seat.number)


def _as_typed(
    tournament: Tournament, typed: Mapping[int, Cents], set_aside: Cents
) -> dict[str, Cents]:
    seats, amount = in_seat_order(tournament), tournament.structure.currency.amount
    if typed.keys() != {seat.person.id for seat in seats} or min(set_aside, *typed.values()) < 0:
        raise Refusal("deal_needs_every_share")
    given, total = sum(typed.values()) + set_aside, sum(tournament.open_prizes)
    if given != total:
        raise Refusal("deal_does_not_add_up", given=amount(given), total=amount(total))
    return {seat.sitting: typed[seat.person.id] for seat in seats}


def _put_forward(
    tournament: Tournament, talks: Talks, proposal: Proposal, now: Seconds
) -> Tournament:
    talks = Talks(talks.asker, proposal, talks.proposals + 1, now + TIME_TO_AGREE)
    news = Message(f"proposes_deal.{proposal.method}", name=proposal.by)
    return tables.announce(replace(tournament, talks=talks), news)


def _call_off(tournament: Tournament, why: Message) -> Tournament:
    return tables.announce(replace(tournament, talks=None), why)


def _strike(tournament: Tournament, proposal: Proposal) -> Tournament:
    tournament = replace(bounties.return_own(tournament), set_aside=proposal.set_aside)
    for key, share in proposal.shares.items():
        entry = tournament.entries[key]
        entry = replace(entry, deal=(entry.deal or 0) + share, prize=entry.prize + share)
        tournament = tournament.with_entry(entry).noting(DealPaid(entry, share))
    if not proposal.set_aside:
        return ending.finish(tables.announce(tournament, Message("deal_agreed")))
    left = tournament.structure.currency.amount(proposal.set_aside)
    return tables.announce(tournament, Message("deal_agreed_plays_on", amount=left))


def _occasion(tournament: Tournament, person_id: int) -> tuple[int, int, int]:
    return person_id, tournament.period.number, tournament.players_left
