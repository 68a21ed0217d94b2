"""Working a panel as the browser does, and reading what the browser is sent."""

import json
from dataclasses import replace

from causal_widget._panel.notices import as_shared
from causal_widget._panel.screen import render
from causal_widget._scores.registry import SCORES

PARTS = ("chrome", "drawing", "sheet", "status", "tool")


def sent(panel, part):
    """As a live view has it: with the private text that comes beside the widget's state."""
    return json.loads(panel._controls.private.get(part) or getattr(panel._controls.bridge, part))


def notices(panel, severity):
    return [each for each in sent(panel, "status")["notices"] if each["severity"] == severity]


def errors(panel):
    return [each["text"] for each in notices(panel, "error")]


def upload(panel, file, content, **options):
    data = content.encode() if isinstance(content, str) else content
    panel._act("upload", key=file, file=file, last=True, data=data, **options)


def press(panel, notice, label):
    """Press one of a notice's buttons."""
    (action,) = [dict(fix["action"]) for fix in notice["fixes"] if fix["label"] == label]
    panel._act(action.pop("action"), **action)


def lasting_screen(panel):
    """All that is sent, less what belongs to one sitting: news, and which scores are computed."""
    return _lasting({part: sent(panel, part) for part in PARTS}, panel._state)


def screen_without_files(panel):
    """The same, once the panel has forgotten its files: their bytes, refusals and quotations."""
    state = panel._state
    entries = {name: state.entries[name] for name in state.graphs}
    entries = {name: replace(e, content=None, error=None) for name, e in entries.items()}
    inspected = state.tools.inspected if state.tools.inspected in entries else None
    state = state.changed(entries=entries, inspected=inspected)
    screen = render(state, panel._context.cache, panel._files)
    return _lasting(json.loads(json.dumps(as_shared(screen))), state)


def _lasting(screen, state):
    status, news = screen["status"], len(state.session.alerts)
    status["notices"], status["unsaved"] = status["notices"][news:], None
    if screen["sheet"]:
        for name in (name for name, score in SCORES.items() if score.costly):
            del screen["sheet"]["scores"][name]
    return screen


class Browser:
    """Hears the messages that a panel sends beside its widget's state."""

    def __init__(self, panel):
        self.bridge, self.pieces, self.aside, self.files = panel._controls.bridge, {}, None, []
        self.bridge.send = self.receive
        panel._act("resend")

    def receive(self, message, buffers):
        if "serial" in message:
            self.aside = message
            self.pieces |= dict(zip(message["fresh"], buffers, strict=True))
        else:
            self.files += buffers

    def backup(self):
        numbers = self.bridge.has_aside and self.aside["backup"]
        return b"".join([*map(self.pieces.get, numbers), b"}"]) if numbers else None


def content(panel):
    """Of the open section of Differences or Graphs."""
    return sent(panel, "tool")["content"]


def lit(panel, side):
    """The pairs whose edges are not dimmed."""
    edges = sent(panel, "drawing")["scene"]["canvases"][side]
    return {frozenset((edge["source"], edge["target"])) for edge in edges if not edge["dim"]}
