"""Where a table with several games has got to."""

import sqlalchemy as sa
from alembic import op

revision = "0037"
down_revision = "0036"


def upgrade() -> None:
    op.add_column("tables", sa.Column("mix", sa.JSON(), nullable=False, server_default="{}"))
