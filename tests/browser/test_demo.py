"""`make demo`, in a fresh copy of the project whose path has a space."""

import os
import shutil
import subprocess
import sys

import pytest

from ..support import ROOT
from .hosts import Host
from .test_slow_pages import assert_responds, stall_next_load

PYTHON_3_9 = ROOT / ".venv-3.9" / "bin" / "python"


def test_it_says_which_python_it_needs_and_then_the_quick_start_responds(browser, tmp_path):
    if not (PYTHON_3_9.exists() or os.environ.get("CI")):
        pytest.skip('Python 3.9 is absent: "make tools" installs it')
    project = tmp_path / "my documents" / "causal widget"
    shutil.copytree(ROOT, project, ignore=shutil.ignore_patterns(".*", "node_modules", "tests"))
    env = {key: value for key, value in os.environ.items() if not key.startswith(("MAKE", "PY"))}

    def demo(python):
        command = ["make", "demo", f"PYTHON={python}", "JUPYTER_FLAGS=--show-config"]
        options = {"cwd": project, "env": env | {"PIP_NO_COMPILE": "0"}, "text": True}
        return subprocess.run(command, capture_output=True, **options)

    # An environment that the old Python has left behind must not stand in the way.
    subprocess.run([PYTHON_3_9, "-m", "venv", project / ".venv"], check=True)
    refused = demo(PYTHON_3_9)
    assert (refused.returncode, "needs Python 3.11 or later" in refused.stderr) == (2, True)
    started = demo(sys.executable)
    assert "1_quick_start.ipynb" in started.stdout, started.stderr
    assert started.returncode == 0
    quick_start = project / "notebooks" / "1_quick_start.ipynb"
    with (
        Host("lab", project / ".venv" / "bin" / "python", env) as host,
        host.open(browser, quick_start, run=False) as session,
    ):
        stall_next_load(session)
        session.command("notebook:run-all-cells")
        assert_responds(session)
        assert session.value("cw.__file__").startswith(str(project))
