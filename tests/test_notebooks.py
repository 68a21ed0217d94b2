"""Every notebook, and the Python in the manual, runs from top to bottom."""

import ast
import re
import subprocess
import sys

import nbformat
import pytest

from scripts.refresh_notebooks import refreshed

from .support import ROOT

pytestmark = pytest.mark.slow

NOTEBOOKS = sorted((ROOT / "notebooks").glob("*.ipynb"))
PAGES = [
    p for p in (*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")) if "```python" in p.read_text("utf-8")
]


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_the_notebook_runs_and_is_stored_with_figures_and_no_widget_state(path):
    def kinds(notebook):
        outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
        assert not any("GraphWarning" in output.get("text", "") for output in outputs)
        return [sorted(output.data) for output in outputs if "data" in output]

    stored = nbformat.read(path, 4)
    assert kinds(stored) == kinds(refreshed(path)), 'run "make notebooks"'
    assert ["image/svg+xml", "text/plain"] in kinds(stored)
    assert "jupyter.widget" not in path.read_text("utf-8")
    imported = set(
        re.findall(r"(?m)^(?:import|from) (\w+)", "\n".join(c.source for c in stored.cells))
    )
    needs_more = bool(imported - {"causal_widget", "IPython", "ipywidgets", "numpy", "pandas"})
    assert ("`discovery`" in stored.cells[0].source) == needs_more


def with_results_checked(code):
    """A line whose comment is a Python value becomes an assertion that it gives that value."""
    for line in code.splitlines():
        expression, _, comment = line.partition("  # ")
        try:
            yield f"assert (found := ({expression})) == {ast.literal_eval(comment)!r}, found"
        except (SyntaxError, ValueError):
            assert not re.match(r"[\d'\"{\[(]", comment), f"this result cannot be checked: {line}"
            yield line


def run(code, folder):
    script = "\n".join(with_results_checked(code))
    command = [sys.executable, "-c", script]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_the_manuals_examples_run_and_give_the_results_in_their_comments(path, tmp_path):
    blocks = re.findall(r"```python\n(.*?)```", path.read_text("utf-8"), re.S)
    done = run("\n".join(blocks), tmp_path)
    assert done.returncode == 0, done.stderr


def test_a_wrong_result_in_a_comment_is_caught(tmp_path):
    assert run("1 + 1, 'a'  # 2, 'a'", tmp_path).returncode == 0
    assert "AssertionError" in run("1 + 1  # 3", tmp_path).stderr
