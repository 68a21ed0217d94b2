"""Graphs without a class, at the levels that want one."""

import warnings
from itertools import combinations

import numpy as np
import pytest

import causal_widget as cw

from ..enumeration import members, random_arcs, reversible
from ..support import random_graph, triples, written

pytestmark = pytest.mark.filterwarnings("ignore:.*used as given")

NAMES = list("abcdef")
CHAIN, REVERSED = "a->b->c->d->e", "a<-b<-c<-d<-e"
OBSTACLES = ["x <-> y; z", "x -> y -> z -> x", "x -> x; y; z", "x -> y; x -- y; z"]


def by_pair(graph):
    found = {}
    for edge in triples(graph):
        found.setdefault(frozenset(edge[::2]), set()).add(edge)
    return found


def heads(graph):
    edges = graph.edges[["source", "mark", "target"]].values.tolist()
    return {(a, b) for a, m, b in edges if m[-1] == ">"} | {
        (b, a) for a, m, b in edges if m[0] == "<"
    }


@pytest.mark.parametrize("chain", [CHAIN, REVERSED])
def test_one_bad_edge_is_one_difference(chain):
    with pytest.warns(cw.GraphWarning, match="x <-> y"):
        comparison = cw.compare(f"{CHAIN}; x; y", f"{chain}; x<->y", level="cpdag")
    assert comparison.shd == 1
    assert comparison.scores("recall") == {"recall": 1}
    assert cw.compare(f"{CHAIN}; x; y", f"{chain}; x<->y").scores("shd_cpdag") == {"shd_cpdag": 1}
    cyclic = cw.compare(f"{CHAIN}; x; y; z", f"{chain}; x->y->z->x", level="pag")
    assert cyclic.shd == 3


def test_a_false_lagged_edge_does_not_orient_an_open_one():
    truth = "sun(t) -> heat(t); rain(t-1) -> rain(t)"
    result = "sun(t) o-o heat(t); rain(t-1) -> rain(t); rain(t-1) -> sun(t)"
    comparison = cw.compare(truth, result, level="cpdag")
    assert ("heat(t)", "---", "sun(t)") in triples(comparison.estimate)
    assert comparison.shd == 1


def test_the_method_cpdag_still_completes_a_graph():
    graph = cw.as_graph("a -> c <- b; c -- d")
    assert triples(graph.cpdag()) == written("a --> c, b --> c, c --> d")
    assert cw.compare(graph, graph, level="cpdag").estimate == graph


@pytest.mark.parametrize("seed", range(60))
def test_a_part_that_has_a_class_gets_it_whatever_else_is_in_the_graph(seed):
    rng = np.random.default_rng(seed)
    arcs = random_arcs(rng, NAMES, 0.4)
    is_open = reversible(arcs)
    expected = triples((a, "---" if {a, b} in is_open else "-->", b) for a, b in arcs)
    obstacle = cw.as_graph(OBSTACLES[seed % len(OBSTACLES)])
    edges = [*((a, "-->", b) for a, b in arcs), *triples(obstacle)]
    graph = cw.as_graph(edges, nodes=[*NAMES, *"xyz"])
    assert triples(cw.compare(graph, graph, level="cpdag").estimate) == expected | triples(obstacle)
    found = triples(cw.compare(graph, graph, level="pag").estimate)
    assert {e for e in found if e[0] in NAMES} == triples(cw.as_graph(arcs, nodes=NAMES).pag())


@pytest.mark.parametrize("seed", range(60))
def test_a_partly_directed_graph_loses_the_arrows_that_its_class_leaves_open(seed):
    rng = np.random.default_rng(seed)
    arcs = random_arcs(rng, NAMES, 0.45)
    loose = [arc for arc in arcs if rng.random() < 0.4]
    arcs = [arc for arc in arcs if arc not in loose]
    graph = cw.as_graph([*arcs, *((a, "---", b) for a, b in loose)], nodes=NAMES)
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        found = cw.compare(graph, graph, level="cpdag").estimate
    dags = members(arcs, loose)
    assert bool(caught) != bool(dags)
    if dags:
        assert heads(found) == {arc for arc in arcs if set(arc) not in reversible(dags[0])}


def edited(rng, graph, names):
    """With one pair's edges drawn anew."""
    pair = set(rng.choice(names, 2, replace=False).tolist())
    kept = [edge for edge in triples(graph) if set(edge[::2]) != pair]
    return cw.as_graph([*kept, *triples(random_graph(rng, sorted(pair)))], nodes=graph.nodes)


@pytest.mark.parametrize("is_lagged", [False, True])
@pytest.mark.parametrize("seed", range(60))
def test_cpdag_only_takes_arrowheads_away_in_any_order_of_nodes(seed, is_lagged):
    rng = np.random.default_rng(seed)
    names = [f"{v}({t})" for v in "abc" for t in ("t", "t-1")] if is_lagged else NAMES
    a = random_graph(rng, names, ["-->"] * 6 + ["---", "---", "<->"])
    b = edited(rng, a, names)
    comparison = cw.compare(a, b, level="cpdag")
    for given, found in ((a, comparison.reference), (b, comparison.estimate)):
        assert heads(found) <= heads(given)
        assert by_pair(found).keys() == by_pair(given).keys()
    shuffled = rng.permutation(names).tolist()
    other = cw.compare(*(cw.as_graph(triples(g), nodes=shuffled) for g in (b, a)), level="cpdag")
    assert triples(other.reference) == triples(comparison.estimate)
    assert triples(other.estimate) == triples(comparison.reference)


@pytest.mark.parametrize("level", ["cpdag", "pag"])
@pytest.mark.parametrize("seed", range(80))
def test_an_edge_that_costs_a_graph_its_class_is_the_only_difference(seed, level):
    rng = np.random.default_rng(seed)
    arcs = [(a, "-->", b) for a, b in random_arcs(rng, NAMES, 0.4)]
    truth, tried = cw.as_graph(arcs, nodes=NAMES), 0
    for a, b in combinations(NAMES, 2):
        added = (b, ["<->", "-->"][seed % 2], a)
        estimate = cw.as_graph([*arcs, added], nodes=NAMES)
        comparison = cw.compare(truth, estimate, level=level)
        if any("used as given" in note for note in comparison.notes):
            tried += 1
            assert comparison.shd == 1
    assert tried or seed % 2 or level == "pag"


def test_tables_count_as_compare_does():
    graphs = {
        "truth": f"{CHAIN}; x; y",
        "shared": f"{REVERSED}; x<->y",
        "cycle": f"{CHAIN}->c; x; y",
    }
    distances = cw.distances(graphs, level="cpdag")
    for a, b in combinations(graphs, 2):
        assert distances.loc[a, b] == cw.compare(graphs[a], graphs[b], level="cpdag").shd
    board = cw.leaderboard(graphs["truth"], graphs, level="cpdag")
    assert board["shd"].to_dict() == {"truth": 0, "shared": 1, "cycle": 1}


def test_a_level_that_cannot_apply_names_those_that_can():
    lagged, words = "a(t-1) -> b(t)", r'PAG cannot apply.*"exact", "cpdag", "skeleton", "summary"'
    for call in (cw.compare, lambda *graphs, level: cw.distances(graphs, level=level)):
        with pytest.raises(cw.GraphError, match=words):
            call(lagged, lagged, level="pag")
    with pytest.raises(cw.GraphError, match="ignore time"):
        cw.as_graph(lagged).pag()
    graphs = {"plain": "a -> b", "lagged": lagged}
    with pytest.warns(cw.GraphWarning, match=words):
        board = cw.leaderboard("a -> b", graphs, level="pag")
    with pytest.warns(cw.GraphWarning, match=words):
        runs = cw.study([{"reference": g, "estimate": g} for g in graphs.values()], level="pag")
    for table in (board, runs.table):
        assert table["shd"].isna().tolist() == table["error"].notna().tolist() == [False, True]
        assert "PAG cannot apply" in table["error"].iloc[1]
