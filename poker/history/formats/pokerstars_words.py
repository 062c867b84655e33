"""How PokerStars text spells amounts, cards, names and the strength of a hand."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable
from functools import partial

from poker.history.formats.currency import Money
from poker.history.seen import SeenHand
from poker.rules.best_hand import BestHand, best_hand, best_low
from poker.rules.cards import RANK_NAMES, RANKS, Cards, format_cards
from poker.rules.money import Cents
from poker.table.settings import Event

GAME_NAMES = {
    "NT": "Hold'em No Limit",
    "PT": "Hold'em Pot Limit",
    "FT": "Hold'em Limit",
    "PO": "Omaha Pot Limit",
    "PO/8": "Omaha Hi/Lo Pot Limit",
    "FO/8": "Omaha Hi/Lo Limit",
    "PO5": "5 Card Omaha Pot Limit",
    "PO5/8": "5 Card Omaha Hi/Lo Pot Limit",
    "NS": "6+ Hold'em No Limit",
}
_NUMERALS = {"C": 100, "XC": 90, "L": 50, "XL": 40, "X": 10, "IX": 9, "V": 5, "IV": 4, "I": 1}
_RANKS = ("Deuce", *(name.capitalize() for name in RANK_NAMES[1:]))
_KING, _ACE = 11, 12
# By how many cards there are of each rank.
_MATCHED = {
    (4, 1): "four of a kind, {0}",
    (3, 2): "a full house, {0} full of {1}",
    (3, 1, 1): "three of a kind, {0}",
    (2, 2, 1): "two pair, {0} and {1}",
    (2, 1, 1, 1): "a pair of {0}",
}
# The format has no quoting, so a name must not hold anything that could end it or pose as a line.
_SAFE_PUNCTUATION = "_.-'"
_UNSAFE_IN_TABLE = re.compile(r"[^\w. -]")
# The big bets of the fixed-limit cash games that fpdb knows. It refuses a header with any other.
_KNOWN_BIG_BETS = (
    *(4, 8, 10, 20, 40, 50),
    *(100 * whole for whole in (1, 2, 4, 6, 8, 10, 16, 20, 30, 40, 50, 60, 80, 100, 150, 200)),
    *(100 * whole for whole in (400, 500, 600, 800, 1000, 2000, 4000, 10_000, 20_000, 40_000)),
)


def figure(amount: Cents, sign: str = "") -> str:
    """`$0.50`, `€1`, `1250.05`"""
    whole, cents = divmod(amount, 100)
    return f"{sign}{whole}.{cents:02}" if cents else f"{sign}{whole}"


def bracketed(cards: Cards) -> str:
    return f"[{format_cards(cards)}]"


def game_and_stakes(hand: SeenHand, money: Money) -> str:
    """What the header says between the hand's number and its time."""
    event, game = hand.event, GAME_NAMES[hand.stakes.game.code]
    sizes = "/".join(map(amount_writer(hand, money), _listed_sizes(hand)))
    if event is None:
        code = f" {money.code}" if money.code and not hand.unit.is_chips else ""
        return f" {game} ({sizes}{code})"
    level = _roman(event.level)
    return f"Tournament #{event.id}, {_price(event, money)}{game} - Level {level} ({sizes})"


def amount_writer(hand: SeenHand, money: Money) -> Callable[[int], str]:
    return str if hand.unit.is_chips else partial(figure, sign=money.sign)


def table_name(hand: SeenHand) -> str:
    if hand.event:  # trackers expect the tournament's number, and then the table's
        number = re.search(r"[0-9]+$", hand.table.id)
        return f"{hand.event.id} {number[0] if number else 1}"
    name = _UNSAFE_IN_TABLE.sub(_kept_if_a_mark, hand.table.name) or "_"
    if _listed_sizes(hand) == _sizes(hand):
        return name
    return f"{name} {'-'.join(map(figure, _sizes(hand)))}"


def player_name(name: str) -> str:
    """It depends on nothing but the name, and no two names give the same."""
    return "".join(map(_in_name, name))


def _in_name(character: str) -> str:
    if character.isalnum() or character in _SAFE_PUNCTUATION:
        return character
    if character == " ":
        return "+"
    if character.isprintable() and not character.isascii():  # such as a vowel sign or an emoji
        return character
    return "".join(f"%{byte:02X}" for byte in character.encode())


def _kept_if_a_mark(found: re.Match[str]) -> str:
    return found[0] if unicodedata.category(found[0]).startswith("M") else "_"


def _sizes(hand: SeenHand) -> tuple[Cents, Cents]:
    stakes = hand.stakes
    if stakes.game.is_fixed_limit:
        return stakes.big_blind, 2 * stakes.big_blind
    return stakes.small_blind, stakes.big_blind


def _listed_sizes(hand: SeenHand) -> tuple[Cents, Cents]:
    """The stakes that a tracker is to file the hand under."""
    if hand.event or not hand.stakes.game.is_fixed_limit:
        return _sizes(hand)
    _, true = _sizes(hand)
    nearest = min(_KNOWN_BIG_BETS, key=lambda known: max(known / true, true / known))
    return nearest // 2, nearest


def _price(event: Event, money: Money) -> str:
    if not (event.buy_in or event.fee):
        return "Freeroll  "
    price = f"{figure(event.buy_in, money.sign)}+{figure(event.fee, money.sign)}"
    if money.code:
        return f"{price} {money.code} "
    return "" if "." in price else f"{price} "  # fpdb refuses a fraction that has no sign


def strength(hand: SeenHand, seat: int, board: Cards) -> str:
    """`two pair, Aces and Sixes`. The seat's cards are known, and there was a flop."""
    game, hole = hand.stakes.game, hand.player(seat).cards
    high = _high(best_hand(game, hole, board))
    if game.low is None:
        return high
    low = best_low(game, hole, board)
    return f"HI: {high}; LO: {_low(low)}" if low else f"HI: {high}"


def _low(best: BestHand) -> str:
    """`8,6,4,3,A`"""
    ranks = sorted((card.rank for card in best.cards), key=lambda rank: (rank == _ACE, -rank))
    return ",".join(RANKS[rank] for rank in ranks)


def _high(best: BestHand) -> str:
    five = best.cards
    counts = Counter(card.rank for card in five)
    ranks = sorted(counts, key=lambda rank: (counts[rank], rank), reverse=True)
    if matched := _MATCHED.get(tuple(counts[rank] for rank in ranks)):
        return matched.format(*(f"{_RANKS[rank]}s".replace("Sixs", "Sixes") for rank in ranks))

    is_flush = len({card.suit for card in five}) == 1
    if best.category in ("flush", "high_card"):
        return f"a flush, {_RANKS[ranks[0]]} high" if is_flush else f"high card {_RANKS[ranks[0]]}"
    if ranks[0] == _ACE and ranks[1] != _KING:  # below the deck's lowest four
        ranks = [*ranks[1:], _ACE]
    if is_flush and ranks[0] == _ACE:
        return "a Royal Flush"
    return f"a straight{' flush' if is_flush else ''}, {_RANKS[ranks[-1]]} to {_RANKS[ranks[0]]}"


def _roman(number: int) -> str:
    written = ""
    for numeral, value in _NUMERALS.items():
        times, number = divmod(number, value)
        written += numeral * times
    return written
