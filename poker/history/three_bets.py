"""Who could raise the first raise before the flop, and who did. It is read from the record."""

from poker.history.record import Record
from poker.rules.actions import Forced, Verb
from poker.rules.games import GAMES
from poker.rules.money import Chips


def three_bet_chances(record: Record) -> dict[int, bool]:
    """By seat, for those who faced exactly one raise and were allowed to raise: whether they did.

    A blind or a straddle is no raise. An all-in that lifts the price is one, however short.
    """
    most = {each["seat"]: each["stack"] for each in record["players"]}  # that each can bet
    behind = dict(most)
    for seat, kind, amount in record["posts"]:
        behind[seat] -= amount
        most[seat] -= amount if Forced(kind).is_ante else 0
    with_chips = {seat for seat, chips in behind.items() if chips}
    chances: dict[int, bool] = {}
    raised_to, limpers = 0, set[int]()
    for seat, street, verb, amount, is_all_in in record["actions"]:
        if street != "preflop":
            break
        if not raised_to:
            limpers.add(seat)
            raised_to = amount if verb == Verb.RAISE else 0
        elif verb == Verb.RAISE:
            return chances | {seat: True}
        else:
            is_open = seat not in limpers or _reopens(record, raised_to)
            if is_open and most[seat] > raised_to and len(with_chips) > 1:
                chances[seat] = False
        if is_all_in or verb == Verb.FOLD:
            with_chips.discard(seat)
    return chances


def _reopens(record: Record, raised_to: Chips) -> bool:
    """Whether the first raise lets those who have acted raise again."""
    stakes = record["stakes"]
    big_blind: Chips = stakes["big_blind"]
    price = big_blind * (2 if "straddle" in record else 1)
    if GAMES[stakes["game"]].is_fixed_limit:
        return 2 * (raised_to - price) >= big_blind
    return raised_to - price >= price
