"""Working a panel as the browser does, and reading what the browser is sent."""

import json

from causal_widget._scores.registry import SCORES

PARTS = ("chrome", "drawing", "sheet", "status", "tool")


def sent(panel, part):
    return json.loads(getattr(panel._controls.bridge, part))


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
    screen = {part: sent(panel, part) for part in PARTS}
    status, news = screen["status"], len(panel._state.alerts)
    status["notices"], status["unsaved"] = status["notices"][news:], None
    if screen["sheet"]:
        for name in (name for name, score in SCORES.items() if score.costly):
            del screen["sheet"]["scores"][name]
    return screen


def content(panel):
    """Of the open section of Differences or Graphs."""
    return sent(panel, "tool")["content"]


def lit(panel, side):
    """The pairs whose edges are not dimmed."""
    edges = sent(panel, "drawing")["scene"]["canvases"][side]
    return {frozenset((edge["source"], edge["target"])) for edge in edges if not edge["dim"]}
