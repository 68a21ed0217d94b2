"""One pass in a stock Firefox."""

import shutil
import socket

import pytest
from marionette_driver import By
from marionette_driver.marionette import Marionette

from .driver import CY, eventually
from .hosts import NOTEBOOK

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
CELL = "import causal_widget as cw\ncw.ComparePanel(cw.examples.sachs())"


@pytest.fixture
def firefox(tmp_path):
    if FIREFOX is None:
        pytest.skip("Firefox is not installed")
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    options = {"headless": True, "gecko_log": str(tmp_path / "log"), "workspace": str(tmp_path)}
    client = Marionette(port=port, bin=FIREFOX, app="fxdesktop", **options)
    try:
        client.start_session()
        client.timeout.implicit = 60
        client.set_window_rect(width=1366, height=1000)
        yield client
    finally:
        client.cleanup()


# Marionette leaves its log and its socket to the garbage collector.
@pytest.mark.filterwarnings(
    "ignore::ResourceWarning", "ignore::pytest.PytestUnraisableExceptionWarning"
)
def test_pickers_switch_dialog_and_a_tool(firefox, host):
    def script(code):
        return firefox.execute_script(code, sandbox=None)

    def find(selector):
        return firefox.find_element(By.CSS_SELECTOR, f".cw-panel {selector}")

    def colours():
        return script(f"""const [root, side] = [document.querySelector(".cw-panel"), 1];
            try {{ return {CY}.edges().map((edge) => edge.style("line-color")) }}
            catch {{ return [] }}""")

    firefox.navigate(host("lab").write([CELL])[1])
    kernel = f"window.{NOTEBOOK}?.sessionContext?.session?.kernel".replace(".shell.", "?.shell.")
    eventually(lambda: script(f"return {kernel}?.status"), "idle", seconds=90)
    script("jupyterapp.commands.execute('notebook:run-all-cells')")
    eventually(lambda: len(colours()), 18, seconds=90)
    eventually(lambda: script("return document.getElementById('jupyterlab-splash')"), None)
    find(".cw-picker ~ .cw-picker option:nth-child(5)").click()
    eventually(lambda: (len(colours()), find('[data-count="shd"]').text), (47, "SHD 36"))
    find(".cw-switch input").click()
    eventually(lambda: len(set(colours())), 1)
    find(".cw-score").click()
    assert find('[data-score="shd"]').text == "36"
    find(".cw-close").click()
    find('[role="tab"]:nth-child(2)').click()
    find(".cw-threshold .cw-button").click()
    eventually(lambda: find('[data-count="shd"]').text, "SHD 16")
    tool, frame = find(".cw-tool").rect, find(".cw-footer").rect
    assert tool["y"] + tool["height"] < frame["y"]
