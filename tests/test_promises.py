"""What a release promises: its public names, and that what it saved still opens."""

import inspect
import pickle
import re
import subprocess
import sys
import tomllib
from operator import attrgetter

import joblib
import pytest

import causal_widget as cw
from causal_widget._cli import _parser
from causal_widget._inputs.formats import FORMATS
from causal_widget._scores.registry import SCORES

from .support import ROOT, triples

SAVED = ROOT / "tests" / "saved" / "v1"
SHARED = "nodes=None, convention=None, mutual=None"
STYLE = "lang='en', positions=None, weights=False, colors=None, font_size=None"
FIGURE = f"view='side_by_side', highlight=True, {STYLE}"
TABLE = "categories=None, missing=None, clusters=None"
SIGNATURES = {
    "as_graph": f"(source, *, {SHARED}, threshold=0.0, format=None, "
    "encoding=None, weight=None, sheet=None, latent=None)",
    "compare": f"(reference, estimate, *, {SHARED}, level='exact', latent=None, names=None, "
    "truth=True)",
    "leaderboard": f"(reference, estimates, *, scores=None, {SHARED}, level='exact', latent=None)",
    "distances": f"(graphs, *, score='shd', {SHARED}, level='exact', latent=None)",
    "edge_table": f"(graphs, *, {SHARED}, level='exact', latent=None, values='mark')",
    "bootstrap": f"(data, learn, *, resamples=200, seed=0, n_jobs=None, {SHARED}, level='exact', "
    f"latent=None, {TABLE})",
    "Stability.graph": "(self, threshold=0.5)",
    "Knowledge.__init__": "(self, *, required=(), forbidden=(), tiers=())",
    "Knowledge.read": "(path)",
    "Knowledge.violations": f"(self, graph, *, {SHARED})",
    "Knowledge.to_causal_learn": "(self, nodes)",
    "Knowledge.to_lingam": "(self, nodes, *, as_pairs=False)",
    "Knowledge.to_pgmpy": "(self, nodes)",
    "Knowledge.save": "(self, path)",
    "consensus": f"(graphs, *, {SHARED}, level='exact', threshold=0.0, latent=None, by='edge')",
    "threshold_curve": f"(reference, estimate, *, {SHARED}, level='exact', latent=None)",
    "study": f"(runs, *, scores=None, {SHARED}, level='exact', latent=None)",
    "check": f"(graphs, data, *, {SHARED}, level='exact', latent=None, {TABLE})",
    "DataCheck.chance_p": "(self, *, permutations=99, seed=0, n_jobs=None)",
    "DataCheck.effect": "(self, exposure, outcome)",
    "DataCheck.plot": "(self, source, target, *, ax=None)",
    "Study.summary": "(self, by, *, scores=None)",
    "Study.paired": "(self, score, *, by, pair)",
    "Study.plot": "(self, score, *, by, hue=None, col=None, kind='box', ax=None)",
    "Study.ranks": "(self, score, *, by, pair, better=None)",
    "Study.to_latex": "(self, by, *, scores=None, better=None)",
    "simulate": "(graph, rows, *, noise='normal', relation='linear', standardize=False, "
    f"seed=None, {SHARED}, latent=None)",
    "learn": "(data, method='pc', *, knowledge=None, alpha=0.05, test=None, nodes=None, "
    "categories=None, missing=None, clusters=None)",
    "examples.random_dag": "(*, nodes=10, edges=None, seed=None)",
    "Study.comparison": "(self, index)",
    "compare_groups": "(groups, learn, *, permutations=199, center=True, seed=0, n_jobs=None, "
    f"{SHARED}, level='exact', latent=None, {TABLE})",
    "ComparePanel.__init__": f"(self, *graphs, reference=None, estimate=None, {SHARED}, lang=None, "
    "level=None, view=None, autosave=None, quiz=False, latent=None, names=None, truth=None, "
    "positions=None, data=None, knowledge=None)",
    "ComparePanel.remove": "(self, name)",
    "ComparePanel.add": "(self, name, graph)",
    "ComparePanel.save": "(self, path)",
    "ComparePanel.close": "(self)",
    "Graph.rename": "(self, mapping)",
    "Graph.subgraph": "(self, nodes)",
    "Graph.cpdag": "(self)",
    "Graph.mag": "(self)",
    "Graph.pag": "(self)",
    "Graph.to_matrix": "(self, *, convention=None)",
    "Graph.to_networkx": "(self)",
    "Graph.save": "(self, path)",
    "Comparison.scores": "(self, names=None)",
    "Comparison.explain": "(self, name, *, lang='en')",
    "Comparison.to_svg": f"(self, *, {FIGURE})",
    "Comparison.save": f"(self, path, *, {FIGURE})",
    "Comparison.plot": f"(self, *, ax=None, {FIGURE})",
    "Comparison.confusion": "(self, of='edges')",
    "Comparison.breakdown": "(self, by='node')",
    "Comparison.repairs": "(self, score='sid')",
    "Comparison.effect": "(self, exposure=None, outcome=None)",
    "Effect.explain": "(self, *, lang='en')",
    "Graph.plot": f"(self, *, ax=None, {STYLE})",
    "layout": f"(graphs, *, tiers=None, {SHARED}, level='exact', latent=None)",
    "examples.six_nodes": "()",
    "examples.random_pair": "(*, nodes=6, errors=3, seed=None)",
    "examples.sachs": "()",
}


def public(names):
    return " ".join(sorted(name for name in names if not name.startswith("_")))


def test_the_public_names_are_these():
    assert public(dir(cw)) == (
        "ComparePanel Comparison DataCheck Effect Graph GraphError GraphWarning GroupTest "
        "Knowledge Stability Study "
        "as_graph bootstrap check compare compare_groups consensus distances edge_table examples "
        "layout leaderboard learn simulate study threshold_curve"
    )
    assert public(dir(cw.Graph)) == (
        "cpdag dag edges edit latent mag nodes notes pag plot rename save subgraph to_matrix "
        "to_networkx"
    )
    assert public(dir(cw.Comparison)) == (
        "breakdown confusion edges effect estimate explain f1 notes plot precision recall "
        "reference repairs save scores shd to_svg"
    )
    assert public(dir(cw.Effect)) == "estimate_sets explain notes reference_sets valid"
    assert public(dir(cw.DataCheck)) == "chance_p claims columns effect notes plot repairs table"
    assert public(dir(cw.Study)) == "comparison notes paired plot ranks summary table to_latex"
    assert (
        public(dir(cw.GroupTest))
        == "coefficients comparison edges graphs notes p_value weight_p_value"
    )
    assert public(dir(cw.Stability)) == "edges graph graphs notes"
    assert public(dir(cw.Knowledge)) == (
        "forbidden notes read required save tiers to_causal_learn to_lingam to_pgmpy violations"
    )
    assert public(set(dir(cw.ComparePanel)) - set(dir(cw.ComparePanel.__bases__[1]))) == (
        "add comparison decisions estimate graphs highlight knowledge lang level positions "
        "reference remove save threshold truth view"
    )
    assert public(SCORES) == (
        "accuracy added adjacency_f1 adjacency_precision adjacency_recall ancestor_aid "
        "arrowhead_f1 arrowhead_precision arrowhead_recall auprc auroc chance_p changed f1 fdr fn "
        "fp jaccard mcc oset_aid parent_aid precision recall removed reversed shd shd_cpdag "
        "shd_double shd_empty shd_normalized shd_pag shd_skeleton sid sid_lower sid_upper "
        "specificity tn tp weight_mae"
    )
    assert public(FORMATS) == (
        "bif csv dagitty dot edgelist gml graphml json matrix mermaid modelstring mtx net npy "
        "table tetrad xdsl xlsx xmlbif"
    )
    assert public(re.findall(r"\[--([\w-]+)", _parser().format_usage())) == (
        "categories clusters convention data encoding estimate-convention estimate-encoding "
        "estimate-mutual estimate-sheet "
        "estimate-weight format json lang latent learn "
        "level missing mutual names no-truth nodes out "
        "reference-convention reference-encoding reference-mutual reference-sheet "
        "reference-weight scores sheet view weight"
    )
    assert issubclass(cw.GraphError, ValueError)
    assert issubclass(cw.GraphWarning, UserWarning)


@pytest.mark.parametrize(("name", "expected"), SIGNATURES.items())
def test_the_public_signatures_are_these(name, expected):
    function = cw
    for part in name.split("."):
        function = getattr(function, part)
    parameters = inspect.signature(function).parameters.values()
    assert str(inspect.Signature([p.replace(annotation=p.empty) for p in parameters])) == expected
    assert f"{name.removesuffix('.__init__').rpartition('.')[2]}(" in (
        (ROOT / "docs" / "reference.md").read_text("utf-8")
    )


@pytest.mark.parametrize("name", SIGNATURES)
def test_a_public_docstring_has_every_parameter_and_what_is_returned(name):
    function = attrgetter(name.removesuffix(".__init__"))(cw)
    signature, text = inspect.signature(function), inspect.getdoc(function)
    listed = re.findall(r"^    (\w[\w, ]*): ", text.partition("Parameters:")[2], re.M)
    assert set(", ".join(listed).split(", ")) - {""} == signature.parameters.keys() - {"self"}
    assert ("Returns:" in text) == (signature.return_annotation != "None")


def test_the_version_is_the_same_everywhere():
    assert (
        cw.__version__ == tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    )
    assert f"\nversion: {cw.__version__}\n" in (ROOT / "CITATION.cff").read_text()


def test_every_public_name_has_an_example():
    owners = [cw, cw.examples, cw.Graph, cw.Comparison, cw.Study, cw.GroupTest, cw.Effect]
    owners += [cw.ComparePanel, cw.DataCheck, cw.Stability, cw.Knowledge]
    members = [
        (name, getattr(owner, name))
        for owner in owners
        for name in getattr(owner, "__all__", None) or vars(owner)
        if not name.startswith("_") and name != "examples"
    ]
    assert len(members) > 35
    assert [name for name, member in members if ">>>" not in (member.__doc__ or "")] == []


@pytest.mark.parametrize("name", ["graph.csv", "graph.txt", "graph.dot", "graph.graphml", "pickle"])
def test_what_format_version_1_saved_still_opens(name):
    if name == "pickle":
        comparison = pickle.loads((SAVED / "comparison.pickle").read_bytes())
        assert comparison.scores(["shd", "tp"]) == {"shd": 2, "tp": 1}
        assert any("isolated" in note for note in comparison.notes)
        graph = comparison.reference
    else:
        graph = cw.as_graph(SAVED / name)
    assert set(graph.nodes) == {"=1+1", "売上", 'a "b"; c', "alone"}
    assert triples(graph) == {
        ("=1+1", "-->", "売上"),
        ("=1+1", "<->", "売上"),
        ('a "b"; c', "o->", "売上"),
    }
    assert sorted(graph.edges["weight"].dropna()) == ([] if name == "graph.txt" else [-0.25, 1.5])


def test_a_version_1_study_and_group_test_still_open():
    study, test = pickle.loads((SAVED / "study_and_test.pickle").read_bytes())
    assert study.summary("method")["shd", "count"].to_dict() == {"good": 1, "broken": 0}
    assert study.comparison(0).edges["status"].tolist() == ["reversed"]
    assert test.edges[["source", "target", "weight_p_value"]].values.tolist() == [["a", "b", 0.005]]


def test_graphs_comparisons_and_errors_cross_processes():
    graphs = cw.examples.sachs()
    jobs = [joblib.delayed(cw.compare)(graphs["truth"], graphs[name]) for name in ("PC", "GES")]
    assert [comparison.shd for comparison in joblib.Parallel(2)(jobs)] == [25, 37]
    with pytest.raises(cw.GraphError, match="not square"):
        joblib.Parallel(2)([joblib.delayed(cw.as_graph)([[0, 1]])])


def test_comparing_loads_no_widget_layout_or_discovery_library():
    script = (
        "import sys, causal_widget as cw; c = cw.compare([[0, 1], [0, 0]], [[0, 0], [1, 0]]);"
        "c.scores(); c.edges; c.notes; print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    heavy = {"ipywidgets", "ipycytoscape", "anywidget", "traitlets", "pygraphviz", "networkx"}
    assert "matplotlib" not in loaded
    assert "numpy" in loaded
    assert not heavy.union({"causallearn", "lingam", "pgmpy", "castle"}).intersection(loaded)


def test_a_version_1_pickle_opens_in_a_process_that_has_imported_nothing():
    script = "import pickle, sys; print(pickle.load(open(sys.argv[1], 'rb')).shd)"
    command = [sys.executable, "-c", script, SAVED / "comparison.pickle"]
    assert subprocess.check_output(command, text=True) == "2\n"


@pytest.mark.parametrize("name", ["roles.pickle", "roles.dot", "roles.graphml", "roles.txt"])
def test_a_version_1_graph_keeps_its_roles(name):
    file = SAVED / name
    graph = pickle.loads(file.read_bytes()) if name.endswith("pickle") else cw.as_graph(file)
    assert (graph, graph.latent) == (cw.as_graph("x <- u -> y; x -> z -> y"), ("u",))
    if name != "roles.txt":
        nodes = graph.to_networkx().nodes
        assert (nodes["x"]["exposure"], nodes["y"]["outcome"]) == (True, True)
        assert (nodes["x"]["x"], nodes["z"]["y"]) == (-1, 2)


def test_a_version_1_effect_still_opens():
    effect = pickle.loads((SAVED / "effect.pickle").read_bytes())
    assert effect.reference_sets == (("a",),)
    assert (effect.estimate_sets, effect.valid) == ((("a",), ("b",)), (True, False))


@pytest.mark.parametrize(("name", "nodes"), [("comparison.json", 4), ("comparison.csv", 3)])
def test_a_version_1_comparison_still_opens(make, name, nodes):
    comparison = make(SAVED / name).comparison
    assert (comparison.shd, len(comparison.reference.nodes)) == (1, nodes)
    assert comparison.edges["estimate_weight"].tolist() == [1.5, 3]


def test_a_version_1_graph_still_knows_its_selection_variable():
    graph = pickle.loads((SAVED / "selected.pickle").read_bytes())
    assert cw.compare(graph, graph).effect("x", "y").reference_sets == ()


def test_a_version_1_comparison_at_a_level_that_could_not_apply_keeps_its_numbers():
    comparison = pickle.loads((SAVED / "lagged_at_pag.pickle").read_bytes())
    assert comparison.edges["status"].tolist() == ["same", "reversed"]


def test_a_version_2_group_test_opens_with_its_findings():
    test = pickle.loads((SAVED.with_name("v2") / "group_test.pickle").read_bytes())
    assert test.edges[["source", "target", "weight_p_value"]].values.tolist() == [["a", "b", 0.005]]
    assert "differ by more than noise in weights" in test.comparison.to_svg()


def test_version_2_pickles_open():
    graph, comparison, effect, study = pickle.loads(
        (SAVED.with_name("v2") / "all.pickle").read_bytes()
    )
    assert (graph, graph.latent) == (cw.as_graph("x <- u -> y; x -> z -> y"), ("u",))
    assert comparison.edges["status"].tolist() == ["reversed", "removed", "same"]
    assert (effect.reference_sets, effect.valid) == ((("z",),), (False,))
    assert study.table[["method", "shd"]].values.tolist() == [["A", 1]]


def test_a_version_2_check_opens_as_a_pickle_and_in_a_panel(make):
    check = pickle.loads((SAVED.with_name("v2") / "check.pickle").read_bytes())
    assert check.table["contradicted"].to_dict() == {"chain": 0, "collider": 1}
    assert check.effect("b", "c")["estimate"].round(1).tolist() == [1, 0]
    svg = make(SAVED.with_name("v2") / "check.cwpanel").comparison.to_svg()
    assert "collider: the data contradict 1 of 1" in svg
