"""Adding the nights of a preview to a league, and taking them out again."""

from collections import Counter, defaultdict
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, func, insert, select, update

from poker.league.likeness import words_of
from poker.services.league import names, nights
from poker.services.league.names import Choice
from poker.services.league.preview import Preview
from poker.store.models.league import ImportRow, LeagueNameRow, LeagueNightRow
from poker.text.refusal import Refusal


class Import(NamedTuple):
    id: int
    key: str
    imported_at: datetime
    nights: int
    first: datetime
    last: datetime


def of_game(connection: Connection, game_id: str) -> list[Import]:
    """The latest first."""
    began_at = LeagueNightRow.began_at
    query = select(ImportRow.id, ImportRow.key, ImportRow.imported_at).filter_by(game_id=game_id)
    query = query.add_columns(func.count(), func.min(began_at), func.max(began_at))
    query = query.join(LeagueNightRow).group_by(ImportRow.id).order_by(ImportRow.id.desc())
    return list(map(Import._make, connection.execute(query)))


def add(connection: Connection, game_id: str, key: str, preview: Preview, now: datetime) -> int:
    """Returns how many nights were added. A second tap adds none, and returns the same."""
    keys = set(connection.scalars(select(LeagueNightRow.key).filter_by(game_id=game_id)))
    are_there = [night.upload.fingerprint in keys for night in preview.wanted]
    # The host can also go back to the form, and tick more nights.
    earlier = next((each for each in of_game(connection, game_id) if each.key == key), None)
    if earlier and all(are_there):
        return earlier.nights
    _check(preview)
    # The preview was made before this transaction, since that is slow.
    if any(are_there) or names.choices(connection, game_id) != [*preview.known.values()]:
        raise Refusal("import_overtaken")
    made = insert(ImportRow).values(game_id=game_id, key=key, imported_at=now)
    import_id = earlier.id if earlier else connection.scalar(made.returning(ImportRow.id))
    name_ids = _add_names(connection, game_id, preview)
    new = []
    for night in preview.wanted:
        upload, nets = night.upload, Counter[int]()
        for line in upload.lines:
            nets[name_ids[line.file_id]] += night.net(line)
        new.append(
            nights.New(
                upload.began_at,
                night.currency,
                nets,
                upload.fingerprint,
                is_for_fun=night.currency.is_chips,
                import_id=import_id,
                file_name=upload.name,
                arrivals=upload.arrivals,
                nicknames={name_ids[line.file_id]: line.name for line in upload.lines},
            )
        )
    nights.add(connection, game_id, *new)
    nights.check_size(connection, game_id)
    return len(new)


def undo(connection: Connection, game_id: str, import_id: int) -> None:
    nights.remove(connection, game_id, LeagueNightRow.import_id == import_id)


def _check(preview: Preview) -> None:
    if not preview.wanted:
        raise Refusal("import_no_nights")
    for night in preview.wanted:
        if night.currency.is_chips and night.upload.has_fractions:
            raise Refusal("import_fraction_of_a_chip", file=night.upload.name)


def _add_names(connection: Connection, game_id: str, preview: Preview) -> dict[str, int]:
    """By file id. Each id has a name of its own, and each match is one merge, which can be undone.

    So a visitor's other ids are merged into their first, and that into whoever was chosen.
    """
    finals, remembered = preview.finals, preview.remembered.items()
    name_ids = {id: name.id for id, (name, player) in remembered if finals.get(id) == player.key}
    used: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for night in preview.wanted:
        for line in night.upload.lines:
            used[line.file_id][line.name] += 1
    called = {id: own.most_common(1)[0][0] for id, own in used.items() if id not in name_ids}
    if not called:
        return name_ids
    new = [each for each in preview.people if each.visitor.file_ids[0] in called]
    called |= {each.visitor.file_ids[0]: each.visitor.names[0] for each in new}
    rows = [{"game_id": game_id, "original": name, "file_id": id} for id, name in called.items()]
    added = insert(LeagueNameRow).returning(LeagueNameRow.file_id, LeagueNameRow.id)
    name_ids |= {row.file_id: row.id for row in connection.execute(added, rows)}

    heads = {each.visitor.key: name_ids[each.visitor.file_ids[0]] for each in preview.people}
    merges = []
    for visitor, _, chosen, final, _ in new:
        head = heads[visitor.key]
        merges += [{"name_id": name_ids[id], "into": head} for id in visitor.file_ids[1:]]
        if chosen in preview.known:
            into = _name_for(connection, game_id, preview.known[chosen], visitor.names[0])
            merges.append({"name_id": head, "into": into})
        elif final != visitor.key:
            merges.append({"name_id": head, "into": heads[chosen]})
    if merges:
        merge = update(LeagueNameRow).where(LeagueNameRow.id == bindparam("name_id"))
        connection.execute(merge.values(merged_into=bindparam("into")), merges)
    return name_ids


def _name_for(connection: Connection, game_id: str, choice: Choice, called: str) -> int:
    """If Mike was merged into Steve, a new id of Mike's goes with Mike when that is undone."""
    words, own = words_of(called), choice.player.names if choice.player else ()
    alike = (name.id for name in own if name.file_id and words_of(name.original) == words)
    return next(alike, None) or names.id_of(connection, game_id, choice)
