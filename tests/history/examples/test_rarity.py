from collections import Counter
from itertools import combinations_with_replacement
from math import comb, prod

from poker.history.examples.rankings import ALL_HANDS, ladder
from poker.rules.best_hand import best_hand
from poker.rules.cards import Card
from poker.rules.games import NO_LIMIT_HOLDEM


def test_the_counts_are_the_engines_and_each_hand_is_rarer_than_the_next():
    """The engine ranks one hand for each choice of ranks, which stands for all its suits."""
    counted = Counter()

    def count(ranks, suits, ways):
        cards = tuple(Card(4 * rank + suit) for rank, suit in zip(ranks, suits, strict=True))
        counted[best_hand(NO_LIMIT_HOLDEM, (), cards).category] += ways

    for ranks in combinations_with_replacement(range(13), 5):
        ways = prod(comb(4, size) for size in Counter(ranks).values())
        flushes = 4 if len(set(ranks)) == 5 else 0
        if flushes:
            count(ranks, (0, 0, 0, 0, 0), flushes)
        if ways:
            count(ranks, (0, 1, 2, 3, 0), ways - flushes)

    assert {kind.hand.category: kind.ways for kind in ladder()} == counted
    assert counted.total() == ALL_HANDS == 2_598_960
    assert [kind.ways for kind in ladder()] == sorted(counted.values())
