"""A number for each distinct cell, in order of first mention."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, count, islice

import numpy as np

from ..._base.types import Ints
from .packed import BATCH, Cells

# Cells of more words than this are looked up as strings, like those of a small table.
_MOST_WORDS = 12
_FEW_ROWS = 200
_SCRAMBLE = np.uint64(0x9E3779B97F4A7C15)  # Knuth's multiplicative hash


def numbered(
    *columns: Sequence[str], check: Callable[[int], None] = lambda count: None
) -> tuple[list[str], Ints]:
    """The distinct cells, row by row, and for each column the position of its cells among them.

    `check` is told now and then how many there are, and may refuse more.
    """
    index: dict[str, int] = defaultdict(count().__next__)

    def look_up(cells: Iterator[str]) -> Ints:
        found = np.fromiter(map(index.__getitem__, cells), np.int32)
        check(len(index))
        return found

    numbers = np.empty(sum(map(len, columns)), np.int32)
    packed = [own for own in columns if isinstance(own, Cells) and len(own) > _FEW_ROWS]
    if len(packed) == len(columns):
        cells = Cells.alternating(packed)
        for places, twins in _twins(cells):
            new = places[places == twins]
            numbers[new] = look_up(iter(cells[new]))
            numbers[places] = numbers[twins]
    else:
        strings = chain.from_iterable(zip(*columns, strict=True))
        for start in range(0, len(numbers), BATCH):
            numbers[start : start + BATCH] = look_up(islice(strings, BATCH))
    return list(index), numbers.reshape(-1, len(columns)).T


def _twins(cells: Cells) -> Iterator[tuple[Ints, Ints]]:
    """The places of a few cells at a time, and for each that of an equal, earlier cell, or its own.

    A twin is the first cell with the same hash, if their bytes agree. So a clash of hashes costs
    only the making of a string.
    """
    bits = min(len(cells).bit_length(), 24)
    earliest = np.full(1 << bits, len(cells), np.int32)
    for start in range(0, len(cells), BATCH):
        batch = cells[start : start + BATCH]
        places = np.arange(start, start + len(batch), dtype=np.int32)
        words = [batch.word(i) for i in range(min(batch.sizes.max() // 8 + 1, _MOST_WORDS))]
        hashes = np.zeros(len(batch), np.uint64)
        for word in reversed(words):  # so that the empty words past a cell's end change nothing
            hashes = (hashes ^ word) * _SCRAMBLE
            hashes ^= hashes >> 32
        slots = (hashes * _SCRAMBLE >> 64 - bits).astype(np.intp)
        np.minimum.at(earliest, slots, places)
        twins = earliest.take(slots)
        others = cells[twins]
        same = (batch.sizes == others.sizes) & (batch.sizes <= 8 * len(words))
        for i, word in enumerate(words):
            same &= word == others.word(i)
        yield places, np.where(same, twins, places)
