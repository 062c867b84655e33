"""When each limit was first set, since a session limit counts no time from before."""

import sqlalchemy as sa
from alembic import op

revision = "0017"
down_revision = "0016"


def upgrade() -> None:
    op.add_column("limits", sa.Column("set_at", sa.DateTime()))
