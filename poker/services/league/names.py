"""The names in a league, and the host's merges and renames. None of it touches an account."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from sqlalchemy import Connection, Select, delete, exists, func, insert, select, update
from sqlalchemy.orm import aliased

from poker.league import likeness, players
from poker.league.players import Name, Player
from poker.services.home_games import game_names
from poker.store.models.games import MemberRow
from poker.store.models.league import LeagueNameRow, LeagueResultRow
from poker.table.seat import Person
from poker.text.refusal import Refusal

_MEMBER = "member:"
_ADD = insert(LeagueNameRow).returning(LeagueNameRow.id)


class Choice(NamedTuple):
    """Someone whom a form can offer: a player, or a member who has no results yet."""

    key: str
    name: str
    is_member: bool
    player: Player | None = None

    def is_of(self, member: Person) -> bool:
        return member.id in self.player.user_ids if self.player else self.name == member.name


def players_of(connection: Connection, game_id: str) -> list[Player]:
    query = select(*(getattr(LeagueNameRow, field) for field in Name._fields))
    query = query.filter_by(game_id=game_id).order_by(LeagueNameRow.id)
    return players.join(map(Name._make, connection.execute(query)))


def choices(connection: Connection, game_id: str) -> list[Choice]:
    """In alphabetical order, with a member before anyone else of the same name."""
    everyone = players_of(connection, game_id)
    found = [Choice(str(each.id), each.name, bool(each.user_ids), each) for each in everyone]
    listed = {user_id for each in everyone for user_id in each.user_ids}
    current = select(MemberRow).filter_by(game_id=game_id, removed_at=None)
    found += (
        Choice(_MEMBER + row.folded_name, row.name, is_member=True)
        for row in connection.execute(current)
        if row.user_id not in listed
    )
    return sorted(found, key=lambda each: (likeness.words_of(each.name), not each.is_member))


def namesakes(everyone: Iterable[Choice]) -> list[tuple[Choice, Choice]]:
    """Each name from outside that a member has too, and that member."""
    by_words: defaultdict[likeness.Words, list[Choice]] = defaultdict(list)
    for each in everyone:
        by_words[likeness.words_of(each.name)].append(each)
    return [
        (other, first)
        for first, *others in by_words.values()
        for other in others
        if first.is_member and not other.is_member
    ]


def ids_of_user(user_id: int) -> Select[int]:
    """Their own names in every game, and all that were merged into those."""
    own = select(LeagueNameRow.id).filter_by(user_id=user_id).cte(recursive=True, nesting=True)
    merged = select(LeagueNameRow.id).join(own, LeagueNameRow.merged_into == own.c.id)
    return select(own.union(merged).c.id)


def add(
    connection: Connection,
    game_id: str,
    name: str,
    file_id: str | None = None,
    into: int | None = None,
) -> int:
    row = {"game_id": game_id, "original": name, "file_id": file_id, "merged_into": into}
    return connection.execute(_ADD, row).scalar_one()


def of_members(connection: Connection, game_id: str, people: Iterable[Person]) -> dict[int, int]:
    """The id of each one's own name, by theirs. It is added if they have none yet."""
    listed = select(LeagueNameRow.user_id, LeagueNameRow.id).filter_by(game_id=game_id)
    found = {user_id: id for user_id, id in connection.execute(listed) if user_id}
    for user_id, name in people:
        if user_id not in found:
            row = {"game_id": game_id, "user_id": user_id, "original": name}
            found[user_id] = connection.execute(_ADD, row).scalar_one()
    return found


def of_member(connection: Connection, game_id: str, member: Person) -> int:
    return of_members(connection, game_id, [member])[member.id]


def id_of(connection: Connection, game_id: str, choice: Choice) -> int:
    if choice.player:
        return choice.player.id
    member = select(MemberRow.user_id, MemberRow.name).filter_by(
        game_id=game_id, folded_name=choice.key.removeprefix(_MEMBER)
    )
    return of_member(connection, game_id, Person._make(connection.execute(member).one()))


def merge(connection: Connection, game_id: str, key: str, into_key: str) -> None:
    """The player keeps the name of `into_key`."""
    if key == into_key:
        raise Refusal("league_merge_needs_two")
    everyone = choices(connection, game_id)
    one, other = (id_of(connection, game_id, chosen(everyone, each)) for each in (key, into_key))
    if one != other:  # or else this is a second tap
        connection.execute(update(LeagueNameRow).filter_by(id=one).values(merged_into=other))


def undo_merge(connection: Connection, game_id: str, name_id: int) -> None:
    """What had been merged into that name goes with it."""
    name = update(LeagueNameRow).filter_by(game_id=game_id, id=name_id)
    connection.execute(name.values(merged_into=None))
    delete_unused(connection, game_id)


def rename(connection: Connection, game_id: str, key: str, typed: str) -> None:
    everyone = choices(connection, game_id)
    choice, name = chosen(everyone, key), clean(typed)
    for other in everyone:
        if other is not choice and game_names.fold(other.name) == game_names.fold(name):
            raise Refusal("league_name_in_use", name=other.name)
    row = update(LeagueNameRow).filter_by(id=id_of(connection, game_id, choice))
    connection.execute(row.values(renamed=func.nullif(name, LeagueNameRow.original)))


def undo_rename(connection: Connection, game_id: str, name_id: int) -> None:
    name = update(LeagueNameRow).filter_by(game_id=game_id, id=name_id)
    connection.execute(name.values(renamed=None))


def clean(typed: str) -> str:
    """By the rules for a guest's name, though it is somebody else's."""
    if not typed.strip():
        raise Refusal("league_name_missing")
    return game_names.clean(typed)


def delete_unused(connection: Connection, game_id: str) -> None:
    """Those with no night, unless others are merged into one, and it gives them its name.

    The host may have merged or renamed a member who has yet to play, and that stays too.
    """
    row, merged = LeagueNameRow, aliased(LeagueNameRow)
    is_untouched = row.merged_into.is_(None) & row.renamed.is_(None)
    unused = delete(row).filter_by(game_id=game_id).where(row.user_id.is_(None) | is_untouched)
    unused = unused.where(~exists().where(LeagueResultRow.name_id == row.id))
    unused = unused.where(~exists().where(merged.merged_into == row.id))
    while connection.execute(unused).rowcount:
        pass


def chosen(everyone: list[Choice], key: str) -> Choice:
    """A form's key outlasts a merge, and a member's first result."""
    for each in everyone:
        names = each.player.names if each.player else ()
        own = (_MEMBER + game_names.fold(name.original) for name in names if name.user_id)
        if key in (each.key, *(str(name.id) for name in names), *own):
            return each
    raise Refusal("league_name_gone" if key else "league_choose_a_name")
