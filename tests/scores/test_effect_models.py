"""Adjustment sets of graphs that stand for several DAGs, or for more than they draw.

The oracle is numerical: a set is valid when its regression has no bias in any of those DAGs.
"""

import re
from itertools import permutations, product

import networkx as nx
import numpy as np
import pytest

import causal_widget as cw

from ..enumeration import digraph, members, minimal, orientations, random_arcs, subsets, unbiased

NAMES = list("abcdef")


def graph_of(arcs, loose=(), shared=()):
    marked = zip((arcs, loose, shared), ("-->", "---", "<->"), strict=True)
    return cw.as_graph([(a, mark, b) for own, mark in marked for a, b in own], nodes=NAMES)


def valid_in_all(rng, dags, x, y, selected=()):
    found = set(subsets(sorted(set(NAMES) - {x, y, *selected})))
    for dag in dags:
        found = unbiased(rng, dag, x, y, found, selected)
    return found


def partly_directed(rng):
    """A class, a class with some arrows known, or any arcs made undirected."""
    arcs = random_arcs(rng, NAMES, 0.45)
    edges = graph_of(arcs).cpdag().edges
    open_pairs = {frozenset(e) for e in edges[edges["mark"] == "---"][["source", "target"]].values}
    chances = [(1, 0), (0.6, 0), (0.6, 0.4)][rng.integers(3)]
    loose = [arc for arc in arcs if rng.random() < chances[frozenset(arc) not in open_pairs]]
    return [arc for arc in arcs if arc not in loose], loose


@pytest.mark.parametrize("seed", range(60))
def test_the_sets_of_a_partly_directed_graph_are_those_valid_in_every_member(seed):
    rng = np.random.default_rng(seed)
    (arcs, loose), truth = partly_directed(rng), random_arcs(rng, NAMES, 0.4)
    if not (dags := [digraph(NAMES, dag) for dag in members(arcs, loose)]):
        return
    graphs = graph_of(truth), graph_of(arcs, loose)
    comparison, swapped = cw.compare(*graphs), cw.compare(*graphs[::-1])
    for x, y in permutations(NAMES, 2):
        effect, valid = comparison.effect(x, y), valid_in_all(rng, dags, x, y)
        assert set(map(frozenset, effect.estimate_sets)) == minimal(valid)
        right = valid_in_all(rng, [digraph(NAMES, truth)], x, y)
        assert effect.valid == tuple(frozenset(s) in right for s in effect.estimate_sets)
        judged = swapped.effect(x, y)
        assert judged.valid == tuple(frozenset(s) in valid for s in judged.estimate_sets)
        # The edges to orient begin a causal path in one member, and enter x in another.
        paths = (path for dag in dags for path in nx.all_simple_paths(dag, x, y))
        begins = {path[1] for path in paths if any(dag.has_edge(path[1], x) for dag in dags)}
        named = set(re.findall(rf"{x} — (\w)", effect.explain().splitlines()[0]))
        assert bool(named) == bool(begins)
        assert begins <= named


@pytest.mark.parametrize("seed", range(60))
def test_with_hidden_causes_and_open_directions_no_set_is_biased(seed):
    rng = np.random.default_rng(seed)
    arcs, loose = partly_directed(rng) if seed % 2 else (random_arcs(rng, NAMES, 0.4), [])
    shared = random_arcs(rng, NAMES, 0.12)
    shared = [pair for pair in shared if pair not in loose and pair[::-1] not in loose]
    forks = [(a + b, end) for a, b in shared for end in (a, b)]
    own = members([*arcs, *forks], loose)
    dags = [digraph(NAMES, dag) for dag in own or orientations([*arcs, *forks], loose)]
    comparison = cw.compare(*[graph_of(arcs, loose, shared)] * 2)
    for x, y in permutations(NAMES, 2):
        found = set(map(frozenset, comparison.effect(x, y).estimate_sets))
        valid = valid_in_all(rng, dags, x, y)
        assert found == minimal(valid) if own else found <= valid


@pytest.mark.parametrize("seed", range(30))
def test_a_selected_node_is_conditioned_on_with_every_set(seed):
    rng = np.random.default_rng(seed)
    arcs = random_arcs(rng, NAMES, 0.4)
    text = "dag { a b c d e f [selected] " + " ".join(f"{a} -> {b}" for a, b in arcs) + " }"
    with pytest.warns(cw.GraphWarning, match="selection variable"):
        comparison = cw.compare(text, graph_of(arcs))
    for x, y in permutations(NAMES[:-1], 2):
        effect = comparison.effect(x, y)
        expected = minimal(valid_in_all(rng, [digraph(NAMES, arcs)], x, y, ["f"]))
        assert set(map(frozenset, effect.reference_sets)) == expected
        assert effect.estimate_sets == effect.reference_sets


def at(variable, lag):
    return f"{variable}(t-{lag})" if lag else f"{variable}(t)"


@pytest.mark.parametrize("seed", range(40))
def test_the_sets_of_a_lagged_graph_hold_in_a_long_series(seed):
    rng, variables, steps = np.random.default_rng(seed), "xyz", 12
    lags = range(1, 2 + seed % 2)
    links = [(a, b, 0) for a, b in random_arcs(rng, variables, 0.3)]
    links += [link for link in product(variables, variables, lags) if rng.random() < 0.25]
    nodes = [at(v, lag) for v in variables for lag in (0, *lags)]
    graph = cw.as_graph([(at(a, lag), at(b, 0)) for a, b, lag in links], nodes=nodes)
    series = digraph(
        [at(v, lag) for v in variables for lag in range(steps)],
        [(at(a, t + lag), at(b, t)) for a, b, lag in links for t in range(steps - lag)],
    )
    comparison = cw.compare(graph, graph)
    for x, y in product(nodes, [at(v, 0) for v in variables]):
        if x == y:
            continue
        found = set(map(frozenset, comparison.effect(x, y).estimate_sets))
        assert found or series.has_edge(y, x)
        smaller = {nodes - {node} for nodes in found for node in nodes}
        assert unbiased(rng, series, x, y, found) == found
        back_door = series.copy()
        back_door.remove_edges_from((x, c) for c in series[x] if nx.has_path(series, c, y))
        assert not any(nx.is_d_separator(back_door, x, y, set(nodes)) for nodes in smaller)


def test_a_lagged_effect_is_adjusted_for_the_past_that_is_not_drawn():
    graph = "x(t-1)->x(t); y(t-1)->y(t); y(t-1)->x(t); x(t-1)->y(t)"
    effect = cw.compare(graph, graph).effect("x(t-1)", "y(t)")
    assert effect.estimate_sets == (("y(t-1)",), ("x(t-2)", "y(t-2)"))
    apart = cw.compare(graph, "x(t-1)->x(t); x(t-1)->y(t); y(t-1)").effect("x(t-1)", "y(t)")
    assert (apart.estimate_sets, apart.valid) == (((),), (False,))
    assert re.search(r"x\(t-1\) ← .\(t-2\) → y\(t-1\) → y\(t\) open", apart.explain())


@pytest.mark.parametrize(
    ("reference", "estimate", "words"),
    [
        ("x -> y -> z", "x -- y -- z", "that the estimate leaves open. Orient x — y."),
        ("x -- y; z", "x -> y; z", "that the reference leaves open. Orient x — y there."),
        ("z -> x -> y <- z", "z -- x -> y <- z", "Orient x — z."),
        ("z -> x <- w; x -> y -> v", "z -> x <- w; x -> y -- v", "adjustment set is valid"),
        ("x -> y; x <-> z -> y", "x -> y <- z", "leaves x ↔ z → y open"),
        ("x -> y; x <-> y", "x -> y; x <-> y", "No set exists in either graph"),
    ],
)
def test_a_verdict_names_open_directions_and_hidden_causes(reference, estimate, words):
    effect = cw.compare(reference, estimate).effect("x", "y")
    assert words in effect.explain()
    assert not re.search("[A-Za-z]{2}", effect.explain(lang="ja"))
    assert effect._repr_svg_().startswith("<svg")


@pytest.mark.filterwarnings("ignore:.*selection variable")
def test_selection_by_a_common_effect_leaves_no_set():
    graph = "dag { s [selected] x -> y x -> s y -> s }"
    effect = cw.compare(graph, "x -> y; s").effect("x", "y")
    assert (effect.reference_sets, effect.valid) == ((), (False,))
    assert "the sample is selected by s" in effect.explain()
    with pytest.raises(cw.GraphError, match="always conditioned on"):
        cw.compare(graph, graph).effect("x", "s")
