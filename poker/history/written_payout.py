"""A payout as records and downloads hold it.

`pots` has each pot whole. If two boards were paid, `pots_by_board` has each board's part of each.
Where one of those was split again, it has `halves`.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from poker.rules.pots import Award, Half, Payout, Pot, Share

Json = dict[str, Any]


def write_payout(payout: Payout, write_share: Callable[[Share], object]) -> Json:
    def part(awards: Sequence[Award], paid: Sequence[Share]) -> Json:
        return {
            "amount": sum([award.amount for award in awards]),
            "rake": sum([award.rake for award in awards]),
            "paid": list(map(write_share, paid)),
        }

    def pots(board: int | None) -> Iterator[Json]:
        for index, pot in enumerate(payout.pots):
            awards = payout.of(index, board)
            written = part(awards, payout.paid_from(index, board)) | {"seats": list(pot.seats)}
            if board is not None and awards[0].half is not Half.WHOLE:
                written["halves"] = {each.half.value: part([each], each.paid) for each in awards}
            yield written

    if payout.boards == 1:
        return {"pots": list(pots(0))}
    by_board = [list(pots(board)) for board in range(payout.boards)]
    return {"pots": list(pots(None)), "pots_by_board": by_board}


def read_payout(written: Json) -> Payout:
    pots = tuple(Pot(pot["amount"], pot["rake"], tuple(pot["seats"])) for pot in written["pots"])
    awards = (
        Award(index, board, Half(half), part["amount"], part["rake"], read_shares(part["paid"]))
        for board, its_pots in enumerate(written.get("pots_by_board") or [written["pots"]])
        for index, pot in enumerate(its_pots)
        for half, part in sorted((pot.get("halves") or {Half.WHOLE: pot}).items())
    )
    return Payout(pots, tuple(awards))


def read_shares(written: Sequence[Any]) -> tuple[Share, ...]:
    """A record has pairs, and a download names their members."""
    return tuple(Share(**each) if isinstance(each, dict) else Share(*each) for each in written)
