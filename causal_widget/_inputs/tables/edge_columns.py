"""An edge list from its columns."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from itertools import compress

import numpy as np

from ..._base.errors import refusal
from ..._base.messages import Message, listing, quote
from ..._base.types import Flags, Floats, Ints
from ..._graph import marks
from ..._graph.lags import is_lagged_name, lagged_name
from ..._graph.nodes import Nodes, node_name
from ..arrays import counts_rows
from ..limits import check_limit
from ..options import Weight
from ..raw import RawEdges, edges_between
from .cells import (
    check_decimal_commas,
    is_node_number,
    is_number,
    plain_numbers,
    to_number,
    to_numbers,
)
from .edge_layout import Columns, Layout, find_layout, labels_of
from .headers import SIGNS, kind_in, mostly, names_a_graph, roles_in, states_presence, word
from .numbering import numbered
from .packed import Cells

_DIRECTED: dict[float | None, int] = {1.0: marks.FORWARD, 0.0: marks.UNDIRECTED}
_NO_KIND = -1


def read_columns(
    header: Sequence[str] | None,
    columns: Columns,
    place: Callable[[int], str],
    weight: Weight = None,
) -> RawEdges:
    """An edge list from its columns of text. `place` names a row by its position."""
    layout = find_layout(header, columns, weight)
    sources, targets = columns[layout.source], columns[layout.target]
    written = None if layout.mark is None else columns[layout.mark]
    if written is None:
        sources, targets = _without_decimals(sources, targets)
    weights = _weights(layout, columns, place)
    notes = _notes(header, layout, columns)
    if weight is None and weights is not None:
        weights, doubts = _doubted(header, layout, columns, weights)
        notes += doubts
    if layout.lag is not None and not all(map(is_lagged_name, sources[:100])):
        sources, targets = _lagged(sources, targets, columns[layout.lag], place)
        notes.append(Message("note.lags", column=quote(labels_of(header, columns)[layout.lag])))
    is_edge = None
    isolated = []
    if "" in sources or "" in targets:
        has_source, is_edge = _filled(sources), _filled(targets)
        for i in np.flatnonzero(~(has_source & is_edge)).tolist():
            if not has_source[i] or written is None or written[i]:
                raise refusal("error.missing_node", place(i))
            isolated.append(sources[i])
        sources, targets = _chosen(sources, is_edge), _chosen(targets, is_edge)
        weights = None if weights is None else weights[is_edge]
    raw = edges_between(sources, targets, _kinds(layout, columns, is_edge, place), weights)
    if isolated:
        nodes = Nodes.of(dict.fromkeys([*raw.nodes.names, *isolated]))
        check_limit("nodes", nodes.count)
        raw = replace(raw, nodes=replace(nodes, complete=False))
    return replace(raw, notes=tuple(notes))


def _filled(cells: Sequence[str]) -> Flags:
    return cells.sizes > 0 if isinstance(cells, Cells) else np.fromiter(map(bool, cells), bool)


def _chosen(cells: Sequence[str], flags: Flags) -> Sequence[str]:
    return cells[flags] if isinstance(cells, Cells) else list(compress(cells, flags))


def _lagged(
    sources: Sequence[str], targets: Sequence[str], lags: Sequence[str], place: Callable[[int], str]
) -> tuple[list[str], list[str]]:
    """The sources at t minus their lag, and the targets at t. tigramite's lags are negative."""
    steps = to_numbers(list(lags), place)
    steps = -steps if not (steps > 0).any() else steps
    if (faulty := ~(steps >= 0) | (steps % 1 != 0)).any():
        i = int(faulty.argmax())
        raise refusal("error.lag", place(i), found=quote(lags[i]))
    named = cache(lambda name, lag: name and lagged_name(name, int(lag)))
    return list(map(named, sources, steps)), [named(name, 0) for name in targets]


def _without_decimals(*ends: Sequence[str]) -> Sequence[Sequence[str]]:
    """Node numbers that were saved as floats, as whole numbers again."""
    if all(".0" in cell and is_node_number(cell) for column in ends for cell in column):
        return [[node_name(to_number(cell)) for cell in column] for column in ends]
    return ends


def _kinds(
    layout: Layout, columns: Columns, is_edge: Flags | None, place: Callable[[int], str]
) -> Ints | None:
    column = layout.directed if layout.mark is None else layout.mark
    if column is None:
        return None

    def meaning(cell: str) -> int:
        if layout.mark is None:
            return _DIRECTED.get(to_number(SIGNS.get(cell.lower(), cell)), _NO_KIND)
        return _NO_KIND if (kind := kind_in(cell)) is None else kind

    cells = columns[column]
    distinct, (which,) = numbered(cells)
    kinds: Ints = np.array(list(map(meaning, distinct)), np.int8)[which]
    if (faulty := (kinds == _NO_KIND) & (True if is_edge is None else is_edge)).any():
        i = int(faulty.argmax())
        raise refusal("error.mark", place(i), found=quote(cells[i]))
    return kinds if is_edge is None else kinds[is_edge]


def _weights(layout: Layout, columns: Columns, place: Callable[[int], str]) -> Floats | None:
    def numbers(column: int) -> Floats:
        cells = columns[column]
        if isinstance(cells, Cells) and (plain := plain_numbers(cells)) is not None:
            return plain
        return to_numbers([SIGNS.get(c.lower(), c) or "nan" for c in cells], place)

    if layout.weight is not None and isinstance(in_file := columns[layout.weight], Cells):
        check_decimal_commas(in_file.having)
    weights = None if layout.weight is None else numbers(layout.weight)
    if weights is not None and layout.direction is not None:
        weights = weights * numbers(layout.direction)
    if layout.sign is None:
        return weights
    signs = numbers(layout.sign)
    if weights is None:
        return signs
    if (signs < 0).any():  # otherwise the column may only say yes or no
        weights = np.where(np.isnan(signs), weights, np.abs(weights))
    return weights * np.where(np.isnan(signs), 1, np.sign(signs))


def _is_named(header: Sequence[str] | None) -> bool:
    return header is not None and not counts_rows([label for label in header if label])


def _notes(header: Sequence[str] | None, layout: Layout, columns: Columns) -> list[str]:
    labels = labels_of(header, columns)
    notes: list[str] = []
    if _is_named(header) and roles_in(labels)[layout.source] != "source":
        a, b = quote(labels[layout.source]), quote(labels[layout.target])
        notes.append(Message("note.columns", source=a, target=b))
    if not header and layout.numbering is not None and mostly(columns[layout.source], is_number):
        notes.append(Message("warning.row_numbers"))
    if layout.direction is not None:
        notes.append(Message("note.strength_direction"))
    if unused := [label for i, label in enumerate(labels) if i not in vars(layout).values()]:
        notes.append(Message("note.unused_columns", columns=listing(unused)))
    for label in filter(names_a_graph, unused):
        if len(set(columns[labels.index(label)]) - {""}) > 1:
            notes.append(Message("warning.stacked", column=quote(label)))
    return notes


def _doubted(
    header: Sequence[str] | None, layout: Layout, columns: Columns, weights: Floats
) -> tuple[Floats | None, list[str]]:
    """The weights that nobody asked for, and a warning if their column was a guess."""
    labels = labels_of(header, columns)
    roles, zeros = roles_in(labels), int((weights == 0).sum())
    used = [i for i in (layout.weight, layout.sign) if i is not None]
    if zeros and word(labels[used[0]]) == "strength" and layout.direction is None:
        column = quote(labels[used[0]])
        if not ((weights < 0) | (weights > 1)).any():
            return None, [Message("warning.p_values", column=column, count=zeros)]
        return weights, [Message("warning.dropped_rows", column=column, count=zeros)]
    for i in used:
        if roles[i] in ("weight", "target", "sign") or states_presence(labels[i]):
            continue
        column = quote(labels[i])
        if zeros and any(to_number(SIGNS.get(c.lower(), c)) == 0 for c in columns[i]):
            return weights, [Message("warning.dropped_rows", column=column, count=zeros)]
        is_spare = len(columns) > len(set(vars(layout).values()) - {None})
        if i == layout.weight and (_is_named(header) if header else is_spare):
            return weights, [Message("warning.weight_column", column=column)]
    return weights, []
