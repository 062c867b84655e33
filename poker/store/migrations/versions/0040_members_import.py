"""Accounts that staff make, usernames in any script, and imported members."""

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

    op.create_table(
        "imported_members",
        sa.Column("user_id", sa.Integer(), sa.ForeignKey("users.id"), primary_key=True),
        sa.Column("digest", sa.String()),
        sa.Column("opening_balance", sa.Integer()),
        sa.Column("mail_due_at", sa.DateTime()),
        sa.Column("mail_asked_by", sa.Integer(), sa.ForeignKey("users.id")),
    )
    op.create_index(
        op.f("ix_imported_members_mail_due_at"),
        "imported_members",
        ["mail_due_at"],
        sqlite_where=sa.text("mail_due_at IS NOT NULL"),
    )
    op.create_table(
        "staged_members",
        sa.Column("batch", sa.String(), primary_key=True),
        sa.Column("place", sa.Integer(), primary_key=True),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("folded_name", sa.String(), nullable=False),
        sa.Column("skeleton", sa.String(), nullable=False),
        sa.Column("address", sa.String()),
        sa.Column("digest", sa.String()),
        sa.Column("opening_balance", sa.Integer()),
        sa.Column("staged_at", sa.DateTime(), nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "accepted_imports",
        sa.Column("key", sa.String(), primary_key=True),
        sa.Column("size", sa.Integer(), nullable=False),
        sa.Column("staff_id", sa.Integer(), sa.ForeignKey("users.id")),
        sa.Column("mails_links", sa.Boolean(), nullable=False),
        sa.Column("group_id", sa.Integer()),
    )
