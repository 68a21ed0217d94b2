"""A document says what is so of its own results, and explains only what it shows."""

import re

import numpy as np
import pandas as pd
import pytest

import causal_widget as cw

from ..documents import Document, numbers
from .test_document import GRAPHS, TRUE, by_slope, four_groups, rows

pytestmark = pytest.mark.filterwarnings("ignore::causal_widget.GraphWarning")

FIT = "Which graph fits the data best?"
EFFECT = "What is the effect of x on y?"


@pytest.fixture
def written(tmp_path):
    return lambda result, **options: Document.of(result, tmp_path, **options)


def pictured(document):
    return [title.text.split(" · ")[0] for title in document.page.select(".drawings b")]


def test_a_study_counts_each_setting_of_a_learner_in_its_methods(make, written):
    learned = {alpha: cw.learn(rows(100), "pc", alpha=alpha) for alpha in (0.2, 0.001)}
    study = cw.study(
        {"alpha": alpha, "reference": TRUE, "estimate": learned[alpha]}
        for alpha in (0.2, 0.001, 0.001)
    )
    documents = written(study), written(make(study))
    for text in (" ".join(study.table.attrs["notes"]), *(each.methods for each in documents)):
        counts = re.findall(r"In (\d) of the 3 runs, for the estimate: .*?α = ([\d.]+)", text)
        assert counts == [("2", "0.001"), ("1", "0.2")]
    assert documents[0].page.text.count("Learned by") == 2


def test_identical_runs_have_no_spread_and_no_shaded_row(written):
    estimates = {"whole": TRUE, "part": "z -> x -> y"}
    document = written(
        cw.study(
            {"method": method, "seed": seed, "reference": TRUE, "estimate": estimate}
            for seed in range(3)
            for method, estimate in estimates.items()
        )
    )
    assert "0.80 ± 0.00" in document.page.text
    assert not re.search("×10|Shaded", document.page.text)
    assert "Draws were left out" in document.methods


def test_a_traced_figure_says_what_its_numbers_are_adjusted_for(make, tmp_path):
    graph = f"{TRUE}; w -> x"
    panel = make({"mine": graph}, data=cw.simulate(graph, 300, seed=0))
    panel._act("trace", exposure="x", outcome="y")
    panel.save(tmp_path / "a.svg")
    text = " ".join(re.findall(r">([^<]+)</text>", (tmp_path / "a.svg").read_text("utf-8")))
    assert "95% interval. The effect in mine is adjusted for w, z, on 300 rows." in text


def test_the_answer_says_when_even_the_best_graph_is_contradicted(written):
    answer = written(cw.check({"A": "z -> x -> y", "B": "dag { x; y; z }"}, rows())).answers[FIT]
    assert "contradict every graph, including 1 of the 1 independences of A" in answer
    assert "0 is best" in answer
    assert "every graph" not in written(cw.check(GRAPHS, rows())).answers[FIT]


def test_the_best_graphs_are_named_and_pictured(written):
    graphs = {"none": "dag { x; y; z }", "few": "z -> x; y", "A": TRUE, "B": "x -> y -> z; x -> z"}
    document = written(cw.check(graphs, rows()))
    assert document.answers[FIT].startswith('The best 2 graphs ("A", "B")')
    assert pictured(document) == ["A", "B"]


def test_the_methods_have_the_rule_of_a_ranking_only_where_there_is_one(written):
    assert "2 standard errors" in written(cw.check(GRAPHS, rows())).methods
    assert "2 standard errors" not in written(cw.check(TRUE, rows())).methods


def test_the_methods_name_each_code_that_was_taken_for_missing(written):
    data = rows().assign(spare=[-99, -99, *np.linspace(1, 2, 398)])
    data.loc[:4, "y"] = -999
    results = (
        cw.check(TRUE, data),
        cw.bootstrap(data, by_slope, resamples=2),
        cw.compare_groups({"a": data[:200], "b": data[200:]}, TRUE),
    )
    for result in results:
        found = re.findall(
            r'In column "(\w+)", (\S+) was taken .*?rows: (\d+)', written(result).methods
        )
        assert found == [("y", "-999", "5")]


def test_undirected_edges_and_learning_are_mentioned_only_where_there_are_any(written):
    drawn, learned = (
        written(cw.check(graph, rows()), exposure="x", outcome="y").page.text
        for graph in (TRUE, cw.learn(rows(), "pc"))
    )
    for words in ("Undirected edges", "was learned from these rows"):
        assert (words in drawn, words in learned) == (False, True)


def test_a_claim_that_graphs_share_has_one_row_and_unsupported_edges_have_a_table(written):
    data = rows().assign(w=np.random.default_rng(1).normal(size=400))
    document = written(cw.check({"A": "z -> x -> y; w -> z", "B": "z -> x -> y; w"}, data))
    contradicted, unsupported = (document.table("Fit to the data", i) for i in (1, 2))
    assert [sorted(row["Graph"].split(", ")) for row in contradicted] == [["A", "B"]]
    assert [(row["Graph"], row["Claim"]) for row in unsupported] == [("A", "w → z")]
    terms = {each.text for each in document.page.select(".terms dt")}
    assert terms >= {"Independence", "Given", "Strength"}


def test_groups_that_are_numbers_are_called_groups_and_the_choice_of_two_is_explained(written):
    groups = dict(enumerate(four_groups().values(), 1))
    document = written(cw.compare_groups(groups, by_slope, permutations=3))
    (question,) = (each for each in document.answers if each.startswith("How do"))
    assert re.fullmatch(r"How do group \d and group \d differ\?", question)
    assert "because they differ most" in document.answers[question]
    assert "The p for structure is from" in document.methods
    assert "shaded" not in document.page.text


def test_groups_with_one_graph_have_no_scores(written):
    test = cw.compare_groups(four_groups(), TRUE)
    document = written(test)
    assert not {"Scores", "The other graphs"} & set(document.headings)
    assert "p for structure" not in document.methods
    assert "Those rows are shaded" in document.page.text
    assert "群" not in written(test, lang="ja").page.text


def test_a_bootstraps_key_has_only_what_is_drawn(written):
    def keyed(graphs):
        turns = iter(graphs * 2)
        text = written(cw.bootstrap(rows(), lambda _: next(turns), resamples=3)).page.text
        assert "level exact (each edge as it was learned" in text
        return "share written" in text, "open arrowhead" in text

    assert keyed(["x -> y", "x -> y", "y -> x"]) == (False, True)
    assert keyed(["x --- y", "x --- y", "dag { x; y }"]) == (True, False)


def test_an_effects_picture_marks_its_ends_and_the_open_path(written):
    comparison = cw.compare(TRUE, "z -> x -> y", names=["mine", "yours"], truth=False)
    document = written(comparison.effect("x", "y"))
    for drawing, halos in zip(document.page.select(".drawings svg"), (2, 1), strict=True):
        assert {"exposure", "outcome"} <= {each.text for each in drawing.select("text")}
        assert len(drawing.select(".halo")) == halos
    assert "judged as if mine were the true graph" in document.methods
    assert "Yellow halo" in document.page.text
    valid = written(cw.compare(TRUE, TRUE).effect("x", "y"))
    assert (valid.page.select(".halo"), "halo" in valid.page.text) == ([], False)


def test_a_graph_without_a_name_is_not_called_by_its_placeholder(make, written):
    effect = cw.compare(TRUE, "z -> x -> y").effect("x", "y")
    assert "Would the estimate adjust for the right variables?" in written(effect).answers
    lone = written(cw.check(TRUE, rows()), exposure="x", outcome="y")
    assert lone.answers[EFFECT].startswith("In the graph, ")
    panel = make(TRUE, "x -> y <- z", data=rows(), truth=False)
    panel._act("trace", exposure="x", outcome="y")
    answers = written(panel).answers
    assert answers[EFFECT].startswith("In the first graph, ")
    assert answers[FIT].startswith("The first graph fits better than the second graph")


def test_each_category_has_its_interval_in_the_answer(written):
    data = rows(slope=0).assign(x=lambda own: pd.Categorical(np.resize(list("abc"), len(own))))
    check = cw.check(TRUE, data)
    answer = written(check, exposure="x", outcome="y").answers[EFFECT]
    expected = check.effect("x", "y")[["estimate", "low", "high"]].to_numpy().ravel()
    assert numbers(answer) == pytest.approx([*expected, 95], abs=0.005)
    assert answer.count("which may be no difference") == 2


def test_the_methods_say_that_intervals_allow_for_clusters(make, written):
    check = cw.check(TRUE, rows().assign(unit=np.arange(400) // 5), clusters="unit")
    panel = make(check)
    panel._act("trace", exposure="x", outcome="y")
    for document in (written(check, exposure="x", outcome="y"), written(panel)):
        assert "intervals allow for that dependence" in document.methods
        assert "intervals use HC3" not in document.methods
