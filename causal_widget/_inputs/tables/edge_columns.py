"""An edge list from its columns."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from ..._base.errors import refusal
from ..._base.messages import Message, listing, quote
from ..._base.types import Floats
from ..._graph import marks
from ..._graph.lags import is_lagged_name, lagged_name
from ..._graph.nodes import node_name
from ..arrays import counts_rows
from ..options import Weight
from ..raw import RawEdges, edges_between
from .cells import check_decimal_commas, is_node_number, is_number, to_number, to_numbers
from .edge_layout import Columns, Layout, find_layout, labels_of
from .headers import SIGNS, kind_in, mostly, roles_in, states_presence, word


def read_columns(
    header: Sequence[str] | None,
    columns: Columns,
    place: Callable[[int], str],
    weight: Weight = None,
    *,
    from_file: bool = True,
) -> RawEdges:
    """An edge list from its columns of text. `place` names a row by its position."""
    layout = find_layout(header, columns, weight)
    sources, targets = columns[layout.source], columns[layout.target]
    written = None if layout.mark is None else columns[layout.mark]
    if written is None:
        sources, targets = _without_decimals(sources, targets)
    weights = _weights(layout, columns, place, from_file)
    notes = _notes(header, layout, columns)
    if weight is None and weights is not None:
        weights, doubts = _doubted(header, layout, columns, weights)
        notes += doubts
    if layout.lag is not None and not all(map(is_lagged_name, sources[:100])):
        sources, targets = _lagged(sources, targets, columns[layout.lag], place)
        notes.append(Message("note.lags", column=quote(labels_of(header, columns)[layout.lag])))
    rows: Sequence[int] = range(len(sources))
    isolated = []
    if "" in sources or "" in targets:
        for i in rows:
            if sources[i] and not targets[i] and written is not None and not written[i]:
                isolated.append(sources[i])
            elif not (sources[i] and targets[i]):
                raise refusal("error.missing_node", place(i))
        rows = [i for i in rows if targets[i]]
        sources, targets = [sources[i] for i in rows], [targets[i] for i in rows]
        weights = None if weights is None else weights[rows]
    raw = edges_between(sources, targets, _kinds(layout, columns, rows, place), weights)
    if isolated:
        declared = [*raw.nodes.names, *isolated]
        raw = replace(raw, nodes=edges_between([], [], declared=declared).nodes)
    return replace(raw, notes=tuple(notes))


def _lagged(
    sources: Sequence[str], targets: Sequence[str], lags: Sequence[str], place: Callable[[int], str]
) -> tuple[list[str], list[str]]:
    """The sources at t minus their lag, and the targets at t. tigramite's lags are negative."""
    steps = to_numbers(lags, place)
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
    layout: Layout, columns: Columns, rows: Sequence[int], place: Callable[[int], str]
) -> list[int] | None:
    if layout.mark is not None:
        cells = columns[layout.mark]
        meanings = {cell: kind_in(cell) for cell in set(cells)}
    elif layout.directed is not None:
        cells, kinds = columns[layout.directed], {1.0: marks.FORWARD, 0.0: marks.UNDIRECTED}
        meanings = {c: kinds.get(to_number(SIGNS.get(c.lower(), c))) for c in set(cells)}  # type: ignore[arg-type]
    else:
        return None
    found = []
    for i in rows:
        if (kind := meanings[cells[i]]) is None:
            raise refusal("error.mark", place(i), found=quote(cells[i]))
        found.append(kind)
    return found


def _weights(
    layout: Layout, columns: Columns, place: Callable[[int], str], from_file: bool
) -> Floats | None:
    def numbers(column: int) -> Floats:
        return to_numbers([SIGNS.get(c.lower(), c) or "nan" for c in columns[column]], place)

    if layout.weight is not None and from_file:
        check_decimal_commas([columns[layout.weight]])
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
