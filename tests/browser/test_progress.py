"""Slow work shows a bar in its cell, and leaves nothing there."""

import pytest

from .driver import eventually
from .hosts import NOTEBOOK

SLOW = """
import pathlib, time, causal_widget as cw, ipywidgets

def runs(stop):
    while not stop.exists():
        time.sleep(0.05)
        yield {"reference": "a -> b", "estimate": "b -> a"}
    if stop.read_text():
        raise KeyboardInterrupt
"""
CALLS = {
    "a cell": "study = cw.study(runs(stop))",
    "an Output": "display(out := ipywidgets.Output())\nwith out: study = cw.study(runs(stop))",
    "an interruption": "try: cw.study(runs(stop))\nexcept KeyboardInterrupt: pass",
}


@pytest.mark.parametrize("case", CALLS)
def test_the_bar_shows_while_the_work_lasts_and_nothing_stays(notebook, tmp_path, case):
    stop = tmp_path / "stop"
    session = notebook(f"{SLOW}\nstop = pathlib.Path({str(stop)!r})\n{CALLS[case]}", run=False)
    session.page.evaluate("void jupyterapp.commands.execute('notebook:run-all-cells')")
    area = session.page.locator(".jp-Cell-outputArea").first
    try:
        area.get_by_text("runs:").wait_for()
    finally:
        stop.write_text("interrupt" if case == "an interruption" else "")
    session.python("pass")
    eventually(lambda: area.inner_text().strip(), "")
    assert area.locator("[data-mime-type$=stderr]").count() == 0
    if case != "an Output":
        assert area.locator(".jp-OutputArea-child").evaluate("(own) => own.offsetHeight") == 0
        outputs = session.page.evaluate(f"{NOTEBOOK}.model.toJSON().cells[0].outputs")
        assert [output["data"] for output in outputs] == [{"text/plain": ""}]
