"""Sitting out or leaving at the next big blind."""

import sqlalchemy as sa
from alembic import op

revision = "0028"
down_revision = "0027"


def upgrade() -> None:
    op.add_column("seats", sa.Column("plan", sa.String(), nullable=True))
