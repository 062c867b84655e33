"""The drawing that a player has chosen, or else starts with."""

import hmac
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, insert, select, update

from poker.services import events
from poker.store.models.games import MemberRow
from poker.store.models.people import AvatarRow, PictureRow
from poker.table.views.faces import CHARACTERS, GROUNDS, Drawing
from poker.text.refusal import Refusal


class Avatar(NamedTuple):
    drawing: Drawing
    is_chosen: bool
    picture: str  # the key of an upload that they show, or empty


def load(
    connection: Connection, secret: str, user_ids: Collection[int], game_id: str | None = None
) -> dict[int, Avatar]:
    """A home game deals starting drawings of its own, so that none ties a name in it to another."""
    rows = connection.execute(select(AvatarRow).where(AvatarRow.user_id.in_(user_ids)))
    chosen = {row.user_id: Drawing(row.character, row.ground) for row in rows}
    shown = select(PictureRow.user_id, PictureRow.key).filter_by(is_shown=True)
    pictures = dict(connection.execute(shown.where(PictureRow.user_id.in_(user_ids))).all())
    turns = _order_of_joining(connection, game_id) if game_id else {}
    return {
        id: Avatar(
            chosen.get(id) or _starting(f"{secret} {game_id}", turns.get(id, id - 1)),
            id in chosen,
            pictures.get(id, ""),
        )
        for id in user_ids
    }


def choose(connection: Connection, user_id: int, drawing: Drawing) -> None:
    """An upload is kept, for them to go back to."""
    if drawing.character not in CHARACTERS or drawing.ground not in GROUNDS:
        raise Refusal("no_such_avatar")
    replace = insert(AvatarRow).prefix_with("OR REPLACE")
    connection.execute(replace, {"user_id": user_id, **drawing._asdict()})
    connection.execute(update(PictureRow).filter_by(user_id=user_id).values(is_shown=False))
    events.add(connection, events.AvatarChanged(user_id))


def told_apart(avatars: Mapping[int, Avatar], before: Mapping[int, Drawing]) -> dict[int, Drawing]:
    """For one table, where no two are the same character unless both chose it.

    Whoever was there `before` keeps theirs if they can.
    """
    drawings = {id: avatar.drawing for id, avatar in avatars.items() if avatar.is_chosen}
    for id in sorted(avatars.keys() - drawings.keys(), key=lambda id: (id not in before, id)):
        wanted = before.get(id, avatars[id].drawing)
        taken = {each.character for each in drawings.values()}
        if wanted.character in taken:
            taken |= {before.get(other, each.drawing).character for other, each in avatars.items()}
            place = CHARACTERS.index(wanted.character)
            others = CHARACTERS[place:] + CHARACTERS[:place]
            wanted = wanted._replace(character=next(x for x in others if x not in taken))
        drawings[id] = wanted
    return drawings


def latest_game(connection: Connection, user_id: int) -> str | None:
    query = select(MemberRow.game_id).filter_by(user_id=user_id, removed_at=None)
    return connection.scalar(query.order_by(MemberRow.joined_at.desc()).limit(1))


def _order_of_joining(connection: Connection, game_id: str) -> dict[int, int]:
    query = select(MemberRow.user_id).filter_by(game_id=game_id)
    members = connection.scalars(query.order_by(MemberRow.joined_at, MemberRow.user_id))
    return {id: turn for turn, id in enumerate(members)}


def _starting(key: str, turn: int) -> Drawing:
    return Drawing(_dealt(CHARACTERS, key, turn), _dealt(GROUNDS, key, turn))


def _dealt(pack: Sequence[str], key: str, turn: int) -> str:
    """None comes again until the pack runs out. It is shuffled, or it would tell their number."""
    shuffle, place = divmod(turn, len(pack))

    def rank(name: str) -> bytes:
        return hmac.digest(key.encode(), f"avatar {shuffle} {name}".encode(), "sha256")

    return sorted(pack, key=rank)[place]
