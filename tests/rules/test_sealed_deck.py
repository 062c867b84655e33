import pytest

from poker.rules.cards import DECK, SHORT_DECK, format_cards, parse_cards
from poker.rules.dealing import shuffle_behind
from poker.rules.sealed_deck import Opening, Seal, SealedDeck, leaves_of
from tests.worked import CASES, read_lines

SECRET = "5eed" * 16


@pytest.mark.parametrize("case", read_lines(CASES / "sealed-decks.jsonl"))
def test_worked_decks(case):
    order = parse_cards(case["secret_order"])
    client_seeds = {int(seat): seed for seat, seed in reversed(case["client_seeds"].items())}
    seal = Seal.over(leaves_of(map(Opening, range(len(order)), order, case["salts"])))
    assert seal.hash == case["seal"]
    assert seal.hand_key(client_seeds) == case["hand_key"]
    places = seal.places(client_seeds, len(order))
    assert list(places) == case["places"]
    assert format_cards(order[place] for place in places) == case["deck"]


def test_a_secret_gives_for_ever_the_order_and_salts_that_stored_hands_were_dealt_with():
    deck = SealedDeck.of(SECRET)
    first, *_, last = deck.open(deck.order)
    assert format_cards(deck.order[:5]) == "9s Tc 4h Jd 4c"
    assert first.salt == "4692004df602600369655732e9419116"
    assert last.salt == "fddb242a55e714cbd5cb19aaccc8c8d1"
    assert str(deck.commitment) == (
        "a11095a43ba42564152e4c5a0d6721537b5e9e03cb1e2355f96464dce2871691"
    )


def test_no_salt_recurs_in_a_deck_or_in_another():
    decks = [SealedDeck.of(f"{number:064x}") for number in range(20)]
    assert len({each.salt for deck in decks for each in deck.open(DECK)}) == 20 * 52


def test_a_deck_is_rebuilt_only_from_the_secret_behind_its_seal():
    deck = SealedDeck.of(SECRET)
    assert shuffle_behind(deck.commitment, SECRET, DECK) == deck
    with pytest.raises(ValueError, match="not the one behind"):
        shuffle_behind(deck.commitment, "0" * 64, DECK)


def test_a_deck_that_is_printed_shows_only_its_seal():
    deck = SealedDeck.of(SECRET)
    assert repr(deck) == f"SealedDeck(commitment={deck.commitment!r})"


def test_the_two_decks_of_one_secret_share_no_salt():
    full, short = (SealedDeck.of(SECRET, cards).open(cards) for cards in (DECK, SHORT_DECK))
    assert len({opening.salt for opening in full + short}) == 52 + 36
