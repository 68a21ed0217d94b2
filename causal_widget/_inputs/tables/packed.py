"""Many cells as places in one text, since making a string of each is most of a read's time."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, count
from typing import overload

import numpy as np

from ..._base.types import Array, Flags, Ints

# So many cells are worked on at once: their arrays stay in the processor's cache.
BATCH = 2**14
# Fewer or longer cells than these are faster to cut out one by one.
_FEW, _LONG = 64, 100
# So that eight bytes can be read from the start of any cell.
PADDING = bytes(8)
_FIRST_BYTES = np.array([(1 << 8 * size) - 1 for size in range(9)], np.uint64)


def words_of(names: Iterable[str]) -> Array:
    """What `Cells.word(0)` gives for these. It tells apart any cells of under eight bytes."""
    return np.array([int.from_bytes(name.encode()[:8], "little") for name in names], np.uint64)


@dataclass(frozen=True, eq=False)
class Cells(Sequence[str]):
    """Each cell is `sizes` bytes of the UTF-8 `text` from `begins`, which ends with `PADDING`.

    No cell holds NUL, which therefore stands between them.
    """

    text: bytes
    begins: Ints
    sizes: Ints

    @classmethod
    def of(cls, strings: Iterable[str]) -> Cells:
        """Equal cells share their text, as a workbook's do, lest a small one fill the memory."""
        distinct: dict[str, int] = defaultdict(count().__next__)
        which = np.fromiter(map(distinct.__getitem__, strings), np.int32)
        text = "\0".join([*distinct, ""]).encode()
        ends = np.flatnonzero(np.frombuffer(text, np.uint8) == 0)
        sizes = np.diff(ends, prepend=-1) - 1
        return cls(
            text + PADDING, (ends - sizes).astype(np.uint32)[which], sizes.astype(np.int32)[which]
        )

    @classmethod
    def alternating(cls, columns: Sequence[Cells]) -> Cells:
        """The cells of some columns of one table, row by row."""
        begins, sizes = zip(*((own.begins, own.sizes) for own in columns), strict=True)
        return cls(columns[0].text, np.column_stack(begins).ravel(), np.column_stack(sizes).ravel())

    def __len__(self) -> int:
        return len(self.begins)

    @overload
    def __getitem__(self, where: int) -> str: ...
    @overload
    def __getitem__(self, where: slice | Flags | Ints) -> Cells: ...
    def __getitem__(self, where: int | slice | Flags | Ints) -> str | Cells:
        if isinstance(where, slice | np.ndarray):
            return Cells(self.text, self.begins[where], self.sizes[where])
        begin = self.begins.item(where)
        return self.text[begin : begin + self.sizes.item(where)].decode()

    def __iter__(self) -> Iterator[str]:
        return chain.from_iterable(map(Cells.strings, self.batches()))

    def __contains__(self, cell: object) -> bool:
        if cell == "":
            return not self.sizes.all()
        return isinstance(cell, str) and bool(self.among({cell}).any())

    def batches(self) -> Iterator[Cells]:
        size = _FEW if self._are_long() else BATCH
        return (self[i : i + size] for i in range(0, len(self), size))

    def strings(self) -> list[str]:
        return self.joined().decode().split("\0") if len(self) else []

    def joined(self) -> bytes:
        """The cells, with NUL between them."""
        if len(self) <= _FEW or self._are_long():
            places = zip(self.begins.tolist(), self.sizes.tolist(), strict=True)
            return b"\0".join([self.text[begin : begin + size] for begin, size in places])
        steps = self.sizes + 1
        ends = steps.cumsum()
        sources = np.repeat(self.begins - (ends - steps), steps)
        sources += np.arange(len(sources))
        joined = self._bytes.take(sources)
        joined[ends - 1] = 0
        return joined[:-1].tobytes()

    def word(self, i: int) -> Array:
        """The i-th eight bytes of each cell as one number, with zeros past the cell's end."""
        last = len(self.text) - 8
        words: Array = np.ndarray(last + 1, "<u8", self.text, strides=1)
        begins = np.minimum(self.begins + 8 * i, last) if i else self.begins
        found: Array = words[begins.astype(np.intp)]
        found &= _FIRST_BYTES.take(self.sizes - 8 * i, mode="clip")
        return found

    def among(self, names: Collection[str]) -> Flags:
        """Which cells are one of these."""
        found = np.empty(len(self), dtype=bool)
        wanted = words_of(names)
        for start in range(0, len(self), BATCH):
            batch = self[start : start + BATCH]
            near = np.isin(batch.word(0), wanted, kind="sort")
            if (longer := near & (batch.sizes >= 8)).any():
                near[longer] = list(map(names.__contains__, batch[longer]))
            found[start : start + BATCH] = near
        return found

    def start_with(self, character: str) -> Flags:
        """`character` is one of ASCII."""
        found: Flags = (self._bytes[self.begins] == ord(character)) & (self.sizes > 0)
        return found

    def may_have(self, sign: str) -> bool:
        return sign.encode() in self.text

    def having(self, sign: str) -> Iterator[str]:
        """The cells that contain `sign`."""
        for batch in self.batches() if len(self) <= 2 * BATCH or self.may_have(sign) else ():
            if sign.encode() in batch.joined():
                yield from (cell for cell in batch if sign in cell)

    def replaced(self, where: Ints, new: Cells) -> Cells:
        begins, sizes = self.begins.copy(), self.sizes.copy()
        begins[where], sizes[where] = new.begins + len(self.text), new.sizes
        return Cells(self.text + new.text, begins, sizes)

    @property
    def _bytes(self) -> Array:
        return np.frombuffer(self.text, np.uint8)

    def _are_long(self) -> bool:
        return int(self.sizes.sum(dtype=np.int64)) > _LONG * len(self)
