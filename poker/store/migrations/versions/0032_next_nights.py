"""A home game's next night, and which of its hands staff have read."""

import sqlalchemy as sa
from alembic import op

revision = "0032"
down_revision = "0031"


def upgrade() -> None:
    op.create_table(
        "next_nights",
        sa.Column("game_id", sa.String(), nullable=False),
        sa.Column("uid", sa.String(), nullable=False),
        sa.Column("starts_at", sa.DateTime(), nullable=False),
        sa.Column("zone", sa.String(), nullable=False),
        sa.Column("state", sa.String(), nullable=False),
        sa.Column("is_reminded", sa.Boolean(), nullable=False),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("changed_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("game_id", name="pk_next_nights"),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name="fk_next_nights_game_id"),
    )
    op.create_index("ix_next_nights_state", "next_nights", ["state"])
    op.create_table(
        "next_night_answers",
        sa.Column("game_id", sa.String(), nullable=False),
        sa.Column("user_id", sa.Integer(), nullable=False),
        sa.Column("answer", sa.String(), nullable=False),
        sa.Column("answered_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("game_id", "user_id", name="pk_next_night_answers"),
        sa.ForeignKeyConstraint(
            ["game_id"], ["next_nights.game_id"], name="fk_next_night_answers_game_id"
        ),
        sa.ForeignKeyConstraint(["user_id"], ["users.id"], name="fk_next_night_answers_user_id"),
    )
    op.create_index("ix_next_night_answers_user_id", "next_night_answers", ["user_id"])
    op.create_table(
        "private_readings",
        sa.Column("hand_number", sa.Integer(), nullable=False),
        sa.Column("staff_id", sa.Integer(), nullable=False),
        sa.Column("read_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("hand_number", "staff_id", name="pk_private_readings"),
        sa.ForeignKeyConstraint(
            ["hand_number"], ["hands.number"], name="fk_private_readings_hand_number"
        ),
        sa.ForeignKeyConstraint(["staff_id"], ["users.id"], name="fk_private_readings_staff_id"),
    )
    op.add_column("notices", sa.Column("link", sa.String(), nullable=True))
