"""Which node of one graph is which node of the other."""

import pickle

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import causal_widget as cw
from causal_widget._graph.shares import rare_edges

CHAIN = np.array([[0, 1, 0], [0, 0, 1], [0, 0, 0]])


def labelled(*names):
    return pd.DataFrame(CHAIN, list(names), list(names))


@pytest.mark.parametrize(
    ("left", "right", "note"),
    [
        ("raf -> mek -> erk", [(" RAF", "ｍｅｋ"), ("ｍｅｋ", "Erk")], "differ only in case"),
        (CHAIN, labelled("X1", "X2", "X3"), "by position"),
        (CHAIN, labelled(0, 1, 2), "by position"),
        (CHAIN, "X1 -> X2 -> X3", "by their numbers"),
        (CHAIN, [(1, 2), (0, 1)], "by their numbers"),
        (labelled("X1", "X2", "X3"), [(0, 1), (1, 2)], "by their numbers"),
        (CHAIN, "x1 -> x2; x0 -> x1", "row_to_column"),
        (labelled("X1", "X2", "X3"), "x1 -> x2 -> x3", "differ only in case"),
    ],
)
def test_the_same_chain_under_other_labels_matches_with_a_note(left, right, note):
    for pair in ((left, right), (right, left)):
        comparison = cw.compare(*pair)
        assert comparison.shd == 0
        assert len(comparison.reference.nodes) == 3
        assert any(note in text for text in comparison.notes)


@pytest.mark.parametrize(
    ("left", "right", "warning"),
    [
        (CHAIN, labelled("c", "a", "b"), "by position"),
        (CHAIN, labelled("X1", "X2", "X3").iloc[::-1, ::-1], "not in order"),
        (CHAIN, labelled("x1", "x2", "x3"), "by position"),
        (labelled("X1", "X2", "X3"), labelled("c", "a", "b"), "by position"),
        ([(1, 2), (0, 1)], labelled("c", "a", "b"), "by position"),
        (labelled(0, 1, 2), labelled(1, 2, 3), "from 0 and the other from 1"),
        (labelled("X1", "X2", "X3"), [(1, 2), (2, 3)], "by their numbers"),
    ],
)
def test_a_guessed_match_warns(left, right, warning):
    for pair in ((left, right), (right, left)):
        with pytest.warns(cw.GraphWarning, match=warning):
            assert cw.compare(*pair).shd == 0


@pytest.mark.parametrize(
    ("left", "right", "message"),
    [
        (CHAIN, "a -> b -> c", "nodes="),
        (CHAIN, "x1 -> x2 -> x3", "nodes="),
        (CHAIN, np.zeros((4, 4)), "has 3 nodes|has 4 nodes"),
        (np.zeros((4, 4)), labelled("a", "b", "c"), "has 4 nodes"),
        ("a -> b", "c -> d", "No node name is shared"),
    ],
)
def test_graphs_that_cannot_be_matched_are_refused(left, right, message):
    for pair in ((left, right), (right, left)):
        with pytest.raises(cw.GraphError, match=message):
            cw.compare(*pair)


def test_integers_in_edge_lists_match_by_value():
    with pytest.warns(cw.GraphWarning, match="Only"):
        assert cw.compare([(0, 1), (1, 2)], [(1, 2), (2, 3)]).shd == 2
    with pytest.warns(cw.GraphWarning, match='"x[03]"'):
        assert cw.compare(CHAIN, [(1, 2), (2, 3)]).shd == 2


def test_an_edge_list_inherits_the_nodes_that_it_cannot_show():
    with pytest.warns(cw.GraphWarning, match="cover 2 of the 3 nodes"):
        comparison = cw.compare([("b", "c")], labelled("a", "b", "c"))
    assert comparison.reference.nodes == ("a", "b", "c")
    assert comparison.scores(["shd", "tn"]) == {"shd": 1, "tn": 7}
    assert any("isolated" in note for note in comparison.notes)


def test_partly_shared_names_compare_on_the_union_and_suggest_near_matches():
    with pytest.warns(cw.GraphWarning) as caught:
        comparison = cw.compare("plc -> pip2 -> pkc", "Plcg -> PIP2 -> PKC")
    assert comparison.estimate.nodes == ("plc", "pip2", "pkc", "Plcg")
    assert comparison.shd == 2
    assert '"Plcg" ~ "plc"' in str(caught[-1].message)


def test_names_are_not_folded_when_that_is_ambiguous():
    assert cw.compare("a -> A", "A -> a").scores("reversed") == {"reversed": 1}
    with pytest.warns(cw.GraphWarning, match="Only"):
        assert len(cw.compare("ab -> AB -> c", "Ab -> c").reference.nodes) == 4


def test_a_graph_remembers_whether_it_is_unnamed():
    unnamed = pickle.loads(pickle.dumps(cw.as_graph(CHAIN).cpdag()))
    assert cw.compare(unnamed, "X1 --- X2 --- X3").shd == 0
    assert cw.as_graph(unnamed, nodes=list("cab")) == cw.as_graph("c --- a --- b")
    named = cw.as_graph(CHAIN, nodes=["X3", "X1", "X2"])
    assert cw.compare(named, "X3 -> X1 -> X2", nodes=["X1", "X2", "X3"]).shd == 0


def test_nodes_leave_a_graph_with_names_of_its_own_alone():
    assert cw.as_graph(labelled("a", "b", "c"), nodes=list("xyz")).nodes == ("a", "b", "c")
    assert cw.compare(labelled("c", "a", "b"), CHAIN, nodes=list("cab")).shd == 0


@pytest.mark.filterwarnings("ignore:The edges of the reference cover")
def test_names_from_x1_against_a_bare_matrix_with_one_more_node_warn():
    for pair in (("x1 -> x2", CHAIN), (CHAIN, "x1 -> x2")):
        with pytest.warns(cw.GraphWarning, match="start at x1"):
            assert cw.compare(*pair).shd == 1
    assert cw.compare("x1 -> x2", CHAIN, nodes=["x1", "x2", "x3"]).shd == 1


@pytest.mark.parametrize("names", ["X0 X1 X2", "x1 x2 x3", "V1 V2 V3"])
def test_numbered_names_out_of_order_are_placed_by_their_numbers(names):
    a, b, c = names.split()
    with pytest.warns(cw.GraphWarning) as caught:
        assert cw.compare(CHAIN, nx.DiGraph([(b, c), (a, b)])).shd == 0
    assert "not in order" in str(caught[0].message)


def test_a_consensus_with_rare_edges_asks_for_a_threshold():
    graph = cw.consensus(["a -> b"] * 29 + ["a -> b -> c"])
    assert "seen in 1 of 30" in rare_edges(graph._inner)[0]
    assert rare_edges(cw.as_graph(graph, threshold=0.01)._inner) == []
    assert rare_edges(cw.consensus(["a -> b"] * 3)._inner) == []
