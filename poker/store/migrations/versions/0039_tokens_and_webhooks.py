"""Tokens and webhooks."""

revision = "0039"
down_revision = "0038"


def upgrade() -> None:
    pass
