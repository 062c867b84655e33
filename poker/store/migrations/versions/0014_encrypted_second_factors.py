"""Second factors' secrets are encrypted, under a key that is not in the database."""

import sqlalchemy as sa
from alembic import context, op

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    connection = op.get_bind()
    connection.exec_driver_sql("PRAGMA secure_delete = true")
    change = sa.text("UPDATE second_factors SET secret = :secret WHERE user_id = :id")
    for id, secret in connection.exec_driver_sql(
        "SELECT user_id, secret FROM second_factors"
    ).all():
        cipher = context.config.attributes["instance"].two_step_cipher()
        connection.execute(change, {"id": id, "secret": cipher.encrypt(secret.encode()).decode()})
