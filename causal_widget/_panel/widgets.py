"""The widgets that a panel is made of. Their number never changes."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import anywidget
import ipywidgets as w
from ipycytoscape import CytoscapeWidget
from traitlets import Int, Unicode, observe

from .._base.messages import say
from .._drawing.report import STATIC


class Bridge(anywidget.AnyWidget):
    """Carries js/ to the browser, where it fills the views and draws everything below them."""

    _esm = (STATIC / "panel.js").read_text("utf-8")
    _css = (STATIC / "panel.css").read_text("utf-8")

    chrome = Unicode("null").tag(sync=True)
    drawing = Unicode("null").tag(sync=True)
    sheet = Unicode("null").tag(sync=True)
    status = Unicode("null").tag(sync=True)
    tab = Unicode("null").tag(sync=True)
    # Goes up with every update, so that the browser knows when a message has been dealt with.
    serial = Int(0).tag(sync=True)
    # The browser listens to the switch's own model, and so needs no kernel for it.
    switch_id = Unicode().tag(sync=True)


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
        self.bridge = Bridge(switch_id=self.switch.model_id, **shared)
        left, right = self.pickers.values()
        row = [left, self.swap, right, self.switch, self.score]
        sides = [w.Box([view], _dom_classes=["cw-side"], **shared) for view in views]
        self.children = (
            w.Box(row, _dom_classes=["cw-controls"], **shared),
            w.Box(sides, _dom_classes=["cw-stage"], **shared),
            self.bridge,
        )

        def picked(change: Any) -> None:
            if not self._showing:
                side = "reference" if change["owner"] is left else "estimate"
                act("choose", **{side: change["new"]})

        for picker in (left, right):
            picker.observe(picked, "value")
        self.swap.on_click(lambda _: act("swap"))

    def show(
        self, names: Sequence[str], chosen: Sequence[str | None], lang: str, ready: bool
    ) -> None:
        self._showing = True
        try:
            for (side, picker), name in zip(self.pickers.items(), chosen, strict=True):
                with picker.hold_sync():
                    if picker.options != tuple(names):
                        picker.options = tuple(names)
                    picker.value, picker.description = name, say(f"ui.{side}", lang)
        finally:
            self._showing = False
        self.swap.tooltip = say("ui.swap", lang)
        self.switch.description = say("ui.highlight", lang)
        with self.score.hold_sync():
            self.score.description, self.score.disabled = say("ui.score", lang), not ready

    def send(self, parts: dict[str, str]) -> None:
        """Whatever has changed, in one message."""
        with self.bridge.hold_sync():
            for name, text in parts.items():
                setattr(self.bridge, name, text)
            self.bridge.serial += 1


def models_in(widget: Any) -> Iterator[Any]:
    """The widgets that this one refers to, at any depth: children, layouts, styles and graphs."""
    for name in widget.keys:
        value = getattr(widget, name)
        for item in value if isinstance(value, tuple) else [value]:
            if isinstance(item, w.Widget):
                yield item
                yield from models_in(item)
