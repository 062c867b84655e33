"""Masked cards, confirmed addresses, links that stay ended, and what became of mail."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    for table, name, kind in (
        ("users", "masked_through", sa.Integer()),
        ("emails", "follows_issued_reset", sa.Boolean()),
        ("emails", "is_reminded", sa.Boolean()),
        ("links", "has_ended", sa.Boolean()),
    ):
        op.add_column(table, sa.Column(name, kind, server_default="0", nullable=False))
    op.add_column("users", sa.Column("masked_at", sa.DateTime()))

    # Nothing stored tells a confirmed address from one that was only typed, so none counts.
    op.add_column("emails", sa.Column("confirmed_at", sa.DateTime()))
    op.execute("UPDATE links SET has_ended = 1, email = '' WHERE purpose = 'reset' AND email != ''")

    # A site that has an operator keeps its kind of money. One that has none may still choose.
    op.execute(
        "INSERT OR IGNORE INTO site_settings SELECT 'money', '\"play\"'"
        " WHERE EXISTS (SELECT 1 FROM users WHERE role = 'operator')"
    )

    op.create_table(
        "mail_log",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("fault", sa.String()),
        sa.Column("code", sa.Integer()),
        sa.Column("tried_at", sa.DateTime(), nullable=False),
    )
    op.create_table(
        "steady_time",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("reached", sa.DateTime(), nullable=False),
    )
