"""Pictures, private notes on players, and mutes by name."""

import sqlalchemy as sa
from alembic import op

revision = "0027"
down_revision = "0026"


def upgrade() -> None:
    op.create_table(
        "avatars",
        sa.Column("user_id", sa.Integer(), nullable=False),
        sa.Column("character", sa.String(), nullable=False),
        sa.Column("ground", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("user_id", name="pk_avatars"),
        sa.ForeignKeyConstraint(["user_id"], ["users.id"], name="fk_avatars_user_id"),
    )
    op.create_table(
        "pictures",
        sa.Column("user_id", sa.Integer(), nullable=False),
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("is_shown", sa.Boolean(), nullable=False),
        sa.Column("uploaded_at", sa.DateTime(), nullable=False),
        sa.Column("image", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("user_id", name="pk_pictures"),
        sa.ForeignKeyConstraint(["user_id"], ["users.id"], name="fk_pictures_user_id"),
    )
    op.create_table(
        "player_notes",
        sa.Column("user_id", sa.Integer(), nullable=False),
        sa.Column("about_id", sa.Integer(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("text", sa.String(), nullable=False),
        sa.Column("colour", sa.String(), nullable=False),
        sa.Column("written_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("user_id", "about_id", "name", name="pk_player_notes"),
        sa.ForeignKeyConstraint(["user_id"], ["users.id"], name="fk_player_notes_user_id"),
        sa.ForeignKeyConstraint(["about_id"], ["users.id"], name="fk_player_notes_about_id"),
    )
    op.create_index("ix_player_notes_about_id", "player_notes", ["about_id"])
    op.add_column("reports", sa.Column("known_as", sa.String()))
    _name_mutes()


def _name_mutes() -> None:
    """Each holds as before: under the username, and under their name in each game of the muter."""
    old = op.get_bind().execute(
        sa.text(
            "SELECT user_id, muted_id, name FROM mutes JOIN users ON users.id = muted_id"
            " WHERE role != 'guest'"
            " UNION SELECT mutes.user_id, muted_id, theirs.name FROM mutes"
            " JOIN members AS theirs ON theirs.user_id = muted_id"
            " JOIN members AS own ON own.user_id = mutes.user_id AND own.game_id = theirs.game_id"
        )
    )
    rows = [dict(row) for row in old.mappings()]
    op.drop_table("mutes")
    mutes = op.create_table(
        "mutes",
        sa.Column("user_id", sa.Integer(), nullable=False),
        sa.Column("muted_id", sa.Integer(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("user_id", "muted_id", "name", name="pk_mutes"),
        sa.ForeignKeyConstraint(["user_id"], ["users.id"], name="fk_mutes_user_id"),
        sa.ForeignKeyConstraint(["muted_id"], ["users.id"], name="fk_mutes_muted_id"),
    )
    op.bulk_insert(mutes, rows)
