"""Adjustment sets, against outside results and the criterion tried on every subset and path."""

import pickle
import re
from itertools import combinations, pairwise, permutations
from xml.etree import ElementTree

import networkx as nx
import numpy as np
import pytest

import causal_widget as cw
from causal_widget._drawing.adjustment import adjustment_page, adjustment_spotlight
from causal_widget._graph.separation import Dag, minimal_separators

from ..enumeration import digraph, minimal
from ..support import DATA, HOSTILE, entries, random_dag

CONFOUNDED = "x <- z -> y; x -> y"


def compared(reference, estimate, latent):
    nodes = sorted(reference)
    graphs = (cw.as_graph(list(graph.edges), nodes=nodes) for graph in (reference, estimate))
    return cw.compare(*graphs, latent=latent)


def is_open(graph, path, given):
    for a, b, c in zip(path, path[1:], path[2:], strict=False):
        if graph.has_edge(a, b) and graph.has_edge(c, b):
            if not given & {b, *nx.descendants(graph, b)}:
                return False
        elif b in given:
            return False
    return True


def is_open_by_networkx(graph, path, given):
    """The path alone, each node having a leaf for each descendant of its own that is given."""
    alone = nx.DiGraph(e for step in pairwise(path) for e in permutations(step) if e in graph.edges)
    leaves = {(node, below) for node in path for below in given & nx.descendants(graph, node)}
    alone.add_edges_from((leaf[0], leaf) for leaf in leaves)
    return not nx.is_d_separator(alone, path[0], path[-1], given & set(path) | leaves)


def forbidden(graph, x, y):
    on_paths = {node for path in nx.all_simple_paths(graph, x, y) for node in path[1:]}
    return on_paths.union(*(nx.descendants(graph, node) for node in on_paths))


def valid_sets(graph, x, y, latent):
    """The criterion as its paper states it."""
    paths = nx.all_simple_paths(graph.to_undirected(), x, y)
    biasing = [path for path in paths if not nx.is_path(graph, path)]
    free = set(graph) - {x, y, *latent} - forbidden(graph, x, y)
    subsets = (frozenset(s) for size in range(len(free) + 1) for s in combinations(free, size))
    return {s for s in subsets if not any(is_open(graph, path, s) for path in biasing)}


def assert_each_line_is_true(effect, reference, x, y):
    """Reads the path out of the words that a user sees."""
    lines = effect.explain().splitlines()[1:]
    for nodes, valid, line in zip(effect.estimate_sets, effect.valid, lines, strict=False):
        written = re.search(r"\w+(?: [←→] \w+)+", line)
        assert (written is None) == valid
        if valid:
            continue
        words = written[0].split()
        path, arrows = words[::2], words[1::2]
        assert path[0] == x
        assert len(set(path)) == len(path)
        for (a, b), arrow in zip(pairwise(path), arrows, strict=True):
            assert reference.has_edge(*((a, b) if arrow == "→" else (b, a)))
        if "open in the reference" in line:
            assert path[-1] == y
            assert "←" in arrows
            assert is_open_by_networkx(reference, path, set(nodes))
        else:
            blamed = re.search(r"at (\w+)\.|(\w+) is a descendant", line)
            assert "←" not in arrows
            assert (blamed[1] or blamed[2]) in set(nodes) & set(path) & forbidden(reference, x, y)


@pytest.mark.parametrize("case", entries(DATA / "effects.json"))
def test_sets_and_their_validity_agree_with_dagitty(case):
    reference, estimate = (digraph(case["nodes"], case[s]) for s in ("reference", "estimate"))
    x, y = case["exposure"], case["outcome"]
    effect = compared(reference, estimate, case["latent"]).effect(x, y)
    assert sorted(map(list, effect.reference_sets)) == sorted(case["reference_sets"])
    assert sorted(zip(map(list, effect.estimate_sets), effect.valid, strict=True)) == sorted(
        zip(case["estimate_sets"], case["valid_in_reference"], strict=True)
    )
    assert_each_line_is_true(effect, reference, x, y)


@pytest.mark.parametrize("seed", range(40))
def test_every_effect_of_a_random_pair_agrees_with_trying_every_subset(seed):
    rng = np.random.default_rng(seed)
    names = [f"v{i}" for i in range(7)]
    reference, estimate = (
        digraph(names, [(names[a], names[b]) for a, b in np.argwhere(random_dag(rng, 7, 0.4))])
        for _ in range(2)
    )
    latent = names[: seed % 3]
    comparison = compared(reference, estimate, latent)
    for x, y in permutations(names[len(latent) :], 2):
        effect, right = comparison.effect(x, y), valid_sets(reference, x, y, latent)
        expected = minimal(right), minimal(valid_sets(estimate, x, y, latent))
        for found, sets in zip(
            (effect.reference_sets, effect.estimate_sets), expected, strict=True
        ):
            assert sorted(found) == sorted(tuple(sorted(s)) for s in sets)
            assert list(map(len, found)) == sorted(map(len, found))
        assert effect.valid == tuple(frozenset(s) in right for s in effect.estimate_sets)
        assert_each_line_is_true(effect, reference, x, y)
        assert not re.search("[A-Za-z]{2}", effect.explain(lang="ja"))


@pytest.mark.parametrize("seed", range(30))
def test_each_minimal_separator_comes_once_where_there_are_many(seed):
    rng = np.random.default_rng(seed)
    size, barred = 12, {5} if seed % 2 else set()
    # Two chains, of the even and the odd nodes, end in a and b. A few arrows cross over.
    matrix = np.zeros((size, size), dtype=bool)
    matrix[range(size - 2), range(2, size)] = True
    matrix[rng.integers(0, 5, 3), rng.integers(5, size - 2, 3)] = matrix[0, 1] = True
    graph, (a, b) = digraph(range(size), np.argwhere(matrix).tolist()), (size - 2, size - 1)
    free = set(range(size - 2)) - barred
    subsets = (frozenset(s) for count in range(size) for s in combinations(free, count))
    expected = minimal({s for s in subsets if nx.is_d_separator(graph, a, b, set(s))})
    dag = Dag.of(cw.as_graph(list(graph.edges), nodes=range(size))._inner.edges, size)
    found = list(minimal_separators(dag, a, b, barred))
    assert len(found) == len(expected) > 1
    assert set(found) == expected


def back_doors(count):
    """Each of the paths can be blocked at either of two nodes."""
    return "x -> y; " + "; ".join(f"x <- a{i} -> b{i} -> y" for i in range(count))


def test_of_a_trillion_sets_twenty_are_listed_and_it_says_so():
    graph = cw.as_graph(back_doors(40))
    effect = cw.compare(graph, graph).effect("x", "y")
    assert len(set(effect.estimate_sets)) == len(set(effect.reference_sets)) == 20
    assert all(sorted(int(n[1:]) for n in s) == list(range(40)) for s in effect.estimate_sets)
    assert "There are more sets" in repr(effect)
    assert "Only 20 of the minimal sets of the reference" in effect.explain()


@pytest.mark.parametrize(("length", "says_so"), [(20, False), (21, True)])
def test_exactly_twenty_sets_are_not_called_a_part(length, says_so):
    graph = "x -> y; x <- " + " -> ".join(f"n{i}" for i in range(length)) + " -> y"
    assert ("Only 20" in cw.compare(graph, graph).effect("x", "y").explain()) == says_so


def test_every_effect_in_alarm_is_minimal_by_networkx():
    alarm = cw.as_graph(DATA / "results" / "alarm_truth.csv")
    comparison, graph = cw.compare(alarm, alarm), alarm.to_networkx()
    effects = {ends: comparison.effect(*ends) for ends in permutations(alarm.nodes, 2)}
    for (x, y), effect in effects.items():
        assert all(effect.valid)
        if nx.has_path(graph, x, y):
            back_door = graph.copy()
            back_door.remove_edges_from((x, c) for c in graph[x] if nx.has_path(graph, c, y))
            assert effect.reference_sets
            for nodes in effect.reference_sets:
                assert nx.is_minimal_d_separator(back_door, x, y, set(nodes))


TWO_SETS = "x <- a -> b -> y; x -> y"
HIDDEN = "x <- u -> y; x -> y"


@pytest.mark.parametrize(
    ("reference", "estimate", "words"),
    [
        (CONFOUNDED, CONFOUNDED, "The estimate's adjustment set is valid"),
        (TWO_SETS, TWO_SETS, "Both of the estimate's sets are valid"),
        (back_doors(2), back_doors(2), "All 4 of the estimate's sets are valid"),
        ("x -> a0 -> a1 -> b0 -> b1 -> y", back_doors(2), "None of the estimate's 4 sets"),
        ("x <- a -> y; a -> b; x -> y", TWO_SETS, "Only 1 of the estimate's 2 sets"),
        ("x -> a -> b -> y", TWO_SETS, "Neither of the estimate's sets"),
        ("x -> z -> y", CONFOUNDED, "blocks the reference's causal path x → z → y at z"),
        (
            "x -> y -> z",
            CONFOUNDED,
            "z is a descendant of a mediator or of the outcome (x → y → z)",
        ),
        ("x -> y", "y -> x", "The estimate sees no effect, but the reference has one"),
        ("x -> m -> y", "x -> m; y", "A causal path in the reference: x → m → y."),
        ("x <- z -> y", "z -> x; y", "sees no effect, and neither does the reference"),
        ("x <- z -> y", CONFOUNDED, "The estimate sees an effect, but the reference has none"),
        (HIDDEN, HIDDEN, "No set exists in either graph"),
        ("u -> x -> y", HIDDEN, "No set exists in the estimate, but the reference has one"),
        (HIDDEN, "u -> x -> y", "No set of observed nodes is valid in the reference"),
        (
            "x <- a -> z <- b -> y; x -> y",
            f"{CONFOUNDED}; a; b",
            "leaves x ← a → z ← b → y open in the reference. z is a collider on it",
        ),
        (
            "x <- a -> c <- b -> y; x -> y; c -> z",
            f"{CONFOUNDED}; a; b; c",
            "c is a collider on it, which adjusting for its descendant z opens",
        ),
    ],
)
def test_each_verdict_is_put_in_words_and_drawn(reference, estimate, words):
    effect = cw.compare(reference, estimate, latent=["u"] * ("u" in reference)).effect("x", "y")
    assert words in effect.explain()
    assert not re.search("[A-Za-z]{2}", effect.explain(lang="ja"))
    assert effect.explain().splitlines()[0] in text_of(effect._repr_svg_())


def text_of(svg):
    return "".join(e.text for e in ElementTree.fromstring(svg).findall(".//{*}text"))


def lit(effect):
    scene = adjustment_page(*effect._inner).scene
    sides = [{e["source"] + e["target"] for e in c if not e["dim"]} for c in scene["canvases"]]
    return {node["name"] for node in scene["nodes"] if not node["dim"]}, *sides


def test_the_figure_marks_the_open_path_on_both_sides():
    effect = cw.compare(f"{CONFOUNDED}; y -> w", "z -> x -> y -> w").effect("x", "y")
    assert lit(effect) == ({"x", "y", "z"}, {"zx", "zy"}, {"zx"})
    assert effect._repr_svg_().count('opacity="0.1"') == 4


def test_each_set_has_a_spotlight_of_its_own():
    comparison = cw.compare("x <- a -> y; a -> b; x -> y", TWO_SETS)
    pair, found = comparison._inner.pair, comparison.effect("x", "y")._inner.found
    edges = (comparison.edges["source"] + comparison.edges["target"]).tolist()
    valid, invalid = (adjustment_spotlight(pair, found, i) for i in (0, 1))
    assert {edges[row] for row in valid.reference} == {"xy", "ax", "ay"}
    assert {edges[row] for row in invalid.reference} == {"ax", "ay"}
    assert {pair.nodes[node] for node in invalid.nodes} == {"x", "y", "a", "b"}


def test_a_large_graphs_figure_holds_the_path():
    rest = "; ".join(f"n{i} -> n{i + 1}" for i in range(2000))
    effect = cw.compare(f"{rest}; {CONFOUNDED}", f"{rest}; z -> x -> y").effect("x", "y")
    assert lit(effect) == ({"x", "y", "z"}, {"zx", "zy"}, {"zx"})


def test_names_stay_text():
    x, y, z, _ = HOSTILE
    edges = [(x, y), (z, x), ("{0}", x), ("{0}", y)]
    effect = cw.compare([*edges, (z, y)], edges).effect(x, y)
    assert f"Adjusting for {{{{0}}}} leaves {x} ← {z} → {y} open" in text_of(effect._repr_svg_())


def test_names_are_matched_as_elsewhere():
    assert cw.compare(CONFOUNDED, CONFOUNDED).effect(" X", "Ｙ").reference_sets == (("z",),)
    edges = cw.as_graph([(0, 1), (2, 0), (2, 1)], nodes=range(3))
    assert cw.compare(edges, edges).effect(0, 1.0).reference_sets == (("2",),)


def test_the_references_file_gives_the_roles_and_either_side_can_hide_a_node():
    marked = "dag { y [outcome] x [exposure] a -> x a -> b b -> y x -> y }"
    assert cw.compare(marked, TWO_SETS).effect().reference_sets == (("a",), ("b",))
    assert "Effect of a on y" in repr(cw.compare(marked, TWO_SETS).effect("a"))
    effect = cw.compare(marked, cw.as_graph(TWO_SETS, latent=["a"])).effect()
    assert effect.reference_sets == effect.estimate_sets == (("b",),)


def test_an_effect_pickles():
    effect = cw.compare(TWO_SETS, "a -> x -> y; b", latent=["a"]).effect("x", "y")
    copy = pickle.loads(pickle.dumps(effect))
    assert (copy.reference_sets, copy.valid) == ((("b",),), (False,))
    assert copy.explain(lang="ja") == effect.explain(lang="ja")


def test_a_lagged_graph_is_said_to_repeat():
    edges = [("x(t-1)", "x(t)"), ("x(t-1)", "y(t)"), ("y(t-1)", "y(t)")]
    assert "earlier times" in cw.compare(edges, edges).effect("x(t-1)", "y(t)").explain()
    assert "earlier times" not in cw.compare(TWO_SETS, TWO_SETS).effect("x", "y").explain()


@pytest.mark.parametrize(
    ("estimate", "options", "ends", "words"),
    [
        ("x o-> y; z", {}, "xy", 'the estimate is neither: it has the edge "x o-> y". Replace'),
        ("x -> y -> z -> x", {}, "xy", "it has the cycle x → y → z → x"),
        ("x -> x; y; z", {}, "xy", "it has the cycle x → x"),
        (CONFOUNDED, {"level": "cpdag"}, "xy", "at level CPDAG. Compare them at level exact"),
        (CONFOUNDED, {}, "", "No exposure was given, and the reference marks none"),
        (CONFOUNDED, {}, "x", "Name a node with outcome="),
        (CONFOUNDED, {}, "xq", 'outcome: There is no node "q"'),
        (CONFOUNDED, {}, "xX", "both the exposure and the outcome"),
        (CONFOUNDED, {}, (["x", "z"], "y"), "exposure= takes the name of one node"),
        (CONFOUNDED, {"latent": ["z"]}, "zy", 'The exposure "z" is hidden'),
    ],
)
def test_what_has_no_answer_is_refused_with_the_reason(estimate, options, ends, words):
    with pytest.raises(cw.GraphError, match=re.escape(words)):
        cw.compare(CONFOUNDED, estimate, **options).effect(*ends)


def test_several_marked_exposures_and_an_unknown_language_are_refused():
    comparison = cw.compare("dag { x [exposure] z [exposure] y [outcome] z -> x -> y }", CONFOUNDED)
    with pytest.raises(cw.GraphError, match=r'"x", "z"\. Choose one with exposure='):
        comparison.effect()
    with pytest.raises(cw.GraphError, match="Unknown lang"):
        comparison.effect("x").explain(lang="fr")
