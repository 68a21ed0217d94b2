"""The orders of the list of differences: by status, by harm, or by the difference of weights."""

from typing import NamedTuple

import numpy as np

from .._base.errors import GraphError
from .._base.types import Array, Ints
from .._scores.adjustment import Adjustment, adjustment
from .._scores.diff import STATUSES
from .._scores.registry import SCORES
from .._scores.repairs import mended, repairs
from .._scores.scorecard import Scorecard
from .lighting import adjusted
from .memory import Memory, Same
from .state import Order, State

# Differences × nodes, up to which harm takes a fraction of a second and is worked out unasked.
_QUICK_WORK = 2000


class Harm(NamedTuple):
    """A score, and for each row of the diff its value if that pair alone were mended."""

    score: str
    mended: Array


def orders_for(state: State, card: Scorecard) -> list[Order]:
    pair, orders = card.pair, list[Order](["status"])
    if state.truth and pair.level.directed:
        orders.append("harm")
    if all(graph.edges.weights is not None for graph in pair.graphs):
        orders.append("weight")
    return orders


def harm(memory: Memory, card: Scorecard, *, asked: bool = False) -> Harm | None:
    """None if it is costly, until it has been asked for."""

    def compute() -> Harm:
        # An estimate with undirected edges has no SID, but the best DAG of its class has.
        score = "sid_lower" if np.isnan(card.value("sid")) else "sid"
        values = np.full(len(card.pair.diff.pairs), np.nan)
        if not np.isnan(card.value(score)):
            found = repairs(card.pair, SCORES[score])
            values[found.rows] = found.values
        return Harm(score, values)

    is_quick = card.is_quick() and card.value("shd") * card.pair.size <= _QUICK_WORK
    if asked or is_quick or memory.holds("harm", Same(card)):
        return memory.remembered("harm", Same(card), compute)
    return None


def curing(state: State, memory: Memory, card: Scorecard) -> frozenset[int]:
    """The rows whose repair alone would make the chosen effect's adjustment valid."""

    def cures(row: int) -> bool:
        try:
            return adjustment(mended(card.pair, row), state.exposure, state.outcome).is_right
        except GraphError:  # the repair closes a cycle
            return False

    def compute() -> frozenset[int]:
        found = adjusted(state, memory, card)
        if found is None or (isinstance(found, Adjustment) and found.is_right):
            return frozenset()
        return frozenset(filter(cures, np.flatnonzero(card.pair.diff.status).tolist()))

    if state.order != "harm" or None in (state.exposure, state.outcome) or not harm(memory, card):
        return frozenset()
    return memory.remembered("curing", (Same(card), state.exposure, state.outcome), compute)


def weight_gaps(card: Scorecard) -> Array:
    """For each row of the diff, with an absent edge weighing 0."""
    reference, estimate = map(np.nan_to_num, card.pair.weights)
    is_turned = np.isin(card.pair.diff.status, [STATUSES.index(s) for s in ("reversed", "changed")])
    gaps: Array = np.where(is_turned, abs(reference) + abs(estimate), abs(reference - estimate))
    return gaps


def in_order(rows: Ints, state: State, memory: Memory, card: Scorecard) -> Ints:
    """Undefined values go last, and ties keep their order."""
    if state.order == "weight":
        return rows[np.argsort(-weight_gaps(card)[rows], kind="stable")]
    if state.order == "harm" and (known := harm(memory, card)):
        is_cure = np.isin(rows, list(curing(state, memory, card)))
        return rows[np.lexsort((known.mended[rows], ~is_cure))]
    return rows
