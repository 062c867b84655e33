"""Who the people in ledger files probably are. The host sees each match, and can change it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum, auto
from hashlib import sha256
from typing import NamedTuple

from poker.league.likeness import Words, are_alike, words_of

NEW = "new"  # in place of the key of somebody else


class Sighting(NamedTuple):
    file_id: str
    name: str
    night: int


class Known(NamedTuple):
    """Someone whom the league or the game has already."""

    key: str
    names: Sequence[str]


class Visitor(NamedTuple):
    """One person as far as the files tell, however many nights and devices they had."""

    file_ids: tuple[str, ...]
    names: tuple[str, ...]  # the most used first
    nights: frozenset[int]

    @property
    def key(self) -> str:
        return f"file:{sha256(self.file_ids[0].encode()).hexdigest()[:16]}"


class Why(StrEnum):
    """The least certain first."""

    SIMILAR_NAME = auto()
    SAME_NAME = auto()
    NOBODY = auto()
    REMEMBERED = auto()


class Match(NamedTuple):
    to: str  # the key of someone known or of another visitor, or else NEW
    why: Why


def visitors(sightings: Iterable[Sighting], remembered: Mapping[str, str]) -> list[Visitor]:
    """`sightings` are the earliest first. `remembered` has the key of whoever each id was before.

    A new device brings a new id, so new ids with one name are one visitor, unless they met.
    """
    by_id: defaultdict[str, list[Sighting]] = defaultdict(list)
    for each in sightings:
        by_id[each.file_id].append(each)
    groups: defaultdict[str | Words, list[tuple[list[Sighting], set[int]]]] = defaultdict(list)
    for file_id, own in by_id.items():
        alike = groups[remembered.get(file_id) or words_of(_names(own)[0])]
        nights = {each.night for each in own}
        for group, theirs in alike:
            if file_id in remembered or nights.isdisjoint(theirs):
                group += own
                theirs |= nights
                break
        else:
            alike.append((own, nights))
    found = (
        Visitor(tuple(dict.fromkeys(x.file_id for x in group)), _names(group), frozenset(nights))
        for alike in groups.values()
        for group, nights in alike
    )
    return sorted(found, key=lambda each: min(each.nights))


def suggest(
    people: Sequence[Visitor], known: Sequence[Known], remembered: Mapping[str, str]
) -> dict[str, Match]:
    """By each visitor's key. Surer matches are made first, so that a guess cannot take one."""
    matches = {
        each.key: Match(remembered[each.file_ids[0]], Why.REMEMBERED)
        for each in people
        if each.file_ids[0] in remembered
    }
    candidates: defaultdict[str, list[tuple[str, str, Words]]] = defaultdict(list)
    for key, names in (*known, *((each.key, each.names) for each in people)):
        for name in dict.fromkeys(names):
            words = words_of(name)
            candidates[words[0]].append((key, name, words))
    nights: defaultdict[str, set[int]] = defaultdict(set)
    for each in people:
        nights[matches[each.key].to if each.key in matches else each.key] |= each.nights

    def final(key: str) -> str:
        while key in matches:
            key = matches[key].to
        return key

    def options(visitor: Visitor, why: Why) -> list[str]:
        found = []
        for own_name in visitor.names:
            own = words_of(own_name)
            for key, name, words in candidates[own[0]]:
                fits = words == own if why is Why.SAME_NAME else are_alike(words, own)
                if not fits or (other := final(key)) == visitor.key:
                    continue
                # Two who met are two people, unless one came back under the very same name.
                if name == own_name or nights[other].isdisjoint(nights[visitor.key]):
                    found.append(other)
        return list(dict.fromkeys(found))

    for why in (Why.SAME_NAME, Why.SIMILAR_NAME):
        # From the latest, so that a person keeps the name that they came with.
        for visitor in reversed([each for each in people if each.key not in matches]):
            found = options(visitor, why)
            if len(found) == 1 or (found and why is Why.SAME_NAME):
                matches[visitor.key] = Match(found[0], why)
                nights[found[0]] |= nights[visitor.key]
    return {each.key: matches.get(each.key, Match(NEW, Why.NOBODY)) for each in people}


def follow(chosen: Mapping[str, str]) -> dict[str, str]:
    """Whom each visitor comes down to: someone known, or the visitor who becomes a new player.

    Of visitors who are matched to each other in a ring, that is the first.
    """
    order = {key: place for place, key in enumerate(chosen)}

    def final(key: str) -> str:
        path: dict[str, None] = {}
        while chosen.get(key, NEW) != NEW:
            if key in path:
                return min([*path][[*path].index(key) :], key=order.__getitem__)
            path[key], key = None, chosen[key]
        return key

    return {key: final(key) for key in chosen}


def _names(sightings: Iterable[Sighting]) -> tuple[str, ...]:
    return tuple(name for name, _ in Counter(each.name for each in sightings).most_common())
