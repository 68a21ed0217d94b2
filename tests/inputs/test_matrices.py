"""Matrices and edge lists as Python objects."""

import numpy as np
import pandas as pd
import pytest
from scipy import sparse

import causal_widget as cw

from ..support import triples, written

ABC = list("abc")
M = np.array([[0, 1.5, 0], [0, 0, -0.5], [0, 0, 0]])
NAN = np.nan


@pytest.mark.parametrize(
    "source",
    [
        M,
        M.tolist(),
        M != 0,
        np.asfortranarray(M),
        M.astype(object),
        np.ma.masked_array(M, np.eye(3)),
        sparse.csr_array(M),
        sparse.csc_matrix(M),
        sparse.coo_array(([1.5, 0, -1, 0.5], ([0, 2, 1, 1], [1, 0, 2, 2])), shape=(3, 3)),
        pd.DataFrame(M),
        pd.DataFrame(M, columns=ABC),
        pd.DataFrame(M, index=ABC),
        pd.DataFrame(M, ABC, ABC).iloc[[2, 0, 1], [1, 2, 0]],
        pd.DataFrame(M, ABC, ABC).reset_index(),
        pd.DataFrame(M, ABC, ABC).replace(0, NAN),
        pd.DataFrame(M, ABC, ABC).astype("Float64"),
        pd.DataFrame(M, [1, 2, 3], [1, 2, 3]).iloc[::-1, ::-1],
        [("a", "b"), ("b", "c")],
        [["a", "b"], ["b", "c"]],
        {("a", "b"), ("b", "c")},
        np.array([["a", "b"], ["b", "c"]]),
        [("a", "-->", "b"), ("c", "<--", "b")],
        [("a", "b", 2), ("b", "c", -1), ("a", "c", 0)],
        [("a", "b", {"weight": 2}), ("b", "c", {})],
        [(0, 1), (1, 2)],
        [(1, 2), (2, 3)],
        pd.DataFrame({"to": ["b", "c"], "from": ["a", "b"]}),
        pd.DataFrame({"from": [0, 1], "to": [1, 2]}),
        pd.DataFrame([("a", "b"), ("b", "c")]),
        pd.DataFrame({"from": [0, 1], "to": [1, 2], "effect": [0.3, 2], "probability": [1, 1]}),
    ],
)
def test_each_way_of_holding_a_chain_reads_as_that_chain(source):
    graph = cw.as_graph(source, nodes=ABC)
    assert graph.nodes == ("a", "b", "c")
    assert triples(graph) == written("a --> b, b --> c")


@pytest.mark.parametrize(
    ("matrix", "options", "edges"),
    [
        (M, {"convention": "column_to_row"}, "b --> a, c --> b"),
        (M, {"threshold": 0.5}, "a --> b"),
        ([[0, NAN, 0], [NAN, 0, 0], [2, 0, 0]], {"convention": "lingam"}, "a <-> b, a --> c"),
        ([[0, 2, 0], [1, 0, -1], [0, -1, 0]], {}, "a o-> b, b --- c"),
        ([[0, 4, 0], [5, 0, 0], [0, 0, 0]], {"convention": "causal-learn"}, "a --> b, a <-> b"),
        ([[0, 2, 0], [1, 0, 2], [0, 3, 0]], {"convention": "pcalg-pag"}, "a o-> b, b --> c"),
        ([[0, 1, 2], [0, 0, 2], [2, 0, 0]], {"convention": "gadjid"}, "a --> b, a --- c, b --- c"),
        ([[0, 0.5, 0], [0.5, 0, 0.2], [0, 0.3, 0]], {}, "a --- b, b --> c, c --> b"),
        ([[0, 0.5, 0], [0.4, 0, 0], [0, 0, 0]], {"mutual": "undirected"}, "a --- b"),
        ([[0, 1, 0], [1, 0, 0], [0, 0, 1]], {"mutual": "cycle"}, "a --> b, b --> a, c --> c"),
        (
            [[0, 0.9, 0], [0.1, 0, 0], [0, 0, 0]],
            {"mutual": "undirected", "threshold": 0.5},
            "a --> b",
        ),
        ([[0, -1, 0], [0, 0, 1], [0, 0, 0]], {"convention": "row_to_column"}, "a --> b, b --> c"),
        ([[0, -1, 0], [0, 0, 1], [0, 0, 0]], {"convention": "notears"}, "a --- b, b --> c"),
        ([[0, -1, 0], [0, 0, 0.5], [0, 0, 0]], {"convention": "notears"}, "a --> b, b --> c"),
    ],
)
def test_conventions_and_options_decide_the_marks(matrix, options, edges):
    assert triples(cw.as_graph(matrix, nodes=ABC, **options)) == written(edges)


@pytest.mark.parametrize(
    ("source", "options", "message"),
    [
        (np.zeros((2, 3)), {}, "2 rows and 3 columns"),
        ([[0, 1], [0]], {}, "item 1: found 1 cells where 2"),
        ([[0, NAN], [0, 0]], {}, 'row "x0", column "x1".*NaN.*lingam'),
        ([[0, NAN], [1, 0]], {"convention": "lingam"}, 'row "x0", column "x1".*NaN'),
        ([[0, np.inf], [0, 0]], {}, 'row "x0", column "x1".*inf'),
        (np.full((2, 2), NAN), {}, "Every cell"),
        (np.array([[0, 1j], [0, 0]]), {}, "number"),
        (
            pd.DataFrame([[0, "n/a"], [0, 0]], list("ab"), list("ab")),
            {},
            'row "a", column "b".*n/a',
        ),
        (pd.DataFrame(M, ABC, list("abd")), {}, 'rows have "c".*columns "d"'),
        (pd.DataFrame(M, columns=list("aab")), {}, 'Duplicate node names: "a"'),
        (pd.DataFrame(np.ones((9, 4))), {}, "not square"),
        ([[0, 2, 0], [2, 0, 2], [0, 2, 0]], {}, "'causal-learn', 'pcalg-pag'"),
        ([[0, 1], [0, 0]], {"convention": "causal-learn"}, "opposite cell"),
        (M, {"convention": "gadjid"}, "1.5 is not a code"),
        (np.zeros((4, 2, 2)), {}, "varlingam.*consensus"),
        (M, {"convention": "varlingam"}, "lags"),
        (M, {"convention": "rows"}, "Unknown convention 'rows'.*'row_to_column'"),
        (M, {"mutual": True}, "Unknown mutual"),
        (M, {"threshold": -1}, "threshold"),
        (M, {"nodes": list("ab")}, "2 names.*3 nodes"),
        (M, {"nodes": set(ABC)}, "in order"),
        (M, {"nodes": list("aab")}, "Duplicate"),
        ([("a", "~>", "b")], {}, "item 0: expected a mark"),
        ([("a", "b"), ("b", None)], {}, "item 1.*missing"),
        ([(0, 1, 0, 0, 1)], {}, "item 0"),
        ([("a", "plc")], {"nodes": ["a", "Plcg"]}, '"plc" ~ "Plcg"'),
        ({"a": ["b"]}, {}, "children or its parents"),
        (np.zeros((3, 3, 2)), {}, "tigramite"),
        (np.zeros((2, 2, 2)), {}, "varlingam.*tigramite"),
        (None, {}, "NoneType cannot be read"),
    ],
)
def test_bad_input_is_refused_with_its_cause(source, options, message):
    with pytest.raises(cw.GraphError, match=message):
        cw.as_graph(source, **options)


@pytest.mark.parametrize(
    ("source", "message", "edges"),
    [
        ([("a", "b"), ("b", "a")], "undirected", "a --> b, b --> a"),
        ([(0, 1), (0, 0)], "rows of a matrix", "0 --> 1, 0 --> 0"),
        ([[0, -1], [0, 0]], "notears", "x0 --> x1"),
        ([[0, 2], [0, 0]], "gadjid", "x0 --> x1"),
        ([("a", "b", 1), ("a", "b", -1)], "another weight", "a --> b"),
    ],
)
def test_an_assumption_that_could_change_a_score_warns_on_the_callers_line(source, message, edges):
    with pytest.warns(cw.GraphWarning, match=message) as caught:
        graph = cw.as_graph(source)
    assert triples(graph) == written(edges)
    assert caught[0].filename == __file__
    assert str(caught[0].message) in graph.notes
    assert cw.compare(graph, graph).shd == 0  # and does not warn again


@pytest.mark.parametrize("dtype", [bool, np.int8, np.uint8])
def test_large_one_byte_matrices_read_like_any_other(dtype):
    matrix = (np.random.default_rng(0).random((103, 103)) < 0.05) * 7
    matrix[-1, -1] = matrix[0, 1] = 7
    for view in (matrix.astype(dtype), matrix.astype(dtype).T, matrix.astype(dtype)[1:, 1:]):
        assert cw.as_graph(view) == cw.as_graph(view.astype(float))


@pytest.mark.parametrize("size", [2**15, 2**15 + 1])
def test_the_last_nodes_of_a_large_sparse_matrix_keep_their_edges(size):
    cells = [size - 1, size - 2, size - 1], [0, size - 1, size - 1]
    matrix = sparse.csr_array(([1, 1, 1], cells), shape=(size, size))
    edges = {(f"x{a}", "-->", f"x{b}") for a, b in zip(*cells, strict=True)}
    assert triples(cw.as_graph(matrix)) == triples(cw.as_graph(matrix.tocsc())) == edges
    ends = np.random.default_rng(0).integers(size, size=(2, 500))
    matrix = sparse.csr_array((np.ones(500), ends), shape=(size, size))
    assert cw.as_graph(matrix) == cw.as_graph(matrix.tocsc()) == cw.as_graph(matrix * 0.5)


def test_a_graph_and_its_source_never_change_each_other():
    matrix, repeated = M.copy(), sparse.csr_array(([1.0, 2.0], [1, 1], [0, 2, 2]), shape=(2, 2))
    graph = cw.as_graph(matrix, convention="lingam", threshold=1)
    cw.as_graph(repeated)
    assert (matrix == M).all()
    assert repeated.nnz == 2
    matrix[:] = 7
    table = graph.edges
    table.loc[0, "weight"] = 9
    assert graph.edges.values.tolist() == [["x1", "-->", "x0", 1.5]]
    with pytest.raises(AttributeError):
        graph.nodes = ()


def test_a_transposed_matrix_is_pointed_out_only_when_its_direction_was_assumed():
    def suggests(*graphs, **options):
        return any("transposed" in note for note in cw.compare(*graphs, **options).notes)

    assert suggests(M, M.T)
    assert suggests(M, M.T, convention="lingam")
    assert not suggests(M, M, convention=("row_to_column", "lingam"))
    assert not suggests(M, M)
    assert not suggests("a -> b -> c", "a <- b <- c")


def test_options_never_touch_a_graph():
    graph = cw.as_graph("a -> b -> c -> b")
    assert cw.compare(graph, graph, convention="lingam", mutual="undirected").estimate == graph
