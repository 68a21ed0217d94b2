"""The rows of the list of differences, by status, by harm, or by the difference of weights."""

from typing import NamedTuple

import numpy as np

from ..._base.errors import GraphError
from ..._base.types import Array, Ints
from ..._drawing import summary
from ..._drawing.view import wanted_pairs
from ..._graph.nodes import fold
from ..._scores.adjustment import Adjustment, adjustment
from ..._scores.registry import SCORES
from ..._scores.repairs import repaired, repairs
from ..._scores.scorecard import Scorecard
from .. import spotlight
from ..cache import Cache
from ..memo import Identity, Memo
from ..spotlight import adjusted
from ..state import Order, State
from . import question

# Differences × nodes, up to which harm takes a fraction of a second and is worked out unasked.
_QUICK_WORK = 2000


class Harm(NamedTuple):
    """A score, and for each row of the diff its value if that pair alone were fixed."""

    score: str
    repaired: Array


def orders_for(state: State, card: Scorecard) -> list[Order]:
    pair, orders = card.pair, list[Order](["status"])
    if state.compared.truth and pair.level.directed:
        orders.append("harm")
    if all(graph.edges.weights is not None for graph in pair.graphs):
        orders.append("weight")
    return orders


def _is_quick(card: Scorecard) -> bool:
    return card.is_quick() and card.value("shd") * card.pair.size <= _QUICK_WORK


def harm(memo: Memo, card: Scorecard, *, asked: bool = False) -> Harm | None:
    """A costly harm is None until it has been asked for."""

    def compute() -> Harm:
        # An estimate with undirected edges has no SID, but the best DAG of its class has.
        score = "sid_lower" if np.isnan(card.value("sid")) else "sid"
        values = np.full(len(card.pair.diff.pairs), np.nan)
        if not np.isnan(card.value(score)):
            found = repairs(card.pair, SCORES[score])
            values[found.rows] = found.values
        return Harm(score, values)

    if asked or _is_quick(card) or memo.holds("harm", Identity(card)):
        return memo.remembered("harm", Identity(card), compute)
    return None


def curing(state: State, memo: Memo, card: Scorecard) -> frozenset[int]:
    """The rows whose repair alone would make the chosen effect's adjustment valid."""

    def cures(row: int) -> bool:
        try:
            return adjustment(repaired(card.pair, row), *state.chosen.ends).is_right
        except GraphError:  # the repair closes a cycle
            return False

    def compute() -> frozenset[int]:
        found = adjusted(state, memo, card)
        if found is None or (isinstance(found, Adjustment) and found.is_right):
            return frozenset()
        return frozenset(filter(cures, np.flatnonzero(card.pair.diff.status).tolist()))

    is_wanted = (
        harm(memo, card)
        if state.tools.order == "harm"
        else _is_quick(card) and not question.asked_of(state)
    )
    if None in state.chosen.ends or not is_wanted:
        return frozenset()
    return memo.remembered("curing", (Identity(card), state.chosen.ends), compute)


def in_order(rows: Ints, state: State, memo: Memo, card: Scorecard) -> Ints:
    """Undefined values go last, and ties keep their order."""
    if state.tools.order == "weight":
        return rows[np.argsort(-card.pair.weight_gaps[rows], kind="stable")]
    is_cure = np.isin(rows, list(curing(state, memo, card)))
    if state.tools.order == "harm" and (known := harm(memo, card)):
        return rows[np.lexsort((known.repaired[rows], ~is_cure))]
    return rows[np.argsort(~is_cure, kind="stable")]


def matching_nodes(state: State, cache: Cache) -> list[int]:
    """The nodes whose names hold the search text, an exact match first."""
    names, query = cache.shown(state).pair.nodes, fold(state.tools.query)
    if not query:
        return []
    folded = cache.remembered("folded", Identity(names), lambda: list(map(fold, names)))
    found = [i for i, name in enumerate(folded) if query in name]
    return sorted(found, key=lambda i: (names[i] != state.tools.query, folded[i] != query))


def listed_rows(state: State, cache: Cache) -> Ints:
    """The rows of the table of differences, or all the pairs of a node that is chosen."""
    view = cache.shown(state)
    pair, card = view.pair, view.card

    def compute() -> Ints:
        if state.chosen.cell:
            return spotlight.rows_in_cell(state, cache, card)
        is_at_nodes = state.tools.query.strip() or view.focus is not None
        if state.chosen.only or state.tools.order == "weight" or is_at_nodes:
            rows = summary.differing_rows(pair, wanted_pairs(pair, state.chosen.only))
        else:
            rows = summary.differing_rows(pair)
        if state.tools.query.strip():
            nodes = matching_nodes(state, cache)
        elif view.focus is not None:
            nodes = [view.focus]
        else:
            return rows
        low, high = (np.isin(end[rows], nodes) for end in pair.diff.ends)
        return rows[low | high]

    chosen, tools = state.chosen, state.tools
    key = Identity(card), chosen.only, chosen.focus, chosen.cell, tools.query, tools.order
    rows = in_order(cache.remembered("rows", key, compute), state, cache, card)
    if state.tools.order == "status" and (shifts := question.on_screen(state, cache)):
        ends = zip(*(end[rows].tolist() for end in pair.diff.ends), strict=True)
        moved = [shifts.get(frozenset((pair.nodes[a], pair.nodes[b])), 0) for a, b in ends]
        rows = rows[np.argsort(np.negative(moved), kind="stable")]
    return rows
