"""Running a test at the end of a notebook, in its kernel, where its values and panels are alive."""

import ast
from pathlib import Path

import nbformat
import pytest

from scripts.refresh_notebooks import refreshed

from .support import ROOT

NOTEBOOKS = sorted((ROOT / "notebooks").glob("*.ipynb"))

_LAST_CELL = """\
import importlib, sys
sys.path.insert(0, {root!r})
from tests.notebook_runs import RunNotebook
_test = getattr(importlib.import_module({module!r}), {name!r})
_test.in_kernel(RunNotebook({path!r}, globals()))
"""


class RunNotebook:
    """A notebook whose cells have all been run. Its variables are this object's attributes."""

    def __init__(self, path, variables):
        self._cells, self._variables = nbformat.read(path, 4).cells, variables
        self._is_japanese = Path(path).stem.endswith("_ja")

    def __getattr__(self, name):
        return self._variables[name]

    def _sources(self, kind):
        return [cell.source for cell in self._cells if cell.cell_type == kind]

    def says(self, english, japanese=None):
        """Assert that the notebook's markdown has this sentence."""
        sentence = japanese if self._is_japanese else english
        assert any(sentence in text for text in self._sources("markdown")), sentence

    def answers(self, english, japanese=None):
        """Assert that a text in the notebook's code, such as an exercise's answer, has it."""
        sentence = japanese if self._is_japanese else english
        nodes = ast.walk(ast.parse("\n".join(self._sources("code"))))
        texts = [str(node.value) for node in nodes if isinstance(node, ast.Constant)]
        assert any(sentence in text for text in texts), sentence

    def output_of(self, words):
        """Run the one code cell with these words again, and return the value of its last line."""
        (source,) = (source for source in self._sources("code") if words in source)
        *statements, last = ast.parse(source).body
        exec("\n".join(map(ast.unparse, statements)), self._variables)
        return eval(ast.unparse(last), self._variables)


def kinds_of_output(notebook):
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert not any("GraphWarning" in output.get("text", "") for output in outputs)
    return [sorted(output.data) for output in outputs if "data" in output]


def run_with_test(path, test):
    """A failure in the kernel is raised here, as a CellExecutionError with its traceback."""
    notebook = nbformat.read(path, 4)
    stored = kinds_of_output(notebook)
    where = {"module": test.__module__, "name": test.__name__}
    source = _LAST_CELL.format(root=str(ROOT), path=str(path), **where)
    notebook.cells.append(nbformat.v4.new_code_cell(source))
    refreshed(notebook).cells.pop()
    assert kinds_of_output(notebook) == stored, 'run "make notebooks"'


def after_running(*names):
    """Make a test of a function that takes a RunNotebook. Each of these notebooks is run once."""

    def decorate(function):
        @pytest.mark.parametrize("name", names)
        def test(name):
            run_with_test(ROOT / "notebooks" / f"{name}.ipynb", function)

        test.in_kernel, test.notebooks = function, names
        return test

    return decorate
