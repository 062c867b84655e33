"""Writing a hand as PHH.

Amounts are whole cents, or chips. In dollars, a hand with only round amounts would be replayed
in whole dollars, and its rake and split pots would come out differently.
"""

import re
from collections.abc import Iterable, Iterator

from poker.history.formats import phh_posts
from poker.history.formats.currency import DOLLARS, Money
from poker.history.moment import Moment, format_moment
from poker.history.seen import SeenHand
from poker.rules.actions import Verb
from poker.rules.cards import Cards
from poker.rules.games import Stakes
from poker.rules.street import Street

_VERBS = {Verb.FOLD: "f", Verb.CHECK: "cc", Verb.CALL: "cc"}
_NEEDS_ESCAPE = re.compile(r'["\\\x00-\x1f\x7f-\x9f\u2028\u2029]')


def hand_phh(
    hand: SeenHand, dealt_at: Moment, venue: str | None = None, money: Money = DOLLARS
) -> str:
    """A whole `.phh` file, of a hand that `formats.PHH` can express."""
    players, is_money = hand.players, not hand.unit.is_chips
    year, month, day, time = format_moment(dealt_at, "%Y %m %d %H:%M:%S").split()
    antes = phh_posts.antes(hand)
    fields = {
        "_void": "true" if hand.is_void else None,
        "variant": _quoted(hand.stakes.game.code),
        # A player who is all-in for part of an ante wins only that much of each other ante.
        # PHH rules that out for antes that differ, as with a big-blind ante or a newcomer's post.
        "ante_trimming_status": "true" if len(set(antes)) == 1 else "false",
        "antes": antes,
        "blinds_or_straddles": _blinds(hand),
        **_bet_sizes(hand.stakes),
        "starting_stacks": [player.stack for player in players],
        "actions": _list(f'"{action}"' for action in _actions(hand)),
        "venue": _quoted(venue) if venue else None,
        "event": _quoted(hand.event.name) if hand.event else None,
        "level": hand.event.level if hand.event else None,
        "hand": hand.number,
        "year": int(year),
        "month": int(month),
        "day": int(day),
        "time": time,
        "time_zone": '"UTC"',
        "table": _quoted(hand.table.name),
        "seat_count": hand.table.seats,
        "seats": [player.seat for player in players],
        "players": _list(_quoted(player.name) for player in players),
        "finishing_stacks": [player.finishing_stack for player in players],
        "winnings": [hand.won_by(player.seat) for player in players],
        phh_posts.FIELD: phh_posts.live_posts(hand),
        "_rabbit": _quoted(_cards(hand.rabbit.cards)) if hand.rabbit else None,
        "_seven_deuce": _seven_deuce(hand),
        "_unit": _quoted(hand.unit.name),
        # Not PHH's own `currency`, by which 10 cents would be read as 10 euros.
        "_currency": _quoted(money.code) if money.code and is_money else None,
        "_currency_symbol": _quoted(money.symbol) if is_money else None,
        "_play_money": None if money.is_real else "true",
        "_rake_percent": f"{hand.stakes.rake.basis_points / 100:g}",
        "_rake_cap": hand.stakes.rake.cap,
    }
    return "".join(f"{key} = {value}\n" for key, value in fields.items() if value is not None)


def hand_phhs(
    hand: SeenHand, dealt_at: Moment, venue: str | None = None, money: Money = DOLLARS
) -> str:
    """One hand of a `.phhs` file, which is any number of these joined together."""
    return f"[{hand.number}]\n{hand_phh(hand, dealt_at, venue, money)}\n"


def _seven_deuce(hand: SeenHand) -> list[int] | None:
    """What it did to each finishing stack afterwards. Within them, no reader could reach them."""
    taken = hand.seven_deuce
    return [taken.changes.get(player.seat, 0) for player in hand.players] if taken else None


def _blinds(hand: SeenHand) -> list[int]:
    """In full, however short the stack. Heads-up, PHH itself swaps the two."""
    stakes, placement = hand.stakes, hand.placement
    behind = (
        2 * stakes.big_blind * (seat == placement.straddle) for seat in placement.dealt_in[2:]
    )
    return [stakes.small_blind, stakes.big_blind, *behind]


def _bet_sizes(stakes: Stakes) -> dict[str, int]:
    if stakes.game.is_fixed_limit:
        return {"small_bet": stakes.big_blind, "big_bet": 2 * stakes.big_blind}
    return {"min_bet": stakes.big_blind}


def _actions(hand: SeenHand) -> Iterator[str]:
    labels = {seat: f"p{place}" for place, seat in enumerate(hand.placement.dealt_in, start=1)}
    for seat, label in labels.items():
        known = hand.known_of(seat)
        yield f"d dh {label} {_cards(known)}{'??' * (hand.stakes.game.hole_cards - len(known))}"
    dealt, last_betting, actions = 0, hand.last_betting, phh_posts.with_calls_for_posts(hand)
    for street in Street:
        if dealt < street <= len(hand.board):
            yield f"d db {_cards(hand.board[dealt:street])}"
            dealt = street
        for (seat, acted_on, verb, amount, _), commentary in actions:
            if acted_on is street:
                yield f"{labels[seat]} {_VERBS.get(verb) or f'cbr {amount}'}{commentary}"
        # All-in hands are turned up before the rest of the board.
        if street is last_betting:
            for seat in hand.showdown:
                cards = f" {_cards(hand.player(seat).cards)}" if hand.has_shown(seat) else ""
                yield f"{labels[seat]} sm{cards}"


def _cards(cards: Cards) -> str:
    return "".join(map(str, cards))


def _list(items: Iterable[str]) -> str:
    return f"[{', '.join(items)}]"


def _quoted(text: str) -> str:
    escaped = _NEEDS_ESCAPE.sub(lambda found: f"\\u{ord(found[0]):04x}", text)
    return f'"{escaped}"'
