"""Each result's game, with the running totals kept apart by it."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0038"
down_revision = "0037"

# A damaged record must not keep the site from starting.
_FILL = """
    WITH others AS MATERIALIZED (
        SELECT number, game FROM (
            SELECT number, iif(json_valid(record), json_extract(record, '$.stakes.game'), NULL) game
            FROM hands
        ) WHERE game != 'NT'
    )
    UPDATE results SET game = others.game FROM others WHERE hand_number = number
"""
_SORT = ("table_id", "kind", "currency", "position", "game")
_COUNTED = (
    *("acted_preflop", "vpip", "raised_preflop", "could_three_bet", "three_bet"),
    *("saw_flop", "went_to_showdown", "won_at_showdown"),
)
# Each column, from a row of results. The braces are for a trigger's "NEW.".
_TOTALS_KEY = {name: "{0}" + name for name in ("user_id", *_SORT)}
_DAYS_KEY = {"user_id": "{0}user_id", "day": "substr({0}dealt_at, 1, 10)"} | _TOTALS_KEY
_BLINDS = "{0}change * 1.0 / {0}big_blind"
_TOTALS = {"hands": "1", "change": "{0}change", "big_blinds": _BLINDS}
_DAYS = {
    "hands": "1",
    "net": "{0}change",
    "big_blinds": _BLINDS,
    "rake": "{0}rake",
    "rake_in_blinds": "{0}rake * 1.0 / {0}big_blind",
    **{name: "{0}" + name for name in _COUNTED},
}
_REFERS_TO = {"user_id": "users.id", "table_id": "tables.id"}


def upgrade() -> None:
    for trigger in ("add_to_totals", "add_to_days"):
        op.execute(f"DROP TRIGGER results_{trigger}")
    op.add_column("results", sa.Column("game", sa.String(), nullable=False, server_default="NT"))
    op.execute(_FILL)
    _remake("totals", _TOTALS_KEY, _TOTALS, "1")
    _remake("days", _DAYS_KEY, _DAYS, "{0}kind != 'tournament'")
    # Seven-deuce changes a result after it is stored.
    more = "(NEW.change - OLD.change)"
    blinds = f"big_blinds = big_blinds + {more} * 1.0 / NEW.big_blind"
    op.execute(
        "CREATE TRIGGER results_change_sums AFTER UPDATE OF change ON results BEGIN"
        f" UPDATE totals SET change = change + {more}, {blinds} WHERE {_same(_TOTALS_KEY)};"
        f" UPDATE days SET net = net + {more}, {blinds} WHERE {_same(_DAYS_KEY)}; END"
    )


def _remake(table: str, key: dict[str, str], figures: dict[str, str], counts: str) -> None:
    op.drop_table(table)
    op.create_table(
        table,
        *map(_key_column, key),
        *(
            sa.Column(x, sa.Double() if x.endswith("blinds") else sa.Integer(), nullable=False)
            for x in figures
        ),
        sqlite_with_rowid=False,
    )
    keys, sums = ", ".join(key.values()), ", ".join(f"sum({each})" for each in figures.values())
    op.execute(
        f"INSERT INTO {table} SELECT {keys}, {sums} FROM results"
        f" WHERE {counts} GROUP BY {keys}".format("")
    )
    added = ", ".join(f"{name} = {name} + excluded.{name}" for name in figures)
    op.execute(
        f"CREATE TRIGGER results_add_to_{table} AFTER INSERT ON results WHEN {counts}"
        f" BEGIN INSERT INTO {table} VALUES ({keys}, {', '.join(figures.values())})"
        f" ON CONFLICT ({', '.join(key)}) DO UPDATE SET {added}; END".format("NEW.")
    )


def _key_column(name: str) -> sa.Column[Any]:
    kind: sa.types.TypeEngine[Any] = sa.Integer() if name == "user_id" else sa.String()
    refers_to = [sa.ForeignKey(_REFERS_TO[name])] if name in _REFERS_TO else []
    return sa.Column(name, kind, *refers_to, primary_key=True)


def _same(key: dict[str, str]) -> str:
    return " AND ".join(f"{name} = {value}" for name, value in key.items()).format("NEW.")
