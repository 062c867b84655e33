import pytest
from hypothesis import given
from hypothesis import strategies as st

from poker.league import matching, visitors
from poker.league.matching import NEW, Why
from poker.league.visitors import Known, Sighting


def suggested(*nights, known=(), remembered=None):
    """Each night is its players as `name#id`, or as `name#id#other id` on a second device."""
    sightings = [
        Sighting(id, name, night, *other)
        for night, players in enumerate(nights)
        for name, id, *other in (each.split("#") for each in players)
    ]
    known = [Known(name, tuple(name.split("/"))) for name in known]
    people = visitors.find(sightings, known, remembered or {})
    return people, matching.suggest(people, known, remembered or {}), known


def matches(*nights, **options):
    """Whom each visitor is offered, by name."""
    people, found, _ = suggested(*nights, **options)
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


def test_two_who_met_are_two_people_unless_one_changed_device():
    assert matches(["Sam#1", "Sam K#2"], known=["Sam K"]) == [("Sam", NEW), ("Sam K", "Sam K")]
    assert matches(["Sam 🐺#1", "Sam 🦊#2"]) == [("Sam 🐺", NEW), ("Sam 🦊", NEW)]
    assert matches(["Sam#1", "Sam#2"]) == [("Sam", NEW), ("Sam", NEW)]
    assert matches(["Sam#1", "Sam#2#1"]) == [("Sam", NEW), ("Sam", "Sam")]
    assert matches(["Sam#1", "Sam#2#1"], known=["Sam"]) == [("Sam", "Sam"), ("Sam", "Sam")]


@pytest.mark.parametrize("have_met", [True, False])
def test_a_nickname_that_two_people_have_used_is_no_evidence(have_met):
    nights = [["Alexandra#1"], ["Alex B#2"]] * 2 + [["Alex#1"], ["Alex#2"], ["Alex#3"]]
    nights += [["Alexandra#1", "Alex B#2"]] if have_met else []
    found = suggested(*nights)[1].values()
    assert [*found] == [(NEW, Why.NOBODY), (NEW, Why.NOBODY), (NEW, Why.SHARED_NAME)]


def test_nor_is_one_that_two_players_in_the_league_have_used():
    known = ["Alexandra/Alex", "Alex B/Alex"]
    assert matches(["Alex#3"], ["Alex#4"], known=known) == [("Alex", NEW)] * 2
    assert matches(["Alex#3"], ["Alex#3"], ["Alex B#3"], known=known) == [("Alex", known[1])]
    assert matches(["Lexi#3"], ["Lexi#3"], ["Alex#3"], known=known[1:]) == [("Lexi", NEW)]


def test_an_earlier_match_does_not_hold_for_two_who_have_since_met():
    found = suggested(["Sam#1", "Sam#2"], known=["Sam"], remembered={"1": "Sam", "2": "Sam"})[1]
    assert [*found.values()] == [("Sam", Why.REMEMBERED), (NEW, Why.PARTED)]


@given(st.randoms())
def test_no_chain_of_suggestions_joins_two_who_met(random):
    names = "Al", "Al B", "al", "Bo", "Bo, Jr.", "Cy"
    nights = [
        [f"{random.choice(names)}#{id}" for id in random.sample(range(9), random.randint(1, 3))]
        for _ in range(8)
    ]
    remembered = {str(id): random.choice(names[1:4]) for id in random.sample(range(9), 3)}
    people, found, known = suggested(*nights, known=names[1:4], remembered=remembered)
    final = matching.follow({key: match.to for key, match in found.items()})
    player = {id: final[each.key] for each in people for id in each.file_ids}
    for night in nights:
        assert len({player[each.split("#")[1]] for each in night}) == len(night)
    assert not any(matching.nights_met(people, known, remembered, final).values())


def test_a_chain_or_a_ring_of_matches_ends_at_one_person():
    chosen = {"a": "b", "b": "c", "c": "b", "d": "e", "e": "7", "f": "f", "g": NEW}
    assert "".join(matching.follow(chosen).values()) == "bbb77fg"
