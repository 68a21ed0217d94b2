"""Lessons, quizzes and working, and pages that are laid out or coloured as other hosts' are."""

import re
import subprocess
import sys
import tarfile
from pathlib import Path

import nbformat
import pytest

from causal_widget._base.messages import say

from ..support import ROOT
from .driver import Panel, eventually
from .hosts import Session, new_notebook
from .test_basics import BLUE, GREEN, GREY, SACHS, SIX
from .test_frame import is_inside
from .test_kernel import assert_is_still_but_true

DIFFERING = ["x0 – x4", "x0 – x5", "x1 – x3", "x1 – x5", "x2 – x3", "x2 – x4"]


def verdicts(panel):
    return [text[0] for text in panel.root.locator("[data-question] b").all_inner_texts()]


@pytest.mark.parametrize("lang", ["en", "ja"])
def test_a_quiz_is_taken_wrongly_and_then_rightly_by_keyboard_alone(laptop, lang):
    panel = laptop(f"{SIX}, quiz=True, lang={lang!r}")
    keyboard, score = panel.page.keyboard, panel.button(say("ui.score", lang))
    assert {*panel.colours(0).values(), *panel.colours(1).values()} == {GREY}
    assert (panel.legend(), score.is_disabled(), "6" in "".join(panel.titles())) == (
        {},
        True,
        False,
    )

    def tab_to(label, key="Tab"):
        name = "(at) => (at.labels?.[0] ?? at).textContent"
        for _ in range(40):
            keyboard.press(key)
            if panel.root.locator(":focus").evaluate(name) == label:
                return
        pytest.fail(f"{label} cannot be reached")

    def answer(*texts):
        for name, text in zip(("shd", "precision", "recall"), texts, strict=True):
            tab_to(say(f"label.{name}", lang))
            keyboard.type(text)
        keyboard.press("Enter")
        panel.settle()

    panel.root.get_by_role("combobox").first.focus()
    for pair in DIFFERING[1:]:
        tab_to(pair)
        keyboard.press("Space")
    answer("8", "2/6", "0.5")
    assert verdicts(panel) == ["✗", "✗", "✓", "✗"]
    assert [(arc, c) for arc, c in panel.colours(1).items() if c != GREY] == [(("x0", "x4"), GREEN)]
    tab_to(say("ui.show_edges", lang))
    keyboard.press("Enter")
    eventually(lambda: sum(colour != GREY for colour in panel.colours(0).values()), 4)

    tab_to(DIFFERING[0], "Shift+Tab")
    keyboard.press("Space")
    answer("6", "1/3", "0.33")
    assert verdicts(panel) == ["✓"] * 4
    assert (panel.legend()["shd"], score.is_enabled()) == (6, True)
    assert set(panel.colours(1).values()) == {GREY, GREEN, BLUE}
    assert panel.page.evaluate("document.activeElement.closest('.cw-panel') !== null")


@pytest.mark.parametrize("theme", ["Light", "Dark"])
def test_a_hint_draws_its_edges_bold_and_fades_none_that_must_be_counted(laptop, theme):
    panel = laptop("'a -> b -> c -> d', 'a -> b <- c -> d', quiz=True", own_tab=theme == "Dark")
    panel.session.set_theme(theme)
    panel.session.python("panel._act('mark_pair', a='b', b='c')")
    panel.session.python("panel._act('check', shd='1', precision='1/3', recall='2/3')")
    bold = "cy.edges().filter((e) => e.width() > 3).map((e) => e.source().id() + e.target().id())"
    eventually(lambda: panel.cy(bold, 1), ["cb"])
    for side in (0, 1):
        assert {own["opacity"] for own in (*panel.edges(side), *panel.nodes(side).values())} == {1}


def test_a_calculation_has_a_line_for_each_term_and_no_path_is_broken(laptop):
    panel = laptop(SIX)
    panel.button("Score").click()
    panel.dialog.get_by_label("Show the calculation").check()
    panel.dialog.get_by_text("Causal effects", exact=True).click()
    lines = panel.dialog.get_by_role("list", name="SID", exact=True).get_by_role("listitem")
    eventually(lines.count, 16)
    assert lines.first.inner_text().endswith("blocks the causal path x1 → x5 → x2")
    heights = "(paths) => paths.map((path) => path.getBoundingClientRect().height)"
    shown = [h for h in panel.dialog.locator(".cw-path").evaluate_all(heights) if h]
    assert len(shown) > 16
    assert max(shown) < 1.5 * min(shown)


def test_a_click_on_an_edge_marks_its_pair_and_a_quiz_can_be_started_again(laptop):
    panel = laptop("'a -> b -> c', 'a -> b <- c', quiz=True")
    panel.page.mouse.click(*panel.edge_point("c", "b", 1))
    eventually(lambda: [e["source"] for e in panel.edges(0) if e["chosen"]], ["b"])
    assert panel.root.get_by_label("b – c").is_checked()
    assert not panel.root.get_by_role("tooltip").is_visible()
    for label, text in (("SHD", "1"), ("Precision", "50%"), ("Recall", ".5")):
        panel.root.get_by_label(label, exact=True).fill(text)
    panel.button("Check").dblclick(delay=150)
    panel.wait_for_shd(1)
    panel.button("Start again").click()
    eventually(panel.legend, {})
    assert panel.root.get_by_label("SHD", exact=True).input_value() == ""


def test_counts_and_wrong_effects_lead_to_their_edges_and_rankings_draw_curves(laptop):
    panel = laptop("'z -> x -> y; z -> y', [('x', 'y', 0.5), ('y', 'z', 0.2)]")

    def unfold(group):
        panel.button("Score").click()
        panel.dialog.get_by_text(group, exact=True).click()

    unfold("Arrowheads")
    assert "arrowheads that only the estimate has" in panel.dialog.inner_text()
    panel.button("extra arrowheads").click()
    eventually(lambda: (panel.arcs(0), panel.arcs(1)), ({("z", "y")}, {("y", "z")}))
    unfold("Causal effects")
    effects = panel.dialog.get_by_role("group", name="Effects that go wrong").get_by_role("button")
    eventually(effects.count, panel.session.value("panel.comparison.scores('sid')['sid']"))
    panel.button("x on y").click()
    assert "x ← z → y is open" in panel.notices("info").inner_text()
    assert {e["source"] + e["target"] for e in panel.edges(0) if e["opacity"] == 1} == {"zx", "zy"}
    unfold("Weights")
    assert [panel.dialog.get_by_role("img", name=n).is_visible() for n in ("AUPRC", "AUROC")] == [
        True
    ] * 2


def test_in_voila_the_japanese_lesson_has_no_english_and_its_working_follows_the_panel(
    browser, host
):
    with host("voila").open(
        browser, ROOT / "notebooks" / "2_lesson_ja.ipynb", height=3000
    ) as session:
        panel, page = Panel(session), session.page
        Panel(session, 1)
        page.get_by_text("適合率 = TP / (TP + FP) = 2 / (2 + 4) = 0.333").wait_for()
        tool = panel.open_tool("編集")
        panel.copy_button().click()
        panel.choose("削除", "編集")
        tool.get_by_label("始点").fill("x0")
        tool.get_by_label("終点").fill("x4")
        page.keyboard.press("Enter")
        page.get_by_text("適合率 = TP / (TP + FP) = 2 / (2 + 3) = 0.400").wait_for()
        words = set(re.findall(r"[A-Za-z]{3,}", page.locator("#rendered_cells").inner_text()))
        assert words == {"SHD", "Enter"}


HOST_COLOURS = {
    "Colab, dark": {
        "--colab-primary-text-color": "#d5d5d5",
        "--colab-primary-surface-color": "#383838",
    },
    "VS Code, dark": {
        "--vscode-editor-foreground": "#cccccc",
        "--vscode-editor-background": "#1f1f1f",
    },
    "text that matches nothing": {
        "--jp-ui-font-color1": "#eeeeee",
        "--jp-widgets-color": "#eeeeee",
    },
}
LIGHTNESS = """(element) => {
    const light = (colour) => colour.match(/[\\d.]+/g).slice(0, 3).reduce((s, c) => s + c / 3, 0);
    let back = element;
    while (!getComputedStyle(back).backgroundColor.startsWith("rgb(")) back = back.parentElement;
    return [light(getComputedStyle(element).color), light(getComputedStyle(back).backgroundColor)];
}"""


def test_text_and_background_come_from_the_host_as_a_pair(show):
    """JupyterLab stands in, with the variables that each host is known to set."""
    panel = show(SIX)
    panel.open_tool("Adjust")
    panel.button("Score").click()
    texts = ".cw-dialog h2, .cw-picker :is(label, select), .cw-switch label, .cw-swap"
    for host, colours in HOST_COLOURS.items():
        style = ";".join(f"{name}:{colour}" for name, colour in colours.items())
        panel.page.evaluate("(style) => document.documentElement.style = style", style)
        is_dark = host.endswith("dark")
        eventually(lambda: panel.root.get_attribute("data-dark") is not None, is_dark)
        for text, back in (each.evaluate(LIGHTNESS) for each in panel.root.locator(texts).all()):
            assert (text - back if is_dark else back - text) > 140, host
        assert (panel.cy("cy.nodes()[0].style('color')") == "rgb(238,238,238)") == is_dark


def test_in_a_frame_as_high_as_the_notebook_the_dialog_opens_over_its_panel(browser, host):
    """Voilà in such a frame stands in for VS Code."""
    cells = [f"import causal_widget as cw\ncw.ComparePanel({SIX})", "print('\\n' * 300)"]
    voila = host("voila")
    _, address = voila.write(cells)
    with browser.new_context(viewport={"width": 1366, "height": 768}) as context:
        page = context.new_page()
        page.goto(address)  # which signs in
        outer = f'<iframe src="{address}" style="width:1100px;height:7000px"></iframe>'
        page.route("**/outer", lambda route: route.fulfill(content_type="text/html", body=outer))
        page.goto(f"{voila.url}/outer")
        root = page.frame_locator("iframe").locator(".cw-panel")
        root.get_by_role("tab").first.wait_for(timeout=90_000)
        root.get_by_role("button", name="Score").click()
        assert is_inside(root.locator("dialog").bounding_box(), root.bounding_box())
        assert (page.evaluate("scrollY"), root.bounding_box()["height"] < 640) == (0, True)


def test_a_notebook_exported_with_widget_state_shows_a_still_but_true_panel(browser, tmp_path):
    """The scripts that the page would fetch from the web are served from their packages."""
    cell = f"import causal_widget as cw\ncw.ComparePanel({SACHS})"
    nbformat.write(new_notebook([cell]), tmp_path / "a.ipynb")
    packages = "@jupyter-widgets/html-manager@1.0.15", "requirejs@2.3.7"
    for command in (
        [sys.executable, "-m", "nbconvert", "--execute", "--to=html", "a.ipynb"],
        ["npm", "pack", "--silent", *packages],
    ):
        subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    extensions = Path(sys.prefix) / "share" / "jupyter" / "nbextensions"
    scripts = {
        name: (extensions / name / "index.js").read_bytes()
        for name in ("anywidget", "jupyter-cytoscape")
    }
    for name, member in (("html-manager", "dist/embed-amd.js"), ("require", "require.js")):
        with tarfile.open(next(tmp_path.glob(f"*{name}*.tgz"))) as archive:
            scripts[name] = archive.extractfile(f"package/{member}").read()

    def serve(route):
        found = [script for name, script in scripts.items() if name in route.request.url]
        return (
            route.fulfill(content_type="text/javascript", body=found[0]) if found else route.abort()
        )

    with browser.new_context(viewport={"width": 1366, "height": 900}) as context:
        session = Session(context.new_page(), "html", tmp_path / "a.html")
        session.page.route("https://**/*", serve)
        session.page.goto(session.file.as_uri())
        assert_is_still_but_true(Panel(session))
