"""The story of a night, for its group chat. It is the same for everyone, so it can be shared."""

from collections import Counter
from collections.abc import Collection
from itertools import groupby
from math import inf
from typing import NamedTuple

from sqlalchemy import Connection, func, select

from poker.history.seen import SeenHand, seen_by_public
from poker.rules.money import Chips
from poker.rules.units import Unit
from poker.services.home_games import night_hands, nights, results
from poker.services.home_games.night_hands import Hands
from poker.services.home_games.nights import Night
from poker.services.home_games.results import Results
from poker.store.models import HandRow, ResultRow
from poker.store.models.tournaments import EntryRow, TournamentRow
from poker.table.seat import Person
from poker.tournament.state import Stage

BIGGEST_POTS = 3
MOST_POINTS = 150


class Moment(NamedTuple):
    hands: int  # that have been played
    stacks: dict[int, Chips]  # by id, of everyone who has been dealt in so far


class Chapter(NamedTuple):
    """All the cash tables together, or one tournament."""

    tournament: str | None
    unit: Unit
    starting_chips: Chips  # 0 at cash tables, where a stack counts without what was brought
    moments: list[Moment]  # the last is after the last hand
    pots: list[SeenHand]  # as the table saw them


class Recap(NamedTuple):
    night: Night
    results: Results  # equal nets in the order that they finished a tournament
    chapters: list[Chapter]
    winners: list[tuple[str, Person]]  # with their tournament's name
    unfinished: list[str]  # the tournaments whose buy-ins and prizes the results lack

    @property
    def hands(self) -> int:
        return sum(each.moments[-1].hands for each in self.chapters)


def of_night(connection: Connection, game_id: str, number: int) -> Recap:
    night = nights.one(connection, game_id, number)
    found = results.of_night(connection, game_id, number)
    players, unit = [each.id for each in found.nets], night.currency
    cash = night_hands.at_cash_tables(connection, game_id, number)
    chapters = [Chapter(None, unit, 0, *_follow(connection, players, cash, is_tournament=False))]
    winners, unfinished, best_places = [], [], dict[Person, int]()
    events = select(TournamentRow).filter_by(game_id=game_id, night=number)
    for event in connection.execute(events.order_by(TournamentRow.id)).all():
        hands = night_hands.in_tournament(connection, event.id)
        chips = event.structure["starting_chips"]
        story = _follow(connection, players, hands, is_tournament=True)
        chapters.append(Chapter(event.name, unit.chips, chips, *story))
        if event.ended_at is None:
            unfinished.append(event.name)
        elif event.stage == Stage.FINISHED:
            for person, place in _places(connection, event.id, found.nets).items():
                best_places[person] = min(place, best_places.get(person, place))
                if place == 1:
                    winners.append((event.name, person))
    order = sorted(found.nets, key=lambda each: (-found.nets[each], best_places.get(each, inf)))
    found = found._replace(nets={person: found.nets[person] for person in order})
    return Recap(night, found, [each for each in chapters if each.moments], winners, unfinished)


def _places(connection: Connection, id: int, people: Collection[Person]) -> dict[Person, int]:
    """In a tournament that has finished: the best of each person's entries."""
    query = select(EntryRow.user_id, func.min(EntryRow.place)).group_by(EntryRow.user_id)
    places = dict(connection.execute(query.filter_by(tournament_id=id, is_refunded=False)).all())
    return {person: place for person in people if (place := places.get(person.id))}


def _follow(
    connection: Connection, players: Collection[int], hands: Hands, *, is_tournament: bool
) -> tuple[list[Moment], list[SeenHand]]:
    """By what each hand did to each player, so that it does not matter where they sat."""
    query = select(ResultRow.hand_number, ResultRow.pot, ResultRow.user_id, ResultRow.change)
    query = query.where(ResultRow.user_id.in_(players), hands.condition)
    rows = connection.execute(query.order_by(ResultRow.hand_number)).all()
    pots = Counter({number: pot for number, pot, _, _ in rows})
    step = -(-len(pots) // MOST_POINTS)
    stacks: dict[int, Chips] = {}
    moments = []
    dealt = _stacks_as_dealt(connection, hands) if is_tournament else {}
    for played, (number, in_hand) in enumerate(groupby(rows, key=lambda row: row.hand_number), 1):
        for _, _, id, change in in_hand:
            stacks[id] = dealt.get((number, id), stacks.get(id, 0)) + change
        if played % step == 0 or played == len(pots):
            moments.append(Moment(played, dict(stacks)))
    record = select(HandRow.record).filter_by
    return moments, [
        seen_by_public(connection.execute(record(number=number)).scalar_one())
        for number, _ in pots.most_common(BIGGEST_POTS)
    ]


def _stacks_as_dealt(connection: Connection, hands: Hands) -> dict[tuple[int, int], Chips]:
    """By hand and player. A tournament's chips also come from re-entries, rebuys and the add-on."""
    played = select(ResultRow.hand_number).where(hands.condition)
    query = select(HandRow.number, HandRow.record["players"]).where(HandRow.number.in_(played))
    return {
        (number, each["id"]): each["stack"]
        for number, players in connection.execute(query)
        for each in players
    }
