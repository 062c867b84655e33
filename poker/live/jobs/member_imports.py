"""Making the accounts of an import that has been accepted."""

from typing import TYPE_CHECKING

from poker.services.members import importing

if TYPE_CHECKING:
    from poker.live.site import Site


def finish(site: "Site") -> None:
    with site.database.read() as connection:
        has_more = importing.under_way(connection) is not None
    while has_more:
        has_more = site.dispatcher.write(
            lambda db: importing.make_next_accounts(db, site.clock.now())
        )
