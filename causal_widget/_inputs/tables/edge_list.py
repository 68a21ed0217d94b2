"""An edge list from its columns."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from itertools import chain, compress, takewhile

import numpy as np

from ..._base.errors import graph_error
from ..._base.messages import Message, listing, quote
from ..._base.types import Flags, Floats, Ints
from ..._graph import marks
from ..._graph.lags import is_lagged_name, lagged_name
from ..._graph.nodes import Nodes, node_name
from ..arrays import counts_rows
from ..edge_lags import whole_steps
from ..raw import MARK_SPELLINGS, ListLayout, Raw, RawEdges, SeveralGraphs, Weight, edges_between
from .cells import (
    DASHES,
    check_decimal_commas,
    is_node_number,
    is_number,
    plain_numbers,
    to_number,
    to_numbers,
)
from .edge_layout import ColumnRoles, Columns, find_layout, labels_of
from .headers import (
    SIGNS,
    answer,
    is_known_header,
    is_no_edge_share,
    kind_in,
    mostly,
    roles_in,
    word,
)

Place = Callable[[int], str]

_ENDS = dict.fromkeys(["tail", "none", "-"], marks.TAIL)
_ENDS |= dict.fromkeys(["arrow", "arrowhead", "head", "normal", ">", "<"], marks.ARROW)
_ENDS |= dict.fromkeys(["circle", "odot", "o"], marks.CIRCLE)
# The answer with which a column of that role makes an edge no plain arc, and what it then is.
_FLAGS = {
    "directed": ("no", marks.UNDIRECTED),
    "undirected": ("yes", marks.UNDIRECTED),
    "bidirected": ("yes", marks.BIDIRECTED),
}


def read_columns(
    header: Sequence[str] | None,
    columns: Columns,
    location: Place,
    weight: Weight = None,
    missing: Sequence[str] = (),
) -> RawEdges:
    """`location` names a row by its position. The words in `missing` may stand for a blank."""
    layout, labels = find_layout(header, columns, weight), labels_of(header, columns)
    runs = _runs(layout, labels, columns)
    is_edge, notes = _edge_rows(layout, columns, missing, location)
    childless: Sequence[str] = [
        columns[layout.source][i] for i in np.flatnonzero(~is_edge).tolist()
    ]
    if (is_unjoined := _unjoined_rows(layout, columns) & is_edge).any():
        ends = (compress(columns[i], is_unjoined) for i in (layout.source, layout.target))
        childless, is_edge = [*childless, *chain(*ends)], is_edge & ~is_unjoined
    if childless:
        columns = [list(compress(column, is_edge)) for column in columns]
        rows, of_all = is_edge.nonzero()[0], location

        def location(i: int) -> str:
            return of_all(int(rows[i]))

    sources, targets = columns[layout.source], columns[layout.target]
    if layout.mark is None:
        sources, targets, childless = _without_decimals(sources, targets, childless)
    weights = _weights(layout, columns, location)
    notes += _notes(header, layout, columns)
    if weight is None and weights is not None:
        weights, warnings = _unasked_weights(header, layout, columns, weights)
        notes += warnings
        if _weighs_by_shares(layout, labels):
            notes.append(Message("note.shares"))
    if layout.presence is not None:
        is_present = [answer(cell) == "yes" for cell in columns[layout.presence]]
        weights = np.where(is_present, 1 if weights is None else weights, 0)
    if layout.lag is not None and not all(map(is_lagged_name, sources[:100])):
        sources, targets = _lagged(sources, targets, columns[layout.lag], location)
        childless = [lagged_name(name, 0) for name in childless]
        notes.append(Message("note.lags", column=quote(labels[layout.lag])))
    raw = edges_between(sources, targets, kinds_in(layout, columns, labels, location), weights)
    if isolated := [name for name in dict.fromkeys(childless) if name not in raw.nodes.index]:
        prose = [name for name in isolated if " " in name and layout.mark is None]
        if prose and not any(" " in name for name in raw.nodes.names):
            notes.append(Message("warning.strays", names=listing(prose)))
        raw = replace(raw, nodes=replace(Nodes.of([*raw.nodes.names, *isolated]), complete=False))
    raw = replace(raw, notes=tuple(notes), layout=_list_layout(header, layout, columns))
    if runs:
        reason = Message("error.runs", columns=listing([labels[i] for i in layout.runs]))
        raise SeveralGraphs(reason, lambda: _by_run(raw, runs, is_edge))
    return raw


def _weighs_by_shares(layout: ColumnRoles, labels: Sequence[str]) -> bool:
    """A probability beside the share of samples with no edge is a share of samples too."""
    if layout.weight is None or not word(labels[layout.weight]).startswith(("prob", "freq")):
        return False
    return any(is_no_edge_share(labels[i]) for i in layout.unused)


def _list_layout(header: Sequence[str] | None, layout: ColumnRoles, columns: Columns) -> ListLayout:
    if header is None or not _is_named(header):
        # A dash may as well stand for a blank, so it is not enough of a mark.
        arrows = set() if layout.mark is None else set(columns[layout.mark]) - DASHES - {"--"}
        return "stated" if arrows else "bare"
    if layout.endpoints or is_known_header(header) or "mark" in roles_in(header):
        return "stated"
    source, target = word(header[layout.source]), word(header[layout.target])
    return "bare" if source[:-1] == target[:-1] else "named"


def _runs(layout: ColumnRoles, labels: Sequence[str], columns: Columns) -> list[str]:
    """The name of each row's graph, such as "PC, seed 1", if there are several."""
    varying = [i for i in layout.runs if len(set(columns[i]) - {""}) > 1]
    parts = [
        [f"{labels[i]} {cell}" for cell in columns[i]]
        if mostly(columns[i], is_number)
        else columns[i]
        for i in varying
    ]
    return list(map(", ".join, zip(*parts, strict=True)))


def _by_run(raw: RawEdges, runs: Sequence[str], is_edge: Flags) -> dict[str, Raw]:
    """Each has the nodes of all, since a run that leaves one without edges cannot list it."""
    rows: dict[str, list[int]] = {name: [] for name in runs}
    for i, name in enumerate(compress(runs, is_edge)):
        rows[name].append(i)
    return {
        name or "–": replace(
            raw,
            source=raw.source[own],
            target=raw.target[own],
            kinds=raw.kinds[own],
            weights=None if raw.weights is None else raw.weights[own],
        )
        for name, own in rows.items()
    }


def _edge_rows(
    layout: ColumnRoles, columns: Columns, missing: Sequence[str], location: Place
) -> tuple[Flags, list[str]]:
    """Which rows are edges. Any other names a node that has no children, and says no more."""
    sources, targets = columns[layout.source], columns[layout.target]
    if "" in sources:
        raise graph_error("error.missing_node", location(sources.index("")))
    is_edge, notes = np.ones(len(sources), dtype=bool), list[str]()
    stating = (layout.mark, layout.weight, layout.lag, *layout.endpoints)
    stated = [columns[i] for i in stating if i is not None]
    for blank in sorted({"", *missing}.intersection(targets)):
        is_blank = np.array([cell == blank for cell in targets])
        parents = set(
            compress(zip(sources, *(columns[i] for i in layout.runs), strict=True), ~is_blank)
        )
        faulty = [
            i
            for i in np.flatnonzero(is_blank).tolist()
            if (sources[i], *(columns[j][i] for j in layout.runs)) in parents
            or any(column[i] not in ("", *missing) for column in stated)
        ]
        if faulty and not blank:
            raise graph_error("error.missing_node", location(faulty[0]))
        if not faulty and blank not in sources:
            is_edge &= ~is_blank
            is_sure = not blank or stated
            notes += [] if is_sure else [Message("warning.missing_as_blank", name=quote(blank))]
    return is_edge, notes


def _unjoined_rows(layout: ColumnRoles, columns: Columns) -> Flags:
    """Tetrad's bootstrap gives a pair the endpoints NULL when most samples have no edge on it."""
    ends = [[cell in ("NULL", "Endpoint.NULL") for cell in columns[i]] for i in layout.endpoints]
    return np.logical_and(ends[0], ends[1]) if ends else np.zeros(len(columns[0]), dtype=bool)


def _lagged(
    sources: Sequence[str], targets: Sequence[str], lags: Sequence[str], location: Place
) -> tuple[list[str], list[str]]:
    """The sources at t minus their lag, and the targets at t. tigramite's lags are negative."""
    steps = whole_steps(
        to_numbers(list(lags), location),
        lambda i: graph_error("error.lag", location(i), found=quote(lags[i])),
    )
    named = cache(lambda name, lag: lagged_name(name, int(lag)))
    return list(map(named, sources, steps)), [named(name, 0) for name in targets]


def _without_decimals(*ends: Sequence[str]) -> Sequence[Sequence[str]]:
    """Node numbers that were saved as floats, as whole numbers again."""
    if all(".0" in cell and is_node_number(cell) for column in ends for cell in column):
        return [[node_name(to_number(cell)) for cell in column] for column in ends]
    return ends


def _weights(layout: ColumnRoles, columns: Columns, location: Place) -> Floats | None:
    def numbers(column: int) -> Floats:
        cells = columns[column]
        if (plain := plain_numbers(cells)) is not None:
            return plain
        check_decimal_commas(cells)
        return to_numbers([SIGNS.get(cell.lower(), cell) for cell in cells], location)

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


def _notes(header: Sequence[str] | None, layout: ColumnRoles, columns: Columns) -> list[str]:
    labels = labels_of(header, columns)
    notes: list[str] = []
    if _is_named(header) and roles_in(labels)[layout.source] != "source":
        a, b = quote(labels[layout.source]), quote(labels[layout.target])
        notes.append(Message("note.columns", source=a, target=b))
    if not header and layout.numbering is not None and mostly(columns[layout.source], is_number):
        notes.append(Message("warning.row_numbers"))
    if layout.direction is not None:
        notes.append(Message("note.strength_direction"))
    if unused := [labels[i] for i in layout.unused]:
        notes.append(Message("note.unused_columns", columns=listing(unused)))
    return notes


def _unasked_weights(
    header: Sequence[str] | None, layout: ColumnRoles, columns: Columns, weights: Floats
) -> tuple[Floats | None, list[str]]:
    """The weights that nobody asked for, and a warning if their column was a guess."""
    labels = labels_of(header, columns)
    roles, zeros = roles_in(labels), int((weights == 0).sum())
    used = [i for i in (layout.weight, layout.sign) if i is not None]
    if word(labels[used[0]]) == "strength" and layout.direction is None:
        column, known = quote(labels[used[0]]), weights[~np.isnan(weights)]
        # No share of samples is as small as the least p-values, or always below their cut-off.
        are_shares = len(known) and 0 <= known.min() <= known.max() <= 1
        if are_shares and (known.min() < 1e-4 or known.max() <= 0.05):
            return None, [Message("warning.p_strengths", column=column)]
        if zeros:
            return weights, [Message("warning.dropped_rows", column=column, count=zeros)]
    for i in used:
        if roles[i] in ("weight", "target", "sign"):
            continue
        column = quote(labels[i])
        if zeros and any(to_number(SIGNS.get(c.lower(), c)) == 0 for c in columns[i]):
            return weights, [Message("warning.dropped_rows", column=column, count=zeros)]
        if i == layout.weight and (_is_named(header) if header else layout.unused):
            return weights, [Message("warning.weight_column", column=column)]
    return weights, []


def kinds_in(
    layout: ColumnRoles, columns: Columns, labels: Sequence[str], location: Place
) -> Ints | None:
    if layout.mark is not None:
        return _meanings(columns[layout.mark], kind_in, "error.mark", location)
    if layout.endpoints:
        ends = [columns[i] for i in layout.endpoints]
        meaning = _endpoints({*ends[0], *ends[1]}, [labels[i] for i in layout.endpoints])
        return np.asarray(
            marks.kind_of(*(_meanings(e, meaning, "error.endpoint", location) for e in ends))
        )
    if not layout.flags:
        return _in_labels(layout, columns)
    kinds = np.full(len(columns[0]), marks.FORWARD)
    for role, i in layout.flags.items():
        special, kind = _FLAGS[role]
        known = {cell: answer(cell) == special for cell in set(columns[i]) if answer(cell)}
        known |= {"": False} if special == "yes" else {}
        kinds[_meanings(columns[i], known.get, "error.mark", location) == 1] = kind
    return kinds


def _meanings(
    cells: Sequence[str], meaning: Callable[[str], int | None], fault: str, location: Place
) -> Ints:
    known = {cell: meaning(cell) for cell in dict.fromkeys(cells)}
    for cell in (cell for cell, value in known.items() if value is None):
        raise graph_error(fault, location(cells.index(cell)), found=quote(cell))
    return np.fromiter(map(known.__getitem__, cells), np.int8, len(cells))


def _endpoints(cells: set[str], labels: list[str]) -> Callable[[str], int | None]:
    """Words mean one thing. Codes do if the one for a tail is among them."""
    codes = set(map(to_number, cells))
    if None in codes or not codes:
        return lambda cell: _ENDS.get(cell.lower().removeprefix("endpoint."))
    for ends in marks.END_CODES.values():
        if codes <= ends.keys() and marks.TAIL in (ends[int(code or 0)] for code in codes):
            return {cell: ends[int(to_number(cell) or 0)] for cell in cells}.get
    raise graph_error("error.endpoint_codes", columns=listing(labels))


def _in_labels(layout: ColumnRoles, columns: Columns) -> Ints | None:
    """A label such as "a <-> b" on every row states the marks too."""
    for i in layout.unused:
        rows = zip(columns[layout.source], columns[layout.target], columns[i], strict=True)
        between = (label.removeprefix(a).removesuffix(b).strip() for a, b, label in rows)
        kinds = list(takewhile(lambda mark: mark in MARK_SPELLINGS and mark not in DASHES, between))
        if kinds and len(kinds) == len(columns[i]):
            return np.array([MARK_SPELLINGS[mark] for mark in kinds])
    return None
