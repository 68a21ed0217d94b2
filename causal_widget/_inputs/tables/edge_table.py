"""A table as an edge list, with or without a header."""

import re
from dataclasses import replace

from ..._base.errors import graph_error, line
from ..._base.messages import Message, listing
from ..arrays import counts_rows
from ..limits import check_limit
from ..options import Weight
from ..raw import RawEdges
from .cells import is_number, is_text
from .edge_columns import read_columns
from .grid import Grid
from .headers import is_endpoint, is_known_header, is_mark, is_sign, is_spare, mostly

# Headers that could also be the names of two nodes.
_NUMBERED_HEADER = re.compile(
    r"(v|var|variable|node|vertex|gene|ノード|変数)[ _.]?[12ab１２]", re.I
)


def read(grid: Grid, weight: Weight, *, spaced: bool) -> RawEdges:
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
