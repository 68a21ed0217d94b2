"""Prior knowledge: its rules, its file, and the libraries that it is really passed to."""

import pickle
import warnings
from itertools import permutations

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import causal_widget as cw

from ..support import ROOT, triples


@pytest.fixture(scope="module")
def data():
    """a -> b -> c and a -> d, with noise that LiNGAM can use."""
    a, b, c, d = np.random.default_rng(0).uniform(-1, 1, (4, 1500))
    b += a
    return pd.DataFrame({"a": a, "b": b, "c": c + b, "d": d + a})


def broken(knowledge, graph, **options):
    return set(map(tuple, knowledge.violations(graph, **options).values))


@pytest.mark.parametrize(
    "given",
    [
        [("a", "b"), ("b", "c")],
        "a -> b -> c",
        "a → b; c <- b",
        ["a -> b", ("b", "c")],
        np.array([["a", "b"], ["b", "c"]]),
        {("a", "b"), ("b", "c")},
        zip("ab", "bc", strict=True),
    ],
)
def test_arcs_are_pairs_or_typed_arrows(given):
    assert set(cw.Knowledge(required=given).required) == {("a", "b"), ("b", "c")}


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"required": "a -> b", "forbidden": "a -- b"}, "a → b.* both required and forbidden"),
        ({"required": "a -> b -> c -> a"}, "cycle: a → b → c → a"),
        ({"required": [("a", "a")]}, "cycle"),
        ({"required": "b -> a", "tiers": [["a"], ["b"]]}, "b → a.* earlier tier"),
        ({"tiers": [["a"], ["b", "a"]]}, '"a" is in more than one tier'),
        ({"required": "a -- b"}, "required=.*a --- b"),
        ({"forbidden": "a <-> b"}, "forbidden=.*a <-> b"),
        ({"required": [("a", "b", "c")]}, "expected a pair"),
        ({"required": ["ab", "bc", "cd"]}, "expected a pair"),
        ({"tiers": ["ab", "cd"]}, "tiers"),
    ],
)
def test_knowledge_that_is_contradictory_or_malformed_is_refused(options, named):
    with pytest.raises(cw.GraphError, match=named):
        cw.Knowledge(**options)


@pytest.mark.parametrize(
    ("edge", "required", "forbidden", "both_forbidden"),
    [
        ("a --> b", False, True, 1),
        ("a <-- b", True, False, 1),
        ("a --- b", False, False, 2),
        ("a <-> b", True, False, 0),
        ("a o-> b", False, False, 0),
        ("a <-o b", True, False, 0),
        ("a; b; c -> d", True, False, 0),
    ],
)
def test_an_edge_breaks_only_what_all_its_readings_would(edge, required, forbidden, both_forbidden):
    assert broken(cw.Knowledge(required=("a", "b")), edge) == {*[("a", "b", "required")] * required}
    assert len(broken(cw.Knowledge(forbidden="a -> b"), edge)) == forbidden
    assert broken(cw.Knowledge(tiers=[["b"], ["a"]]), edge) == {*[("a", "b", "tier")] * forbidden}
    assert len(broken(cw.Knowledge(forbidden="a -- b"), edge)) == both_forbidden


def test_unknown_names_are_refused_and_other_spellings_are_not():
    knowledge = cw.Knowledge(forbidden=[("Price", "salez")])
    for use in (knowledge.to_lingam, knowledge.to_pgmpy, knowledge.to_causal_learn):
        with pytest.raises(cw.GraphError, match='names "salez"'):
            use(["price", "sales"])
    with pytest.raises(cw.GraphError, match='names "salez"'):
        knowledge.violations("price -> sales")
    with pytest.raises(cw.GraphError, match="nodes="):
        knowledge.violations(np.eye(2, k=1))
    assert broken(knowledge, "price -> salez") == {("price", "salez", "forbidden")}


@pytest.mark.parametrize("named", [True, False])
def test_causal_learn_obeys_with_or_without_node_names(data, named):
    from causallearn.search.ConstraintBased.PC import pc

    knowledge = cw.Knowledge(required="c -> b", forbidden="a -- d", tiers=[["b"], ["a"]])
    options = {"show_progress": False, "node_names": list(data) if named else None}
    assert broken(knowledge, pc(data.values, **options), nodes=data.columns)
    with pytest.warns(cw.GraphWarning, match="cw.learn"):
        prior = knowledge.to_causal_learn(data.columns)
    found = cw.as_graph(pc(data.values, background_knowledge=prior, **options), nodes=data.columns)
    assert not broken(knowledge, found)
    assert {("c", "-->", "b"), ("b", "-->", "a")} <= triples(found)


@pytest.mark.parametrize("columns", [("X0", "X1", "X2"), ("a", "X3", "X2"), ("X3", "a", "b")])
def test_a_rule_that_causal_learn_could_put_on_other_columns_is_refused(columns):
    with pytest.raises(cw.GraphError, match="could fall on another column"):
        cw.Knowledge(required=[columns[1:]]).to_causal_learn(columns)


@pytest.mark.parametrize("named", [True, False])
@pytest.mark.parametrize("columns", [("X1", "X2", "X3"), ("x0", "x1", "x2"), ("X0", "a", "b")])
def test_a_rule_for_causal_learn_directs_its_own_pair_and_no_other(columns, named):
    from causallearn.search.ConstraintBased.PC import pc

    a, b, c = columns
    rows = cw.simulate([(a, b), (b, c)], 1000, seed=0, nodes=columns).values
    with pytest.warns(cw.GraphWarning, match="adds a required edge"):
        prior = cw.Knowledge(required=[(b, c)]).to_causal_learn(columns)
    names = list(columns) if named else None
    found = pc(rows, background_knowledge=prior, node_names=names, show_progress=False)
    assert cw.as_graph(found, nodes=columns) == cw.as_graph(f"{a} -- {b}; {b} -> {c}")


def test_lingam_obeys_what_it_can_say(data):
    import lingam

    knowledge = cw.Knowledge(required="c -> b", tiers=[["d"], ["a"]])
    assert len(broken(knowledge, lingam.DirectLiNGAM().fit(data), nodes=data.columns)) == 2
    model = lingam.DirectLiNGAM(prior_knowledge=knowledge.to_lingam(data.columns)).fit(data)
    assert not broken(knowledge, model, nodes=data.columns)


def test_lingam_is_not_told_to_cut_a_path_through_other_nodes(data):
    import lingam

    with pytest.warns(cw.GraphWarning, match="a → c"):
        prior = cw.Knowledge(forbidden="a -> c").to_lingam(data.columns)
    found = cw.as_graph(lingam.DirectLiNGAM(prior_knowledge=prior).fit(data), nodes=data.columns)
    assert {("a", "-->", "b"), ("b", "-->", "c")} <= triples(found)


def test_an_edge_deleted_in_the_panel_does_not_come_back_reversed_from_lingam(data, make):
    import lingam

    panel = make({"a": "a -> b -> c -> d", "b": "a -> b -> c; a -> d"})
    panel._act("start_editing")
    panel._act("edit", change="delete", source="a", target="d")
    prior = pickle.loads(pickle.dumps(panel.knowledge)).to_lingam(data.columns)
    model = lingam.DirectLiNGAM(prior_knowledge=prior).fit(data)
    assert model.adjacency_matrix_[3, 0] == model.adjacency_matrix_[0, 3] == 0


@pytest.mark.parametrize("tiers", [[["d"], ["a"]], [["d", "c"], ["a", "b"]]])
def test_pgmpy_obeys(data, tiers):
    warnings.simplefilter("ignore")
    from pgmpy.causal_discovery import HillClimbSearch

    knowledge = cw.Knowledge(required="c -> b", forbidden="a -- b", tiers=tiers)
    options = {"scoring_method": "bic-g", "return_type": "dag", "show_progress": False}
    assert broken(knowledge, HillClimbSearch(**options).fit(data).causal_graph_)
    search = HillClimbSearch(expert_knowledge=knowledge.to_pgmpy(data.columns), **options)
    assert not broken(knowledge, search.fit(data).causal_graph_)


def test_the_file_is_tetrads_and_keeps_any_name(tmp_path):
    knowledge = cw.Knowledge(
        required=[("広告費", "売上, 円")], forbidden=[("//x", "a b")], tiers=[["1"], ["a b", "z"]]
    )
    with pytest.warns(cw.GraphWarning, match='space as a full stop.*"a b"'):
        knowledge.save(tmp_path / "k.txt")
    assert (tmp_path / "k.txt").read_text("utf-8").splitlines() == [
        *("/knowledge", "addtemporal", "1 1", '2 "a b" z', ""),
        *("forbiddirect", '"//x" "a b"'),
        *("// These repeat the tiers, for the names that have a space.", '"a b" 1'),
        *("", "requiredirect", '広告費 "売上, 円"'),
    ]
    assert cw.Knowledge.read(tmp_path / "k.txt") == knowledge
    padded = (tmp_path / "k.txt").read_text("utf-8").replace("\n", "  \r\n")
    assert cw.Knowledge.read(padded) == knowledge
    assert cw.Knowledge.read(ROOT / "tests/saved/v2/knowledge.txt") == knowledge


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_tetrads_stars_dashes_groups_and_comments_are_read(encoding):
    text = (
        "// mine\r\n/knowledge\r\naddtemporal\r\n\r\n1*  a b \r\n2- c\r\n3\td\r\n4 e\r\n"
        "forbiddengroup\r\na b\r\nd\r\nrequiredirect\r\nc,d // known\r\n"
    )
    assert cw.Knowledge.read(text.encode(encoding)) == cw.Knowledge(
        required="c -> d",
        forbidden="a -- b; a -> d; b -> d; c -> e",
        tiers=[["a", "b"], ["c"], ["d"], ["e"]],
    )


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("/knowledge\nforbiddirect\na b c", "line 3.*a cause and an effect"),
        ("/knowledge\naddtemporal\nage sex", "line 3.*number of a tier"),
        ("a -> b\nb -> c", "line 1.*addtemporal"),
        ('/knowledge\nforbiddirect\n"a b', "line 3.*not closed"),
        ("/knowledge\nrequiredgroup\na b", "second line"),
    ],
)
def test_a_bad_file_is_refused_at_its_line(text, named):
    with pytest.raises(cw.GraphError, match=named):
        cw.Knowledge.read(text)


def test_knowledge_is_no_graph_and_its_names_stay_text():
    knowledge = cw.Knowledge(required=[("<b>", "y")])
    assert "&lt;b&gt; → y" in knowledge._repr_html_()
    with pytest.raises(cw.GraphError, match="Knowledge"):
        cw.as_graph(knowledge)


def test_the_warning_about_a_forbidden_pair_names_the_argument_that_mends_it():
    from causallearn.search.ConstraintBased.PC import pc

    data = cw.simulate("a -> b -> c", 1000, seed=1)
    with pytest.warns(cw.GraphWarning, match="a – c.*collider.*uc_rule=1.*cw.learn"):
        prior = cw.Knowledge(forbidden="a -- c").to_causal_learn(data)
    found = pc(data.values, uc_rule=1, background_knowledge=prior, show_progress=False)
    assert cw.as_graph(found, nodes=data.columns) == cw.as_graph("a -- b -- c")


def test_complete_tiers_give_pgmpys_pc_no_false_edge():
    warnings.simplefilter("ignore")
    from pgmpy.causal_discovery import PC

    data = cw.simulate("a -> b -> c -> d", 2000, seed=0)
    with pytest.warns(cw.GraphWarning, match="enforce_expert_knowledge"):
        prior = cw.Knowledge(tiers=[["a"], ["b"], ["c"], ["d"]]).to_pgmpy(data.columns)
    search = PC(ci_test="pearsonr", expert_knowledge=prior, n_jobs=1, show_progress=False)
    assert cw.as_graph(search.fit(data).causal_graph_) == cw.as_graph("a -> b -> c -> d")


def test_camuv_gets_pairs_and_does_not_misread_the_matrix_in_silence():
    import lingam

    prior, names = cw.Knowledge(forbidden="c -> b", tiers=[["a"], ["b"]]), ["a", "b", "c"]
    pairs = prior.to_lingam(names, as_pairs=True)
    assert lingam.CAMUV(prior_knowledge=pairs)._pk_dict == {0: [1], 1: [2]}
    matrix = cw.Knowledge(tiers=[["a"], ["b"]]).to_lingam(names)
    with pytest.warns(cw.GraphWarning, match="as_pairs=True"):
        lingam.CAMUV(prior_knowledge=matrix)


@pytest.mark.parametrize("seed", range(20))
def test_lingam_is_told_of_no_path_only_where_the_rules_leave_none(seed):
    rng, names = np.random.default_rng(seed), list("abcdefghijk")
    arcs = list(permutations(names, 2))
    forbidden = [arc for arc in arcs if rng.random() < 0.85]
    allowed = nx.DiGraph(set(arcs) - set(forbidden))
    allowed.add_nodes_from(names)
    with warnings.catch_warnings(action="ignore"):
        matrix = cw.Knowledge(forbidden=forbidden).to_lingam(names)
    closed = {(names[a], names[b]) for b, a in np.argwhere(matrix == 0)}
    assert closed == {arc for arc in arcs if not nx.has_path(allowed, *arc)}


def test_a_star_that_may_be_part_of_a_name_is_pointed_out_in_tetrads_file(tmp_path):
    cw.Knowledge(tiers=[["pre_*"], ["y"]]).save(tmp_path / "wildcard.txt")
    with pytest.warns(cw.GraphWarning, match=r'"y\*" as a wildcard'):
        cw.Knowledge(required=[("x", "y*")]).save(tmp_path / "star.txt")


@pytest.mark.parametrize("tier", ["x* x1 x2", "x*", "x1 x2"])
def test_a_required_arc_is_an_exception_within_a_starred_tier(tier):
    prior = cw.Knowledge.read(f"/knowledge\naddtemporal\n1* {tier}\n2 y\nrequiredirect\nx1 x2")
    assert broken(prior, "x1 -> x2 -> y") == set()
    assert broken(prior, "x2 -> x1 <- y") == {
        ("x1", "x2", "required"),
        ("x2", "x1", "forbidden"),
        ("y", "x1", "tier"),
    }
