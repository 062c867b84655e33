"""Accounts that staff make, and usernames in any script."""

import disarm
import sqlalchemy as sa
from alembic import op

revision = "0040"
down_revision = "0039"


def upgrade() -> None:
    op.add_column(
        "users", sa.Column("must_confirm_age", sa.Boolean(), server_default="0", nullable=False)
    )
    op.add_column("users", sa.Column("skeleton", sa.String()))
    connection = op.get_bind()
    for id, name in connection.execute(
        sa.text("SELECT id, name FROM users WHERE role != 'guest'")
    ).all():
        connection.execute(
            sa.text("UPDATE users SET skeleton = :skeleton WHERE id = :id"),
            {"id": id, "skeleton": disarm.skeleton_key(name, digit_policy="tr39")},
        )
    op.create_index(op.f("ix_users_skeleton"), "users", ["skeleton"])
