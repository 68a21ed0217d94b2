"""What a paper takes from a study: lines, ranks and a LaTeX table."""

import re
import shutil
import subprocess

import numpy as np
import pytest
from scipy import stats

import causal_widget as cw
from causal_widget._panel.tools.table_files import TABLE_FILES
from causal_widget._scores.registry import SCORES

from ..panels import content, errors, lasting_screen
from ..support import random_dag

CHAIN = "a -> b -> c -> d -> e"
ESTIMATES = [CHAIN, "a <- b -> c -> d -> e", "a <- b <- c -> d -> e", "a <- b <- c <- d <- e"]
METHODS = ["a_b & 5%", "[x]^~\\", "#<$>{|}"]


@pytest.fixture(scope="module")
def study():
    rng = np.random.default_rng(0)
    return cw.study(
        {"method": m, "rows": rows, "nodes": nodes, "seed": seed, "reference": CHAIN}
        | {"estimate": ESTIMATES[rng.integers(2 + i)]}
        for i, m in enumerate(METHODS)
        for rows in (100, 1000, 10000)
        for nodes in (5, 10)
        for seed in range(4)
    )


@pytest.mark.parametrize(("score", "sign"), [("shd", 1), ("f1", -1)])
def test_ranks_agree_with_scipy(study, score, sign):
    pair = ["rows", "nodes", "seed"]
    wide = study.table.pivot(index=pair, columns="method", values=score)
    expected, found = (
        stats.rankdata(sign * wide, axis=1),
        study.ranks(score, by="method", pair=pair),
    )
    assert found.index.equals(wide.columns)
    assert found["rank"].tolist() == pytest.approx(expected.mean(axis=0))
    assert found["wins"].tolist() == (expected == 1).sum(axis=0).tolist()
    assert found.attrs["p_value"] == pytest.approx(stats.friedmanchisquare(*wide.T.values).pvalue)


def test_a_match_with_an_undefined_score_is_not_ranked_and_a_table_says_so():
    runs = [
        {"method": m, "seed": seed, "reference": "a -> b", "estimate": [] if m * seed == "B" else e}
        for m, e in {"A": "a -> b", "B": "b -> a"}.items()
        for seed in range(3)
    ]
    ranks = cw.study(runs).ranks("precision", by="method", pair="seed")
    assert (ranks.values.tolist(), ranks.attrs["n"]) == ([[1, 2], [2, 0]], 2)
    assert cw.study(runs).to_latex("method", scores=["precision", "shd_empty"]).splitlines()[
        4:6
    ] == [
        r"A & \textbf{1.00 $\pm$ 0.00} & 1.00 $\pm$ 0.00 \\",
        r"B & 0.00 $\pm$ 0.00 (2/3) & 1.00 $\pm$ 0.00 \\",
    ]


@pytest.fixture(scope="module")
def own_columns():
    """B is better at all three. The study has no accuracy of its own, so that is the user's too."""
    own = {"A": (0.2, 9.0, 0.5, ESTIMATES[1]), "B": (0.9, 1.0, 0.7, CHAIN)}
    return cw.study(
        {"method": m, "seed": 0, "r2": r2, "seconds": seconds, "accuracy": accuracy}
        | {"reference": CHAIN, "estimate": estimate}
        for m, (r2, seconds, accuracy, estimate) in own.items()
    )


@pytest.mark.parametrize(
    ("better", "bold"),
    [
        (None, ["0.00"]),
        ({"r2": "higher"}, ["0.00", "0.90"]),
        ({"r2": "higher", "seconds": "lower", "shd": "lower"}, ["0.00", "0.90", "1.00"]),
        ("higher", ["9.00", "0.00", "0.90", "0.70"]),
    ],
)
def test_a_column_of_ones_own_is_bold_only_where_one_says_which_way_is_better(
    own_columns, better, bold
):
    table = own_columns.to_latex(
        "method", scores=["shd", "r2", "seconds", "accuracy"], better=better
    )
    assert re.findall(r"textbf\{(.*?)\}", table) == bold


@pytest.mark.parametrize(
    ("name", "better"), [("r2", "higher"), ("seconds", "lower"), ("accuracy", "higher")]
)
def test_a_column_of_ones_own_is_ranked_only_the_way_that_one_says(own_columns, name, better):
    with pytest.raises(cw.GraphError, match=f'"{name}" is a column of your own.*better="higher"'):
        own_columns.ranks(name, by="method", pair="seed")
    ranks = own_columns.ranks(name, by="method", pair="seed", better=better)
    assert ranks["rank"].to_dict() == {"A": 2, "B": 1}


@pytest.mark.parametrize(
    ("score", "better", "message"),
    [
        ("r2", "max", "'higher', 'lower'"),
        ("r2", True, "'higher', 'lower'"),
        ("r2", {"R2": "higher"}, 'better= names no column: "R2"'),
        ("shd", "higher", 'definition of the score "shd"'),
    ],
)
def test_a_way_that_cannot_be_meant_is_refused(own_columns, score, better, message):
    with pytest.raises(cw.GraphError, match=message):
        own_columns.ranks(score, by="method", pair="seed", better=better)
    with pytest.raises(cw.GraphError, match=message):
        own_columns.to_latex("method", scores=score, better=better)


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex and booktabs")
def test_the_table_compiles_and_its_names_stay_text(study, tmp_path):
    import pypdfium2

    start = r"\documentclass{article}\usepackage{booktabs}\begin{document}\tiny"
    table = study.to_latex(["method", "rows"], scores=["shd", "f1"])
    (tmp_path / "t.tex").write_text(f"{start}\n{table}\\end{{document}}")
    subprocess.run(
        ["pdflatex", "-halt-on-error", "t.tex"], cwd=tmp_path, check=True, capture_output=True
    )
    text = pypdfium2.PdfDocument(tmp_path / "t.pdf")[0].get_textpage().get_text_range()
    assert (text.count("b & 5%"), text.count("[x]"), text.count("#<")) == (3, 3, 3)


def test_names_are_escaped(study):
    assert r"a\_b \& 5\% & \textbf{" in study.to_latex("method", scores="shd")


def test_lines_have_the_means_and_their_t_bands_in_an_axes_for_each_value(study):
    axes = study.plot("shd", by="rows", hue="method", col="nodes", kind="line").axes
    assert [(ax.get_title(), ax.get_xscale()) for ax in axes] == [
        (f"nodes = {n}", "log") for n in (5, 10)
    ]
    part = study.table.query("nodes == 10 and method == @METHODS[2]").groupby("rows")["shd"]
    assert axes[1].lines[0].get_xydata().tolist() == part.mean().reset_index().values.tolist()
    highest = (part.mean() + stats.t.ppf(0.975, 3) * part.sem()).max()
    assert axes[1].collections[0].get_paths()[0].vertices[:, 1].max() == pytest.approx(highest)
    assert len(study.plot("shd", by="method", col="rows").axes) == 3
    with pytest.raises(cw.GraphError, match="a number in every run"):
        study.plot("shd", by="method", kind="line")
    with pytest.raises(cw.GraphError, match="one Axes for each"):
        study.plot("shd", by="rows", col="nodes", ax=axes[0])


def test_the_panels_line_runs_over_numbers_and_is_saved(study, make, tmp_path):
    panel = make(study)
    panel._act("plot_runs", score="shd", groups=["method"], line=True)
    lines = content(panel)["lines"]
    assert lines["places"] == [[0, "100"], [0.5, "1000"], [1, "10000"]]
    means = study.table.groupby(["method", "rows"])["shd"].mean()
    for method, series in zip(sorted(METHODS), lines["series"], strict=True):
        assert [point["band"][1] for point in series["points"]] == means[method].tolist()
    panel.save(tmp_path / "line.cwpanel")
    assert lasting_screen(make(tmp_path / "line.cwpanel")) == lasting_screen(panel)


@pytest.fixture(scope="module")
def few_runs():
    """Two runs at each size, so far apart that a t band is many times the range of any score."""
    return cw.study(
        (
            {"method": method, "rows": rows, "seed": seed, "gain": seed - 0.5}
            | {"reference": CHAIN, "estimate": ESTIMATES[3 * seed]}
            for method in "AB"
            for rows in (100, 1000, 10000)
            for seed in range(2)
        ),
        scores=["shd", "f1", "mcc", "shd_cpdag", "shd_skeleton"],
    )


def saved_plot(panel):
    """The texts of the plot that Save gives, which matplotlib writes as comments."""
    svg = TABLE_FILES["runs_plot"][1](panel._state, None).decode()
    return re.findall("<!-- (.*?) -->", svg)


@pytest.mark.parametrize(
    ("score", "least", "most"),
    [("shd", 0, np.inf), ("f1", 0, 1), ("mcc", -1, 1), ("shd_cpdag", 0, np.inf)],
)
def test_a_line_plot_stays_in_the_scores_own_range(few_runs, make, score, least, most):
    (ax,) = few_runs.plot(score, by="rows", kind="line").axes
    bottom, top = ax.get_ylim()
    drawn = [tick for tick in ax.get_yticks() if bottom <= tick <= top]
    drawn += list(ax.collections[0].get_paths()[0].vertices[:, 1])
    panel = make(few_runs)
    panel._act("plot_runs", score=score, groups=["method"], line=True)
    drawn += content(panel)["ticks"] + content(panel)["lines"]["series"][0]["points"][0]["band"]
    assert least - 1e-9 <= min(drawn) <= max(drawn) <= most + 1e-9
    assert any(text.startswith("−") for text in saved_plot(panel)) == (least < 0)


def test_a_column_of_ones_own_keeps_its_whole_band(few_runs):
    assert few_runs.plot("gain", by="rows", kind="line").axes[0].get_ylim()[0] < -0.9


def test_no_score_leaves_its_range():
    rng = np.random.default_rng(0)
    for _ in range(40):
        a, b = (random_dag(rng, 5, 0.6) * rng.uniform(0.5, 2, (5, 5)) for _ in "ab")
        scores = cw.compare(a, b, convention=("row_to_column",) * 2).scores(SCORES)
        for name, value in scores.items():
            least, most = SCORES[name].bounds
            assert np.isnan(value) or least <= value <= most + 1e-9, name


@pytest.mark.parametrize("groups", [[], ["method"], ["method", "seed"], ["seed", "method"]])
def test_unticking_line_brings_the_boxes_back_as_they_were(few_runs, make, groups):
    panel = make(few_runs)
    panel._act("plot_runs", score="shd", groups=groups)
    before = content(panel)
    for score, line in (("shd", True), ("f1", True), ("shd", True), ("shd", False)):
        panel._act("plot_runs", score=score, groups=content(panel)["groups"], line=line)
        assert bool(content(panel)["lines"]) == line
    assert content(panel) == before


@pytest.mark.parametrize(
    ("score", "level"),
    [("shd", "exact"), ("shd_cpdag", "CPDAG"), ("shd_skeleton", "skeleton"), ("gain", None)],
)
def test_a_plot_names_the_one_level_of_its_score(few_runs, make, score, level):
    panel = make(few_runs)
    panel._act("plot_runs", score=score, groups=["method"])
    named = [text for text in saved_plot(panel) if text.startswith("Level")]
    assert named == ([f"Level: {level}"] if level else [])
    assert level is None or f" {level} " in content(panel)["caption"]
    panel.level = "cpdag"
    assert bool(content(panel)["notices"]) == (level in ("exact", "skeleton"))


def test_next_goes_through_a_failed_run_and_names_it(make):
    with pytest.warns(cw.GraphWarning):
        study = cw.study({"reference": CHAIN, "estimate": e} for e in (CHAIN, None, ESTIMATES[1]))
    panel = make(study)
    panel._act("show_run", run=1)
    assert (content(panel)["last"], errors(panel)) == (1, [])
    assert content(panel)["failure"].startswith("Run #1 failed")
    panel._act("show_run", run=2)
    assert (content(panel)["failure"], panel.comparison.shd) == ("", 1)
