"""A table's settings as a player would say them, and what a change made different."""

from poker.rules.games import Rake
from poker.rules.money import format_stake
from poker.table.settings import LARGEST_BUY_IN, Settings, Timing


def terms(settings: Settings) -> dict[str, str]:
    stakes, extras, timing = settings.stakes, settings.extras, settings.timing
    return {
        "name": settings.name,
        "state": settings.state,
        "game": stakes.game.name,
        "seats": str(settings.seat_count),
        "blinds": f"{format_stake(stakes.small_blind)}/{format_stake(stakes.big_blind)}",
        "ante": format_stake(stakes.ante) if stakes.ante else "none",
        "buy-in": _buy_in(settings),
        "rake": _rake(stakes.rake),
        "clock": "off" if timing.decision is None else f"{timing.decision:g} seconds",
        "time bank": _time_bank(timing),
        "entry post": _on(extras.entry_post),
        "straddles": _on(extras.straddles),
        "running it twice": _on(extras.run_twice),
        "bomb pots": bomb_pots(settings),
        "open seed": _on(extras.open_seed),
        "idle cash-out": "off"
        if timing.idle_seat is None
        else f"after {timing.idle_seat / 60:g} minutes",
        "least buy-in on returning": _on(timing.least_buy_in_lasts > 0),
    }


def in_words(before: Settings, after: Settings) -> str:
    """`blinds to $1/$2; clock to off`"""
    old = terms(before)
    changed = (f"{name} to {new}" for name, new in terms(after).items() if new != old[name])
    return "; ".join(changed) or "the table's timing"


def differences(before: Settings, after: Settings) -> dict[str, str]:
    """`{"blinds": "5¢/10¢ → $1/$2"}`"""
    old = terms(before)
    return {name: f"{old[name]} → {new}" for name, new in terms(after).items() if new != old[name]}


def bomb_pots(settings: Settings) -> str:
    ante, every = settings.extras.bomb_ante, settings.extras.bomb_every
    when = {0: "when called", 1: "every hand"}.get(every, f"every {every} hands")
    return f"{format_stake(ante)} each, {when}" if ante else "off"


def _rake(rake: Rake) -> str:
    cap = "no cap" if rake.cap is None else f"capped at {format_stake(rake.cap)}"
    return f"{rake.basis_points / 100:g}%, {cap}"


def _time_bank(timing: Timing) -> str:
    gain = f"+{timing.bank_gain:g} s every {timing.hands_per_gain} hands"
    return f"{timing.bank_at_first:g} s, {gain}, up to {timing.bank_at_most:g} s"


def _buy_in(settings: Settings) -> str:
    least, most = settings.least_buy_in, settings.most_buy_in
    if most < LARGEST_BUY_IN:
        return f"{format_stake(least)}–{format_stake(most)}"
    return f"{format_stake(least)} or more" if least > settings.stakes.big_blind else "any amount"


def _on(is_on: bool) -> str:
    return "on" if is_on else "off"
