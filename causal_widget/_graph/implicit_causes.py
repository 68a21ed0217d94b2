"""A graph as the causal model that it stands for, with the causes that it does not draw.

Each <-> becomes a hidden cause. A lagged graph's edges repeat at every step, back to a given lag,
and a hidden cause stands for the common ancestors that two nodes have before that.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations

import numpy as np

from . import marks
from .edges import Edges
from .lags import Timing, lagged_name

# A variable's causes, each with how many steps earlier it is.
_Causes = dict[int, set[tuple[int, int]]]


def with_hidden_causes(edges: Edges, size: int) -> tuple[Edges, int]:
    """The edges with a new node, from `size` on, in place of each <->, and how many are new."""
    source, target, kind = edges.written()
    is_shared = (kind == marks.BIDIRECTED) & (source != target)
    causes = size + np.arange(is_shared.sum())
    forks = Edges.build(np.tile(causes, 2), np.concatenate([source[is_shared], target[is_shared]]))
    return edges.select(kind != marks.BIDIRECTED).joined(forks), len(causes)


class Timeline:
    """A node for each variable at each lag up to `depth`. The drawn ones keep their indices."""

    def __init__(self, names: Sequence[str], timing: Timing, depth: int) -> None:
        self._timing, self._depth = timing, depth
        drawn = zip(timing.variable.tolist(), timing.lag.tolist(), strict=True)
        self._node = {location: i for i, location in enumerate(drawn)}
        self.names, self.variable = list(names), timing.variable.tolist()
        for lag in range(depth + 1):
            for variable, name in enumerate(timing.variables):
                if (variable, lag) not in self._node:
                    self._node[variable, lag] = len(self.names)
                    self.names.append(lagged_name(name, lag))
                    self.variable.append(variable)

    def repeated(self, edges: Edges) -> tuple[Edges, list[tuple[int, int]]]:
        """The edges at every step, and the pairs that have a common cause before the first."""
        variable, lag = self._timing.variable.tolist(), self._timing.lag.tolist()
        causes: _Causes = defaultdict(set)
        rows = []
        for hidden, (a, b, kind, _) in enumerate(edges.listed(), len(self._timing.variables)):
            later = min(lag[a], lag[b])
            ends = (variable[a], lag[a] - later), (variable[b], lag[b] - later)
            gap = max(own for _, own in ends)
            for step in range(self._depth - gap + 1):
                rows.append((*(self._node[v, own + step] for v, own in ends), kind))
            if kind == marks.BIDIRECTED:
                for end, own in ends:
                    causes[end].add((hidden, gap - own))
            else:
                causes[variable[b]].add((variable[a], gap))
                if kind == marks.UNDIRECTED:
                    causes[variable[a]].add((variable[b], gap))
        source, target, kinds = np.array(rows, dtype=np.int64).reshape(-1, 3).T
        return Edges.build(source, target, kinds), self._confounded(causes)

    def _confounded(self, causes: _Causes) -> list[tuple[int, int]]:
        related = _related(causes)
        earlier = {
            node: found
            for (variable, lag), node in self._node.items()
            if (found := [(v, lag + gap) for v, gap in causes[variable] if lag + gap > self._depth])
        }
        return [
            (a, b)
            for a, b in combinations(earlier, 2)
            if any((v, w, j - i) in related for v, i in earlier[a] for w, j in earlier[b])
        ]


def _related(causes: _Causes) -> set[tuple[int, int, int]]:
    """Each (v, w, d) for which v, and w at d steps earlier, have an ancestor in common.

    Two walks run forward from that ancestor. If the one that is behind always moves, they are
    never further apart than the longest lag, so the endless past takes a finite search.
    """
    effects: _Causes = defaultdict(set)
    for effect, own in causes.items():
        for cause, gap in own:
            effects[cause].add((effect, gap))
    longest = max((gap for own in effects.values() for _, gap in own), default=0)
    waiting = [(v, v, 0) for v in effects]
    found = set(waiting)
    for v, w, d in waiting:
        for effect, gap in effects.get(v, ()):
            if d + gap <= longest and (effect, w, d + gap) not in found:
                both = {(effect, w, d + gap), (w, effect, -d - gap)}
                found |= both
                waiting += both
    return found
