"""A table as a matrix, with labels on both sides, on one side, or on none."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..._base.errors import graph_error, line
from ..._base.progress import progress
from ..._graph.nodes import Nodes
from ..arrays import are_row_numbers, counts_rows, from_cells, from_dense, row_order
from ..limits import check_limit
from ..raw import RawMatrix
from .cells import DASHES, check_decimal_commas, is_node_number, is_number, is_text, tick, to_number
from .grid import Grid
from .headers import is_known_header, is_mark, mostly


def label_column(grid: Grid, start: int = 0) -> int | None:
    """The column that lists, below row `start`, the same distinct labels as that row does."""
    header, body = grid.row(start), grid[start + 1 :]
    count = len(body)
    margin = len(header) - count
    if count < 1 or margin < 0 or any(header[: max(margin - 1, 0)]):
        return None
    labels, side = header[margin:], max(margin - 1, 0)
    if count == 1 and margin and header[side]:  # an edge, and a row for its childless target
        return None
    if len(set(labels)) < count or set(body.column(side)) != set(labels):
        return None
    rows = [row[side + 1 : side + 31] for row in body[:30]]
    if count > 1:  # one "NO" is an edge's target
        rows = [[tick(cell) or cell for cell in row] for row in rows]
    cells = [cell for row in rows for cell in row]
    # A short edge list can have such labels by chance, but its second column is all names.
    seconds = [row[0] for row in rows if row]
    if seconds and all(map(is_text, seconds)) and DASHES.isdisjoint(seconds):
        return None
    values = [cell for cell in cells if cell not in DASHES]
    if mostly(values, is_text) or any(map(is_mark, values)):
        return None
    if margin == 0:  # R leaves out the corner
        return side if body.width > count else None
    # Among plain numbers only a long run of consecutive ones is surely labels.
    all_numbers = all(map(is_number, header[side:]))
    return side if not all_numbers or (count > 3 and counts_rows(labels)) else None


def has_corner(grid: Grid) -> bool:
    """Whether the first cell stands above row labels, and beside a label for each of them."""
    return len(grid) == grid.lengths[0] and mostly(grid[1:200].column(0), is_text)


def with_ticks_as_numbers(grid: Grid) -> Grid:
    """A square table of ○ and ×, or of yes and no, as 1 and 0. Its labels stay as they are."""
    if abs(len(grid) - grid.width) > 1 or is_known_header(grid.row(0)):
        return grid

    def are_ticks(cells: Sequence[str]) -> bool:
        return any(map(tick, cells)) and all(tick(c) or not c or c in DASHES for c in cells)

    top = not are_ticks(grid.row(0))
    left = not are_ticks(grid[top:].column(0))
    inner = grid[top:].from_column(left)
    if not are_ticks([cell for row in inner[:30] for cell in row]) or inner.width < 2:
        return grid
    cells = grid.cells.copy()
    cells[int(top) :, int(left) :] = np.frompyfunc(lambda c: tick(c) or c, 1, 1)(inner.cells)
    return replace(grid, cells=cells)


def is_matrix(grid: Grid) -> bool:
    """Whether the table is meant as a matrix, even a faulty one, rather than as an edge list."""
    first, count = grid.row(0), len(grid)
    if is_known_header(first, count - 1) or (
        count == 2 == len(first) and all(map(is_text, first)) and grid.row(1)[0] == first[1]
    ):
        return False
    side_is_text = mostly(grid[1:200].column(0), is_text)
    has_header = count > 1 and (first[0] == "" or any(map(is_text, first[side_is_text:])))
    sample = grid[has_header : has_header + 200]
    width = max(len(first), sample.width)
    columns = [sample.column(i) for i in range(min(width, 8))]
    texts = [i for i, column in enumerate(columns) if mostly(column, is_text)]
    if any(i > 0 for i in texts) or (width < 2 and texts):
        return False
    if texts or first[0] == "":  # row labels, then numbers
        relabelled = bool(texts) and has_header and not set(first).isdisjoint(columns[0])
        return relabelled or width > 4 or (count - has_header == width - 1 and count > 1)
    if width > 3:
        return not (has_header and count - 1 != width and _numbers_its_rows(grid))
    return _small_table_is_matrix(grid, has_header, width)


def _numbers_its_rows(grid: Grid) -> bool:
    return len(grid.row(0)) == 4 and counts_rows(grid[1:].column(0))


def _small_table_is_matrix(grid: Grid, has_header: bool, width: int) -> bool:
    """Two or three columns of numbers are a tiny matrix, or edges between numbered nodes."""
    rows = list(grid[has_header:1000])
    ends = [tuple(row[:2]) for row in rows]
    if not all(len(pair) == 2 and all(map(is_node_number, pair)) for pair in ends):
        return True
    # Real edge lists rarely repeat themselves, and real matrices rarely fill their diagonal.
    tidy_edges = len(set(ends)) == len(ends) and all(a != b for a, b in ends)
    numeric_header = not has_header and len(rows) == width + 1 and counts_rows(rows[0])
    body = rows[numeric_header:]
    if len(body) != width:
        binary = all(to_number(cell) in (-1, 0, 1) for row in rows for cell in row)
        return binary and not (tidy_edges and width == 2)
    if all(len(row) <= i or not to_number(row[i]) for i, row in enumerate(body)):
        if tidy_edges and numeric_header:
            raise graph_error("error.matrix_or_edges")
        return True
    if tidy_edges and len(body) == len(rows):
        raise graph_error("error.matrix_or_edges")
    return not tidy_edges


def read(grid: Grid) -> RawMatrix:
    first, count, width = grid.row(0), len(grid), grid.width
    both = label_column(grid) is not None
    below = grid[1:].column(0)
    side_is_text = mostly(below, is_text)
    has_header = (
        both
        or mostly(first[side_is_text:], is_text)
        or (first[0] == "" and count == width and all(first[1:]) and counts_rows(below))
        or (count == width + 1 and len(set(first)) == width and all(map(is_node_number, first)))
    )
    has_side = both or side_is_text
    if has_header and not has_side and count > 1 and counts_rows(below):
        has_side = first[0] == "" or width == count or width > len(first)
    labels = grid[has_header:].column(0) if has_side else None
    body = grid[has_header:].from_column(has_side)
    corner = has_side and (first[0] == "" or len(first) > len(body) or len(first) == width)
    header = first[corner:]
    size = len(header) if has_header else width - has_side
    if has_side and not has_header:  # the last columns may be blank
        size = max(size, min(len(body), int(body.widths.min())))
    _check_shape(body, size)

    nodes = Nodes.of(header) if has_header else Nodes.of(labels) if labels else Nodes(size)
    if has_header and labels and not are_row_numbers(labels, header):
        body = body[np.array(row_order(labels, nodes))]
    # Without labels, blank rows and columns that belong to the matrix look like a margin.
    return _from_text(body, nodes, blanks=has_header or has_side)


def read_mostly_blank(grid: Grid) -> RawMatrix | None:
    """A matrix with blanks for zeros and no row labels, whose blank rows therefore count."""
    wide = grid.widths > 1
    size = int(grid.widths[wide.argmax()]) if wide.any() else 0
    if not size or len(grid) > 2 * size + 20:
        return None
    written = grid[wide]
    if len(written) - size not in (0, 1) or (written.widths != size).any():
        return None
    header, body = written.row(0, size) if len(written) > size else [], written[-size:]
    if not all(header) or any(body.row(i, size)[i] for i in range(size)):
        return None
    if not (header or body.width) or is_known_header(header):
        return None
    cells = (tick(cell) or cell for row in body for cell in set(row) - {""})
    if not all(is_number(cell) and to_number(cell) for cell in cells):
        return None
    return _from_text(body, Nodes.of(header) if header else Nodes(size), blanks=True)


def _from_text(body: Grid, nodes: Nodes, *, blanks: bool) -> RawMatrix:
    check_decimal_commas(body.cells.ravel())
    rows = (body.row(i, nodes.count) for i in progress(range(len(body)), "reading"))
    return from_dense(from_cells(rows, nodes), nodes, blanks=blanks)


def _check_shape(body: Grid, size: int) -> None:
    check_limit("columns", size)
    # A short row is whole only if its separators are there.
    if (faulty := (body.lengths > size) | (body.widths < size)).any():
        i = faulty.argmax()
        found = int(max(body.lengths[i], min(body.widths[i], size)))
        raise graph_error("error.row_length", line(int(body.lines[i])), found=found, expected=size)
    if len(body) != size:
        raise graph_error("error.not_square", rows=len(body), columns=size)
