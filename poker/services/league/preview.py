"""What importing some files would add, given what the host has chosen so far."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import Connection

from poker.league import matching
from poker.league.matching import NEW, Known, Match, Sighting, Visitor
from poker.league.players import Name
from poker.rules.money import Cents
from poker.rules.units import Unit
from poker.services.league import names, repeats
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

    @property
    def looks_too_small(self) -> bool:
        """As a game that was played in whole units does, when it is read in cents."""
        return self.unit is FileUnit.CENTS and self.upload.is_small and not self.currency.is_chips


class Pairing(NamedTuple):
    visitor: Visitor
    suggested: Match
    chosen: str
    final: str  # see `matching.follow`


class Preview(NamedTuple):
    currency: Unit  # of the files that do not show another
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
    return Known(choice.key, choice.player.spellings if choice.player else [choice.name])
