"""What the subjects' shapes share. A `Meta`'s description goes into the API's reference."""

from collections.abc import Callable, Sequence
from typing import Annotated, Any, Generic, NamedTuple, TypeVar

from msgspec import Meta, Struct
from sqlalchemy import Select, SQLColumnExpression

T = TypeVar("T")

Cents = Annotated[int, Meta(description="In cents.")]
Currency = Annotated[str, Meta(description="The symbol that its amounts are written with.")]
GroupName = Annotated[
    str | None, Meta(description="The group whose members alone may play. Null for everyone.")
]


class Person(Struct):
    id: int
    name: str


class Page(Struct, Generic[T]):
    items: list[T]
    next_cursor: Annotated[
        str | None, Meta(description="Send it as `cursor` for the next page. Null on the last.")
    ]


class Window(NamedTuple):
    """Which page of a list."""

    cursor: int | None
    limit: int

    def newest_first(self, query: Select[*tuple[Any, ...]], id: SQLColumnExpression[int]) -> Any:
        """The rows of this page, and one more if there is a next."""
        older = query if self.cursor is None else query.where(id < self.cursor)
        return older.order_by(id.desc()).limit(self.limit + 1)

    def page(self, found: Sequence[T], id_of: Callable[[T], int]) -> Page[T]:
        items = list(found[: self.limit])
        return Page(items, str(id_of(items[-1])) if len(found) > self.limit else None)

    def cut_from(self, every: Sequence[T]) -> Page[T]:
        """For a list that is ranked afresh each time, whose cursor counts lines."""
        start = self.cursor or 0
        end = start + self.limit
        return Page(list(every[start:end]), str(end) if end < len(every) else None)


ONE = Window(None, 1)
