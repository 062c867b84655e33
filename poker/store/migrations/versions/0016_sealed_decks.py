"""Hands that are dealt from a sealed deck, and so from no table seed."""

import sqlalchemy as sa
from alembic import op

revision = "0016"
down_revision = "0015"


def upgrade() -> None:
    with op.batch_alter_table("hands") as hands:
        hands.alter_column("seed_hash", existing_type=sa.String(), nullable=True)
        hands.alter_column("nonce", existing_type=sa.Integer(), nullable=True)
        hands.add_column(sa.Column("seal", sa.String()), insert_after="nonce")
        hands.add_column(sa.Column("secret", sa.String()), insert_after="seal")
        hands.create_unique_constraint("uq_hands_seal", ["seal"])

    # A sealed hand's client seeds are no secret, so none may have dealt from an open seed.
    op.execute("UPDATE seats SET client_seed = 'none'")
    op.execute(
        "UPDATE entries SET seat_state = json_replace(seat_state, '$.client_seed', 'none')"
        " WHERE seat IS NOT NULL"
    )
