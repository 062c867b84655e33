"""The console."""

from poker.web.access import Area, Who
from poker.web.staff import (
    cashier,
    hands,
    keys,
    log,
    overview,
    players,
    reconciliation,
    review,
    settings,
    tables,
    tournaments,
)

blueprint = Area("staff", Who.STAFF, "/staff")
for part in (
    overview,
    tables,
    tournaments,
    players,
    hands,
    cashier,
    reconciliation,
    review,
    keys,
    log,
    settings,
):
    blueprint.register_blueprint(part.blueprint)
