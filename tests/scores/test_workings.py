"""The lines under a calculation are the terms of its sum, and can be followed by hand."""

import re

import gadjid
import numpy as np
import pytest

import causal_widget as cw

from ..panels import sent
from ..support import random_dag

AIDS = ["parent_aid", "ancestor_aid", "oset_aid"]
SIX = tuple(cw.examples.six_nodes().values())


def lines(comparison, name, lang="en"):
    return [line.strip() for line in comparison.explain(name, lang=lang).splitlines()[1:]]


def for_gadjid(graph):
    cells, at = np.zeros((len(graph.nodes),) * 2, np.int8), graph.nodes.index
    for source, mark, target in graph.edges[["source", "mark", "target"]].values:
        cells[at(source), at(target)] = 1 if mark == "-->" else 2
    return cells


@pytest.mark.parametrize("seed", range(40))
@pytest.mark.parametrize("classes", [(0, 0), (0, 1), (1, 0), (1, 1)])
def test_a_distance_has_a_line_for_each_effect_that_gadjid_counts(seed, classes):
    rng, size = np.random.default_rng(seed), 3 + seed % 9
    dags = [random_dag(rng, size, 0.2 + seed % 3 / 7) for _ in "ab"]
    dags = [cw.as_graph(dag, convention="row_to_column") for dag in dags]
    graphs = [dag.cpdag() if is_class else dag for dag, is_class in zip(dags, classes, strict=True)]
    comparison = cw.compare(*graphs)
    for name in AIDS if any(classes) else ["sid", *AIDS]:
        count = getattr(gadjid, name)(*map(for_gadjid, graphs), "from row to column")[1]
        assert len({line.partition(":")[0] for line in lines(comparison, name)}) == count, name
        if count:
            assert sum(map(int, comparison.explain(name).split(" = ")[2].split(" + "))) == count


def test_an_effects_line_says_what_was_adjusted_for_and_its_arrows_are_edges():
    comparison = cw.compare("z -> x -> m -> y; z -> y", "m -> x -> y; z -> y")
    assert lines(comparison, "sid")[:3] == [
        "x on z: adjusting for m leaves x ← z open",
        "x on m: it is taken to be zero, despite the path x → m",
        "x on y: adjusting for m blocks the causal path x → m → y",
    ]
    assert (
        lines(comparison, "sid", "ja")[1]
        == "x から m へ: 効果を 0 とみなしますが、経路 x → m があります"
    )
    arcs = set(map(tuple, SIX[0].edges[["source", "target"]].values))
    for name in ("sid", *AIDS):
        text = cw.compare(*SIX).explain(name)
        ahead = set(re.findall(r"(x\d)(?= → (x\d))", text))
        back = {(b, a) for a, b in re.findall(r"(x\d)(?= ← (x\d))", text)}
        assert set() < ahead | back <= arcs


def test_the_mean_weight_difference_has_a_term_for_each_edge():
    comparison = cw.compare(
        [("a", "b", 0.5), ("b", "c", -0.2)], [("a", "b", -0.3), ("c", "b", 0.4)]
    )
    assert " = 1.4 / 3 = 0.467" in comparison.explain("weight_mae")
    assert lines(comparison, "weight_mae") == [
        "a → b: |0.5 − (−0.3)| = 0.8",
        "b → c: |−0.2 − 0| = 0.2",
        "c → b: |0 − 0.4| = 0.4",
    ]


@pytest.mark.parametrize(("name", "edge"), [("shd_cpdag", "—"), ("shd_pag", "o-o")])
def test_a_distance_between_classes_has_what_each_class_has_on_each_pair(name, edge):
    comparison = cw.compare("a -> b -> c -> d", "a -> b <- c; d -> a")
    found = lines(comparison, name)
    assert " = 1 + 1 + 2 = 4" in comparison.explain(name)
    assert found[:2] == [
        f"Extra: a {edge} d, only in the class of the estimate",
        f"Missing: c {edge} d, only in the class of the reference",
    ]
    head = "→" if name == "shd_cpdag" else "o->"
    other = "Other marks: {} in the class of the reference, and {} in that of the estimate"
    assert found[2:] == [
        other.format(f"a {edge} b", f"a {head} b"),
        other.format(f"b {edge} c", f"c {head} b"),
    ]
    assert not re.search("[A-Za-z]{2}", "".join(lines(comparison, name, "ja")))


def test_a_list_that_leaves_something_out_says_so():
    chain = [(f"x{i}", f"x{i + 1}", 0.5) for i in range(200)]
    backwards = [(b, a, weight) for a, b, weight in chain]
    assert lines(cw.compare(chain, chain), "weight_mae")[120:] == ["and 80 more"]
    assert "up to 30 nodes" in cw.compare(chain, chain).explain("sid")
    turned = cw.compare(chain[:19], backwards[:19])
    assert lines(turned, "sid")[120:] == [f"and {20 * 19 - 120} more"]


def test_the_dialog_has_the_same_lines(make):
    panel = make(*SIX)
    panel._act("compute_costly")
    for name in ("sid", "shd_cpdag"):
        assert sent(panel, "sheet")["scores"][name]["lines"] == lines(panel.comparison, name) != []


def test_a_report_says_where_the_lines_are(tmp_path):
    cw.compare(*SIX).save(tmp_path / "report.html")
    text = (tmp_path / "report.html").read_text("utf-8")
    assert "The panel lists each term." in text
    assert "Each line is" not in text
