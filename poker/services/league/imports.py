"""Adding the nights of a preview to a league, and taking them out again."""

from collections import Counter
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection, func, insert, select

from poker.services.league import names, nights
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


def size_of(connection: Connection, game_id: str, key: str) -> int:
    """How many nights that form has added, if it has been sent before."""
    return sum(each.nights for each in of_game(connection, game_id) if each.key == key)


def add(connection: Connection, game_id: str, key: str, preview: Preview, now: datetime) -> int:
    """Returns how many nights it has. A second tap adds none, and returns the same."""
    if added := size_of(connection, game_id, key):
        return added
    _check(connection, game_id, preview)
    made = insert(ImportRow).values(game_id=game_id, key=key, imported_at=now)
    import_id = connection.execute(made.returning(ImportRow.id)).scalar_one()
    name_ids = _add_names(connection, game_id, preview)
    new = []
    for night in preview.wanted:
        upload, nets = night.upload, Counter[int]()
        for line in upload.lines:
            nets[name_ids[line.file_id]] += night.net(line)
        each = nights.New(upload.began_at, preview.currency, nets, upload.fingerprint)
        new.append(
            each._replace(import_id=import_id, file_name=upload.name, arrivals=upload.arrivals)
        )
    nights.add(connection, game_id, *new)
    nights.check_size(connection, game_id)
    return len(new)


def undo(connection: Connection, game_id: str, import_id: int) -> None:
    nights.remove(connection, game_id, LeagueNightRow.import_id == import_id)


def _check(connection: Connection, game_id: str, preview: Preview) -> None:
    """The preview was made before this transaction, since that is slow."""
    if not preview.wanted:
        raise Refusal("import_no_nights")
    for upload in (night.upload for night in preview.wanted):
        if preview.currency.is_chips and upload.has_fractions:
            raise Refusal("import_fraction_of_a_chip", file=upload.name)
    keys = set(connection.scalars(select(LeagueNightRow.key).filter_by(game_id=game_id)))
    is_as_it_was = names.choices(connection, game_id) == [*preview.known.values()]
    if not is_as_it_was or any(night.upload.fingerprint in keys for night in preview.wanted):
        raise Refusal("import_overtaken")


def _add_names(connection: Connection, game_id: str, preview: Preview) -> dict[str, int]:
    """By file id. Each id has a name of its own, and a match is a merge, which can be undone."""
    name_ids: dict[str, int] = {}
    heads: dict[str, int] = {}
    for visitor, _, _, final in preview.people:
        if final == visitor.key:
            first = visitor.file_ids[0]
            heads[final] = name_ids[first] = names.add(connection, game_id, visitor.names[0], first)
        elif final in preview.known and final not in heads:
            heads[final] = names.id_of(connection, game_id, preview.known[final])

    lines = (line for night in preview.wanted for line in night.upload.lines)
    called = {line.file_id: line.name for line in lines}
    rows = []
    for visitor, _, _, final in preview.people:
        for file_id in (each for each in visitor.file_ids if each not in name_ids):
            name, player = preview.remembered.get(file_id, (None, None))
            if name and player and player.key == final:
                name_ids[file_id] = name.id
            else:
                row = {"game_id": game_id, "original": called[file_id], "file_id": file_id}
                rows.append(row | {"merged_into": heads[final]})
    if rows:
        added = insert(LeagueNameRow).returning(LeagueNameRow.file_id, LeagueNameRow.id)
        name_ids |= {row.file_id: row.id for row in connection.execute(added, rows)}
    return name_ids
