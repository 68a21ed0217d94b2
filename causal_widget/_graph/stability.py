"""How often the graphs of many resamples join each pair, and how often they agree on its edge."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from .._base.messages import Message
from .._base.types import Floats
from . import marks
from .edges import Edges, pair_nodes, run_starts
from .model import GraphLike, MarkedGraph
from .shares import with_threshold

MAJORITY = 0.5
# From this share of the resamples on, the displays call a pair or a direction stable.
STABLE = 0.8


class Support(NamedTuple):
    """Of one edge: the share of the resamples that have it, and its weights in those."""

    share: float
    weight: float
    low: float
    high: float


@dataclass(frozen=True, eq=False)
class Resampled(GraphLike):
    """The samples are on the same nodes."""

    samples: tuple[MarkedGraph, ...]
    notes: tuple[str, ...] = ()

    @cached_property
    def graph(self) -> MarkedGraph:
        return with_threshold(self.pairs, MAJORITY)

    @cached_property
    def pairs(self) -> MarkedGraph:
        """Each pair's most frequent edge, weighted by the share of the samples that join it."""
        first, every = self.samples[0], [sample.edges for sample in self.samples]
        edges = Edges.shares(every)
        # A tie goes to an edge that leaves the direction open, and is not decided by nodes' order.
        low, high = (np.array(first.names, dtype=object)[end] for end in pair_nodes(edges.pair))
        kind = np.where(low <= high, edges.kind, marks.MIRROR[edges.kind])
        order = np.lexsort((kind, marks.MIRROR[kind] != kind, -edges.weight, edges.pair))
        keys = edges.keys[order[run_starts(edges.pair[order])]]
        joined = np.unique(np.concatenate([own.by_pair[0] for own in every]), return_counts=True)[1]
        notes = (Message("note.stability", count=len(every)),)
        return replace(first, edges=Edges(keys, joined / len(every)), notes=notes)

    @cached_property
    def support(self) -> Floats:
        """For each edge of `pairs`, a row with the fields of a Support."""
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
