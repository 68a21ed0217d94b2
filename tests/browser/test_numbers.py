"""Every number says what it holds for, and no two on screen disagree."""

import causal_widget as cw

from .driver import eventually
from .test_basics import SACHS, SIX


def test_the_tables_follow_the_threshold_and_a_swap_keeps_the_thinned_graph(laptop):
    panel = laptop(f"{SACHS}, estimate='DirectLiNGAM'")
    number = panel.open_tool("Adjust").get_by_role("spinbutton")
    number.fill("0.3")
    number.press("Enter")
    panel.wait_for_shd(16)
    assert "|weight| > 0.3" in panel.root.locator(".cw-total").inner_text()
    tool = panel.open_tool("Graphs", "Leaderboard")
    assert tool.locator(".cw-chosen td").nth(1).inner_text() == "16"
    assert "|weight| > 0.3" in tool.inner_text()
    panel.open_tool("Graphs", "Distances")
    panel.button("Swap the reference and the estimate").click()
    eventually(lambda: panel.titles()[0].split(" · ")[:2], ["DirectLiNGAM", "|weight| > 0.3"])
    assert (panel.legend()["shd"], tool.locator('[aria-pressed="true"]').inner_text()) == (16, "16")
    assert panel.session.value("panel.threshold") == 0.3
    panel.open_tool("Adjust").get_by_role("button", name="Keep all edges").first.click()
    panel.wait_for_shd(36)


def test_the_best_threshold_can_be_read_off_clicked_and_stepped_from(laptop):
    panel = laptop(f"{SACHS}, estimate='DirectLiNGAM'")
    graphs, tool = cw.examples.sachs(), panel.open_tool("Adjust")
    curve = cw.threshold_curve(graphs["truth"], graphs["DirectLiNGAM"])
    plot, number = tool.locator(".cw-plot svg"), tool.get_by_role("spinbutton")
    box = plot.bounding_box()
    assert (box["width"] > 280, box["height"] > 200, plot.locator("circle").count()) == (
        True,
        True,
        2,
    )
    plot.hover(position={"x": box["width"] * 0.7, "y": 50})
    threshold, shd = tool.locator(".cw-read-out").inner_text().splitlines()[:2]
    panel.page.mouse.down()
    panel.page.mouse.up()
    eventually(number.input_value, threshold.removeprefix("> "))
    assert shd == f"SHD {panel.legend()['shd']}"
    tool.get_by_role("button", name=f"Best F1: {curve['f1'].max():.3f}").click()
    eventually(lambda: panel.session.value("panel.comparison.f1"), curve["f1"].max())
    tool.get_by_role("button", name="Best SHD").click()
    panel.wait_for_shd(curve["shd"].min())
    before = float(number.input_value())
    number.press("ArrowUp")
    eventually(lambda: round(panel.session.value("panel.threshold") - before, 6), 0.01)


def test_the_dialog_names_its_level_and_its_words_are_true_there(laptop):
    panel = laptop(SIX)
    for label, says_reversed in (("CPDAG", True), ("skeleton", False), ("exact", True)):
        panel.choose(label)
        assert panel.root.locator(".cw-total").inner_text().startswith(label)
        panel.button("Score").click()
        panel.dialog.get_by_label("Show the calculation").check()
        assert f"Level: {label}" in panel.dialog.inner_text()
        assert ("reversed ones included" in panel.dialog.inner_text()) == says_reversed
        assert panel.dialog_scores()["shd"] == str(panel.legend()["shd"])
        panel.page.keyboard.press("Escape")


def test_with_the_switch_off_a_disagreement_still_never_looks_like_agreement(laptop):
    panel = laptop(SIX)
    panel.choose("overlay")
    key, switch = panel.root.locator(".cw-key"), panel.root.get_by_label("Highlight differences")
    faint = {(e["source"], e["target"]) for e in panel.edges(0) if e["opacity"] < 1}
    assert ("faint" in key.inner_text(), faint) == (True, {("x1", "x5"), ("x4", "x2")})
    switch.click()
    eventually(
        key.inner_text, "Solid: in both. Dashed: only in estimate. Dotted: only in reference."
    )
    dashes = {(e["source"], e["target"]): e["dash"] for e in panel.edges(0) if e["opacity"] == 1}
    assert {arc for arc, dash in dashes.items() if not dash} == {("x1", "x4"), ("x5", "x2")}
    assert (len(dashes), dashes["x1", "x3"] != dashes["x0", "x4"]) == (10, True)
    panel.choose("matrix")
    fills = "(cells) => cells.map((c) => c.dataset.count + getComputedStyle(c).backgroundColor)"
    looks = set(panel.root.locator(".cw-cell").evaluate_all(fills))
    assert len(looks) == len({look[2:] for look in looks}) == 3
