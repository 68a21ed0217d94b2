"""The public ComparePanel: it keeps the traits, the widgets and the workspace in step."""

from __future__ import annotations

import os
import threading
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import wraps
from types import MappingProxyType
from typing import Any, Concatenate, ParamSpec, TypeVar

import ipywidgets
import traitlets

from .._api.comparison import Comparison
from .._api.sources import PerGraph, ReadingOptions
from .._base.errors import check_option, warn
from .._base.messages import LANGUAGES
from .._base.types import Json
from .._drawing import export
from .._drawing.figure import to_svg
from .._drawing.picture import Picture
from .._drawing.scene import Page
from .._graph.model import Graph
from .actions import ACTIONS
from .choices import COMPUTED_FROM, Choices
from .state import browser_state, describe
from .store import GraphStore, name_arguments
from .widgets import Controls, models_in
from .workspace import Workspace

P = ParamSpec("P")
T = TypeVar("T")


def _locked(
    method: Callable[Concatenate[ComparePanel, P], T],
) -> Callable[Concatenate[ComparePanel, P], T]:
    @wraps(method)
    def locked(self: ComparePanel, /, *args: P.args, **kwargs: P.kwargs) -> T:
        with self._lock:
            return method(self, *args, **kwargs)

    return locked


class ComparePanel(Choices, ipywidgets.VBox):
    """Two graphs side by side, with their differences coloured and their scores a click away.

    Args:
        graphs: Graphs, or one mapping of name to graph, or none: files can be added in the panel.
        reference: The name of the graph on the left. By default, the first.
        estimate: The name of the graph on the right. By default, the next.
        nodes: As in `compare`.
        convention: As in `compare`; a mapping is by the graphs' names.
        mutual: As in `compare`; a mapping is by the graphs' names.
        lang: "en" or "ja". By default it follows the browser.

    The traits `reference`, `estimate`, `highlight`, `view`, `level`, `threshold` and `lang` can be
    set and observed. `comparison` is what is on screen, or None, and can be observed.

    >>> panel = ComparePanel({"truth": "a -> b -> c", "mine": "a <- b <- c"})
    >>> panel.comparison.shd
    2
    >>> panel.level = "cpdag"
    >>> panel.comparison.shd
    0
    >>> panel.close()
    """

    # None before the widgets exist, and after they have been closed.
    _controls: Controls | None = None

    def __init__(
        self,
        *graphs: Any,
        reference: str | None = None,
        estimate: str | None = None,
        nodes: Iterable[Any] | None = None,
        convention: PerGraph = None,
        mutual: PerGraph = None,
        lang: str | None = None,
    ) -> None:
        # Bad input is refused before any widget exists.
        sources = name_arguments(graphs)
        store = GraphStore(ReadingOptions.checked(nodes, convention, mutual, list(sources) or None))
        first = reference or next((name for name in sources if name != estimate), None)
        for name, source in sources.items():
            store.add(name, source, is_reference=name == first)
        if lang is not None:
            check_option("lang", lang, LANGUAGES)
        self._space = Workspace(self, store)
        # Jupyter may handle the browser's messages on a thread beside the running cell.
        self._lock = threading.RLock()
        self.reference, self.estimate, self.lang = reference, estimate, lang
        self._space.fill_pickers()
        if card := self._space.card():
            warn(card.pair.matching_notes)

        self._controls = controls = Controls(self._act)
        self._shown: tuple[object, ...] | None = None
        self._picture: Picture | None = None
        self._refresh()
        super().__init__(controls.children, _dom_classes=["cw-panel"])
        traitlets.link((self, "highlight"), (controls.switch, "value"))
        self.observe(self._on_choice, COMPUTED_FROM)
        controls.bridge.on_msg(self._on_message)

    @property
    def graphs(self) -> Mapping[str, Graph]:
        """The graphs in the pickers, by name: uploads and edited copies too.

        >>> panel = ComparePanel({"truth": "a -> b -> c"})
        >>> panel.graphs["truth"]
        <Graph: 3 nodes, 2 edges>
        >>> panel.close()
        """
        return MappingProxyType(self._space.store.graphs)

    @_locked
    def add(self, name: str, graph: Any) -> None:
        """Offer another graph in the pickers, or replace the one of this name.

        >>> panel = ComparePanel({"truth": "a -> b"})
        >>> panel.add("mine", "b -> a")
        >>> panel.estimate, panel.comparison.shd
        ('mine', 1)
        >>> panel.close()
        """
        space = self._space
        space.store.add(name, graph, is_reference=self.reference in (None, name))
        space.histories.pop(name, None)
        space.error = self._shown = None
        with self.hold_trait_notifications():
            space.fill_pickers()
        self._refresh()

    @_locked
    def save(self, path: str | os.PathLike[str]) -> None:
        """Write what is on screen as .svg, .html (with every estimate), .csv or .json.

        >>> import os, tempfile
        >>> panel = ComparePanel("a -> b", "b -> a")
        >>> with tempfile.TemporaryDirectory() as folder:
        ...     panel.save(f"{folder}/figure.svg")
        ...     os.listdir(folder)
        ['figure.svg']
        >>> panel.close()
        """
        picture = self._space.shown()
        export.save(path, picture, self._space.layout, self._space.report_pages(picture))

    def close(self) -> None:
        """Remove the panel from the notebook, and free its widgets and its views.

        >>> panel = ComparePanel("a -> b", "b -> a")
        >>> panel.close()
        >>> panel.comm is None
        True
        """
        controls, self._controls = self._controls, None
        models = list(models_in(self)) if controls else []
        super().close()
        for model in models:
            model.close()

    def _graph_names(self) -> Collection[str]:
        return self._space.store.graphs

    def _on_choice(self, change: Any) -> None:
        self._space.error = None
        self._refresh()

    def _on_message(self, _: Any, content: Json, buffers: Sequence[memoryview]) -> None:
        arguments = dict(content)
        request = arguments.pop("request", None)
        if buffers:
            arguments["data"] = buffers[0]
        self._act(arguments.pop("action", ""), request=request, **arguments)

    @_locked
    def _act(self, action: str, /, request: str | None = None, **arguments: Any) -> None:
        """Carry out what was done in the browser. Errors go to the panel: no cell is listening."""
        if action != "greet":
            self._space.error = None
        self._shown = answer = None
        try:
            with self.hold_trait_notifications():
                answer = ACTIONS[action](self._space, **arguments)
            self._refresh()
        except (Exception, KeyboardInterrupt) as error:
            self._space.error, self._shown = describe(error), None
            self._refresh()
        if request is not None and self._controls:
            files = [] if answer is None else [answer.encode("utf-8", "replace")]
            self._controls.bridge.send({"request": request}, files)

    @_locked
    def _refresh(self) -> None:
        chosen = tuple(getattr(self, name) for name in COMPUTED_FROM)
        if chosen == self._shown:
            return
        self._shown, space = chosen, self._space
        state, self._picture = browser_state(space)
        if self._controls:
            names = list(space.store.graphs)
            self._controls.show(names, chosen[:2], space.lang, ready=self._picture is not None)
            self._controls.send(state)
        card = self._picture.card if self._picture else None
        if card is not (self.comparison._card if self.comparison else None):
            self.set_trait("comparison", card and Comparison(card))

    @_locked
    def _repr_mimebundle_(self, /, **kwargs: Any) -> Json:
        # The figure is what GitHub and nbviewer show, since they run no widgets.
        bundle: Json = super()._repr_mimebundle_(**kwargs) or {"text/plain": repr(self)}
        if self._picture:
            bundle["image/svg+xml"] = to_svg(Page.laid_out(self._space.shown(), self._space.layout))
        return bundle

    def __repr__(self) -> str:
        return f"ComparePanel(reference={self.reference!r}, estimate={self.estimate!r})"
