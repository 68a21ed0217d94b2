"""Studies, group tests, graphs without a truth, weights and effects, as the panel has them."""

import json
import re
import warnings
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from matplotlib import font_manager

import causal_widget as cw

from ..panels import content, lasting_screen, lit, notices, press, sent, upload

EXPERT = "z -> x -> m -> y; z -> y; w -> x; w -> y"
LEARNED = "z -> x -> m -> y; z -> y; x -> w -> y"


@pytest.fixture(autouse=True)
def quiet():
    warnings.simplefilter("ignore", cw.GraphWarning)


def simulated(seeds=6, **options):
    rng = np.random.default_rng(0)
    runs = []
    for seed in range(seeds):
        truth = np.triu(rng.random((6, 6)) < 0.4, 1)
        for method, noise in {"noisy": 0.3, "<b>good</b>": 0.05}.items():
            estimate = np.triu(truth ^ (rng.random((6, 6)) < noise), 1)
            keys = {"seed": seed, "method": method, "seconds": rng.random()}
            runs.append({**keys, "reference": truth, "estimate": estimate})
    runs[2]["estimate"], runs[4]["estimate"] = "a -> ", np.zeros((6, 6))
    return cw.study(pd.DataFrame(runs, index=range(100, 100 + len(runs))), **options)


def group_test(**options):
    def sample(seed, first, second):
        noise = np.random.default_rng(seed).normal(size=(300, 3))
        noise[:, 1] += first * noise[:, 0]
        noise[:, 2] += second * noise[:, 1]
        return pd.DataFrame(noise, columns=["a", "b", "c"])

    def learn(data):
        slopes = [(x, y, np.polyfit(data[x], data[y], 1)[0]) for x, y in ("ab", "bc")]
        return [edge for edge in slopes if abs(edge[2]) > 0.15]

    groups = {"before": sample(1, 0.8, 0.3), "after": sample(2, 0, 1.5)}
    return cw.compare_groups(groups, learn, permutations=39, **options)


@pytest.mark.parametrize("score", ["shd", "precision", "seconds"])
def test_the_plot_has_every_run_of_the_study_once_in_its_group(make, score):
    study = simulated()
    panel, table = make(study), study.table.reset_index()
    assert content(panel)["groups"] == ["method"]
    panel._act("plot_runs", score=score, groups=["method"])
    for strip, (method, own) in zip(content(panel)["strips"], table.groupby("method"), strict=True):
        values = own[score].dropna().sort_values(kind="stable")
        assert (strip["label"].removeprefix("method "), strip["runs"]) == (
            method,
            values.index.tolist(),
        )
        assert strip["values"] == pytest.approx(values.tolist(), rel=1e-4)
        assert strip["box"][1:4] == pytest.approx(values.quantile([0.25, 0.5, 0.75]).tolist())
        assert strip["undefined"] == own.index[own[score].isna()].tolist()


def test_a_dot_opens_its_run_and_keeps_work_on_the_last(make):
    study = simulated(level="cpdag")
    panel = make(study)
    panel._act("show_run", run=7)
    assert list(panel.graphs) == ["Reference #107", "<b>good</b> #107"]
    assert panel.comparison.edges.equals(study.comparison(107).edges)
    panel._act("show_run", run=2)
    assert content(panel)["failure"].endswith(study.table.loc[102, "error"])
    assert (content(panel)["run"], panel.estimate) == (2, "<b>good</b> #107")
    panel._act("show_run", run=7)
    panel.level = "exact"
    assert "level CPDAG" in content(panel)["notices"][0]["text"]
    panel._act("start_editing")
    panel._act("open_section", section="runs")
    assert content(panel)["run"] is None
    assert content(panel)["last"] == 7
    kept = ["Reference #107", "<b>good</b> #107 (edited)"]
    for run, shown in (
        (0, ["Reference #100", "noisy #100"]),
        (7, ["<b>good</b> #107"]),
        (1, ["Reference #101", "<b>good</b> #101"]),
    ):
        panel._act("show_run", run=run)
        assert list(panel.graphs) == kept + shown


def test_an_autosave_does_not_show_the_graphs_of_another_study_with_equal_scores(make, tmp_path):
    for estimate in ("a -> b; c", "b -> c; a"):
        study = cw.study([{"reference": "a -> b -> c", "estimate": estimate}])
        panel = make(study, autosave=tmp_path / "work.cwpanel")
        assert panel.comparison.estimate == cw.as_graph(estimate)


def test_an_option_that_comes_too_late_for_a_graph_is_warned_of(make, tmp_path):
    file = tmp_path / "work.cwpanel"
    upload(make(autosave=file, latent="z"), "expert.txt", EXPERT)
    study = simulated()
    with warnings.catch_warnings(action="error"):
        make(autosave=file, latent="z")
    for graphs, options in (
        ([study], {"latent": "x0"}),
        ([study], {"nodes": list("abcdef")}),
        ([file], {"convention": "lingam"}),
        ([], {"autosave": file, "latent": "w"}),
    ):
        with pytest.warns(cw.GraphWarning, match=f"{list(options)[-1]}= applies only"):
            make(*graphs, **options)


@pytest.mark.parametrize(
    "options", [{}, {"level": "cpdag", "names": ("a", "b")}, {"truth": False, "latent": "w"}]
)
def test_a_comparison_opens_in_the_panel_as_it_is(make, options):
    compared = cw.compare(EXPERT, LEARNED, **options)
    panel = make(compared)
    assert panel.comparison.edges.equals(compared.edges)
    assert panel.comparison.to_svg() == compared.to_svg()
    panel.level = "exact"
    assert panel.comparison.estimate == cw.as_graph(LEARNED)


def test_a_study_is_saved_whole_and_an_autosave_goes_on_where_it_was(make, tmp_path):
    study, file = simulated(), tmp_path / "work.cwpanel"
    panel = make(study, autosave=file)
    panel._act("plot_runs", score="f1", groups=["method", "seed"])
    panel._act("show_run", run=5)
    reopened = make(file)
    assert (
        lasting_screen(reopened)
        == lasting_screen(panel)
        == lasting_screen(make(study, autosave=file))
    )
    reopened._act("show_run", run=9)
    assert reopened.comparison.edges.equals(study.comparison(109).edges)
    assert list(make(simulated(seeds=3), autosave=file).graphs) == ["Reference #100", "noisy #100"]


@pytest.mark.parametrize(
    "damage",
    [
        lambda saved: saved["study"]["labels"].pop(),
        lambda saved: saved["study"]["graphs"].pop(),
        lambda saved: saved["choices"].update(run=99),
        lambda saved: saved["choices"].update(run_groups=["absent"]),
        lambda saved: saved["study"]["graphs"][0].update(roles={"latent": [6]}),
    ],
)
def test_a_damaged_study_is_refused(make, tmp_path, damage):
    file = tmp_path / "work.cwpanel"
    make(simulated()).save(file)
    damage(saved := json.loads(file.read_text()))
    file.write_text(json.dumps(saved))
    with pytest.raises(cw.GraphError, match="damaged"):
        cw.ComparePanel(file)


def test_a_study_has_to_come_alone():
    with pytest.raises(cw.GraphError, match="only graph argument"):
        cw.ComparePanel(simulated(), "a -> b")


def halos(panel):
    canvases = sent(panel, "drawing")["scene"]["canvases"]
    return {edge["source"] + edge["target"] for each in canvases for edge in each if edge["marked"]}


def test_a_verdict_is_shown_only_with_what_was_tested(make, tmp_path):
    test = group_test()
    panel = make(test)
    (verdict,) = notices(panel, "info")
    assert f"p = {test.p_value:.3f}" in verdict["text"]
    assert "independent rows" in verdict["detail"]
    assert (panel.truth, halos(panel)) == (False, {"ab", "bc"})
    panel._act("swap")
    panel._act("rename", name="after", to="later")
    panel._act("open_tool", tool="differences")
    assert [row["remarks"][0] for row in content(panel)["rows"]] == ["beyond noise"] * 2
    for trait, value in (("level", "skeleton"), ("threshold", 0.5)):
        setattr(panel, trait, value)
        (notice,) = notices(panel, "info")
        assert ("says nothing" in notice["text"], halos(panel)) == (True, set())
        press(panel, notice, "Show what was tested")
        assert notices(panel, "info") == [verdict]
    panel.save(tmp_path / "work.cwpanel")
    assert lasting_screen(make(tmp_path / "work.cwpanel")) == lasting_screen(panel)
    panel.add("later", [("b", "c", 0.3)])
    assert (notices(panel, "info"), halos(panel)) == ([], set())


def test_hiding_a_node_ends_a_verdict_only_where_it_changes_the_graphs(make):
    panel = make(group_test())
    verdict = notices(panel, "info")
    panel._act("hide_node", name="b", hidden=True)
    assert notices(panel, "info") == verdict
    panel = make(group_test(level="pag"))
    verdict = notices(panel, "info")
    panel._act("hide_node", name="b", hidden=True)
    press(panel, notices(panel, "info")[0], "Show what was tested")
    assert (notices(panel, "info"), panel.graphs["after"].latent) == (verdict, ())


def test_a_report_of_a_test_has_the_verdict_and_each_pair_beyond_noise(make, tmp_path):
    panel = make(group_test())
    panel._act("open_tool", tool="differences")
    panel.save(tmp_path / "report.html")
    data = re.search('id="cw-data".*?>(.*?)</script>', (tmp_path / "report.html").read_text())
    (page,), (verdict,) = json.loads(data[1])["pages"], notices(panel, "info")
    assert page["verdicts"] == [[verdict["text"], verdict["detail"]]]
    listed = {tuple(row["ends"]): row["remarks"] for row in content(panel)["rows"]}
    assert {tuple(row["ends"]): row["remarks"] for row in page["differences"]} == listed
    assert len(listed) == 2


def test_an_effect_without_a_truth_says_which_graph_it_takes_as_true():
    compared = cw.compare(EXPERT, LEARNED, names=("men", "women"), truth=False)
    assert "This question takes men as true." in compared.effect("x", "y").explain()


@pytest.mark.parametrize("lang", ["en", "ja"])
def test_without_a_truth_nothing_at_the_front_is_added_removed_or_recalled(make, tmp_path, lang):
    panel = make("a -> b -> c", "a -> b; a -> c", names=("men", "women"), truth=False, lang=lang)
    panel.add("third", "a -> b; c")
    panel._act("open_section", section="leaderboard")
    sheet, legend = sent(panel, "sheet"), sent(panel, "drawing")["legend"]
    front = [sheet["scores"][name] for name in (*sheet["headline"], "added", "removed")]
    words = [
        *(entry[part] for entry in front for part in ("label", "meaning", "working")),
        *(entry[part] for entry in legend["entries"] for part in ("label", "short")),
        *(column["label"] for column in content(panel)["columns"]),
        *(sheet[part] for part in ("heading", "verdict")),
        *ElementTree.fromstring(panel._figure()).itertext(),
    ]
    banned = ("added", "removed", "precision", "recall", "追加", "削除", "適合率", "再現率")
    assert [word for word in banned if word in " ".join(words).lower()] == []
    assert sheet["headline"] == ["shd", "jaccard"]
    assert "women" in legend["entries"][1]["short"]
    panel.truth = True
    assert sent(panel, "sheet")["headline"] == ["shd", "precision", "recall", "f1"]


def widths(panel):
    canvases = sent(panel, "drawing")["scene"]["canvases"]
    return [{edge["source"] + edge["target"]: edge["width"] for edge in each} for each in canvases]


def test_weights_are_drawn_on_one_scale_and_listed_by_their_difference(make):
    panel = make(
        [("a", "b", 0.29), ("b", "c", -1)], [("a", "b", 1.49), ("b", "c", -1), ("a", "c", 0.5)]
    )
    assert not any(width for side in widths(panel) for width in side.values())
    panel._act("show_weights", shown=True)
    left, right = widths(panel)
    assert left["ab"] < right["ac"] < left["bc"] == right["bc"] < right["ab"]
    panel.view = "overlay"
    assert "0.29 / 1.49" in [e["label"] for e in sent(panel, "drawing")["scene"]["canvases"][0]]
    panel._act("open_tool", tool="differences")
    panel._act("set_order", order="weight")
    assert ["".join(row["ends"]) for row in content(panel)["rows"]] == ["ab", "ac", "bc"]


def test_shares_are_drawn_by_width_unasked(make):
    shares = cw.consensus(["a -> b -> c", "a -> b; c", "a -> b; c"], threshold=0)
    truth, drawn = widths(make("a -> b -> c", shares))
    assert 0 == truth["ab"] < drawn["bc"] < drawn["ab"]


def test_the_verdict_on_an_effect_follows_edits(make):
    panel = make(EXPERT, LEARNED)
    panel._act("open_listing", listing="effect")
    for name in "xy":
        panel._act("tap_node", name=name, editable=False)
    assert content(panel)["verdict"] == panel.comparison.effect("x", "y").explain().split("\n")[0]
    assert [(each["names"], each["valid"]) for each in content(panel)["sets"]] == [("z", False)]
    assert lit(panel, 0) == lit(panel, 1) == {frozenset("xw"), frozenset("wy")}
    panel._act("start_editing")
    assert "x ← w → y" in notices(panel, "info")[0]["text"]
    panel._act("edit", change="reverse", source="x", target="w")
    assert "set is valid" in notices(panel, "info")[0]["text"]
    panel._act("edit", change="add", source="y", target="z")
    assert "cycle" in notices(panel, "warning")[0]["text"]
    panel._act("undo")
    panel.level = "cpdag"
    panel._act("open_listing", listing="effect")
    press(panel, content(panel)["refusal"], "Set Level to exact")
    assert content(panel)["isSound"]


def test_the_effect_that_a_file_marks_is_asked_first(make):
    panel = make("dag { x [exposure] y [outcome] z -> x z -> y x -> y }", "z -> x -> y")
    panel._act("open_listing", listing="effect")
    assert content(panel)["verdict"].startswith("Effect of x on y")


@pytest.mark.parametrize(("nodes", "is_costly"), [(8, False), (160, True)])
def test_the_order_by_harm_is_that_of_repairs(make, nodes, is_costly):
    truth = [(f"n{i // 2}", f"n{i}") for i in range(1, nodes)]
    panel = make(truth, [(b, a) if i % 7 in (0, 2) else (a, b) for i, (a, b) in enumerate(truth)])
    panel._act("open_tool", tool="differences")
    panel._act("set_order", order="harm")
    assert content(panel)["isCostly"] == is_costly
    panel._act("compute_harm")
    now, expected = panel.comparison.scores("sid")["sid"], panel.comparison.repairs()
    remarks = {tuple(row["ends"]): row["remarks"] for row in content(panel)["rows"]}
    assert remarks == {
        (r.source, r.target): [f"{now:,} → {int(r.sid):,}"] for r in expected.itertuples()
    }
    assert list(remarks.values()) == [[f"{now:,} → {int(sid):,}"] for sid in expected["sid"]]


def test_positions_go_from_panel_to_panel_and_into_a_pdf(make, tmp_path):
    first = make(EXPERT, LEARNED)
    first._act("move", name="w", x=-150, y=40)
    second = make(EXPERT, EXPERT, positions=first.positions)
    assert second.positions == first.positions
    second.save(tmp_path / "figure.pdf")
    assert (tmp_path / "figure.pdf").read_bytes().startswith(b"%PDF")
    with pytest.raises(cw.GraphError, match="positions"):
        cw.ComparePanel(EXPERT, LEARNED, positions={"absent": (0, 0)})


def test_a_pdf_that_lacks_a_font_says_so_in_the_panel(make, monkeypatch):
    own = [font for font in font_manager.fontManager.ttflist if "DejaVu" in font.name]
    monkeypatch.setattr(font_manager.fontManager, "ttflist", own)
    panel = make("売上 -> b", "b -> 売上", lang="ja")
    for _ in range(2):
        panel._act("download", suffix=".pdf")
    (notice,) = notices(panel, "info")
    assert "SVG か PNG" in notice["text"]


def test_by_harm_leads_with_the_repair_that_makes_the_chosen_effect_valid(make):
    chain = "p -> q -> r -> s -> t"
    panel = make(
        f"x <- z -> y; x -> y; {chain}", f"z -> x -> y; {chain.replace('q -> r', 'q <- r')}"
    )
    panel._act("open_listing", listing="edges")
    panel._act("set_order", order="harm")
    assert set(content(panel)["rows"][0]["ends"]) == {"q", "r"}
    panel._act("trace", exposure="x", outcome="y")
    panel._act("open_listing", listing="edges")
    first, second = content(panel)["rows"][:2]
    assert set(first["ends"]) == {"z", "y"}
    assert "fixes the effect of x on y" in first["remarks"]
    assert "fixes" not in str(second["remarks"])
