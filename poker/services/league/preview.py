"""What importing some files would add, given what the host has chosen so far."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import Connection

from poker.league import matching
from poker.league.matching import NEW, Known, Match, Sighting, Visitor
from poker.league.players import Name
from poker.rules.money import Cents
from poker.rules.units import Unit as Currency
from poker.services.league import names, repeats
from poker.services.league.ledger_files.ledger_file import Unit
from poker.services.league.names import Choice
from poker.services.league.repeats import Repeat
from poker.services.league.uploads import Line, Upload
from poker.text.refusal import Refusal

MOST_PEOPLE = 300


class Wishes(NamedTuple):
    """A file is named by its place among the uploads."""

    currency: Currency
    unit: Unit = Unit.CENTS  # of the files that do not show theirs
    units: Mapping[int, Unit] = {}
    matches: Mapping[str, str] = {}  # by visitor
    wanted: Collection[int] | None = None  # at first, all
    wanted_anyway: Collection[int] = ()  # by a host who has seen that they look like repeats


class FileNight(NamedTuple):
    upload: Upload
    unit: Unit
    repeat: Repeat | None
    is_wanted: bool

    def net(self, line: Line) -> Cents:
        return line.net if self.unit is Unit.WHOLE else line.net // 100

    @property
    def looks_too_small(self) -> bool:
        """As a game that was played in whole units does, when it is read in cents."""
        return self.unit is Unit.CENTS and self.upload.is_small


class Pairing(NamedTuple):
    visitor: Visitor
    suggested: Match
    chosen: str
    final: str  # see `matching.follow`


class Preview(NamedTuple):
    currency: Currency
    nights: list[FileNight]
    people: list[Pairing]
    known: dict[str, Choice]  # by key
    remembered: dict[str, tuple[Name, Choice]]  # by file id

    @property
    def names(self) -> dict[str, str]:
        """By file id: what the standings would call them."""
        called = {each.visitor.key: each.visitor.names[0] for each in self.people}
        called |= {key: each.name for key, each in self.known.items()}
        return {id: called[each.final] for each in self.people for id in each.visitor.file_ids}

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
    return Preview(wishes.currency, nights, _people(nights, known, keys, wishes), known, remembered)


def _night(place: int, upload: Upload, repeat: Repeat | None, wishes: Wishes) -> FileNight:
    unit = wishes.units.get(place) or upload.shown_unit or wishes.unit
    if wishes.currency.is_chips:  # which have no hundredths
        unit = Unit.WHOLE if upload.has_fractions else Unit.CENTS
    elif upload.has_fractions:
        unit = Unit.WHOLE
    if repeat:
        return FileNight(
            upload, unit, repeat, place in wishes.wanted_anyway and not repeat.is_exact
        )
    return FileNight(upload, unit, None, wishes.wanted is None or place in wishes.wanted)


def _people(
    nights: list[FileNight], known: dict[str, Choice], remembered: dict[str, str], wishes: Wishes
) -> list[Pairing]:
    sightings = (
        Sighting(line.file_id, line.name, place)
        for place, night in enumerate(nights)
        if night.is_wanted
        for line in night.upload.lines
    )
    visitors = matching.visitors(sightings, remembered)
    if len(visitors) > MOST_PEOPLE:
        raise Refusal("import_too_many_people", most=MOST_PEOPLE)
    suggested = matching.suggest(visitors, list(map(_known, known.values())), remembered)
    possible = {NEW, *known, *suggested}
    chosen = {
        key: wish if (wish := wishes.matches.get(key, "")) in possible else match.to
        for key, match in suggested.items()
    }
    final = matching.follow(chosen)
    return [
        Pairing(each, suggested[each.key], chosen[each.key], final[each.key]) for each in visitors
    ]


def _known(choice: Choice) -> Known:
    originals = [name.original for name in choice.player.names] if choice.player else []
    return Known(choice.key, [choice.name, *originals])
