"""Graphs to try things on. Where there are several, they come by name, the reference first."""

from itertools import combinations
from numbers import Integral
from pathlib import Path

import numpy as np

from ._api.comparison import compare
from ._api.graph import Graph, as_graph
from ._base.errors import graph_error
from ._base.seeds import generator
from ._stats.simulation import random_weights

__all__ = ["random_dag", "random_pair", "sachs", "six_nodes"]

_MOST_RANDOM_NODES = 1000
# A quiz takes decimals within 0.01, so no answer is right for two scores that are this far apart.
_MOST_QUIZ_NODES, _LEAST_GAP = 20, 0.025


def six_nodes() -> dict[str, Graph]:
    """The worked example: two edges each are the same, added, removed and reversed.

    Returns:
        The two graphs, by name.

    >>> list(six_nodes())
    ['reference', 'estimate']
    """
    nodes = [f"x{i}" for i in range(6)]
    edges = {
        "reference": "x1 -> { x3 x4 x5 } -> x2",
        "estimate": "{ x0 x1 x2 } -> x4; x5 -> { x0 x1 x2 }",
    }
    return {name: as_graph(text, nodes=nodes) for name, text in edges.items()}


def sachs() -> dict[str, Graph]:
    """The 20-edge Sachs protein network, and what five algorithms learn from its 7,466 cells.

    The measurements are from Sachs, Perez, Pe'er, Lauffenburger and Nolan (2005), Science 308,
    523–529, as published with this reference in cmu-phil/example-causal-datasets (CC0).
    scripts/learn_sachs.py learns the estimates.

    Returns:
        The six graphs, by name.

    >>> list(sachs())
    ['truth', 'PC', 'GES', 'FCI', 'DirectLiNGAM', 'NOTEARS']
    """
    nodes = ["raf", "mek", "plc", "pip2", "pip3", "erk", "akt", "pka", "pkc", "p38", "jnk"]
    folder = Path(__file__).parent / "_data" / "sachs"
    names = ("truth", "PC", "GES", "FCI", "DirectLiNGAM", "NOTEARS")
    return {name: as_graph(folder / f"{name}.csv", nodes=nodes) for name in names}


def random_dag(
    *, nodes: int = 10, edges: int | None = None, seed: int | str | None = None
) -> Graph:
    """A random DAG with weights from ±[0.5, 1]. The order of its nodes is not a causal order.

    Parameters:
        nodes: How many nodes there are.
        edges: How many edges. By default as many as nodes, where so many fit.
        seed: A whole number or a text. The same seed gives the same graph.

    Returns:
        A Graph on x0, x1 and so on.

    >>> random_dag(nodes=8, edges=10, seed=1)
    <Graph: 8 nodes, 10 edges>
    """
    _check_count("nodes", nodes, 1, _MOST_RANDOM_NODES)
    early, late = np.triu_indices(nodes, 1)
    edges = min(nodes, len(early)) if edges is None else edges
    _check_count("edges", edges, 0, len(early))
    rng = generator(seed)
    chosen, order = rng.choice(len(early), edges, replace=False), rng.permutation(nodes)
    if (order[early[chosen]] < order[late[chosen]]).all():
        order = nodes - 1 - order
    names = np.array([f"x{i}" for i in range(nodes)])
    columns = names[order[early[chosen]]], names[order[late[chosen]]], random_weights(rng, edges)
    return as_graph(list(zip(*(each.tolist() for each in columns), strict=True)), nodes=names)


def random_pair(
    *, nodes: int = 6, errors: int | None = 3, seed: int | str | None = None
) -> dict[str, Graph]:
    """A random DAG, and a DAG whose SHD from it is exactly `errors`: an exercise for each seed.

    The errors take turns at being an added, a removed and a reversed edge, where they can.

    Parameters:
        nodes: How many nodes there are.
        errors: How many pairs differ. With None it is for a quiz: the seed chooses 2 to 5, and
            precision and recall differ.
        seed: A whole number, or a text such as a student number. It decides the pair.

    Returns:
        The "reference" and the "estimate".

    >>> import causal_widget as cw
    >>> cw.compare(*random_pair(errors=4, seed=2024).values()).shd
    4
    """
    rng = generator(seed)
    if errors is not None:
        _check_count("nodes", nodes, 2, _MOST_RANDOM_NODES)
        _check_count("errors", errors, 0, nodes * (nodes - 1) // 2)
        return _spoiled_pair(nodes, errors, rng)
    _check_count("nodes", nodes, 4, _MOST_QUIZ_NODES)
    while True:
        pair = _spoiled_pair(nodes, int(rng.integers(2, 6)), rng)
        found = compare(*pair.values())
        if abs(found.precision - found.recall) > _LEAST_GAP:
            return pair


def _spoiled_pair(nodes: int, errors: int, rng: np.random.Generator) -> dict[str, Graph]:
    import networkx as nx

    # A tree, so that every node has an edge, and a few edges more.
    tree = {(int(rng.integers(child)), child) for child in range(1, nodes)}
    pairs = list(combinations(range(nodes), 2))
    rng.shuffle(pairs)
    edges = [pair for pair in pairs if pair in tree or rng.random() < 0.8 / nodes]
    reference: nx.DiGraph[int] = nx.DiGraph(edges)
    estimate = reference.copy()
    absent, first = [pair for pair in pairs if not reference.has_edge(*pair)], int(rng.integers(3))
    for kind in (turn % 3 for turn in range(first, first + errors)):
        if absent and (kind == 0 or not edges):
            a, b = absent.pop()
            estimate.add_edge(*((b, a) if nx.has_path(estimate, b, a) else (a, b)))
            continue
        a, b = edges.pop()
        estimate.remove_edge(a, b)
        if kind != 1 and not nx.has_path(estimate, a, b):
            estimate.add_edge(b, a)
    # The names must not tell the causal order.
    names = [f"x{i}" for i in range(nodes)]
    name = rng.permutation(names).tolist()
    return {
        role: as_graph([(name[a], name[b]) for a, b in graph.edges], nodes=names)
        for role, graph in (("reference", reference), ("estimate", estimate))
    }


def _check_count(name: str, value: object, least: int, most: int) -> None:
    if not isinstance(value, Integral) or not least <= int(value) <= most:
        raise graph_error("error.random_pair", name=name, least=least, most=most, value=repr(value))
