"""Co-hosts, and a home game's further tables."""

revision = "0029"
down_revision = "0028"


def upgrade() -> None:
    pass
