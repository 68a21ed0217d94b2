"""What each notebook says is what its output shows.

Each sentence is quoted above the assertions that bear it out. A notebook has one test, so that it
is run only once.
"""

from itertools import pairwise

import nbformat
import numpy as np
import pytest
from nbclient.exceptions import CellExecutionError

import causal_widget as cw

from .notebook_runs import NOTEBOOKS, RunNotebook, after_running, run_with_test
from .panels import sent
from .support import ROOT

pytestmark = pytest.mark.slow


def arcs(graph):
    return {(e.source, e.target) for e in graph.edges.itertuples() if e.mark == "-->"}


def pairs(table):
    return {frozenset(ends) for ends in zip(table.source, table.target, strict=True)}


def pair(a, b):
    return frozenset((a, b))


def with_status(comparison, status):
    return pairs(comparison.edges[comparison.edges.status == status])


def edit(panel, change, *edges, side="estimate"):
    """Do what a student does with the Edit tool."""
    panel._act("start_editing", side=side)
    for source, target in edges:
        panel._act("edit", change=change, source=source, target=target)
    return panel.comparison


@after_running("1_quick_start")
def test_only_notears_beats_the_empty_graph_on_sachs(nb):
    nb.says("A 1 in row i and column j is the edge xi → xj.")
    assert arcs(nb.c.reference) == {(f"x{i}", f"x{j}") for i, j in np.argwhere(nb.B_true)}

    nb.says("The 20-edge Sachs protein network, and what five algorithms learn")
    board = nb.output_of("cw.leaderboard")
    assert (len(nb.sachs["truth"].edges), len(board)) == (20, 5)

    nb.says("DirectLiNGAM is dense")
    assert len(nb.sachs["DirectLiNGAM"].edges) > 2 * 20

    nb.says("Only NOTEARS beats it.")
    assert list(board.index[board.shd < board.shd_empty]) == ["NOTEARS"]


@after_running("2_lesson", "2_lesson_ja")
def test_the_first_lessons_answers_are_what_its_panel_shows(nb):
    def after(change, *edges):
        """Return the comparison after these edits, and then press Reset."""
        found = edit(nb.panel, change, *edges)
        nb.panel._act("reset")
        return found

    start = nb.panel.comparison
    nb.says("Eight cells differ", "値が違うセルは 8 個です。")
    assert nb.wrong_cells.sum() == 8

    nb.says("*pairs* that differ, which gives 6.", "*ノードペア*を数えるので、6 になります。")
    assert nb.wrong_pairs.sum() == start.shd == 6

    nb.says("because both graphs have six edges", "どちらのグラフもエッジが 6 本だからです。")
    assert nb.tp + nb.fp == nb.tp + nb.fn == 6

    nb.answers("Precision rises to 2/5. Recall stays at 2/6", "適合率が 2/5 に上がります。")
    found = after("delete", ("x0", "x4"))
    assert (found.precision, found.recall) == pytest.approx((2 / 5, 2 / 6))

    nb.answers(
        "SHD falls by 1. TP rises by 1, and FP and FN each fall by 1.",
        "SHD が 1 減ります。TP は 1 増え、FP と FN は 1 ずつ減ります。",
    )
    scores = after("reverse", ("x5", "x1")).scores(["shd", "tp", "fp", "fn"])
    assert scores == {"shd": 5, "tp": nb.tp + 1, "fp": nb.fp - 1, "fn": nb.fn - 1}

    nb.answers("Keep x1 → x4 and x5 → x2. Recall is still 2/6.", "x1 → x4 と x5 → x2 だけを残し")
    found = after("delete", *arcs(nb.estimate) - {("x1", "x4"), ("x5", "x2")})
    assert (found.precision, found.recall) == pytest.approx((1, 2 / 6))

    nb.answers(
        "SHD is 6 again, and accuracy rises from 0.778 to 0.833.",
        "SHD は同じ 6 で、正解率は 0.778 から 0.833 に上がります。",
    )
    empty = after("delete", *arcs(nb.estimate))
    accuracies = [round(each.scores("accuracy")["accuracy"], 3) for each in (start, empty)]
    assert (empty.shd, accuracies) == (6, [0.778, 0.833])

    nb.answers("A cycle, such as x0 → x4 → x5 → x0.", "x0 → x4 → x5 → x0 などの閉路です。")
    found = edit(nb.panel, "add", ("x4", "x5"))
    assert set(pairwise(["x0", "x4", "x5", "x0"])) <= arcs(found.estimate)
    assert "x4 → x5" in sent(nb.panel, "tool")["cycle"]


@after_running("3_which_algorithm")
def test_lingam_ranks_first_under_uniform_noise_given_enough_rows(nb):
    nb.says("The columns are standardized")
    assert np.allclose(nb.data.std(), 1, atol=0.01)

    nb.says("With uniform noise DirectLiNGAM is best: it has the lowest mean rank")
    assert nb.ranks["rank"].idxmin() == "DirectLiNGAM"
    assert nb.ranks.attrs["p_value"] < 0.05

    nb.says("wins alone on 27 of the 60 data sets, against 10 for PC and 3 for GES.")
    assert len(nb.runs) == 3 * 60
    assert nb.ranks.wins.to_dict() == {"DirectLiNGAM": 27, "PC": 10, "GES": 3}

    nb.says("Its lead needs enough rows: with 50 it is about level with PC.")
    means = nb.study.summary(["rows", "method"])["shd_cpdag", "mean"].unstack()
    lead = means["PC"] - means["DirectLiNGAM"]
    assert abs(lead[50]) < 0.5
    assert min(lead[200], lead[1000]) > 1


@after_running("4_two_groups")
def test_the_regions_differ_in_two_weights_and_not_in_the_unstable_edge(nb):
    nb.says("no p-value can be below 0.02.")
    nb.says("The test finds that the weights differ, and not the structure.")
    assert nb.test.weight_p_value == pytest.approx(0.02)
    assert nb.test.p_value > 0.05

    nb.says("The regions differ by more than noise in just the two weights that we changed.")
    edges = nb.test.edges.set_index(["source", "target"])
    changed = edges[edges.weight_p_value <= 0.05]
    assert set(changed.index) == {("price", "sales"), ("advertising", "sales")}

    nb.says("Every region has both of those edges")
    assert all(set(changed.index) <= arcs(graph) for graph in nb.test.graphs.values())

    nb.says("Only the south's graph lacks visits → calls")
    weak = "visits", "calls"
    assert [name for name, graph in nb.test.graphs.items() if weak not in arcs(graph)] == ["south"]

    nb.says(
        "The weak edge from visits to calls comes and goes within the south itself: 57% of its "
        "resamples join the pair, against 100% for each of the other four edges."
    )
    assert nb.south.index.equals(nb.data.index[nb.data.region == "south"])
    joined = nb.stable.edges.set_index(["source", "target"]).adjacency
    assert joined[weak] == pytest.approx(0.57)
    assert [joined[arc] for arc in arcs(nb.test.graphs["south"])] == [1, 1, 1, 1]


@after_running("5_settings")
def test_no_alpha_is_best_at_both_sizes_and_edits_reach_the_next_run(nb):
    nb.says("all drawn from one known model and standardized.")
    assert np.allclose(nb.data.std(), 1, atol=0.01)

    means = nb.by_alpha.summary(["rows", "alpha"]).xs("mean", axis=1, level=1)
    small, large = means.loc[50], means.loc[2000]
    nb.says("With 50 rows PC mostly misses edges, and the largest alpha, 0.3, makes the fewest")
    assert small.removed.sum() > 10 * small.added.sum()
    assert small.shd.idxmin() == 0.3

    nb.says("With 2,000 rows it misses none, so a large alpha only adds false edges.")
    assert not large.removed.any()
    nb.says("No alpha is best at both sizes.")
    assert large.shd.idxmax() == 0.3

    nb.says("The panel marks with ✗ the one arrow of PC's that does.")
    assert len(nb.tiers.violations(nb.alone)) == 1

    nb.says(
        "the resamples agree least on age – pressure and weight – pressure, and those are the "
        "pairs where a run draws an arrow backwards."
    )
    shaky = {pair("age", "pressure"), pair("weight", "pressure")}
    assert pairs(nb.stable.edges.query("adjacency > 0.5").nsmallest(2, "share")) == shaky
    alone, with_tiers = (cw.compare(nb.truth, graph) for graph in nb.panel.graphs.values())
    assert with_status(alone, "reversed") | with_status(with_tiers, "reversed") == shaky

    nb.says("The tiers alone take this run from three errors to one")
    assert nb.output_of("cw.leaderboard").shd.to_dict() == {"PC alone": 3, "PC with tiers": 1}

    nb.says("Reverse pressure → weight. The next run must then have weight → pressure, and its SHD")
    edit(nb.panel, "reverse", ("pressure", "weight"))
    nb.output_of("panel.add")
    assert nb.panel.estimate == "PC after edit 1"
    assert nb.output_of("cw.leaderboard").shd[nb.panel.estimate] == 0

    nb.says("an edge that you deleted is forbidden.")
    edit(nb.panel, "delete", ("lipids", "risk"))
    nb.output_of("panel.add")
    assert nb.panel.estimate == "PC after edit 2"
    assert arcs(nb.panel.comparison.estimate) == arcs(nb.truth) - {("lipids", "risk")}


@after_running("6_hidden_causes")
def test_fci_finds_the_hidden_cause_that_pc_takes_for_an_effect(nb):
    hidden = pair("lipids", "pressure")
    pc, fci = (cw.compare(nb.truth, nb.results[name], level="pag") for name in ("PC", "FCI"))

    nb.says("FCI recovers the truth's PAG, and its `lipids <-> pressure` points to the cause")
    assert fci.shd == 0
    assert pairs(nb.results["FCI"].edges.query("mark == '<->'")) == {hidden}

    nb.says("PC joins the same pairs, but draws that one as a direct effect")
    assert pairs(nb.results["PC"].edges) == pairs(nb.results["FCI"].edges)
    assert hidden in map(frozenset, arcs(nb.results["PC"]))

    nb.says("and gets two more edges wrong with it.")
    assert len(pairs(pc.edges.query("status != 'same'")) - {hidden}) == 2


@after_running("7_time_series")
def test_a_short_look_back_loses_the_slow_effect(nb):
    nb.says("That table is unfair to both. Sun and heat move together within one step")
    for run in nb.runs.values():
        assert with_status(cw.compare(nb.truth, run), "changed") == {pair("sun(t)", "heat(t)")}

    nb.says("Looking back four steps recovers the truth's class, and the spare lag adds no false")
    assert cw.compare(nb.truth, nb.runs["4 steps"], level="cpdag").shd == 0

    nb.says("Looking back one step is right at lags 0 and 1.")
    assert nb.output_of(".breakdown(").shd.to_dict() == {0: 0, 1: 0, 3: 1}

    nb.says("it is lost, so the summary has no edge from rain to the river.")
    assert with_status(nb.output_of('level="summary"'), "removed") == {pair("rain", "river")}


@after_running("8_expert_and_learned")
def test_the_missing_edge_spoils_the_minimal_sets_and_not_sids_adjustment(nb):
    nb.says("DirectLiNGAM misses both, and draws two false edges into sleep.")
    assert arcs(nb.expert) - arcs(nb.learned) == {("age", "pressure"), ("weight", "sleep")}
    assert [target for _, target in arcs(nb.learned) - arcs(nb.expert)] == ["sleep", "sleep"]

    nb.says("can be trusted for the effect of diet on weight, and not for that of exercise on")
    effect = nb.c.effect()
    assert nb.c.effect("diet", "weight").valid == (True, True)
    assert effect.valid == (False, False)

    nb.says("The effect of exercise on pressure is not in that list")
    assert "pressure on exercise" in nb.c.explain("sid")
    assert "exercise on pressure" not in nb.c.explain("sid")

    nb.says("The learned graph has the right parents of exercise, age and income")
    for graph in (nb.expert, nb.learned):
        assert {a for a, b in arcs(graph) if b == "exercise"} == {"age", "income"}

    nb.says("The learned graph's are {diet} and {income}, and both leave age out.")
    assert set(effect.estimate_sets) == {("diet",), ("income",)}

    nb.says("putting back either one lowers SID, while removing an extra edge alone even raises")
    repairs, sid = nb.c.repairs(), nb.c.scores("sid")["sid"]
    assert repairs.query("status == 'removed'").sid.max() < sid
    assert repairs.query("status == 'added'").sid.min() > sid

    nb.says("since it alone decides whether a minimal set must hold age.")
    mended = cw.compare(nb.expert, nb.learned.edit(add="age -> pressure")).effect()
    assert all(mended.valid)
    assert all("age" in each for each in mended.estimate_sets)

    nb.says("starts with any pair that moves its estimate. Here none does")
    nb.panel._act("open_listing", listing="edges")
    assert "No single difference moves" in str(sent(nb.panel, "tool"))


@after_running("9_which_graph")
def test_the_data_refute_the_guess_and_cannot_refute_impossible_directions(nb):
    table = nb.check.table
    nb.says("The data refute our guess: they contradict four of its five independences.")
    assert table.loc["guess", ["contradicted", "independences"]].tolist() == [4, 5]

    nb.says("the two should then be unrelated. They are not.")
    contradicted = nb.check.claims.query("graph == 'guess' and verdict == 'contradicted'")
    assert pair("bmi", "disease") in pairs(contradicted[contradicted.given.isin([("sugar",)])])

    nb.says("They contradict neither learned graph")
    assert table.contradicted[["PC", "LiNGAM"]].tolist() == [0, 0]

    nb.says("Both learners give 0, because they draw disease → bmi.")
    assert nb.output_of("columns = [").query("graph != 'guess'").estimate.tolist() == [0, 0]
    assert all(("disease", "bmi") in arcs(graph) for graph in nb.learned.values())

    nb.says("the graphs still have no contradiction, and one unit of body mass index adds 8 to 10")
    effects = nb.recheck.effect("bmi", "disease")
    assert not nb.recheck.table.contradicted.any()
    assert (round(effects.estimate.min()), round(effects.estimate.max())) == (8, 10)

    nb.says("PC has four rows because it leaves open the directions among bmi, bp and sugar.")
    undirected = pairs(nb.informed["PC with tiers"].edges.query("mark == '---'"))
    assert (effects.graph == "PC with tiers").sum() == 4
    assert undirected == {pair("bmi", "bp"), pair("bmi", "sugar"), pair("bp", "sugar")}


@after_running("10_lesson_data", "10_lesson_data_ja")
def test_the_second_lessons_answers_and_replies_are_what_its_panels_show(nb):
    check_the_exercises_on_rows_and_alpha(nb)
    check_the_exercises_on_directions_and_hidden_causes(nb)
    check_the_puzzle(nb)


def shown_at(nb, control, values):
    """Move one of the lesson's controls, and return what the panel compares at each value."""
    found = []
    for value in values:
        nb.controls[control].value = value
        found.append(nb.panel.comparison)
    return found


def check_the_exercises_on_rows_and_alpha(nb):
    by_rows = shown_at(nb, "rows", nb.controls["rows"].options)
    nb.answers("Recall rises to 1: more rows help.", "再現率は 1 まで上がります。")
    recalls = [each.recall for each in by_rows]
    assert recalls == sorted(recalls)
    assert 0 < recalls[0] < recalls[-1] == 1

    nb.answers("The two weak edges come last.", "最後に見つかるのは、弱い 2 本のエッジです。")
    last = [each for each in by_rows if each.recall < 1][-1]
    assert with_status(last, "removed") == {pair(a, b) for a, b, size in nb.edges if size <= 0.3}

    nb.answers("Precision stays high throughout", "適合率は高いままです。")
    assert min(each.precision for each in by_rows) > 0.85

    nb.again.click()  # An exercise starts from the sample that its answer describes.
    nb.choice.value = 1
    nb.answers(
        "Not in this sample. α = 0.05 finds one more true edge at no cost, but 0.2, which finds "
        "them all, also lets in a false one, and 0.5 lets in five.",
        "この標本ではできません。α = 0.05 なら、誤りなしで真のエッジが 1 本増えます。しかし、"
        "すべて見つかる 0.2 では誤ったエッジが 1 本、0.5 では 5 本入ります。",
    )
    alphas = nb.controls["alpha"].options
    errors = [each.scores(["removed", "added"]) for each in shown_at(nb, "alpha", alphas)]
    missed_and_false = {a: tuple(each.values()) for a, each in zip(alphas, errors, strict=True)}
    assert missed_and_false == {0.001: (2, 0), 0.01: (2, 0), 0.05: (1, 0), 0.2: (0, 1), 0.5: (0, 5)}


def check_the_exercises_on_directions_and_hidden_causes(nb):
    nb.choice.value = 2
    nb.answers("so PC cannot tell them apart.", "PC には区別できません。")
    chain = {pair(a, b) for a, b, _ in nb.edges[:2]}
    for each in shown_at(nb, "rows", [3000, 10000]):
        assert with_status(each, "changed") == chain

    nb.answers("and there PC is right.", "レベル CPDAG では、PC は正解です。")
    nb.panel.level = "cpdag"
    assert [each.shd for each in shown_at(nb, "rows", [3000, 10000])] == [0, 0]

    nb.choice.value = 3
    uniform, exponential, normal = shown_at(nb, "noise", ["uniform", "exponential", "normal"])
    nb.answers("exponential noise it finds every direction.", "すべての向きが当たります。")
    assert uniform.shd == exponential.shd == 0

    nb.answers("it only guesses, and adds false edges too.", "誤ったエッジも増えます。")
    assert with_status(normal, "reversed")
    assert with_status(normal, "added")

    nb.choice.value = 4
    nb.answers(
        "Both draw an edge that is not there, and more rows do not remove it.",
        "どちらも存在しないエッジを描き、そのエッジは行数を増やしても消えません。",
    )
    confounded = pair(*(effect for _, effect, _ in nb.edges[3:5]))
    for learner in nb.controls["learner"].options:
        nb.controls["learner"].value = learner
        for each in shown_at(nb, "rows", [3000, 10000]):
            assert confounded in with_status(each, "added")


def check_the_puzzle(nb):
    right, lacks_one, has_one_more = nb.verdicts
    nb.answers(
        "Right. The data contradict none of its independences and support all of its edges, and "
        "its BIC is the lowest.",
        "正解です。データと矛盾する独立性はなく、どのエッジもデータに支持されています。",
    )
    nb.answers("It lacks a true edge, so the data contradict it.", "データと矛盾します。")
    nb.answers("It has one needless edge, marked with ?.", "エッジが 1 本余分です。")

    # The two lessons have the same code for the puzzle, so one of them tries every number.
    numbers = range(201) if nb.panel.lang == "en" else range(3)
    winners = []
    for number in [*map(str, numbers), "", "ｓ２４－００１"]:
        check, (true, lacking, padded) = nb.puzzle(number)
        table = check.table
        assert table.loc[true, ["contradicted", "unsupported"]].tolist() == [0, 0], number
        assert table.bic.idxmin() == true, number
        assert table.contradicted[lacking] > 0, number
        assert table.loc[padded, ["contradicted", "unsupported"]].tolist() == [0, 1], number
        assert table.edges[padded] == table.edges[true] + 1, number
        assert "BIC is left out" not in check._repr_html_(), number
        winners.append(true)
    assert max(map(winners.count, "ABC")) < 5 + len(winners) / 2.5

    nb.student.value = "7"
    for name, verdict in zip(nb.puzzle("7")[1], (right, lacks_one, has_one_more), strict=True):
        nb.guess.value = name
        assert nb.reply.value == verdict


def test_both_languages_draw_their_puzzles_with_the_same_code():
    def code_in(name):
        source = nbformat.read(ROOT / "notebooks" / f"{name}.ipynb", 4).cells[4].source
        return source[source.index("def marked_pairs") : source.index("def new_puzzle")]

    assert code_in("10_lesson_data") == code_in("10_lesson_data_ja")


def test_every_notebook_is_run_by_exactly_one_test():
    tested = [name for each in globals().values() for name in getattr(each, "notebooks", ())]
    assert sorted(tested) == sorted(path.stem for path in NOTEBOOKS)


def test_a_sentence_that_the_notebook_lacks_is_caught():
    with pytest.raises(AssertionError, match="Only PC beats it"):
        RunNotebook(ROOT / "notebooks" / "1_quick_start.ipynb", {}).says("Only PC beats it.")


def test_a_value_that_goes_against_its_sentence_is_caught(tmp_path):
    cells = [
        nbformat.v4.new_markdown_cell("The columns are standardized"),
        nbformat.v4.new_code_cell("import numpy\ndata = numpy.array([0, 10])"),
    ]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), tmp_path / "raw.ipynb")
    test = test_lingam_ranks_first_under_uniform_noise_given_enough_rows.in_kernel
    with pytest.raises(CellExecutionError, match="AssertionError"):
        run_with_test(tmp_path / "raw.ipynb", test)
