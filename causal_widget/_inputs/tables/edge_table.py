"""A table as an edge list, with or without a header."""

import re
from collections.abc import Sequence
from dataclasses import replace

from ..._base.errors import line, refusal
from ..._base.messages import Message, listing
from ..arrays import counts_rows
from ..limits import check_limit
from ..raw import RawEdges
from .cells import is_number, is_text
from .edge_columns import read_columns
from .grid import Grid
from .headers import is_known_header, is_mark, is_sign, mostly

# Headers that could also be the names of two nodes.
_NUMBERED_HEADER = re.compile(
    r"(v|var|variable|node|vertex|gene|ノード|変数)[ _.]?[12ab１２]", re.I
)


def read(grid: Grid, *, spaced: bool) -> RawEdges:
    rows, lines = grid.rows, grid.lines
    has_header, unclear = _has_header(rows, spaced)
    header = list(rows[0]) if has_header else None
    rows, lines = rows[has_header:], lines[has_header:]
    if header and is_known_header(header) and header in rows:
        # Files that were joined end to end repeat their header. In a list that has nodes of the
        # same names, the row is an edge.
        others = [row for row in rows if row != header]
        if others and not any(set(header).intersection(row) for row in others):
            lines = [number for number, row in zip(lines, rows, strict=True) if row != header]
            rows = others
    if header and rows and all(len(row) > len(header) and row[0].isdigit() for row in rows):
        header.insert(0, "")  # R gives its column of row numbers no header
    width = len(header) if header else max(map(len, rows))
    expected = width if header else min(width, grid.widths[0])
    for i, row in enumerate(rows):
        # Without a header, a row that lacks its separators may have lost any of its cells.
        if len(row) > expected or (not header and 1 < grid.widths[i] < expected):
            raise refusal("error.row_length", line(lines[i]), found=len(row), expected=expected)
    check_limit("cells", width * len(rows))
    columns = [[row[i] if len(row) > i else "" for row in rows] for i in range(width)]
    raw = read_columns(header, columns, lambda i: line(lines[i]))
    if unclear:
        key = "warning.header" if has_header else "warning.no_header"
        raw = replace(raw, notes=(Message(key, cells=listing(grid.rows[0])), *raw.notes))
    return raw


def _has_header(rows: Sequence[list[str]], spaced: bool) -> tuple[bool, bool]:
    """Whether the first row is a header, and whether that is only a guess."""
    first, below = rows[0], rows[1:201]
    if is_known_header(first) or first[0] == "":
        return True, False
    if any(map(is_mark, first)) or any(map(is_sign, first[2:])) or not below:
        return False, False
    if first[0] == "0" and counts_rows(first):
        # pandas heads unnamed columns 0, 1, …, which among numbered nodes is an edge too.
        is_header = first in below or mostly([row[0] for row in below], is_text)
        return is_header, not (is_header or spaced)
    names = {cell for cell in first[:2] if is_text(cell)}
    if names and any(names.intersection(row) for row in rows[1:]):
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
