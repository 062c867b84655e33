"""Who the people in ledger files probably are. The host sees each match, and can change it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum, auto
from typing import NamedTuple

from poker.league.likeness import Words, are_alike, words_of
from poker.league.visitors import Known, Seats, Visitor, any_have_met, have_met

NEW = "new"  # in place of the key of somebody else
_ROUNDS = 3  # a match can leave a name with one bearer, and so allow another


class Why(StrEnum):
    """The least certain first."""

    PARTED = auto()  # an earlier import took them for someone whom they sit with here
    SHARED_NAME = auto()
    SIMILAR_NAME = auto()
    NEW_DEVICE = auto()
    SAME_NAME = auto()
    NOBODY = auto()
    REMEMBERED = auto()


class Match(NamedTuple):
    to: str  # the key of someone known or of another visitor, or else NEW
    why: Why


def suggest(
    people: Sequence[Visitor], known: Sequence[Known], remembered: Mapping[str, str]
) -> dict[str, Match]:
    """By each visitor's key. Surer matches are made first, so that a guess cannot take one."""
    matcher = _Matcher(people, known)
    for each in people:
        if each.file_ids[0] in remembered:
            matcher.join(each, [remembered[each.file_ids[0]]], Why.REMEMBERED)
    # From the latest, so that a person keeps the name that they came with.
    new = [each for each in reversed(people) if each.file_ids[0] not in remembered]
    for each in new:
        matcher.join(each, matcher.in_same_seat(each), Why.NEW_DEVICE)
    for _ in range(_ROUNDS):
        for each in new:
            for words in matcher.names[each.key]:
                matcher.join(each, matcher.called(each, words), Why.SAME_NAME)
    for each in new:
        matcher.join(each, matcher.called_alike(each), Why.SIMILAR_NAME)

    def unmatched(visitor: Visitor) -> Match:
        if visitor.file_ids[0] in remembered:
            return Match(NEW, Why.PARTED)
        is_shared = len(matcher.bearers(matcher.names[visitor.key][0])) > 1
        return Match(NEW, Why.SHARED_NAME if is_shared else Why.NOBODY)

    return {each.key: matcher.matches.get(each.key) or unmatched(each) for each in people}


def nights_met(
    people: Sequence[Visitor],
    known: Sequence[Known],
    remembered: Mapping[str, str],
    final: Mapping[str, str],
) -> dict[str, int]:
    """By visitor: on how many nights two of those who would be their player sat together."""
    seats = {each.key: each.seats for each in known}
    own = {x.key: x.seats | seats.get(remembered.get(x.file_ids[0], NEW), {}) for x in people}
    taken: defaultdict[tuple[str, int], set[str]] = defaultdict(set)
    for key, theirs in (*seats.items(), *own.items()):
        for night, seat in theirs.items():
            taken[final.get(key, key), night].add(seat)
    met = Counter(key for (key, _), there in taken.items() if len(there) > 1)
    return {key: met[final[key]] for key in own}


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


class _Matcher:
    """Matches so far. It never joins two who have met, through however long a chain."""

    def __init__(self, people: Sequence[Visitor], known: Sequence[Known]) -> None:
        everyone: list[Known | Visitor] = [*known, *people]
        self.matches: dict[str, Match] = {}
        self.names = {x.key: [*dict.fromkeys(map(words_of, x.names))] for x in everyone}
        self._known = {each.key for each in known}
        self._final = {key: key for key in self.names}
        self._seats: dict[str, Seats] = {each.key: dict(each.seats) for each in everyone}
        self._used_by: defaultdict[Words, list[str]] = defaultdict(list)
        self._by_first_word: defaultdict[str, set[Words]] = defaultdict(set)
        for key, names in self.names.items():
            for words in names:
                self._used_by[words].append(key)
                self._by_first_word[words[0]].add(words)
        self._in_seat: defaultdict[tuple[int, str], list[str]] = defaultdict(list)
        for each in people:
            for seat in each.seats.items():
                self._in_seat[seat].append(each.key)

    def join(self, visitor: Visitor, options: Sequence[str], why: Why) -> None:
        """Only if there is just one option."""
        if len(options) != 1 or (key := visitor.key) in self.matches:
            return
        if not have_met(self._seats[key], self._seats[to := options[0]]):
            self.matches[key] = Match(to, why)
            self._seats[to] |= self._seats[key]
            self._final |= {each: to for each, final in self._final.items() if final == key}

    def bearers(self, words: Words) -> list[str]:
        return self._finals(self._used_by[words])

    def in_same_seat(self, visitor: Visitor) -> list[str]:
        keys = (key for seat in visitor.seats.items() for key in self._in_seat[seat])
        return [key for key in self._finals(keys) if key != visitor.key][:1]

    def called(self, visitor: Visitor, words: Words) -> list[str]:
        """A name that is the usual one of neither says too little."""
        if visitor.key in self.matches or self._is_shared(words):
            return []
        others = [key for key in self.bearers(words) if key != visitor.key]
        if len(others) == 1 and words == self.names[visitor.key][0]:
            return others
        usual = self._finals(key for key in self._used_by[words] if self.names[key][0] == words)
        # Or else one night as `Alex` would join an Alexandra to an Alexander.
        least = len(self._seats[visitor.key]) if others[1:] else 0
        return [
            x for x in others if x in usual and (x in self._known or len(self._seats[x]) > least)
        ]

    def called_alike(self, visitor: Visitor) -> list[str]:
        """Nobody, if the name that they came with could be any of several people's."""
        if visitor.key in self.matches or len(self.bearers(self.names[visitor.key][0])) > 1:
            return []
        alike = {
            words
            for own in self.names[visitor.key]
            if len(self.bearers(own)) == 1
            for words in self._by_first_word[own[0]]
            if are_alike(words, own)
        }
        keys = {key for words in alike for key in self.bearers(words)} - {visitor.key}
        return [*keys]

    def _is_shared(self, words: Words) -> bool:
        keys = self.bearers(words)
        return len(self._known.intersection(keys)) > 1 or any_have_met(self._seats[x] for x in keys)

    def _finals(self, keys: Iterable[str]) -> list[str]:
        return [*dict.fromkeys(self._final[key] for key in keys)]
