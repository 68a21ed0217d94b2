"""Every notebook, and the Python in the manual, runs from top to bottom."""

import ast
import re
import subprocess
import sys

import nbformat
import pytest

from .support import ROOT

NOTEBOOKS = sorted((ROOT / "notebooks").glob("*.ipynb"))
PAGES = [
    p for p in (*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")) if "```python" in p.read_text("utf-8")
]


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_the_notebook_runs_and_shows_a_panel(path):
    command = [sys.executable, "-m", "nbconvert", "--execute", "--to=notebook", "--stdout", path]
    done = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    outputs = [o for cell in nbformat.reads(done.stdout, 4).cells for o in cell.get("outputs", [])]
    assert any("ComparePanel(" in o.get("data", {}).get("text/plain", "") for o in outputs)
    assert not any("GraphWarning" in output.get("text", "") for output in outputs)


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
