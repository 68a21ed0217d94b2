"""A document has the figures that the API gives, says what was run, and holds nothing else."""

import csv
import json
import os
import pickle
import re
from importlib.metadata import version

import causaldata
import numpy as np
import pandas as pd
import pytest

import causal_widget as cw
from causal_widget._cli import main

from ..documents import Document, numbers
from ..support import HOSTILE, ROOT, random_dag

WORD = "ZEBRAFISH"
STORED = sorted((ROOT / "tests" / "saved").glob("*/*"))
TRUE = "z -> x -> y; z -> y"
GRAPHS = {"expert": TRUE, "colleague": "z -> x -> y"}
REGIONS = ["north", "south", "east", "west"]
CONFOUNDERS = ["sex", "age", "wt71", "smokeyrs"]
TEXTBOOK = [("qsmk", "wt82_71"), *((c, end) for c in CONFOUNDERS for end in ("qsmk", "wt82_71"))]
LEARNED = "sex -> smokeyrs <- age -> qsmk -> wt82_71 -> wt71 <- sex; age -> wt82_71"

pytestmark = pytest.mark.filterwarnings("ignore::causal_widget.GraphWarning")


def rows(count=400, seed=0, slope=1.0):
    return cw.simulate([("z", "x", 0.8), ("x", "y", slope), ("z", "y", 0.7)], count, seed=seed)


def by_slope(data):
    slope = np.polyfit(data["x"], data["y"], 1)[0]
    return [
        ("z", "x", 1.5),
        ("x", "y", slope),
        *([("z", "y", 2.0)] if data["z"].mean() > 0 else []),
    ]


def four_groups():
    return {name: rows(200, i, 2 if name == "west" else 1) for i, name in enumerate(REGIONS)}


def runs(seeds=8):
    rng = np.random.default_rng(0)
    for seed in range(seeds):
        truth = cw.examples.random_dag(nodes=6, seed=seed)
        close = truth.edit(remove=truth.edges[["source", "target"]].values[: seed % 3].tolist())
        far = cw.examples.random_dag(nodes=6, seed=100 + seed)
        for method, estimate in {"guess": far, "good": close, "blank": []}.items():
            graphs = {"reference": truth, "estimate": estimate}
            yield {"seed": seed, "method": method, "seconds": rng.random(), **graphs}


def settle(panel, a, b, marks, reason=""):
    panel._act("settle", ends=[a, b], marks=marks, reason=reason, onward=False)


@pytest.fixture
def written(tmp_path):
    return lambda result, **options: Document.of(result, tmp_path, **options)


@pytest.fixture
def settled(make):
    panel = make(GRAPHS | {"third": "x -> y; z"}, data=rows())
    panel._act("trace", exposure="x", outcome="y")
    settle(panel, "z", "y", "-->", "=Age comes first")
    settle(panel, "x", "z", "<--")
    return panel


def test_a_comparison_has_its_scores_and_differences_and_no_other_section(written):
    comparison = cw.compare(*cw.examples.six_nodes().values())
    document = written(comparison, title="Six nodes")
    assert (document.title, document.headings) == (
        "Six nodes",
        ["Scores", "Differences", "Methods"],
    )
    found = {row["Score"].lower(): float(row["Value"]) for row in document.table("Scores")}
    assert found == pytest.approx(
        comparison.scores(["shd", "precision", "recall", "f1", "sid"]), abs=5e-4
    )
    differing = comparison.edges.query("status != 'same'")
    listed = document.table("Differences")
    assert sorted(row["Status"] for row in listed) == sorted(differing["status"])
    assert "6 of the 8 pairs" in document.answers["How close is the estimate to the reference?"]
    assert len(document.page.select(".cw-still .node")) == 12


def test_nhefs_has_the_estimates_fits_and_columns_of_the_api(written, tmp_path):
    causaldata.nhefs_complete.load_pandas().data.to_csv(tmp_path / "nhefs.csv", index=False)
    check = cw.check({"textbook": TEXTBOOK, "PC": LEARNED}, tmp_path / "nhefs.csv")
    document = written(check, exposure="qsmk", outcome="wt82_71")
    effects = check.effect("qsmk", "wt82_71").itertuples()
    for row, own in zip(document.table("Effect"), effects, strict=True):
        assert numbers(row["Effect (95% interval)"]) == pytest.approx(own[3:6], abs=0.05)
        assert (row["Graph"], row["Adjusted for"]) == (own.graph, ", ".join(own.given))
        assert numbers(row["Rows"]) == [own.rows]
    for row in document.table("Fit to the data"):
        own = check.table.loc[row["Graph"]]
        assert numbers(row["Contradicted"]) == [own.contradicted, own.independences]
        assert numbers(row["Unsupported"]) == [own.unsupported, own.edges]
        assert float(row["Misfit"]) == pytest.approx(own.misfit, abs=0.005)
    contradicted = check.claims.query("verdict == 'contradicted'")["strength"]
    doubts = [row for row in document.table("Fit to the data", 1) if "no edge" in row["Claim"]]
    strengths = [numbers(row["Strength"])[0] for row in doubts]
    assert strengths == pytest.approx(sorted(contradicted, key=abs, reverse=True), abs=0.005)
    columns = {row["Column"]: numbers(row["Distinct values"])[0] for row in document.table("Data")}
    assert columns == check.columns["values"].to_dict()
    assert document.page.select_one(".byline").text == "The data are the 1,566 rows of nhefs.csv."


def test_a_remark_says_that_it_is_the_missing_edge_which_is_contradicted(written):
    (row,) = written(cw.check(GRAPHS, rows())).table("Differences")
    assert row["Evidence"] == "colleague: its missing edge is contradicted"


def test_a_stored_remark_says_so_too(make):
    stored = ROOT / "tests" / "saved" / "v3" / "evidence"
    pickled = pickle.loads(stored.with_suffix(".pickle").read_bytes())
    for each in (pickled, make(stored.with_suffix(".cwpanel")).comparison):
        marks = [mark for own in each._inner.pair.marks.values() for mark in own]
        assert "collider: its missing edge is contradicted" in {mark.remark.en for mark in marks}


def test_four_groups_have_the_p_values_and_slopes_of_the_api(written):
    test = cw.compare_groups(four_groups(), by_slope, permutations=39, seed=17, center=False)
    document = written(test)
    edges = {f"{row.source}, {row.target}": row for row in test.edges.itertuples()}
    listed = document.table("Edges by group")
    assert [row["Pair"] for row in listed[:1]] == ["x, y"]
    assert len(listed) == len(edges)
    for row in listed:
        own = edges[row["Pair"]]
        assert float(row["p, weights"]) == pytest.approx(own.weight_p_value, abs=5e-4)
        assert float(row["p, structure"]) == pytest.approx(own.p_value, abs=5e-4)
    assert numbers(listed[0]["west"]) == pytest.approx([edges["x, y"].west_weight], abs=0.005)
    slopes = {row["Slope"]: row for row in document.table("Edges by group", 1)}
    for source, target, group, *figures in test.coefficients.itertuples(index=False):
        assert numbers(slopes[f"{target} on {source}"][group]) == pytest.approx(figures, abs=0.005)
    for fact in ("39 random splits", "seed 17", "not centred", "west (200)", "analyst's own"):
        assert fact in document.methods
    assert "west" in document.page.select(".drawings b")[1].text


def test_a_bootstrap_has_the_shares_of_the_api(written):
    stable = cw.bootstrap(rows(), by_slope, resamples=20, seed=5)
    document = written(stable)
    listed = document.table("Shares of the resamples")
    for row, own in zip(listed, stable.edges.itertuples(), strict=True):
        assert row["Edge"] == f"{own.source} → {own.target}"
        assert numbers(row["Joined"] + row["This edge"]) == pytest.approx(
            [100 * own.adjacency, 100 * own.share]
        )
        assert numbers(row["Weight"]) == pytest.approx([own.weight, own.low, own.high], abs=0.005)
    assert "20 bootstrap resamples of 400 rows, which drew single rows" in document.methods


def test_a_bootstrap_takes_its_settings_wherever_it_stands_for_a_graph(make, written):
    data = rows().assign(person=np.arange(400) // 4)
    stable = cw.bootstrap(data, by_slope, resamples=5, seed=41, clusters="person")
    panel = make({"expert": TRUE, "stability": stable})
    for each in (cw.compare(TRUE, stable), pickle.loads(pickle.dumps(stable)), panel):
        assert "whole clusters (100) with replacement, with the seed 41" in written(each).methods
    assert len(written(panel).table("Shares of the resamples: stability")) == len(stable.edges)


def test_a_study_has_the_means_and_paired_tests_of_the_api(make, written):
    study = cw.study(runs())
    means = study.summary("method")["shd"]
    paired = study.paired("shd", by="method", pair="seed")
    tests = {frozenset(row[:2]): row for row in paired.itertuples(index=False)}
    for document in (written(study), written(make(study))):
        listed = document.table("Scores of the runs")
        assert [row["method"] for row in listed] == means["mean"].sort_values().index.tolist()
        for row in listed:
            assert numbers(row["SHD"]) == pytest.approx(
                means.loc[row["method"]].tolist()[:2], abs=0.05
            )
        for row in document.table("Scores of the runs", -1):
            own = tests[frozenset(row["method"].split(" − "))]
            assert float(row["p"]) == pytest.approx(own.p_adjusted, abs=5e-4)
            assert numbers(row["Difference (95% interval)"])[0] == pytest.approx(
                -abs(own.difference), abs=0.05
            )
        assert document.answers["Which method scores best?"].startswith(
            "good has the best mean SHD"
        )
        assert 'matched by "seed"' in document.methods
        assert document.page.text.count("a reversal costs 1") == 1


def test_runs_that_do_not_match_are_not_tested(written):
    document = written(cw.study(list(runs())[1:]))
    assert "not tested" in document.answers["Which method scores best?"]
    assert "Wilcoxon" not in document.methods


def test_a_study_is_grouped_by_the_column_that_is_asked_for(written):
    study = cw.study(runs(3))
    assert len(written(study, by="seed").table("Scores of the runs")) == 3
    with pytest.raises(cw.GraphError, match="method"):
        written(study, by="size")


def test_an_effect_has_its_verdict_and_each_set(written):
    effect = cw.compare("x <- a -> y; a -> b; x -> y", "x <- a -> b -> y; x -> y").effect("x", "y")
    document = written(effect)
    verdict, *lines = effect.explain().splitlines()
    assert next(iter(document.answers.values())).startswith(verdict)
    assert [list(row.values()) for row in document.table("Effect")] == [
        ["b", lines[1]],
        ["a", lines[0]],
    ]


def test_a_panel_has_its_effect_and_decisions(settled, written):
    document, edited = written(settled, title="Review"), settled.estimate
    assert document.table("Decisions") == [
        {"Pair": "z, y", "Was": "no edge", "Now": "z → y", "Reason": "=Age comes first"},
        {"Pair": "z, x", "Was": "z → x", "Now": "kept", "Reason": "–"},
    ]
    expected = (
        cw.check(dict(settled.graphs), rows()).effect("x", "y").set_index("graph")["estimate"]
    )
    found = {
        row["Graph"]: numbers(row["Effect (95% interval)"])[0] for row in document.table("Effect")
    }
    assert found == pytest.approx(expected.to_dict(), abs=0.005)
    assert (
        f"In both graphs, one more unit of x raises y by {found[edited]:.2f}" in document.page.text
    )


def test_the_json_and_the_csv_have_the_effect_and_the_decisions(settled, tmp_path):
    for suffix in ("json", "csv"):
        settled.save(tmp_path / f"a.{suffix}")
    saved = json.loads((tmp_path / "a.json").read_text("utf-8"), parse_constant=pytest.fail)
    assert pd.DataFrame(saved["decisions"]).drop(columns="graph").equals(settled.decisions)
    (expected,) = cw.check(TRUE, rows()).effect("x", "y").itertuples()
    assert (saved["effect"]["exposure"], saved["effect"]["outcome"]) == ("x", "y")
    assert [each["graph"] for each in saved["effect"]["estimates"]] == ["expert", settled.estimate]
    for each in saved["effect"]["estimates"]:
        assert [each["estimate"], each["low"], each["high"]] == pytest.approx(expected[3:6])
    table = list(csv.DictReader((tmp_path / "a.csv").read_text("utf-8-sig").splitlines()))
    (row,) = [row for row in table if row["decision_reason"]]
    assert [row[f"decision_{part}"] for part in ("was", "now", "reason")] == [
        "no edge",
        "z --> y",
        "'=Age comes first",
    ]
    assert row["effect"].startswith(f"expert: {expected.estimate:.2f} (")


def test_a_saved_panel_gives_the_same_document_without_its_data(settled, make, written, tmp_path):
    before = written(settled).page.text
    settled.save(tmp_path / "a.cwpanel")
    assert written(make(tmp_path / "a.cwpanel")).page.text == before


@pytest.mark.parametrize("lang", ["en", "ja"])
def test_a_pickle_gives_the_same_document(written, tmp_path, lang):
    rows().to_csv(tmp_path / "table.csv", index=False)
    results = [
        cw.check(GRAPHS, tmp_path / "table.csv", missing=[-9]),
        cw.compare_groups(four_groups(), TRUE),
        cw.bootstrap(rows(), by_slope, resamples=3),
        cw.study(runs(3)),
    ]
    for result in results:
        copy = pickle.loads(pickle.dumps(result))
        assert written(copy, lang=lang).page.text == written(result, lang=lang).page.text


@pytest.mark.parametrize(
    "path",
    [p for p in STORED if p.suffix in (".pickle", ".cwpanel")],
    ids=lambda p: f"{p.parent.name}/{p.name}",
)
def test_whatever_a_release_stored_gives_a_document(make, written, path):
    stored = make(path) if path.suffix == ".cwpanel" else pickle.loads(path.read_bytes())
    held = (
        stored.values()
        if isinstance(stored, dict)
        else stored
        if isinstance(stored, list | tuple)
        else [stored]
    )
    for each in held:
        if isinstance(each, cw.Graph):
            each = make(each)
        if not isinstance(each, cw.Knowledge):
            document = written(each)
            assert document.answers
            assert f"causal_widget {cw.__version__}" in document.methods


@pytest.mark.parametrize("name", ["data_check", "group_test", "stability"])
def test_settings_that_an_earlier_release_did_not_record_are_not_made_up(written, name):
    methods = written(pickle.loads((ROOT / f"tests/saved/v2/{name}.pickle").read_bytes())).methods
    assert "did not record" in methods
    assert not re.search("seed [0-9]|splines|declared|counted as missing", methods)


def test_the_methods_say_how_the_table_was_read_and_which_versions_ran(written):
    data = rows().assign(x=lambda own: (own["x"] > 0).astype(int), unit=np.arange(400) // 5)
    options = {"categories": ["x"], "missing": {"y": [-9]}, "clusters": "unit"}
    methods = written(cw.check(GRAPHS, data, **options), exposure="x", outcome="y").methods
    facts = [
        '"x" were declared to be categories',
        '"y", the values for no answer were declared to be "-9"',
    ]
    for fact in (*facts, "80 clusters", "Holm", "HC3", f"NumPy {np.__version__}"):
        assert fact in methods
    plain = written(cw.check(GRAPHS, rows())).methods
    assert ("independent" in plain, "HC3" in plain, "clusters" in plain) == (True, False, False)


def test_the_methods_quote_how_each_graph_was_learned(written):
    data, library = rows(200), f"causal-learn {version('causal-learn')}"
    groups = {"a": data, "b": rows(200, 1)}
    results = [
        cw.check({"expert": TRUE, "found": cw.learn(data, "pc", alpha=0.01)}, data),
        cw.bootstrap(data, "pc", resamples=2),
        cw.compare_groups(groups, "pc", permutations=2),
    ]
    for result, alpha in zip(results, ["0.01", "0.05", "0.05"], strict=True):
        document = written(result)
        assert f"Learned by PC of {library}, with α = {alpha}" in document.methods
        assert (document.page.text.count("Learned by"), "analyst" in document.methods) == (1, False)


def test_a_long_table_is_folded_and_says_how_many_rows_are_under_the_fold(written):
    graphs = cw.examples.sachs()
    document = written(cw.compare(graphs["truth"], graphs["PC"]))
    fold = document.section("Differences").details
    assert (fold.summary.text, len(fold.select("tbody")), len(document.table("Differences"))) == (
        "15 more rows",
        15,
        25,
    )


def test_the_leaderboard_is_that_of_the_api(make, written):
    truth, *others = (graphs := cw.examples.sachs())
    expected = cw.leaderboard(graphs[truth], {name: graphs[name] for name in others})
    document = written(make(graphs))
    listed = document.table("Leaderboard")
    assert [int(row["SHD"]) for row in listed] == sorted(expected["shd"])
    assert {row["Graph"]: float(row["F1"]) for row in listed} == pytest.approx(
        expected["f1"].to_dict(), abs=5e-4
    )
    assert "By SHD it is NOTEARS (18)." in document.answers["Which graph is nearest to truth?"]


def planted(folder):
    """The word is in a spare column's name and cells, in the index, and in the file's folder."""
    data = rows().round(6)
    data.loc[:4, "y"] = -999
    data[f"{WORD}_unit"] = [f"{WORD}{i // 4}" for i in range(len(data))]
    data[f"{WORD}_score"] = [-999, *np.linspace(1, 2, len(data) - 1)]
    data[f"{WORD}_rare"] = [1] + [0] * (len(data) - 1)
    (folder / WORD).mkdir()
    data.to_csv(folder / WORD / "table.csv", index=False)
    return data.set_axis([f"{WORD}-{i}" for i in range(len(data))]), folder / WORD / "table.csv"


@pytest.mark.parametrize("lang", ["en", "ja"])
def test_no_document_has_a_row_a_spare_columns_name_or_a_path(make, written, tmp_path, lang):
    data, path = planted(tmp_path)
    unit, halves = f"{WORD}_unit", {"a": data[:200], "b": data[200:]}
    panel = make(GRAPHS, data=path, lang=lang)
    panel._act("trace", exposure="x", outcome="y")
    failing = [
        {"file": str(path.with_name(f"{i}.txt")), "reference": TRUE, "estimate": own}
        for i, own in enumerate([TRUE, path.with_name("absent.txt")])
    ]
    results = [
        cw.check(GRAPHS, data),
        cw.check(GRAPHS, path, clusters=unit, missing={f"{WORD}_score": [7]}),
        cw.bootstrap(path, by_slope, resamples=5),
        cw.bootstrap(data, by_slope, resamples=5, nodes=list("zxy"), clusters=unit),
        cw.compare_groups(halves, by_slope, permutations=3),
        cw.compare_groups(halves, TRUE, clusters=unit),
        cw.study(failing),
    ]
    documents = [written(panel), *(written(result, lang=lang) for result in results)]
    for text in (document.everything for document in documents):
        assert WORD not in text
        assert str(tmp_path) not in text
        assert "[omitted]" not in text
        assert not [value for value in data["x"] if f"{value:.6f}" in text]


def test_names_titles_and_reasons_stay_text(make, written):
    a, b, c, d = HOSTILE
    title = '</title><img src="http://example.invalid/a.png">{{ 7 * 7 }}'
    data = rows().set_axis([a, b, d], axis=1)
    panel = make({b: [(a, b), (b, d)], "<!--": [(a, b), (a, d)], c: [(a, d), (b, d)]}, data=data)
    panel._act("trace", exposure=b, outcome=d)
    settle(panel, b, d, "-->", title)
    document = written(panel, title=title)
    assert (document.title, document.table("Decisions")[0]["Reason"]) == (title, title)
    assert {row["Column"] for row in document.table("Data")} == {a, b, d}
    assert document.source.count("</script>") == 2
    assert not re.search("<img|<!--|<b>x", document.source)


def test_a_japanese_document_has_no_english_sentence(settled, written):
    settled.lang = "ja"
    results = (
        cw.study(runs(3)),
        cw.compare_groups(four_groups(), TRUE),
        cw.bootstrap(rows(), by_slope, resamples=3),
    )
    for document in (written(settled), *(written(each, lang="ja") for each in results)):
        text = document.page.text.replace("Age comes first", "")
        assert not re.findall(r"\b[a-z]+ [a-z]{2,} [a-z]+\b", text)


@pytest.mark.parametrize(
    ("name", "options", "error"),
    [
        ("a.pdf", {}, r"\.html"),
        ("a.html", {"title": 3}, "title"),
        ("a.html", {"lang": "fr"}, "lang"),
        ("a.html", {"exposure": "x"}, "both"),
        ("a.html", {"exposure": "x", "outcome": "q"}, '"q"'),
        ("a.html", {"title": "\udc80"}, "udc80"),
    ],
)
def test_a_refused_save_leaves_the_old_file_whole(tmp_path, name, options, error):
    (tmp_path / name).write_text("old")
    with pytest.raises(cw.GraphError, match=error):
        cw.check(GRAPHS, rows()).save(tmp_path / name, **options)
    assert (os.listdir(tmp_path), (tmp_path / name).read_text()) == ([name], "old")


@pytest.mark.parametrize("seed", range(6))
def test_any_graphs_give_a_document_with_all_their_differences(make, written, seed):
    rng = np.random.default_rng(seed)
    size, view = int(rng.integers(2, 40)), ["side_by_side", "overlay", "matrix"][seed % 3]
    panel = make(*(random_dag(rng, size, 0.1) for _ in "ab"), view=view)
    document = written(panel)
    listed = document.table("Differences") if "Differences" in document.headings else []
    assert len(listed) == panel.comparison.shd
    assert document.page.select(".cw-still svg")


def test_sachs_with_data_is_under_500_kb(make, written):
    graphs = cw.examples.sachs()
    panel = make(graphs, data=cw.simulate(graphs["truth"], 1000, seed=0))
    panel._act("trace", exposure="pka", outcome="erk")
    assert len(written(panel).source.encode()) < 500_000


@pytest.mark.parametrize("count", [1, 2])
def test_the_command_writes_a_document_with_no_path_in_it(tmp_path, capsys, count):
    _, table = planted(tmp_path)
    files = [table.parent / name / "graph.txt" for name in GRAPHS][:count]
    for file, graph in zip(files, GRAPHS.values(), strict=False):
        file.parent.mkdir()
        file.write_text(graph)
    options = ["--data", table, "--effect", "x,y", "--title", "T", "--out", tmp_path / "r.html"]
    assert main(list(map(str, [*files, *options]))) == 0
    document, expected = Document(tmp_path / "r.html"), cw.check(TRUE, table).effect("x", "y")
    figures = numbers(document.table("Effect")[0]["Effect (95% interval)"])
    assert figures == pytest.approx(
        expected.loc[0, ["estimate", "low", "high"]].tolist(), abs=0.005
    )
    assert (document.title, WORD in document.everything) == ("T", False)
    assert f"raises y by {figures[0]:.2f}" in capsys.readouterr().out


def test_the_command_gives_the_adjustment_where_there_are_no_data(tmp_path, capsys):
    out = ["--effect", "x,y", "--out", str(tmp_path / "r.html")]
    (tmp_path / "expert.txt").write_text(TRUE)
    (tmp_path / "other.txt").write_text("z; x -> y")
    assert main([str(tmp_path / "expert.txt"), *out]) == 0
    assert Document(tmp_path / "r.html").table("Effect") == [{"Adjustment set": "z"}]
    assert main([str(tmp_path / "expert.txt"), str(tmp_path / "other.txt"), *out]) == 0
    assert "leaves x ← z → y open" in capsys.readouterr().out
    with pytest.raises(SystemExit):
        main([str(tmp_path / "expert.txt"), "--effect", "x", *out[2:]])


def test_the_effect_that_a_graph_marks_is_estimated_or_said_to_have_no_answer(written):
    graph = "dag { x [exposure] y [outcome] z -> x x -> y z -> y }"
    assert written(cw.check(graph, rows())).title == "The effect of x on y"
    in_thirds = rows().assign(y=lambda own: pd.qcut(own["y"], 3, labels=list("abc")))
    assert "more than two categories" in written(cw.check(graph, in_thirds)).page.text


def test_a_panels_comparison_says_how_its_findings_were_tested(make, written):
    document = written(make(GRAPHS, data=rows()).comparison)
    assert "Holm" in document.methods
    assert len(document.table("How each graph fits the data")) == 2


def test_a_test_that_could_find_nothing_says_so_beside_its_verdict(written):
    (warning,) = written(cw.compare_groups(four_groups(), by_slope, permutations=3)).warnings
    assert "no p can be below 0.250" in warning


def test_what_weakens_an_estimate_stands_beside_it(written):
    data = rows().assign(y=lambda own: np.where(own["y"] > 0, "ill", "well"))
    data.loc[:150, "z"] = np.nan
    document = written(cw.check({"expert": TRUE}, data), exposure="x", outcome="y")
    assert 'probability that "y" is "well"' in document.answers["What is the effect of x on y?"]
    assert "Only 249 of the 400 rows were used" in document.warnings[0]


def test_stored_results_keep_what_was_recorded_of_their_runs(make, written):
    folder = ROOT / "tests" / "saved" / "v4"
    check, test, stable, study, _ = pickle.loads((folder / "recorded.pickle").read_bytes())
    facts = {
        "the 200 rows of table.csv": [check, make(folder / "check.cwpanel")],
        "with the seed 7": [test, stable, make(folder / "group_test.cwpanel")],
        "Wilcoxon": [study, make(folder / "study.cwpanel")],
    }
    for fact, results in facts.items():
        for text in (written(each).page.text for each in results):
            assert (fact in text, "NumPy 2.2.6" in text, "did not record" in text) == (
                True,
                True,
                False,
            )
