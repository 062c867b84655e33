from datetime import timedelta
from itertools import accumulate

import pytest
from sqlalchemy import event

from poker.rules.actions import Verb
from poker.rules.pots import Rake
from poker.rules.units import DOLLARS
from poker.services.hands import history
from poker.services.hands.hand_filter import HandFilter
from poker.services.hands.hand_order import Listing
from poker.services.hands.hand_totals import tally
from poker.services.hands.results import MOST_POINTS, Point, results
from poker.web.hands.graph import graph
from tests.history.records import DEALT_AT, STAKES, house_records, scripted
from tests.rules.hands import CALL, CHECK, FOLD
from tests.web.client import words
from tests.web.hands.past import listed, signed_in, with_hands


def test_the_figures_of_hands_that_were_played(site):
    site.deal_heads_up()
    site.play_raked_hand()
    site.act(Verb.FOLD)  # a walk for Ada, which is no chance to put money in
    site.act(Verb.FOLD)
    ada = signed_in(site, "Ada")
    page = words(ada.get("/hands/results?period=today&table=nl10"))
    for figure in (
        "after rake +$0.94",
        "Big blinds per 100 +313.3 Over 3 hands",
        "Rake paid $0.06",
        "VPIP 50.0%",
        "Pre-flop raise 50.0%",
        "Went to showdown 0.0% 0 of 1",
        "Showdowns won –",
    ):
        assert figure in page
    assert "No hands to count" in words(ada.get("/hands/results?table=nl50"))
    site.clock.elapsed += 86_400
    assert "No hands to count" in words(ada.get("/hands/results?period=today"))
    assert "Over 3 hands" in words(ada.get("/hands/results?period=week"))


def test_mixed_stakes_count_in_their_own_blinds_and_the_graph_is_bounded(site):
    with_hands(site, house_records()[:90], count=1001)
    rows = site.sql("SELECT change, big_blind, vpip FROM results ORDER BY hand_number")
    found = site.live.database.read_long(lambda db: results(db, HandFilter(1)), 1)
    in_blinds = sum(change / big_blind for change, big_blind, _ in rows)
    assert len(found.by_table) == 3
    assert found.overall.big_blinds_per_100 == pytest.approx(in_blinds / 10.01)
    assert found.overall.vpip == sum(vpip for *_, vpip in rows)
    running = list(accumulate((change for change, *_ in rows), initial=0))
    assert all(running[hands] == net for hands, net in found.winnings)
    assert found.winnings[-1].hands == 1001
    assert MOST_POINTS / 2 < len(found.winnings) <= MOST_POINTS + 1


@pytest.mark.parametrize(
    ("nets", "labels"),
    [
        ([0], "$0 1¢"),
        ([-5], "−5¢ −4¢ −3¢ −2¢ −1¢ $0"),
        ([-30, 160], "−50¢ $0 50¢ $1 $1.50 $2"),
        ([2100_00], "$0 $500 $1k $1.5k $2k $2.5k"),
    ],
)
def test_the_axes_are_round_and_hold_the_line(nets, labels):
    drawn = graph([Point(*each) for each in enumerate([0, *nets])], DOLLARS)
    assert " ".join(tick.label for tick in drawn.up) == labels
    assert all(0 <= float(at) <= 100 for at in drawn.line.replace(",", " ").split())
    assert drawn.samples[-1].net == nets[-1]


def test_a_page_reads_only_the_players_own_rows_and_sorts_nothing(site):
    with_hands(site, house_records()[:30])
    asked = []
    with site.live.database.read() as connection:
        event.listen(connection, "before_cursor_execute", lambda *call: asked.append(call[2:4]))
        for table in (None, "nl10"):
            wanted = HandFilter(1, table, since=DEALT_AT, won=False, least_pot=1)
            history.page(connection, Listing(wanted), after=1, size=2)
            tally(connection, wanted)
        plans = [
            connection.exec_driver_sql(f"EXPLAIN QUERY PLAN {query}", values).all()
            for query, values in list(asked)
            if query.startswith("SELECT")
        ]
    assert len(plans) > 6
    steps = {step[3] for plan in plans for step in plan if "totals" not in str(plan)}
    assert {x for x in steps if x.startswith(("SCAN", "USE TEMP"))} <= {"SCAN CONSTANT ROW"}


@pytest.mark.parametrize("table", [None, "nl10"])
@pytest.mark.parametrize("masked", [0, 7, 30])
def test_the_running_totals_agree_with_the_hands(site, table, masked):
    with_hands(site, house_records()[:30])
    site.sql(
        f"UPDATE users SET masked_through = {masked}",
        "INSERT INTO voids SELECT number, '', 0, dealt_at FROM hands WHERE number % 4 = 1",
    )
    listed = site.sql(
        "SELECT hand_number % 4 = 1, change FROM results"
        + (f" WHERE table_id = '{table}'" if table else "")
    )
    counted = [change for is_void, change in listed if not is_void]
    expected = len(counted), [sum(counted)], len(listed) - len(counted)
    with site.live.database.read() as connection:
        kept, added = (tally(connection, HandFilter(1, table, since)) for since in (None, DEALT_AT))
        in_blinds = [tally(connection, HandFilter(1, table, at), True) for at in (None, DEALT_AT)]
    for hands, nets, void in (kept, added):
        assert (hands, [net.won for net in nets], void) == expected
    assert in_blinds[0].nets[0].won == pytest.approx(in_blinds[1].nets[0].won)


def test_the_tally_of_all_hands_takes_no_more_steps_with_more_of_them(site):
    with_hands(site, house_records()[:300], count=3000)
    steps = []
    with site.live.database.read() as connection:
        sqlite = connection.connection.driver_connection
        tally(connection, HandFilter(1))  # so that the schema is read
        sqlite.set_progress_handler(lambda: steps.append(1), 1)
        assert tally(connection, HandFilter(1)).hands == 3000
        sqlite.set_progress_handler(None, 1)
    assert 0 < len(steps) < 1500


def as_seat(seat, *moves, stacks=(1000,) * 4, **options):
    """A scripted hand that is stored as that seat's. Seat 3 is first to act, and 4 the button."""
    return scripted(list(stacks), *moves, **options) | {"number": seat - 1}


def test_figures_by_position_agree_with_a_count_by_hand(site):
    free = STAKES._replace(rake=Rake())
    bomb_pot = free._replace(ante=30, is_bomb_pot=True)

    def showdown(seat, wins, *moves, **options):
        hands = (as_seat(seat, *moves, stakes=free, nonce=n, **options) for n in range(50))
        alone = (hand for hand in hands if len(hand["pots"][0]["paid"]) == 1)
        return next(x for x in alone if (x["pots"][0]["paid"][0][0] == seat) == wins)

    hands = [
        # On the button: a 3-bet that wins 45, a call that loses 30 at a showdown, and a fold
        # to a straddle, which is no raise. The last 3-bet is void.
        as_seat(4, 30, 90, FOLD, FOLD, FOLD),
        showdown(4, False, 30, CALL, FOLD, FOLD, *[CHECK] * 6),
        as_seat(4, FOLD, FOLD, FOLD, straddle=3),
        as_seat(4, 30, 90, FOLD, FOLD, FOLD),
        # In the big blind: a walk for 5, a bomb pot given up for 30, and a call of an all-in,
        # which could not be raised, that wins 205.
        as_seat(2, FOLD, FOLD, FOLD),
        as_seat(2, 10, FOLD, FOLD, FOLD, stakes=bomb_pot),
        showdown(2, True, 200, FOLD, FOLD, CALL, stacks=(1000, 1000, 200, 1000)),
        # Under the gun: a straddle that 3-bets and wins 75, and a limp that may not raise a
        # short all-in, and is folded for 10.
        as_seat(3, 60, FOLD, FOLD, 180, FOLD, straddle=3),
        as_seat(3, CALL, 15, FOLD, CALL, FOLD, stacks=(1000, 1000, 1000, 15)),
    ]
    ada = with_hands(site, hands)
    site.sql("INSERT INTO voids SELECT number, '', 0, dealt_at FROM hands WHERE number = 4")
    page = words(ada.get("/hands/results"))
    assert page[page.index("By position") : page.index("By table")] == (
        "By position"
        " UTG 2 hands +$0.65 bb/100 +325.0 VPIP 100.0% 2 of 2 Pre-flop raise 50.0% 1 of 2"
        " 3-bet 100.0% 1 of 1 To showdown – 0 of 0 Showdowns won – 0 of 0"
        " BTN 3 hands +$0.15 bb/100 +50.0 VPIP 66.7% 2 of 3 Pre-flop raise 33.3% 1 of 3"
        " 3-bet 50.0% 1 of 2 To showdown 100.0% 1 of 1 Showdowns won 0.0% 0 of 1"
        " BB 3 hands +$1.80 bb/100 +600.0 VPIP 100.0% 1 of 1 Pre-flop raise 0.0% 0 of 1"
        " 3-bet – 0 of 0 To showdown 50.0% 1 of 2 Showdowns won 100.0% 1 of 1 "
    )
    assert "3-bet 66.7% Raised the first raise in 2 of 3 chances" in page
    assert listed(ada.get("/hands?put_in=yes")) == [9, 8, 7, 4, 2, 1]


@pytest.mark.parametrize("in_blinds", [False, True])
@pytest.mark.parametrize("singly", [0, 1000])
def test_any_span_adds_up_to_its_hands_whatever_the_hour(site, monkeypatch, singly, in_blinds):
    monkeypatch.setattr("poker.services.hands.results.MOST_HANDS_DRAWN_SINGLY", singly)
    midnight, hour = DEALT_AT.replace(hour=0, minute=0, second=0), timedelta(hours=1)
    with_hands(site, house_records()[:120], start=midnight, apart=hour)
    site.sql("INSERT INTO voids SELECT number, '', 0, dealt_at FROM hands WHERE number % 7 = 1")
    rows = site.sql("SELECT hand_number, change, big_blind, three_bet FROM results ORDER BY 1")
    for first, end in ((None, None), (24, 96), (5, 101), (26, 40), (20, 30), (7, None), (None, 50)):
        span = (None if at is None else midnight + at * hour for at in (first, end))
        with site.live.database.read() as connection:
            found = results(connection, HandFilter(1, None, *span), in_blinds)
        counted = [row for row in rows[first:end] if row[0] % 7 != 1]
        sums = len(counted), sum(row[1] for row in counted), sum(row[3] for row in counted)
        assert (found.overall.hands, found.overall.net, found.overall.three_bet) == sums
        won = (100 * change / blind if in_blinds else change for _, change, blind, _ in counted)
        running = list(accumulate(won, initial=0))
        assert all(abs(running[hands] - net) < 0.51 for hands, net in found.winnings)
        assert found.winnings[-1].hands == len(counted)
