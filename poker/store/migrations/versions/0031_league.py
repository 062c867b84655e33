"""Seasons, standings and imported nights.

Nights that have ended already are copied in when their standings are first read.
"""

import sqlalchemy as sa
from alembic import op

revision = "0031"
down_revision = "0030"


def upgrade() -> None:
    _add_seasons()
    _add_names()
    _add_nights()
    _add_tournaments()


def _add_seasons() -> None:
    op.create_table(
        "leagues",
        sa.Column("game_id", sa.String(), nullable=False),
        sa.Column("formula", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("game_id", name="pk_leagues"),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name="fk_leagues_game_id"),
    )
    op.create_table(
        "league_seasons",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("game_id", sa.String(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("first_day", sa.Date(), nullable=False),
        sa.Column("starts_at", sa.DateTime(), nullable=False),
        sa.Column("formula", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_league_seasons"),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name="fk_league_seasons_game_id"),
        sa.UniqueConstraint("game_id", "first_day", name="uq_league_seasons_game_id_first_day"),
        sqlite_autoincrement=True,
    )


def _add_names() -> None:
    op.create_table(
        "league_names",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("game_id", sa.String(), nullable=False),
        sa.Column("original", sa.String(), nullable=False),
        sa.Column("renamed", sa.String()),
        sa.Column("merged_into", sa.Integer()),
        sa.Column("user_id", sa.Integer()),
        sa.Column("file_id", sa.String()),
        sa.PrimaryKeyConstraint("id", name="pk_league_names"),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name="fk_league_names_game_id"),
        sa.ForeignKeyConstraint(
            ["merged_into"], ["league_names.id"], name="fk_league_names_merged_into"
        ),
        sa.ForeignKeyConstraint(["user_id"], ["users.id"], name="fk_league_names_user_id"),
        sa.UniqueConstraint("game_id", "user_id", name="uq_league_names_game_id_user_id"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_league_names_merged_into", "league_names", ["merged_into"])
    op.create_index("ix_league_names_user_id", "league_names", ["user_id"])
    op.create_table(
        "league_requests",
        sa.Column("name_id", sa.Integer(), nullable=False),
        sa.Column("user_id", sa.Integer(), nullable=False),
        sa.Column("asked_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("name_id", "user_id", name="pk_league_requests"),
        sa.ForeignKeyConstraint(
            ["name_id"], ["league_names.id"], name="fk_league_requests_name_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(["user_id"], ["users.id"], name="fk_league_requests_user_id"),
    )
    op.create_index("ix_league_requests_user_id", "league_requests", ["user_id"])


def _add_nights() -> None:
    op.create_table(
        "league_imports",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("game_id", sa.String(), nullable=False),
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("imported_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_league_imports"),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name="fk_league_imports_game_id"),
        sa.UniqueConstraint("game_id", "key", name="uq_league_imports_game_id_key"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "league_nights",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("game_id", sa.String(), nullable=False),
        sa.Column("began_at", sa.DateTime(), nullable=False),
        sa.Column("currency", sa.String(), nullable=False, server_default="$"),
        sa.Column("is_for_fun", sa.Boolean(), nullable=False),
        sa.Column("players", sa.Integer(), nullable=False),
        sa.Column("number", sa.Integer()),
        sa.Column("import_id", sa.Integer()),
        sa.Column("file_name", sa.String()),
        sa.Column("key", sa.String()),
        sa.Column("arrivals", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_league_nights"),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name="fk_league_nights_game_id"),
        sa.ForeignKeyConstraint(
            ["import_id"], ["league_imports.id"], name="fk_league_nights_import_id"
        ),
        sa.UniqueConstraint("game_id", "number", name="uq_league_nights_game_id_number"),
        sa.UniqueConstraint("game_id", "key", name="uq_league_nights_game_id_key"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_league_nights_game_id_began_at", "league_nights", ["game_id", "began_at"])
    op.create_index("ix_league_nights_import_id", "league_nights", ["import_id"])
    op.create_table(
        "league_results",
        sa.Column("night_id", sa.Integer(), nullable=False),
        sa.Column("name_id", sa.Integer(), nullable=False),
        sa.Column("net", sa.Integer(), nullable=False),
        sa.Column("nickname", sa.String()),
        sa.PrimaryKeyConstraint("night_id", "name_id", name="pk_league_results"),
        sa.ForeignKeyConstraint(
            ["night_id"],
            ["league_nights.id"],
            name="fk_league_results_night_id",
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(["name_id"], ["league_names.id"], name="fk_league_results_name_id"),
    )
    op.create_index(
        "ix_league_results_name_id_night_id_net", "league_results", ["name_id", "night_id", "net"]
    )


def _add_tournaments() -> None:
    op.create_table(
        "league_tournaments",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("night_id", sa.Integer(), nullable=False),
        sa.Column("entries", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_league_tournaments"),
        sa.ForeignKeyConstraint(
            ["night_id"],
            ["league_nights.id"],
            name="fk_league_tournaments_night_id",
            ondelete="CASCADE",
        ),
    )
    op.create_index("ix_league_tournaments_night_id", "league_tournaments", ["night_id"])
    op.create_table(
        "league_places",
        sa.Column("tournament_id", sa.Integer(), nullable=False),
        sa.Column("name_id", sa.Integer(), nullable=False),
        sa.Column("place", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("tournament_id", "name_id", name="pk_league_places"),
        sa.ForeignKeyConstraint(
            ["tournament_id"],
            ["league_tournaments.id"],
            name="fk_league_places_tournament_id",
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(["name_id"], ["league_names.id"], name="fk_league_places_name_id"),
    )
    op.create_index(
        "ix_league_places_name_id_tournament_id_place",
        "league_places",
        ["name_id", "tournament_id", "place"],
    )
