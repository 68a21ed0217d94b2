"""The diff counted by kind of edge, by edge end, by node and by lag. Each count knows its pairs."""

from dataclasses import dataclass
from typing import Literal, get_args

import numpy as np

from .._base.errors import graph_error
from .._base.types import Array, Ints
from .._graph import marks
from .baselines import pairs_with_loops
from .diff import PER_PAIR
from .pair import AlignedPair
from .registry import SCORES

Of = Literal["edges", "marks"]
By = Literal["node", "link", "lag"]
CONFUSIONS: tuple[Of, ...] = get_args(Of)
BREAKDOWNS: tuple[By, ...] = get_args(By)

NO_EDGE = "no edge"
_ENDS = (*marks.END_NAMES, "none")
_LINKS = ("instant", "lagged", "self")
_COUNTS, _RATES = ("shd", "tp", "fp", "fn"), ("precision", "recall", "f1")


@dataclass(frozen=True)
class Confusion:
    """The reference gives the row, and the estimate the column. The last of each means none."""

    rows: list[str]
    columns: list[str]
    counts: Ints
    # For each thing that is counted: its row of the diff, and its row and column here.
    members: Ints

    def pairs_in(self, row: str, column: str) -> Ints:
        if row not in self.rows or column not in self.columns:
            return self.members[0, :0]
        pair, i, j = self.members
        return np.unique(pair[(i == self.rows.index(row)) & (j == self.columns.index(column))])


def confusion(pair: AlignedPair, of: str) -> Confusion:
    a, b, each = pair.diff.reference, pair.diff.estimate, np.arange(len(pair.diff.pairs))
    total = pairs_with_loops(pair)
    if of == "marks":
        rows = columns = list(_ENDS)
        members = np.array([np.tile(each, 2), *(np.concatenate(marks.ends_of(m)) for m in (a, b))])
        total *= 2
    else:
        is_loop = pair.diff.ends[0] == pair.diff.ends[1]
        a, b = _from_the_same_end(a, b, is_loop)
        # Each kind of edge that either graph has gets a row and a column.
        down = _in_order(np.concatenate([a, _from_the_same_end(b, b, is_loop)[0], [0]]))
        across = _in_order(np.concatenate([down, b]))
        rows, columns = ([marks.MASK_TEXT[m] or NO_EDGE for m in own] for own in (down, across))
        rank = marks.MASK_RANK
        i, j = np.searchsorted(rank[down], rank[a]), np.searchsorted(rank[across], rank[b])
        members = np.array([each, i, j])
    counts = np.zeros((len(rows), len(columns)), dtype=np.int64)
    np.add.at(counts, (members[1], members[2]), 1)
    counts[-1, -1] = total - members.shape[1]
    return Confusion(rows, columns, counts, members)


def _from_the_same_end(a: Ints, b: Ints, is_loop: Array) -> tuple[Ints, Ints]:
    """Each pair read from the end that suits the reference, or else the estimate."""
    rank, mirror = marks.MASK_RANK, marks.MASK_MIRROR
    flip = (512 * rank[mirror[a]] + rank[mirror[b]] < 512 * rank[a] + rank[b]) & ~is_loop
    return np.where(flip, mirror[a], a), np.where(flip, mirror[b], b)


def _in_order(masks: Ints) -> Ints:
    distinct = np.unique(masks)
    return distinct[np.argsort(marks.MASK_RANK[distinct])]


@dataclass(frozen=True)
class Breakdown:
    labels: list[str] | list[int]
    columns: dict[str, Array]
    # For each pair in each group that it belongs to: its row of the diff, and the group.
    members: Ints

    def pairs_in(self, label: str) -> Ints:
        groups = [i for i, own in enumerate(self.labels) if str(own) == label]
        pairs: Ints = np.unique(self.members[0, np.isin(self.members[1], groups)])
        return pairs


def breakdown(pair: AlignedPair, by: str) -> Breakdown:
    """A pair counts for both of its nodes."""
    diff, timing = pair.diff, pair.timing
    (low, high), each = diff.ends, np.arange(len(diff.pairs))
    labels: list[str] | list[int]
    if by == "node":
        labels = list(pair.nodes)
        members = np.hstack([[each, low], [each[low != high], high[low != high]]])
    elif timing is None:
        raise graph_error("error.not_lagged", by=by)
    elif by == "lag":
        lags = np.abs(timing.lag[low] - timing.lag[high])
        labels = np.union1d(np.append(timing.lag, 0), lags).tolist()
        members = np.array([each, np.searchsorted(labels, lags)])
    else:
        is_own = timing.variable[low] == timing.variable[high]
        labels = list(_LINKS)
        members = np.array([each, (timing.lag[low] != timing.lag[high]) * (1 + is_own)])
    columns: dict[str, Array] = {}
    for name in _COUNTS:
        counted = PER_PAIR[name](diff.reference, diff.estimate)[members[0]]
        columns[name] = np.bincount(members[1], counted, len(labels)).astype(np.int64)
    for score in (SCORES[name] for name in _RATES):
        assert score.function is not None
        columns[score.name] = score.function(*(columns[term] for term in score.terms))
    return Breakdown(labels, columns, members)
