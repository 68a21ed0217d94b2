"""A table's rows without the blank rows, blank columns and comments around them."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from typing import TypeAlias

from ..cells import is_text
from ..edge_columns import is_known_header

# A line number and its cells.
Row: TypeAlias = tuple[int, list[str]]


@dataclass(frozen=True)
class Grid:
    """Rows end at their last filled cell. `widths` says how many cells each was written with."""

    rows: list[list[str]]
    lines: list[int]
    widths: list[int]

    @classmethod
    def of(cls, numbered: list[Row], *, spaced: bool) -> tuple[Grid, int]:
        """The grid, and how many comment lines were left out."""
        grid = cls([], [], [])
        for number, row in numbered:
            width = len(row)
            while row and not row[-1]:
                row.pop()
            if row:
                grid.rows.append(row)
                grid.lines.append(number)
                grid.widths.append(width)
        comments = grid._drop_comments(spaced)
        return grid, comments

    def _drop_comments(self, spaced: bool) -> int:
        flagged = {i for i, row in enumerate(self.rows) if row[0].startswith("#")}
        body = [i for i in range(min(len(self.rows), len(flagged) + 200)) if i not in flagged]
        if not flagged or not body:
            return 0
        usual = Counter(len(self.rows[i]) for i in body).most_common(1)[0][0]
        # numpy.savetxt and SNAP write the header as the last comment above the data.
        if (last := body[0] - 1) in flagged:
            first, *rest = self.rows[last]
            header = [first[1:].strip(), *rest] if first != "#" else rest
            is_numeric = not any(map(is_text, self.rows[body[0]]))
            names_columns = is_known_header(header) or (is_numeric and usual > 3 - (not spaced))
            if len(header) == usual and names_columns and (spaced or first.startswith("# ")):
                self.rows[last] = header
                self.widths[last] = usual
                flagged.remove(last)
        # A row as wide as the others is data whose first name starts with #.
        drop = {
            i for i in flagged if len(self.rows[i]) != usual or (spaced and self.rows[i][0] == "#")
        }
        if not spaced:
            drop = {i for i in drop if len(self.rows[i]) == 1 or self.rows[i][0].startswith("# ")}
        for column in (self.rows, self.lines, self.widths):
            column[:] = [entry for i, entry in enumerate(column) if i not in drop]  # type: ignore[assignment]
        return len(drop)

    def from_row(self, start: int) -> Grid:
        """The rows from `start` on, without the blank columns on their left."""
        rows, widths = self.rows[start:], self.widths[start:]
        if not any(row[0] for row in rows):
            margin = min(next(i for i, cell in enumerate(row) if cell) for row in rows)
            rows, widths = [row[margin:] for row in rows], [width - margin for width in widths]
        return Grid(rows, self.lines[start:], widths)
