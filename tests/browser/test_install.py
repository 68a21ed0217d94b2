"""Installed as users install it: outside the checkout, with no Node and no system Graphviz."""

import os
import shutil
import subprocess
import sys

import pytest

from ..support import ROOT
from .driver import Panel
from .hosts import Host

CELL = "import causal_widget as cw\ncw.ComparePanel(cw.examples.sachs())"


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_the_panel_works_from_a_wheel_and_from_a_git_url(browser, tmp_path):
    if not (ROOT / ".git").exists():
        pytest.skip("this is not a git checkout")
    run(sys.executable, "-m", "build", "--outdir", tmp_path, ROOT)
    run(sys.executable, "-m", "venv", tmp_path / "env")
    programs = tmp_path / "env" / "bin"
    (programs / "git").symlink_to(shutil.which("git"))
    env = {key: value for key, value in os.environ.items() if not key.startswith("PYTHON")}
    python, bare = programs / "python", {"env": env | {"PATH": str(programs)}, "cwd": tmp_path}
    (wheel,) = tmp_path.glob("*.whl")
    for requirement in (f"{wheel}[demo]", f"git+{ROOT.as_uri()}"):
        run(python, "-m", "pip", "install", "--no-compile", requirement, **bare)
        installed = run(python, "-m", "pip", "list", **bare).lower()
        for library in ("causal-learn", "lingam", "pgmpy", "gcastle", "tigramite", "pyagrum"):
            assert library not in installed
        with Host("lab", python, bare["env"]) as host, host.open(browser, [CELL]) as session:
            panel = Panel(session)
            assert (len(panel.arcs(1)), panel.legend()["shd"]) == (18, 25)
            assert session.value("cw.__file__").startswith(str(tmp_path))
            assert session.our_errors() == []
        run(python, "-m", "pip", "uninstall", "--yes", "causal-widget", **bare)
