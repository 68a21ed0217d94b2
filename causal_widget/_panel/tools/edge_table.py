"""The table of edges by graph: each graph's marks on each pair, or its weights."""

import math
from collections.abc import Sequence
from typing import Literal, TypedDict

import numpy as np

from ..._base.messages import say
from ..._base.types import Array
from ..._drawing import summary
from ..._graph.model import MarkedGraph
from ..._graph.shares import holds_shares, with_threshold
from ..._graph.weights import standardised
from ..._scores.tables import CommonGraphs, stable_masks, stable_pairs, weights_by_pair
from ..cache import Cache
from ..result import shown_spreads
from ..results.group_test import ShownGroupTest
from ..state import State
from ..types import Pager, page_of
from .adjust import WeightChoice, weight_choice
from .tables import GraphLabel, across, graph_labels, labels_across


class EdgesByGraphRow(TypedDict):
    """Where weights are shown, each has its text and its shade, from -1 to 1."""

    ends: tuple[str, str]
    marks: list[str]
    weights: list[tuple[str, float]]
    count: int
    stable: bool
    beyondNoise: bool


class EdgesByGraph(TypedDict):
    section: Literal["edges"]
    caption: str
    key: str
    weights: WeightChoice | None
    graphs: list[GraphLabel]
    leftOut: list[GraphLabel]
    rows: list[EdgesByGraphRow]
    pager: Pager


def edges_by_graph(state: State, cache: Cache) -> EdgesByGraph:
    lang, left_out = state.language, [n for n, s in cache.leaderboard(state).items() if s.error]
    names = [name for name in state.graphs if name not in left_out]
    names, caption = across(state, names, "scene.edges_by_graph")
    graphs, test = _common(state, cache, names), ShownGroupTest.held_by(state)
    findings = test and test.findings(state, names)
    shown, pager = page_of(len(stable_masks(graphs, slice(0))[3]), state.tools.page)
    tests = findings.pairs if findings else {}
    flagged = {frozenset(ends) for ends, found in tests.items() if found.beyond_noise}
    chosen: slice | Array = shown
    if flagged:
        every = zip(*stable_masks(graphs)[:2], strict=True)
        is_plain = [frozenset(ends) not in flagged for ends in every]
        chosen = np.argsort(is_plain, kind="stable")[shown]
    source, target, texts, joined = stable_pairs(graphs, chosen)
    pairs, choice = list(zip(source, target, strict=True)), weight_choice(state, names)
    has_weights = choice is not None and choice["shown"]
    weights = _weights(state, graphs, pairs) if has_weights else [[] for _ in pairs]
    columns = zip(pairs, weights, joined[chosen].tolist(), *texts, strict=True)
    shading = "scene.shade_by_table" if shown_spreads(state) else "scene.shade_by_row"
    keys = ["scene.flagged_first"] if flagged else []
    keys.append(shading if has_weights else "ui.edges_hint")
    return {
        "section": "edges",
        "caption": caption,
        "key": " ".join(say(key, lang) for key in keys),
        "weights": choice,
        "graphs": labels_across(state, cache, names),
        "leftOut": graph_labels(state, cache, left_out),
        "rows": [
            {
                "ends": ends,
                "marks": marks,
                "weights": own,
                "count": count,
                "stable": len(set(marks)) == 1 and not has_weights,
                "beyondNoise": frozenset(ends) in flagged,
            }
            for ends, own, count, *marks in columns
        ],
        "pager": pager,
    }


def compared_graphs(state: State, cache: Cache) -> tuple[list[str], list[MarkedGraph]]:
    """Return all the graphs that can be compared with the reference, on the same nodes."""
    scores = cache.leaderboard(state)
    names = [name for name in state.graphs if name not in scores or not scores[name].error]
    return names, _common(state, cache, names)


def _common(state: State, cache: Cache, names: list[str]) -> list[MarkedGraph]:
    # The reference leads, since each of the others is known to fit it.
    every = dict.fromkeys([str(state.compared.reference), *names])

    def compute() -> list[MarkedGraph]:
        own = {name: with_threshold(state.graphs[name], state.threshold_of(name)) for name in every}
        common = CommonGraphs.of(dict(own.items()), state.level)
        by_name = dict(zip(every, common.graphs, strict=True))
        return [by_name[name] for name in names]

    key = tuple(cache.key(state, name) for name in every), tuple(names)
    return cache.remembered("edges", key, compute)


def _weights(
    state: State, graphs: Sequence[MarkedGraph], pairs: list[tuple[str, str]]
) -> list[list[tuple[str, float]]]:
    """Raw weights are in each pair's own units, so their shades compare only within a row."""
    spreads = shown_spreads(state)
    edges = [standardised(graph, spreads) for graph in graphs]
    weights = np.array([weights_by_pair(*own, pairs) for own in zip(graphs, edges, strict=True)]).T
    sizes = np.nan_to_num(weights) * [not holds_shares(graph) for graph in graphs]
    most = np.ones((1, 1)) if spreads else np.abs(sizes).max(axis=1, keepdims=True)
    shades = np.clip(sizes / np.where(most, most, 1), -1, 1).round(2)
    return [
        [
            ("" if math.isnan(weight) else summary.weight_in(graph, weight), shade)
            for graph, weight, shade in zip(graphs, *row, strict=True)
        ]
        for row in zip(weights.tolist(), shades.tolist(), strict=True)
    ]
