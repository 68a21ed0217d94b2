"""From running a cell in JupyterLab to the frame after both views hold every edge.

Each run has a new page and kernel. Imports and making the matrices are not timed; whatever either
side loads on first use is.
"""

import statistics
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tests.browser.hosts import NOTEBOOK, Host, chromium

from .rows import Row, at_most, faster

RUNS = 5

_SETUP = f"""
import sys
sys.path.insert(0, {str(Path(__file__).parent.parent)!r})
import ipycytoscape, ipywidgets, networkx as nx
from benchmarks.graphs import dags
from causal_widget import ComparePanel
"""
_OURS = "panel = ComparePanel(dict(zip('ABC', graphs)))\npanel", "panel.estimate = 'C'"
# What the button "Whole graph" does.
_WHOLE = _OURS[0].replace("\npanel", "\npanel._act('show_whole', whole=True)\npanel"), _OURS[1]
_STOCK = (
    """
def fill(view, matrix):
    graph = nx.empty_graph(matrix.shape[0], nx.DiGraph)
    graph.add_edges_from(zip(*(index.tolist() for index in matrix.nonzero())))
    view.graph.add_graph_from_networkx(graph, directed=True)

views = [ipycytoscape.CytoscapeWidget(cytoscape_layout={"name": "dagre"}) for _ in range(2)]
for view, matrix in zip(views, graphs):
    fill(view, matrix)
ipywidgets.HBox(views)
""",
    "views[1].graph.clear()\nfill(views[1], graphs[2])",
)
# `arc` is an edge that only the graph being waited for has.
_TIME_CELL = f"""async ([cell, edges, arc]) => {{
    const frame = () => new Promise(requestAnimationFrame);
    const number = (node) => node.id().replace("x", "");
    const drawn = () => {{
        const views = [...document.querySelectorAll(".custom-widget")].map((v) => v._cyreg?.cy);
        const full = (cy) => cy && (edges ? cy.edges().length === edges : cy.edges().length);
        const isArc = (e) => `${{number(e.source())}} ${{number(e.target())}}` === arc;
        const title = document.querySelectorAll(".cw-title b")[1]?.textContent;
        if (title && title !== "BC"[cell]) return false;
        return views.length === 2 && views.every(full) && (!arc || views[1].edges().some(isArc));
    }};
    {NOTEBOOK}.content.activeCellIndex = cell;
    const start = performance.now();
    jupyterapp.commands.execute("notebook:run-cell");
    while (!drawn()) {{
        if (performance.now() - start > 90000) throw new Error("nothing was drawn");
        await frame();
    }}
    await frame();
    await frame();
    return (performance.now() - start) / 1000;
}}"""


def _times(host: Host, browser: Any, cells: tuple[str, str], nodes: int) -> list[float]:
    """The first paint, and the switch to another estimate."""
    with host.open(browser, cells, run=False) as session:
        session.python(f"{_SETUP}\ngraphs = dags({nodes}, {2 * nodes}, estimates=2)")
        new = session.value("'%d %d' % next(zip(*(graphs[2] > graphs[1]).nonzero()))")
        session.page.wait_for_timeout(2000)
        edges, arc = (0, "") if cells is _OURS else (2 * nodes, new)
        first = session.page.evaluate(_TIME_CELL, [0, edges, ""])
        session.page.wait_for_timeout(2000)
        return [first, session.page.evaluate(_TIME_CELL, [1, edges, arc])]


def rows() -> Iterator[Row]:
    cases = (_OURS, 200), (_WHOLE, 200), (_STOCK, 200), (_OURS, 5000)
    # At the default limit on messages per second, the server drops the stock widgets' updates.
    unlimited = ["--ZMQChannelsWebsocketConnection.iopub_msg_rate_limit=0"]
    with chromium() as browser, Host("lab", flags=unlimited) as host:
        runs = [[_times(host, browser, *case) for case in cases] for _ in range(RUNS)]
    ours, whole, stock, large = (
        [statistics.median(times) for times in zip(*case, strict=True)]
        for case in zip(*runs, strict=True)
    )
    peer = "two stock ipycytoscape widgets"
    for how, times, goals in (("as opened", ours, (8, 30)), ("all drawn", whole, (5, 20))):
        work = f"first paint, 200 nodes, 400 edges, {how}"
        yield faster(work, times[0], peer, stock[0], goals[0])
        yield faster("switching the estimate there", times[1], "the same", stock[1], goals[1])
    yield at_most("first paint, 5,000 nodes, 10,000 edges", large[0], "ours at 200", ours[0], 2)
