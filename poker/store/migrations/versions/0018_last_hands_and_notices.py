"""Leaving after a hand, and notices that go stale."""

import sqlalchemy as sa
from alembic import op

revision = "0018"
down_revision = "0017"

_BEGINNINGS = {
    "You were stood up at %": "lost_seat",
    "The seat held for you at %": "lost_seat",
    "You were stood up at % because your tournament started.%": "passing",
    "Someone asks to play on as %": "passing",
    "You finished %": "place",
    "You won %": "place",
}


def upgrade() -> None:
    op.add_column(
        "seats", sa.Column("is_last_hand", sa.Boolean(), server_default="0", nullable=False)
    )
    op.add_column(
        "notices", sa.Column("kind", sa.String(), server_default="lasting", nullable=False)
    )
    mark = sa.text("UPDATE notices SET kind = :kind WHERE text LIKE :beginning")
    for beginning, kind in _BEGINNINGS.items():
        op.execute(mark.bindparams(kind=kind, beginning=beginning))
