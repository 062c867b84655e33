"""Groups, and sign-up by approval."""

import sqlalchemy as sa
from alembic import op

revision = "0042"
down_revision = "0041"


def upgrade() -> None:
    texts = "key", "state", "name", "folded_name", "skeleton", "password_hash", "note", "address"
    op.create_table(
        "applications",
        sa.Column("id", sa.Integer(), nullable=False),
        *(sa.Column(name, sa.String(), nullable=False) for name in texts),
        sa.Column("link_hash", sa.String(), nullable=False),
        sa.Column("is_confirmed", sa.Boolean(), nullable=False),
        sa.Column("wants_hints", sa.Boolean(), nullable=False),
        sa.Column("user_id", sa.Integer()),
        sa.Column("sign_in", sa.String(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("ended_at", sa.DateTime()),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_applications")),
        sa.UniqueConstraint("key", name=op.f("uq_applications_key")),
        sa.ForeignKeyConstraint(["user_id"], ["users.id"], name=op.f("fk_applications_user_id")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_applications_folded_name"), "applications", ["folded_name"])
    op.create_index(op.f("ix_applications_skeleton"), "applications", ["skeleton"])
    op.create_table(
        "player_groups",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("deleted_at", sa.DateTime()),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_player_groups")),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "group_members",
        sa.Column("group_id", sa.Integer(), nullable=False),
        sa.Column("user_id", sa.Integer(), nullable=False),
        sa.Column("added_at", sa.DateTime(), nullable=False),
        sa.Column("removed_at", sa.DateTime()),
        sa.PrimaryKeyConstraint("group_id", "user_id", name=op.f("pk_group_members")),
        sa.ForeignKeyConstraint(
            ["group_id"], ["player_groups.id"], name=op.f("fk_group_members_group_id")
        ),
        sa.ForeignKeyConstraint(["user_id"], ["users.id"], name=op.f("fk_group_members_user_id")),
    )
    op.create_index(op.f("ix_group_members_user_id"), "group_members", ["user_id"])
    for table in ("tables", "tournaments", "series", "usual_terms"):
        op.add_column(table, sa.Column("group_id", sa.Integer()))
