"""Which cell's recovery copies a panel is offered, by the requests that VS Code sends."""

import json
import secrets
from collections import defaultdict
from types import SimpleNamespace

import pytest

from causal_widget._panel import owner

EMPTY, SACHS = "cw.ComparePanel()", "cw.ComparePanel(cw.examples.sachs())"


@pytest.fixture
def opened(monkeypatch):
    """Opens a notebook with a new kernel, and gives a function that runs a cell of it."""
    monkeypatch.delenv("JPY_SESSION_NAME", raising=False)

    def notebook(path):
        monkeypatch.setattr(owner, "_cells_by_code", defaultdict(list))
        kernel = SimpleNamespace(parent=SimpleNamespace(connection_file=secrets.token_hex()))

        def run(position, code):
            request = {
                "header": {"msg_id": secrets.token_hex()},
                "metadata": {"cellId": f"vscode-notebook-cell:{path}#W{position}sZmlsZQ%3D%3D"},
                "content": {"code": code},
            }
            shell = SimpleNamespace(parent_header=request, kernel=kernel)
            monkeypatch.setattr(owner, "get_ipython", lambda: shell)
            return owner.owner()

        return run

    return notebook


def is_offered(earlier, later):
    return not set(earlier["cells"]).isdisjoint(later["cells"] + later["formerly"])


def test_a_cell_that_has_moved_gets_its_own_copy_and_not_that_of_its_place(opened):
    run = opened("/study/a.ipynb")
    before = [run(0, EMPTY), run(1, SACHS)]
    run = opened("/study/a.ipynb")
    after = [run(1, EMPTY), run(2, SACHS)]
    assert [[is_offered(a, b) for b in after] for a in before] == [[True, False], [False, True]]


def test_a_copy_follows_a_new_notebook_through_its_first_save(opened):
    before = opened("Untitled-1.ipynb")(3, EMPTY)
    run = opened("/study/a.ipynb")
    assert (is_offered(before, run(1, EMPTY)), is_offered(before, run(3, SACHS))) == (True, False)


def test_another_notebook_with_the_same_code_is_offered_nothing(opened):
    assert not is_offered(opened("/study/a.ipynb")(0, EMPTY), opened("/study/b.ipynb")(0, EMPTY))


def test_a_copy_outlasts_an_edit_of_the_code_while_the_notebook_is_open(opened):
    run = opened("/study/a.ipynb")
    assert is_offered(run(0, EMPTY), run(0, SACHS))


def test_two_cells_with_the_same_code_never_get_each_others_copy(opened, tmp_path):
    file = tmp_path / "my work.ipynb"
    file.write_text(json.dumps({"cells": [{"source": [EMPTY]}] * 2}))
    path = file.as_uri().removeprefix("file://")
    run = opened(path)
    first, second = run(0, EMPTY), run(1, EMPTY)
    assert not is_offered(first, opened(path)(1, EMPTY))  # the second alone is run
    assert not is_offered(second, opened(path)(1, EMPTY))  # or the first has moved there
    run = opened(path)
    assert is_offered(first, run(0, EMPTY))
    assert is_offered(second, run(1, EMPTY))
