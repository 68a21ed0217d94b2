"""What the browser can ask for. Each function is one kind of message."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from .._base.errors import check_option
from .._base.messages import LANGUAGES, say
from .._drawing import export
from .._drawing.window import FILTERS
from .._layout.layout import Layout
from .._scores.identification import time_limit
from .choices import COMPUTED_FROM
from .editing import editable_copy, edited
from .store import unused_name
from .workspace import Workspace, card_of

# The catalogue's ui.compute_hint states this figure.
COSTLY_SECONDS = 20

# What an action returns is sent back to the browser as a file.
ACTIONS: dict[str, Callable[..., str | None]] = {}


def _action(function: Callable[..., Any]) -> Callable[..., Any]:
    ACTIONS[function.__name__] = function
    return function


@_action
def greet(space: Workspace, language: str) -> None:
    space.browser_lang = language[:2] if language[:2] in LANGUAGES else "en"


@_action
def choose(space: Workspace, **traits: Any) -> None:
    for name, value in traits.items():
        check_option("trait", name, COMPUTED_FROM)
        setattr(space.choices, name, value)


@_action
def swap(space: Workspace) -> None:
    choose(space, reference=space.choices.estimate, estimate=space.choices.reference)


@_action
def isolate(space: Workspace, only: str | None) -> None:
    if only is not None:
        check_option("filter", only, FILTERS)
    space.look, space.page = replace(space.look, only=only, window=None), 0


@_action
def focus(space: Workspace, name: str | None) -> None:
    space.look = replace(space.look, focus=name)
    if name is not None:
        space.reveal(name, with_neighbours=True)


@_action
def show_all(space: Workspace) -> None:
    if space.look.only:
        isolate(space, None)
    focus(space, None)


@_action
def reveal(space: Workspace, names: list[str]) -> None:
    for name in names:
        space.reveal(name, with_neighbours=False)


@_action
def find(space: Workspace, query: str) -> None:
    space.query = query


@_action
def show_weights(space: Workspace, shown: bool) -> None:
    space.look = replace(space.look, weights=shown)


@_action
def move(space: Workspace, name: str, x: float, y: float) -> None:
    space.layout = space.layout.with_dragged(name, complex(round(x, 1), round(y, 1)))


@_action
def relayout(space: Workspace) -> None:
    space.layout, space.fits = Layout(), space.fits + 1


@_action
def open_tab(space: Workspace, tab: str | None) -> None:
    space.tab, space.page = tab, 0


@_action
def turn_page(space: Workspace, page: int) -> None:
    space.page = max(0, page)


@_action
def sort(space: Workspace, column: str, descending: bool) -> None:
    space.sort, space.page = (column, descending), 0


@_action
def compute_costly(space: Workspace) -> None:
    # Jupyter may handle widget messages on a thread that an interrupt does not reach.
    with time_limit(COSTLY_SECONDS):
        space.shown().card.compute_costly()


@_action
def start_editing(space: Workspace) -> None:
    name = say("scene.edited", space.lang, name=space.choices.estimate)
    name = unused_name(name, space.store.entries)
    copy = editable_copy(space.shown().pair.given.estimate)
    space.store.put(name, copy)
    space.histories[name] = [copy]
    space.choices.estimate = name
    if space.choices.view == "matrix":
        space.choices.view = "side_by_side"
    space.look = replace(space.look, only=None, focus=None)


def _history(space: Workspace) -> tuple[str, list[Any]]:
    name = str(space.choices.estimate)
    return name, space.histories[name]


@_action
def edit(space: Workspace, tool: str, source: str, target: str, mark: str = "-->") -> None:
    name, history = _history(space)
    # The aligned graph, so that a node which only the reference has can get an edge too.
    graph = edited(space.shown().pair.given.estimate, tool, source, target, mark)
    if graph != history[-1]:
        history.append(graph)
        space.store.put(name, graph)


@_action
def undo(space: Workspace) -> None:
    name, history = _history(space)
    del history[max(1, len(history) - 1) :]
    space.store.put(name, history[-1])


@_action
def reset(space: Workspace) -> None:
    """Back to the copy as it was made. This can be undone too."""
    name, history = _history(space)
    history.append(history[0])
    space.store.put(name, history[0])


@_action
def upload(space: Workspace, key: str, file: str, last: bool, data: bytes = b"") -> None:
    name, choices = space.store.receive(key, file, data, last=last), space.choices
    if name and choices.reference and choices.estimate:
        # If it cannot be compared, this raises, and what is on screen stays.
        card_of(space.store, choices.reference, name, choices.level)
        choices.estimate = name
    space.fill_pickers()


@_action
def reread(space: Workspace, name: str, convention: str | None, mutual: str | None) -> None:
    space.store.reread(name, convention, mutual)
    space.fill_pickers()


@_action
def dismiss(space: Workspace, name: str) -> None:
    """Put away a file's error. The panel's own goes with any message."""
    space.store.dismiss(name)


@_action
def download(space: Workspace, suffix: str) -> str:
    check_option("format", suffix, export.EXTENSIONS)
    picture = space.shown()
    return export.content(suffix, picture, space.layout, space.report_pages(picture))
