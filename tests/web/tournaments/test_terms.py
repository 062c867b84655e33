"""The folded terms of the tournament form, and what it says they come to."""

import re
from dataclasses import replace
from itertools import accumulate

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from poker.rules.games import GAMES
from poker.rules.units import DOLLARS, PLAIN_CHIPS, Unit
from poker.table.settings import LARGEST_BUY_IN
from poker.text.words import words as in_words
from poker.tournament import prizes
from poker.tournament import structure as limits
from poker.tournament.presets import PRESETS
from poker.tournament.structure import USUAL_TIMING, WHOLE, Level, Structure
from poker.web.tournaments.form import TournamentForm, _as_typed
from tests.sizes import sized
from tests.web.client import signed_up, words
from tests.web.staff.desk import Desk
from tests.web.tournaments.forms import NEW, Filled, create, send

NEW_FIELDS = (
    *("big_blind_ante", "guarantee", "added", "bounty", "rebuys", "rebuy_levels", "rebuy_price"),
    *("add_on_chips", "add_on_price", "allows_deals"),
)
EVERYTHING = {
    "guarantee": "60",
    "bounty": "4",
    "is_progressive": "y",
    "rebuys": "2",
    "add_on_chips": "5,000",
    "add_on_price": "7.50",
    "allows_deals": "n",
}


@pytest.fixture
def staff(site):
    return Desk(site).client


def live(client, **typed):
    asked = Filled(client.get(NEW)).values | typed | {"step": "outlook"}
    return words(client.post(NEW, data=asked, headers={"HX-Request": "true"}))


def open_groups(page):
    return re.findall(r'<details class="more-options" open>\s*<summary>([^<]*)', page.text)


def submitted(site, model, **changes):
    typed = {name: value for name, value in _as_typed(model).items() if value is not False}
    data = typed | {"request": "0" * 24} | changes
    with site.app.test_request_context(method="POST", data=data):
        form = TournamentForm(model, "", is_private=False)
        del form.csrf_token
        form.validate()
        return form


def test_a_program_that_sends_only_the_old_fields_gets_the_defaults(site, staff):
    page = staff.get(NEW)
    old = {name: value for name, value in Filled(page).values.items() if name not in NEW_FIELDS}
    assert (staff.post(NEW, data=old).status_code, open_groups(page)) == (303, [])
    site.settle()
    usual = {"name": "House Tournament", "buy_in": 10_00, "fee": 1_00, "most_entrants": 9}
    made = site.live.tournaments.runners[2].tournament.structure
    assert made == replace(PRESETS["regular"], **usual)
    assert (made.allows_deals, made.big_blind_ante) == (True, True)


def test_every_term_is_stored_and_a_copy_shows_those_in_use(site, staff):
    made = create(site, staff, **EVERYTHING).tournament
    terms = made.structure
    assert (terms.guarantee, terms.bounty, terms.is_progressive) == (60_00, 4_00, True)
    assert (terms.rebuys, terms.rebuy_price, terms.rebuy_levels) == (2, 10_00, terms.late_levels)
    assert (terms.add_on_chips, terms.add_on_price, terms.allows_deals) == (5000, 7_50, False)
    copy = f"{NEW}?copy={made.id}"
    in_use = ["Payouts", "Guarantee or added money", "Bounties", "Rebuys and add-on"]
    assert open_groups(staff.get(copy)) == in_use
    assert create(site, staff, copy).tournament.structure == terms


def test_a_private_copy_has_none_of_the_houses_money(site, staff):
    copy = f"{NEW}?private=1&copy={create(site, staff, **EVERYTHING).tournament.id}"
    page = words(staff.get(copy))
    assert ("Guarantee" in page, "The house pays" in page) == (False, False)
    terms = create(site, staff, copy, added="5").tournament.structure
    assert (terms.guarantee, terms.added, terms.bounty) == (0, 0, 4_00)


def test_rebuys_without_late_entry_last_four_levels_or_as_many_as_there_are(site):
    regular = replace(PRESETS["regular"], late_levels=0)
    assert submitted(site, regular, rebuys="1").structure.rebuy_levels == 4
    assert submitted(site, regular, add_on_chips="9", levels="5/10").structure.rebuy_levels == 1


def test_the_outlook_has_the_bounties_and_what_the_house_would_pay(staff):
    said = live(staff, **EVERYTHING, most_entrants="18")
    assert re.findall(r"And (\S+) in bounties The house pays (\S+)", said) == [
        *(("$72.00", "nothing"), ("$40.00", "nothing"), ("$8.00", "$48.00"))
    ]
    assert "The house pays up to $48.00" in said
    assert "$4.00 is a progressive bounty and $6.00 goes to the prizes" in said
    assert "2 rebuys for $10.00 each, until level 5 ends. After" in said
    assert "an add-on gives 5,000 chips for $7.50" in said


def test_a_large_field_shows_a_likely_turn_out_too_and_a_program_keeps_its_nine(site, staff):
    sizes = re.findall(r"(\d+) entries ·", live(staff, most_entrants="100"))
    assert sizes == ["100", "51", "18", "2"]
    timed = {"start": "time", "starts_at": "2030-01-01T20:00"}
    assert create(site, staff, **timed).tournament.structure.most_entrants == 9
    for path in f"{NEW}?copy=2", "/tournaments/2/edit":
        assert "data-timed-field" not in staff.get(path).text


def test_a_freeroll_is_named_and_pays_its_added_money(site, staff):
    assert "freeroll" not in live(staff)
    assert "this is a freeroll, and has no fee" in live(staff, buy_in="0")
    assert "freeroll" not in live(signed_up(site), buy_in="0")
    terms = create(site, staff, buy_in="0", fee="", added="50").tournament.structure
    assert (terms.cost, prizes.prizes(terms, 9)) == (0, (25_00, 15_00, 10_00))


def test_a_freeroll_drops_the_fee_that_the_form_came_with_but_not_a_typed_one(site, staff):
    assert "The house pays $50.00" in live(staff, buy_in="0", added="50")
    assert create(site, staff, buy_in="0", added="50").tournament.structure.cost == 0
    assert "no more than the buy-in" in words(send(staff, buy_in="0", fee="2", added="50"))


def test_the_least_entrants_are_raised_to_the_places_paid(site, staff):
    said = "3 places are paid, so the least entrants are raised to 3."
    assert said in live(staff, payouts="50,30,20")
    assert "raised" not in live(staff, payouts="50,30,20", least_entrants="4")
    assert "raised" not in live(staff, payouts="50,30,10")
    assert create(site, staff, payouts="50,30,20").tournament.structure.least_entrants == 3
    form = submitted(site, PRESETS["turbo"], payouts="50,30,20")
    assert list(map(in_words, form.adjustments)) == [said]


@pytest.mark.parametrize(
    ("typed", "group", "complaint"),
    [
        ({"payouts": "50,30,20", "most_entrants": "2"}, "Payouts", "but only 2 can enter"),
        ({"guarantee": "9", "added": "9"}, "Guarantee or added money", "but not both"),
        ({"bounty": "10.01"}, "Bounties", "no more than that"),
        ({"is_progressive": "y"}, "Bounties", "Give the bounty"),
        ({"rebuy_price": "5"}, "Rebuys and add-on", "Say how many rebuys"),
        ({"add_on_price": "5"}, "Rebuys and add-on", "Say how many chips"),
        ({"rebuy_levels": "3"}, "Rebuys and add-on", "Allow rebuys or an add-on"),
        ({"rebuys": "1", "rebuy_levels": "26"}, "Rebuys and add-on", "from 0 to 25"),
    ],
)
def test_a_term_that_is_wrong_unfolds_and_says_why(staff, typed, group, complaint):
    page = send(staff, **typed)
    assert (page.status_code, open_groups(page), complaint in words(page)) == (422, [group], True)
    assert typed.items() <= Filled(page).values.items()


def test_a_price_far_above_the_buy_in_is_asked_about(site, staff):
    typed = {"rebuys": "1", "rebuy_price": "1000", "add_on_chips": "99", "add_on_price": "2000"}
    assert "far above" not in live(staff, **typed)
    page = words(send(staff, **typed, meant_rebuy_price="100000", meant_add_on_price="100000"))
    assert "$2,000.00 is far above the buy-in. Did you mean $20.00? " in page
    assert ("$1,000.00 is far" in page, "I do mean $1,000.00" in page) == (False, True)
    made = create(site, staff, **typed, meant_rebuy_price="100000", meant_add_on_price="200000")
    assert made.tournament.structure.add_on_price == 2000_00


@st.composite
def structures(draw):
    def up_to(most, least=0):
        return draw(st.integers(least, most))

    chips, steps = up_to(limits.MOST_STARTING_CHIPS, 100), st.integers(0, 4_000_000)
    bigs = list(accumulate(draw(st.lists(steps, max_size=12)), initial=up_to(chips // 5, 1)))
    smalls = accumulate((up_to(big, 1) for big in bigs), max)
    levels = tuple(
        Level(small, big, draw(st.sampled_from([0, big, up_to(big)])), up_to(120, 1))
        for small, big in zip(smalls, bigs, strict=True)
    )
    buy_in, most = up_to(LARGEST_BUY_IN), up_to(limits.MOST_ENTRANTS, 2)
    least, late = up_to(most, 2), up_to(sum(big < chips for big in bigs))
    weights = sorted(draw(st.lists(st.integers(1, 40), max_size=least)), reverse=True)
    bounty, rebuys, add_on = up_to(buy_in), up_to(limits.MOST_REBUYS), up_to(10 * chips)
    prices = st.sampled_from([0, buy_in]) | st.integers(0, LARGEST_BUY_IN)
    games = draw(st.lists(st.sampled_from(list(GAMES.values())), min_size=1, unique=True))
    return Structure(
        "Tuesday",
        chips,
        levels,
        buy_in,
        up_to(buy_in),
        games[0],
        up_to(min(game.most_players() for game in games), 2),
        least,
        most,
        break_every=up_to(limits.MOST_LEVELS),
        break_minutes=up_to(limits.LONGEST_BREAK, 1),
        late_levels=late,
        reentries=up_to(limits.MOST_REENTRIES if late else 0),
        payouts=prizes.share(WHOLE, weights) if weights else (),
        timing=replace(USUAL_TIMING, decision=draw(st.sampled_from([15, 22.5, 120]))),
        currency=draw(st.sampled_from([DOLLARS, Unit("kr"), PLAIN_CHIPS])),
        big_blind_ante=draw(st.booleans()),
        bounty=bounty,
        is_progressive=bool(bounty) and draw(st.booleans()),
        rebuy_levels=up_to(len(levels), 1) if rebuys or add_on else 0,
        rebuys=rebuys,
        rebuy_price=draw(prices),
        add_on_chips=add_on,
        add_on_price=draw(prices),
        allows_deals=draw(st.booleans()),
        other_games=tuple(games[1:]),
        **{draw(st.sampled_from(["guarantee", "added"])): up_to(limits.LARGEST_GUARANTEE)},
    )


@given(structures())
@settings(
    max_examples=sized(150, quick=30),
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
def test_any_structure_comes_back_from_the_form_unchanged(site, structure):
    structure.check()
    form = submitted(site, structure)
    assert (form.errors, form.adjustments, form.structure) == ({}, [], structure)
