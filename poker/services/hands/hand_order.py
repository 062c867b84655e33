"""The order of a list of hands, and which come next to one in it."""

from enum import StrEnum, auto
from typing import Any, NamedTuple

from sqlalchemy import Connection, SQLColumnExpression, case, exists, literal, select, tuple_

from poker.services.hands.hand_filter import HandFilter
from poker.services.hands.own_hands import is_own
from poker.services.money.statement import NEWEST
from poker.store.models import ResultRow, TotalRow
from poker.table.settings import Kind


class Sort(StrEnum):
    NEWEST = auto()
    POT = auto()
    WON = auto()
    LOST = auto()


class Listing(NamedTuple):
    """Of hands that rank alike, the newest comes first. A void hand has no rank."""

    wanted: HandFilter
    sort: Sort = Sort.NEWEST
    in_blinds: bool = False  # each hand is ranked in its own big blinds

    @property
    def is_ranked(self) -> bool:
        return self.sort is not Sort.NEWEST

    def below(self, connection: Connection, number: int | None, most: int = 1) -> list[int]:
        """Hand numbers, the nearest first. With no `number`, from the top."""
        return self._next_to(connection, number, most, is_down=True)

    def above(self, connection: Connection, number: int, most: int = 1) -> list[int]:
        """Hand numbers, the nearest first."""
        return self._next_to(connection, number, most, is_down=False)

    def holds(self, connection: Connection, number: int) -> bool:
        found = exists().where(ResultRow.hand_number == number, self._condition)
        return bool(connection.scalar(select(found)))

    @property
    def _condition(self) -> Any:
        return self.wanted.counted if self.is_ranked else self.wanted.condition

    @property
    def _keys(self) -> list[SQLColumnExpression[Any]]:
        """The largest is at the top."""
        row = ResultRow
        if not self.is_ranked:
            return [row.hand_number]
        amount = {Sort.POT: row.pot, Sort.WON: row.change, Sort.LOST: -row.change}[self.sort]
        return [amount * 1.0 / row.big_blind if self.in_blinds else amount, row.hand_number]

    def _next_to(
        self, connection: Connection, number: int | None, most: int, is_down: bool
    ) -> list[int]:
        keys, query = self._keys, select(ResultRow.hand_number)
        if number is not None:
            place: Any = keys[0]
            mark: Any = min(number, NEWEST)
            if self.is_ranked:
                own = select(*keys).where(is_own(self.wanted.user_id), keys[-1] == mark)
                if (values := connection.execute(own).first()) is None:
                    return []
                place, mark = tuple_(*keys), tuple_(*map(literal, values))
            query = query.where(place < mark if is_down else place > mark)
        order = (key.desc() if is_down else key for key in keys)
        return list(connection.scalars(query.where(self._condition).order_by(*order).limit(most)))


def amounts_compare(connection: Connection, wanted: HandFilter) -> bool:
    """Whether all the hands that these could be were played for one book's money, in one currency.

    It goes by where they were played, so that narrowing a list does not change how it is ranked.
    """
    row: type[ResultRow | TotalRow] = TotalRow
    where = wanted._replace(position=None, game=None).on_totals
    if wanted.stay:
        row, where = ResultRow, HandFilter(wanted.user_id, stay=wanted.stay).condition
    book = case((row.kind == Kind.HOME, row.table_id))
    query = select(row.kind, row.currency, book).where(where).distinct().limit(2)
    kinds = connection.scalars(query).all()
    return len(kinds) < 2 and Kind.TOURNAMENT not in kinds
