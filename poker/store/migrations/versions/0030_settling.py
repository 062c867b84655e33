"""A game's payments, and which hands are each night's. Nights that have ended get no payments."""

import sqlalchemy as sa
from alembic import op

revision = "0030"
down_revision = "0029"

_EARLIER_HANDS = """
    UPDATE nights SET after_hand = coalesce((
        SELECT max(last_hand) FROM sittings JOIN tables ON tables.id = sittings.table_id
        WHERE tables.game_id = nights.game_id AND sittings.night < nights.number
    ), 0)
"""


def upgrade() -> None:
    op.create_index(
        "ix_sittings_of_night",
        "sittings",
        ["table_id", "night"],
        sqlite_where=sa.text("night IS NOT NULL"),
    )
    op.add_column("nights", _flag("has_payments"))
    op.add_column(
        "nights", sa.Column("after_hand", sa.Integer(), nullable=False, server_default="0")
    )
    op.execute(_EARLIER_HANDS)

    op.create_table(
        "payments",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("game_id", sa.String(), sa.ForeignKey("games.id"), nullable=False),
        sa.Column("night", sa.Integer(), nullable=False),
        sa.Column("payer_id", sa.Integer(), sa.ForeignKey("users.id"), nullable=False, index=True),
        sa.Column("payee_id", sa.Integer(), sa.ForeignKey("users.id"), nullable=False, index=True),
        sa.Column("amount", sa.Integer(), nullable=False),
        sa.Column("currency", sa.String(), nullable=False, server_default="$"),
        _flag("is_sent"),
        _flag("is_received"),
        _flag("is_to_carry"),
        sa.Column("carried_to", sa.Integer(), nullable=True),
        sa.CheckConstraint("amount > 0 AND typeof(amount) = 'integer'", name="whole_cents"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_payments_of_night", "payments", ["game_id", "night"])
    op.create_table(
        "pay_notes",
        sa.Column("game_id", sa.String(), sa.ForeignKey("games.id"), primary_key=True),
        sa.Column("user_id", sa.Integer(), sa.ForeignKey("users.id"), primary_key=True, index=True),
        sa.Column("text", sa.String(), nullable=False),
    )


def _flag(name: str) -> sa.Column[bool]:
    return sa.Column(name, sa.Boolean(), nullable=False, server_default="0")
