"""Working through thousands of rows while the tables play on."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import TypeVar

import gevent

from poker.services.hands.exports import PAUSE

T = TypeVar("T")

ROWS_A_SLICE = 200


def in_slices(items: Iterable[T]) -> Iterator[list[T]]:
    """Not within a transaction, since others have their turn after each."""
    rest = iter(items)
    while piece := list(islice(rest, ROWS_A_SLICE)):
        yield piece
        gevent.sleep(PAUSE)


def paced(items: Iterable[T]) -> Iterator[T]:
    return chain.from_iterable(in_slices(items))
