"""`fairfelt deck`"""

import re

from poker.rules.cards import DECK, SHORT_DECK, Cards, format_cards
from poker.rules.open_seed import OpenSeed
from poker.rules.sealed_deck import Seal
from poker.text.refusal import Refusal


def run(
    seal: str | None,
    table: str | None,
    seed: str | None,
    nonce: str | None,
    clients: list[str],
    short_deck: bool,
) -> int:
    cards = SHORT_DECK if short_deck else DECK
    if seal is not None and (table, seed, nonce) == (None, None, None):
        print(*Seal(_hex("--seal", seal)).places(_client_seeds(clients), len(cards)))
    elif seal is None and table is not None and seed is not None and nonce is not None:
        print(format_cards(_open_seed(table, seed, nonce, cards).deck(_client_seeds(clients))))
    else:
        raise Refusal("deck_options")
    return 0


def _open_seed(table: str, seed: str, nonce: str, cards: Cards) -> OpenSeed:
    if not re.fullmatch("[ -~]+", table):
        raise Refusal("deck_table", table=table)
    if not re.fullmatch("[0-9]{1,18}", nonce.strip()):
        raise Refusal("deck_nonce", nonce=nonce)
    return OpenSeed(table, _hex("--seed", seed), int(nonce), cards)


def _hex(option: str, typed: str) -> str:
    # Neither case nor the space around a pasted value can mean another value.
    digits = typed.strip().lower()
    if not re.fullmatch("[0-9a-f]{64}", digits):
        raise Refusal("deck_hex", option=option, digits=digits, count=len(digits))
    return digits


def _client_seeds(clients: list[str]) -> dict[int, str]:
    seeds: dict[int, str] = {}
    for client in clients:
        seat, colon, seed = client.partition(":")
        if not colon or not re.fullmatch("[1-9]|10", seat):
            raise Refusal("deck_client", client=client)
        if not re.fullmatch("[ -~]{1,64}", seed):
            raise Refusal("deck_client_seed", seat=seat)
        if int(seat) in seeds:
            raise Refusal("deck_seat_twice", seat=seat)
        seeds[int(seat)] = seed
    return seeds
