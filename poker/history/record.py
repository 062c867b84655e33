"""The stored form of a hand: plain JSON values that do not change when the engine does.

A record is written at the deal, with no card in it, and completed when the hand is paid.
docs/storage.md describes the format.
"""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from poker.history.written_payout import write_payout
from poker.rules.actions import Action
from poker.rules.button import Placement
from poker.rules.cards import format_cards
from poker.rules.dealing import Commitment
from poker.rules.games import GAMES, Stakes
from poker.rules.hand import Hand
from poker.rules.open_seed import DealId
from poker.rules.pots import Rake
from poker.rules.sealed_deck import Seal
from poker.rules.showdown import Outcome
from poker.rules.units import DOLLARS, Rate, Unit
from poker.table.dealing.deal import Deal, Entrant, Play, SevenDeuce, Showing, Shown
from poker.table.seat import Person
from poker.table.settings import Event, Kind, Settings

FORMAT = 1

Record = dict[str, Any]


def heading(settings: Settings, number: int) -> Record:
    kind = {} if settings.kind is Kind.HOUSE else {"kind": settings.kind.value}
    currency = settings.currency
    return {
        "format": FORMAT,
        "number": number,
        "unit": settings.unit.name,
        **({} if currency.symbol == DOLLARS.symbol else {"currency": currency.symbol}),
        **({"rate": list(currency.rate)} if currency.rate else {}),
        "table": {"id": settings.id, "name": settings.name, "seats": settings.seat_count, **kind},
    }


def opening_record(settings: Settings, deal: Deal) -> Record:
    stakes, placement = deal.stakes, deal.placement
    entrants = (deal.entrants[seat] for seat in placement.dealt_in)
    options = {
        "straddle": placement.straddle,
        "bomb_pot": stakes.is_bomb_pot,
        "tournament": settings.event and _event(settings.event),
    }
    return heading(settings, deal.number) | {
        "stakes": write_stakes(stakes),
        "shuffle": _commitment(deal.commitment),
        "button": placement.button,
        "small_blind": placement.small_blind,
        "big_blind": placement.big_blind,
        "entry_posts": list(placement.entry_posts),
        **{key: value for key, value in options.items() if value},
        "players": [
            {"seat": seat, "id": who.id, "name": who.name, "stack": stack, "client_seed": seed}
            for seat, who, stack, seed in entrants
        ],
    }


def write_stakes(stakes: Stakes) -> Record:
    options = {
        "big_blind_ante": stakes.big_blind_ante,
        "double_board": stakes.boards > 1,
        "seven_deuce": stakes.seven_deuce,
    }
    return {
        "game": stakes.game.code,
        "small_blind": stakes.small_blind,
        "big_blind": stakes.big_blind,
        "ante": stakes.ante,
        "rake_basis_points": stakes.rake.basis_points,
        "rake_cap": stakes.rake.cap,
        **{key: value for key, value in options.items() if value},
    }


def finished_record(settings: Settings, deal: Deal, hand: Hand, outcome: Outcome) -> Record:
    record = opening_record(settings, deal)
    for player in record["players"]:
        player["cards"] = format_cards(hand.player(player["seat"]).hole)
        player["finishing_stack"] = outcome.stacks[player["seat"]]
    for board in hand.boards[1:]:
        record["second_board"] = format_cards(board)
    return record | {
        "posts": [[seat, kind.value, amount] for seat, kind, amount in hand.posts],
        "actions": [
            [seat, street.name.lower(), verb.value, amount, all_in]
            for seat, street, verb, amount, all_in in hand.actions
        ],
        "board": format_cards(hand.board),
        "returned": list(hand.returned) if hand.returned else None,
        **write_payout(outcome.payout, list),
        "shown": list(outcome.shown),
    }


def with_cards_shown(record: Record, showing: Showing) -> Record:
    seat, cards = showing.seat, format_cards(showing.cards)
    if showing.what is Shown.RABBIT:
        return record | {"rabbit": [seat, cards]}
    if showing.what is Shown.ONE_CARD:
        return record | {"shown_singly": [*record.get("shown_singly", []), [seat, cards]]}
    return record | {"shown_by_choice": [*record.get("shown_by_choice", []), seat]}


def with_seven_deuce(record: Record, taken: SevenDeuce) -> Record:
    return record | {"seven_deuce": {"seat": taken.seat, "paid": list(map(list, taken.paid))}}


def with_cards_hidden(record: Record, seat: int) -> Record:
    """This and the next are for a hand in play, so that a restart keeps to them."""
    return record | {"reclaimed": [*record.get("reclaimed", []), seat]}


def running_twice(record: Record) -> Record:
    return record | {"runs_twice": True}


def read_unit(record: Record) -> Unit:
    rate = Rate(*record["rate"]) if "rate" in record else None
    return Unit(record.get("currency", DOLLARS.symbol), record["unit"] == "chips", rate)


def read_play(record: Record, secret: str, actions: Iterable[Action]) -> Play:
    play = Play.rebuild(read_deal(record), secret, actions, record.get("runs_twice", False))
    return replace(play, reclaimed=tuple(record.get("reclaimed", ())))


def read_deal(record: Record) -> Deal:
    if record["format"] != FORMAT:
        raise ValueError(f"hand record format {record['format']} is not known to this version")
    entrants = {
        each["seat"]: Entrant(
            each["seat"], Person(each["id"], each["name"]), each["stack"], each["client_seed"]
        )
        for each in record["players"]
    }
    return Deal(
        record["number"],
        record["table"]["id"],
        read_stakes(record["stakes"], record.get("bomb_pot", False)),
        Placement(
            record["button"],
            record["small_blind"],
            record["big_blind"],
            tuple(record["entry_posts"]),
            dealt_in=tuple(entrants),
            straddle=record.get("straddle"),
        ),
        entrants,
        read_commitment(record),
    )


def read_stakes(stakes: Record, is_bomb_pot: bool) -> Stakes:
    return Stakes(
        stakes["small_blind"],
        stakes["big_blind"],
        stakes["ante"],
        Rake(stakes["rake_basis_points"], stakes["rake_cap"]),
        GAMES[stakes["game"]],
        is_bomb_pot,
        stakes.get("big_blind_ante", False),
        2 if stakes.get("double_board") else 1,
        stakes.get("seven_deuce", 0),
    )


def read_commitment(record: Record) -> Commitment:
    match (shuffle := record["shuffle"])["version"]:
        case DealId.version:
            return DealId(record["table"]["id"], shuffle["seed_hash"], shuffle["nonce"])
        case Seal.version:
            return Seal(shuffle["seal"])
        case version:
            raise ValueError(f"shuffle {version} is not known to this version")


def _commitment(commitment: Commitment) -> Record:
    if isinstance(commitment, Seal):
        return {"version": commitment.version, "seal": commitment.hash}
    return {
        "version": commitment.version,
        "seed_hash": commitment.seed_hash,
        "nonce": commitment.nonce,
    }


def _event(event: Event) -> Record:
    paid = {"buy_in": event.buy_in, "fee": event.fee} if event.buy_in or event.fee else {}
    return {"id": event.id, "name": event.name, "level": event.level, **paid}
