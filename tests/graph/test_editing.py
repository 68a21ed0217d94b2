"""Graph.edit, Graph.dag, and the files that take a settled graph elsewhere."""

import math
import shutil
import subprocess
import warnings
from itertools import permutations

import numpy as np
import pytest

import causal_widget as cw

from ..enumeration import members, random_arcs, reversible
from ..support import random_graph

AWKWARD = ["blood pressure", "a_b & 50%", "x^2 {y}", 'say "hi"', "$#~<1>", "[1]", "1", "dag"]


def arcs_of(graph):
    assert set(graph.edges["mark"]) <= {"-->"}
    return frozenset(zip(graph.edges["source"], graph.edges["target"], strict=True))


@pytest.mark.parametrize(
    ("before", "edits", "after"),
    [
        ("a -> b -> c", {"add": ("a", "c")}, "a -> b -> c; a -> c"),
        ("a -> b", {"add": "b -> c -> d; e"}, "a -> b -> c -> d; e"),
        ("a -> b", {"add": "a <-> b"}, "a -> b; a <-> b"),
        ("a -- b", {"add": "b <- a"}, "a -> b"),
        ("a -> b -> c", {"remove": [("Ａ", "B")]}, "a; b -> c"),
        ("a -- b", {"remove": ("b", "a")}, "dag { a; b }"),
        ("a -> b; a <-> b", {"remove": "a <-> b"}, "a -> b"),
        ("a o-> b -> c", {"reverse": [("a", "b"), "b -> c"]}, "b o-> a; c -> b"),
        ("a -> b", {"remove": "a -> b", "add": "a -- b"}, "a -- b"),
    ],
)
def test_edit_makes_a_changed_copy(before, edits, after):
    graph = cw.as_graph(before)
    assert graph.edit(**edits) == cw.as_graph(after)
    assert graph == cw.as_graph(before)


def test_edit_keeps_roles_and_the_weights_of_the_other_edges():
    graph = cw.as_graph("dag { u [latent] u -> a [beta=2] a -> b [beta=3] }")
    edited = graph.edit(reverse="a -> b", add="b -> c")
    assert edited.latent == ("u",)
    assert [None if math.isnan(w) else w for w in edited.edges["weight"]] == [2, None, None]


@pytest.mark.parametrize(
    ("edits", "message"),
    [
        ({"remove": "a -> c"}, 'no edge between "a" and "c"'),
        ({"remove": "b -> a"}, 'only one from "a" to "b"'),
        ({"remove": "b -> c"}, 'but "b" --- "c"'),
        ({"reverse": ("b", "c")}, "no direction to reverse"),
        ({"reverse": "a -> z"}, 'no node "z"'),
        ({"remove": "a"}, 'found "a"'),
        ({"add": [("a", "b", "c", "d")]}, "expected a pair"),
    ],
)
def test_an_edit_that_cannot_be_made_is_refused_by_name(edits, message):
    with pytest.raises(cw.GraphError, match=message):
        cw.as_graph("a -> b -- c").edit(**edits)


@pytest.mark.parametrize("seed", range(150))
def test_dag_is_a_member_that_obeys_the_knowledge_whenever_enumeration_finds_one(seed):
    rng, names = np.random.default_rng(seed), list("abcde")
    arcs = random_arcs(rng, names, 0.55)
    open_pairs = (
        reversible(arcs) if seed % 2 else {frozenset(a) for a in arcs if rng.random() < 0.6}
    )
    loose = [arc for arc in arcs if frozenset(arc) in open_pairs]
    fixed = [arc for arc in arcs if arc not in loose]
    every = list(permutations(names, 2))
    forbidden = [every[i] for i in rng.choice(len(every), 2, replace=False)]
    required = [arc[:: rng.choice([1, -1])] for arc in loose[:1] if rng.random() < 0.5]
    knowledge = cw.Knowledge(
        required=required, forbidden=[a for a in forbidden if a not in required]
    )
    allowed = [
        frozenset(dag)
        for dag in members(fixed, loose)
        if {*required} <= {*dag} and not {*knowledge.forbidden} & {*dag}
    ]
    lines = [*names, *map(" -> ".join, fixed), *map(" -- ".join, loose)]
    graph = cw.as_graph("dag {" + "; ".join(lines) + "}")
    if not allowed:
        with pytest.raises(cw.GraphError, match=r"[Nn]o DAG"):
            graph.dag(knowledge=knowledge)
        return
    dag = graph.dag(knowledge=knowledge)
    assert arcs_of(dag) in allowed
    named = {arc for arc in arcs_of(dag) if " → ".join(arc) in " ".join(dag.notes)}
    assert named == arcs_of(dag) - frozenset.intersection(*allowed)


def test_dag_names_the_rules_that_clash_and_the_names_that_it_does_not_know():
    graph = cw.as_graph("a -- b -- c; d -- e")
    with pytest.raises(cw.GraphError, match='directing "a → b", "c → b" leads'):
        graph.dag(knowledge=cw.Knowledge(required="a -> b; c -> b; d -> e"))
    with pytest.raises(cw.GraphError, match='"zebra"'):
        graph.dag(knowledge=cw.Knowledge(required="zebra -> yak"))
    with pytest.raises(cw.GraphError, match="a o-> b"):
        cw.as_graph("a o-> b").dag()


@pytest.mark.parametrize("seed", range(20))
@pytest.mark.parametrize("suffix", [".dagitty", ".gml"])
def test_dagitty_and_gml_read_back_as_the_same_graph(tmp_path, seed, suffix):
    rng, options = np.random.default_rng(seed), {"marks": ["-->"]} if suffix == ".gml" else {}
    graph = random_graph(rng, [*AWKWARD, "血圧"], weighted=True, **options)
    graph.save(tmp_path / f"a{suffix}")
    with warnings.catch_warnings(action="ignore", category=cw.GraphWarning):
        again = cw.as_graph(tmp_path / f"a{suffix}", mutual="cycle")
    assert again == graph
    assert sorted(again.edges["weight"]) == sorted(graph.edges["weight"])


@pytest.mark.parametrize("suffix", [".dagitty", ".gml"])
def test_dagitty_and_gml_keep_roles_and_positions(tmp_path, suffix):
    graph = cw.as_graph('dag { u [latent] a [exposure,pos="1,2"] b [outcome,eps=4] u -> a -> b }')
    graph.save(tmp_path / f"a{suffix}")
    again = cw.as_graph(tmp_path / f"a{suffix}")
    assert dict(again.to_networkx().nodes(data=True)) == dict(graph.to_networkx().nodes(data=True))


def test_gml_refuses_an_edge_that_dowhy_would_take_for_an_arrow(tmp_path):
    with pytest.raises(cw.GraphError, match="a --- b"):
        cw.as_graph("a -- b").save(tmp_path / "a.gml")


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore")
def test_dowhy_adjusts_as_the_saved_graph_says(tmp_path):
    dowhy = pytest.importorskip("dowhy")
    z, x, y, m = "年齢 (years)", 'dose "mg"', "blood pressure", "a_b & 50%"
    graph = cw.as_graph([(z, x, 1), (z, y, 1), (x, m, 1), (m, y, 2)])
    data, path = cw.simulate(graph, 5000, seed=0), tmp_path / "settled.gml"
    graph.save(path)
    model = dowhy.CausalModel(data, x, y, graph=str(path))
    estimand = model.identify_effect()
    assert estimand.get_backdoor_variables() == [z]
    estimate = model.estimate_effect(estimand, method_name="backdoor.linear_regression")
    assert estimate.value == pytest.approx(2, abs=0.1)
    graph.edit(add=f"'{x}' <-> '{y}'").save(path)
    estimand = dowhy.CausalModel(data, x, y, graph=str(path)).identify_effect()
    assert estimand.estimands["backdoor"] is None


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex and TikZ")
def test_the_tikz_picture_compiles_and_its_names_stay_text(tmp_path):
    import pypdfium2

    graph = random_graph(np.random.default_rng(1), [*AWKWARD, r"\input{x}"])
    graph.save(tmp_path / "graph.tex")
    start = r"\documentclass{article}\usepackage[T1]{fontenc}\usepackage{tikz}\begin{document}"
    (tmp_path / "t.tex").write_text(start + r"\input{graph.tex}\end{document}")
    subprocess.run(["pdflatex", "-halt-on-error", "t.tex"], cwd=tmp_path, check=True)
    text = pypdfium2.PdfDocument(tmp_path / "t.pdf")[0].get_textpage().get_text_range()
    assert all(word in text for word in ("pressure", "50%", "{y}", "[1]", r"\input{x}"))
    assert (tmp_path / "graph.tex").read_text().count(r"\draw") == len(graph.edges)
