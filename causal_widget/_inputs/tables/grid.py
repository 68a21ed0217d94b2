"""A table's cells, without the blank rows, margins and comments around them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Set
from dataclasses import dataclass, replace
from typing import TypeAlias

import numpy as np

from ..._base.types import Array, Flags, Ints
from ..limits import check_limit
from .cells import MISSING, is_text
from .headers import is_known_header

# A line number and its cells.
Row: TypeAlias = tuple[int, list[str]]


@dataclass(frozen=True)
class Grid:
    """A row's `length` runs to its last filled cell, and its `width` to the last one written."""

    # Strings, with blanks where a row is short.
    cells: Array
    lengths: Ints
    widths: Ints
    lines: Ints
    # The words that may stand for a blank. One that is ever in quotation marks is a name.
    missing: tuple[str, ...] = MISSING

    @classmethod
    def of(cls, cells: Array, widths: Ints | None, lines: Ints) -> Grid:
        """Without `widths`, no row ends in a blank that was written."""
        lengths, is_short = np.full(len(cells), cells.shape[1], np.int32), cells[:, -1] == ""
        filled = cells[is_short, ::-1] != ""
        lengths[is_short] = (cells.shape[1] - filled.argmax(axis=1)) * filled.any(axis=1)
        grid = cls(cells, lengths, lengths if widths is None else widths, lines)
        kept = (lengths > 0) | (grid.widths > 1)
        return grid if kept.all() else grid[kept]

    @classmethod
    def of_rows(cls, numbered: Iterable[Row]) -> Grid:
        """Make the grid of a sheet, whose blank cells are all there."""
        rows = dict(numbered)
        width = max(map(len, rows.values()), default=1)
        check_limit("cells", width * len(rows))
        cells = np.full((len(rows), width), "", dtype=object)
        for i, row in enumerate(rows.values()):
            cells[i, : len(row)] = row
        return cls.of(cells, np.full(len(rows), width), np.array(list(rows), dtype=int))

    def __len__(self) -> int:
        return len(self.cells)

    def __iter__(self) -> Iterator[list[str]]:
        return map(self.row, range(len(self)))

    def __getitem__(self, rows: slice | Flags | Ints) -> Grid:
        cells, lengths, widths, lines = self.cells, self.lengths, self.widths, self.lines
        return Grid(cells[rows], lengths[rows], widths[rows], lines[rows], self.missing)

    @property
    def width(self) -> int:
        return int(self.lengths.max(initial=0))

    def row(self, i: int, width: int = 0) -> list[str]:
        """The row up to its last filled cell, or with blanks up to `width`."""
        row: list[str] = self.cells[i, : self.lengths[i]].tolist()
        return row + [""] * (width - len(row))

    def column(self, j: int) -> list[str]:
        return self.cells[:, j].tolist() if j < self.cells.shape[1] else [""] * len(self)

    def from_column(self, j: int) -> Grid:
        lengths = (self.lengths - j).clip(min=0)
        return replace(self, cells=self.cells[:, j:], lengths=lengths, widths=self.widths - j)

    def mentions(self, names: Set[str], columns: int = 50) -> bool:
        """Whether any of these names stands in the first columns."""
        return bool(names) and not names.isdisjoint(self.cells[:, :columns].flat)

    def without_margin(self) -> Grid:
        return self.from_column(next((j for j in range(self.width) if any(self.cells[:, j])), 0))

    def without_comments(self, *, spaced: bool) -> Grid:
        """A row as wide as the others is no comment, but data whose first name starts with #."""
        marked = {cell for cell in set(self.cells[:, 0]) if cell[:1] == "#"}
        if not marked or (flagged := np.array([c in marked for c in self.column(0)])).all():
            return self
        body = self[~flagged]
        usual = Counter(body.widths[:200].tolist()).most_common(1)[0][0]
        grid = self[np.arange(len(self))]  # a copy
        # numpy.savetxt and SNAP write the header as the last comment above the data.
        if (last := int(flagged.argmin()) - 1) >= 0:
            first, *rest = self.row(last)
            header = [first[1:].strip(), *rest] if first != "#" else rest
            is_matrix = len(body) == usual and not any(map(is_text, body.row(0)))
            names_columns = len(header) == usual and (is_matrix or is_known_header(header))
            if names_columns and (spaced or first.startswith("# ")):
                grid.cells[last] = header + [""] * (self.cells.shape[1] - usual)
                grid.lengths[last] = grid.widths[last] = usual
                flagged[last] = False

        def is_comment(i: int) -> bool:
            row, is_odd = self.row(i), self.widths[i] != usual
            if spaced:
                is_edge = len(row) == 2 and body.mentions(set(filter(is_text, row)))
                return bool(row[0] == "#" or (is_odd and not is_edge))
            return bool(is_odd and (self.widths[i] == 1 or row[0].startswith("# ")))

        flagged[flagged] = list(map(is_comment, np.flatnonzero(flagged).tolist()))
        return grid[~flagged]
