"""Guarantees, rebuys, bounties, deals, and several registrations at once."""

import sqlalchemy as sa
from alembic import op

revision = "0034"
down_revision = "0033"

_FROM_ZERO = ("fee", "rebuys", "extras", "head", "bounties", "knockouts", "forfeited")


def upgrade() -> None:
    op.add_column("tournaments", sa.Column("house_money", sa.Integer()))
    op.add_column("tournaments", sa.Column("set_aside", sa.Integer()))
    op.add_column(
        "tournaments", sa.Column("pending", sa.JSON(), nullable=False, server_default="{}")
    )
    for name in _FROM_ZERO:
        op.add_column("entries", sa.Column(name, sa.Integer(), nullable=False, server_default="0"))
    op.add_column(
        "entries", sa.Column("has_add_on", sa.Boolean(), nullable=False, server_default="0")
    )
    op.add_column("entries", sa.Column("deal", sa.Integer()))
    op.add_column("entries", sa.Column("disqualified_because", sa.String()))
    op.execute("UPDATE entries SET fee = (SELECT fee FROM tournaments WHERE id = tournament_id)")
    op.drop_index("ix_entries_one_at_a_time")
    has_seat = sa.text("ended_at IS NULL AND seat IS NOT NULL")
    op.create_index(
        "ix_entries_one_at_a_time", "entries", ["user_id"], unique=True, sqlite_where=has_seat
    )
    _let_the_house_go_below_zero()


def _let_the_house_go_below_zero() -> None:
    """SQLite cannot make a table anew while a trigger reads it."""
    named = "SELECT sql FROM sqlite_master WHERE name = 'transfers_in_one_book'"
    trigger = op.get_bind().exec_driver_sql(named).scalar_one()
    op.execute("DROP TRIGGER transfers_in_one_book")
    with op.batch_alter_table("accounts") as accounts:
        accounts.drop_constraint(op.f("ck_accounts_not_overdrawn"), type_="check")
        accounts.create_check_constraint(
            op.f("ck_accounts_not_overdrawn"), "balance >= 0 OR kind IN ('cashier', 'house')"
        )
    op.get_bind().exec_driver_sql(trigger)
