"""The widgets that a panel is made of. Their number never changes."""

import json
from collections.abc import Callable, Iterator
from typing import Any

import anywidget
import ipywidgets as w
from ipycytoscape import CytoscapeWidget
from traitlets import Bool, Dict, Int, Unicode, observe

from .._drawing import dialog
from .._drawing.document.page import STATIC
from .notices import as_shared
from .owner import owner
from .recovery import Aside, Backup
from .screen import Screen
from .state import State

# The parts whose messages and settings can quote a file.
_WITH_PRIVATE_TEXT = ("status", "tool")


class Script(anywidget.AnyWidget):
    """Carries js/ to the browser, where it fills the views and draws everything around them.

    Nothing is sent to it afterwards. If a page stalls for two seconds while the script loads,
    anywidget drops every later message to this model, so all traffic goes through the Bridge.
    """

    _esm = (STATIC / "panel.js").read_text("utf-8")
    _css = (STATIC / "panel.css").read_text("utf-8")

    # The browser listens to these widgets' own models, and so needs no kernel to follow them.
    model_ids = Dict().tag(sync=True)


class Bridge(w.Box):
    """The box around the two views. Its model also carries the screen and the user's actions."""

    # The parts of a Screen, as JSON: ipywidgets walks every item of a nested trait on each update.
    chrome = Unicode("null").tag(sync=True)
    drawing = Unicode("null").tag(sync=True)
    sheet = Unicode("null").tag(sync=True)
    status = Unicode("null").tag(sync=True)
    tool = Unicode("null").tag(sync=True)
    # Whether an Aside went with this update, which a view that came later has to ask for.
    has_aside = Bool(False).tag(sync=True)
    owner = Dict().tag(sync=True)
    # Goes up with every update, which also names the last request that has been dealt with.
    serial = Int(0).tag(sync=True)
    answered = Unicode().tag(sync=True)


class _View(CytoscapeWidget):
    @observe("graph")
    def _close_replaced_graph(self, change: Any) -> None:
        # CytoscapeWidget makes a second Graph model as it starts, and forgets the first.
        if isinstance(change["old"], w.Widget):
            change["old"].close()


class Controls:
    """`act` is called with the name and the arguments of an action."""

    def __init__(self, act: Callable[..., None]) -> None:
        # One Layout model serves them all; sizes come from the style sheet.
        shared = {"layout": w.Layout()}
        self._showing = False
        self.pickers = {
            side: w.Dropdown(_dom_classes=["cw-picker"], **shared)
            for side in ("reference", "estimate")
        }
        self.swap = w.Button(description="⇄", _dom_classes=["cw-swap"], **shared)
        self.switch = w.Checkbox(True, indent=False, _dom_classes=["cw-switch"], **shared)
        self.score = w.Button(button_style="primary", _dom_classes=["cw-score"], **shared)
        # The views stay empty here: a model for each node and edge is what makes stock use slow.
        views = [
            _View(
                cytoscape_layout={"name": "preset", "fit": False},
                cytoscape_style=[],
                user_zooming_enabled=False,
                tooltip_source="",
                **shared,
            )
            for _ in range(2)
        ]
        self._shared = shared
        self.backup = Backup()
        self._sent: dict[str, object] = {}
        self.private: dict[str, str] = {}
        left, right = self.pickers.values()
        row = [left, self.swap, right, self.switch, self.score]
        self._row = w.Box(row, _dom_classes=["cw-controls"], **shared)
        self._sides = [w.Box([view], _dom_classes=["cw-side"], **shared) for view in views]

        def picked(change: Any) -> None:
            if not self._showing and change["new"] is not None:
                side = "reference" if change["owner"] is left else "estimate"
                act("pick", side=side, name=change["new"])

        for picker in (left, right):
            picker.observe(picked, "value")
        self.swap.on_click(lambda _: act("swap"))

    def show(self, state: State, screen: Screen, answered: str | None) -> None:
        words = screen["chrome"]["strings"]
        options = tuple((label, name) for name, label in dialog.labels(state.graphs).items())
        self._showing = True
        try:
            for side, picker in self.pickers.items():
                with picker.hold_sync():
                    if picker.options != options:
                        picker.options = options
                    picker.value, picker.description = state.choice(side), words[side]
        finally:
            self._showing = False
        with self.swap.hold_sync():
            self.swap.tooltip, self.swap.disabled = words["swap"], state.compared.estimate is None
        with self.switch.hold_sync():
            self.switch.description = words["highlight"]
            self.switch.disabled = state.is_concealed
        with self.score.hold_sync():
            self.score.description, self.score.disabled = words["score"], not screen["sheet"]
        parts: dict[str, object] = dict(screen)
        shared = parts | {part: as_shared(parts[part]) for part in _WITH_PRIVATE_TEXT}
        self.private = private = {
            p: _as_json(parts[p]) for p in _WITH_PRIVATE_TEXT if parts[p] != shared[p]
        }
        backup, fresh = self.backup.update(state)
        has_aside = bool(private or backup)
        if not self._sent:
            self._open(shared, has_aside=has_aside)
            return
        serial = self.bridge.serial + 1
        if has_aside:
            aside: Aside = {"serial": serial, "parts": private, "backup": backup, "fresh": [*fresh]}
            self.bridge.send(aside, list(fresh.values()))
        with self.bridge.hold_sync():  # whatever has changed, in one message
            for part, data in shared.items():
                if data is not self._sent.get(part):
                    setattr(self.bridge, part, _as_json(data))
            self._sent = shared
            self.bridge.answered = answered or self.bridge.answered
            self.bridge.has_aside, self.bridge.serial = has_aside, serial

    def _open(self, screen: dict[str, object], *, has_aside: bool) -> None:
        """Make the bridge with its first screen, which a busy browser draws before any update."""
        parts = {part: _as_json(data) for part, data in screen.items()}
        self.bridge = Bridge(
            self._sides,
            _dom_classes=["cw-stage"],
            owner=owner(),
            has_aside=has_aside,
            **parts,
            **self._shared,
        )
        followed = self.pickers | {"switch": self.switch, "bridge": self.bridge}
        model_ids = {name: widget.model_id for name, widget in followed.items()}
        self.script = Script(model_ids=model_ids, **self._shared)
        self.children = self._row, self.bridge, self.script
        self._sent = screen
        self.backup.forget()


def _as_json(data: object) -> str:
    return json.dumps(data, separators=(",", ":"), allow_nan=False)


def models_in(widget: Any) -> Iterator[Any]:
    """The widgets that this one refers to, at any depth: children, layouts, styles and graphs."""
    for name in widget.keys:
        value = getattr(widget, name)
        for item in value if isinstance(value, tuple) else [value]:
            if isinstance(item, w.Widget):
                yield item
                yield from models_in(item)
