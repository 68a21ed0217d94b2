"""cw.learn: its graphs, the libraries' own results, prior knowledge, and what it refuses."""

import gc
import json
import os
import pickle
import subprocess
import sys
import warnings
from itertools import combinations

import causaldata
import numpy as np
import pandas as pd
import pytest

import causal_widget as cw
from causal_widget._base.messages import translate
from causal_widget._cli import main
from causal_widget._graph.cpdag import find_cycle
from causal_widget._graph.structure import Variable
from causal_widget._stats.data_table import DataTable
from causal_widget._stats.design import Design
from causal_widget._stats.learning.pair_tests import PairTests
from causal_widget._stats.learning.search import sampling_in
from causal_widget._stats.terms import Terms

from ..causal_data import RULES, as_codes, random_model, true_rules, with_blanks
from ..support import triples

TRUTH = "a -> b -> c <- d; c -> e"
DATA = cw.simulate(TRUTH, 1500, noise="uniform", seed=1)
METHODS = ("pc", "fci", "ges", "lingam")
MIXED = DATA.assign(b=pd.qcut(DATA.b, 3, labels=["low", "mid", "high"]))
NHEFS = ["sex", "race", "age", "education", "smokeintensity", "smokeyrs", "exercise", "active"]


@pytest.mark.parametrize(
    ("method", "expected", "library"),
    [
        ("pc", "a -- b; b -> c <- d; c -> e", "causal-learn"),
        ("FCI", "a o-o b; b o-> c; d o-> c; c -> e", "causal-learn"),
        ("ges", "a -- b; b -> c <- d; c -> e", "causal-learn"),
        ("lingam", TRUTH, "lingam"),
    ],
)
def test_each_method_finds_what_it_can_and_says_how(method, expected, library, capsys):
    from importlib.metadata import version

    graph = cw.learn(DATA, method)
    assert (graph, graph.nodes) == (cw.as_graph(expected), tuple(DATA))
    (note,) = pickle.loads(pickle.dumps(graph)).notes
    assert f"{library} {version(library)}" in note
    assert "学習しました" in translate(graph._inner.notes[0], "ja")
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize("seed", range(4))
def test_the_libraries_own_tests_and_methods_give_their_own_results(seed):
    import lingam
    from causallearn.search.ConstraintBased.FCI import fci
    from causallearn.search.ConstraintBased.PC import pc
    from causallearn.search.ScoreBased.GES import ges

    data = random_model("skewed", 300, seed, 7, 10).data
    rows, quiet = data.to_numpy(), {"alpha": 0.2, "show_progress": False}
    theirs = [pc(rows, **quiet), fci(rows, **quiet), ges(rows), lingam.DirectLiNGAM().fit(rows)]
    for method, result in zip(METHODS, theirs, strict=True):
        options = {"test": "fisherz", "alpha": 0.2} if method in ("pc", "fci") else {}
        ours, expected = cw.learn(data, method, **options), cw.as_graph(result, nodes=data.columns)
        assert ours == expected
    assert np.allclose(ours.edges["weight"], expected.edges["weight"])


def test_a_test_of_counts_gives_the_librarys_result_on_categories():
    from causallearn.search.ConstraintBased.PC import pc

    data, truth, _ = random_model("categories", 2000, 0, 5, 4)
    theirs = pc(as_codes(data), indep_test="chisq", show_progress=False)
    assert cw.learn(data, test="chisq") == cw.as_graph(theirs, nodes=data.columns)
    found = cw.learn(data, "ges")
    assert cw.compare(truth, found, level="skeleton").shd <= 1
    assert "BDeu" in found.notes[0]


@pytest.mark.parametrize("kind", ["curved", "mixed", "codes"])
def test_curves_categories_and_blanks_need_no_preparing(kind):
    errors = np.zeros(2)
    for seed in range(3):
        data, truth, _ = random_model(kind, 2000, seed, 8, 9)
        data = with_blanks(data, seed)
        fisher = cw.learn(as_codes(data), test="fisherz", alpha=0.01, nodes=data.columns)
        found = cw.learn(data, alpha=0.01), fisher
        errors += [cw.compare(truth, each, level="skeleton").shd for each in found]
    assert errors[0] <= errors[1] / 2


@pytest.mark.parametrize("kind", ["normal", "curved", "mixed", "codes", "tripled", "sorted people"])
def test_the_rough_p_value_decides_as_the_full_test_does(kind):
    table = DataTable.of(with_blanks(random_model(kind, 600, 0, 6, 7).data, 0, 0.02), None, ())
    tests = PairTests(Terms(table), sampling_in(table, table.nodes.names), 0.05)
    columns = list(map(Variable, table.nodes.names))
    for x, y in combinations(columns, 2):
        others = [each for each in columns if each not in (x, y)]
        for given in [(), tuple(others[:1]), tuple(others[1:3])]:
            assert (tests.p_value(x, y, given) > 0.05) == (tests.full_p_value(x, y, given) > 0.05)


@pytest.mark.parametrize("method", ["pc", "fci"])
def test_the_names_and_the_order_of_the_columns_change_nothing(method):
    data = causaldata.nhefs_complete.load_pandas().data[NHEFS]
    other = data[data.columns[::-1]].rename(columns=lambda name: name[::-1])
    assert cw.learn(other, method).rename(lambda name: name[::-1]) == cw.learn(data, method)


def test_a_file_with_codes_for_no_answer_gives_the_graph_of_the_clean_table(tmp_path):
    untidy = MIXED.round(3).assign(id=np.arange(len(MIXED)) * 3 + 7)
    untidy.loc[::9, "c"] = -999
    untidy.to_csv(tmp_path / "survey.csv", index=False, encoding="utf-8-sig")
    with pytest.warns(cw.GraphWarning) as raised:
        graph = cw.learn(tmp_path / "survey.csv")
    assert ['"id"' in str(w.message) or "999" in str(w.message) for w in raised] == [True, True]
    assert graph == cw.learn(MIXED.round(3).assign(c=untidy.c.replace(-999, np.nan)))
    cw.compare(graph, graph).save(tmp_path / "both.json")
    notes = " ".join(json.loads((tmp_path / "both.json").read_text())["notes"])
    assert ("leaves out" in notes, '"id"' in notes) == (True, False)
    assert cw.compare(graph, graph).shd == 0  # and no warning again


@pytest.mark.parametrize(
    ("name", "is_left_out"),
    [("id", True), ("PatientID", True), ("user_id", True), ("学籍番号", True), ("lipid", False)],
)
def test_only_a_column_that_names_the_rows_is_left_out(name, is_left_out):
    data = DATA[:300].assign(**{name: np.random.default_rng(0).permutation(300)})
    with warnings.catch_warnings(action="ignore"):
        assert (name not in cw.learn(data).nodes) == is_left_out
    assert cw.learn(data, nodes=["a", name]).nodes == ("a", name)


def test_rows_of_one_person_do_not_make_edges():
    people = np.random.default_rng(0).normal(size=(30, 6)).repeat(20, axis=0)
    data = pd.DataFrame(people + np.random.default_rng(1).normal(size=people.shape) / 3)
    data = data.add_prefix("x").assign(who=np.arange(600) // 20)
    assert len(cw.learn(data, alpha=0.01, clusters="who").edges) == 0
    with pytest.warns(cw.GraphWarning, match="takes them as independent"):
        assert len(cw.learn(data.drop(columns="who"), "ges").edges) > 3


def test_an_array_is_named_by_position_or_by_nodes():
    assert cw.learn(DATA.to_numpy(), nodes=DATA.columns) == cw.learn(DATA)
    assert cw.as_graph(cw.learn(DATA.to_numpy()), nodes=DATA.columns) == cw.learn(DATA)


def test_two_columns_that_are_never_both_known_are_pointed_out():
    data = DATA.assign(a=DATA.a[:700], e=DATA.e[700:])[["a", "e"]]
    with pytest.warns(cw.GraphWarning, match="without evidence"):
        cw.learn(data)


@pytest.mark.parametrize("seed", range(12))
def test_pc_directs_no_cycle(seed):
    graph = cw.learn(random_model("normal", 150, seed, 7, 14).data, alpha=0.3)._inner
    assert find_cycle(graph.edges, graph.names) is None


def test_a_true_forbidden_pair_makes_no_collider():
    data, prior = cw.simulate("a -> b -> c", 1000, seed=1), cw.Knowledge(forbidden="a -- c")
    for test in (None, "fisherz"):
        assert cw.learn(data, knowledge=prior, test=test) == cw.as_graph("a -- b -- c")
        assert cw.learn(data, "fci", knowledge=prior, test=test) == cw.as_graph("a o-o b o-o c")


def test_one_required_arrow_directs_those_that_follow_from_it():
    data = cw.simulate("a -> b -> c", 1000, seed=1)
    assert cw.learn(data, knowledge=cw.Knowledge(required="a -> b")) == cw.as_graph("a -> b -> c")


def test_fci_does_not_take_a_tier_for_a_cause():
    data = cw.simulate("a <-> b; c", 1000, seed=0)
    found = cw.learn(data, "fci", knowledge=cw.Knowledge(tiers=[["a"], ["b"]], required="b -> c"))
    assert triples(found) == {("a", "o->", "b"), ("b", "-->", "c")}
    confounded = cw.learn(data, "fci", knowledge=cw.Knowledge(forbidden="a -- b"))
    assert triples(confounded) == {("a", "<->", "b")}
    assert "hidden common cause" in confounded.notes[1]


@pytest.mark.parametrize("method", ["pc", "fci", "lingam"])
@pytest.mark.parametrize("kind", RULES)
@pytest.mark.parametrize("seed", range(3))
def test_any_rules_are_obeyed_even_those_of_another_graph(method, kind, seed):
    data, other = (random_model("skewed", 300, seed + i, 6, 7)[i] for i in (0, 1))
    prior = true_rules(kind, other, seed)
    assert prior.violations(cw.learn(data, method, knowledge=prior)).empty


def test_an_arc_that_lingam_must_add_or_drop_leaves_least_squares_weights():
    import statsmodels.api as sm

    prior = cw.Knowledge(required="a -> c", forbidden="d -- c")
    edges = cw.learn(DATA, "lingam", knowledge=prior).edges.query("target == 'c'")
    fitted = sm.OLS(DATA.c, sm.add_constant(DATA[list(edges["source"])])).fit().params
    assert "a" in set(edges["source"]) - {"d"}
    assert np.allclose(edges["weight"], fitted.iloc[1:])


def test_lingam_says_when_the_noise_gives_it_nothing_to_go_by():
    assert "may be chance" in cw.learn(cw.simulate("a -> b", 500, seed=0), "lingam").notes[1]


@pytest.mark.parametrize(
    ("data", "method", "options", "named"),
    [
        (DATA, "notears", {}, "method.*'pc'"),
        (DATA, "pc", {"alpha": 5}, "α must be"),
        (DATA, "pc", {"test": "pearson"}, "test.*'fisherz'"),
        (DATA, "ges", {"alpha": 0.01}, "GES.*alpha="),
        (DATA, "lingam", {"test": "fisherz"}, "test="),
        (DATA, "ges", {"knowledge": cw.Knowledge(required="a -> b")}, "GES cannot take prior"),
        (DATA, "pc", {"knowledge": cw.Knowledge(required="a -> z")}, '"z"'),
        (DATA, "pc", {"nodes": ["a", "z"]}, '"z"'),
        (DATA, "pc", {"test": "chisq"}, '"a" has hardly any'),
        (DATA.assign(g=np.arange(1500) // 5), "ges", {"clusters": "g"}, "clusters"),
        (MIXED, "ges", {}, 'categories in "b"'),
        (MIXED, "lingam", {}, 'categories in "b"'),
        (MIXED, "pc", {"test": "fisherz"}, 'fisherz.*categories in "b"'),
        (DATA.assign(d=DATA.d[:1000]), "ges", {}, '500 of 1,500 rows.*"d"'),
        (DATA.assign(d=DATA.d[:1499]), "pc", {"test": "fisherz"}, 'blanks.*"d"'),
        (DATA.assign(total=DATA.a + DATA.d), "lingam", {}, '"a", "d", "total"'),
        (DATA.assign(same=1), "pc", {}, '"same" has the same value'),
        (DATA[["a"]], "pc", {}, "2 to 100 columns"),
        (np.random.default_rng(0).random((20, 101)), "pc", {}, "not from 101"),
    ],
)
def test_what_a_method_cannot_take_is_refused_by_name(data, method, options, named):
    with pytest.raises(cw.GraphError, match=named):
        cw.learn(data, method, **options)


def test_a_few_incomplete_rows_are_left_out_of_ges_with_a_warning():
    with pytest.warns(cw.GraphWarning, match='10 of 1,500 rows.*"d"'):
        assert cw.learn(DATA.assign(d=DATA.d[:1490]), "ges") == cw.learn(DATA[:1490], "ges")


def test_without_the_library_it_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "lingam", None)
    with pytest.raises(cw.GraphError, match=r"discovery extra.*pip install"):
        cw.learn(DATA, "lingam")


@pytest.mark.parametrize("method", METHODS)
def test_a_bootstrap_by_name_is_that_of_the_same_call(method):
    by_name = cw.bootstrap(DATA[:300], method, resamples=6)
    by_call = cw.bootstrap(DATA[:300], lambda rows: cw.learn(rows, method), resamples=6)
    assert by_name.graphs == by_call.graphs
    assert by_name.notes == cw.learn(DATA, method).notes
    array = cw.bootstrap(DATA[:300].to_numpy(), method, resamples=6, nodes=DATA.columns)
    assert array.graphs == by_name.graphs


def test_an_edge_that_new_samples_would_show_is_stable():
    graph = [("a", "b", 0.4), ("b", "c", 0.8)]
    tables = [cw.simulate(graph, 200, seed=seed) for seed in range(10)]
    assert all(len(cw.learn(table).edges) >= 2 for table in tables)
    stable = (cw.bootstrap(table, "pc", resamples=10).edges for table in tables)
    assert np.mean([edges["adjacency"].nlargest(2).min() for edges in stable]) > 0.8


def test_the_copies_in_a_resample_of_rounded_measurements_hide_no_edge():
    from sklearn.datasets import load_diabetes

    data = load_diabetes(as_frame=True, scaled=False).frame[["age", "bmi", "s3", "s5", "target"]]
    ours, fishers = (
        cw.bootstrap(data, learner, resamples=15).edges["adjacency"].sum()
        for learner in ("pc", lambda rows: cw.learn(rows, test="fisherz"))
    )
    assert ours > fishers - 0.7


def test_a_table_whose_rows_are_all_repeated_has_no_stable_false_edge():
    data, truth, _ = random_model("tripled", 900, 0, 5, 5)
    with pytest.warns(cw.GraphWarning, match="repeat"):
        stable = cw.bootstrap(data, "pc", resamples=10)
    assert cw.compare(truth, stable, level="skeleton").shd == 0


@pytest.mark.parametrize("learner", ["pc", cw.learn])
def test_the_learner_of_a_resample_allows_for_the_declared_clusters(learner):
    rng = np.random.default_rng(0)
    data = pd.DataFrame(rng.normal(size=(40, 5)).repeat(15, axis=0) + rng.normal(size=(600, 5)) / 3)
    data = data.add_prefix("x").assign(who=np.arange(600) // 15).sample(frac=1, random_state=0)
    stable = cw.bootstrap(data, learner, resamples=10, clusters="who")
    assert stable.edges["adjacency"].sum() / 10 < 0.2


def test_a_bootstrap_by_name_runs_in_other_processes_too():
    alone, shared = (cw.bootstrap(MIXED[:300], "pc", resamples=4, n_jobs=n) for n in (None, 2))
    assert alone.graphs == shared.graphs


@pytest.mark.parametrize("as_given", [pd.DataFrame.copy, pd.DataFrame.to_numpy])
def test_groups_are_compared_by_a_methods_name(as_given):
    tables = [cw.simulate(g, 300, seed=0)[list("abc")] for g in ("a -> b -> c", "a; b -> c")]
    groups = dict(zip("AB", map(as_given, tables), strict=True))
    test = cw.compare_groups(groups, "pc", permutations=19, nodes=list("abc"))
    assert (test.p_value, test.comparison.shd) == (0.05, 1)
    assert set(test.coefficients["group"]) == {"A", "B"}


def test_the_command_learns_beside_a_graph_or_alone(tmp_path, capsys):
    DATA.assign(spare=DATA.a**2).to_csv(table := tmp_path / "table.csv", index=False)
    assert main([TRUTH, "--data", str(table), "--learn", "pc,lingam", "--scores", "shd"]) == 0
    lines = [line.split() for line in capsys.readouterr().out.splitlines()]
    assert lines[-2:] == [["PC", "α", "0.05", "1"], ["DirectLiNGAM", "0"]]
    assert main(["--data", str(table), "--learn", "pc,ges", "--nodes", "a,b,c"]) == 0
    assert "equivalent" in capsys.readouterr().out
    assert main(["--data", str(table), "--learn", "tabu"]) == 2
    assert "'lingam'" in capsys.readouterr().err


def test_the_serial_numbers_of_a_real_table_cause_nothing():
    data = causaldata.nhefs_complete.load_pandas().data[["seqn", "exercise", "income"]]
    with pytest.warns(cw.GraphWarning, match='leaves out "seqn"'):
        assert cw.learn(data).nodes == ("exercise", "income")


def test_the_warning_about_a_tables_encoding_asks_for_nothing_that_cannot_be_passed():
    table = DATA[["a", "b"]].set_axis(["年齢", "血圧"], axis=1).to_csv(index=False).encode("cp932")
    with pytest.warns(cw.GraphWarning, match="save the table as UTF-8"):
        assert cw.learn(table).nodes == ("年齢", "血圧")


def test_the_command_says_how_to_choose_the_columns(tmp_path, capsys):
    MIXED.to_csv(table := tmp_path / "table.csv", index=False)
    assert main(["--data", str(table), "--learn", "pc,ges"]) == 2
    assert "--nodes chooses the columns" in capsys.readouterr().err
    assert main(["a -> c", "--data", str(table), "--learn", "ges"]) == 0
    assert "the 2 columns that the given graphs have" in capsys.readouterr().err


def test_a_column_that_a_learner_leaves_out_reaches_no_document(make, tmp_path):
    data = DATA[:200].rename(columns={"e": "PLANTED"})

    def own(rows):
        return cw.learn(rows, nodes=list("abc"))

    make(cw.bootstrap(data, own, resamples=3)).save(tmp_path / "bootstrap.html")
    test = cw.compare_groups({"A": data[:100], "B": data[100:]}, own, permutations=19)
    test.comparison.save(tmp_path / "groups.html")
    assert test.graphs["A"].nodes == ("a", "b", "c")
    assert not any("PLANTED" in file.read_text() for file in tmp_path.iterdir())


@pytest.mark.slow
def test_fci_gives_the_same_graph_in_every_process(tmp_path):
    random_model("hidden", 500, 46).data.to_csv(table := tmp_path / "table.csv", index=False)
    code = f"import causal_widget as cw; print(cw.learn({str(table)!r}, 'fci').edges)"
    printed = {
        subprocess.check_output(
            [sys.executable, "-c", code], env=os.environ | {"PYTHONHASHSEED": n}
        )
        for n in "12"
    }
    assert len(printed) == 1


def test_a_run_leaves_no_regressions_for_the_garbage_collector():
    cw.learn(DATA)
    gc.collect()
    gc.disable()
    try:
        before = sum(type(each) is Design for each in gc.get_objects())
        cw.learn(DATA)
        assert sum(type(each) is Design for each in gc.get_objects()) == before
    finally:
        gc.enable()


def test_a_column_that_no_edge_list_names_reaches_no_document(make, tmp_path):
    data = DATA[:200].rename(columns={"e": "PLANTED"})

    def own(rows):
        return [("a", "b", np.polyfit(rows.a, rows.b, 1)[0]), ("b", "c", 1.5)]

    stable = cw.bootstrap(data, own, resamples=3)
    test = cw.compare_groups({"A": data[:100], "B": data[100:]}, own, permutations=19)
    saved = [make(stable), make(test), test.comparison, cw.compare("a -> b -> c; d", stable)]
    for number, each in enumerate(saved):
        each.save(tmp_path / f"{number}.html")
    assert saved[-1].shd == 0
    assert not any("PLANTED" in file.read_text() for file in tmp_path.iterdir())
