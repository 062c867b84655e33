"""Where a table with several games has got to, and results that seven-deuce changes later."""

import sqlalchemy as sa
from alembic import op

revision = "0037"
down_revision = "0036"

_SAME = " AND ".join(
    f"{name} = NEW.{name}" for name in ("user_id", "table_id", "kind", "currency", "position")
)
_MORE = "(NEW.change - OLD.change)"
_BLINDS = f"big_blinds = big_blinds + {_MORE} * 1.0 / NEW.big_blind"


def upgrade() -> None:
    op.add_column("tables", sa.Column("mix", sa.JSON(), nullable=False, server_default="{}"))
    op.execute(
        "CREATE TRIGGER results_change_sums AFTER UPDATE OF change ON results BEGIN"
        f" UPDATE totals SET change = change + {_MORE}, {_BLINDS} WHERE {_SAME};"
        f" UPDATE days SET net = net + {_MORE}, {_BLINDS}"
        f" WHERE {_SAME} AND day = substr(NEW.dealt_at, 1, 10); END"
    )
