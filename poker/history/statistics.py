"""What one hand adds to its players' statistics, as trackers count them, and what finds it."""

from typing import NamedTuple

from poker.history.holdings import as_bits
from poker.history.record import Record
from poker.history.seen import check_finished, read_placement
from poker.history.three_bets import three_bet_chances
from poker.rules.actions import Verb
from poker.rules.button import positions
from poker.rules.cards import parse_cards
from poker.text.normal_form import normal_form

_PAYING = {Verb.CALL.value, Verb.BET.value, Verb.RAISE.value}


class PlayerFacts(NamedTuple):
    # The hands that VPIP and PFR are a share of. A walk, or an all-in blind, offers no choice.
    acted_preflop: bool
    vpip: bool  # called or raised before the flop; a post or a check is not voluntary
    raised_preflop: bool
    saw_flop: bool
    went_to_showdown: bool
    won_at_showdown: bool  # any part of any pot
    could_three_bet: bool
    three_bet: bool
    put_money_in: bool  # called, bet or raised, on any street
    position: str
    hole: int  # a bit for each card
    has_shown: bool
    opponents: str  # the `name_key` of each, between spaces
    game: str  # its code


def name_key(name: str) -> str:
    """A name without its case or its spaces. It is stored, so it must not change."""
    plain = normal_form(name).casefold().replace("\N{VARIATION SELECTOR-16}", "")
    return "".join(plain.split())


def facts_by_seat(record: Record) -> dict[int, PlayerFacts]:
    check_finished(record)
    players, pots = record["players"], record["pots"]
    preflop: dict[int, set[str]] = {each["seat"]: set() for each in players}
    payers = set()
    for seat, street, verb, _, _ in record["actions"]:
        if street == "preflop":
            preflop[seat].add(verb)
        if verb in _PAYING:
            payers.add(seat)
    at_showdown = pots[0]["seats"] if len(pots[0]["seats"]) > 1 else ()
    winners = {seat for pot in pots for seat, _ in pot["paid"]}
    shown = {*record["shown"], *record.get("shown_by_choice", ())}
    chances, names = three_bet_chances(record), positions(read_placement(record, players))
    keys = {each["seat"]: name_key(each["name"]) for each in players}
    return {
        seat: PlayerFacts(
            acted_preflop=bool(verbs),
            vpip=bool(verbs & _PAYING),
            raised_preflop=Verb.RAISE in verbs or Verb.BET in verbs,
            saw_flop=bool(record["board"]) and Verb.FOLD not in verbs,
            went_to_showdown=seat in at_showdown,
            won_at_showdown=seat in at_showdown and seat in winners,
            could_three_bet=seat in chances,
            three_bet=chances.get(seat, False),
            put_money_in=seat in payers,
            position=names[seat],
            hole=as_bits(parse_cards(player["cards"])),
            has_shown=seat in shown,
            opponents=f" {' '.join([key for other, key in keys.items() if other != seat])} ",
            game=record["stakes"]["game"],
        )
        for player, (seat, verbs) in zip(players, preflop.items(), strict=True)
    }
