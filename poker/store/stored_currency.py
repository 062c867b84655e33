"""The column that says which currency a row's amounts are in."""

from typing import Annotated

from sqlalchemy import Dialect, String, TypeDecorator
from sqlalchemy.orm import mapped_column

from poker.rules.units import DOLLARS, Unit


class StoredCurrency(TypeDecorator[Unit]):
    """As its code, which for money is its symbol."""

    impl = String
    cache_ok = True

    def process_bind_param(self, value: Unit | None, dialect: Dialect) -> str | None:
        return value.code if value else None

    def process_result_value(self, value: str | None, dialect: Dialect) -> Unit | None:
        return Unit.from_code(value) if value else None


Currency = Annotated[Unit, mapped_column(StoredCurrency, server_default=DOLLARS.symbol)]
