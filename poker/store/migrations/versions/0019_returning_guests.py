"""Guests who come back, a game's creator, and whether its money is settled."""

import sqlalchemy as sa
from alembic import op

revision = "0019"
down_revision = "0018"


def upgrade() -> None:
    for table, column, kind, default in (
        ("users", "codes_replaced", sa.Integer(), "0"),
        ("members", "is_creator", sa.Boolean(), "0"),
        ("members", "is_unconfirmed", sa.Boolean(), "0"),
        ("claims", "is_signed_in", sa.Boolean(), "0"),
        ("nights", "is_settled", sa.Boolean(), "1"),
    ):
        op.add_column(table, sa.Column(column, kind, nullable=False, server_default=default))

    # A game and its creator's row are made together.
    op.execute(
        "UPDATE members SET is_creator = 1"
        " WHERE rowid IN (SELECT min(rowid) FROM members GROUP BY table_id)"
    )
    # Reclaiming a name used to remove the guest from their other games.
    op.execute(
        "UPDATE members SET is_unconfirmed = 1"
        " WHERE removed_at = (SELECT reclaimed_at FROM users WHERE id = user_id)"
    )
    # It also used to withhold their earlier hands whole.
    op.execute(
        "UPDATE users SET masked_through = cards_after, masked_at = reclaimed_at"
        " WHERE cards_after > masked_through"
    )
