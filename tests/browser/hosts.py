"""Real notebook servers on this machine, and a real Chromium that opens notebooks in them."""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from contextlib import contextmanager
from pathlib import Path

import nbformat
from playwright.sync_api import sync_playwright

SETTINGS = {
    "@jupyterlab/apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "@jupyterlab/docmanager-extension/plugin": {"autosave": False},
}
NOTEBOOK = "jupyterapp.shell.currentWidget"
START_OVER = f"""async (cells) => {{
    if (document.fullscreenElement) await document.exitFullscreen();
    document.documentElement.removeAttribute("style");
    jupyterapp.shell.collapseLeft();
    const {{ content, model: {{ sharedModel }} }} = {NOTEBOOK};
    const old = sharedModel.cells.length;
    sharedModel.insertCells(0, cells.map((source) => ({{ cell_type: "code", source }})));
    sharedModel.deleteCellRange(cells.length, cells.length + old);
    sharedModel.clearUndoHistory();
    content.activeCellIndex = 0;
}}"""
FORGET = """
import ipywidgets, warnings
ipywidgets.Widget.close_all()
warnings.resetwarnings()
%reset -f
"""


@contextmanager
def chromium():
    """The Chromium named by $CHROMIUM or found on PATH, or else Playwright's own."""
    names = ("chromium", "chromium-browser", "google-chrome")
    path = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path)
        yield browser
        browser.close()


def new_notebook(cells):
    spec = {"name": "python3", "display_name": "Python 3", "language": "python"}
    cells = [nbformat.v4.new_code_cell(source) for source in cells]
    return nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": spec})


class Host:
    """A server of one kind, "lab", "notebook" or "voila", with settings of its own."""

    def __init__(self, kind, python=sys.executable, env=None, flags=()):
        self.kind, self.token = kind, secrets.token_hex(8)
        self.home = Path(tempfile.mkdtemp(prefix="cw-host-"))
        self.folder = self.home / "notebooks"
        self.folder.mkdir()
        for name, values in SETTINGS.items():
            file = self.home / "settings" / f"{name}.jupyterlab-settings"
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(json.dumps(values))
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            port = probe.getsockname()[1]
        self.url = f"http://127.0.0.1:{port}"
        jupyter = ["--ip=127.0.0.1", "--allow-root", f"--IdentityProvider.token={self.token}"]
        jupyter += ["--expose-app-in-browser"]
        # Another environment may have JupyterLab 3, which fails on this option.
        lab = ["--LabApp.extension_manager=readonly"] * (python == sys.executable)
        command = {
            "lab": ["jupyterlab", *jupyter, *lab],
            "notebook": ["notebook", *jupyter],
            "voila": ["voila", "--Voila.ip=127.0.0.1", f"--token={self.token}"],
        }[kind]
        folders = {
            "JUPYTER_CONFIG_DIR": "config",
            "JUPYTER_DATA_DIR": "data",
            "JUPYTER_RUNTIME_DIR": "runtime",
            "JUPYTERLAB_SETTINGS_DIR": "settings",
            "JUPYTERLAB_WORKSPACES_DIR": "workspaces",
            "IPYTHONDIR": "ipython",
        }
        env = dict(env or os.environ) | {k: str(self.home / v) for k, v in folders.items()}
        with (self.home / "log").open("w") as log:
            self.process = subprocess.Popen(
                [python, "-m", *command, *flags, "--no-browser", f"--port={port}"],
                cwd=self.folder,
                env=env,
                stdout=log,
                stderr=log,
            )
        for _ in range(600):
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", port)) == 0:
                    return
            time.sleep(0.1)
        log = (self.home / "log").read_text()
        self.close()
        raise RuntimeError(f"{kind} did not start:\n{log}")

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.close()

    def close(self):
        self.process.terminate()
        try:
            self.process.wait(20)
        except subprocess.TimeoutExpired:
            self.process.kill()
            self.process.wait()
        shutil.rmtree(self.home, ignore_errors=True)

    def api(self, path, method="GET"):
        request = urllib.request.Request(f"{self.url}/api/{path}?token={self.token}", method=method)
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as answer:
            return json.loads(answer.read() or "null")

    def write(self, cells):
        """A new notebook of these code cells, or a copy of one: its file, and its address."""
        name = f"{secrets.token_hex(4)}.ipynb"
        if isinstance(cells, Path):
            shutil.copy(cells, self.folder / name)
        else:
            nbformat.write(new_notebook(cells), self.folder / name)
        return self.folder / name, self.address(name)

    def address(self, name):
        """Of a notebook, in a workspace of its own."""
        path = {
            "lab": f"lab/workspaces/w{secrets.token_hex(4)}/tree/{name}",
            "notebook": f"notebooks/{name}",
            "voila": f"voila/render/{name}",
        }[self.kind]
        return f"{self.url}/{path}?token={self.token}"

    @contextmanager
    def open(self, browser, cells, *, width=1300, height=1100, locale="en-US", run=True):
        file, address = self.write(cells)
        context = browser.new_context(viewport={"width": width, "height": height}, locale=locale)
        session = Session(context.new_page(), self.kind, file)
        try:
            session.page.goto(address)
            if self.kind != "voila":
                session.wait_for_kernel()
                if run:
                    session.command("notebook:run-all-cells")
            yield session
        finally:
            context.close()
            if self.kind != "voila":
                for running in self.api("sessions"):
                    if running["path"] == session.file.name:
                        self.api(f"sessions/{running['id']}", "DELETE")


class Session:
    """One notebook in one browser tab."""

    def __init__(self, page, kind, file):
        self.page, self.kind, self.file = page, kind, file
        self.errors = []
        page.set_default_timeout(int(os.environ.get("CW_TIMEOUT_MS", 60_000)))
        page.on("pageerror", lambda error: self.errors.append(error.stack or error.message))
        page.on("console", self._on_console)

    def _on_console(self, message):
        if message.type in ("error", "warning"):
            self.errors.append(f"{message.text} {message.location.get('url', '')}")

    def our_errors(self):
        """anywidget runs our code from a blob: URL, and cytoscape complains about bad styles."""
        signs = ("blob:", "anywidget", "cytoscape", "ResizeObserver")
        # ipycytoscape prints two whatever it is given, and JupyterLab one on a busy machine.
        stock = ("Unsatisfied version", "custom wheel sensitivity", "ms to activate")
        ours = [error for error in self.errors if any(sign in error for sign in signs)]
        return [error for error in ours if not any(sign in error for sign in stock)]

    def has_kernel(self):
        kernel = f"{NOTEBOOK}.sessionContext.session?.kernel"
        return self.page.evaluate(f"{kernel}?.connectionStatus === 'connected'")

    def wait_for_kernel(self):
        kernel = f"window.{NOTEBOOK}?.sessionContext?.session?.kernel"
        ready = f"window.jupyterapp && {kernel}?.connectionStatus === 'connected'"
        self.page.wait_for_function(ready)
        self.page.evaluate("async () => { await jupyterapp.restored }")
        self.python("pass")
        if self.kind == "lab":
            self.page.evaluate("jupyterapp.shell.collapseLeft()")
            self.page.locator("#jupyterlab-splash").wait_for(state="detached")

    def start_over(self, cells, *, width=1300, height=1100):
        """Put new cells in a tab that has been used, and clear what a test may have left."""
        self.page.set_viewport_size({"width": width, "height": height})
        self.page.mouse.move(0, 0)
        self.page.evaluate(START_OVER, cells)
        self.python(FORGET)
        self.errors.clear()

    def command(self, name, **arguments):
        script = "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }"
        self.page.evaluate(script, [name, arguments])

    def restart_kernel(self):
        self.page.evaluate(f"async () => {{ await {NOTEBOOK}.sessionContext.restartKernel() }}")
        self.wait_for_kernel()

    def run_cell(self, index):
        self.page.evaluate(f"{NOTEBOOK}.content.activeCellIndex = {index}")
        self.command("notebook:run-cell")

    def set_theme(self, name):
        self.command("apputils:change-theme", theme=f"JupyterLab {name}")
        self.page.wait_for_function(f"document.body.dataset.jpThemeName === 'JupyterLab {name}'")
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")

    def python(self, code, *, wait=True):
        """Run code in the notebook's kernel, and return what it prints."""
        script = f"""async ([code, wait]) => {{
            const future = {NOTEBOOK}.sessionContext.session.kernel.requestExecute({{code}});
            let printed = "";
            future.onIOPub = ({{content: c}}) => {{ if (c.name === "stdout") printed += c.text }};
            return wait ? [(await future.done).content, printed] : [{{status: "ok"}}, ""];
        }}"""
        reply, printed = self.page.evaluate(script, [code, wait])
        assert reply["status"] == "ok", "\n".join(reply.get("traceback", []))
        return printed

    def value(self, expression):
        return json.loads(self.python(f"import json; print(json.dumps({expression}))"))
