"""The big-blind ante at cash tables."""

import sqlalchemy as sa
from alembic import op

revision = "0036"
down_revision = "0035"


def upgrade() -> None:
    op.add_column(
        "tables", sa.Column("big_blind_ante", sa.Boolean(), nullable=False, server_default="0")
    )
