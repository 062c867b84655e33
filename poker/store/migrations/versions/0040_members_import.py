"""Accounts that staff make."""

import sqlalchemy as sa
from alembic import op

revision = "0040"
down_revision = "0039"


def upgrade() -> None:
    op.add_column(
        "users", sa.Column("must_confirm_age", sa.Boolean(), server_default="0", nullable=False)
    )
