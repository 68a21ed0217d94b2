"""How the notebooks are stored, and the Python in the manual.

The notebooks are run by test_notebook_conclusions.py.
"""

import ast
import re
import subprocess
import sys

import nbformat
import pytest

import causal_widget as cw

from .notebook_runs import NOTEBOOKS, kinds_of_output
from .support import ROOT

pytestmark = pytest.mark.slow

PAGES = [
    p for p in (*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")) if "```python" in p.read_text("utf-8")
]


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_the_notebook_is_stored_with_figures_and_no_widget_state(path):
    stored = nbformat.read(path, 4)
    assert ["image/svg+xml", "text/plain"] in kinds_of_output(stored)
    assert "jupyter.widget" not in path.read_text("utf-8")
    code = "\n".join(cell.source for cell in stored.cells if cell.cell_type == "code")
    needs_more = bool(re.search(r'cw\.learn\(|"lingam"|tigramite', code))
    assert ("`discovery`" in stored.cells[0].source) == needs_more
    assert not re.search(r"(?m)^(import|from) (causallearn|lingam)", code), "use cw.learn"


@pytest.mark.parametrize("name", ["2_lesson", "2_lesson_ja"])
def test_the_first_lesson_labels_its_matrices_and_its_last_answer_reaches_shd_0(name):
    cells = nbformat.read(ROOT / "notebooks" / f"{name}.ipynb", 4).cells
    printed = " ".join(cells[1].outputs[0].text.split())
    assert printed.count("x0 x1 x2 x3 x4 x5 x0 0 0 0 0") == 2
    (source,) = (cell.source for cell in cells if cell.source.startswith("exercises ="))
    question, answer = ast.literal_eval(ast.parse(source).body[0].value)[-1]
    assert re.search("SHD (is|が) 0", question)
    arcs = re.findall(r"(x\d) → (x\d)", answer)
    truth, estimate = cw.examples.six_nodes().values()
    edited = estimate.edit(remove=arcs[:2], reverse=arcs[2:4], add=arcs[4:])
    assert (len(arcs), cw.compare(truth, edited).shd) == (6, 0)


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
