"""Restores, the money that they list, and stamps that tell which of two credentials is later."""

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"

_MILLISECONDS = "CAST((julianday('now') - 2440587.5) * 86400000 AS INTEGER)"


def upgrade() -> None:
    op.create_table(
        "restores",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("restored_at", sa.DateTime(), nullable=False),
        sa.Column("copied_at", sa.DateTime(), nullable=False),
        sa.Column("known_until", sa.DateTime(), nullable=False),
        sa.Column("known_hand", sa.Integer(), nullable=False),
        sa.Column("knows_accounts", sa.Boolean(), nullable=False),
        sa.Column("knows_cashier", sa.Boolean(), nullable=False),
        sa.Column("knows_play", sa.Boolean(), nullable=False),
        sa.Column("is_finished", sa.Boolean(), server_default="0", nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "movements",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("key", sa.String(), nullable=False, unique=True),
        sa.Column("restore_id", sa.Integer(), sa.ForeignKey("restores.id"), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("state", sa.String(), nullable=False, index=True),
        sa.Column("made_at", sa.DateTime(), nullable=False),
        sa.Column("changes", sa.JSON(), nullable=False),
        sa.Column("user_id", sa.Integer(), sa.ForeignKey("users.id")),
        sa.Column("staff_id", sa.Integer(), sa.ForeignKey("users.id")),
        sa.Column("amount", sa.Integer(), nullable=False),
        sa.Column("note", sa.String()),
        sa.Column("hand", sa.Integer()),
        sa.Column("request_id", sa.Integer()),
        sa.Column("outcome", sa.String()),
        sa.Column("asked_at", sa.DateTime()),
        sa.Column("player_note", sa.String()),
        sa.Column("may_repeat", sa.Boolean(), nullable=False),
        sa.Column("decided_by", sa.Integer(), sa.ForeignKey("users.id")),
        sqlite_autoincrement=True,
    )

    # Earlier restores brought no money across, and left paid withdrawals waiting with a note.
    op.execute(
        "INSERT INTO restores SELECT NULL, at, copied_at, copied_at, hand, 0, 0, 0, 1 FROM ("
        "  SELECT created_at AS at,"
        "    coalesce((SELECT max(created_at) FROM transfers WHERE created_at < log.created_at),"
        "      created_at) AS copied_at,"
        "    coalesce((SELECT max(number) FROM hands WHERE dealt_at < log.created_at), 0) AS hand"
        "  FROM staff_log AS log WHERE action = 'restored a backup' ORDER BY created_at"
        ")"
    )
    op.execute(
        "UPDATE cash_requests SET state = 'paying' WHERE kind = 'withdrawal' AND state = 'pending'"
        " AND staff_note LIKE 'Before the restore, this was confirmed %'"
    )

    for stamp in ("password_stamp", "email_stamp", "two_step_stamp"):
        op.add_column("users", sa.Column(stamp, sa.Integer(), server_default="0", nullable=False))
    for stamp, table, change, user in (
        ("password_stamp", "users", "UPDATE OF password_hash", "NEW.id"),
        ("email_stamp", "emails", "INSERT", "NEW.user_id"),
        ("email_stamp", "emails", "UPDATE OF address, confirmed_at", "NEW.user_id"),
        # Turning two-step sign-in on or off, and replacing or using a recovery code.
        ("two_step_stamp", "second_factors", "DELETE", "OLD.user_id"),
        ("two_step_stamp", "recovery_codes", "INSERT", "NEW.user_id"),
        ("two_step_stamp", "recovery_codes", "DELETE", "OLD.user_id"),
    ):
        # It rises even if the clock has gone back.
        op.execute(
            f"CREATE TRIGGER {table}_stamp_{change.split()[0].lower()} AFTER {change} ON {table}"
            f" BEGIN UPDATE users SET {stamp} = max({stamp} + 1, {_MILLISECONDS})"
            f" WHERE id = {user}; END"
        )
