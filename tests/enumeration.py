"""Classes and adjustment sets by their definitions, which only small graphs can afford."""

from itertools import combinations, product

import networkx as nx
import numpy as np

from .support import random_dag


def digraph(nodes, edges):
    graph = nx.DiGraph(list(map(tuple, edges)))
    graph.add_nodes_from(nodes)
    return graph


def random_arcs(rng, names, density):
    return [(names[a], names[b]) for a, b in np.argwhere(random_dag(rng, len(names), density))]


def colliders(arcs, others=()):
    """The unshielded ones. `others` are further pairs that are joined."""
    joined = {frozenset(edge) for edge in (*arcs, *others)}
    return {
        (frozenset([a, b]), c)
        for (a, c), (b, d) in combinations(arcs, 2)
        if c == d and frozenset([a, b]) not in joined
    }


def orientations(arcs, loose):
    """Each way to direct the pairs in `loose` without a cycle."""
    for chosen in product(*([(a, b), (b, a)] for a, b in loose)):
        if nx.is_directed_acyclic_graph(nx.DiGraph([*arcs, *chosen])):
            yield [*arcs, *chosen]


def members(arcs, loose):
    """The orientations that add no collider."""
    return [dag for dag in orientations(arcs, loose) if colliders(dag) == colliders(arcs, loose)]


def reversible(arcs):
    """The pairs that some equivalent DAG directs the other way."""
    equivalent = (dag for dag in orientations([], arcs) if colliders(dag) == colliders(arcs))
    return {frozenset(arc) for dag in equivalent for arc in set(dag) - set(arcs)}


def minimal(sets):
    return {s for s in sets if not any(other < s for other in sets)}


def subsets(items):
    return [frozenset(s) for size in range(len(items) + 1) for s in combinations(items, size)]


def linear_model(rng, dag):
    """The total effects and the covariances of random weights, by the nodes' order in `dag`."""
    weights = nx.to_numpy_array(dag) * rng.uniform(0.3, 0.6, (len(dag),) * 2)
    effects = np.linalg.inv(np.eye(len(dag)) - weights)
    return effects, effects.T @ effects


def unbiased(rng, dag, x, y, sets, selected=()):
    """The sets with which a regression gives the total effect, in a model with random weights."""
    (effects, covariance), place = linear_model(rng, dag), {n: i for i, n in enumerate(dag)}

    def bias(given):
        own = [place[node] for node in (x, *given, *selected)]
        slopes = np.linalg.solve(covariance[np.ix_(own, own)], covariance[own, place[y]])
        return abs(slopes[0] - effects[place[x], place[y]])

    return {given for given in sets if bias(given) < 1e-10}
