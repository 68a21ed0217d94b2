"""A finding depends on the class and the data, and not on names, orders or the member."""

import causaldata
import networkx as nx
import numpy as np
import pandas as pd
import pytest

import causal_widget as cw

from ..causal_data import random_model

pytestmark = pytest.mark.filterwarnings("ignore::causal_widget.GraphWarning")
KINDS = ("normal", "curved", "mixed", "rare categories", "class", "hidden", "codes", "named people")


def findings(check, names=None, *, edges=True):
    """List each claim by its pair, under the names that the columns first had."""
    names = names or {}
    rows = {}
    for claim in check.claims.itertuples():
        if edges or pd.isna(claim.mark):
            pair, given = (
                " ".join(sorted(names.get(name, name) for name in own))
                for own in ((claim.source, claim.target), claim.given)
            )
            rows[pair] = given, claim.strength, claim.p_value, claim.p_adjusted, claim.verdict
    return pd.DataFrame.from_dict(rows, "index").sort_index()


def renamed(graph, data, rng):
    """Return the graph and the table with other names in another order, and the names back."""
    new = dict(zip(data, (f"n{i}" for i in rng.permutation(data.shape[1])), strict=True))
    new |= {name: name for name in (*graph.latent, "id")}
    edges = [(new[a], mark, new[b]) for a, mark, b in graph.edges.iloc[:, :3].to_numpy()]
    nodes = rng.permutation([new[name] for name in graph.nodes]).tolist()
    other = cw.as_graph(edges, nodes=nodes, latent=graph.latent or None)
    return (
        other,
        data[rng.permutation(data.columns)].rename(columns=new),
        {b: a for a, b in new.items()},
    )


def assert_same(found, expected):
    pd.testing.assert_frame_equal(found, expected, rtol=1e-6, atol=1e-9)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("kind", KINDS)
def test_names_and_orders_change_no_number(kind, seed):
    data, graph, spoiled = random_model(kind, 300, seed, size=7, edges=9)
    graph = (graph, spoiled, spoiled.pag())[seed]
    other, table, back = renamed(graph, data, np.random.default_rng(seed))
    first, second = cw.check(graph, data), cw.check(other, table)
    assert_same(findings(second, back), findings(first))
    assert_same(second.table, first.table)


@pytest.mark.parametrize("seed", range(3))
def test_names_change_nothing_in_a_graph_that_has_no_member(seed):
    data = random_model("curved", 300, seed, size=5, edges=6).data
    graph = cw.as_graph("v0 -- v1 -- v2 -- v3 -- v4 -- v0")
    other, table, back = renamed(graph, data, np.random.default_rng(seed))
    first, second = cw.check(graph, data), cw.check(other, table)
    assert_same(findings(second, back), findings(first))
    assert second.chance_p(permutations=5).item() == first.chance_p(permutations=5).item()


def another_member(graph, rng):
    """Reversing covered edges reaches all of a class and no more (Chickering 1995)."""
    dag = nx.DiGraph(graph.edges[["source", "target"]].to_numpy().tolist())
    for _ in range(15):
        covered = [(a, b) for a, b in dag.edges if {*dag.pred[b]} == {a, *dag.pred[a]}]
        if covered:
            a, b = covered[rng.integers(len(covered))]
            dag.remove_edge(a, b)
            dag.add_edge(b, a)
    return cw.as_graph(list(dag.edges), nodes=graph.nodes, latent=graph.latent or None)


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("kind", ["curved", "products", "mixed", "hidden"])
def test_equivalent_graphs_have_the_same_independences_and_misfit(kind, seed):
    data, _, graph = random_model(kind, 300, seed, size=7, edges=8)
    whole = graph.pag() if kind == "hidden" else graph.cpdag()
    checks = [
        cw.check(g, data)
        for g in (graph, another_member(graph, np.random.default_rng(seed)), whole)
    ]
    first, *others = (findings(check, edges=False) for check in checks)
    for other in others:
        shared = first.index.intersection(other.index) if kind == "hidden" else first.index
        assert_same(other.loc[shared], first.loc[shared])
    misfits = [check.table["misfit"].item() for check in checks]
    assert misfits == pytest.approx([misfits[0]] * 3)


def test_a_chain_in_nhefs_and_its_reverse_have_the_same_findings_under_any_name():
    data = causaldata.nhefs.load_pandas().data
    expected = findings(cw.check("age -> qsmk -> wt71", data))
    for graph in ("years -> qsmk -> wt71", "wt71 -> qsmk -> years"):
        found = cw.check(graph, data.rename(columns={"age": "years"}))
        assert_same(findings(found, {"years": "age"}), expected)
    both = cw.check(["age -> qsmk -> wt71", "wt71 -> qsmk -> age"], data)
    assert "The two graphs are equivalent" in both._repr_html_()
