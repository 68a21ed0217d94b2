"""Run every notebook, and store it with static outputs that GitHub can show.

GitHub shows a panel's figure only where no widget state is saved, and Jupyter only where the output
refers to no widget that has gone.
"""

import sys
import tempfile
from pathlib import Path

import nbformat
from nbclient import NotebookClient

FOLDER = Path(__file__).parent.parent / "notebooks"
VIEW = "application/vnd.jupyter.widget-view+json"
STATE = "application/vnd.jupyter.widget-state+json"


def _is_progress(output: nbformat.NotebookNode) -> bool:
    """A bar that has gone leaves an output with nothing in it."""
    return bool(output.get("data") == {"text/plain": ""})


def refreshed(notebook: nbformat.NotebookNode) -> nbformat.NotebookNode:
    metadata = dict(notebook.metadata)
    with tempfile.TemporaryDirectory() as folder:
        NotebookClient(
            notebook, record_timing=False, resources={"metadata": {"path": folder}}
        ).execute()
    models = notebook.metadata.get("widgets", {}).get(STATE, {}).get("state", {})
    notebook.metadata = nbformat.from_dict(metadata)
    for cell in notebook.cells:
        if "outputs" in cell:
            cell.outputs = [output for output in cell.outputs if not _is_progress(output)]
        for output in list(cell.get("outputs", [])):
            if view := output.get("data", {}).pop(VIEW, None):
                model = models[view["model_id"]]
                if model["model_name"] == "HTMLModel":
                    output["data"] = nbformat.from_dict({"text/html": model["state"]["value"]})
                elif list(output["data"]) == ["text/plain"]:  # controls, which have no picture
                    cell.outputs.remove(output)
    return notebook


if __name__ == "__main__":
    for path in map(Path, sys.argv[1:]) if sys.argv[1:] else sorted(FOLDER.glob("*.ipynb")):
        nbformat.write(refreshed(nbformat.read(path, 4)), path)
