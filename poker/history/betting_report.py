"""Who played a hand, how they bet and who won, without a card, so that it can be passed on."""

from collections.abc import Iterator

from poker.history.replay.steps import steps
from poker.history.seen import SeenHand
from poker.text.message import Message
from poker.text.words import words


def betting_report(hand: SeenHand) -> Iterator[str]:
    """Amounts have no symbol, since a download does not say which the site uses."""
    write = hand.unit.typed
    yield f"{words(hand.stakes.game.name)} at {hand.table.name}"
    for player in sorted(hand.players, key=lambda each: each.seat):
        button = ", on the button" if player.seat == hand.placement.button else ""
        yield f"  Seat {player.seat}: {player.name} has {write(player.stack)}{button}"
    for step in steps(hand, write):
        for line in step.lines:
            if line.is_heading:
                yield words(line.text).removesuffix(":")
            elif line.cards:
                told = Message(f"without_cards.{line.text.code}", name=line.text.values["name"])
                yield f"  {words(told)}"
            else:
                yield str(line)
    stacks = (f"{x.name} {write(x.stack + hand.change_of(x.seat))}" for x in hand.players)
    yield f"  Stacks: {', '.join(stacks)}"
