from hypothesis import given
from hypothesis import strategies as st

from poker.league import players, standings
from poker.league.players import Name
from poker.league.points import Formula

NAMES, NIGHTS = range(1, 7), range(5)


@given(
    st.dictionaries(st.tuples(st.sampled_from(NAMES), st.sampled_from(NIGHTS)), st.integers(-3, 3)),
    st.tuples(*(st.sampled_from([None, *range(1, id)]) for id in NAMES)),
    st.lists(st.sampled_from(NIGHTS), unique=True),
)
def test_the_table_is_what_adding_each_result_by_hand_gives(results, merges, counted):
    def head(id):
        return head(merges[id - 1]) if merges[id - 1] else id

    by_name, by_hand = {}, {}
    for (id, night), net in results.items():
        by_name.setdefault(id, {})[night] = net
        if night in counted:
            own = by_hand.setdefault(head(id), {})
            own[night] = own.get(night, 0) + net
    everyone = players.join(Name(id, str(id), merged_into=merges[id - 1]) for id in NAMES)
    rows = standings.table([(x, standings.nets_of(x, by_name)) for x in everyone], counted)
    assert {row.player.id: row[2:] for row in rows} == {
        id: (sum(own.values()), len(own), max(own.values()), min(own.values()))
        for id, own in by_hand.items()
    }
    assert all(row.rank == 1 + sum(other.net > row.net for other in rows) for row in rows)


def test_the_formulas_are_as_the_page_explains_them():
    assert [[each.points(place, 9) for place in (1, 2, 6, 9)] for each in Formula] == [
        [9, 8, 4, 1],
        [10, 7, 1, 0],
        [30, 21, 12, 10],
    ]
