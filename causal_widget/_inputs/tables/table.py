"""Rows of cells, from text or a workbook: finding the table, and telling what it holds."""

import re
from collections import Counter
from dataclasses import replace

from ..._base.errors import graph_error, line
from ..._base.messages import Message, at, listing
from .. import comparisons
from ..arrays import check_no_remarks, counts_rows
from ..limits import check_limit
from ..raw import Raw, RawEdges, Weight, with_notes
from . import matrix
from .cells import is_number, is_text
from .edge_list import read_columns
from .grid import Grid
from .headers import (
    direction_notes,
    is_comparison_header,
    is_endpoint,
    is_known_header,
    is_mark,
    is_sign,
    is_spare,
    mostly,
)

MOST_TITLE_ROWS = 20
_BETWEEN_NODES = re.compile(r"\s*(?:-*>|→|[,;\s])\s*")
_TOTAL = re.compile("total|sum|合計|計", re.I)
_COUNT = re.compile(r"$|[-+−]?[.,]?\d|\u2063")
_REMARK = re.compile(r"(sources?|notes?|出典|出所|注)\s*[:：]|※", re.I)

# Headers that could also be the names of two nodes.
_NUMBERED_HEADER = re.compile(
    r"(v|var|variable|node|vertex|gene|ノード|変数)[ _.]?[12ab１２]", re.I
)


def read_table(
    written: Grid, shape: str | None = None, weight: Weight = None, *, spaced: bool = False
) -> Raw:
    """`shape` is "matrix" or "edgelist" when the user has said which it is."""
    if shape != "edgelist" and (blanks := matrix.read_mostly_blank(written)):
        return blanks
    filled = written if written.lengths.all() else written[written.lengths > 0]
    grid = filled.without_comments(spaced=spaced)
    if not len(grid):
        raise graph_error("error.empty")
    if is_comparison_header(grid.row(0)):
        rows = [dict(zip(grid.row(0), row, strict=False)) for row in grid[1:]]
        raise comparisons.in_rows(rows, list(map(line, grid.lines[1:].tolist())))
    comments = len(filled) - len(grid)
    notes: list[str] = [Message("note.comments", count=comments)] if comments else []
    if (end := _table_end(grid)) < len(grid):
        notes.append(at(line(int(grid.lines[end])), Message("warning.footer")))
        grid = grid[:end]
    if start := _table_start(grid, spaced):
        notes.append(Message("note.title", count=start))
    if shape != "edgelist" and len(own := grid[start:]) < own.width:
        check_no_remarks(
            own.row(0, own.width)[1:], own[1:].column(0), own[1:].from_column(1).column
        )
    if shape != "edgelist" and (side := matrix.label_column(grid, start)) is not None:
        notes += _axis_titles(grid, start, side)
        return with_notes(matrix.read(grid[start:].from_column(side)), notes)
    if len(grid) == 1 and not (header := grid.row(0))[0] and not is_known_header(header):
        raise graph_error("error.not_square", rows=0, columns=len(header) - 1)
    grid = grid[start:].without_margin()
    if shape != "edgelist":
        grid = matrix.with_ticks_as_numbers(grid)
    if shape == "matrix" or (shape is None and matrix.is_matrix(grid)):
        if matrix.has_corner(grid):
            notes += direction_notes(corner=grid.row(0)[0])
        return with_notes(matrix.read(grid), notes)
    return with_notes(_read_edges(grid, weight, spaced=spaced), notes)


def is_clearly_a_graph(written: Grid) -> bool:
    """Whether it has an edge list's header, or a matrix's labels on both sides."""
    grid = written[written.lengths > 0]
    grid = grid[: _table_end(grid)]
    return any(
        is_known_header(row) or matrix.label_column(grid, i) is not None
        for i, row in enumerate(grid[:MOST_TITLE_ROWS])
    )


def _axis_titles(grid: Grid, start: int, side: int) -> list[str]:
    """What the corner, and the titles above and beside a matrix's labels, say of its direction."""
    above = grid.row(start - 1, side + 1) if start else []
    beside = grid[start + 1 :].column(side - 1) if side else []
    return direction_notes(
        corner=grid.row(start)[side] if grid.lengths[start] > len(grid) - start - 1 else "",
        rows="".join(dict.fromkeys(beside)),
        columns="".join(dict.fromkeys(above[side + 1 :])),
        titles=[" ".join(row).strip() for row in grid[:start]],
    )


def _table_end(grid: Grid) -> int:
    """Where a total or a remark starts: last rows that read as one, and name no node."""
    end = len(grid)
    while end > max(2, len(grid) - 3):
        row = grid.row(end - 1)
        is_prose = len(row) == 1 and " " in row[0] and grid.lines[end - 1] > grid.lines[end - 2] + 1
        # A total has only numbers beside it. With a name there, the row is an edge.
        is_total = _TOTAL.fullmatch(row[0]) and all(_COUNT.match(cell) for cell in row[1:3])
        if not (is_prose or is_total or _REMARK.match(row[0])) or is_mark("".join(row[1:2])):
            break
        names = set(filter(is_text, row))
        if names.intersection(grid.row(0)) or grid[: end - 1].mentions(names):
            break
        end -= 1
    # Graph.save lists isolated nodes last, whatever their names.
    are_nodes = end and "mark" in grid.row(0) and (grid.lengths[end:] == 1).all()
    return len(grid) if are_nodes else end


def _table_start(grid: Grid, spaced: bool) -> int:
    """How many rows of titles stand above the table."""
    top = list(grid[:MOST_TITLE_ROWS])
    for i in range(len(top)):
        if matrix.label_column(grid, i) is not None:
            return i
    usual = Counter(grid.lengths[:200].tolist()).most_common(1)[0][0]
    for i, row in enumerate(top):
        # In spaced text a title falls apart into words, which may include "from" and "to".
        fits = len(row) - usual in (-1, 0) if spaced else len(row) <= 50
        if fits and is_known_header(row) and _could_be_titles(grid, i):
            return i
    for i, row in enumerate(top[: len(grid) - 1]):
        words = sum(map(is_text, row))
        alone = words == sum(map(bool, row)) == 1 and usual > 1
        prose = spaced and 2 * words > len(row) and len(row) - usual not in (-1, 0)
        if not (alone or prose) or not _could_be_titles(grid, i + 1, lone_cells_too=True):
            return i
    return 0


def _could_be_titles(grid: Grid, count: int, *, lone_cells_too: bool = False) -> bool:
    """The first rows are not titles if they start with a node of the rows below, or join one."""
    above = {row[0] for row in grid[:count] if row[0] and (lone_cells_too or len(row) > 1)}
    for row in grid[:count]:
        if len(words := _BETWEEN_NODES.split(" ".join(row).strip())) == 2:
            above |= set(filter(is_text, words)) - set(grid.row(count))
    return not grid[count:].mentions(above, 3)


def _read_edges(grid: Grid, weight: Weight, *, spaced: bool) -> RawEdges:
    has_header, unclear = _has_header(grid, spaced)
    header = grid.row(0) if has_header else None
    body = grid[has_header:]
    check_limit("edges", len(body))
    if header and is_known_header(header):
        body = _without_repeats(body, header)
    is_wider = header and len(body) and (body.lengths > len(header)).all()
    if header and is_wider and all(map(str.isdigit, body.column(0))):
        header.insert(0, "")  # R gives its column of row numbers no header
    width = len(header) if header else body.width
    expected = width if header else min(width, int(grid.widths[0]))
    faulty = body.lengths > expected
    if not header:  # a row that lacks its separators may have lost any of its cells
        faulty |= (body.widths > 1) & (body.widths < expected)
    if faulty.any():
        i = faulty.argmax()
        found = int(body.lengths[i])
        raise graph_error(
            "error.row_length", line(int(body.lines[i])), found=found, expected=expected
        )
    # A lone name without its separator may be a whole row that was written with another one.
    if width > 1 and "mark" not in (header or ()) and (is_lone := body.widths == 1).any():
        raise graph_error("error.missing_node", line(int(body.lines[is_lone.argmax()])))
    columns = [body.column(i) for i in range(width)]
    raw = read_columns(header, columns, lambda i: line(int(body.lines[i])), weight, grid.missing)
    if not len(body):
        raw = replace(raw, notes=(Message("warning.no_rows"),))
    if unclear:
        key = "warning.header" if has_header else "warning.no_header"
        raw = replace(raw, notes=(Message(key, cells=listing(grid.row(0))), *raw.notes))
    return raw


def _without_repeats(body: Grid, header: list[str]) -> Grid:
    """Files that were joined end to end repeat their header. Among such nodes it is an edge."""
    repeats = body.cells[:, 0] == header[0]
    repeats[repeats] = [row == header for row in body[repeats]]
    if not repeats.any() or repeats.all() or body[~repeats].mentions(set(header)):
        return body
    return body[~repeats]


def _has_header(grid: Grid, spaced: bool) -> tuple[bool, bool]:
    """Whether the first row is a header, and whether that is only a guess."""
    first, below = grid.row(0), list(grid[1:201])
    if is_known_header(first) or first[0] == "" or any(map(is_endpoint, first[2:])):
        return True, False
    if len(first) > 2 and any(map(is_spare, first[2:])) and not grid[1:].mentions(set(first)):
        return True, False
    if any(map(is_mark, first)) or any(map(is_sign, first[2:])) or not below:
        return False, False
    if first[0] == "0" and counts_rows(first):
        # pandas heads unnamed columns 0, 1, …, which among numbered nodes is an edge too.
        is_header = first in below or mostly([row[0] for row in below], is_text)
        return is_header, not (is_header or spaced)
    names = {cell for cell in first[:2] if is_text(cell)}
    if grid[1:].mentions(names):
        return False, False
    columns = [[row[i] for row in below if len(row) > i] for i in range(min(len(first), 50))]
    kinds = list(zip(first, columns, strict=False))
    if any(is_text(c) and (mostly(col, is_number) or mostly(col, is_mark)) for c, col in kinds):
        return True, False
    if any(is_number(cell) and not cell.isalpha() for cell in first):
        return False, False
    shapes = {_shape(cell) for column in columns for cell in column}
    alike = any(_shape(cell) in shapes for cell in first)
    if all(_NUMBERED_HEADER.fullmatch(cell) for cell in first[:2]) and not alike:
        return True, False
    # G1, G2, … under "Gene", "Partner" differ in kind, but the first row might still be nodes.
    return len(below) > 1 and len(shapes) == 1 and not alike, True


def _shape(cell: str) -> str:
    return re.sub(r"\d+", "0", cell)
