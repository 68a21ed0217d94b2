"""Plain Python, NumPy, SciPy and pandas objects as raw input."""

import sys
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from numbers import Number
from typing import Any

import numpy as np

from .._base.errors import graph_error
from .._base.lazy import pd
from .._base.messages import Message, quote
from .._base.types import Array
from .._graph import marks
from .._graph.nodes import Nodes, node_name
from . import arrays
from .edge_lags import LagCollector
from .libraries import parents, tigramite
from .limits import check_limit
from .raw import (
    MARK_SPELLINGS,
    Raw,
    RawEdges,
    RawStack,
    Weight,
    edges_between,
    mark_kind,
    with_notes,
)
from .tables import edge_list
from .tables.cells import tick, to_number
from .tables.headers import direction_notes, is_known_header


def read_object(source: Any, weight: Weight = None) -> Raw:
    if isinstance(source, np.ndarray):
        return read_array(source)
    if hasattr(source, "tocsr"):
        return arrays.from_sparse(source)
    if "pandas" in sys.modules and isinstance(source, sys.modules["pandas"].DataFrame):
        return _read_frame(source, weight)
    if hasattr(source, "__array__"):
        if hasattr(source, "columns"):  # another library's data frame
            return _read_frame(
                pd.DataFrame(np.asarray(source), columns=list(source.columns)), weight
            )
        return read_array(np.asarray(source.detach() if hasattr(source, "detach") else source))
    # networkx's edge views are both a mapping and a set.
    is_dictionary = isinstance(source, Mapping) and not hasattr(source, "isdisjoint")
    if isinstance(source, Iterable) and not is_dictionary:
        return _read_items(list(source), weight)
    if parents.lags_in(source):
        return parents.read(source)
    if (
        is_dictionary
        and source
        and all(isinstance(v, list | tuple | set | dict) for v in source.values())
    ):
        raise graph_error("error.dict_of_lists")
    raise graph_error("error.type", kind=type(source).__name__)


def read_array(array: Array) -> Raw:
    if isinstance(array, np.ma.MaskedArray):
        array = np.ma.filled(array.astype(np.float64), np.nan)
    array = np.asarray(array)
    if array.ndim == 3 and array.dtype.kind in "USO":
        return tigramite.read_links(array)
    if array.ndim == 3 and array.dtype.kind in "biuf" and array.shape[1] == array.shape[2]:
        if not array.size:
            raise graph_error("error.dimensions", shape=array.shape)
        return RawStack(array.copy())
    if array.ndim == 2 and array.dtype.kind in "USO" and _is_edge_rows(array.tolist()):
        return _read_tuples(array.tolist())
    return arrays.from_dense(array)


def _is_edge_rows(rows: list[Any]) -> bool:
    """Whether rows that are not tuples hold node names, rather than a matrix's numbers."""
    if not rows or not all(len(row) in (2, 3) for row in rows):
        return False
    if len(rows[0]) == 3 and any(isinstance(row[1], str) and row[1] in marks.KIND for row in rows):
        return True
    names = [cell for row in rows for cell in row[:2]]
    square = all(len(row) == len(rows) for row in rows)
    if square and all(to_number(tick(cell) or cell) is not None for cell in names):
        return False
    return 2 * sum(isinstance(cell, str) for cell in names) > len(names)


def _read_items(items: list[Any], weight: Weight) -> Raw:
    if set(map(type, items)) <= {tuple}:
        warnings = [Message("warning.tuples")] if _could_be_matrix(items) else []
        return with_notes(_read_tuples(items, weight), warnings)
    if all(isinstance(item, Mapping) for item in items) and is_known_header(
        list(map(str, items[0]))
    ):
        return _read_frame(pd.DataFrame(items), weight)
    if all(isinstance(item, set) for item in items):
        raise graph_error("error.list_of_sets")
    for i, item in enumerate(items):
        if isinstance(item, str) or not isinstance(item, Sequence | np.ndarray):
            raise graph_error(
                "error.item", Message("place.item", number=i), found=quote(repr(item))
            )
    if all(isinstance(item, tuple) for item in items) or _is_edge_rows(items):
        return _read_tuples(items, weight)
    for i, item in enumerate(items):
        if len(item) != len(items[0]):
            location = Message("place.item", number=i)
            raise graph_error("error.row_length", location, found=len(item), expected=len(items[0]))
    try:
        array = np.array(items)
    except ValueError:
        raise graph_error("error.type", kind="ragged list") from None
    if array.dtype.kind in "US" and array.ndim == 2:
        return arrays.from_dense(np.array(items, dtype=object))
    return read_array(array)


def _could_be_matrix(items: list[Any]) -> bool:
    """Whether tuples make a square of numbers with an empty diagonal, and an odd edge list."""
    if len(items) not in (2, 3) or any(len(item) != len(items) for item in items):
        return False
    if not all(isinstance(cell, Number) for item in items for cell in item):
        return False
    return not any(row[i] for i, row in enumerate(items)) and any(a == b for a, b, *_ in items)


def _read_tuples(items: list[Any], attribute: Weight = None) -> RawEdges:
    """(a, b), (a, mark, b), (a, b, weight), (a, b, attributes) or (a, mark, b, weight)."""
    check_limit("edges", len(items))
    if set(map(len, items)) <= {2}:
        return edges_between(_names([a for a, _ in items]), _names([b for _, b in items]))
    sources, targets, kinds, weights, marked = [], [], [], [], False
    lags = LagCollector(attribute)
    for i, item in enumerate(items):
        cells, mark = list(item), None
        if len(cells) > 2 and isinstance(cells[1], str):
            is_name = len(cells) == 3 and isinstance(cells[2], Number | Mapping | None)
            looks_like_mark = cells[1] in MARK_SPELLINGS and not isinstance(cells[0], str)
            if cells[1] in marks.KIND or looks_like_mark or not is_name:
                mark = cells.pop(1)
        weight = cells[2] if len(cells) == 3 else None
        if isinstance(weight, Mapping):
            lags.describe(i, weight)
            mark, weight = weight.get("mark", mark), weight.get(attribute or "weight")
        value = np.nan if weight is None else to_number(weight)
        if len(cells) not in (2, 3) or value is None or abs(value) == np.inf:
            raise graph_error(
                "error.item", Message("place.item", number=i), found=quote(repr(item))
            )
        kind = marks.FORWARD if mark is None else MARK_SPELLINGS.get(mark)
        kinds.append(mark_kind(mark, Message("place.item", number=i)) if kind is None else kind)
        sources.append(cells[0])
        targets.append(cells[1])
        weights.append(value)
        marked |= mark is not None
    lacks_weights = attribute and np.isnan(weights).all()
    if lacks_weights and any(isinstance(item[-1], Mapping) for item in items):
        raise graph_error("error.no_attribute", name=quote(attribute))
    raw = edges_between(_names(sources), _names(targets), kinds, weights)
    return lags.applied_to(replace(raw, marked=marked))


def _names(labels: list[Any]) -> list[str]:
    kinds = set(map(type, labels))
    if kinds <= {int}:
        # One string for each node, not for each mention.
        labels = list(map({label: str(label) for label in set(labels)}.__getitem__, labels))
    elif not kinds <= {str}:
        labels = list(map(node_name, labels))
    if "" in labels:
        raise graph_error("error.missing_node", Message("place.item", number=labels.index("")))
    return labels


def _read_frame(frame: Any, weight: Weight) -> Raw:
    header = [node_name(label) for label in frame.columns]
    index = [node_name(label) for label in frame.index] if len(frame) == len(header) else None
    labelled = index is not None and not arrays.counts_rows(index)
    is_edge_header = is_known_header(header, len(frame))
    if labelled and index is not None and set(index) == set(header):
        is_edge_header = False
    if not is_edge_header and len(frame) < len(header):
        for labels, cells in ((frame.index, frame), (frame.iloc[:, 0], frame.iloc[:, 1:])):
            columns = [cells.iloc[:, j].tolist() for j in range(cells.shape[1])]
            own = header[len(header) - len(columns) :]
            arrays.check_no_remarks(own, list(map(node_name, labels)), columns.__getitem__)
    if not is_edge_header and len(header) == len(frame) + 1 and len(frame):
        # read_csv without index_col leaves the row labels in the first column.
        first = [node_name(label) for label in frame.iloc[:, 0]]
        if set(first) == set(header[1:]) or (header[0] == "Unnamed: 0" and len(frame) > 3):
            return _read_frame(frame.set_index(frame.columns[0]), weight)
    if not is_edge_header and index is not None and not _holds_names(frame):
        titles = [node_name(axis.name) for axis in (frame.index, frame.columns)]
        notes = direction_notes(corner=titles[0], columns=titles[1])
        return with_notes(_read_square_frame(frame, header, index), notes)
    if not is_edge_header and not _holds_names(frame):
        numbered = frame.shape[1] in (2, 3) and all(d.kind in "iu" for d in frame.dtypes.iloc[:2])
        if not numbered or frame.iloc[:, :2].isin((-1, 0, 1)).all(axis=None):
            raise graph_error("error.not_square", rows=frame.shape[0], columns=frame.shape[1])
    check_limit("edges", len(frame))
    columns = [list(map(node_name, frame.iloc[:, i].tolist())) for i in range(len(header))]
    rows = frame.index
    return edge_list.read_columns(
        header, columns, lambda i: Message("place.row", row=quote(rows[i])), weight
    )


def _holds_names(frame: Any) -> bool:
    """Whether two columns are mostly text, as an edge list's are and a matrix's are not."""
    texts = 0
    for i, dtype in enumerate(frame.dtypes):
        if dtype.kind not in "biuf":
            cells = frame.iloc[:50, i].tolist()
            texts += 2 * sum(to_number(tick(cell) or cell) is None for cell in cells) > len(cells)
    return texts >= 2


def _read_square_frame(frame: Any, header: list[str], index: list[str]) -> Raw:
    unlabelled = isinstance(frame.columns, pd.RangeIndex) and header[:1] in ([], ["0"])
    if unlabelled and arrays.counts_rows(index):
        nodes = Nodes(len(header))
    elif unlabelled and set(index) != set(header):
        nodes = Nodes.of(index)
    else:
        nodes = Nodes.of(header)
        if not arrays.are_row_numbers(index, header):
            frame = frame.iloc[arrays.row_order(index, nodes)]
    return arrays.from_dense(frame.to_numpy(), nodes, blanks=True)
