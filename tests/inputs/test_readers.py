"""More inputs of the kinds in test_reader_cases.py, and what real libraries return."""

import json

import igraph
import lingam
import networkx as nx
import numpy as np
import pandas as pd
import pygraphviz
import pytest

import causal_widget as cw
from causal_widget._cli import main

from ..panels import errors, upload
from ..support import HOSTILE, random_graph, triples, written


def frame(text):
    return pd.DataFrame(
        [row.split(",") for row in text.split()[1:]], columns=text.split()[0].split(",")
    )


@pytest.mark.parametrize(
    ("source", "edges", "isolated"),
    [
        ("from,to\nhome,work\nwork,\n", "home --> work", ""),
        ("home,work\nwork,\n", "home --> work", ""),
        ("from,to,weight\nalone,,\na,b,2\nb,NA,NA\n", "a --> b", "alone"),
        ('"from","to"\n"a","NA"\n', "a --> NA", ""),
        ("from,to,weight\na,NA,2\nNA,b,1\n", "a --> NA, NA --> b", ""),
        (pd.DataFrame({"name": ["a", "b", "c"], "to": ["b", None, None]}), "a --> b", "c"),
        ("a,b\nb,c\nsum,d\n合計,e\n", "a --> b, b --> c, sum --> d, 合計 --> e", ""),
        ("a -> b\n#a -> c\n# b -> c\n", "a --> b", ""),
        ("from,to,from_mark,to_mark\na,b,circle,arrow\nb,c,arrow,tail\n", "a o-> b, c --> b", ""),
        ("source,target,targetEndpoint,sourceEndpoint\na,b,>,-\n", "a --> b", ""),
        ("node1,node2,endpoint1,endpoint2\na,b,-1,1\nb,c,2,1\n", "a --> b, b o-> c", ""),
        (frame("x,y,mark1,mark2 a,b,3,2 b,c,1,1"), "a --> b, b o-o c", ""),
        (
            "from,to,is_directed,bidirected\na,b,N,N\nb,c,Y,N\nc,d,Y,Y\n",
            "a --- b, b --> c, c <-> d",
            "",
        ),
        ("from,to,significant,score\na,b,yes,0.9\nb,c,no,0.2\n", "a --> b", "c"),
        ("from,to,seed\na,b,0\nb,c,0\n", "a --> b, b --> c", ""),
        ("gene1,interaction,gene2,score\na,binds,b,0.5\nb,cuts,c,0.1\n", "a --> b, b --> c", ""),
        ("from,to,edge_type\na,b,undirected_link\nb,c,directed_link\n", "a --- b, b --> c", ""),
        ("u,v,label\na,b,a <-> b\nb,c,b <- c\n", "a <-> b, c --> b", ""),
        ("from,to,type\na,b,0\nb,c,2\n", "a --> b, b --> c", ""),
        (np.array(["a --> b", "b <-> c"]), "a --> b, b <-> c", ""),
        (pd.Series(["a --> b dd nl", "b o-> c"]), "a --> b, b o-> c", ""),
        ([{"cause": "a", "effect": "b"}], "a --> b", ""),
        ('[{"cause": "a", "effect": "b", "reason": "It does."}]', "a --> b", ""),
        (
            '{"nodes": ["a", "b", "c"], "relations": [{"cause": "a", "effect": "b"}]}',
            "a --> b",
            "c",
        ),
        ('{"variables": ["a", "b"], "answer": ["a -> b"]}', "a --> b", ""),
        ('Sure!\n```json\n{"dag": [["a", "b"]]}\n```\nUse:\n```python\nf(x)\n```', "a --> b", ""),
        ("graph\n  a --> b\n  b--oc\n", "a --> b, c o-- b", ""),
        (
            'flowchart LR\n A@{ shape: rect, label: "a" } e1@--> b\n e1@{ animate: true }',
            "a --> b",
            "",
        ),
        (
            'digraph { 0 [label=<<b>a</b>>]; 1 [label=<<i x="[">b&amp;c</i>>]; 0 -> 1 }',
            "a --> b&c",
            "",
        ),
    ],
)
def test_what_is_clear_is_read_without_a_warning(source, edges, isolated):
    graph = cw.as_graph(source)
    assert triples(graph) == written(edges)
    assert set(graph.nodes) == {n for edge in written(edges) for n in edge[::2]} | {
        *isolated.split()
    }


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("from,to\na,b\n,c\n", "line 3: an edge needs two nodes"),
        ("from,to\na,b\nb c\n", "line 3: an edge needs two nodes"),
        ("#rain -> wet\nsun -> dry\n", 'line 1: "#rain" could be a name'),
        ("from,to,endpoint1,endpoint2\na,b,2,1\n", 'codes in "endpoint1", "endpoint2"'),
        ("from,to,endpoint1,endpoint2\na,b,tail,star\n", 'line 2: .* found "star"'),
        ("from,to,score,true_link\na,b,.9,1\nb,c,.8,0\n", '"true_link" says yes or no'),
        ("from,to,score,label\na,b,.9,1\nb,c,.8,0\n", '"label" says yes or no'),
        ("from,to,imputation\na,b,1\nb,c,1\na,b,2\nc,b,2\n", 'column "imputation"'),
        ('[{"from": "a", "to": "b", "fold": 1}, {"from": "a", "to": "c", "fold": 2}]', '"fold"'),
        ('{"edges": [["a", "b"]], "rejected": [["b", "c"]]}', '"edges", "rejected"'),
        ("One:\n```\na -> b\n```\nTwo:\n```\nb -> a\n```", "2 code blocks"),
        ("y <= x\nz <= y\n", 'Write y <= x as "x -> y"'),
        ("graph TD\n a --x b", "line 2: Mermaid's cross"),
        ('<?xml version="1.0"?>\n<bayesNet><bnVariables/></bayesNet>', "Tetrad's XML"),
        ("<graph>\n <variables><variable>a</variable></variables></graph>", "Tetrad's XML"),
        (",a,b,remark\na,0,1,checked\nb,0,0,\n", 'column of text, "remark"'),
        (",a,b\na,0,1,checked\nb,0,0\n", 'column of text, "#4"'),
        (pd.DataFrame({"a": 0, "b": [1, 0], "memo": "ok"}, ["a", "b"]), 'column of text, "memo"'),
        (
            lingam.utils.make_prior_knowledge(4, sink_variables=[0], paths=[[1, 2]]),
            "prior knowledge",
        ),
        (np.array([[0, 0, -1], [-1, 0, -1], [-1, -1, 0]]), "prior knowledge"),
        (np.ones((3, 6)), "2 lags side by side"),
        ([{1}, set()], "CAMUV"),
        (b"", "It is empty"),
        (b",a,b,c\n", "0 rows and 3 columns"),
        ('// by hand\n{"edges": [["a", "b"]]}', "line 1: This is not valid JSON"),
    ],
)
def test_what_has_two_readings_or_none_is_refused_by_its_cause(source, words):
    with pytest.raises(cw.GraphError, match=words):
        cw.as_graph(source)


@pytest.mark.parametrize(
    ("source", "edges", "words"),
    [
        ("from,to\n", "", "a header and no rows"),
        ("from,to\na,b\nb,NA\n", "a --> b", '"NA" was read as a missing value'),
        ("from,to,tau\na,b,0.4\n", "a --> b", '"tau" was read as the weight'),
        ("So b -> c.\n```\na -> b\n```", "a --> b", "only the code block"),
    ],
)
def test_an_assumption_is_warned_of(source, edges, words):
    with pytest.warns(cw.GraphWarning, match=words):
        assert triples(cw.as_graph(source)) == written(edges)


def test_a_complete_class_in_causal_learns_codes_is_no_knowledge():
    assert triples(cw.as_graph(np.eye(3) - 1)) == written("x0 --- x1, x1 --- x2, x0 --- x2")


RUNS = "method,seed,from,to\nPC,0,a,b\nPC,0,b,c\nPC,1,a,b\nGES,0,c,b\n"
NAMES = ["PC, seed 0", "PC, seed 1", "GES, seed 0"]


def test_a_table_of_runs_stands_for_its_graphs_wherever_several_are_taken(make, tmp_path, capsys):
    (file := tmp_path / "runs.csv").write_text(RUNS)
    pd.read_csv(file).to_excel(file.with_suffix(".xlsx"), index=False)
    for source in (file, file.with_suffix(".xlsx"), RUNS, pd.read_csv(file)):
        board = cw.leaderboard("a -> b -> c", source)
        assert board["shd"].to_dict() == dict(zip(NAMES, [0, 1, 2], strict=True))
        assert list(make("a -> b -> c", source).graphs) == ["reference", *NAMES]
    with file.open() as opened:
        assert list(cw.distances([opened])) == [f"runs: {name}" for name in NAMES]
    assert cw.consensus(file, threshold=0.5) == cw.as_graph("a -> b; c")
    assert main(["a -> b -> c", str(file), "--json"]) == 0
    assert [row["shd"] for row in json.loads(capsys.readouterr().out)] == [0, 1, 2]
    panel = make({"truth": "a -> b -> c"})
    upload(panel, "runs.csv", RUNS)
    assert (panel.reference, panel.estimate, errors(panel)) == ("truth", NAMES[0], [])
    panel.save(tmp_path / "runs.cwpanel")
    assert dict(make(tmp_path / "runs.cwpanel").graphs) == dict(panel.graphs)


def test_tetrads_shares_are_those_of_the_edge_as_it_is_listed():
    text = "Graph Nodes:\na;b;c\nGraph Edges:\n1. a o-> b [b <-o a]:0.6;[b o-> a]:0.4;\n"
    text += "2. b --> c [b --> c dd nl]:0.25;[b --> c pd nl]:0.5;[no edge]:0.25; pd nl\n"
    assert cw.as_graph(text).edges["weight"].tolist() == [0.6, 0.75]
    shares = [{"edgeType": kind, "probability": p} for kind, p in (("nil", 0.7), ("ta", 0.3))]
    ends = {"endpoint1": "TAIL", "endpoint2": "ARROW", "edgeTypeProbabilities": shares}
    a, b = {"name": "a"}, {"name": "b"}
    saved = json.dumps({"nodes": [a, b], "edgesSet": [{"node1": a, "node2": b, **ends}]})
    with pytest.warns(cw.GraphWarning, match="threshold"):
        assert cw.compare([], saved).shd == 1
    assert cw.compare([], cw.as_graph(saved, threshold=0.5)).shd == 0


def chain(seed, rows=300):
    data = np.random.default_rng(seed).uniform(-1, 1, (rows, 3))
    return data.cumsum(axis=1)


@pytest.mark.filterwarnings("ignore:.*every edge of any sample")
def test_a_multi_group_bootstrap_gives_each_group_its_shares(make):
    results = lingam.MultiGroupDirectLiNGAM().bootstrap([chain(0), chain(1)], 4)
    graphs = make(results).graphs
    assert list(graphs) == list(cw.distances(results)) == ["group 1", "group 2"]
    for graph, result in zip(graphs.values(), results, strict=True):
        shares = graph.to_matrix(convention="lingam").values
        np.testing.assert_allclose(shares, result.get_probabilities())
    with pytest.raises(cw.GraphError, match="2 graphs, one for each group"):
        cw.as_graph(results)


@pytest.mark.filterwarnings("ignore")
def test_tigramites_bootstrap_and_its_summary_give_shares():
    from tigramite.data_processing import DataFrame
    from tigramite.independence_tests.parcorr import ParCorr
    from tigramite.pcmci import PCMCI

    series = np.random.default_rng(0).normal(size=(200, 2))
    series[1:, 1] += series[:-1, 0]
    pcmci = PCMCI(DataFrame(series), ParCorr())
    result = pcmci.run_bootstrap_of("run_pcmci", {"tau_max": 1}, boot_samples=5, seed=0)
    for source in (result, result["summary_results"], result["boot_results"]):
        edges = cw.as_graph(source, nodes=["x", "y"], threshold=0.9).edges
        assert edges.values.tolist() == [["x(t-1)", "-->", "y(t)", 1]]


def test_each_librarys_knowledge_is_refused_as_that():
    from causallearn.utils.PCUtils.BackgroundKnowledge import BackgroundKnowledge
    from pgmpy.causal_discovery import ExpertKnowledge

    for knowledge in (BackgroundKnowledge(), ExpertKnowledge(required_edges=[("a", "b")])):
        with pytest.raises(cw.GraphError, match="is prior knowledge"):
            cw.as_graph(knowledge)


@pytest.mark.parametrize(
    "names", ["a b a:1", "a b a_lag1", "a_lag0 b_lag0 a_lag1", "a_t b_t a_t-1", "a b a(t-1)"]
)
def test_lags_in_other_spellings_are_lags(names):
    a, b, past = names.split()
    graph = cw.as_graph([(past, a), (past, b)])
    assert cw.compare("a(t-1) -> a(t); a(t-1) -> b(t)", graph).shd == 0
    assert cw.compare("a -> a -> b", graph, level="summary").shd == 0
    assert cw.compare(graph, [(past, b), (a, b)]).reference.nodes == graph.nodes == (past, a, b)


@pytest.mark.parametrize("names", ["ratio:1 b", "chr1:100 chr1", "jet_lag1 b", "flag1 f", "x_t y"])
def test_names_that_only_look_like_lags_are_not(names):
    graph = cw.as_graph([tuple(names.split())])
    assert cw.compare(graph, graph, level="summary").reference == graph


def test_pgmpys_dynamic_network_is_lagged():
    from pgmpy.models import DynamicBayesianNetwork

    network = DynamicBayesianNetwork([(("a", 0), ("b", 0)), (("a", 0), ("a", 1))])
    assert triples(cw.as_graph(network)) == written("a(t) --> b(t), a(t-1) --> a(t)")


@pytest.mark.parametrize("seed", range(12))
def test_our_own_files_read_the_same_through_other_libraries(seed, tmp_path):
    graph = random_graph(np.random.default_rng(seed), [*HOSTILE[::3], 'a "b"', "5%"], weighted=True)
    graph = cw.as_graph(graph, latent="5%")
    graph.save(graphml := tmp_path / "g.graphml")
    graph.save(dot := tmp_path / "g.dot")
    for loaded in (
        nx.read_graphml(graphml),
        igraph.Graph.Read_GraphML(str(graphml)),
        nx.nx_agraph.read_dot(dot),
        pygraphviz.AGraph(str(dot)),
    ):
        found = cw.as_graph(loaded)
        assert (found, found.latent) == (graph, ("5%",))
        assert sorted(found.edges["weight"]) == sorted(graph.edges["weight"])


@pytest.mark.parametrize("name", ["\x1b[31mred", "a\x1b$Bb", "a\x1fb", "```"])
def test_a_name_with_control_characters_reads_back_from_our_csv(name, tmp_path):
    graph = cw.as_graph([(name, "b"), ("b", "c")])
    graph.save(tmp_path / "g.csv")
    assert cw.as_graph(tmp_path / "g.csv") == graph


@pytest.mark.filterwarnings("ignore")
def test_causal_learns_other_results_take_names_or_say_why_not():
    from causallearn.search.ConstraintBased.CDNOD import cdnod
    from causallearn.search.Granger.Granger import Granger
    from causallearn.search.HiddenCausal.GIN.GIN import GIN

    rng = np.random.default_rng(0)
    hidden = rng.uniform(-1, 1, (2, 300)) ** 3
    hidden[1] += hidden[0]
    data = hidden[[1, 0, 1, 0]].T + 0.2 * rng.uniform(-1, 1, (300, 4)) ** 3
    result = GIN(data, indep_test_method="hsic")
    numbered, named = cw.as_graph(result), cw.as_graph(result, nodes=list("abcd"))
    assert named == numbered.rename(dict(zip(["X1", "X2", "X3", "X4"], "abcd", strict=True)))
    assert named.latent == numbered.latent == ("L1", "L2")
    result = cdnod(chain(0), np.arange(300)[:, None] // 150, show_progress=False)
    with pytest.raises(cw.GraphError, match="CD-NOD"):
        cw.as_graph(result, nodes=list("abc"))
    camuv = cw.as_graph(([set(), {0}, set()], [{1, 2}]), nodes=list("abc"))
    assert triples(camuv) == written("a --> b, b <-> c")
    series = rng.normal(size=(300, 2))
    series[2:, 1] += series[:-2, 0]
    array = Granger(maxlag=2).granger_lasso(series)
    with pytest.raises(cw.GraphError, match=r"np\.hsplit\(array, 2\)"):
        cw.as_graph(array)
    stack = np.stack([np.zeros((2, 2)), *np.hsplit(array, 2)])
    found = cw.as_graph(stack, convention="varlingam", threshold=0.5)
    assert triples(found) == written("x0(t-2) --> x1(t)")
