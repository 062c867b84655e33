"""For a monitor or a load balancer."""

from datetime import timedelta

from flask.typing import ResponseReturnValue

from poker.live.channels.table import Trouble
from poker.store.backup import Upkeep
from poker.text.message import Text
from poker.web.core.access import Area, Who
from poker.web.core.current import site

blueprint = Area("health", Who.DOOR)


@blueprint.get("/healthz")
def health() -> ResponseReturnValue:
    faults = site().health.faults()
    # These need staff, and a restart of the whole site would not help.
    halted = sum(runner.trouble is Trouble.HALTED for runner in site().tables.values())
    halted += len(site().tournaments.unreadable)
    return {"ok": not faults, "faults": faults, "halted_tables": halted}, 503 if faults else 200


@blueprint.app_template_global()
def upkeep() -> tuple[Upkeep, Text, timedelta | None]:
    """For the console: the backups and the disk, why the last daily one failed, and the age."""
    kept = site().backups.upkeep()
    age = site().clock.now() - kept.last_backup_at if kept.last_backup_at else None
    return kept, site().daily_backup.failure, age
