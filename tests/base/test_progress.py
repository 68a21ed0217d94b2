"""A bar of progress leaves nothing in a notebook's file."""

import nbformat
import pytest
from nbclient import NotebookClient


@pytest.mark.slow
def test_a_notebook_that_is_run_without_a_browser_keeps_no_bar_of_its_own_or_of_a_workers():
    code = """
import time, joblib, causal_widget as cw

def slow():
    runs = ({"reference": "a -> b", "estimate": time.sleep(0.4) or "b -> a"} for _ in range(4))
    return len(cw.study(runs).table)

assert [slow(), *joblib.Parallel(2)([joblib.delayed(slow)()])] == [4, 4]
"""
    done = NotebookClient(
        nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)])
    ).execute()
    nbformat.validate(done)
    assert [output.get("data") for output in done.cells[0].outputs] == [{"text/plain": ""}]
