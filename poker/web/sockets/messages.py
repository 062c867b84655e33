"""Reading what a page sends over its socket: a form's fields, as htmx sends them."""

import json
import re
from collections.abc import Callable
from typing import Any

from poker.rules.actions import Verb
from poker.rules.counting import Counting
from poker.rules.games import GAMES
from poker.table import commands
from poker.table.commands import Command
from poker.table.seat import Advance, Person, Plan
from poker.text.refusal import Refusal

_COUNT = re.compile(r"[0-9]{1,18}")
_MOST_HOLE_CARDS = max(game.hole_cards for game in GAMES.values())


class Received:
    """`{"do": "raise", "hand": "12", "turn": "3", "amount": "0.30"}`"""

    def __init__(self, received: str | bytes) -> None:
        try:
            fields = json.loads(received) if isinstance(received, str) else None
        except (ValueError, RecursionError):
            fields = None
        self._fields: dict[str, Any] = fields if isinstance(fields, dict) else {}
        self.word = word if isinstance(word := self._fields.get("do"), str) else ""

    def has(self, key: str) -> bool:
        return key in self._fields

    def text(self, key: str) -> str:
        value = self._fields.get(key)
        if not isinstance(value, str):
            raise Refusal("message_needs_text", key=key)
        # JSON can spell half a surrogate pair, which could not be sent back in a refusal.
        return value.encode(errors="replace").decode()

    def count(self, key: str) -> int:
        text = self.text(key)
        if not _COUNT.fullmatch(text):
            raise Refusal("message_needs_number", key=key)
        return int(text)


def read_command(message: Received, person: Person, counting: Counting) -> Command:
    if message.word in tuple(Verb):
        return _act(message, person, counting)
    if message.word not in _READERS:
        raise Refusal("message_needs_do", verbs=tuple(Verb))
    return _READERS[message.word](message, person)


def _act(message: Received, person: Person, counting: Counting) -> Command:
    verb = Verb(message.word)
    to = counting.parse(message.text("amount")) if verb in (Verb.BET, Verb.RAISE) else 0
    return commands.Act(person.id, message.count("hand"), message.count("turn"), verb, to)


def _act_in_advance(message: Received, person: Person) -> Command:
    choice, _, amount = message.text("choice").partition(" ")  # such as "call 20"
    if choice and choice not in tuple(Advance):
        raise Refusal("message_bad_choice", choices=tuple(Advance))
    hand, street, decision = map(message.count, ("hand", "street", "decision"))
    advance = Advance(choice) if choice else None
    call = int(amount) if _COUNT.fullmatch(amount) else 0
    return commands.ActInAdvance(person.id, hand, street, decision, advance, call)


def _pick_game(message: Received, person: Person) -> Command:
    if (code := message.text("game")) and code not in GAMES:
        raise Refusal("game_not_offered")
    return commands.PickGame(person.id, GAMES.get(code))


def _show(message: Received, person: Person) -> Command:
    return commands.ShowCards(person.id, message.count("hand"))


def _show_one(card: int) -> Callable[[Received, Person], Command]:
    return lambda message, person: commands.ShowCards(person.id, message.count("hand"), card)


_READERS: dict[str, Callable[[Received, Person], Command]] = {
    "advance": _act_in_advance,
    "leave": lambda _, person: commands.Leave(person.id),
    "stay": lambda _, person: commands.Stay(person.id),
    "sit-out": lambda _, person: commands.SitOut(person.id),
    "sit-out-at-big-blind": lambda _, person: commands.PlanForBigBlind(person.id, Plan.SIT_OUT),
    "leave-at-big-blind": lambda _, person: commands.PlanForBigBlind(person.id, Plan.LEAVE),
    "come-back": lambda _, person: commands.ComeBack(person.id),
    "wait-for-big-blind": lambda _, person: commands.WaitForBigBlind(person.id, True),
    "post-to-enter": lambda _, person: commands.WaitForBigBlind(person.id, False),
    "straddle": lambda _, person: commands.Straddle(person.id, True),
    "no-straddle": lambda _, person: commands.Straddle(person.id, False),
    "run-twice": lambda _, person: commands.RunTwice(person.id, True),
    "run-once": lambda _, person: commands.RunTwice(person.id, False),
    "pick-game": _pick_game,
    "call-clock": lambda message, person: commands.CallClock(
        person.id, message.count("hand"), message.count("turn")
    ),
    "join-list": lambda _, person: commands.JoinWaitingList(person),
    "leave-list": lambda _, person: commands.LeaveWaitingList(person.id),
    "show": _show,
    **{f"show-{card}": _show_one(card) for card in range(_MOST_HOLE_CARDS)},
    "pick": lambda message, person: commands.PickCard(person.id, message.count("hand")),
    "rabbit": lambda message, person: commands.HuntRabbit(person.id, message.count("hand")),
    "client-seed": lambda message, person: commands.GiveClientSeed(person.id, message.text("seed")),
}
