"""Installed as users install it: outside the checkout, with no Node and no system Graphviz."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from ..support import ROOT
from ..test_display import AS_IN_COLAB, BUNDLE, METADATA
from .driver import Panel, eventually
from .hosts import Host

CELL = "import causal_widget as cw\ncw.ComparePanel(cw.examples.sachs())"
LESSONS = ("1_quick_start", "2_lesson", "2_lesson_ja")


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def environment(folder):
    """A new one: its Python, and the options that keep everything else out of its sight."""
    run(sys.executable, "-m", "venv", folder / "env")
    programs = folder / "env" / "bin"
    (programs / "git").symlink_to(shutil.which("git"))
    env = {key: value for key, value in os.environ.items() if not key.startswith("PYTHON")}
    return programs / "python", {"env": env | {"PATH": str(programs)}, "cwd": folder}


def test_the_panel_and_the_lessons_work_from_a_wheel_and_from_a_git_url(browser, tmp_path):
    if not (ROOT / ".git").exists():
        pytest.skip("this is not a git checkout")
    run(sys.executable, "-m", "build", "--outdir", tmp_path, ROOT)
    python, bare = environment(tmp_path)
    (wheel,) = tmp_path.glob("*.whl")
    for requirement in (f"{wheel}[demo]", f"git+{ROOT.as_uri()}"):
        run(python, "-m", "pip", "install", "--no-compile", requirement, **bare)
        installed = run(python, "-m", "pip", "list", **bare).lower()
        for library in (
            "causal-learn",
            "lingam",
            "pgmpy",
            "gcastle",
            "tigramite",
            "pyagrum",
            "scikit",
        ):
            assert library not in installed
        with Host("lab", python, bare["env"]) as host, host.open(browser, [CELL]) as session:
            panel = Panel(session)
            assert (len(panel.arcs(1)), panel.legend()["shd"]) == (18, 25)
            assert session.value("cw.__file__").startswith(str(tmp_path))
            assert session.our_errors() == []
        for name in LESSONS if "[demo]" in requirement else []:
            copy = shutil.copy(ROOT / "notebooks" / f"{name}.ipynb", tmp_path)
            command = "-m", "nbconvert", "--execute", "--to=notebook", "--stdout", copy
            assert "widget-view" in run(python, *command, **bare)
        run(python, "-m", "pip", "uninstall", "--yes", "causal-widget", **bare)


def test_with_the_ipywidgets_that_colab_ships(browser, tmp_path):
    """JupyterLab 3 is the last whose widget manager draws the controls of ipywidgets 7."""
    python, bare = environment(tmp_path)
    pip = python, "-m", "pip", "install", "--no-compile"
    run(
        *pip, "ipywidgets==7.7.1", "jupyterlab~=3.6.8", "jupyterlab_widgets<2", "notebook<7", **bare
    )
    run(*pip, ROOT, **bare)
    assert json.loads(run(python, "-c", AS_IN_COLAB, **bare)) == ["7.7.1", BUNDLE, METADATA]
    with Host("lab", python, bare["env"]) as host, host.open(browser, [CELL]) as session:
        panel = Panel(session)
        panel.pick("GES")
        panel.wait_for_shd(37)
        panel.pick("GES", "Reference")
        eventually(lambda: len(panel.arcs(1)), 20)
        panel.root.get_by_role("checkbox", name="Highlight differences").click()
        eventually(lambda: len(set(panel.colours(1).values())), 1)
        panel.button("Score").click()
        assert panel.dialog_scores()["shd"] == "37"
        session.page.keyboard.press("Escape")
        panel.upload({"mine.txt": "raf -> mek"})
        eventually(lambda: panel.arcs(1), {("raf", "mek")})
        assert panel.download(panel.button("Save panel"))[1].startswith(b'{"format"')
        assert panel.name_height() >= 10
        session.command("docmanager:save")
        assert "image/svg+xml" in session.file.read_text("utf-8")
        session.restart_kernel()
        panel.root.get_by_text("Run the cell again").wait_for()
        assert session.our_errors() == []
