"""A level is one record. Every table and picture follows it, even where it changes the nodes."""

import pickle
from dataclasses import replace

import numpy as np
import pytest

import causal_widget as cw
from causal_widget._base.messages import catalogue
from causal_widget._graph.levels import LEVELS, Level
from causal_widget._graph.nodes import Nodes

from ..support import triples, written

FINE, COARSE = "a1 -> b1; a2 -> b2 -> c1; _hidden -> c1", "a -> b <- c"


def by_initial(graph):
    """Merge the nodes that start with one letter, and drop those that start with _."""
    nodes = Nodes.of(dict.fromkeys(name[0] for name in graph.names if name[0] != "_"))
    place = np.array([nodes.index.get(name[0], -1) for name in graph.names])
    source, target, _ = graph.edges.written()
    kept = graph.edges.select((place[source] >= 0) & (place[target] >= 0))
    return replace(graph, nodes=nodes, edges=kept.renumber(place))


@pytest.fixture
def initials(monkeypatch):
    monkeypatch.setitem(LEVELS, "initials", Level("initials", on_nodes=by_initial))
    monkeypatch.setitem(catalogue(), "level.initials", {"en": "initials", "ja": "頭文字"})
    return "initials"


def test_a_level_can_merge_and_drop_nodes_before_they_are_matched(initials):
    with pytest.raises(cw.GraphError, match="No node name is shared"):
        cw.compare(FINE, COARSE)
    comparison = pickle.loads(pickle.dumps(cw.compare(FINE, COARSE, level=initials)))
    assert comparison.reference.nodes == ("a", "b", "c")
    assert triples(comparison.reference) == written("a --> b, b --> c")
    assert (comparison.shd, comparison.notes) == (1, ())
    assert "Level: initials" in comparison.to_svg()


def test_the_tables_and_the_panel_follow_such_a_level(initials):
    graphs = {"fine": FINE, "coarse": COARSE}
    assert cw.leaderboard(FINE, graphs, level=initials)["shd"].tolist() == [0, 1]
    assert cw.distances(graphs, level=initials).values.tolist() == [[0, 1], [1, 0]]
    assert cw.edge_table(graphs, level=initials).values.tolist() == [["-->", "-->"], ["-->", "<--"]]
    assert cw.consensus(graphs, level=initials, threshold=0.5) == cw.as_graph("a -> b; c")
    weighted = [("a1", "b1", 0.9), ("a2", "c1", 0.2)]
    assert cw.threshold_curve(FINE, weighted, level=initials)["shd"].tolist() == [2, 1, 2]
    panel = cw.ComparePanel({"fine": FINE, "same": FINE, "coarse": COARSE})
    panel.level, panel.estimate = initials, "coarse"
    assert panel.comparison.shd == 1
    panel.close()


def test_every_level_has_a_label():
    assert {f"level.{name}" for name in LEVELS} <= set(catalogue())
