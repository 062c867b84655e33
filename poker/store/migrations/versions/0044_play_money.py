"""The seasons of play money, and who ended each with what."""

import sqlalchemy as sa
from alembic import op

revision = "0044"
down_revision = "0043"


def upgrade() -> None:
    op.create_table(
        "money_seasons",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("key", sa.String(), nullable=False, unique=True),
        sa.Column("ended_at", sa.DateTime(), nullable=False),
        sa.Column("last_hand", sa.Integer(), nullable=False),
        sa.Column("currency", sa.String(), nullable=False, server_default="$"),
        sa.Column("awaits", sa.String()),
    )
    op.create_table(
        "closing_balances",
        sa.Column("season_id", sa.Integer(), sa.ForeignKey("money_seasons.id"), primary_key=True),
        sa.Column("user_id", sa.Integer(), sa.ForeignKey("users.id"), primary_key=True),
        sa.Column("balance", sa.Integer(), nullable=False),
        sqlite_with_rowid=False,
    )
