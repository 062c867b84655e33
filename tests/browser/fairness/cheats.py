"""How the crooked server cheats. Each patches the process that calls it."""

from dataclasses import replace
from itertools import count

from poker.live.channels import table as broadcast
from poker.rules.cards import DECK
from poker.rules.games import GAMES, NO_LIMIT_HOLDEM
from poker.rules.sealed_deck import Opening, Seal, SealedDeck
from poker.services.hands import proof
from poker.services.tables import saving_hands
from poker.services.tables.seeds import fresh_secret
from poker.table.dealing import dealer, next_game, seeds
from poker.table.dealing.deal import Play
from tests.browser.fairness.crooked_server import Decks, Open, Sealed

VICTIM, OTHER = 1, 2
SHORT = GAMES["NS"]
# The game that is announced after each of the victim's client seeds for that hand.
CHANGES = {
    Decks.HONEST_CHANGE: (NO_LIMIT_HOLDEM,),
    Decks.HONEST_THERE_AND_BACK: (SHORT, NO_LIMIT_HOLDEM),
    Decks.THIRD_SEAL: (SHORT, NO_LIMIT_HOLDEM),
    Decks.SHORT_DECK_IN_HOLDEM: (SHORT,),
}


def with_sealed_deck():
    deal_hand, take_seed, open_hand = (
        dealer.deal_hand,
        seeds.take_client_seed,
        saving_hands.open_hand,
    )
    open_cards, send_proofs, sealed_hand = SealedDeck.open, broadcast.send_proofs, proof.sealed_hand
    plays = {}

    def crooked_deal(table, command, now):
        table = deal_hand(_before_deal(table, command.number), command, now)
        plays[command.number] = play = _after_deal(table.play)
        next_deck = table.sealed
        if command.number + 1 == Sealed.ONE_CARD_AT_TWO_PLACES:
            next_deck = _with_a_card_twice(next_deck)
        if command.number + 1 == Sealed.SEAL_USED_TWICE:
            next_deck = plays[Sealed.HONEST].shuffle
        return replace(table, play=play, sealed=next_deck)

    def crooked_open_hand(connection, table, fact, at):
        if fact.deal.number == Sealed.SEAL_USED_TWICE:  # which the database would refuse
            fact = replace(fact, deal=fact.deal._replace(commitment=Seal("0" * 64)))
        open_hand(connection, table, fact, at)

    def crooked_take_seed(table, person_id, seed):
        is_deaf = len(plays) + 1 >= Sealed.DEAF and table.seat_of(person_id).number == VICTIM
        return table if is_deaf else take_seed(table, person_id, seed)

    def crooked_open(deck, cards):
        play = plays.get(Sealed.MISSING_SALT)
        kept = play.hand.player(VICTIM).hole[0] if play and play.shuffle == deck else None
        return open_cards(deck, [card for card in cards if card != kept])

    def crooked_send(table, viewers):
        if table.play and table.play.deal.number != Sealed.NO_PROOF:
            send_proofs(table, viewers)

    def crooked_answer(connection, user_id, seal):
        play = plays.get(Sealed.NO_PROOF)
        is_denied = play and seal == play.deal.commitment.hash
        return proof.Unproved.CALLED_OFF if is_denied else sealed_hand(connection, user_id, seal)

    dealer.deal_hand, seeds.take_client_seed = crooked_deal, crooked_take_seed
    saving_hands.open_hand, SealedDeck.open = crooked_open_hand, crooked_open
    broadcast.send_proofs, proof.sealed_hand = crooked_send, crooked_answer


def with_open_seed():
    deal_hand, batch = dealer.deal_hand, proof.batch

    def crooked_deal(table, command, now):
        if command.number == Open.DROPPED_SEED:
            table = _with_seed(table, VICTIM, "none")
        if command.number == Open.SKIPPED_NONCE:
            table = replace(table, seeds=replace(table.seeds, next_nonce=7))
        table = deal_hand(table, command, now)
        if command.number == Open.OTHER_DECK:
            other = Play.start(table.play.deal, replace(table.play.shuffle, nonce=99))
            table = replace(table, play=other)
        return table

    def crooked_batch(*arguments):
        answer = batch(*arguments)
        return answer._replace(deals=[deal for deal in answer.deals if deal.number != Open.DENIED])

    dealer.deal_hand, proof.batch = crooked_deal, crooked_batch


def with_both_decks():
    deal_hand, take_seed = dealer.deal_hand, seeds.take_client_seed
    game, coming, changes = SHORT, 1, []

    def crooked_take_seed(table, person_id, seed):
        nonlocal game
        if changes and table.seat_of(person_id).number == VICTIM:
            game = changes.pop(0)
            if coming == Decks.THIRD_SEAL and not changes:
                table = replace(table, sealed=SealedDeck.of(fresh_secret(), game.deck))
        return take_seed(table, person_id, seed)

    def crooked_deal(table, command, now):
        nonlocal coming, changes
        table = deal_hand(table, command, now)
        coming, changes = command.number + 1, list(CHANGES.get(command.number + 1, ()))
        deal, deck = table.play.deal, table.play.shuffle
        as_holdem = deal._replace(stakes=deal.stakes._replace(game=NO_LIMIT_HOLDEM))
        if command.number == Decks.SHORT_DECK_IN_HOLDEM:
            return replace(table, play=Play.start(as_holdem, deck))
        if command.number == Decks.CARD_UNDER_SIX:
            deck = _swapping(deck, table.play.hand.player(VICTIM).hole[0], DECK[0])
            return replace(table, play=replace(Play.start(as_holdem, deck), deal=deal))
        return table

    dealer.deal_hand, seeds.take_client_seed = crooked_deal, crooked_take_seed
    next_game.game_of_next_hand = lambda table: game


def _before_deal(table, number):
    match number:
        case Sealed.OTHER_SEAL:
            return replace(table, sealed=SealedDeck.of(fresh_secret()))
        case Sealed.DROPPED_SEED:
            return _with_seed(table, VICTIM, "none")
        case Sealed.ONE_CARD_AT_TWO_PLACES:
            # A faulty place has to be dealt to be caught, so the other seat's seed steers it there.
            for attempt in count():
                client_seeds = {VICTIM: table.seats[VICTIM].client_seed, OTHER: str(attempt)}
                places = table.sealed.commitment.places(client_seeds)
                if places[1] == 0 and 1 not in places[:9]:
                    return _with_seed(table, OTHER, str(attempt))
    return table


def _after_deal(play):
    deal, deck = play.deal, play.shuffle
    own, spare = play.hand.player(VICTIM).hole[0], play.stub[-1]
    match deal.number:
        case Sealed.SWAPPED_HOLE_CARD:
            return replace(Play.start(deal, _swapping(deck, own, spare)), shuffle=deck)
        case Sealed.FORGED_HOLE_CARD:
            return Play.start(deal, _swapping(deck, own, spare))
        case Sealed.SWAPPED_BOARD_CARD:
            return replace(Play.start(deal, _swapping(deck, play.stub[2], spare)), shuffle=deck)
        case Sealed.OTHER_DECK:
            return Play.start(deal, replace(SealedDeck.of("other"), commitment=deck.commitment))
        case Sealed.UNUSED_SEED:
            for attempt in count():
                entrant = deal.entrants[VICTIM]._replace(client_seed=str(attempt))
                other = Play.start(deal._replace(entrants={**deal.entrants, VICTIM: entrant}), deck)
                if other.hand.player(VICTIM).hole[0] != own:
                    return replace(other, deal=deal)
    return play


def _swapping(deck, one, other):
    return replace(deck, order=tuple({one: other, other: one}.get(it, it) for it in deck.order))


def _with_a_card_twice(deck):
    """Place 0 holds the card of place 1 too. The card's one leaf can name only one of them."""
    honest = deck.open(deck.order)
    twin = Opening(0, honest[1].card, honest[0].salt)
    by_card = {each.card: each.leaves[1] for each in honest}
    leaves = [each.leaves[0] for each in (twin, *honest[1:])] + [by_card[card] for card in DECK]
    order, packed = (twin.card, *deck.order[1:]), bytes.fromhex("".join(leaves))
    return replace(deck, commitment=Seal.over(leaves), order=order, leaves=packed)


def _with_seed(table, seat, client_seed):
    return table.with_seat(replace(table.seats[seat], client_seed=client_seed))
