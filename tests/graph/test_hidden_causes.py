"""MAGs, PAGs, level pag, and what nodes know of their roles."""

import pickle
from itertools import combinations

import networkx as nx
import numpy as np
import pytest

import causal_widget as cw
from causal_widget._cli import main

from ..support import DATA, PUBLISHED, entries, needs_published, random_dag, triples, written

TRUTH, FCI = "a -> b <- u -> c <- d", "a o-> b <-> c <-o d"


@pytest.mark.parametrize("case", entries(DATA / "latent.json"))
def test_mags_and_pags_match_enumeration_and_tetrad(case):
    graph = cw.as_graph([*map(tuple, case["dag"])], nodes=case["nodes"], latent=case["latent"])
    observed = tuple(name for name in case["nodes"] if name not in case["latent"])
    assert triples(graph.mag()) == triples(case["mag"])
    assert triples(graph.pag()) == triples(case["pag"])
    assert (graph.pag().nodes, graph.pag().latent) == (observed, ())
    assert graph.mag().pag() == graph.pag() == graph.pag().pag()
    perfect = graph.pag().to_matrix(convention="causal-learn").values
    for nodes in (observed, case["nodes"]):
        options = {"nodes": nodes, "latent": case["latent"], "convention": "causal-learn"}
        assert cw.compare([*map(tuple, case["dag"])], perfect, level="pag", **options).shd == 0


@pytest.mark.parametrize("seed", range(40))
def test_a_pag_depends_only_on_the_independences(seed):
    rng, names = np.random.default_rng(seed), list("abcdefghi")
    matrix, hidden = random_dag(rng, 9, 0.35), names[: seed % 4]
    graph = cw.as_graph(matrix, nodes=names, latent=hidden)
    order = rng.permutation(9)
    shuffled = cw.as_graph(matrix[np.ix_(order, order)], nodes=[names[i] for i in order])
    assert cw.as_graph(shuffled, latent=hidden).pag() == graph.pag()

    dag = nx.DiGraph(graph.to_networkx())
    seen = [name for name in names if name not in hidden]
    joined = {
        (a, b)
        for a, b in combinations(seen, 2)
        if nx.find_minimal_d_separator(dag, a, b, restricted=set(seen)) is None
    }
    assert {tuple(sorted((a, b))) for a, _, b in triples(graph.pag())} == joined

    for _ in range(5):  # reversing a covered edge gives an equivalent DAG
        covered = [(a, b) for a, b in dag.edges if {*dag.pred[a], a} == set(dag.pred[b])]
        for a, b in rng.permutation(covered)[:1].tolist():
            dag.remove_edge(a, b)
            dag.add_edge(b, a)
    assert cw.as_graph(dag, latent=hidden).pag() == graph.pag() == graph.cpdag().pag()
    whole = cw.as_graph(graph, latent=[])
    assert cw.compare(whole.pag(), whole.cpdag(), level="skeleton").shd == 0


def test_a_real_fci_run_with_a_perfect_test_gets_full_marks_only_at_level_pag():
    from causallearn.search.ConstraintBased.FCI import fci

    dag = nx.DiGraph([(0, 1), (4, 1), (4, 2), (3, 2)])
    result = fci(np.zeros((9, 4)), "d_separation", true_dag=dag, show_progress=False)
    assert cw.compare(TRUTH, result, nodes=list("abcd"), latent="u", level="pag").shd == 0
    with pytest.warns(cw.GraphWarning, match="Only the reference has"):
        exact = cw.compare(TRUTH, result, nodes=list("abcd"), latent="u")
    assert exact.shd == 5
    assert 'the estimate: it is a PAG, which level="pag" judges fairly.' in exact.notes


def test_a_number_hides_a_node_of_the_bare_truth_and_not_of_the_smaller_result():
    truth = np.zeros((5, 5))
    truth[[0, 2, 2, 4], [1, 1, 3, 3]] = 1
    result = cw.as_graph(FCI).to_matrix(convention="causal-learn").values
    options = {"convention": (None, "causal-learn"), "level": "pag"}
    for latent in ("x2", [2]):
        with pytest.warns(cw.GraphWarning, match="by position"):
            assert cw.compare(truth, result, latent=latent, **options).shd == 0
        assert cw.compare(truth, result, latent=latent, nodes=list("abcd"), **options).shd == 0
        both = cw.compare(truth, truth, latent=latent, level="pag")
        assert (both.shd, both.estimate.nodes) == (0, ("x0", "x1", "x3", "x4"))


def test_a_node_that_one_graph_hides_leaves_both_in_every_table():
    marked = cw.as_graph(TRUTH, latent="u")
    graphs = {"marked": marked, "plain": TRUTH, "fci": FCI}
    assert cw.compare(TRUTH, marked, level="pag").reference == cw.as_graph(FCI)
    assert not cw.leaderboard(marked, graphs, level="pag")["shd"].any()
    assert not cw.distances(graphs, level="pag").values.any()
    assert len(cw.edge_table(graphs, level="pag")) == 3
    assert cw.consensus([TRUTH, FCI], level="pag", latent="u") == cw.as_graph(FCI)
    whole = cw.as_graph(marked, nodes=marked.nodes)
    with pytest.warns(cw.GraphWarning, match="by position"):
        assert cw.compare(whole, whole.to_matrix().values, level="pag").shd == 0
    assert cw.compare(marked, marked, level="pag", latent=[]).reference.nodes == marked.nodes


@pytest.mark.parametrize("seed", range(10))
def test_the_threshold_curve_cuts_ways_through_hidden_nodes(seed):
    rng = np.random.default_rng(seed)
    truth, weighted = random_dag(rng, 7), random_dag(rng, 7, 0.5) * rng.normal(size=(7, 7))
    options = {"nodes": list("abcdefg"), "latent": ["a", "b"], "level": "pag"}
    curve = cw.threshold_curve(truth, weighted, **options)
    for threshold in np.abs(weighted[weighted != 0]):
        expected = cw.compare(truth, cw.as_graph(weighted, threshold=threshold), **options).shd
        assert curve[curve["threshold"] <= threshold]["shd"].iloc[-1] == expected


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("a -> b -> c -> a", "the cycle a → b → c → a"),
        ("a -- b <-> c", 'the edge "b <-> c"'),
        ("a -- b -- c -- d -- a", "cannot be oriented"),
        ("dag { u [latent]; u o-> a }", 'hidden node "u"'),
    ],
)
def test_a_graph_that_has_no_pag_says_why_beside_every_number(text, reason):
    graph = cw.as_graph(text)
    with pytest.raises(cw.GraphError, match=reason):
        graph.pag()
    with pytest.raises(cw.GraphError, match="no MAG"):
        graph.mag()
    with pytest.warns(cw.GraphWarning, match=f"as given, not as a PAG.*{reason}"):
        comparison = cw.compare(graph, graph, level="pag")
    assert triples(graph) - triples(comparison.estimate) <= {("a", "---", "b")}
    assert reason in comparison.explain("precision")
    assert "as given" in comparison.to_svg()
    for table in (cw.distances, cw.edge_table):
        with pytest.warns(cw.GraphWarning, match=reason):
            assert reason in table([graph, graph], level="pag").attrs["notes"][0]


def test_shd_cpdag_warns_of_a_graph_that_has_no_class():
    comparison = cw.compare("a -> b", "a <-> b")
    with pytest.warns(cw.GraphWarning, match="the estimate: the edges in the way are used"):
        comparison.scores("shd_cpdag")
    with pytest.warns(cw.GraphWarning, match="as given"):
        board = cw.leaderboard("a -> b", ["a <-> b"], scores="shd_cpdag")
    assert "as given" in board.attrs["notes"][0]
    assert "as given" in comparison.explain("shd_cpdag")
    assert "as given" not in comparison.explain("shd")


def test_a_hidden_name_is_matched_as_others_are_or_else_refused():
    assert cw.as_graph(TRUTH, latent=["Ｕ "]).latent == ("u",)
    assert cw.as_graph("u(t-1) -> a(t); u(t) -> a(t)", latent="u").latent == ("u(t-1)", "u(t)")
    for read in (
        cw.as_graph,
        lambda g, **o: cw.compare(g, FCI, **o),
        lambda g, **o: cw.distances([g], **o),
    ):
        with pytest.raises(cw.GraphError, match='latent="uu": no graph has'):
            read(TRUTH, latent=["u", "uu"])


def marked_by_pgmpy():
    from pgmpy.base import DAG

    return DAG([("u", "a"), ("u", "b")], latents={"u"})


@pytest.mark.parametrize(
    "source",
    [
        "dag { u [latent]; u -> { a b } }",
        'dag { u [pos="1,2",unobserved] a [adjusted] u -> a u -> b [latent] }',
        "u U @0,0\na E @1,1\nb O @2,1\n\nu a b\n",
        "Graph Nodes:\na;b;(u)\n\nGraph Edges:\n1. u --> a\n2. u --> b\n",
        'digraph { u [observed="no"]; u -> a; u -> b }',
        'graph [ directed 1 node [ id 0 label "u" observed "no" ] node [ id 1 label "a" ]'
        ' node [ id 2 label "b" ] ]',
        '{"nodes": [{"name": "u", "nodeType": "LATENT"}, {"name": "a"}, {"name": "b"}],'
        ' "edgesSet": []}',
        marked_by_pgmpy,
    ],
)
def test_a_source_marks_its_hidden_nodes(source):
    source = source() if callable(source) else source
    assert cw.as_graph(source).latent == ("u",)
    assert cw.as_graph(source, nodes=["b", "a"]).latent == ("u",)
    assert cw.as_graph(source, latent="a").latent == ("a",)


def by_name(graph):
    return {graph.nodes[i]: own for i, own in graph._inner.roles.attributes().items()}


@pytest.mark.parametrize("suffix", [".dot", ".graphml", ".txt", ".csv", "pickle", "networkx"])
@pytest.mark.filterwarnings("ignore:A .(txt|csv) file cannot hold")
def test_a_saved_graph_keeps_what_its_format_can_hold(suffix, tmp_path):
    graph = cw.as_graph('dag { "u; v" [latent,pos="0,-1.5"] a [e] b [outcome] "u; v" -> { a b } }')
    whole = {
        "u; v": {"latent": True, "x": 0, "y": -1.5},
        "a": {"exposure": True},
        "b": {"outcome": True},
    }
    if suffix == "pickle":
        back = pickle.loads(pickle.dumps(graph))
    elif suffix == "networkx":
        back = cw.as_graph(graph.to_networkx())
    else:
        graph.save(tmp_path / f"g{suffix}")
        back = cw.as_graph(tmp_path / f"g{suffix}")
    assert back == graph == cw.as_graph([("u; v", "a"), ("u; v", "b")])
    assert by_name(back) == {".txt": {"u; v": {"latent": True}}, ".csv": {}}.get(suffix, whole)


@needs_published
def test_published_dagitty_files_keep_their_roles_and_positions():
    shrier = by_name(cw.as_graph(PUBLISHED / "dagitty" / "shrier_legacy.txt"))
    assert shrier["Injury"] == {"outcome": True, "x": 4.969, "y": 8.605}
    with pytest.warns(cw.GraphWarning, match='"S" is marked as a selection variable'):
        didelez = by_name(cw.as_graph(PUBLISHED / "dagitty" / "didelez.txt"))
    assert didelez["HRT"] == {"exposure": True, "x": -0.536, "y": -0.016}
    assert didelez["Age"] == {"x": -1.973, "y": -0.123}


def test_the_command_takes_hidden_nodes(capsys):
    assert main([TRUTH, FCI, "--level", "pag", "--latent", "u", "--scores", "shd", "--json"]) == 0
    assert '"shd": 0' in capsys.readouterr().out
    assert main([TRUTH, FCI, "--latent", "z"]) == 2
    assert triples(cw.as_graph(TRUTH, latent="u").mag()) == written("a --> b, b <-> c, d --> c")


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        ({"latent": "u"}, 'the hidden nodes "u".*level="pag" leaves them out'),
        ({"level": "pag"}, 'the nodes "u".*name them in latent='),
        ({}, "misspelt"),
    ],
)
def test_a_node_that_the_result_lacks_gets_the_advice_that_fits(options, advice):
    result = cw.as_graph("a o-o b", nodes=["a", "b"])
    for graphs in (("a <- u -> b", result), (result, "a <- u -> b")):
        with pytest.warns(cw.GraphWarning, match=advice) as caught:
            cw.compare(*graphs, **options)
        assert len(caught) == 1


def test_a_score_that_level_pag_undefines_does_not_blame_the_graph():
    weighted = [("a", "b", 0.5), ("b", "c", 0.2)]
    comparison = cw.compare(weighted, weighted, level="pag")
    assert "at level PAG, it needs a DAG" in comparison.explain("sid_lower")
    assert "a PAG's edges have no weights" in comparison.explain("weight_mae")
