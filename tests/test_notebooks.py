"""Every notebook, and the Python in the manual, runs from top to bottom."""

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


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_the_manuals_examples_run(path, tmp_path):
    code = "\n".join(re.findall(r"```python\n(.*?)```", path.read_text("utf-8"), re.S))
    done = subprocess.run(
        [sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
