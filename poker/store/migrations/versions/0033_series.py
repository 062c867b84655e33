"""Tournaments that come round again, and cash nights on any weekdays."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0033"
down_revision = "0032"


def upgrade() -> None:
    op.create_table(
        "series",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("game_id", sa.String(), nullable=True),
        sa.Column("stopped_at", sa.DateTime(), nullable=True),
        sa.Column("held_because", sa.String(), nullable=True),
        *_terms(),
        sa.Column("first_day", sa.Date(), nullable=False),
        sa.Column("at", sa.Time(), nullable=False),
        sa.Column("zone", sa.String(), nullable=False),
        sa.Column("weekdays", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_series"),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name="fk_series_game_id"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_series_game_id", "series", ["game_id"])
    op.create_table(
        "series_skips",
        sa.Column("series_id", sa.Integer(), nullable=False),
        sa.Column("day", sa.Date(), nullable=False),
        sa.PrimaryKeyConstraint("series_id", "day", name="pk_series_skips"),
        sa.ForeignKeyConstraint(["series_id"], ["series.id"], name="fk_series_skips_series_id"),
    )
    op.create_table(
        "usual_terms",
        sa.Column("tournament_id", sa.Integer(), nullable=False),
        *_terms(),
        sa.PrimaryKeyConstraint("tournament_id", name="pk_usual_terms"),
        sa.ForeignKeyConstraint(
            ["tournament_id"], ["tournaments.id"], name="fk_usual_terms_tournament_id"
        ),
    )
    op.execute("ALTER TABLE tournaments ADD COLUMN series_id INTEGER REFERENCES series (id)")
    op.add_column("tournaments", sa.Column("series_day", sa.Date(), nullable=True))
    op.create_index("ix_tournaments_series_id", "tournaments", ["series_id"])
    op.create_index(
        "ix_tournaments_one_a_day", "tournaments", ["series_id", "series_day"], unique=True
    )
    op.create_index("ix_tournaments_series_unfinished", "tournaments", ["series_id", "ended_at"])

    op.execute("ALTER TABLE cash_nights ADD COLUMN weekdays VARCHAR NOT NULL DEFAULT ''")
    # SQLite's week begins on Sunday.
    op.execute(
        "UPDATE cash_nights SET weekdays = (strftime('%w', first_day) + 6) % 7 WHERE is_weekly"
    )
    op.execute("ALTER TABLE cash_nights DROP COLUMN is_weekly")


def _terms() -> list[sa.Column[Any]]:
    return [
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("buy_in", sa.Integer(), nullable=False),
        sa.Column("fee", sa.Integer(), nullable=False),
        sa.Column("currency", sa.String(), nullable=False),
        sa.Column("structure", sa.JSON(), nullable=False),
    ]
