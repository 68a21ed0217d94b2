"""A table's cells, held compactly, without the blank rows, margins and comments around them."""

from __future__ import annotations

from array import array
from collections import Counter
from collections.abc import Iterable, Iterator, Set
from dataclasses import dataclass, replace
from typing import TypeAlias

import numpy as np

from ..._base.types import Array, Flags, Ints
from ..limits import LIMITS, check_limit
from .cells import is_text
from .headers import is_known_header

# A line number and its cells.
Row: TypeAlias = tuple[int, list[str]]

_MOST_SHARED_CELLS = 2**22
# Room for titles, a header and remarks, beside a row for each edge.
_MOST_OTHER_ROWS = 1000


@dataclass(frozen=True)
class Grid:
    """All cells in one array, since a list for each row would take several times the memory.

    A row's `length` runs to its last filled cell, and its `width` to the last that was written.
    """

    cells: Array
    starts: Ints
    lengths: Ints
    widths: Ints
    lines: Ints

    @classmethod
    def of(cls, numbered: Iterable[Row]) -> Grid:
        cells: list[str] = []
        shapes = array("i")
        shared: dict[str, str] = {}  # equal cells are one string
        share, written, checked = shared.setdefault, 0, 0
        for number, row in numbered:
            width = len(row)
            while row and not row[-1]:
                row.pop()
            if row or width > 1:
                cells.extend(map(share, row, row))
                shapes.extend((len(row), width, number))
                written += width
            if written > checked:
                checked = min(written + 2**16, LIMITS["cells"])
                check_limit("cells", written)
                check_limit("edges", len(shapes) // 3 - _MOST_OTHER_ROWS)
                if len(shared) > _MOST_SHARED_CELLS:
                    share = shared.get
        lengths, widths, lines = np.frombuffer(shapes, np.intc).reshape(-1, 3).T
        starts = lengths.cumsum(dtype=np.int32) - lengths
        return cls(np.fromiter(cells, object, len(cells)), starts, lengths, widths, lines)

    def __len__(self) -> int:
        return len(self.starts)

    def __iter__(self) -> Iterator[list[str]]:
        return map(self.row, range(len(self)))

    @property
    def width(self) -> int:
        return int(self.lengths.max(initial=0))

    def row(self, i: int, width: int = 0) -> list[str]:
        """The row up to its last filled cell, or with blanks up to `width`."""
        row: list[str] = self.cells[self.starts[i] : self.starts[i] + self.lengths[i]].tolist()
        return row + [""] * (width - len(row))

    def column(self, j: int) -> list[str]:
        cells, filled = np.full(len(self), "", dtype=object), self.lengths > j
        cells[filled] = self.cells[self.starts[filled] + j]
        column: list[str] = cells.tolist()
        return column

    def __getitem__(self, rows: slice | Flags | Ints) -> Grid:
        parts = (self.starts, self.lengths, self.widths, self.lines)
        return Grid(self.cells, *(part[rows] for part in parts))

    def from_column(self, j: int) -> Grid:
        lengths = (self.lengths - j).clip(min=0)
        return replace(self, starts=self.starts + j, lengths=lengths, widths=self.widths - j)

    def mentions(self, names: Set[str], columns: int = 50) -> bool:
        """Whether any of these names stands in the first columns."""
        return bool(names) and any(
            not names.isdisjoint(self.column(j)) for j in range(min(columns, self.width))
        )

    def without_margin(self) -> Grid:
        margin = next((j for j in range(self.width) if any(self.column(j))), 0)
        return self.from_column(margin) if margin else self

    def without_comments(self, *, spaced: bool) -> Grid:
        """A row as wide as the others is no comment, but data whose first name starts with #."""
        flagged = np.fromiter((cell[:1] == "#" for cell in self.column(0)), bool, len(self))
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
                grid.cells[grid.starts[last]] = header[0]
                grid.lengths[last] = widths[last] = usual
                flagged[last] = False

        def is_comment(i: int) -> bool:
            first, is_odd = self.row(i)[0], widths[i] != usual
            if spaced:
                return bool(is_odd or first == "#")
            return bool(is_odd and (widths[i] == 1 or first.startswith("# ")))

        flagged[flagged] = list(map(is_comment, np.flatnonzero(flagged).tolist()))
        return grid[~flagged]
