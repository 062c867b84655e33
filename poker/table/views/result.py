"""A hand's result in words: a line for each part of the pot, or for several that went alike."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from poker.rules.money import Cents
from poker.rules.pots import BOARD_NAMES, Award, Half, Payout, pot_name, won_by_seat
from poker.table.dealing.deal import Play
from poker.table.views.winners import Winners, winners_of
from poker.text.message import Message


class Win(NamedTuple):
    pots: Message
    winners: tuple[tuple[str, Cents], ...]
    hand_name: Message | None
    rake: Cents
    low_name: Message | None = None  # in Hi-Lo: the winning low, or that there is none
    is_scoop: bool = False  # both halves, alone
    is_quartered: bool = False  # two tied for one half


class Haul(NamedTuple):
    """All that one player won, and with which hands."""

    name: str
    amount: Cents
    hands: tuple[Message, ...]


class ResultView(NamedTuple):
    wins: tuple[Win, ...] = ()
    seven_deuce: tuple[str, Cents] | None = None  # who collected, and how much
    hauls: tuple[Haul, ...] = ()  # in place of more `wins` than can be read
    rake: Cents = 0  # with those


MOST_WINS = 4  # of halves or boards. The log has every pot.


class _Part(NamedTuple):
    """An award, or both halves of a pot if one player took them."""

    alike: tuple[int, bool, Half | None, tuple[int, ...]]  # board, is low, half and winners
    awards: Sequence[Award]


def result_view(play: Play | None, cleared: Play | None = None) -> ResultView:
    """Seven-deuce can be paid after the felt is cleared."""
    last, collected = play or cleared, None
    if last and (taken := last.seven_deuce):
        collected = last.deal.entrants[taken.seat].person.name, taken.total
    if play is None or play.outcome is None or (winners := winners_of(play)) is None:
        return ResultView((), collected)
    payout = play.outcome.payout
    parts = sorted(_parts(payout), key=lambda part: part.alike[:2])
    runs = [list(run) for _, run in groupby(parts, attrgetter("alike"))]
    if len(runs) > MOST_WINS and (winners.game.low or payout.boards > 1):
        return ResultView((), collected, _hauls(winners, payout), payout.rake)
    runs.sort(key=lambda run: (run[0].awards[0].board, run[0].awards[0].pot))
    return ResultView(tuple(_win(winners, payout, run) for run in runs), collected)


def _hauls(winners: Winners, payout: Payout) -> tuple[Haul, ...]:
    """The largest first."""
    hauls = []
    for seat, amount in won_by_seat(payout.awards).items():
        by_hand: dict[tuple[int, bool], list[Award]] = {}
        for award in payout.awards:
            if seat in award.winners:
                by_hand.setdefault((award.board, award.half is Half.LOW), []).append(award)
        hands = (_winning_hand(winners, by_hand[key]) for key in sorted(by_hand))
        hauls.append(Haul(winners.names[seat], amount, tuple(filter(None, hands))))
    return tuple(sorted(hauls, key=lambda haul: -haul.amount))


def _winning_hand(winners: Winners, awards: Sequence[Award]) -> Message | None:
    """As in `2nd: Low 6-4-3-2-A (side pot, quartered)`, for what one hand took on one board."""
    first = awards[0]
    if (hand := winners.hand_name(first)) is None:
        return None
    notes = [Message("only_side_pots", count=len(awards))] if first.pot else []
    if all(map(_is_quartered, awards)):
        notes.append(Message("quartered"))
    elif any(award.winners[1:] for award in awards):
        notes.append(Message("was_split"))
    if notes:
        hand = Message("hand_with_notes", hand=hand, notes=tuple(notes))
    if len(winners.boards) == 1:
        return hand
    return Message("hand_on_second_board" if first.board else "hand_on_first_board", hand=hand)


def _is_quartered(award: Award) -> bool:
    return award.half is not Half.WHOLE and len(award.winners) == 2


def _parts(payout: Payout) -> Iterator[_Part]:
    for (board, _), group in groupby(payout.awards, attrgetter("board", "pot")):
        halves = list(group)
        if len(halves) == 2 and len(seats := won_by_seat(halves)) == 1:
            yield _Part((board, False, None, tuple(seats)), halves)
        else:
            yield from (_Part((board, x.half is Half.LOW, x.half, x.winners), [x]) for x in halves)


def _win(winners: Winners, payout: Payout, run: Sequence[_Part]) -> Win:
    awards = [award for part in run for award in part.awards]
    first, *low = run[0].awards
    high_name, low_name = winners.hand_name(first), None
    if first.half is Half.LOW:
        high_name, low_name = None, high_name
    elif low:
        low_name = winners.hand_name(low[0])
    elif winners.has_no_low(first):
        low_name = Message("no_low")
    return Win(
        _name(payout, first.board, Half.WHOLE if low else first.half, [x.pot for x in awards]),
        tuple((winners.names[seat], amount) for seat, amount in won_by_seat(awards).items()),
        high_name,
        sum(award.rake for award in awards),
        low_name,
        is_scoop=bool(low),
        is_quartered=_is_quartered(first),
    )


def _name(payout: Payout, board: int, half: Half, pots: Sequence[int]) -> Message:
    """As in `second board, low`. Beside a board or a half, all the pots go without saying."""
    names = [BOARD_NAMES[board]] if payout.boards > 1 else []
    if len(set(pots)) < len(payout.pots) or (not names and half is Half.WHOLE):
        names.append(_pot_names(sorted(set(pots)), len(payout.pots)))
    if half is not Half.WHOLE:
        names.append(Message("low_half") if half is Half.LOW else Message("high_half"))
    return Message("part_of_pot", names=tuple(names)) if names[1:] else names[0]


def _pot_names(pots: Sequence[int], count: int) -> Message:
    first, last = pots[0], pots[-1]
    if first == last:
        return pot_name(first, count)
    if last - first >= len(pots):  # one between them was scooped, or had no low
        return Message("part_of_pot", names=tuple(pot_name(pot, count) for pot in pots))
    if first:
        return Message("side_pots", first=first, last=last)
    return Message("all_pots") if last == count - 1 else Message("main_and_side_pots", count=last)
