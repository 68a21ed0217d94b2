"""One node under two spellings, and graphs that cover different nodes."""

from unicodedata import normalize

import numpy as np
import pandas as pd
import pytest
from causallearn.search.ConstraintBased.PC import pc

import causal_widget as cw

from ..panels import errors, notices, press
from ..support import triples, written

SPELLINGS = ["Blood Pressure", "blood_pressure", "blood-pressure", "blood.pressure"]


@pytest.mark.parametrize("ours", SPELLINGS)
@pytest.mark.parametrize("theirs", SPELLINGS)
def test_words_are_one_node_whatever_stands_between_them(ours, theirs):
    graphs = [[(name, "stroke"), ("salt", name)] for name in (ours, theirs)]
    comparison = cw.compare(*graphs)
    assert (comparison.f1, comparison.estimate.nodes) == (1, (ours, "stroke", "salt"))
    assert comparison.effect(theirs, "stroke").valid == (True,)
    assert len(cw.edge_table(graphs)) == 2


@pytest.mark.filterwarnings("ignore::causal_widget.GraphWarning")
@pytest.mark.parametrize(
    ("ours", "theirs"),
    [(["a_b", "a.b"], ["a b"]), (["-x"], ["x"]), (["_id"], ["id"]), (["x1"], ["x_1", "x 1"])],
)
def test_spellings_that_could_be_two_nodes_stay_apart(ours, theirs):
    graphs = [[(name, "end") for name in names] for names in (ours, theirs)]
    assert cw.compare(*graphs).shd == len(ours) + len(theirs)


@pytest.mark.parametrize("layout", ["from,to\n{},b\nc,{}\n", "{} -> b\nc -> {}\n"])
def test_an_accent_is_the_same_however_a_file_stores_it(tmp_path, layout):
    file = tmp_path / ("graph.csv" if "," in layout else "graph.txt")
    file.write_text(layout.format(normalize("NFC", "café"), normalize("NFD", "café")), "utf-8")
    assert triples(cw.as_graph(file)) == written("café --> b, c --> café")


def test_a_subgraph_keeps_its_nodes_weights_and_roles():
    graph = cw.as_graph([("a", "b", 0.5), ("b", "c", 2), ("u", "c", 1)], latent="u")
    part = graph.subgraph(["c", "U", "a"])
    assert (set(part.nodes), part.latent) == ({"a", "c", "u"}, ("u",))
    assert part.edges[["source", "target", "weight"]].values.tolist() == [["u", "c", 1]]
    with pytest.raises(cw.GraphError, match='no node "q"'):
        graph.subgraph(["a", "q"])


def test_rename_takes_a_function_and_passes_over_spare_keys():
    graph = cw.as_graph("a -> b")
    assert graph.rename(str.upper).nodes == ("A", "B")
    assert graph.rename({"a": "x", "spare": "y"}).nodes == ("x", "b")
    with pytest.raises(cw.GraphError, match='no node "spare"'):
        graph.rename({"spare": "y"})
    with pytest.raises(cw.GraphError, match='"same"'):
        graph.rename(lambda name: "same")


def test_an_expert_who_covers_some_nodes_can_be_compared_on_those(make):
    expert, learned = "a -> b -> c", cw.as_graph("a -> b -> c -> d -> e")
    with pytest.warns(cw.GraphWarning, match='cover 3 of the 5 nodes.* "d", "e"'):
        assert cw.compare(expert, learned).shd == 2
    assert cw.compare(expert, learned.subgraph(["a", "b", "c"])).shd == 0
    assert cw.compare(expert, "a -> b -> c; d; e").shd == 0
    with pytest.warns(cw.GraphWarning, match="cover 3"):
        panel = make({"expert": expert, "learned": learned})
    (notice,) = notices(panel, "warning")
    press(panel, notice, notice["fixes"][0]["label"])
    assert (panel.comparison.shd, notices(panel, "warning"), errors(panel)) == (0, [], [])
    assert panel.graphs["learned"] == learned


def test_causal_learns_numbers_are_not_taken_for_the_columns_names_without_a_warning():
    x3, x1, x2 = np.random.default_rng(0).normal(size=(3, 500))
    data = pd.DataFrame({"X3": x3, "X1": x1 + x3 + x2, "X2": x2})
    result, truth = pc(data.to_numpy(), show_progress=False), "X3 -> X1 <- X2"
    with pytest.warns(cw.GraphWarning, match="only number the data's columns"):
        cw.compare(truth, result)
    assert cw.compare(truth, result, nodes=data.columns).shd == 0
