"""The language in which somebody applied."""

import sqlalchemy as sa
from alembic import op

revision = "0045"
down_revision = "0044"


def upgrade() -> None:
    language = sa.Column("language", sa.String(), nullable=False, server_default="en")
    op.add_column("applications", language)
