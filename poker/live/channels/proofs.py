"""Sending a sealed hand's proof to its players, in a message of its own behind the last update."""

from collections.abc import Iterable
from typing import Any

import msgspec

from poker.history.verification.proof import openings_json, packed
from poker.live.channels.channel import Viewer
from poker.rules.sealed_deck import SealedDeck
from poker.table.facts import Finished, Showed
from poker.table.state import Table
from poker.table.views.deals import own_cards, public_cards


def send_proofs(table: Table, viewers: Iterable[Viewer]) -> None:
    """The leaves go once, as the hand ends. A page that misses them asks for them over HTTP."""
    has_ended = any(isinstance(fact, Finished) for fact in table.facts)
    if not (has_ended or any(isinstance(fact, Showed) for fact in table.facts)):
        return
    if (play := table.finished) is None or not isinstance(deck := play.shuffle, SealedDeck):
        return
    proof: dict[str, Any] = {"seal": deck.commitment.hash}
    if has_ended:
        proof |= {"client_seeds": play.deal.client_seeds, "leaves": packed(deck.leaves)}
    public = openings_json(deck.open(public_cards(play)))
    for viewer in viewers:
        if (seat := play.deal.seat_of(viewer.person_id)) is not None:
            own = deck.open(own_cards(play, seat))
            whole = proof | {"openings": public + openings_json(own)}
            viewer.line.send(msgspec.json.encode({"proof": whole}).decode())
