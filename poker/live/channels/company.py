"""What someone who sits alone is told of the other tables."""

from typing import TYPE_CHECKING, NamedTuple

from poker.rules.money import Cents
from poker.table import matching
from poker.table.seating import sitting
from poker.table.state import Table
from poker.table.views.listing import ListingView

if TYPE_CHECKING:
    from poker.live.site import Site


class CompanyView(NamedTuple):
    link: str = ""  # to their own table; empty for anyone who is not alone
    other: ListingView | None = None
    buy_in: Cents = 0  # that they would move there with
    is_dearer: bool = False


NOT_ALONE = CompanyView()


class Company:
    def __init__(self, site: "Site") -> None:
        self._site = site

    def view(self, table: Table, person_id: int) -> CompanyView:
        seat, site = matching.lone_seat(table), self._site
        if seat is None or seat.person.id != person_id:
            return NOT_ALONE
        view = CompanyView(f"{site.address}/tables/{table.settings.id}")
        if other := matching.nearest_company(
            table, site.tables_to_offer([table.settings.group_id]), site.cash_nights.table_ids
        ):
            there = site.tables[other.table_id]
            least, most, _ = sitting.amounts_for(there.table, person_id, site.clock.seconds())
            view = view._replace(other=other, buy_in=max(least, min(seat.stack, most)))
            view = view._replace(is_dearer=other.stakes.big_blind > table.settings.stakes.big_blind)
        return view

    def refresh(self) -> None:
        """A table tells its own pages when it changes, but hears nothing of the others."""
        for live in self._site.tables.values():
            if matching.lone_seat(live.table):
                for viewer in live.channel.viewers:
                    view = self.view(live.table, viewer.person_id)
                    live.channel.show_to(viewer, {"company": view})
