"""Playing a downloaded hand again, to see whether the rules give what it claims."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from poker.history.formats.download import Json, action_json, payout_json, post_json
from poker.history.seen import SeenHand
from poker.rules.cards import Cards
from poker.rules.hand import Hand
from poker.rules.player import Player
from poker.rules.showdown import settle
from poker.text.message import Message
from poker.text.refusal import Refusal


def play_faults(claimed: SeenHand, holes: Sequence[Cards], pots: Json) -> list[Message]:
    """`holes` are in the order of the players. A hand that is unknown loses."""
    try:
        hand = _played(claimed, holes)
        outcome = settle(hand)
    except Refusal as refusal:
        return [refusal.message]
    replayed = claimed._replace(
        players=tuple(
            player._replace(finishing_stack=outcome.stacks[player.seat])
            for player in claimed.players
        ),
        posts=hand.posts,
        actions=hand.actions,
        boards=hand.boards,
        returned=hand.returned,
        shown=outcome.shown,
    )
    due = _results(replayed, payout_json(outcome.payout))
    return list(_differences(_results(claimed, pots), due, path=""))


def _played(claimed: SeenHand, holes: Sequence[Cards]) -> Hand:
    players = [
        Player(player.seat, player.stack, hole)
        for player, hole in zip(claimed.players, holes, strict=True)
    ]
    hand = Hand.start(claimed.stakes, players, claimed.placement.blinds(claimed.stakes))
    for index, action in enumerate(claimed.actions):
        hand = _dealt_up(hand, claimed.boards)
        try:
            hand = hand.act(action.seat, action.verb, action.amount)
        except Refusal as refusal:
            raise Refusal("action_against_rules", index=index, why=refusal.message) from None
    if claimed.is_run_twice:
        hand = hand.run_twice()
    hand = _dealt_up(hand, claimed.boards)
    if hand.turn:
        raise Refusal("actions_stop", seat=hand.turn.seat)
    return hand


def _dealt_up(hand: Hand, boards: Sequence[Cards]) -> Hand:
    while hand.cards_due:
        board = boards[hand.board_due]
        cards = board[len(hand.boards[hand.board_due]) :][: hand.cards_due]
        if len(cards) < hand.cards_due:
            raise Refusal("board_too_short", count=len(board))
        hand = hand.deal_board(cards)
    return hand


def _results(hand: SeenHand, pots: Json) -> Json:
    """All that follows from the deal and the decisions, under the download's own names."""
    return {
        "posts": list(map(post_json, hand.posts)),
        "actions": list(map(action_json, hand.actions)),
        "the number of board cards": len(hand.board),
        "returned": hand.returned._asdict() if hand.returned else None,
        **pots,
        "shown": list(hand.shown),
        "players": [{"finishing_stack": player.finishing_stack} for player in hand.players],
    }


def _differences(claimed: Any, replayed: Any, path: str) -> Iterator[Message]:
    if claimed == replayed:
        return
    if isinstance(claimed, dict) and isinstance(replayed, dict):
        for key in replayed | claimed:
            inner = f"{path}.{key}" if path else key
            yield from _differences(claimed.get(key), replayed.get(key), inner)
    elif isinstance(claimed, list) and len(claimed) == len(replayed):
        for index, (given, due) in enumerate(zip(claimed, replayed, strict=True)):
            yield from _differences(given, due, f"{path}[{index}]")
    else:
        yield Message(
            "replay_differs", path=path, claimed=json.dumps(claimed), replayed=json.dumps(replayed)
        )
