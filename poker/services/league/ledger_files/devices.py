"""A friend who changes device in the middle of a night has two ids in its ledger."""

from collections import defaultdict
from itertools import pairwise

from poker.services.home_games.game_names import fold
from poker.services.league.ledger_files.ledger_file import FileSitting, LedgerFile


def first_ids(file: LedgerFile) -> dict[str, str]:
    """For ids that have one name and never sat at the same time: the first of them in the file."""
    by_id: defaultdict[str, list[FileSitting]] = defaultdict(list)
    by_name: defaultdict[str, dict[str, None]] = defaultdict(dict)
    for each in file.sittings:
        if each.player_id:
            by_id[each.player_id].append(each)
            by_name[fold(each.name)][each.player_id] = None
    found: dict[str, str] = {}
    for first, *others in by_name.values():
        if others and _take_turns([each for id in (first, *others) for each in by_id[id]]):
            found |= dict.fromkeys(others, found.get(first, first))
    return found


def _take_turns(sittings: list[FileSitting]) -> bool:
    """Not if the file does not say when they sat. Whoever was only approved never did."""
    if any(each.net and not each.started_at for each in sittings):
        return False
    sat = sorted((each.started_at, each.row, each.ended_at) for each in sittings if each.started_at)
    return all(
        end is not None and start <= end <= later and start < later
        for (start, _, end), (later, _, _) in pairwise(sat)
    )
