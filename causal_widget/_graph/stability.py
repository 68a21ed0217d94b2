"""How often the graphs of many resamples join each pair, and how often they agree on its edge."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from .._base.messages import Message
from .._base.provenance import Provenance
from .._base.types import Floats
from . import marks
from .edges import Edges
from .model import GraphLike, MarkedGraph
from .shares import with_threshold

MAJORITY = 0.5
# From this share of the resamples on, the displays call a pair or a direction stable.
STABLE = 0.8


def _after_a_tie(kinds: list[int]) -> int:
    """The edge that stands for equally frequent ones. It claims no direction that any disputes."""
    if symmetric := [kind for kind in kinds if marks.MIRROR[kind] == kind]:
        return min(symmetric)
    for kind in kinds:
        if set(kinds) <= {marks.KIND[text] for text in _SAME_WAY[marks.TEXT[kind]]}:
            return kind
    return marks.KIND["o-o"] if marks.CIRCLED[kinds].any() else marks.UNDIRECTED


# For each edge with a direction, those that agree with it and claim at least as much.
_SAME_WAY = {
    "-->": ["-->"],
    "<--": ["<--"],
    "o->": ["o->", "-->"],
    "<-o": ["<-o", "<--"],
    "--o": ["--o", "-->"],
    "o--": ["o--", "<--"],
}
_AFTER_A_TIE = np.array([_after_a_tie(kinds) for kinds in marks.KINDS_IN])


class Support(NamedTuple):
    """This is the share of the resamples that have an edge, and its weights in those."""

    share: float
    weight: float
    low: float
    high: float


@dataclass(frozen=True, eq=False)
class Resampled(GraphLike):
    """The samples are on the same nodes."""

    samples: tuple[MarkedGraph, ...]
    notes: tuple[str, ...] = ()
    provenance: Provenance = field(default_factory=Provenance)

    @cached_property
    def graph(self) -> MarkedGraph:
        return with_threshold(self.pairs, MAJORITY)

    @cached_property
    def pairs(self) -> MarkedGraph:
        """Each pair's most frequent edge, weighted by the share of the samples that join it."""
        first, every = self.samples[0], [sample.edges for sample in self.samples]
        edges = Edges.shares(every)
        _, starts, of_pair = np.unique(edges.pair, return_index=True, return_inverse=True)
        is_most_frequent = edges.weight == np.maximum.reduceat(edges.weight, starts)[of_pair]
        pairs, tied = edges.select(is_most_frequent).by_pair
        keys = pairs << 4 | _AFTER_A_TIE[tied]
        joined = np.unique(np.concatenate([own.by_pair[0] for own in every]), return_counts=True)[1]
        notes = (Message("note.stability", count=len(every)), *self.provenance.steps)
        return replace(first, edges=Edges(keys, joined / len(every)), notes=notes)

    @cached_property
    def support(self) -> Floats:
        """Each edge of `pairs` has a row with the fields of a Support."""
        keys = np.concatenate([sample.edges.keys for sample in self.samples])
        order = np.argsort(keys)
        weights = np.concatenate([sample.edges.weight for sample in self.samples])[order]
        starts, stops = (keys[order].searchsorted(self.pairs.edges.keys + i) for i in (0, 1))
        rows = np.full((len(starts), len(Support._fields)), np.nan)
        rows[:, 0] = (stops - starts) / len(self.samples)
        for row, start, stop in zip(rows, starts, stops, strict=True):
            if len(own := weights[start:stop][~np.isnan(weights[start:stop])]):
                row[1:] = np.quantile(own, [0.5, 0.025, 0.975])
        return rows
