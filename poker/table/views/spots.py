"""Where each seat lies on the felt. static/js/felt/places.js does the same as seats change."""

from collections.abc import Mapping

from poker.table.views.holding import HoleView
from poker.table.views.seats import FreeSeatView


def spots_on_felt(parts: Mapping[str, object], seat_count: int) -> dict[int, str]:
    """The seats worth showing, spread evenly, from the viewer's own at the bottom."""
    own = hole.seat if isinstance(hole := parts["hole"], HoleView) else None
    clockwise = (((own or 1) - 1 + step) % seat_count + 1 for step in range(seat_count))
    shown = [seat for seat in clockwise if _is_shown(parts.get(f"seat-{seat}"), own)]
    return {seat: _spot(index, len(shown)) for index, seat in enumerate(shown)}


def _is_shown(seat: object, own: int | None) -> bool:
    if isinstance(seat, FreeSeatView):
        return bool(seat.held_for) or (seat.is_to_let and own is None)
    return seat is not None


def _spot(index: int, count: int) -> str:
    if index == 0:
        return "bottom"
    if 2 * index == count:
        return "top"
    return f"left-{index}" if 2 * index < count else f"right-{count - index}"
