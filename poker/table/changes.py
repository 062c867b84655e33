"""A table's settings as a player would say them, and what a change made different."""

from typing import NamedTuple

from poker.rules.games import GAMES, Stakes
from poker.rules.pots import Rake
from poker.rules.units import Unit
from poker.table.settings import LARGEST_BUY_IN, Settings, Timing
from poker.text.message import Message, Text

ON, OFF = Message("on"), Message("off")


class Change(NamedTuple):
    term: Message
    old: Text
    new: Text


def terms(settings: Settings) -> dict[str, Text]:
    """The value of each term, by the code of its name."""
    stakes, extras, timing = settings.stakes, settings.extras, settings.timing
    small, big = map(settings.unit.amount, stakes[:2])
    return {
        "name": settings.name,
        "state": Message(f"table_state.{settings.state}"),
        "group": Message("one_group") if settings.group_id else Message("no_group"),
        "game": games(settings),
        "seats": str(settings.seat_count),
        "blinds": Message("blinds", small=small, big=big),
        "ante": _ante(stakes, settings.unit),
        "buy_in": _buy_in(settings),
        "rake": _rake(stakes.rake, settings.unit),
        "clock": OFF if timing.decision is None else Message("seconds", count=timing.decision),
        "time_bank": _time_bank(timing),
        "entry_post": _on(extras.entry_post),
        "straddles": _on(extras.straddles),
        "run_twice": _on(extras.run_twice),
        "rabbit_hunt": _on(extras.rabbit_hunt),
        "bomb_pots": bomb_pots(settings),
        "seven_deuce": Message("stake", amount=settings.unit.amount(extras.seven_deuce))
        if extras.seven_deuce
        else OFF,
        "open_seed": _on(extras.open_seed),
        "idle_seat": OFF
        if timing.idle_seat is None
        else Message("after_minutes", count=timing.idle_seat / 60),
        "least_buy_in_lasts": _on(timing.least_buy_in_lasts > 0),
    }


def term_name(term: str) -> Message:
    return Message(f"term.{term}")


def new_terms(before: Settings, after: Settings) -> Message:
    """`blinds to $1/$2; clock to off`"""
    each = tuple(
        Message("term_to", term=term, new=new) for term, _, new in differences(before, after)
    )
    return Message("new_terms", each=each) if each else Message("only_timing")


def differences(before: Settings, after: Settings) -> list[Change]:
    old, new = terms(before), terms(after)
    if before.group_id and after.group_id not in (None, before.group_id):
        new["group"] = Message("another_group")
    return [Change(term_name(term), old[term], new[term]) for term in new if new[term] != old[term]]


def games(settings: Settings, in_short: bool = False) -> Message:
    """The one game, or all of them and how they take turns."""
    extras = settings.extras
    names = tuple(game.short_name if in_short else game.name for game in settings.games)
    if not extras.other_games:
        return names[0]
    if not (count := extras.hands_per_game):
        if extras.dealers_choice:
            return Message("choice_by_round", games=names)
        return Message("rotation_by_round", games=names)
    if extras.dealers_choice:
        return Message("choice_by_hands", games=names, count=count)
    return Message("rotation_by_hands", games=names, count=count)


def bomb_pots(settings: Settings) -> Message:
    extras = settings.extras
    if not extras.bomb_ante:
        return OFF
    ante, every = settings.unit.amount(extras.bomb_ante), extras.bomb_every
    terms = [
        Message("bomb_pots_every", ante=ante, count=every)
        if every
        else Message("bomb_pots_when_called", ante=ante)
    ]
    terms += [Message("two_boards")] if extras.double_board else []
    terms += [GAMES[extras.bomb_game].name] if extras.bomb_game else []
    return Message("bomb_pot_terms", each=tuple(terms)) if terms[1:] else terms[0]


def _ante(stakes: Stakes, unit: Unit) -> Message:
    if not stakes.ante:
        return Message("no_ante")
    if stakes.big_blind_ante:
        return Message("ante_from_big_blind", amount=unit.amount(stakes.ante))
    return Message("stake", amount=unit.amount(stakes.ante))


def _rake(rake: Rake, unit: Unit) -> Message:
    percent = rake.basis_points / 100
    if rake.cap is None:
        return Message("rake_uncapped", percent=percent)
    return Message("rake_capped", percent=percent, cap=unit.amount(rake.cap))


def _time_bank(timing: Timing) -> Message:
    return Message(
        "time_bank",
        first=timing.bank_at_first,
        gain=timing.bank_gain,
        hands=timing.hands_per_gain,
        most=timing.bank_at_most,
    )


def _buy_in(settings: Settings) -> Message:
    least, most = map(settings.unit.amount, (settings.least_buy_in, settings.most_buy_in))
    if most.value < LARGEST_BUY_IN:
        return Message("buy_in_between", least=least, most=most)
    if least.value > settings.stakes.big_blind:
        return Message("buy_in_at_least", least=least)
    return Message("buy_in_any")


def _on(is_on: bool) -> Message:
    return ON if is_on else OFF
