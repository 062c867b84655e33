"""Tournaments that come round again."""

import sqlalchemy as sa
from alembic import op

revision = "0033"
down_revision = "0032"


def upgrade() -> None:
    op.create_table(
        "series",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("game_id", sa.String(), nullable=True),
        sa.PrimaryKeyConstraint("id", name="pk_series"),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name="fk_series_game_id"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_series_game_id", "series", ["game_id"])
    op.execute("ALTER TABLE tournaments ADD COLUMN series_id INTEGER REFERENCES series (id)")
    op.add_column("tournaments", sa.Column("series_day", sa.Date(), nullable=True))
    op.create_index("ix_tournaments_series_id", "tournaments", ["series_id"])
