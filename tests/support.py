"""What several test files share: the outside test data, and plain views of a graph."""

import json
import math
from pathlib import Path

import numpy as np
import pytest

import causal_widget as cw

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests" / "data"
# Files from public repositories, which may not be copied into this one.
PUBLISHED = ROOT.parent / "shared" / "data" / "published"
ABSENT = "the published files in ../shared/data are absent"
needs_published = pytest.mark.skipif(not PUBLISHED.is_dir(), reason=ABSENT)

MARKS = ["-->", "---", "<->", "o->", "o-o", "o--"]
HOSTILE = ["<b>x</b> & y", "</script>", "=1+1", "売上"]


def entries(file):
    """The entries of a JSON list in the test data, or one skipped case."""
    if file.parent == PUBLISHED and not PUBLISHED.is_dir():
        return [pytest.param(None, marks=pytest.mark.skip(reason=ABSENT))]
    listed = json.loads(file.read_text("utf-8"))
    return [pytest.param(entry, id=entry.get("file", str(i))) for i, entry in enumerate(listed)]


def triples(edges):
    """Edges as a set, with symmetric marks written from the smaller name."""
    if isinstance(edges, cw.Graph):
        edges = edges.edges[["source", "mark", "target"]].values.tolist()
    symmetric = ("---", "<->", "o-o")
    return {(min(a, b), m, max(a, b)) if m in symmetric else (a, m, b) for a, m, b in edges}


def written(text):
    """The same set, from "a --> b, b --- c"."""
    return triples(edge.split() for edge in text.split(",") if edge.strip())


def assert_scores(comparison, expected):
    wanted = {name: math.nan if value is None else value for name, value in expected.items()}
    assert comparison.scores(list(expected)) == pytest.approx(wanted, abs=1e-9, nan_ok=True)


def random_graph(rng, names, marks=MARKS, weighted=False):
    """Any graph on these nodes: loops, cycles and several edges on a pair included."""
    edges = {}
    for _ in range(rng.integers(0, 2 * len(names) + 1)):
        a, b = (names[i] for i in rng.integers(len(names), size=2))
        (edge,) = triples([(a, marks[rng.integers(len(marks))], b)])
        edges[edge] = (float(rng.integers(1, 6) * rng.choice([-0.25, 0.25])),) * weighted
    return cw.as_graph([edge + weight for edge, weight in edges.items()], nodes=names)


def random_dag(rng, size, density=0.3):
    order = rng.permutation(size)
    return np.triu(rng.random((size, size)) < density, 1)[np.ix_(order, order)].astype(np.int8)


def large_pair(size):
    rng = np.random.default_rng(0)
    ends = np.unique(np.sort(rng.integers(size, size=(2 * size, 2))), axis=0)
    edges = [(a, b) for a, b in ends.tolist() if a != b]
    return [cw.as_graph(part, nodes=range(size)) for part in (edges, edges[::2], edges[1::3])]
