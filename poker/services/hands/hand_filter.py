"""Which of a player's hands a list, a total or an export covers."""

import operator
from datetime import datetime
from functools import reduce
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, and_, func, or_, select

from poker.history.holdings import Holding, Need, as_bits
from poker.history.statistics import name_key
from poker.rules.cards import DECK
from poker.rules.money import Cents
from poker.rules.units import PLAIN_CHIPS
from poker.services.hands import masks
from poker.services.hands.own_hands import is_own
from poker.services.home_games.night_hands import Hands
from poker.store.models import ResultRow, TotalRow, VoidRow
from poker.store.models.hands import BookmarkRow, DayRow
from poker.table.settings import Kind

Terms = list[ColumnElement[bool]]

MOST_NUMBERS = 15_000

# A rank's four cards lie together. By a distance: the cards with another of their rank so far up.
_LOWER_SUITS = {n: as_bits(card for card in DECK if card % 4 + n < 4) for n in (1, 2, 3)}


class Stay(NamedTuple):
    """Which hands are a sitting's."""

    table_id: str
    after_hand: int
    last_hand: int


class HandFilter(NamedTuple):
    user_id: int
    table_id: str | None = None
    since: datetime | None = None
    until: datetime | None = None  # not included
    won: bool | None = None  # a hand that left the stack as it was is neither won nor lost
    showdown: bool | None = None  # for this player
    least_pot: Cents | None = None
    most_pot: Cents | None = None
    kind: Kind | None = None
    least_blinds: int | None = None  # in the pot, in hundredths
    most_blinds: int | None = None
    currency: str | None = None  # its code
    position: str | None = None
    holdings: tuple[Holding, ...] | None = None
    opponent: str | None = None  # by the name that they had at the table
    put_money_in: bool | None = None
    is_bookmarked: bool | None = None
    stay: Stay | None = None
    numbers: str | None = None  # as a JSON array
    night: tuple[Hands, ...] | None = None  # of a home game
    game: str | None = None  # its code

    def searched(self, connection: Connection) -> "HandFilter":
        """The same hands, by number if cards find few. A page then tests the cards only once."""
        if self.holdings is None:
            return self
        found = select(ResultRow.hand_number).where(self.condition).limit(MOST_NUMBERS).subquery()
        query = select(func.count(), func.json_group_array(found.c.hand_number))
        count, numbers = connection.execute(query).one()
        return self.broadly._replace(numbers=numbers) if count < MOST_NUMBERS else self

    @property
    def counted(self) -> ColumnElement[bool]:
        """Without the void hands, which are listed but count toward nothing."""
        return self.condition & ResultRow.hand_number.not_in(select(VoidRow.hand_number))

    @property
    def condition(self) -> ColumnElement[bool]:
        """On `results` alone."""
        return and_(is_own(self.user_id), *self.terms)

    @property
    def broadly(self) -> "HandFilter":
        """As much of it as the running totals can answer."""
        kept = ("table_id", "kind", "currency", "position", "game")
        return HandFilter(self.user_id, **{name: getattr(self, name) for name in kept})

    @property
    def on_totals(self) -> ColumnElement[bool]:
        """`broadly`, as a condition on `totals`."""
        return and_(TotalRow.user_id == self.user_id, *self.broad_terms(TotalRow))

    @property
    def terms(self) -> Terms:
        """What was asked for, apart from whose hands they are."""
        row, terms = ResultRow, self._pot_terms()
        if self.numbers is not None:
            listed = func.json_each(self.numbers).table_valued("value")
            terms.append(row.hand_number.in_(select(listed.c.value)))
        if self.stay is not None:
            table_id, after, last = self.stay
            terms += row.table_id == table_id, row.hand_number > after, row.hand_number <= last
        if self.night is not None:
            terms.append(or_(*(each.condition for each in self.night)))
        if self.since is not None:
            terms.append(row.dealt_at >= self.since)
        if self.until is not None:
            terms.append(row.dealt_at < self.until)
        terms += self.broad_terms(row)  # after the days, which usually leave fewer hands to test
        if self.won is not None:
            terms.append(row.change > 0 if self.won else row.change < 0)
        if self.showdown is not None:
            terms.append(row.went_to_showdown == self.showdown)
        if self.put_money_in:
            terms.append(row.put_money_in.is_(True))
        if self.is_bookmarked:
            marked = select(BookmarkRow.hand_number).filter_by(user_id=self.user_id)
            terms.append(row.hand_number.in_(marked))
        if self.opponent is not None:
            terms.append(func.instr(row.opponents, f" {name_key(self.opponent)} ") > 0)
        if self.holdings is not None:
            # Or a search for each holding in turn would give away the cards that a mask covers.
            terms.append((row.hand_number > masks.through(self.user_id)) | row.has_shown)
            terms.append(_fits(self.holdings))
        return terms

    def broad_terms(self, row: type[ResultRow | TotalRow | DayRow]) -> Terms:
        asked: list[tuple[Any, str | None]] = [
            (row.table_id, self.table_id),
            (row.kind, self.kind),
            (row.currency, self.currency),
            (row.position, self.position),
            (row.game, self.game),
        ]
        return [column == value for column, value in asked if value is not None]

    def _pot_terms(self) -> Terms:
        row, terms = ResultRow, []
        if self.least_pot is not None:
            terms.append(row.pot >= self.least_pot)
        if self.most_pot is not None:
            terms.append(row.pot <= self.most_pot)
        if terms:
            terms.append(row.kind != Kind.TOURNAMENT)  # whose pots are not money
            if self.currency is None:  # nor are those of a home game in chips
                terms.append(~row.currency.startswith(PLAIN_CHIPS.code))
        if self.least_blinds is not None:
            terms.append(100 * row.pot >= self.least_blinds * row.big_blind)
        if self.most_blinds is not None:
            terms.append(100 * row.pot <= self.most_blinds * row.big_blind)
        return terms


def _fits(holdings: tuple[Holding, ...]) -> ColumnElement[bool]:
    """One quick test first, which most hands fail."""
    first_cards = reduce(operator.or_, (holding[0].among for holding in holdings))
    return _is_met(Need(first_cards)) & or_(*(and_(*map(_is_met, each)) for each in holdings))


def _is_met(need: Need) -> ColumnElement[bool]:
    held = ResultRow.hole.bitwise_and(need.among)
    if need.is_pair:
        hole = ResultRow.hole
        lower = (hole.bitwise_rshift(n).bitwise_and(suits) for n, suits in _LOWER_SUITS.items())
        return held.bitwise_and(reduce(lambda one, other: one.bitwise_or(other), lower)) != 0
    tests = [held != 0]
    for _ in range(need.cards - 1):
        held = held.bitwise_and(held - 1)  # without its lowest card
        tests.append(held != 0)
    return and_(*tests)
