from contextlib import ExitStack

import pytest

from .driver import Panel, eventually
from .hosts import Host, chromium

IMPORTS = "import causal_widget as cw, numpy as np, ipywidgets as w"


@pytest.fixture(scope="session")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture(scope="session")
def host():
    """Starts each kind of server when it is first asked for."""
    with ExitStack() as stack:
        started = {}

        def of_kind(kind):
            if kind not in started:
                started[kind] = stack.enter_context(Host(kind))
            return started[kind]

        yield of_kind


class Tabs:
    """A tab and its kernel take seconds to start, so each kind of server keeps one open."""

    def __init__(self, browser, host):
        self.browser, self.host, self.open = browser, host, {}

    def session(self, kind):
        if kind in self.open and not self.open[kind][0].has_kernel():
            self.close(kind)
        if kind not in self.open:
            stack = ExitStack()
            session = stack.enter_context(self.host(kind).open(self.browser, [""], run=False))
            self.open[kind] = session, stack
        return self.open[kind][0]

    def close(self, *kinds):
        for kind in kinds or list(self.open):
            self.open.pop(kind)[1].close()


@pytest.fixture(scope="session")
def tabs(browser, host):
    kept = Tabs(browser, host)
    yield kept
    kept.close()


@pytest.fixture
def notebook(browser, host, tabs, request):
    """Opens and runs a notebook. The test fails if our code logs an error in the page.

    `own_tab=True` is for a test that changes the browser in a way that the next would notice.
    """
    failures, sessions = request.session.testsfailed, []
    with ExitStack() as stack:

        def open_cells(*cells, kind="lab", own_tab=False, run=True, **options):
            cells = [f"{IMPORTS}\n{cells[0]}", *cells[1:]]
            if own_tab or kind == "voila" or "locale" in options:
                session = stack.enter_context(host(kind).open(browser, cells, run=run, **options))
            else:
                session = tabs.session(kind)
                session.start_over(cells, **options)
                if run:
                    session.command("notebook:run-all-cells")
            sessions.append(session)
            return session

        yield open_cells
        errors = [error for session in sessions for error in session.our_errors()]
    if request.session.testsfailed > failures:  # it may have left its tab in any state
        tabs.close()
    assert errors == []


@pytest.fixture
def show(notebook):
    """Shows `panel = cw.ComparePanel(<arguments>)` in JupyterLab."""

    def panel(arguments, *, setup="", drawn=True, **options):
        session = notebook(f"{setup}\npanel = cw.ComparePanel({arguments})\npanel", **options)
        return Panel(session, drawn=drawn)

    return panel


@pytest.fixture
def laptop(show):
    """The same, on a 1366×768 screen with the file browser open, scrolled to the panel."""

    def panel(arguments, **options):
        shown = show(arguments, width=1366, height=768, **options)
        shown.page.evaluate("jupyterapp.shell.expandLeft()")
        eventually(lambda: shown.root.bounding_box()["width"] < 940, True)
        shown.root.evaluate("(root) => root.scrollIntoView()")
        return shown

    return panel
