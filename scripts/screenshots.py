"""Photograph the panel in JupyterLab, on a 1366×768 screen.

python -m scripts.screenshots            the pictures in docs/images
python -m scripts.screenshots FOLDER     every tool in each theme and language, to look over
"""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import causaldata

import causal_widget as cw
from causal_widget._base.messages import say
from tests.browser.driver import Panel
from tests.browser.hosts import Host, chromium
from tests.browser.test_frame import LARGE
from tests.support import ROOT

SACHS = "cw.examples.sachs()"
_COMMON = "sun(t-1) -> sun(t) -> heat(t); heat(t-1) -> heat(t); rain(t-1) -> river(t)"
LAGGED = {
    "truth": f"{_COMMON}; rain(t-2) -> river(t); rain(t-1) -> heat(t)",
    "estimate": f"{_COMMON}; rain(t-2) -> heat(t); river(t-1) -> river(t)",
}


@contextmanager
def shown(host: Host, browser: Any, arguments: str, setup: str = "") -> Iterator[Panel]:
    cell = f"import causal_widget as cw, numpy as np\n{setup}\npanel = cw.ComparePanel({arguments})"
    with host.open(browser, [f"{cell}\npanel"], width=1366, height=768) as session:
        session.page.evaluate("jupyterapp.shell.expandLeft()")
        yield Panel(session)


def shoot(panel: Panel, path: Path, theme: str = "Light", **traits: object) -> None:
    panel.session.set_theme(theme)
    panel.session.python("\n".join(f"panel.{name} = {value!r}" for name, value in traits.items()))
    panel.root.evaluate("(root) => root.scrollIntoView()")
    panel.page.mouse.move(0, 0)
    panel.page.wait_for_timeout(600)
    (panel.dialog if panel.dialog.is_visible() else panel.root).screenshot(path=path)


def for_the_docs(host: Host, browser: Any, folder: Path) -> None:
    with shown(host, browser, SACHS) as panel:
        shoot(panel, folder / "panel.png")
        panel.button("Score").click()
        shoot(panel, folder / "dialog.png")
        panel.page.keyboard.press("Escape")
        panel.open_tool("Graphs", "Leaderboard")
        shoot(panel, folder / "overlay.png", "Dark", view="overlay", estimate="NOTEARS")
        panel.open_tool("Adjust")
        shoot(panel, folder / "matrix.png", view="matrix", estimate="DirectLiNGAM", threshold=0.1)
        panel.open_tool("Differences")
        shoot(panel, folder / "japanese.png", view="side_by_side", lang="ja", estimate="FCI")
    with shown(host, browser, "cw.examples.random_pair(seed=1), quiz=True") as panel:
        panel.root.get_by_role("checkbox", name="–").first.click()
        for label, text in (("SHD", "3"), ("Precision", "3/5"), ("Recall", "1/2")):
            panel.root.get_by_label(label, exact=True).fill(text)
        panel.button("Check").click()
        shoot(panel, folder / "quiz.png")
    with shown(host, browser, "graphs", LARGE.format(size=200)) as panel:
        shoot(panel, folder / "large.png")
    with shown(host, browser, f"{LAGGED}, level='cpdag'") as panel:
        shoot(panel, folder / "time.png")
    for lang in ("en", "ja"):
        for_a_readme(host, browser, folder, lang)
        of_a_document(browser, folder, lang)


def for_a_readme(host: Host, browser: Any, folder: Path, lang: str) -> None:
    """The panel that ends the code of each question."""
    ending = "" if lang == "en" else f"_{lang}"
    readme = (ROOT / f"README{ending.replace('_', '.')}.md").read_text("utf-8")
    setup = ""
    blocks = re.findall(
        r"```python\n(.*?)cw.ComparePanel\(([^\n]*?)\)(?:  #[^\n]*)?\n```", readme, re.S
    )
    for name, (code, arguments) in zip(
        ("study", "groups", "effect", "check", "stability"), blocks[1:], strict=True
    ):
        setup += code
        with shown(host, browser, arguments, setup) as panel:
            if name == "effect":
                labels = (say(f"ui.{key}", lang) for key in ("tool_differences", "listing_effect"))
                tool, ends = panel.open_tool(*labels), re.findall(r'effect\("(.*)", "(.*)"\)', code)
                for role, node in zip(("exposure", "outcome"), ends[0], strict=True):
                    tool.get_by_label(say(f"ui.{role}", lang)).select_option(label=node)
                    panel.settle()
            if name == "check":
                tool = panel.open_tool(say("ui.tool_differences", lang))
                tool.locator(".cw-row").first.click()
                panel.root.locator(".cw-pair-plot").last.wait_for()
            shoot(panel, folder / f"{name}{ending}.png")


def of_a_document(browser: Any, folder: Path, lang: str) -> None:
    """The first screen of a review of what quitting smoking does to weight."""
    names = {"qsmk": "quit", "wt82_71": "gain", "wt71": "weight", "smokeyrs": "years"}
    data = causaldata.nhefs_complete.load_pandas().data.rename(columns=names)
    common = "quit -> gain; age -> quit; age -> gain; sex -> quit; age -> years; sex -> weight"
    graphs = {
        "expert": f"{common}; sex -> years -> quit; sex -> gain; weight -> gain",
        "mine": f"{common}; sex -> years; gain -> weight",
    }
    panel = cw.ComparePanel(graphs, data=data, lang=lang)
    panel._act("trace", exposure="quit", outcome="gain")
    reason = {"en": "It was measured first.", "ja": "先に測定されているため。"}[lang]
    panel._act("settle", ends=["weight", "gain"], marks="-->", reason=reason, onward=False)
    panel._act("settle", ends=["age", "years"], marks="-->", reason="", onward=False)
    title = {"en": "Does quitting smoking lead to weight gain?", "ja": "禁煙すると体重は増えるか"}
    with TemporaryDirectory() as scratch:
        panel.save(path := Path(scratch, "review.html"), title=title[lang])
        with browser.new_context(viewport={"width": 1020, "height": 960}) as context:
            page = context.new_page()
            page.goto(path.as_uri())
            bottom = page.locator("section table").first.evaluate(
                "(t) => t.getBoundingClientRect().bottom"
            )
            page.set_viewport_size({"width": 1020, "height": round(bottom) + 12})
            page.screenshot(
                path=folder / ("document.png" if lang == "en" else f"document_{lang}.png")
            )
    panel.close()


def for_review(host: Host, browser: Any, folder: Path) -> None:
    tools = [(tool, None) for tool in ("differences", "adjust", "edit", "save")]
    tools += [("graphs", part) for part in ("files", "leaderboard", "distances", "edges")]
    for lang in ("en", "ja"):
        with shown(host, browser, f"{SACHS}, estimate='DirectLiNGAM', lang={lang!r}") as panel:
            for theme, (tool, section) in product(("Dark", "Light"), tools):
                label = section and say(f"ui.section_{section}", lang)
                panel.open_tool(say(f"ui.tool_{tool}", lang), label)
                shoot(panel, folder / f"{lang}-{theme}-{section or tool}.png", theme)


def main() -> None:
    folder = Path(sys.argv[1]) if sys.argv[1:] else ROOT / "docs" / "images"
    folder.mkdir(parents=True, exist_ok=True)
    with chromium() as browser, Host("lab") as host:
        (for_review if sys.argv[1:] else for_the_docs)(host, browser, folder)


if __name__ == "__main__":
    main()
