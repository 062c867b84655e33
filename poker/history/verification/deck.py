"""Checking that a downloaded hand's cards are those of the deck that the table committed to."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from poker.history.seen import SeenHand
from poker.history.verification.proof import Proof, SeedProof
from poker.rules.cards import UNKNOWN, Card, Cards
from poker.rules.hand import board_turns
from poker.rules.open_seed import DealId, OpenSeed
from poker.rules.sealed_deck import Seal, SealedProof
from poker.rules.shuffle import ClientSeeds, deal_out, sha256
from poker.table.dealing.deal import rabbit_by_board
from poker.text.message import Message


class DeckCheck(NamedTuple):
    faults: list[Message]
    holes: Sequence[Cards]  # as far as they are known, in the order of the players


class _Dealt(NamedTuple):
    # How many cards left the deck before it. One that was shown alone can be any of its seat's.
    turns: Sequence[int]
    card: Card
    name: Message


def check_deck(hand: SeenHand, proof: Proof) -> DeckCheck:
    (commitment, client_seeds), size = hand.shuffle, hand.stakes.game.hole_cards
    cards = hand.stakes.game.deck
    holes = [player.cards or (UNKNOWN,) * size for player in hand.players]
    match commitment, proof:
        case Seal(), SealedProof() if client_seeds:
            return DeckCheck(list(_seal_faults(hand, commitment, client_seeds, proof)), holes)
        case DealId(), SeedProof(str(seed)) if sha256(seed) != commitment.seed_hash:
            return DeckCheck([Message("wrong_seed_hash", hash=sha256(seed))], holes)
        case DealId(), SeedProof(str(seed)) if client_seeds:
            deck = OpenSeed(commitment.table, seed, commitment.nonce, cards).deck(client_seeds)
            wrong = [name for turns, card, name in _dealt(hand) if deck.index(card) not in turns]
            faults = [Message("card_not_from_seeds", card=name) for name in wrong]
            # Mucked hands too: one of them might have been the best.
            return DeckCheck(faults, holes if faults else deal_out(deck, len(holes), size)[0])
        case DealId(), SeedProof():
            return DeckCheck([], holes)
    raise ValueError("that is the proof of another shuffle")


def _seal_faults(
    hand: SeenHand, seal: Seal, client_seeds: ClientSeeds, proof: SealedProof
) -> Iterator[Message]:
    (leaves, openings), cards = proof, hand.stakes.game.deck
    if len(leaves) != 2 * len(cards) or Seal.over(leaves) != seal:
        yield Message("wrong_leaves", count=2 * len(cards))
        return
    places, by_card = seal.places(client_seeds, len(cards)), {each.card: each for each in openings}
    for turns, card, name in _dealt(hand):
        due = [places[turn] for turn in turns]
        if (opening := by_card.get(card)) is None:
            yield Message("card_has_no_salt", card=name)
        elif opening.place not in due:
            yield Message("card_from_other_place", card=name, place=opening.place, due=due[0])
        elif opening.leaves[0] != leaves[opening.place]:
            yield Message("card_not_sealed", card=name, place=opening.place)
        elif opening.leaves[1] != leaves[len(cards) + cards.index(card)]:
            yield Message("card_sealed_twice", card=name)
    if len(by_card) < len(openings) or by_card.keys() - set(hand.cards):
        yield Message("wrong_openings")


def _dealt(hand: SeenHand) -> Iterator[_Dealt]:
    turns = tuple(range(len(hand.stakes.game.deck)))
    holes, stub = deal_out(turns, len(hand.players), hand.stakes.game.hole_cards)
    rows = [
        (hole, player.cards, Message("of_seat", seat=player.seat), 1)
        for player, hole in zip(hand.players, holes, strict=True)
    ]
    rabbits = rabbit_by_board(hand.rabbit_cards, len(hand.boards))
    for index, (board, rabbit) in enumerate(zip(hand.boards, rabbits, strict=True)):
        # A deck too short for a second run is the play's fault to find.
        due = tuple(stub[turn] for turn in board_turns(index, hand.shared) if turn < len(stub))
        skipped = hand.shared * index
        whose = Message("of_second_board") if index else Message("of_board")
        rows.append((due[skipped:], board[skipped:], whose, skipped + 1))
        rows.append((due[len(board) :], rabbit, Message("of_rabbit"), index * len(rabbit) + 1))
    for due, cards, whose, first in rows:
        for number, (turn, card) in enumerate(zip(due, cards, strict=False), first):
            yield _Dealt([turn], card, Message("nth_card", number=number, whose=whose))
    for player, hole in zip(hand.players, holes, strict=True):
        for card in () if player.cards else hand.singly_shown_by(player.seat):
            yield _Dealt(hole, card, Message("single_card", seat=player.seat))
