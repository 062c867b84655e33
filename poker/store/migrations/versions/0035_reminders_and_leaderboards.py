"""Reminders of tournaments, and leaderboards."""

import sqlalchemy as sa
from alembic import op

revision = "0035"
down_revision = "0034"


def upgrade() -> None:
    op.create_table(
        "reminders",
        sa.Column("user_id", sa.Integer(), nullable=False),
        sa.Column("tournament_id", sa.Integer(), nullable=False),
        sa.Column("minutes", sa.Integer(), nullable=False),
        sa.Column("by_mail", sa.Boolean(), nullable=False),
        sa.Column("zone", sa.String(), nullable=False),
        sa.Column("given_for", sa.DateTime(), nullable=True),
        sa.Column("owes_mail", sa.Boolean(), nullable=False),
        sa.Column("mail_after", sa.DateTime(), nullable=True),
        sa.PrimaryKeyConstraint("user_id", "tournament_id", name="pk_reminders"),
        sa.ForeignKeyConstraint(["user_id"], ["users.id"], name="fk_reminders_user_id"),
        sa.ForeignKeyConstraint(
            ["tournament_id"], ["tournaments.id"], name="fk_reminders_tournament_id"
        ),
    )
    op.create_index("ix_reminders_tournament_id", "reminders", ["tournament_id"])
    op.create_table(
        "calendar_files",
        sa.Column("tournament_id", sa.Integer(), nullable=False),
        sa.Column("digest", sa.String(), nullable=False),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("changed_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("tournament_id", name="pk_calendar_files"),
        sa.ForeignKeyConstraint(
            ["tournament_id"], ["tournaments.id"], name="fk_calendar_files_tournament_id"
        ),
    )
    op.create_table(
        "month_rules",
        sa.Column("first_day", sa.Date(), nullable=False),
        sa.Column("zone", sa.String(), nullable=False),
        sa.Column("formula", sa.String(), nullable=False),
        sa.Column("least_players", sa.Integer(), nullable=False),
        sa.Column("best_of", sa.Integer(), nullable=False),
        sa.Column("counts_free", sa.Boolean(), nullable=False),
        sa.Column("counts_sit_and_gos", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("first_day", name="pk_month_rules"),
    )
    op.create_table(
        "named_series",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("first_day", sa.Date(), nullable=False),
        sa.Column("last_day", sa.Date(), nullable=False),
        sa.Column("zone", sa.String(), nullable=False),
        sa.Column("formula", sa.String(), nullable=False),
        sa.Column("least_players", sa.Integer(), nullable=False),
        sa.Column("best_of", sa.Integer(), nullable=False),
        sa.Column("series_ids", sa.JSON(), nullable=False),
        sa.Column("tournament_ids", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_named_series"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "leaderboard_opt_outs",
        sa.Column("user_id", sa.Integer(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("user_id", name="pk_leaderboard_opt_outs"),
        sa.ForeignKeyConstraint(["user_id"], ["users.id"], name="fk_leaderboard_opt_outs_user_id"),
    )
