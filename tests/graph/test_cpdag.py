"""Equivalence classes, against enumeration by their definition."""

from collections import defaultdict
from itertools import combinations, product

import networkx as nx
import pytest

import causal_widget as cw

from ..support import triples

NODES = list("abcd")


def mixed_graphs(marks):
    for choice in product(marks, repeat=6):
        yield [
            (b, "-->", a) if mark == "<--" else (a, mark, b)
            for (a, b), mark in zip(combinations(NODES, 2), choice, strict=True)
            if mark
        ]


def signature(edges):
    """The skeleton and the v-structures, which decide equivalence (Verma and Pearl 1990)."""
    skeleton = frozenset(frozenset((a, b)) for a, _, b in edges)
    arcs = [(a, b) for a, mark, b in edges if mark == "-->"]
    colliders = frozenset(
        (frozenset((a, c)), b)
        for (a, b), (c, d) in combinations(arcs, 2)
        if b == d and frozenset((a, c)) not in skeleton
    )
    return skeleton, colliders


@pytest.fixture(scope="module")
def classes():
    found = defaultdict(list)
    for edges in mixed_graphs(["", "-->", "<--"]):
        if nx.is_directed_acyclic_graph(nx.DiGraph((a, b) for a, _, b in edges)):
            found[signature(edges)].append(set(edges))
    return found


def essential(members):
    agreed = set.intersection(*members)
    return triples(edge if edge in agreed else (edge[0], "---", edge[2]) for edge in members[0])


def test_every_dag_on_four_nodes_gives_its_class(classes):
    assert (sum(map(len, classes.values())), len(classes)) == (543, 185)
    for members in classes.values():
        for dag in members:
            assert triples(cw.as_graph(sorted(dag), nodes=NODES).cpdag()) == essential(members)


def test_every_partially_directed_graph_on_four_nodes_is_completed_or_refused(classes):
    for edges in mixed_graphs(["", "-->", "<--", "---"]):
        graph, members = cw.as_graph(edges, nodes=NODES), classes.get(signature(edges), [])
        if any({edge for edge in edges if edge[1] == "-->"} <= dag for dag in members):
            assert triples(graph.cpdag()) == essential(members)
        else:
            with pytest.raises(cw.GraphError, match="no CPDAG"):
                graph.cpdag()


def test_a_long_chain_needs_no_recursion():
    chain = cw.as_graph([(i, i + 1) for i in range(5000)]).cpdag()
    assert set(chain.edges["mark"]) == {"---"}
    assert chain.cpdag() == chain
