"""Second factors' secrets are encrypted, under a key that is not in the database."""

from alembic import context, op

from poker.store.prepared import driver_of
from poker.store.second_factors import encrypt_any_in_the_clear

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    encrypt_any_in_the_clear(driver_of(op.get_bind()), context.config.attributes["instance"])
