"""The real discovery libraries, run on a → c ← b, c → d, which each can identify."""

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import causal_widget as cw

from ..support import triples, written

# Their deprecations are not ours to fix, but our own warnings stay errors.
pytestmark = pytest.mark.filterwarnings("ignore", "error::causal_widget.GraphWarning")

NAMES = list("abcd")
TRUTH = written("a --> c, b --> c, c --> d")


def simulate(seed, slope=1.5, rows=1500):
    a, b, c, d = np.random.default_rng(seed).uniform(-1, 1, (4, rows))
    c += slope * a - b
    return pd.DataFrame({"a": a, "b": b, "c": c, "d": d + 0.8 * c})


@pytest.fixture(scope="module")
def data():
    return simulate(0)


@pytest.fixture(scope="module")
def series():
    values = np.random.default_rng(0).uniform(-1, 1, (1500, 2))
    for t in range(1, len(values)):
        values[t, 0] += 0.5 * values[t - 1, 0]
        values[t, 1] += 0.8 * values[t - 1, 0]
    return values


LAGGED = written("x(t-1) --> x(t), x(t-1) --> y(t)")


def read(result, **options):
    """Options meant for raw matrices must leave a result alone."""
    graph = cw.as_graph(result, nodes=NAMES, **options)
    assert cw.as_graph(result, nodes=NAMES, convention="gadjid", mutual="cycle", **options) == graph
    return triples(graph)


def test_causal_learn_results(data):
    from causallearn.search.ConstraintBased.FCI import fci
    from causallearn.search.ConstraintBased.PC import pc
    from causallearn.search.FCMBased.lingam import DirectLiNGAM
    from causallearn.search.ScoreBased.GES import ges
    from causallearn.utils.GraphUtils import GraphUtils

    found = pc(data.values, 0.01, show_progress=False)
    assert read(found) == read(found.G) == read(ges(data.values)) == TRUTH
    assert read(DirectLiNGAM().fit(data), threshold=0.1) == TRUTH
    pag = fci(data.values, alpha=0.01, show_progress=False)
    assert read(pag) == written("a o-> c, b o-> c, c --> d")
    assert triples(cw.as_graph(GraphUtils.to_pydot(pag[0], labels=NAMES))) == read(pag)
    named = pc(data.values[:, ::-1], 0.01, show_progress=False, node_names=NAMES[::-1])
    assert triples(cw.as_graph(named)) == TRUTH
    panel = cw.ComparePanel(ges(data.values), pag)
    assert panel.comparison.shd == 2
    panel.close()


def test_causal_learn_agrees_on_shd_adjacencies_and_arrowheads(data):
    from causallearn.graph.AdjacencyConfusion import AdjacencyConfusion
    from causallearn.graph.ArrowConfusion import ArrowConfusion
    from causallearn.graph.SHD import SHD
    from causallearn.search.ConstraintBased.FCI import fci
    from causallearn.search.ConstraintBased.PC import pc

    a = pc(data.values, 0.01, show_progress=False).G
    b = fci(data.values[:, [2, 0, 1, 3]], alpha=0.01, show_progress=False)[0]
    scores = cw.compare(a, b).scores()
    assert scores["shd"] == SHD(a, b).get_shd() > 0
    assert scores["adjacency_recall"] == AdjacencyConfusion(a, b).get_adj_recall()
    assert scores["arrowhead_precision"] == ArrowConfusion(a, b).get_arrows_precision()


def test_causal_learn_bidirected_edges_beside_directed_ones():
    from causallearn.graph.Edge import Edge
    from causallearn.graph.Endpoint import Endpoint
    from causallearn.graph.GeneralGraph import GeneralGraph
    from causallearn.graph.GraphNode import GraphNode

    a, b, c, d = nodes = list(map(GraphNode, NAMES))
    graph = GeneralGraph(nodes)
    for x, y in ((a, b), (c, d)):
        graph.add_edge(Edge(x, y, Endpoint.ARROW, Endpoint.ARROW))
    graph.add_edge(Edge(b, a, Endpoint.TAIL, Endpoint.ARROW))
    assert read(graph) == written("a <-> b, b --> a, c <-> d")


def test_lingam_models_and_bootstraps(data):
    import lingam

    model = lingam.DirectLiNGAM().fit(data)
    assert read(model, threshold=0.1) == TRUTH
    weights = {(a, b): w for a, _, b, w in cw.as_graph(model, nodes=NAMES).edges.values}
    assert weights["b", "c"] == pytest.approx(-1, abs=0.1)
    drawn = lingam.utils.make_dot(model.adjacency_matrix_, labels=NAMES, lower_limit=0.1)
    assert triples(cw.as_graph(drawn)) == TRUTH
    result = lingam.DirectLiNGAM().bootstrap(data, 6)
    assert read(result, threshold=0.9) == TRUTH
    assert np.allclose(
        cw.as_graph(result).to_matrix(convention="lingam"), result.get_probabilities()
    )
    with pytest.raises(cw.GraphError, match="Fit it first"):
        cw.as_graph(lingam.DirectLiNGAM())


def test_lingam_lim_keeps_the_direction_of_notears(data):
    import lingam

    model = lingam.LiM()
    model.fit(data.values, np.ones((1, 4)), only_global=True)
    assert read(model, threshold=0.4) == TRUTH


def test_a_multi_group_model_gives_a_graph_for_each_group(data):
    import lingam

    model = lingam.MultiGroupDirectLiNGAM().fit([data, simulate(1, slope=0)])
    with pytest.raises(cw.GraphError, match="2 graphs"):
        cw.as_graph(model)
    panel = cw.ComparePanel(model, nodes=NAMES)
    panel.threshold = 0.1
    assert (panel.reference, panel.estimate) == ("group 1", "group 2")
    assert triples(panel.comparison.estimate) == TRUTH - written("a --> c")
    panel.add("again", model)
    assert list(panel.graphs)[2:] == ["again: group 1", "again: group 2"]
    panel.close()


def test_varlingam_and_tigramite_name_their_lags_alike(series):
    import lingam
    from tigramite.data_processing import DataFrame
    from tigramite.independence_tests.parcorr import ParCorr
    from tigramite.pcmci import PCMCI

    model = lingam.VARLiNGAM(lags=1, criterion=None).fit(series)
    pcmci = PCMCI(DataFrame(series), ParCorr()).run_pcmci(tau_max=1, alpha_level=0.001)
    bootstrap = lingam.VARLiNGAM(lags=1, criterion=None).bootstrap(series, 8)
    for result, threshold in ((model, 0.1), (pcmci, 0), (pcmci["graph"], 0), (bootstrap, 0.9)):
        assert triples(cw.as_graph(result, nodes=["x", "y"], threshold=threshold)) == LAGGED
    assert cw.compare(sorted(LAGGED), pcmci, nodes=["x", "y"]).shd == 0


def test_a_tigramite_conflict_is_read_as_undecided():
    graph = cw.as_graph({"graph": np.array([[[""], ["x-x"]], [["x-x"], [""]]])}, nodes=["x", "y"])
    assert triples(graph) == written("x o-o y")
    assert "x-x" in graph.notes[0]


def test_gcastle_tensors_and_learners_run_row_to_column():
    from castle.common import BaseLearner, Tensor

    matrix = np.zeros((4, 4))
    matrix[[3, 2, 1], [1, 1, 0]] = 1
    tensor = Tensor(matrix, index=NAMES[::-1], columns=NAMES[::-1])

    class Learner(BaseLearner):
        def learn(self, data):
            self.causal_matrix = data

    learner = Learner()
    learner.learn(tensor)
    assert read(tensor) == read(learner) == read(Tensor(matrix[::-1, ::-1])) == TRUTH


def test_pgmpy_graphs_and_estimators(data):
    from pgmpy.base import ADMG, DAG, MAG, PDAG
    from pgmpy.causal_discovery import PC
    from pgmpy.models import DiscreteBayesianNetwork

    arcs = [("a", "c"), ("b", "c"), ("c", "d")]
    assert read(DAG(arcs)) == read(DiscreteBayesianNetwork(arcs)) == TRUTH
    assert read(PC(ci_test="pearsonr", show_progress=False).fit(data)) == TRUTH
    partial = PDAG(directed_ebunch=arcs[:2], undirected_ebunch=arcs[2:])
    assert read(partial) == written("a --> c, b --> c, c --- d")
    mixed = ADMG(directed_ebunch=arcs, bidirected_ebunch=[("c", "d")])
    assert read(mixed) == TRUTH | written("c <-> d")
    ancestral = MAG(ebunch=[("c", "a", ">", "-"), ("b", "c", ">", ">"), ("c", "d", "-", ">")])
    assert read(ancestral) == written("a --> c, b <-> c, c --> d")


def test_pyagrum_networks_and_essential_graphs():
    import pyagrum as gum

    network = gum.fastBN("d<-c<-b;a->c")
    assert read(network) == read(gum.EssentialGraph(network)) == TRUTH
    chain = gum.fastBN("d->c->b;a")
    assert read(gum.EssentialGraph(chain)) == written("c --- d, b --- c")
    pag = gum.PAG()
    pag.addNodes(4)
    pag.addEdge(2, 0, gum.EdgeMark_Circle, gum.EdgeMark_Arrowhead)
    assert read(pag) == written("c o-> a")


def test_networkx_graphs():
    directed = nx.DiGraph([("a", "b", {"weight": -2}), ("b", "a")])
    directed.add_node("alone")
    with pytest.warns(cw.GraphWarning, match="two-cycle"):
        graph = cw.as_graph(directed)
    assert graph.nodes == ("a", "b", "alone")
    assert graph.edges["weight"][0] == -2
    assert triples(cw.as_graph(directed, mutual="undirected")) == written("a --- b")
    assert triples(cw.as_graph(nx.Graph([("a", "b")]))) == written("a --- b")
    assert triples(cw.as_graph(nx.MultiDiGraph([("a", "b")] * 2))) == written("a --> b")
    assert triples(cw.as_graph(nx.DiGraph([("a", "b")]).edges)) == written("a --> b")


def test_exact_search_and_calm(data):
    from causallearn.search.ConstraintBased.PC import pc
    from causallearn.search.ScoreBased.ExactSearch import bic_exact_search

    assert read(bic_exact_search(data.values)) == TRUTH
    # CALM itself needs torch. It returns a GeneralGraph beside its weights, row to column.
    weights = np.arange(16.0).reshape(4, 4)
    record = {"G": pc(data.values, 0.01, show_progress=False).G, "B_weighted": weights}
    assert read(record) == TRUTH
    assert cw.as_graph(record).edges["weight"].tolist() == [2, 6, 11]


def test_a_gcastle_learner_weighs_only_the_edges_that_it_kept(data):
    from castle.common import BaseLearner, Tensor

    # Its algorithms import torch, so this one sets what they set.
    class Learner(BaseLearner):
        def learn(self, data):
            self.weight_causal_matrix = Tensor(data)
            self.causal_matrix = Tensor((abs(data) > 0.3).astype(int))

    learner = Learner()
    learner.learn(np.array([[0, -1.5, 0.1], [0, 0, 0.7], [0.01, 0, 0]]))
    edges = cw.as_graph(learner, nodes=list("abc")).edges.values.tolist()
    assert edges == [["a", "-->", "b", -1.5], ["b", "-->", "c", 0.7]]
    assert triples(cw.as_graph(Tensor(np.array([[0, -1], [0, 0]])))) == written("x0 --- x1")


def test_a_pgmpy_estimator_keeps_the_order_of_the_columns(data):
    from pgmpy.causal_discovery import PC

    fitted = PC(ci_test="pearsonr", show_progress=False).fit(data[list("dbca")])
    truth = np.zeros((4, 4))
    truth[[3, 1, 2], [2, 2, 0]] = 1
    assert cw.as_graph(fitted).nodes == tuple("dbca")
    with pytest.warns(cw.GraphWarning, match="by position"):
        assert cw.compare(truth, fitted).shd == 0


def test_tigramites_dicts_of_links(series):
    from tigramite.data_processing import DataFrame
    from tigramite.independence_tests.parcorr import ParCorr
    from tigramite.pcmci import PCMCI
    from tigramite.toymodels.structural_causal_processes import links_to_graph

    pcmci = PCMCI(DataFrame(series), ParCorr())
    result = pcmci.run_pcmci(tau_max=1, alpha_level=0.001)
    links = {0: [((0, -1), 0.5, abs)], 1: [((0, -1), 0.8, abs), ((1, -1), 0.0, abs)]}
    assumed = {0: {(0, -1): "-->"}, 1: {(0, -1): "-->"}}
    for source in (
        links,
        assumed,
        pcmci.return_parents_dict(result["graph"], result["val_matrix"]),
    ):
        assert triples(cw.as_graph(source, nodes=["x", "y"])) == LAGGED
    assert cw.as_graph(links) == cw.as_graph(links_to_graph(links))
    assert sorted(cw.as_graph(links).edges["weight"]) == [0.5, 0.8]
    at_once = {0: [], 1: [((0, 0), 0.5, abs)]}
    assert cw.as_graph(at_once) == cw.as_graph(links_to_graph(at_once)) == cw.as_graph("x0 -> x1")


def test_causalais_dicts_of_parents():
    def result(**parents):
        return {name: {"parents": listed, "value_dict": {}} for name, listed in parents.items()}

    assert read(result(a=[], b=[], c=["a", "b"], d=["c"])) == TRUTH
    assert read(result(a=["b"], b=["a"], c=[], d=[])) == written("a --- b")
    assert triples(cw.as_graph(result(x=[("x", -1)], y=[("x", -1)]))) == LAGGED
    with pytest.raises(cw.GraphError, match='"z" is used'):
        cw.as_graph(result(a=["z"]))


def test_a_mapping_of_edge_lists_is_still_several_graphs():
    assert cw.distances({0: [(1, 0)], 1: [(1, 0)]}).values.tolist() == [[0, 0], [0, 0]]


def test_bnlearns_models(data):
    bnlearn = pytest.importorskip("bnlearn")

    assert read(bnlearn.make_DAG([(a, b) for a, _, b in TRUTH])) == TRUTH
    learned = bnlearn.structure_learning.fit(data, methodtype="direct-lingam")
    assert read(learned, threshold=0.1) == TRUTH


def test_a_dict_with_a_model_and_its_matrix_runs_from_row_to_column():
    matrix = pd.DataFrame([[False, False], [True, False]], ["b", "a"], ["b", "a"])
    assert triples(cw.as_graph({"model": None, "adjmat": matrix})) == written("a --> b")


def test_igraph():
    import igraph

    graph = igraph.Graph([(0, 2), (1, 2), (2, 3)], directed=True)
    assert read(graph) == TRUTH
    graph.vs["name"], graph.es["mark"], graph.es["beta"] = NAMES, ["o->", None, "<->"], [1, 2, 3]
    assert read(graph) == written("a o-> c, b --> c, c <-> d")
    assert cw.as_graph(graph, weight="beta").edges["weight"].tolist() == [1, 2, 3]
    assert triples(cw.as_graph(igraph.Graph([(0, 1)]))) == written("x0 --- x1")


def test_pywhy_graphs():
    pywhy = pytest.importorskip("pywhy_graphs")

    pag = pywhy.PAG()
    pag.add_edges_from([("b", "a"), ("c", "d"), ("d", "c"), ("d", "a")], "circle")
    pag.add_edges_from([("a", "b"), ("a", "c")], "directed")
    pag.add_edge("b", "c", "bidirected")
    pag.add_edge("b", "d", "undirected")
    assert read(pag) == written("a o-> b, a --> c, a o-- d, b <-> c, b --- d, c o-o d")
    admg = pywhy.ADMG([("a", "b")], incoming_bidirected_edges=[("a", "b")])
    assert triples(cw.as_graph(admg)) == written("a --> b, a <-> b")
    assert triples(cw.as_graph(pywhy.CPDAG([("a", "b")], [("b", "c")]))) == written(
        "a --> b, b --- c"
    )
    series = pywhy.StationaryTimeSeriesDiGraph(max_lag=2)
    mixed = pywhy.StationaryTimeSeriesPAG(max_lag=2)
    for target in "xy":
        series.add_edge(("x", -1), (target, 0))
        mixed.add_edge(("x", -1), (target, 0), "directed")
    assert triples(cw.as_graph(series)) == triples(cw.as_graph(mixed)) == LAGGED
