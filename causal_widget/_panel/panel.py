"""The public ComparePanel: it holds the state, and keeps the traits and the widgets in step."""

from __future__ import annotations

import os
import threading
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import wraps
from types import MappingProxyType
from typing import Any, Concatenate, ParamSpec, TypeVar

import ipywidgets
import traitlets

from .._api.comparison import Comparison
from .._api.documents import check_title
from .._api.graph import Graph
from .._api.knowledge import Knowledge, wrapped
from .._api.wrapper import publish
from .._base.errors import warn
from .._base.file_output import extension, write_whole
from .._base.lazy import pd
from .._base.types import Json, inner
from .._drawing.figure import to_svg
from .._drawing.scene import ViewScene
from .._inputs.sources import Latent, PerGraph, ReadingOptions
from .._stats.accounts.decisions import Decision
from . import startup
from .action import Context, Download, carry_out
from .controls import Controls, models_in
from .decisions import all_decisions
from .entries import from_code
from .notices import describe
from .result import Opening
from .results.knowledge import ShownKnowledge, knowledge_of
from .saved.files import PanelFiles
from .saved.format import EXTENSION
from .saved.merger import Inheritance
from .screen import render
from .startup import name_arguments
from .state import Alert, State
from .tools.graphs import without
from .tools.quiz import with_quiz_following
from .tools.save import EXTENSIONS, file_content, view_on_screen
from .traits import MIRRORED, PanelTraits, check_choice
from .update import normalize_state, without_traces

P = ParamSpec("P")
T = TypeVar("T")

_WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
# A still figure cannot be zoomed, so beyond so many nodes it shows the readable part.
_MOST_IN_FIGURE = 100


@dataclass(frozen=True)
class _Figure:
    svg: str

    def _repr_html_(self) -> str:
        return self.svg


def _locked(
    method: Callable[Concatenate[ComparePanel, P], T],
) -> Callable[Concatenate[ComparePanel, P], T]:
    @wraps(method)
    def locked(self: ComparePanel, /, *args: P.args, **kwargs: P.kwargs) -> T:
        with self._lock:
            return method(self, *args, **kwargs)

    return locked


class ComparePanel(PanelTraits, ipywidgets.VBox):
    """Two graphs side by side, with their differences coloured and their scores a click away.

    Parameters:
        graphs: Graphs, one mapping of name to graph, a Comparison, a Study, a GroupTest, a
            DataCheck, a Stability or the path of a saved panel; or none, to add files later.
        reference: The name of the graph on the left. By default, the first.
        estimate: The name of the graph on the right. By default, the next.
        nodes: As in `compare`.
        convention: As in `compare`; a mapping is by the graphs' names.
        mutual: As in `compare`; a mapping is by the graphs' names.
        lang: "en" or "ja". By default it follows the browser.
        level: As in `compare`. By default "exact", or what was saved.
        view: "side_by_side", "overlay" or "matrix". By default the first, or what was saved.
        autosave: A .cwpanel file that is written after each change, and restored from when the
            cell runs again. The graphs and options that are given here win over saved ones.
        quiz: Hide the colours, counts and scores, and ask a student to work them out.
        latent: As in `compare`. Nodes can be hidden in the panel too.
        names: What to call the graphs, in order, such as those of a multi-group model.
        truth: As in `compare`. By default True, or what was saved.
        positions: Where nodes go, by name, as `layout` or another panel's `positions` gives them.
        data: A table to check every graph against, as in `check`. It is never saved.
        knowledge: A Knowledge, or Tetrad's file of one. Where a graph breaks it is marked.

    The traits `reference`, `estimate`, `highlight`, `view`, `level`, `threshold`, `truth` and
    `lang` can be set and observed. `comparison` is what is on screen, or None, and can be observed.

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
        level: str | None = None,
        view: str | None = None,
        autosave: str | os.PathLike[str] | None = None,
        quiz: bool = False,
        latent: Latent = None,
        names: Sequence[Any] | None = None,
        truth: bool | None = None,
        positions: Mapping[Any, Sequence[float]] | None = None,
        data: Any = None,
        knowledge: Knowledge | str | os.PathLike[str] | None = None,
    ) -> None:
        # Bad input is refused before any widget exists, and before any file is written.
        self._files = PanelFiles(autosave or None)
        opened = startup.saved_panel_among(graphs, self._files)
        result, opening = startup.result_among(graphs) or (None, Opening({}))
        given = [opening.graphs] if result else [] if opened else graphs
        if truth is None:
            truth = opening.truth if data is None or opened else False
        truth = None if truth is None else bool(truth)
        sources = name_arguments(given, names, truth=truth is not False)
        options = ReadingOptions.checked(nodes, convention, mutual, list(sources) or None, latent)
        entries = startup.read_arguments(sources, options, reference, estimate)
        autosaved = self._files.restore()
        if not (reference or estimate or autosaved or names):
            reference, estimate = opening.pair
        chosen = {"level": level or opening.level, "view": view, "lang": lang, "truth": truth}
        state, inheritance = startup.first_state(
            entries, opened, autosaved, reference=reference, estimate=estimate, **chosen
        )
        state = inheritance.checked(result.opened_in(state) if result else state)
        state = state if data is None else startup.with_data(state, data, options, entries)
        state = state if knowledge is None else ShownKnowledge.of_option(knowledge).opened_in(state)
        state = startup.with_positions(state, positions)
        state = startup.with_quiz(state, quiz, is_opened=opened is not None)
        self._context = Context(options)
        warn(startup.ignored_options(state, options, entries))
        is_from_code = {*state.compared.pair} <= entries.keys()
        if is_from_code and not autosaved and (card := self._context.cache.card(state)):
            warn(card.pair.warnings)

        # Jupyter may handle the browser's messages on a thread beside the running cell.
        self._lock = threading.RLock()
        self._controls = controls = Controls(self._act)
        self._state, self._inheritance = state, Inheritance()
        self._commit(state, is_saved=opened is not None)
        self._inheritance = inheritance
        super().__init__(controls.children, _dom_classes=["cw-panel"])
        traitlets.link((self, "highlight"), (controls.switch, "value"))
        self.observe(self._on_trait, MIRRORED)
        controls.bridge.on_msg(self._on_message)
        warn(filter(None, [self._files.problem]))

    @property
    def graphs(self) -> Mapping[str, Graph]:
        """The graphs in the pickers, by name: uploads and edited copies too.

        >>> panel = ComparePanel({"truth": "a -> b -> c"})
        >>> panel.graphs["truth"]
        <Graph: 3 nodes, 2 edges>
        >>> panel.close()
        """
        state = self._state
        return MappingProxyType({name: Graph(state.as_given_out(name)) for name in state.graphs})

    @property
    def knowledge(self) -> Knowledge:
        """These are the decisions as rules, together with any knowledge that was given.

        An arc that was made or kept is required. A pair with no edge is forbidden both ways.

        >>> panel = ComparePanel("a -> b", "b -> a")
        >>> panel.knowledge
        <Knowledge: 0 required, 0 forbidden, 0 tiers>
        >>> panel.close()
        """
        return wrapped(knowledge_of(self._state))

    @property
    def decisions(self) -> pd.DataFrame:
        """A row per pair that was settled: `source`, `target`, `was`, `now` and `reason`.

        >>> panel = ComparePanel("a -> b", "b -> a")
        >>> len(panel.decisions)
        0
        >>> panel.close()
        """
        return pd.DataFrame(all_decisions(self._state), columns=list(Decision._fields))

    @_locked
    def add(self, name: str, graph: Any) -> None:
        """Offer another graph in the pickers, or replace the one that the code gave this name.

        An upload or an edited copy of that name is kept, as "name (2)".

        Parameters:
            name: Its name in the pickers.
            graph: Anything that `as_graph` takes.

        >>> panel = ComparePanel({"truth": "a -> b"})
        >>> panel.add("mine", "b -> a")
        >>> panel.estimate, panel.comparison.shd
        ('mine', 1)
        >>> panel.close()
        """
        state = self._current()
        is_reference = state.compared.reference in (None, name)
        added = from_code(name, graph, self._context.options, is_reference=is_reference)
        state = state.changed(alerts=())
        for each, entry in added.items():
            state = self._inheritance.with_added(state, each, entry)
        self._commit_for_code(state.with_pickers_filled())

    @_locked
    def remove(self, name: str) -> None:
        """Take a graph out of the pickers. If it was on screen, another takes its place.

        Parameters:
            name: Its name in the pickers.

        >>> panel = ComparePanel({"truth": "a -> b", "old": "b -> a", "new": "a -> b"})
        >>> panel.remove("old")
        >>> list(panel.graphs), panel.estimate
        (['truth', 'new'], 'new')
        >>> panel.close()
        """
        self._commit_for_code(without(*self._inheritance.found(self._current(), name)))

    @property
    @_locked
    def positions(self) -> dict[str, tuple[float, float]]:
        """Where each drawn node is, dragged or not: in pixels at full size, with y downward.

        >>> panel = ComparePanel("rain -> wet", "rain -> wet")
        >>> panel.positions["rain"][1] < panel.positions["wet"][1]
        True
        >>> panel.close()
        """
        if not self._is_drawn:
            return {}
        state, cache = self._state, self._context.cache
        if state.drawn_view == "matrix":  # which has no layout of its own
            state = normalize_state(state.changed(view="side_by_side"), cache)
        view, centres = cache.shown(state), state.shown_layout.centres
        names = (view.pair.nodes[i] for i in sorted(view.shown_nodes))
        return {name: (centres[name].real, centres[name].imag) for name in names}

    @_locked
    def save(self, path: str | os.PathLike[str], *, title: str | None = None) -> None:
        """Write the whole panel (.cwpanel), or what is on screen as Comparison.save does.

        A document (.html) has every graph, the chosen effect and the decisions.

        Parameters:
            path: The file, whose extension chooses the format.
            title: That of a document. By default, it says what the document is about.

        >>> import os, tempfile
        >>> panel = ComparePanel("a -> b", "b -> a")
        >>> with tempfile.TemporaryDirectory() as folder:
        ...     panel.save(f"{folder}/figure.svg")
        ...     os.listdir(folder)
        ['figure.svg']
        >>> panel.close()
        """
        suffix = extension(path, EXTENSIONS)
        check_title(title)
        if suffix == EXTENSION:
            state, warnings = self._files.save(self._current(), path)
            self._commit(state)
            warn(warnings)
        else:
            write_whole(
                path, file_content(self._state, self._context, suffix, every=True, title=title)
            )

    def close(self) -> None:
        """Remove the panel from the notebook, and free its widgets and its views.

        >>> panel = ComparePanel("a -> b", "b -> a")
        >>> panel.close()
        >>> panel.comm is None
        True
        """
        controls, self._controls = self._controls, None
        if controls:
            self._context.stop_job()
        models = list(models_in(self)) if controls else []
        super().close()
        for model in models:
            model.close()

    @_locked
    def _accepted(self, name: str, value: Any) -> Any:
        if name in ("reference", "estimate") and value is not None:
            self._state, value = self._inheritance.found(self._state, value)
        check_choice(name, value, self._state.graphs)
        self._inheritance.fallbacks.pop(name, None)  # the code has now chosen it
        return value

    def _current(self) -> State:
        """The state, with any trait that has been set and not yet been heard."""
        state = self._state
        chosen = {name: getattr(self, name) for name in MIRRORED}
        if all(value == state.trait(name) for name, value in chosen.items()):
            return state
        threshold, old = chosen.pop("threshold"), state.trait("threshold")
        if chosen["reference"] != state.compared.reference:
            state = state.changed(chosen_reference=chosen["reference"])
        state = state.with_pair(chosen.pop("reference"), chosen.pop("estimate"))
        state = state if threshold == old else state.with_threshold(threshold)
        only_colours = chosen["highlight"] != state.display.highlight
        return state.changed(**chosen, alerts=state.session.alerts if only_colours else ())

    @_locked
    def _on_trait(self, change: Any) -> None:
        if (state := self._current()) is not self._state:
            self._commit_for_code(state)

    def _commit_for_code(self, state: State) -> None:
        """A cell is listening, so it is told when the autosave stops keeping up."""
        problem = self._files.problem
        self._commit(self._inheritance.checked(state))
        if self._files.problem and not problem:
            warn([self._files.problem])

    def _on_message(self, _: Any, content: Json, buffers: Sequence[memoryview]) -> None:
        arguments = dict(content)
        if buffers:
            arguments["data"] = bytes(buffers[0])
        self._act(arguments.pop("action", ""), **arguments)

    @_locked
    def _act(self, action: str, /, request: str | None = None, **arguments: Any) -> None:
        """Carry out what was done in the browser. Errors go to the panel: no cell is listening."""
        if action == "resend" and self._controls:
            self._controls.backup.forget()
        elif action not in ("greet", "ping"):  # the user has taken over
            self._inheritance = Inheritance()
        try:
            result = carry_out(action, self._current(), self._context, arguments)
            if isinstance(result, Download):
                if self._controls:
                    file = {"request": request, "name": result.name}
                    self._controls.bridge.send(file, [result.content])
                result = result.state
            self._commit(result, request)
        except (Exception, KeyboardInterrupt) as error:
            text = describe(error)
            others = tuple(alert for alert in self._state.session.alerts if alert.text != text)
            self._commit(self._state.changed(alerts=(*others, Alert(text, is_error=True))), request)

    def _commit(self, state: State, answered: str | None = None, *, is_saved: bool = False) -> None:
        """Make this the state: settle it, save it, show it, and then tell the observers."""
        cache = self._context.cache
        before = inner(self.comparison) if self.comparison else None
        state = with_quiz_following(without_traces(state, self._state), self._state)
        state = normalize_state(state, cache, before)
        if (self._controls and self._files.keep_up(state)) or is_saved:
            state = state.as_saved()
        self._state, screen = state, render(state, cache, self._files)
        if self._controls:
            self._controls.show(state, screen, answered)
        self._is_drawn = screen["drawing"] is not None
        card = cache.card(state) if self._is_drawn and not state.is_alone else None
        with self.hold_trait_notifications():
            for name in MIRRORED:
                if getattr(self, name) != state.trait(name):
                    setattr(self, name, state.trait(name))
            if card is not before:
                self.set_trait("comparison", card and Comparison(card))

    # ipywidgets 7 displays itself through this, and IPython then never asks for the bundle.
    _ipython_display_ = None

    @_locked
    def _repr_mimebundle_(self, /, **kwargs: Any) -> Json | tuple[Json, Json]:
        bundle: Json = {"text/plain": repr(self)}
        # The figure is what GitHub and nbviewer show, since they run no widgets.
        if figure := self._figure():
            bundle["image/svg+xml"] = figure
        if self._controls is None:
            return bundle
        bundle[_WIDGET_VIEW] = {"version_major": 2, "version_minor": 0, "model_id": self.model_id}
        # In Colab, anywidget's metadata turns on the manager that can load other people's widgets.
        _, metadata = self._controls.script._repr_mimebundle_() or (None, {})
        return (bundle, metadata) if metadata else bundle

    @_locked
    def _display_(self) -> object:
        """What marimo shows, since it runs no ipywidgets."""
        figure = self._figure()
        return _Figure(figure) if figure else repr(self)

    def _figure(self) -> str | None:
        if not self._is_drawn:
            return None
        state = self._state
        if (
            state.extent.wants_whole
            and self._context.cache.shown(state).pair.size > _MOST_IN_FIGURE
        ):
            state = normalize_state(state.changed(wants_whole=False), self._context.cache)
        view = view_on_screen(state, self._context)
        return to_svg(ViewScene.laid_out(view, state.shown_layout))

    def __repr__(self) -> str:
        return f"ComparePanel(reference={self.reference!r}, estimate={self.estimate!r})"


publish([ComparePanel, PanelTraits])
