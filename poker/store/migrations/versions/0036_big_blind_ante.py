"""The big-blind ante at cash tables."""

revision = "0036"
down_revision = "0035"


def upgrade() -> None:
    pass
