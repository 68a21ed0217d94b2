"""A table's rows without the blank rows, blank columns and comments around them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

from .cells import is_text
from .headers import is_known_header

# A line number and its cells.
Row: TypeAlias = tuple[int, list[str]]


@dataclass(frozen=True)
class Grid:
    """Rows end at their last filled cell. `widths` says how many cells each was written with."""

    rows: list[list[str]]
    lines: list[int]
    widths: list[int]

    @classmethod
    def of(cls, numbered: list[Row]) -> Grid:
        grid = cls([], [], [])
        for number, row in numbered:
            width = len(row)
            while row and not row[-1]:
                row.pop()
            if row:
                grid.rows.append(row)
                grid.lines.append(number)
                grid.widths.append(width)
        return grid

    def only(self, kept: Sequence[int]) -> Grid:
        return Grid(
            [self.rows[i] for i in kept],
            [self.lines[i] for i in kept],
            [self.widths[i] for i in kept],
        )

    def without_comments(self, *, spaced: bool) -> Grid:
        """A row as wide as the others is no comment, but data whose first name starts with #."""
        flagged = {i for i, row in enumerate(self.rows) if row[0].startswith("#")}
        if not flagged or len(flagged) == len(self.rows):
            return self
        body = [i for i in range(len(self.rows)) if i not in flagged]
        usual = Counter(self.widths[i] for i in body[:200]).most_common(1)[0][0]
        # numpy.savetxt and SNAP write the header as the last comment above the data.
        if (last := body[0] - 1) in flagged:
            first, *rest = self.rows[last]
            header = [first[1:].strip(), *rest] if first != "#" else rest
            is_matrix = len(body) == usual and not any(map(is_text, self.rows[body[0]]))
            names_columns = len(header) == usual and (is_matrix or is_known_header(header))
            if names_columns and (spaced or first.startswith("# ")):
                self.rows[last], self.widths[last] = header, usual
                flagged.remove(last)

        def is_comment(i: int) -> bool:
            first, is_odd = self.rows[i][0], self.widths[i] != usual
            if spaced:
                return is_odd or first == "#"
            return is_odd and (self.widths[i] == 1 or first.startswith("# "))

        return self.only([i for i in range(len(self.rows)) if not (i in flagged and is_comment(i))])

    def from_row(self, start: int) -> Grid:
        """The rows from `start` on, without the blank columns on their left."""
        rows, widths = self.rows[start:], self.widths[start:]
        if not any(row[0] for row in rows):
            margin = min(next(i for i, cell in enumerate(row) if cell) for row in rows)
            rows, widths = [row[margin:] for row in rows], [width - margin for width in widths]
        return Grid(rows, self.lines[start:], widths)
