"""Reading a JSON download back. This checks its form; `verify` checks what it says."""

import json
import re
from collections import Counter
from types import MappingProxyType
from typing import Any, NamedTuple

import msgspec

from poker.history.formats.depth import TOO_DEEP, check_depth
from poker.history.formats.download import Json
from poker.history.formats.download_shape import FORMATS
from poker.history.record import read_stakes
from poker.history.seen import (
    STREETS,
    SeenHand,
    SeenPlayer,
    SeenShuffle,
    SeenTable,
    read_placement,
    read_seven_deuce,
    read_showing,
)
from poker.history.verification.proof import Proof, SeedProof
from poker.history.written_payout import read_payout
from poker.rules.actions import Action, Forced, Post, Verb
from poker.rules.cards import parse_cards
from poker.rules.open_seed import DealId
from poker.rules.pots import Share
from poker.rules.sealed_deck import Opening, Seal, SealedProof
from poker.rules.units import DOLLARS
from poker.table.dealing.deal import Shown
from poker.table.settings import Event
from poker.text.refusal import Refusal

MOST_DIGITS = 100


class Download(NamedTuple):
    hand: SeenHand
    proof: Proof
    pots: Json  # as the file has them, since it gives sums that a payout does not keep


def read_download(data: bytes) -> Download:
    document = _parse(data)
    if not isinstance(document, dict) or "format" not in document:
        raise Refusal("json_not_a_hand")
    if type(document["format"]) is not int or document["format"] not in FORMATS:
        raise Refusal("json_unknown_format", known=tuple(map(str, FORMATS)))
    try:
        msgspec.convert(document, FORMATS[document["format"]])
    except (msgspec.ValidationError, UnicodeError) as error:
        # It can quote the file, which must not flood the terminal or send it escape codes.
        raise Refusal("json_wrong_shape", error=re.sub("[^ -~]", "?", str(error)[:300])) from None
    pots = {key: document.get(key, []) for key in ("pots", "pots_by_board")}
    return Download(_hand(document), _proof(document["shuffle"]), pots)


def _parse(data: bytes) -> Any:
    try:
        document = json.loads(
            data, object_pairs_hook=_without_repeats, parse_int=_integer, parse_float=_number
        )
    except UnicodeDecodeError:
        raise Refusal("json_not_utf8") from None
    except ValueError as error:
        raise Refusal("not_json", error=str(error)) from None
    except RecursionError:
        raise Refusal(TOO_DEEP) from None
    check_depth(document)
    return document


def _integer(digits: str) -> int:
    if len(digits) > MOST_DIGITS:
        raise Refusal("json_number_too_long", most=MOST_DIGITS)
    return int(digits)


def _number(text: str) -> float:
    """Some programs write 10 back as 10.0."""
    return int(number) if (number := float(text)).is_integer() else number


def _without_repeats(pairs: list[tuple[str, Any]]) -> Json:
    """With a key given twice, a person could read one value while the other is checked."""
    for key, times in Counter(key for key, _ in pairs).items():
        if times > 1:
            raise Refusal("json_key_twice", key=key[:40])
    return dict(pairs)


def _hand(hand: Json) -> SeenHand:
    singly, rabbit = hand.get("shown_singly", ()), hand.get("rabbit")
    boards = [hand["board"], *filter(None, [hand.get("second_board")])]
    return SeenHand(
        number=hand["number"],
        table=SeenTable(**hand["table"]),
        stakes=read_stakes(hand["stakes"], hand["stakes"].get("bomb_pot", False)),
        placement=read_placement(hand["placement"], hand["players"]),
        viewer=hand["viewer"],
        players=tuple(
            SeenPlayer(**each | {"cards": parse_cards("".join(each["cards"] or ()))})
            for each in hand["players"]
        ),
        posts=tuple(Post(**each | {"kind": Forced(each["kind"])}) for each in hand["posts"]),
        actions=tuple(
            Action(**each | {"street": STREETS[each["street"]], "verb": Verb(each["verb"])})
            for each in hand["actions"]
        ),
        boards=tuple(parse_cards("".join(board)) for board in boards),
        returned=Share(**hand["returned"]) if hand["returned"] else None,
        payout=read_payout(hand),
        shown=tuple(hand["shown"]),
        shown_by_choice=tuple(hand["shown_by_choice"]),
        shuffle=_shuffle(hand["shuffle"]),
        is_void=hand.get("void", False),
        seven_deuce=read_seven_deuce(hand),
        unit=DOLLARS.chips if hand["unit"] == "chips" else DOLLARS,
        event=Event(**hand["tournament"]) if hand.get("tournament") else None,
        shown_singly=tuple(read_showing(Shown.ONE_CARD, x["seat"], x["card"]) for x in singly),
        rabbit=rabbit and read_showing(Shown.RABBIT, rabbit["seat"], "".join(rabbit["cards"])),
    )


def _shuffle(given: Json) -> SeenShuffle:
    seeds = given["client_seeds"]
    if seeds is not None:
        seeds = MappingProxyType({int(seat): seed for seat, seed in seeds.items()})
    if given["version"] == Seal.version:
        return SeenShuffle(Seal(given["seal"]), seeds)
    return SeenShuffle(DealId(given["table"], given["seed_hash"], given["nonce"]), seeds)


def _proof(given: Json) -> Proof:
    if given["version"] != Seal.version:
        return SeedProof(given["seed"])
    openings = (
        Opening(each["place"], parse_cards(each["card"])[0], each["salt"])
        for each in given["openings"]
    )
    return SealedProof(tuple(given["leaves"]), tuple(openings))
