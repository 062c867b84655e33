"""A hand as a JSON download. The format is a promise, set out in docs/reference/verify.md."""

from typing import Any

from poker.history.moment import Moment, format_moment
from poker.history.record import write_stakes
from poker.history.seen import SeenHand, SeenShuffle
from poker.history.verification.proof import Proof, SeedProof, openings_json
from poker.history.written_payout import write_payout
from poker.rules.actions import Action, Post
from poker.rules.cards import Cards
from poker.rules.open_seed import DealId
from poker.rules.pots import Payout, Share
from poker.rules.sealed_deck import Seal, SealedProof

DOWNLOAD_FORMAT = 4

Json = dict[str, Any]


def hand_download(hand: SeenHand, dealt_at: Moment, proof: Proof) -> Json:
    stakes, placement = hand.stakes, hand.placement
    return {
        "format": DOWNLOAD_FORMAT,
        "void": hand.is_void,
        "number": hand.number,
        "dealt_at": format_moment(dealt_at, "%Y-%m-%dT%H:%M:%SZ"),
        "unit": hand.unit.name,
        "table": hand.table._asdict(),
        "tournament": hand.event._asdict() if hand.event else None,
        "stakes": write_stakes(stakes) | {"bomb_pot": stakes.is_bomb_pot},
        "placement": {
            "button": placement.button,
            "small_blind": placement.small_blind,
            "big_blind": placement.big_blind,
            "entry_posts": list(placement.entry_posts),
            "straddle": placement.straddle,
        },
        "viewer": hand.viewer,
        "players": [
            {
                "seat": player.seat,
                "name": player.name,
                "stack": player.stack,
                "finishing_stack": player.finishing_stack,
                "cards": _cards(player.cards) or None,
            }
            for player in hand.players
        ],
        "posts": list(map(post_json, hand.posts)),
        "actions": list(map(action_json, hand.actions)),
        "board": _cards(hand.board),
        "second_board": _cards(sum(hand.boards[1:], ())),
        "returned": hand.returned._asdict() if hand.returned else None,
        **payout_json(hand.payout),
        "shown": list(hand.shown),
        "shown_by_choice": list(hand.shown_by_choice),
        **_turned_up(hand),
        "shuffle": shuffle_json(hand.shuffle, proof),
    }


def _turned_up(hand: SeenHand) -> Json:
    """Keys that only a hand with such cards has."""
    singly = [{"seat": each.seat, "card": str(each.cards[0])} for each in hand.shown_singly]
    rabbit = hand.rabbit and {"seat": hand.rabbit.seat, "cards": _cards(hand.rabbit.cards)}
    taken = hand.seven_deuce
    seven_deuce = taken and {"seat": taken.seat, "paid": [each._asdict() for each in taken.paid]}
    keys = {"shown_singly": singly, "rabbit": rabbit, "seven_deuce": seven_deuce}
    return {key: value for key, value in keys.items() if value}


def payout_json(payout: Payout) -> Json:
    written = write_payout(payout, Share._asdict)
    return written | {"pots_by_board": written.get("pots_by_board", [])}


def post_json(post: Post) -> Json:
    return {"seat": post.seat, "kind": post.kind.value, "amount": post.amount}


def action_json(action: Action) -> Json:
    return {
        "seat": action.seat,
        "street": action.street.name.lower(),
        "verb": action.verb.value,
        "amount": action.amount,
        "all_in": action.all_in,
    }


def _cards(cards: Cards) -> list[str]:
    return list(map(str, cards))


def shuffle_json(shuffle: SeenShuffle, proof: Proof) -> Json:
    commitment, seeds = shuffle
    client_seeds = {str(seat): seeds[seat] for seat in sorted(seeds)} if seeds else None
    match commitment, proof:
        case Seal(), SealedProof():
            return {
                "version": commitment.version,
                "seal": commitment.hash,
                "client_seeds": client_seeds,
                "openings": openings_json(proof.openings),
                "leaves": list(proof.leaves),
            }
        case DealId(), SeedProof():
            return {
                "version": commitment.version,
                "table": commitment.table,
                "seed_hash": commitment.seed_hash,
                "nonce": commitment.nonce,
                "seed": proof.seed,
                "client_seeds": client_seeds,
            }
    raise ValueError("that is the proof of another shuffle")
