"""Arrays, sparse matrices and cells of text, checked and reduced to their non-zero cells."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from .._base.errors import graph_error
from .._base.messages import Message, listing, quote
from .._base.types import Array, Floats, Ints
from .._graph.nodes import Nodes, fold
from .limits import check_limit
from .raw import RawMatrix
from .tables.cells import is_node_number, is_text, tick, to_numbers


def cell_place(nodes: Nodes, row: int, column: int) -> Message:
    return Message("place.cell", row=quote(nodes.names[row]), column=quote(nodes.names[column]))


def square_size(shape: tuple[int, ...]) -> int:
    if len(shape) == 3 and shape[0] == shape[1]:
        raise graph_error("error.lags_last", shape=shape)
    if len(shape) > 1 and 1 < shape[-2] < shape[-1] and not shape[-1] % shape[-2]:
        raise graph_error("error.side_by_side", shape=shape, lags=shape[-1] // shape[-2])
    if len(shape) != 2:
        raise graph_error("error.dimensions", shape=shape)
    if shape[0] != shape[1]:
        raise graph_error("error.not_square", rows=shape[0], columns=shape[1])
    check_limit("nodes", shape[0])
    return shape[0]


def from_dense(array: Array, nodes: Nodes | None = None, *, blanks: bool = False) -> RawMatrix:
    """A square array. `blanks` says that it was a table, whose NaNs were empty cells."""
    size = square_size(array.shape)
    nodes = nodes or Nodes(size)
    if array.dtype.kind not in "biuf":
        array = from_cells(array.tolist(), nodes)
    flat = array.reshape(-1)
    where = _nonzero(flat)
    if len(where) > 10**6 and flat.size < 2**31:
        where = where.astype(np.int32)  # half the memory, where that matters
    rows = where // max(size, 1)
    raw = RawMatrix(nodes, rows, where - rows * size, flat[where])
    raw = _drop_blanks(raw, has_zero=len(where) < flat.size, blanks=blanks)
    if blanks and _could_be_edge_list(array):
        return replace(raw, notes=(*raw.notes, Message("warning.square_table")))
    return raw


def _could_be_edge_list(array: Array) -> bool:
    """Whether a table with an unlikely diagonal starts with two columns of node numbers."""
    if len(array) not in range(3, 9) or not np.diag(array).any():
        return False
    ends = [(a, b) for a, b in array[:, :2].tolist() if a != b]
    return len(set(ends)) == len(array) and all(is_node_number(n) for pair in ends for n in pair)


def _nonzero(flat: Array) -> Ints:
    """The positions that are not zero. Bytes are scanned eight at a time."""
    if flat.size < 10_000:
        return np.flatnonzero(flat != 0)
    if flat.itemsize > 1 or not flat.flags.c_contiguous:
        flat = flat != 0
    whole = flat.size // 8 * 8
    words = flat[:whole].view(np.uint64)
    (busy,) = (words != 0).nonzero()
    (inside,) = (words.take(busy).view(np.uint8) != 0).nonzero()
    found = (busy.take(inside >> 3) << 3) + (inside & 7)
    return np.concatenate([found, whole + np.flatnonzero(flat[whole:])])


def from_sparse(matrix: Any) -> RawMatrix:
    size = square_size(matrix.shape)
    check_limit("edges", matrix.nnz)
    if matrix.dtype.kind not in "biuf":
        raise graph_error("error.number", found=quote(matrix.dtype))
    if matrix.format not in ("csr", "csc") or not matrix.has_canonical_format:
        matrix = matrix.tocsr(copy=True)
        matrix.sum_duplicates()
    major = np.repeat(np.arange(size, dtype=np.int32), np.diff(matrix.indptr))
    minor, values = matrix.indices.astype(np.int32), matrix.data.copy()
    if not (keep := values != 0).all():
        major, minor, values = major[keep], minor[keep], values[keep]
    rows, columns = (major, minor) if matrix.format == "csr" else (minor, major)
    return _drop_blanks(RawMatrix(Nodes(size), rows, columns, values), has_zero=True, blanks=False)


def from_cells(rows: Iterable[Sequence[object]], nodes: Nodes) -> Floats:
    """Numbers from rows of text or of Python objects. A blank cell becomes NaN."""
    matrix = np.empty((nodes.count, nodes.count))
    for i, row in enumerate(rows):
        matrix[i] = to_numbers(row, partial(cell_place, nodes, i), diagonal=i)
    return matrix


def check_no_remarks(
    header: Sequence[str], labels: Sequence[str], column: Callable[[int], Sequence[object]]
) -> None:
    """Refuse, by its name, a column of text beside those of a matrix with these row labels."""
    rows = set(labels)
    if 1 < len(rows) == len(labels) and rows < set(header) and any(map(is_text, labels)):
        texts = [j for j in range(len(header)) if any(is_text(tick(c) or c) for c in column(j))]
        for j in (j for j in texts if header[j] not in rows):
            raise graph_error("error.matrix_remarks", column=quote(header[j] or f"#{j + 2}"))


def row_order(row_labels: Sequence[object], columns: Nodes) -> list[int]:
    """Find, for each column, the position of the row with the same label."""
    rows = Nodes.of(row_labels)
    if rows.index.keys() == columns.index.keys():
        return [rows.index[name] for name in columns.names]
    # R's read.csv rewrites column labels, but not row labels: "p44/42" becomes "p44.42".
    loose = {_loosely(name): i for i, name in enumerate(rows.names)}
    if len(loose) == rows.count and loose.keys() == set(map(_loosely, columns.names)):
        return [loose[_loosely(name)] for name in columns.names]
    raise graph_error(
        "error.labels_differ",
        rows=listing([name for name in rows.names if name not in columns.index]),
        columns=listing([name for name in columns.names if name not in rows.index]),
    )


def _loosely(name: str) -> str:
    return "".join(c if c.isalnum() else "." for c in fold(name))


def counts_rows(labels: Sequence[str]) -> bool:
    """Whether these are row numbers: 0, 1, 2, … or 1, 2, 3, …."""
    return any(all(label == str(i) for i, label in enumerate(labels, start)) for start in (0, 1))


def are_row_numbers(labels: Sequence[str], header: Sequence[str]) -> bool:
    """Whether row labels only count the rows, and so are not to be matched with the header."""
    return counts_rows(labels) and (counts_rows(header) or set(labels).isdisjoint(header))


def _drop_blanks(raw: RawMatrix, *, has_zero: bool, blanks: bool) -> RawMatrix:
    """Refuse infinities, and take as zero the NaNs that can only be blank cells."""
    if raw.values.dtype.kind != "f" or np.isfinite(raw.values).all():
        return raw
    if (infinite := np.isinf(raw.values)).any():
        i = int(infinite.argmax())
        location = cell_place(raw.nodes, int(raw.rows[i]), int(raw.columns[i]))
        raise graph_error("error.number", location, found=quote(raw.values[i]))
    drop = np.isnan(raw.values)
    if has_zero:
        drop &= raw.rows == raw.columns
    elif drop.all() and not blanks:
        raise graph_error("error.all_nan")
    if not drop.any():
        return raw
    key = "note.blank_diagonal" if has_zero else "note.blanks" if blanks else "warning.nan_as_zero"
    keep = ~drop
    return replace(
        raw,
        rows=raw.rows[keep],
        columns=raw.columns[keep],
        values=raw.values[keep],
        notes=(Message(key),),
    )
