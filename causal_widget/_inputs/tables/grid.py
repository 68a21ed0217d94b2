"""A table's cells, held compactly, without the blank rows, margins and comments around them."""

from __future__ import annotations

import io
from array import array
from collections import Counter
from collections.abc import Iterable, Iterator, Set
from dataclasses import dataclass, replace
from typing import TypeAlias

import numpy as np

from ..._base.types import Flags, Ints
from ..limits import LIMITS, check_limit
from .cells import is_text
from .headers import is_known_header
from .packed import BATCH, PADDING, Cells

# A line number and its cells.
Row: TypeAlias = tuple[int, list[str]]

# Room for titles, a header and remarks, beside a row for each edge.
_MOST_OTHER_ROWS = 1000


@dataclass(frozen=True)
class Block:
    """Some rows as they were written: all their cells, and each one's width and line number."""

    cells: Cells
    widths: Ints
    lines: Ints

    @classmethod
    def of(cls, numbered: Iterable[Row]) -> Block:
        shapes = array("i")

        def written() -> Iterator[str]:
            for number, row in numbered:
                check_limit("cells", len(row))
                shapes.extend((len(row), number))
                yield from row

        cells = Cells.of(written())
        return cls(cells, *np.frombuffer(shapes, np.intc).reshape(-1, 2).T)

    def trimmed(self) -> tuple[Cells, Ints, Ints, Ints]:
        """The cells, lengths, widths and lines, without empty lines or blanks at a row's end."""
        cells, lengths = self.cells, self.widths
        if not cells.sizes.all():
            ends, places = self.widths.cumsum(), np.arange(1, len(cells) + 1)
            last_filled = np.maximum.accumulate(np.append(0, places * (cells.sizes > 0)))[ends]
            lengths = (last_filled - (ends - self.widths)).clip(min=0)
            cells = cells[places <= np.repeat(last_filled, self.widths)]
        kept = (lengths > 0) | (self.widths > 1)
        return cells, lengths[kept], self.widths[kept], self.lines[kept]


@dataclass(frozen=True)
class Grid:
    """All cells in one sequence, since a list for each row would take several times the memory.

    A row's `length` runs to its last filled cell, and its `width` to the last that was written.
    """

    cells: Cells
    starts: Ints
    lengths: Ints
    widths: Ints
    lines: Ints

    @classmethod
    def of(cls, blocks: Iterable[Block], room: int) -> Grid:
        """`room` is at least the number of cells."""
        # Room that is never written takes no memory. Growing or joining arrays takes it twice.
        most_rows = min(room, LIMITS["edges"] + _MOST_OTHER_ROWS)
        begins, sizes = (np.empty(min(room, LIMITS["cells"]), t) for t in (np.uint32, np.int32))
        lengths, widths, lines = (np.empty(most_rows, np.int32) for _ in range(3))
        text, written, places, rows = io.BytesIO(), 0, slice(0, 0), slice(0, 0)
        for block in blocks:
            cells, *shapes = block.trimmed()
            places = slice(places.stop, places.stop + len(cells))
            rows = slice(rows.stop, rows.stop + len(shapes[0]))
            check_limit("cells", written := written + int(shapes[1].sum()))
            check_limit("edges", rows.stop - _MOST_OTHER_ROWS)
            begins[places], sizes[places] = cells.begins + text.tell(), cells.sizes
            lengths[rows], widths[rows], lines[rows] = shapes
            text.write(cells.text)
        for part in (begins, sizes):
            part.resize(places.stop, refcheck=False)
        for part in (lengths, widths, lines):
            part.resize(rows.stop, refcheck=False)
        starts = lengths.cumsum(dtype=np.int32) - lengths
        return cls(Cells(text.getvalue() or PADDING, begins, sizes), starts, lengths, widths, lines)

    @classmethod
    def of_rows(cls, numbered: Iterable[Row]) -> Grid:
        block = Block.of(numbered)
        return cls.of([block], len(block.cells))

    def __len__(self) -> int:
        return len(self.starts)

    def __iter__(self) -> Iterator[list[str]]:
        return map(self.row, range(len(self)))

    @property
    def width(self) -> int:
        return int(self.lengths.max(initial=0))

    def row(self, i: int, width: int = 0) -> list[str]:
        """The row up to its last filled cell, or with blanks up to `width`."""
        start = self.starts.item(i)
        row = self.cells[start : start + self.lengths.item(i)].strings()
        return row + [""] * (width - len(row))

    def column(self, j: int) -> Cells:
        filled, steps = self.lengths > j, np.diff(self.starts)
        if len(steps) and filled.all() and steps.min() == steps.max() > 0:  # a view will do
            return self.cells[self.starts[0] + j :: steps[0]][: len(self)]
        return self._cells_at(self.starts + j, filled)

    def padded(self, width: int) -> Cells:
        """The first `width` cells of each row in turn, with blanks where it has fewer."""
        across = np.arange(width)
        places, filled = self.starts[:, None] + across, self.lengths[:, None] > across
        return self._cells_at(places.ravel(), filled.ravel())

    def _cells_at(self, places: Ints, filled: Flags) -> Cells:
        if filled.all():
            return self.cells[places]
        blanks = np.zeros(len(places), np.uint32), np.zeros(len(places), np.int32)
        cells, found = Cells(self.cells.text, *blanks), self.cells[places[filled]]
        cells.begins[filled], cells.sizes[filled] = found.begins, found.sizes
        return cells

    def places(self) -> Ints:
        """Where the rows' cells are in `cells`."""
        shifts = self.starts - (self.lengths.cumsum(dtype=np.int32) - self.lengths)
        places: Ints = np.repeat(shifts, self.lengths)
        places += np.arange(len(places), dtype=np.int32)
        return places

    def batches(self, width: int) -> Iterator[tuple[int, Grid]]:
        """A few rows of this width at a time, after the position of the first."""
        step = 1 + BATCH // max(width, 1)
        return ((i, self[i : i + step]) for i in range(0, len(self), step))

    def having(self, sign: str) -> Iterator[str]:
        """The cells that contain `sign`."""
        for _, rows in self.batches(self.width) if self.cells.may_have(sign) else ():
            yield from self.cells[rows.places()].having(sign)

    def __getitem__(self, rows: slice | Flags | Ints) -> Grid:
        parts = (self.starts, self.lengths, self.widths, self.lines)
        return Grid(self.cells, *(part[rows] for part in parts))

    def from_column(self, j: int) -> Grid:
        lengths = (self.lengths - j).clip(min=0)
        return replace(self, starts=self.starts + j, lengths=lengths, widths=self.widths - j)

    def mentions(self, names: Set[str], columns: int = 50) -> bool:
        """Whether any of these names stands in the first columns."""
        return bool(names) and any(
            self.column(j).among(names).any() for j in range(min(columns, self.width))
        )

    def without_margin(self) -> Grid:
        margin = next((j for j in range(self.width) if self.column(j).sizes.any()), 0)
        return self.from_column(margin) if margin else self

    def without_comments(self, *, spaced: bool) -> Grid:
        """A row as wide as the others is no comment, but data whose first name starts with #."""
        flagged = self.column(0).start_with("#")
        if flagged.all() or not flagged.any():
            return self
        body, widths = self[~flagged], self.widths.copy()
        usual = Counter(body.widths[:200].tolist()).most_common(1)[0][0]
        grid = replace(self, starts=self.starts.copy(), lengths=self.lengths.copy(), widths=widths)
        # numpy.savetxt and SNAP write the header as the last comment above the data.
        if (last := int(flagged.argmin()) - 1) >= 0:
            first, *rest = self.row(last)
            header = [first[1:].strip(), *rest] if first != "#" else rest
            is_matrix = len(body) == usual and not any(map(is_text, body.row(0)))
            names_columns = len(header) == usual and (is_matrix or is_known_header(header))
            if names_columns and (spaced or first.startswith("# ")):
                grid.starts[last] += first == "#"
                cells = grid.cells.replaced(grid.starts[[last]], Cells.of(header[:1]))
                grid = replace(grid, cells=cells)
                grid.lengths[last] = widths[last] = usual
                flagged[last] = False

        def is_comment(i: int) -> bool:
            first, is_odd = self.row(i)[0], widths[i] != usual
            if spaced:
                return bool(is_odd or first == "#")
            return bool(is_odd and (widths[i] == 1 or first.startswith("# ")))

        flagged[flagged] = list(map(is_comment, np.flatnonzero(flagged).tolist()))
        return grid[~flagged]
