"""Co-hosts, and seats that move between a home game's tables."""

import sqlalchemy as sa
from alembic import op

revision = "0029"
down_revision = "0028"


def upgrade() -> None:
    op.add_column(
        "members", sa.Column("is_co_host", sa.Boolean(), server_default="0", nullable=False)
    )
    op.add_column("games", sa.Column("moves", sa.JSON(), server_default="[]", nullable=False))
    op.add_column("games", sa.Column("draw", sa.String(), nullable=True))
    op.add_column("seats", sa.Column("moves", sa.Integer(), server_default="0", nullable=False))
    op.add_column("sittings", sa.Column("moved_at", sa.DateTime(), nullable=True))
