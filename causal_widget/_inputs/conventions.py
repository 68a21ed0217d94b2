"""What a matrix's cells, and a pair of opposite arcs, mean."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from .._base.errors import errors_at, graph_error
from .._base.messages import Message, quote
from .._base.types import Array, Ints
from .._graph import marks
from .._graph.edges import Edges, edge_keys, pair_key, pair_nodes
from .._graph.lags import lagged_nodes
from .._graph.model import MarkedGraph
from .._graph.nodes import Nodes
from .._graph.shares import SHARE_NOTES, with_threshold
from .arrays import cell_place, from_dense
from .limits import check_limit
from .raw import Raw, RawEdges, RawMatrix, RawStack

MUTUALS = ("undirected", "cycle")
# The conventions under which a transposed matrix reads without any error.
DIRECTIONAL = ("row_to_column", "column_to_row", "lingam", "gadjid")
# The notes with which a table says what its axis titles mean.
_TITLED = {"note.rows_are_causes": "row_to_column", "note.rows_are_effects": "column_to_row"}


@dataclass(frozen=True)
class Reading:
    """A graph and how it was read. An option that had nothing to act on is None."""

    graph: MarkedGraph
    convention: str | None = None
    mutual: str | None = None


def interpret(
    raw: Raw, convention: str | None = None, mutual: str | None = None, threshold: float = 0.0
) -> Reading:
    if isinstance(raw, RawMatrix):
        return _read_matrix(raw, convention, mutual, threshold)
    if isinstance(raw, RawEdges):
        return _read_edges(raw, mutual, threshold)
    if isinstance(raw, RawStack):
        if convention != "varlingam":
            raise graph_error("error.stack", shape=raw.array.shape)
        return _read_lags(raw, mutual, threshold)
    return Reading(with_threshold(raw, threshold))


def _note(notes: Iterable[str], *keys: str) -> Message | None:
    return next((note for note in notes if isinstance(note, Message) and note.key in keys), None)


def _read_edges(raw: RawEdges, mutual: str | None, threshold: float) -> Reading:
    notes = list(raw.notes)
    if threshold and _note(notes, *SHARE_NOTES):
        notes.append(Message("note.threshold", threshold=threshold))
    listed = np.ones(len(raw.source), dtype=bool) if raw.weights is None else raw.weights != 0
    if zeros := len(listed) - np.count_nonzero(listed):
        notes.append(Message("note.zero_rows", count=zeros))
    columns = (raw.source[listed], raw.target[listed], raw.kinds[listed])
    weights = None if raw.weights is None else raw.weights[listed]
    edges = Edges.build(*columns, weights)
    if repeats := len(columns[0]) - len(edges):
        kept = edges.weight[edges.keys.searchsorted(edge_keys(*columns))]
        agree = weights is None or np.array_equal(kept, weights, equal_nan=True)
        notes.append(Message("note.repeats" if agree else "warning.repeats", count=repeats))
    edges = edges.above(threshold)
    if not _note(notes, *SHARE_NOTES):
        edges = _without_unit_weights(edges, weights)
    forward, backward = edges.opposite_arcs()
    if not len(forward):
        return Reading(MarkedGraph(raw.nodes, edges, tuple(notes), roles=raw.roles))
    if mutual == "undirected":
        key = "note.mutual_undirected"
    else:
        key = "note.mutual_cycle" if mutual or raw.marked else "warning.mutual_cycle"
    notes.append(_about_pairs(key, raw.nodes, edges, forward))
    if mutual == "undirected":
        edges = _merge(edges, forward, backward)
    graph = MarkedGraph(raw.nodes, edges, tuple(notes), roles=raw.roles)
    return Reading(graph, mutual=mutual or "cycle")


def _without_unit_weights(edges: Edges, written: Array | None) -> Edges:
    """A column or matrix of only 1s says where the edges are, and weighs nothing."""
    return Edges(edges.keys) if written is not None and (written == 1).all() else edges


def _read_matrix(
    raw: RawMatrix, convention: str | None, mutual: str | None, threshold: float
) -> Reading:
    notes = list(raw.notes)
    assumed = convention is None
    titles = _note(notes, *_TITLED)
    if convention is None:
        convention, note = _recognise(raw)
        if titles and convention == "row_to_column":
            convention, assumed = _TITLED[titles.key], False
        if assumed or note.key != "note.default_convention":
            notes.append(note)
    elif convention == "varlingam":
        raise graph_error("error.not_a_stack")
    else:
        notes.append(Message("note.convention", convention=convention))
        if vague := _note(notes, "warning.corner"):
            notes.remove(vague)
        by_column = convention in ("column_to_row", "lingam")
        stated = titles and convention not in marks.END_CODES
        if titles and stated and by_column != (_TITLED[titles.key] == "column_to_row"):
            notes.remove(titles)
            notes.append(Message("warning.against_titles", convention=convention, **titles.values))
    missing = np.isnan(raw.values) if raw.values.dtype.kind == "f" else None
    if missing is not None and missing.any():
        stray = missing & ~np.isnan(_mirrored(raw)) if convention == "lingam" else missing
        _refuse_cells(raw, stray, "error.nan")

    used = None
    if convention in marks.END_CODES:
        edges = _from_end_codes(raw, convention)
    else:
        edges = _from_arcs(raw, convention, threshold)
        forward, backward = edges.opposite_arcs()
        if len(forward):
            edges, used = _read_opposite_cells(raw.nodes, edges, forward, backward, mutual, notes)
    directional = assumed and convention == "row_to_column"
    return Reading(MarkedGraph(raw.nodes, edges, tuple(notes), directional), convention, used)


def _recognise(raw: RawMatrix) -> tuple[str, Message]:
    """The convention of a matrix for which none was given, and the note that says so."""
    values = raw.values
    default = "row_to_column", Message("note.default_convention")
    if (values == 1).all() or not np.isin(values, (-1, 1, 2, 3, 4, 5)).all():
        return default
    codes = set(np.unique(values).tolist())
    mirrored = _mirrored(raw)
    if codes <= {-1, 1} and _is_knowledge(raw, mirrored):
        raise graph_error("error.knowledge_matrix")
    if (mirrored != 0).all() and (raw.rows != raw.columns).any():
        if -1 in codes:
            return "causal-learn", Message("note.end_codes")
        if codes <= {1, 2, 3}:
            fits = ["pcalg-pag"] if 3 in codes else ["causal-learn", "pcalg-pag", "gadjid"]
            raise graph_error("error.which_codes", candidates=", ".join(map(repr, fits)))
        if 3 not in codes and ((values >= 4) == (mirrored >= 4)).all():
            raise graph_error("error.which_codes", candidates="'causal-learn'")
    if codes <= {-1, 1} and ((values == -1) & (mirrored == 0) & (raw.rows != raw.columns)).any():
        return "row_to_column", Message("warning.notears")
    return ("row_to_column", Message("warning.gadjid")) if codes <= {1, 2} else default


def _is_knowledge(raw: RawMatrix, mirrored: Array) -> bool:
    """Whether −1 means "unknown", as on lingam's diagonal and in most of gCastle's cells."""
    size, is_unknown = raw.nodes.count, raw.values == -1
    if size > 1 and (is_unknown & (raw.rows == raw.columns)).sum() == size:
        return True
    if 2 * is_unknown.sum() <= size * (size - 1):
        return False
    # As causal-learn's codes, it would lack an end, or have a --> b --- c --- a, as no class does.
    loose, arrows = np.zeros((2, size, size), dtype=bool)
    loose[raw.rows, raw.columns] = is_unknown & (mirrored == -1)
    arrows[raw.rows, raw.columns] = ~is_unknown
    return bool((mirrored == 0).any() or (loose @ loose)[arrows].any())


def _mirrored(raw: RawMatrix) -> Array:
    """Give each stored cell [i, j] the value of cell [j, i]."""
    cells, wanted = pair_key(raw.rows, raw.columns), pair_key(raw.columns, raw.rows)
    order = np.argsort(cells)
    found = order[np.searchsorted(cells[order], wanted).clip(max=len(cells) - 1)]
    return np.where(cells[found] == wanted, raw.values[found], 0)


def _refuse_cells(raw: RawMatrix, bad: Array, key: str, **values: object) -> None:
    if bad.any():
        i = int(bad.argmax())
        location = cell_place(raw.nodes, int(raw.rows[i]), int(raw.columns[i]))
        raise graph_error(key, location, found=f"{float(raw.values[i]):g}", **values)


def _check_codes(raw: RawMatrix, codes: list[int], convention: str) -> None:
    accepted = ", ".join(map(str, sorted([0, *codes])))
    bad = ~np.isin(raw.values, codes)
    _refuse_cells(raw, bad, "error.code", convention=convention, accepted=accepted)


def _from_end_codes(raw: RawMatrix, convention: str) -> Edges:
    ends = marks.END_CODES[convention]
    if convention == "causal-learn":
        ends = ends | marks.SHARED_END_CODES
    _check_codes(raw, list(ends), convention)
    here, there = raw.values.astype(np.int64), _mirrored(raw).astype(np.int64)
    shared = here >= 4
    _refuse_cells(raw, (there == 0) | (shared != (there >= 4)), "error.one_end", name=convention)
    end = np.zeros(7, dtype=np.int64)
    end[list(ends)] = list(ends.values())
    if convention == "pcalg-pag":
        here, there = there, here
    return Edges.build(
        np.concatenate([raw.rows, raw.rows[shared]]),
        np.concatenate([raw.columns, raw.columns[shared]]),
        np.concatenate(
            [marks.kind_of(end[here], end[there]), np.full(shared.sum(), marks.BIDIRECTED)]
        ),
    )


def _from_arcs(raw: RawMatrix, convention: str, threshold: float) -> Edges:
    source, target, values = raw.rows, raw.columns, raw.values
    if convention == "gadjid":
        _check_codes(raw, [1, 2], convention)
        _refuse_cells(raw, (values == 1) & (_mirrored(raw) == 2), "error.one_end", name=convention)
        return Edges.build(source, target, np.where(values == 2, marks.UNDIRECTED, marks.FORWARD))
    if convention == "notears" and (values == -1).any() and (np.abs(values) == 1).all():
        _refuse_cells(raw, (values == 1) & (_mirrored(raw) == -1), "error.one_end", name=convention)
        return Edges.build(source, target, np.where(values < 0, marks.UNDIRECTED, marks.FORWARD))
    if convention in ("column_to_row", "lingam"):
        source, target = target, source
    if threshold < 1 and (values == 1).all():
        return Edges.from_cells(source, target)
    weights = values.astype(np.float64)
    kinds = np.where(np.isnan(weights), marks.BIDIRECTED, marks.FORWARD)
    return Edges.build(source, target, kinds, weights).above(threshold)


def _read_opposite_cells(
    nodes: Nodes, edges: Edges, forward: Ints, backward: Ints, mutual: str | None, notes: list[str]
) -> tuple[Edges, str]:
    """Apply `mutual`, or else merge the arcs of equal weight. Also say what was done."""
    if mutual is not None:
        merge = np.full(len(forward), mutual == "undirected")
    elif edges.weights is None:
        merge = np.ones(len(forward), dtype=bool)
    else:
        merge = edges.weights[forward] == edges.weights[backward]
    for key, chosen in (("note.mutual_undirected", merge), ("note.mutual_cycle", ~merge)):
        if chosen.any():
            notes.append(_about_pairs(key, nodes, edges, forward[chosen]))
    used = "undirected" if merge.all() else "mixed" if merge.any() else "cycle"
    return _merge(edges, forward[merge], backward[merge]), used


def _merge(edges: Edges, forward: Ints, backward: Ints) -> Edges:
    if not len(forward):
        return edges
    kinds = edges.kind
    kinds[forward] = kinds[backward] = marks.UNDIRECTED
    return edges.with_kinds(kinds)


def _about_pairs(key: str, nodes: Nodes, edges: Edges, positions: Ints) -> Message:
    low, high = pair_nodes(edges.pair[positions[:1]])
    a, b = quote(nodes.names[low[0]]), quote(nodes.names[high[0]])
    return Message(key, count=len(positions), a=a, b=b)


def _read_lags(raw: RawStack, mutual: str | None, threshold: float) -> Reading:
    """Matrix τ holds the effects of the variables at t−τ, in columns, on those at t, in rows."""
    lags, size, _ = raw.array.shape
    check_limit("nodes", size * lags)
    nodes = lagged_nodes(Nodes(size).names, lags)
    with errors_at(Message("place.lag", lag=0)):
        now = from_dense(raw.array[0], Nodes.of(nodes.names[:size]))
    lag, rows, columns = np.nonzero(raw.array[1:])
    past = RawMatrix(nodes, rows, columns + (lag + 1) * size, raw.array[1:][lag, rows, columns])
    _refuse_cells(past, ~np.isfinite(past.values), "error.number")
    whole = RawMatrix(
        nodes,
        np.concatenate([now.rows, past.rows]),
        np.concatenate([now.columns, past.columns]),
        np.concatenate([now.values, past.values]),
    )
    reading = _read_matrix(whole, "lingam", mutual, threshold)
    notes = (*raw.notes, Message("note.convention", convention="varlingam"))
    graph = replace(reading.graph, notes=notes + reading.graph.notes[1:])
    return Reading(graph, "varlingam", reading.mutual)
