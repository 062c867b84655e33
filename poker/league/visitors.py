"""The people in ledger files, as far as the files themselves tell."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from hashlib import sha256
from typing import NamedTuple

from poker.league.likeness import Words, words_of

# By night: who they were at that table. Two who were different people there have met.
Seats = dict[int, str]


class Sighting(NamedTuple):
    file_id: str
    name: str
    night: int
    other_id: str = ""  # theirs too, if they changed device in that night


class Known(NamedTuple):
    """Someone whom the league or the game has already."""

    key: str
    names: tuple[str, ...]  # first what they are called now
    nights: frozenset[int] = frozenset()  # numbered apart from those of the files

    @property
    def seats(self) -> Seats:
        return dict.fromkeys(self.nights, self.key)


class Visitor(NamedTuple):
    """One person, however many nights and devices they had."""

    file_ids: tuple[str, ...]
    names: tuple[str, ...]  # the most used first
    seats: Seats

    @property
    def key(self) -> str:
        return f"file:{sha256(self.file_ids[0].encode()).hexdigest()[:16]}"


def have_met(one: Seats, other: Seats) -> bool:
    return any(one[night] != other[night] for night in one.keys() & other.keys())


def any_have_met(everyone: Iterable[Seats]) -> bool:
    taken: Seats = {}
    return any(taken.setdefault(night, x[night]) != x[night] for x in everyone for night in x)


def find(
    sightings: Iterable[Sighting], known: Iterable[Known], remembered: Mapping[str, str]
) -> list[Visitor]:
    """`sightings` are the earliest first. `remembered` has the key of whoever each id was before.

    A new device brings a new id, so new ids with one name are one visitor, unless two people have
    used that name.
    """
    by_id: defaultdict[str, list[Sighting]] = defaultdict(list)
    for each in sightings:
        by_id[each.file_id].append(each)
    groups: defaultdict[str | Words, list[tuple[list[Sighting], Seats]]] = defaultdict(list)
    for file_id, own in by_id.items():
        _, names, seats = _visitor(own)
        alike = groups[remembered.get(file_id) or words_of(names[0])]
        for group, theirs in alike:
            # A change of device within a night is a guess, which the host gets to see.
            if not have_met(seats, theirs) and (
                file_id in remembered or seats.keys().isdisjoint(theirs)
            ):
                group += own
                theirs |= seats
                break
        else:
            alike.append(([*own], seats))
    gathered = [(by, _visitor(group)) for by, alike in groups.items() for group, _ in alike]
    shared = _shared_names([each for _, each in gathered], known, remembered)
    found: list[Visitor] = []
    for by, visitor in gathered:
        found += (_visitor(by_id[id]) for id in visitor.file_ids) if by in shared else [visitor]
    return sorted(found, key=lambda each: min(each.seats))


def _shared_names(
    people: list[Visitor], known: Iterable[Known], remembered: Mapping[str, str]
) -> set[Words]:
    """Those that two people have used."""
    seats: defaultdict[Words, list[Seats]] = defaultdict(list)
    keys: defaultdict[Words, set[str]] = defaultdict(set)
    for key, names, _ in known:
        for words in map(words_of, names):
            keys[words].add(key)
    for each in people:
        for words in set(map(words_of, each.names)):
            seats[words].append(each.seats)
            if each.file_ids[0] in remembered:
                keys[words].add(remembered[each.file_ids[0]])
    return {words for words in seats if len(keys[words]) > 1 or any_have_met(seats[words])}


def _visitor(own: list[Sighting]) -> Visitor:
    return Visitor(
        tuple(dict.fromkeys(each.file_id for each in own)),
        tuple(name for name, _ in Counter(each.name for each in own).most_common()),
        {each.night: each.other_id or each.file_id for each in own},
    )
