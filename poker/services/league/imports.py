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
