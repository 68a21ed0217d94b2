"""Graphs to try things on. Each function returns a dict of name to Graph, the reference first."""

from pathlib import Path

from ._api.reading import as_graph
from ._graph.model import Graph

__all__ = ["sachs", "six_nodes"]


def six_nodes() -> dict[str, Graph]:
    """The worked example: two edges each are the same, added, removed and reversed.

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

    >>> list(sachs())
    ['truth', 'PC', 'GES', 'FCI', 'DirectLiNGAM', 'NOTEARS']
    """
    nodes = ["raf", "mek", "plc", "pip2", "pip3", "erk", "akt", "pka", "pkc", "p38", "jnk"]
    folder = Path(__file__).parent / "_data" / "sachs"
    names = ("truth", "PC", "GES", "FCI", "DirectLiNGAM", "NOTEARS")
    return {name: as_graph(folder / f"{name}.csv", nodes=nodes) for name in names}
