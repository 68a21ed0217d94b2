"""Installed as users install it: outside the checkout, with no Node and no system Graphviz."""

import json
import os
import re
import shutil
import subprocess
import sys

import pytest

from ..panel.test_display import AS_IN_COLAB, BUNDLE, METADATA
from ..support import ROOT
from .driver import Panel, eventually
from .hosts import Host
from .test_slow_pages import GAVE_UP, stall_next_load

CELL = "import causal_widget as cw\ncw.ComparePanel(cw.examples.sachs())"
LESSONS = ("1_quick_start", "2_lesson", "2_lesson_ja")
PYTHON_3_13 = ROOT / ".venv-3.13" / "bin" / "python"
COLAB = {
    "chardet": "5.2.0",
    "lxml": "6.1.1",
    "requests": "2.32.4",
    "charset-normalizer": "3.4.9",
    "numpy": "2.1.3",
    "pandas": "2.2.3",
    "scipy": "1.16.3",
    "anywidget": "0.9.21",
    "ipywidgets": "7.7.1",
}
# One process, as a Colab session is: it has imported these before it installs anything.
IN_A_RUNNING_SESSION = """
import importlib, subprocess, sys, warnings
import chardet, lxml.etree, numpy as np, pandas, requests, scipy
pip = [sys.executable, "-m", "pip", "install", "--no-compile", sys.argv[1]]
subprocess.run(pip, check=True, stdout=subprocess.DEVNULL)
importlib.invalidate_caches()
import causal_widget as cw, lingam
from causallearn.search.ConstraintBased.PC import pc
print(cw.ComparePanel(cw.examples.sachs()).comparison.shd)
print(*(ascii(cw.as_graph("熱 -> 咳".encode(each)).nodes) for each in ("utf-8", "cp932")))
data = np.random.default_rng(0).uniform(size=(500, 2)).cumsum(axis=1)
for result in (lingam.DirectLiNGAM().fit(data), pc(data, show_progress=False)):
    print(*cw.as_graph(result, nodes=["a", "b"]).edges.values[0, :3])
"""


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def uv(*arguments):
    return run(sys.executable, "-m", "uv", *arguments)


def environment(folder, *requirements, base=sys.executable):
    """A new one: its Python, and the options that keep everything else out of its sight.

    uv fills it in seconds, and pip is left to install this package as users would.
    """
    programs = folder / "env" / "bin"
    uv("venv", "--python", base, programs.parent)
    uv("pip", "install", "--python", programs / "python", "pip", *requirements)
    (programs / "git").symlink_to(shutil.which("git"))
    env = {key: value for key, value in os.environ.items() if not key.startswith("PYTHON")}
    return programs / "python", {"env": env | {"PATH": str(programs)}, "cwd": folder}


def test_on_colabs_versions_installing_changes_none_of_them_and_needs_no_restart(tmp_path):
    if not (PYTHON_3_13.exists() or os.environ.get("CI")):
        pytest.skip('Python 3.13 is absent: "make tools" installs it')
    pins = [f"{name}=={version}" for name, version in COLAB.items()]
    # Colab has these too, at versions that are not pinned here.
    others = "beautifulsoup4", "matplotlib", "scikit-learn", "statsmodels"
    python, bare = environment(tmp_path, *pins, *others, base=PYTHON_3_13)
    before = set(uv("pip", "freeze", "--python", python).splitlines())
    printed = run(python, "-c", IN_A_RUNNING_SESSION, f"{ROOT}[discovery]", **bare)
    names = ascii(("熱", "咳"))
    assert printed.splitlines() == ["25", f"{names} {names}", "a --> b", "a --- b"]
    assert set(pins) <= before <= set(uv("pip", "freeze", "--python", python).splitlines())
    run(python, "-W", "error", "-c", "import requests", **bare)


@pytest.fixture
def wheel(tmp_path):
    if not (ROOT / ".git").exists():
        pytest.skip("this is not a git checkout")
    run(sys.executable, "-m", "build", "--installer=uv", "--outdir", tmp_path, ROOT)
    (built,) = tmp_path.glob("*.whl")
    return built


def test_the_panel_and_the_lessons_work_from_a_wheel_and_from_a_git_url(browser, wheel, tmp_path):
    python, bare = environment(tmp_path, f"{wheel}[demo]")
    for requirement in (f"{wheel}[demo]", f"git+{ROOT.as_uri()}"):
        run(python, "-m", "pip", "uninstall", "--yes", "causal-widget", **bare)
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


def test_the_readmes_examples_run_from_a_wheel_and_from_a_git_url(wheel, tmp_path):
    python, bare = environment(tmp_path, f"{wheel}[discovery]")
    for name, requirement in {"README.md": wheel, "README.ja.md": f"git+{ROOT.as_uri()}"}.items():
        run(python, "-m", "pip", "uninstall", "--yes", "causal-widget", **bare)
        run(python, "-m", "pip", "install", "--no-compile", requirement, **bare)
        blocks = re.findall(r"```python\n(.*?)```", (ROOT / name).read_text("utf-8"), re.S)
        answers = "print(c.shd, test.p_value < 0.05, effect.valid, cw.__file__)"
        printed = run(python, "-c", "\n".join([*blocks, answers]), **bare)
        assert printed.splitlines()[-1].startswith(f"1 True (False,) {tmp_path}")


def test_with_the_ipywidgets_that_colab_ships(browser, tmp_path):
    """JupyterLab 3 is the last whose widget manager draws the controls of ipywidgets 7."""
    host = "ipywidgets==7.7.1", "jupyterlab~=3.6.8", "jupyterlab_widgets<2", "notebook<7"
    others = "anywidget==0.9.18", "pandas", "scipy", "setuptools"
    python, bare = environment(tmp_path, *host, *others)
    run(python, "-m", "pip", "install", "--no-compile", ROOT, **bare)
    assert json.loads(run(python, "-c", AS_IN_COLAB, **bare)) == ["7.7.1", BUNDLE, METADATA]
    with (
        Host("lab", python, bare["env"]) as host,
        host.open(browser, [CELL], run=False) as session,
    ):
        stall_next_load(session)
        session.command("notebook:run-all-cells")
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
        assert [error for error in session.our_errors() if GAVE_UP not in error] == []
