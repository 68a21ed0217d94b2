"""Rows of cells, from text or a workbook: finding the table, and telling what it holds."""

import re
from collections import Counter

from ..._base.errors import refusal
from ..._base.messages import Message, quote
from ..raw import Raw, with_notes
from . import edge_table, matrix_table
from .cells import is_text
from .grid import Grid, Row
from .headers import is_known_header, is_mark

_MOST_TITLE_ROWS = 20
_FOOTER = re.compile(r"(total|sum|合計|計)$|(sources?|notes?|出典|出所|注)\s*[:：]|※", re.I)


def read_table(rows: list[Row], shape: str | None = None, *, spaced: bool = False) -> Raw:
    """`shape` is "matrix" or "edgelist" when the user has said which it is."""
    if shape != "edgelist" and (blanks := matrix_table.read_mostly_blank(rows)):
        return blanks
    filled = Grid.of(rows)
    grid = filled.without_comments(spaced=spaced)
    comments = len(filled.rows) - len(grid.rows)
    if not grid.rows:
        raise refusal("error.empty")
    notes: list[str] = [Message("note.comments", count=comments)] if comments else []
    if (end := _table_end(grid)) < len(grid.rows):
        notes.append(Message("warning.footer", text=quote(" ".join(grid.rows[end]).strip())))
        grid = grid.only(range(end))
    if start := _table_start(grid, spaced):
        notes.append(Message("note.title", count=start, text=quote(" ".join(grid.rows[0]).strip())))
    grid = grid.from_row(start)
    if shape == "matrix" or (shape is None and matrix_table.is_matrix(grid)):
        return with_notes(matrix_table.read(grid), notes)
    return with_notes(edge_table.read(grid, spaced=spaced), notes)


def _table_end(grid: Grid) -> int:
    """Where a total or a remark starts: last rows that read as one, and name no node."""
    end = len(grid.rows)
    while end > max(2, len(grid.rows) - 3):
        row = grid.rows[end - 1]
        is_prose = len(row) == 1 and " " in row[0] and grid.lines[end - 1] > grid.lines[end - 2] + 1
        if not (is_prose or _FOOTER.match(row[0])) or is_mark("".join(row[1:2])):
            break
        names = set(filter(is_text, row))
        if any(names.intersection(above) for above in grid.rows[: end - 1]):
            break
        end -= 1
    # Graph.save lists isolated nodes last, whatever their names.
    return len(grid.rows) if "mark" in grid.rows[0] else end


def _table_start(grid: Grid, spaced: bool) -> int:
    """How many rows of titles stand above the table."""
    top = grid.rows[:_MOST_TITLE_ROWS]
    for i in range(len(top)):
        if matrix_table.has_labels_on_both_sides(grid, i):
            return i
    usual = Counter(map(len, grid.rows[:200])).most_common(1)[0][0]
    for i, row in enumerate(top):
        # In spaced text a title falls apart into words, which may include "from" and "to".
        fits = len(row) - usual in (-1, 0) if spaced else len(row) <= 50
        if fits and is_known_header(row) and _could_be_titles(grid, i):
            return i
    for i, row in enumerate(top[: len(grid.rows) - 1]):
        words = sum(map(is_text, row))
        alone = words == sum(map(bool, row)) == 1 and usual > 1
        prose = spaced and 2 * words > len(row) and len(row) - usual not in (-1, 0)
        if not (alone or prose) or not _could_be_titles(grid, i + 1, lone_cells_too=True):
            return i
    return 0


def _could_be_titles(grid: Grid, count: int, *, lone_cells_too: bool = False) -> bool:
    """The first rows are not titles if they start with a node of the rows below."""
    above = {row[0] for row in grid.rows[:count] if row[0] and (lone_cells_too or len(row) > 1)}
    return not above or not any(above.intersection(row[:3]) for row in grid.rows[count:])
