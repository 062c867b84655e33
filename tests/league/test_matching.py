import pytest

from poker.league import matching
from poker.league.matching import NEW, Known, Sighting


def matches(*nights, known=(), remembered=None):
    """Each night is its players as `name#id`. Returns whom each visitor is offered, by name."""
    sightings = [
        Sighting(*reversed(each.split("#")), night)
        for night, players in enumerate(nights)
        for each in players
    ]
    people = matching.visitors(sightings, remembered or {})
    found = matching.suggest(people, [Known(name, [name]) for name in known], remembered or {})
    names = {each.key: each.names[0] for each in people}
    return [(names[key], names.get(match.to, match.to)) for key, match in found.items()]


@pytest.mark.parametrize(
    ("name", "known", "offered"),
    [
        ("zoe", ["Zoë 🐺"], "Zoë 🐺"),
        ("Bo", ["Bo, Jr."], "Bo, Jr."),
        ("Bo", ["Bo, Jr.", "BO"], "BO"),
        ("ada (phone)", ["Ada"], "Ada"),
        ("Bo", ["Bob"], NEW),
        ("Chris", ["Chris A", "Chris B"], NEW),
        ("Chris B", ["Chris A"], NEW),
        ("🐺", ["🦊"], NEW),
        ("राम", ["रीमा"], NEW),
    ],
)
def test_a_name_is_offered_only_if_it_points_to_one_person(name, known, offered):
    assert matches([f"{name}#1"], known=known) == [(name, offered)]


def test_an_id_outweighs_a_name():
    assert matches(["Ada#1"], known=["Ada", "Bo"], remembered={"1": "Bo"}) == [("Ada", "Bo")]


def test_two_who_met_are_two_people_unless_their_names_are_the_very_same():
    assert matches(["Sam#1", "Sam K#2"], known=["Sam K"]) == [("Sam", NEW), ("Sam K", "Sam K")]
    assert matches(["Sam 🐺#1", "Sam 🦊#2"]) == [("Sam 🐺", NEW), ("Sam 🦊", NEW)]
    assert matches(["Sam#1", "Sam#2"]) == [("Sam", NEW), ("Sam", "Sam")]


def test_a_chain_or_a_ring_of_matches_ends_at_one_person():
    chosen = {"a": "b", "b": "c", "c": "b", "d": "e", "e": "7", "f": "f", "g": NEW}
    assert "".join(matching.follow(chosen).values()) == "bbb77fg"
