"""What importing some files would add, given what the host has chosen so far."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import Connection

from poker.league import matching, visitors
from poker.league.matching import NEW, Match
from poker.league.players import Name
from poker.league.visitors import Known, Sighting, Visitor
from poker.rules.money import Cents
from poker.rules.units import Unit
from poker.services.league import careers, names, repeats
from poker.services.league.careers import Career, Played
from poker.services.league.ledger_files import currencies
from poker.services.league.ledger_files.ledger_file import FileUnit
from poker.services.league.names import Choice
from poker.services.league.repeats import Likeness, Repeat
from poker.services.league.uploads import Line, Upload
from poker.text.refusal import Refusal

MOST_PEOPLE = 300


class Wishes(NamedTuple):
    """A file is named by its place among the uploads."""

    currency: Unit
    unit: FileUnit = FileUnit.CENTS  # of the files that do not show theirs
    units: Mapping[int, FileUnit] = {}
    matches: Mapping[str, str] = {}  # by visitor
    wanted: Collection[int] | None = None  # at first, all
    wanted_anyway: Collection[int] = ()  # by a host who has seen that they look like repeats


class FileNight(NamedTuple):
    upload: Upload
    currency: Unit
    unit: FileUnit
    repeat: Repeat | None
    is_wanted: bool

    def net(self, line: Line) -> Cents:
        return line.net if self.unit is FileUnit.WHOLE else line.net // 100

    def nets(self, finals: Mapping[str, str], labels: Mapping[str, str]) -> list[tuple[str, Cents]]:
        """Once for each player, as the standings would have them."""
        nets, called = Counter[str](), {}
        for line in self.upload.lines:
            key = finals.get(line.file_id, line.file_id)
            nets[key] += self.net(line)
            called[key] = labels[key] if line.file_id in finals else line.name
        return [(called[key], net) for key, net in nets.most_common()]

    @property
    def looks_too_small(self) -> bool:
        """As a game that was played in whole units does, when it is read in cents."""
        return self.unit is FileUnit.CENTS and self.upload.is_small and not self.currency.is_chips


class Pairing(NamedTuple):
    visitor: Visitor
    suggested: Match
    chosen: str
    final: str  # see `matching.follow`
    nights_met: int  # see `matching.nights_met`


class Preview(NamedTuple):
    currency: Unit  # of the files that do not show another
    nights: list[FileNight]
    people: list[Pairing]
    known: dict[str, Choice]  # by key
    remembered: dict[str, tuple[Name, Choice]]  # by file id
    careers: dict[int, Career]  # of the known who share a name

    @property
    def labels(self) -> dict[str, str]:
        """By key. Visitors with the very same name are numbered."""
        found = {key: each.name for key, each in self.known.items()}
        count, seen = Counter(each.visitor.names[0] for each in self.people), Counter[str]()
        for each in self.people:
            seen[name := each.visitor.names[0]] += 1
            found[each.visitor.key] = f"{name} ({seen[name]})" if count[name] > 1 else name
        return found

    @property
    def finals(self) -> dict[str, str]:
        """By file id."""
        return {id: each.final for each in self.people for id in each.visitor.file_ids}

    @property
    def wanted(self) -> list[FileNight]:
        return [night for night in self.nights if night.is_wanted]


def make(
    connection: Connection, game_id: str, uploads: Sequence[Upload], wishes: Wishes
) -> Preview:
    repeated = repeats.find(connection, game_id, uploads)
    nights = [
        _night(place, each, repeated.get(place), wishes) for place, each in enumerate(uploads)
    ]
    known = {each.key: each for each in names.choices(connection, game_id)}
    stored = [(name, each) for each in known.values() if each.player for name in each.player.names]
    # If the host has since matched an id to somebody else, the later name holds.
    stored.sort(key=lambda each: each[0].id)
    remembered = {name.file_id: (name, each) for name, each in stored if name.file_id}
    keys = {file_id: each.key for file_id, (_, each) in remembered.items()}
    people = _people(nights, _known(connection, game_id, [*known.values()]), keys, wishes)
    namesakes = careers.of_namesakes(connection, game_id, (x.player for x in known.values()))
    return Preview(wishes.currency, nights, people, known, remembered, namesakes)


def _night(place: int, upload: Upload, repeat: Repeat | None, wishes: Wishes) -> FileNight:
    shown, currency = upload.shown_currency, wishes.currency
    if shown and not currencies.can_mean(shown, currency):
        currency = shown
    if upload.has_fractions:
        unit = FileUnit.WHOLE
    elif currency.is_chips:  # which are stored one for one, as cents are
        unit = FileUnit.CENTS
    else:
        unit = wishes.units.get(place) or upload.shown_unit or wishes.unit
    if repeat:
        is_wanted = place in wishes.wanted_anyway and repeat.likeness is not Likeness.EXACT
    else:
        is_wanted = wishes.wanted is None or place in wishes.wanted
    return FileNight(upload, currency, unit, repeat, is_wanted)


def _people(
    nights: list[FileNight], known: list[Known], remembered: dict[str, str], wishes: Wishes
) -> list[Pairing]:
    sightings = (
        Sighting(line.file_id, line.name, place, line.other_id)
        for place, night in enumerate(nights)
        if night.is_wanted
        for line in night.upload.lines
    )
    people = visitors.find(sightings, known, remembered)
    if len(people) > MOST_PEOPLE:
        raise Refusal("import_too_many_people", most=MOST_PEOPLE)
    suggested = matching.suggest(people, known, remembered)
    possible = {NEW, *(each.key for each in known), *suggested}
    chosen = {
        key: wish if (wish := wishes.matches.get(key, "")) in possible else match.to
        for key, match in suggested.items()
    }
    final = matching.follow(chosen)
    met = matching.nights_met(people, known, remembered, final)
    return [Pairing(x, suggested[x.key], chosen[x.key], final[x.key], met[x.key]) for x in people]


def _known(connection: Connection, game_id: str, everyone: list[Choice]) -> list[Known]:
    played = Played(connection, (each.player for each in everyone))
    nicknames = careers.nicknames(connection, game_id)
    found = []
    for key, name, _, player in everyone:
        called = [name]
        if player:
            called += player.spellings
            called += (text for each in player.names for text in nicknames.get(each.id, ()))
        # Below zero, since the files' nights are numbered from there up.
        nights = frozenset(-id for id in played.nights(player))
        found.append(Known(key, tuple(dict.fromkeys(called)), nights))
    return found
