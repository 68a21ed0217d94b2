"""A table as a matrix, with labels on both sides, on one side, or on none."""

from itertools import chain

from ..._base.errors import line, refusal
from ..._graph.nodes import Nodes
from ..arrays import are_row_numbers, counts_rows, from_cells, from_dense, row_order
from ..limits import check_limit
from ..raw import RawMatrix
from .cells import check_decimal_commas, is_node_number, is_number, is_text, to_number
from .grid import Grid, Row
from .headers import is_known_header, is_mark, mostly


def has_labels_on_both_sides(grid: Grid, start: int = 0) -> bool:
    """Whether row `start` lists the same distinct labels as the first column below it."""
    header, count = grid.rows[start], len(grid.rows) - start - 1
    margin = len(header) - count
    if count < 1 or margin < 0 or any(header[: max(margin - 1, 0)]):
        return False
    labels, side = header[margin:], max(margin - 1, 0)
    body = grid.rows[start + 1 :]
    if len(set(labels)) < count or {row[side] for row in body if len(row) > side} != set(labels):
        return False
    cells = [cell for row in body[:30] for cell in row[side + 1 : side + 31]]
    # A short edge list can have such labels by chance, but its second column is all names.
    seconds = [row[side + 1] for row in body[:30] if len(row) > side + 1]
    if seconds and all(map(is_text, seconds)) and "-" not in seconds:
        return False
    if mostly(cells, is_text) or any(map(is_mark, set(cells) - {"-", "—", "–"})):
        return False
    if margin == 0:  # R leaves out the corner
        return any(len(row) > count for row in body)
    # Among plain numbers only a long run of consecutive ones is surely labels.
    all_numbers = all(map(is_number, header[side:]))
    return not all_numbers or (count > 3 and counts_rows(labels))


def is_matrix(grid: Grid) -> bool:
    """Whether the table is meant as a matrix, even a faulty one, rather than as an edge list."""
    if has_labels_on_both_sides(grid):
        return True
    first, count = grid.rows[0], len(grid.rows)
    if is_known_header(first, count - 1):
        return False
    side_is_text = mostly([row[0] for row in grid.rows[1:200]], is_text)
    has_header = count > 1 and (first[0] == "" or any(map(is_text, first[side_is_text:])))
    sample = grid.rows[has_header : has_header + 200]
    width = max(map(len, [first, *sample]))
    columns = [[row[i] for row in sample if len(row) > i] for i in range(min(width, 8))]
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
    return len(grid.rows[0]) == 4 and counts_rows([row[0] for row in grid.rows[1:]])


def _small_table_is_matrix(grid: Grid, has_header: bool, width: int) -> bool:
    """Two or three columns of numbers are a tiny matrix, or edges between numbered nodes."""
    rows = grid.rows[has_header:]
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
            raise refusal("error.matrix_or_edges")
        return True
    if tidy_edges and len(body) == len(rows):
        raise refusal("error.matrix_or_edges")
    return not tidy_edges


def read(grid: Grid) -> RawMatrix:
    first, count = grid.rows[0], len(grid.rows)
    width = max(map(len, grid.rows))
    both = has_labels_on_both_sides(grid)
    below = [row[0] for row in grid.rows[1:]]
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
    body = Grid(grid.rows[has_header:], grid.lines[has_header:], grid.widths[has_header:])
    labels = [row[0] for row in body.rows] if has_side else None
    cells = [row[has_side:] for row in body.rows]
    has_corner = has_side and (first[0] == "" or len(first) > len(cells) or len(first) == width)
    header = first[has_corner:]
    size = len(header) if has_header else width - has_side
    if has_side and not has_header:  # the last columns may be blank
        size = max(size, min(len(cells), min(body.widths) - 1))
    _check_shape(body, cells, size, has_side)

    nodes = Nodes.of(header) if has_header else Nodes.of(labels) if labels else Nodes(size)
    cells = [row + [""] * (size - len(row)) for row in cells]
    if has_header and labels and not are_row_numbers(labels, header):
        cells = [cells[i] for i in row_order(labels, nodes)]
    # Without labels, blank rows and columns that belong to the matrix look like a margin.
    return _from_text(cells, nodes, blanks=has_header or has_side)


def read_mostly_blank(rows: list[Row]) -> RawMatrix | None:
    """A matrix with blanks for zeros and no row labels, whose blank rows therefore count."""
    size = next((len(row) for _, row in rows if len(row) > 1), 0)
    if not size or len(rows) > 2 * size + 20:
        return None
    written = [row for _, row in rows if len(row) > 1]
    header, body = written[:-size], written[-size:]
    if len(body) < size or len(header) > 1 or any(len(row) != size for row in written):
        return None
    if any(row[i] for i, row in enumerate(body)) or not all(map(all, header)):
        return None
    cells = set(chain.from_iterable(body)) - {""}
    if not (cells or header) or not all(is_number(cell) and to_number(cell) for cell in cells):
        return None
    if header and is_known_header(header[0]):
        return None
    return _from_text(body, Nodes.of(header[0]) if header else Nodes(size), blanks=True)


def _from_text(cells: list[list[str]], nodes: Nodes, *, blanks: bool) -> RawMatrix:
    check_decimal_commas(list({cell for row in cells if "," in "".join(row) for cell in row}))
    return from_dense(from_cells(cells, nodes), nodes, blanks=blanks)


def _check_shape(body: Grid, cells: list[list[str]], size: int, has_side: bool) -> None:
    check_limit("cells", size * len(cells))
    for row, number, width in zip(cells, body.lines, body.widths, strict=True):
        # A short row is whole only if its separators are there.
        if len(row) > size or width - has_side < size:
            found = max(len(row), min(width - has_side, size))
            raise refusal("error.row_length", line(number), found=found, expected=size)
    if len(cells) != size:
        raise refusal("error.not_square", rows=len(cells), columns=size)
