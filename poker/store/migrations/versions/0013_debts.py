"""Debts, and what each sitting won or lost in hands that were then voided."""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    op.create_table(
        "debts",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("debtor_id", sa.Integer(), sa.ForeignKey("users.id"), nullable=False),
        sa.Column("creditor_id", sa.Integer(), sa.ForeignKey("users.id")),
        sa.Column("hand_number", sa.Integer(), sa.ForeignKey("hands.number")),
        sa.Column("amount", sa.Integer(), nullable=False),
        sa.Column("unpaid", sa.Integer(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.CheckConstraint("unpaid BETWEEN 0 AND amount", name=op.f("ck_debts_not_overpaid")),
    )
    op.create_index("ix_debts_open", "debts", ["debtor_id"], sqlite_where=sa.text("unpaid > 0"))
    op.create_index("ix_debts_hand_number", "debts", ["hand_number"])

    op.add_column("sittings", sa.Column("voided", sa.Integer(), server_default="0", nullable=False))
    op.execute(
        "UPDATE sittings SET voided = won.change FROM ("
        "  SELECT sum(change) AS change, ("
        "    SELECT key FROM sittings"
        "    WHERE user_id = results.user_id AND table_id = results.table_id"
        "      AND started_at <= results.dealt_at"
        "    ORDER BY started_at DESC LIMIT 1"
        "  ) AS sitting"
        "  FROM results WHERE hand_number IN (SELECT hand_number FROM voids) GROUP BY sitting"
        ") AS won WHERE key = won.sitting"
    )
