"""From an input in JupyterLab to the frame after its answer is on the page."""

import statistics
from collections.abc import Iterator
from typing import Any

import numpy as np

import causal_widget as cw
from tests.browser.driver import Panel
from tests.browser.hosts import Host, chromium

from .rows import Row, at_most

STEPS = 21

_BARE = """
import ipywidgets as w
slider, label = w.IntSlider(), w.Label("0")
slider.observe(lambda change: setattr(label, "value", str(change.new)), "value")
w.VBox([slider, label.add_class("answer")])
"""
_OURS = "import causal_widget as cw\ncw.ComparePanel(cw.examples.sachs(), estimate={!r})"
# As many rows as the Sachs measurements have, which are not shipped.
_WITH_DATA = """
import numpy as np, pandas as pd, causal_widget as cw
graphs = cw.examples.sachs()
nodes = graphs["truth"].nodes
data = np.random.default_rng(0).normal(size=(7466, len(nodes))).cumsum(axis=1)
cw.ComparePanel(graphs, estimate="PC", data=pd.DataFrame(data, columns=nodes))
"""
_EDGES = "document.querySelectorAll('.custom-widget')[1]._cyreg.cy.edges('[mark = \"-->\"]').length"


def _timed(session: Any, act: str, answer: str) -> float:
    """The seconds until the value of `answer` has changed, and has been painted."""
    session.page.wait_for_timeout(300)
    return session.page.evaluate(f"""async () => {{
        const $ = (selector) => document.querySelector(selector);
        const frame = () => new Promise(requestAnimationFrame);
        const [before, start] = [{answer}, performance.now()];
        {act};
        while ({answer} === before) {{
            if (performance.now() - start > 20000) throw new Error("there was no answer");
            await frame();
        }}
        await frame();
        return (performance.now() - start) / 1000;
    }}""")


def bare_steps(session: Any) -> Iterator[float]:
    session.page.locator(".answer").wait_for()
    press = "$('.noUi-handle').dispatchEvent(new KeyboardEvent('keydown', {key: 'ArrowRight'}))"
    for _ in range(STEPS):
        yield _timed(session, press, "$('.answer').textContent")


def slider_steps(session: Any) -> Iterator[float]:
    """Each step takes at least one edge away."""
    slider = Panel(session).open_tool("Adjust").locator("input[type=range]")
    step = float(slider.get_attribute("step"))
    weights = cw.examples.sachs()["DirectLiNGAM"].edges["weight"].abs()
    for value in np.unique(np.ceil(weights / step))[:STEPS] * step:
        move = (
            f"const s = $('[type=range]'); s.value = {value}; s.dispatchEvent(new Event('input'))"
        )
        yield _timed(session, move, _EDGES)


def edits(session: Any) -> Iterator[float]:
    """Each adds an edge that has to be routed, and is then undone."""
    panel, graphs = Panel(session), cw.examples.sachs()
    tool = panel.open_tool("Edit")
    panel.copy_button().click()
    joined = {frozenset(pair) for pair in cw.edge_table([graphs["truth"], graphs["PC"]]).index}
    nodes = graphs["truth"].nodes
    free = [(a, b) for a in nodes for b in nodes if a < b and {a, b} not in joined]
    for source, target in free[:STEPS]:
        tool.locator("[name=from]").fill(source)
        tool.locator("[name=to]").fill(target)
        yield _timed(session, "$('.cw-edit-form').requestSubmit()", _EDGES)
        panel.button("Undo").click()
        panel.settle()


def rows() -> Iterator[Row]:
    cases = (
        (bare_steps, _BARE),
        (slider_steps, _OURS.format("DirectLiNGAM")),
        (edits, _OURS.format("PC")),
        (edits, _WITH_DATA),
    )
    times = []
    with chromium() as browser, Host("lab") as host:
        for steps, cell in cases:
            with host.open(browser, [cell], width=1366, height=768) as session:
                times.append(statistics.median(steps(session)))
    bare, slider, edit, checked = times
    yield at_most("a step of the threshold on Sachs", slider, "a bare slider and a label", bare, 3)
    yield at_most("an edit on Sachs", edit, "the same", bare, 3)
    yield at_most("the same, with data", checked, "without", edit, 2)
