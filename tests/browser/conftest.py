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


@pytest.fixture
def notebook(browser, host):
    """Opens and runs a notebook. The test fails if our code logs an error in the page."""
    with ExitStack() as stack:
        sessions = []

        def open_cells(*cells, kind="lab", **options):
            cells = [f"{IMPORTS}\n{cells[0]}", *cells[1:]]
            sessions.append(stack.enter_context(host(kind).open(browser, cells, **options)))
            return sessions[-1]

        yield open_cells
        assert [error for session in sessions for error in session.our_errors()] == []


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
