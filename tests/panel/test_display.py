"""What a panel sends to each kind of host. tests/browser has the hosts that can be run."""

import json
import os
import subprocess
import sys

import ipywidgets
import nbformat
import pytest
from nbconvert import HTMLExporter

CELL = "import causal_widget as cw\ncw.ComparePanel(cw.examples.six_nodes())"
VIEW = "application/vnd.jupyter.widget-view+json"
# A stand-in for the two things that anywidget uses of Colab's own module.
AS_IN_COLAB = """
import json, sys, types
output = sys.modules["google.colab.output"] = types.ModuleType("output")
output._widgets = types.SimpleNamespace(_installed_url=None)
output.enable_custom_widget_manager = lambda: setattr(output._widgets, "_installed_url", "cdn.js")
import causal_widget as cw, ipywidgets
from IPython.core.formatters import DisplayFormatter
data, metadata = DisplayFormatter().format(cw.ComparePanel("a -> b", "b -> a"))
print(json.dumps([ipywidgets.__version__, sorted(data), metadata]))
"""
BUNDLE = [VIEW, "image/svg+xml", "text/plain"]
METADATA = {VIEW: {"colab": {"custom_widget_manager": {"url": "cdn.js"}}}}


def output_of(*command, **options):
    return subprocess.check_output([sys.executable, *command], encoding="utf-8", **options)


def test_in_colab_a_panel_carries_the_metadata_that_loads_its_widgets():
    assert json.loads(output_of("-c", AS_IN_COLAB)) == [ipywidgets.__version__, BUNDLE, METADATA]


@pytest.mark.slow
def test_nbconvert_without_widget_state_gives_the_figure(tmp_path):
    nbformat.write(
        nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(CELL)]), tmp_path / "a.ipynb"
    )
    flags = (
        "--execute",
        "--to=notebook",
        "--stdout",
        "--ExecutePreprocessor.store_widget_state=False",
    )
    notebook = nbformat.reads(output_of("-m", "nbconvert", *flags, tmp_path / "a.ipynb"), 4)
    page, _ = HTMLExporter().from_notebook_node(notebook)
    assert VIEW in notebook.cells[0].outputs[0].data
    assert ("data:image/svg+xml" in page, f'type="{VIEW}"' in page) == (True, False)


@pytest.mark.slow
def test_marimo_gives_the_figure(tmp_path):
    body = "".join(f"    {line}\n" for line in CELL.splitlines())
    (tmp_path / "app.py").write_text(
        f"import marimo\napp = marimo.App()\n\n@app.cell\ndef _():\n{body}"
    )
    env = os.environ | {"MARIMO_SKIP_UPDATE_CHECK": "1", "HOME": str(tmp_path)}
    page = output_of("-m", "marimo", "export", "html", "app.py", cwd=tmp_path, env=env)
    assert "Precision 0.333" in page


def test_the_still_figure_of_a_large_graph_is_its_readable_part(make):
    tree = [(i // 2, i) for i in range(1, 120)]
    panel = make(tree, tree[5:], nodes=range(120))
    part = panel._repr_mimebundle_()["image/svg+xml"]
    panel._act("show_whole", whole=True)
    assert (len(panel.positions), panel._repr_mimebundle_()["image/svg+xml"]) == (120, part)
    assert 6 <= part.count('class="node"') / 2 <= 24
