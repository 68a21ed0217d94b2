"""Photograph the panel in JupyterLab.

python -m scripts.screenshots            the pictures in docs/images
python -m scripts.screenshots FOLDER     every view, theme, language and width, to look over
"""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import product
from pathlib import Path
from typing import Any

from tests.browser.driver import Panel
from tests.browser.hosts import Host, chromium
from tests.support import DATA, ROOT

ALARM = {"truth": f"{DATA}/results/alarm_truth.csv", "PC": f"{DATA}/results/alarm_pc.txt"}
GRAPHS = {"sachs": "cw.examples.sachs()", "alarm": repr(ALARM)}


@contextmanager
def shown(host: Host, browser: Any, graphs: str, width: int) -> Iterator[Panel]:
    cell = f"import causal_widget as cw\npanel = cw.ComparePanel({graphs})\npanel"
    with host.open(browser, [cell], width=width, height=1900 if width < 1000 else 1300) as session:
        yield Panel(session)


def shoot(panel: Panel, path: Path, theme: str = "Light", **traits: object) -> None:
    panel.session.set_theme(theme)
    panel.session.python("\n".join(f"panel.{name} = {value!r}" for name, value in traits.items()))
    panel.page.mouse.move(0, 0)
    panel.page.wait_for_timeout(600)
    (panel.dialog if panel.dialog.is_visible() else panel.root).screenshot(path=path)


def for_the_docs(host: Host, browser: Any, folder: Path) -> None:
    with shown(host, browser, GRAPHS["sachs"], 1300) as panel:
        shoot(panel, folder / "panel.png")
        panel.button("Score").click()
        shoot(panel, folder / "dialog.png")
        panel.page.keyboard.press("Escape")
        panel.open_tab("Leaderboard")
        shoot(panel, folder / "overlay.png", "Dark", view="overlay", estimate="NOTEARS")
        shoot(panel, folder / "matrix.png", view="matrix", estimate="DirectLiNGAM")
        panel.open_tab("Threshold")
        shoot(panel, folder / "matrix.png", threshold=0.1)
    with shown(host, browser, GRAPHS["sachs"], 700) as panel:
        shoot(panel, folder / "japanese.png", lang="ja", estimate="FCI")
    if "alarm" in GRAPHS:
        with shown(host, browser, GRAPHS["alarm"], 1300) as panel:
            shoot(panel, folder / "alarm.png")


def for_review(host: Host, browser: Any, folder: Path) -> None:
    views = ("side_by_side", "overlay", "matrix")
    for (name, graphs), width in product(GRAPHS.items(), (700, 1300)):
        with shown(host, browser, graphs, width) as panel:
            panel.open_tab("Explore")
            for theme, lang, view in product(("Light", "Dark"), ("en", "ja"), views):
                path = folder / f"{name}-{width}-{view}-{theme}-{lang}.png"
                shoot(panel, path, theme, lang=lang, view=view)


def main() -> None:
    folder = Path(sys.argv[1]) if sys.argv[1:] else ROOT / "docs" / "images"
    folder.mkdir(parents=True, exist_ok=True)
    with chromium() as browser, Host("lab") as host:
        (for_review if sys.argv[1:] else for_the_docs)(host, browser, folder)


if __name__ == "__main__":
    main()
