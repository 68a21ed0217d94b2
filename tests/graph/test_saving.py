"""What a Graph writes reads back as the same graph."""

import csv
import os
import pickle

import networkx as nx
import numpy as np
import pytest

import causal_widget as cw
from causal_widget._graph.marks import CONVENTIONS
from causal_widget._inputs.sources import graphs_in

from ..support import HOSTILE, MARKS, random_graph, triples

SUFFIXES = [".csv", ".txt", ".dot", ".graphml"]
AWKWARD = [
    *HOSTILE,
    *[
        "NA",
        "null",
        "nan",
        "001",
        "1",
        "1.0",
        "-1",
        "+",
        "-",
        "@a",
        "'",
        "'=x",
        "''",
        "it's",
        "#",
        "# a",
    ],
    *[
        " ",
        " a",
        "a ",
        "a b",
        "a,b",
        "a;b",
        "a\tb",
        "a\nb",
        "a\r\nb",
        "a\u2028b",
        '"',
        '"q"',
        "a|b",
    ],
    *[
        "\\",
        "a\\",
        "\\N",
        "a\\nb",
        "%",
        "%3",
        "50%",
        "n%25",
        "&amp;",
        "(a)",
        "[a]",
        "{",
        "}",
        "a:b",
    ],
    *["-->", "o-o", "a --> b", "a->b", "dd", "node", "graph", "digraph {", "dag {", "Graph Edges:"],
    *[
        "from",
        "source",
        "target",
        "mark",
        "weight",
        "x(t-1)",
        "é",
        "😀",
        "\ufeffa",
        "a\u3000",
        "//",
    ],
]


def weights(graph):
    return {(*triples([row[:3]]), row[3]) for row in graph.edges.fillna(0).values.tolist()}


@pytest.mark.filterwarnings("ignore:A .txt file cannot hold the weights")
@pytest.mark.parametrize("suffix", SUFFIXES)
def test_save_then_read_is_the_identity_for_awkward_names(suffix, tmp_path):
    rng, path = np.random.default_rng(0), tmp_path / f"graph{suffix}"
    samples = [[name] for name in AWKWARD]
    samples += [[AWKWARD[i] for i in rng.permutation(len(AWKWARD))[:4]] for _ in range(250)]
    for i, names in enumerate(samples):
        graph = random_graph(rng, names, weighted=i % 2 == 0)
        graph.save(path)
        again = cw.as_graph(path)
        assert again == graph, path.read_text("utf-8")
        assert suffix == ".txt" or weights(again) == weights(graph)


@pytest.mark.parametrize("suffix", SUFFIXES)
@pytest.mark.parametrize("size", [0, 3])
@pytest.mark.filterwarnings("ignore:the table has a header and no rows")
def test_a_graph_without_edges_reads_back(suffix, size, tmp_path):
    graph = cw.as_graph(np.zeros((size, size)))
    graph.save(tmp_path / f"graph{suffix}")
    assert cw.as_graph(tmp_path / f"graph{suffix}") == graph


def test_other_readers_understand_what_is_saved(tmp_path):
    from causallearn.utils.TXT2GeneralGraph import txt2generalgraph

    graph = cw.examples.sachs()["FCI"]
    for suffix in SUFFIXES:
        graph.save(tmp_path / f"graph{suffix}")
    assert cw.as_graph(txt2generalgraph(str(tmp_path / "graph.txt"))) == graph
    pairs = set(map(tuple, graph.edges[["source", "target"]].values))
    assert set(nx.read_graphml(tmp_path / "graph.graphml").edges()) == pairs


def test_a_formula_stays_text_in_a_spreadsheet(tmp_path):
    cw.as_graph([("=1+1", "@b"), ("@b", "売上")]).save(tmp_path / "graph.csv")
    assert (tmp_path / "graph.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    rows = list(csv.reader((tmp_path / "graph.csv").read_text("utf-8").splitlines()))
    assert rows[1:] == [["'=1+1", "-->", "'@b", ""], ["'@b", "-->", "売上", ""]]


@pytest.mark.parametrize("convention", [c for c in CONVENTIONS if c != "varlingam"])
def test_a_matrix_reads_back_or_is_refused(convention):
    rng, held = np.random.default_rng(0), 0
    for i in range(300):
        graph = random_graph(rng, list("abcd"), MARKS[: 1 + i % 6], weighted=i % 4 < 2)
        try:
            matrix = graph.to_matrix(convention=convention)
        except cw.GraphError:
            continue
        assert cw.as_graph(matrix, convention=convention) == graph
        held += 1
    assert held > 40


def test_a_convention_that_cannot_hold_a_mark_names_it():
    with pytest.raises(cw.GraphError, match='cannot hold "a o-> b"'):
        cw.as_graph("a o-> b").to_matrix()
    assert cw.as_graph([("a", "b", -2)]).to_matrix().values.tolist() == [[0, -2], [0, 0]]


@pytest.mark.parametrize("seed", range(25))
def test_networkx_the_edge_table_and_pickle_keep_every_mark(seed):
    graph = random_graph(np.random.default_rng(seed), list("abcd"), weighted=True)
    copies = graph.to_networkx(), graph.edges, pickle.loads(pickle.dumps(graph))
    for copy in (cw.as_graph(source, nodes=graph.nodes) for source in copies):
        assert (copy, hash(copy), weights(copy)) == (graph, hash(graph), weights(graph))


def test_graphs_with_other_marks_or_nodes_are_not_equal():
    assert cw.as_graph("a -> b") != cw.as_graph("b -> a")
    assert cw.as_graph("a -> b") != cw.as_graph("a -> b; c")


def test_rename_swaps_names_and_refuses_to_merge_or_invent_them():
    graph = cw.as_graph("a -> b")
    assert graph.rename({"a": "b", "b": "a"}) == cw.as_graph("b -> a")
    with pytest.raises(cw.GraphError, match="Duplicate"):
        graph.rename({"a": "b"})
    with pytest.raises(cw.GraphError, match='no node "z"'):
        graph.rename({"z": "y"})


@pytest.mark.parametrize("name", ["g.csv", "g.graphml", "c.svg", "c.html", "c.csv", "c.json"])
def test_a_failed_save_leaves_the_old_file_whole(name, tmp_path, monkeypatch):
    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    path = tmp_path / name
    path.write_text("old")
    monkeypatch.setattr(os, "fsync", full_disk)
    saved = cw.as_graph("a -> b") if name[0] == "g" else cw.compare("a -> b", "b -> a")
    with pytest.raises(OSError, match=name):
        saved.save(path)
    assert path.read_text() == "old"
    assert list(tmp_path.iterdir()) == [path]


def test_a_format_that_cannot_hold_a_name_refuses(tmp_path):
    with pytest.raises(cw.GraphError, match="control characters"):
        cw.as_graph([("a\x01", "b")]).save(tmp_path / "graph.graphml")
    with pytest.raises(cw.GraphError, match=r"\.csv, \.txt"):
        cw.as_graph("a -> b").save(tmp_path / "graph.png")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", ["g.csv", "c.json"])
def test_a_read_only_file_is_not_replaced(name, tmp_path):
    path = tmp_path / name
    path.write_text("old")
    path.chmod(0o444)
    saved = cw.as_graph("a -> b") if name[0] == "g" else cw.compare("a -> b", "b -> a")
    with pytest.raises(PermissionError, match=f"read-only.*{name}"):
        saved.save(path)
    assert (path.read_text(), list(tmp_path.iterdir())) == ("old", [path])


@pytest.mark.parametrize("suffix", [".json", ".csv"])
def test_a_saved_comparison_opens_as_its_two_graphs(suffix, tmp_path):
    rng, path = np.random.default_rng(0), tmp_path / f"saved{suffix}"
    for _ in range(40):
        names = [AWKWARD[i] for i in rng.permutation(len(AWKWARD))[:4]]
        pair = [random_graph(rng, names, weighted=True) for _ in range(2)]
        cw.compare(*pair).save(path)
        for source in (path, path.read_bytes()):
            opened = [cw.Graph(part.raw) for part in graphs_in(source, "").values()]
            assert list(map(triples, opened)) == list(map(triples, pair))
            assert suffix == ".csv" or opened == pair
    cw.compare([("a", "b", 2)], [("b", "a", -3)]).save(path)
    assert [cw.Graph(g.raw).edges.values.tolist() for g in graphs_in(path, "").values()] == [
        [["a", "-->", "b", 2]],
        [["b", "-->", "a", -3]],
    ]
    assert cw.distances(path).values.tolist() == [[0, 1], [1, 0]]
    assert len(cw.distances([path, "a -> b"])) == 3
    with pytest.raises(cw.GraphError, match="two graphs"):
        cw.as_graph(path)
