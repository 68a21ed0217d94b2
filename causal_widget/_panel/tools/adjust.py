"""The Adjust tool: the view, the level, hidden nodes and the threshold."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import chain
from typing import Literal, TypedDict

from ..._base.errors import check_option
from ..._base.messages import say
from ..._base.notes import graph_called
from ..._drawing import dialog, summary
from ..._drawing.view import VIEWS, View
from ..._graph import marks
from ..._graph.hidden_nodes import found_in, hiding
from ..._graph.levels import CPDAG, EXACT, LEVELS, PAG, SKELETON, SUMMARY, Level, is_lagged
from ..._graph.model import MarkedGraph
from ..._graph.shares import holds_shares, rare_edges
from ..._graph.stability import MAJORITY
from ..._graph.unnamed_nodes import is_unnamed
from ..._inputs.sources import check_threshold
from ..._scores.scorecard import Scorecard
from ..action import Context, action
from ..cache import Cache, card_against_reference
from ..entries import Entry
from ..notices import call, fix, notice, to_level
from ..result import known_spreads
from ..results.group_test import ShownGroupTest
from ..state import State
from ..types import Notice, Option
from .threshold import Thresholds, thresholds

# With more nodes than this, a menu lists only those that are drawn.
_MOST_IN_MENU = 2000

# Up to this many edges, a level is tried before it is recommended.
_MOST_TRIED = 2000


class Hiding(TypedDict):
    hidden: list[str]
    observed: list[str]
    hint: str


class WeightChoice(TypedDict):
    shown: bool
    standardised: bool
    hasSpreads: bool


class AdjustTool(TypedDict):
    tool: Literal["adjust"]
    views: list[Option]
    view: str
    levels: list[Option]
    level: str
    truth: bool
    # None where no node can be hidden.
    hiding: Hiding | None
    weights: WeightChoice | None
    thresholds: Thresholds | None
    # Thresholds that the slider does not show, each with a way to undo it.
    notices: list[Notice]
    headline: list[str]


@action
def set_view(state: State, context: Context, view: str) -> State:
    check_option("view", view, VIEWS)
    return state.changed(view=view)


@action
def set_level(state: State, context: Context, level: str) -> State:
    check_option("level", level, LEVELS)
    return state.changed(level=level)


@action
def set_truth(state: State, context: Context, truth: bool) -> State:
    return state.changed(truth=truth, sort_by="shd", descending=False)


@action
def set_threshold(state: State, context: Context, threshold: float) -> State:
    check_threshold(threshold)
    return state.with_threshold(threshold)


@action
def restore_estimates(state: State, context: Context) -> State:
    return state.changed(threshold=0.0)


@action
def restore_reference(state: State, context: Context) -> State:
    return state.changed(reference_threshold=0.0)


@action
def show_weights(state: State, context: Context, shown: bool, standardised: bool = False) -> State:
    return state.changed(weights=shown, standardised=standardised)


@action
def hide_node(state: State, context: Context, name: str, hidden: bool) -> State:
    return with_hidden(state, name, hidden=hidden)


@action
def hide_unshared(state: State, context: Context, estimate: str) -> State:
    """The nodes that only this graph or only the reference has."""
    check_option("graph", estimate, state.graphs)
    for name in chain(*card_against_reference(state, estimate).pair.one_sided):
        state = with_hidden(state, name, hidden=True)
    return state


@action
def keep_frequent(state: State, context: Context, estimate: str) -> State:
    """Give a threshold to whichever of the two is scored with its rare edges."""
    check_option("graph", estimate, state.graphs)
    given = card_against_reference(state, estimate).pair.given
    sides = (state.compared.reference, "reference_threshold"), (estimate, "threshold")
    for graph, (name, field) in zip(given, sides, strict=True):
        if rare_edges(graph):
            field = "share_threshold" if state.has_share_threshold(name) else field
            state = state.changed(**{field: MAJORITY})
    return state


def with_hidden(state: State, name: str, *, hidden: bool) -> State:
    """Every graph that has the node is marked.

    A default name such as x2 may be another node in a graph of another size, so one that has no
    other names is marked only if it has the very nodes of the first on screen.
    """
    having = {
        each: found
        for each in dict.fromkeys([*state.shown, *state.graphs])
        if (found := found_in(state.graphs[each].nodes, [name]).get(name))
    }
    changed = {}
    for each, nodes in having.items():
        graph, first = state.graphs[each], state.graphs[next(iter(having))]
        if not (hidden and is_unnamed(graph.nodes)) or graph.nodes.same_names(first.nodes):
            own = set(graph.roles.latent)
            marked = hiding(graph, own.union(nodes) if hidden else own.difference(nodes))
            if marked is not graph:
                changed[each] = _holding(state.entries[each], graph, marked)
    return state.with_entries(changed) if changed else state


def _holding(entry: Entry, before: MarkedGraph, graph: MarkedGraph) -> Entry:
    assert entry.reading is not None
    # Those that it lacks may be needed to give it its names.
    lacking = [name for name in entry.settings.latent or () if not found_in(before.nodes, [name])]
    return replace(
        entry,
        raw=graph if entry.origin == "edit" else entry.raw,
        settings=replace(entry.settings, latent=(*graph.latent, *lacking), hides_by_number=True),
        reading=replace(entry.reading, graph=graph),
        adjusted=entry.adjusted | {"latent"},
    )


def nodes_to_choose_from(view: View) -> list[str]:
    pair = view.pair
    nodes = range(pair.size) if pair.size <= _MOST_IN_MENU else sorted(view.shown_nodes)
    hidden = pair.hidden
    return [pair.nodes[i] for i in nodes if i not in hidden]


def adjust_tool(state: State, cache: Cache, view: View | None) -> AdjustTool:
    lang = state.language
    slides_shares = state.slider == "share_threshold"
    has_slider = view is not None and (slides_shares or state.is_weighted(state.compared.estimate))
    views = [name for name in VIEWS if name != "overlay" or not state.is_alone]
    notices = []
    reference = state.compared.reference
    if (threshold := state.threshold_of(reference)) and not state.has_share_threshold(reference):
        text = say("scene.thinned", lang, name=graph_called(reference), threshold=f"{threshold:g}")
        notices.append(notice(text, fix(state, "fix.no_threshold", call("restore_reference"))))
    if state.compared.threshold and (slides_shares or not has_slider):
        text = say("scene.threshold_elsewhere", lang, threshold=f"{state.compared.threshold:g}")
        notices.append(notice(text, fix(state, "fix.no_threshold", call("restore_estimates"))))
    return {
        "tool": "adjust",
        "views": [{"value": options, "label": say(f"view.{options}", lang)} for options in views],
        "view": state.drawn_view,
        "levels": [{"value": n, "label": say(f"level.{n}", lang)} for n in offered_levels(state)],
        "level": state.compared.level,
        "truth": state.compared.truth,
        "hiding": _hiding(state, view) if view and not state.quiz else None,
        "weights": weight_choice(state, state.shown),
        "thresholds": thresholds(state, cache) if has_slider else None,
        "notices": notices,
        "headline": summary.headline(view.card, lang) if view and not state.is_alone else [],
    }


def weight_choice(state: State, names: Iterable[str]) -> WeightChoice | None:
    weighted = [state.graphs[name] for name in names if state.is_weighted(name)]
    has_spreads = bool(known_spreads(state)) and not all(map(holds_shares, weighted))
    shown, standardised = state.display.weights, state.display.standardised
    choice: WeightChoice = {"shown": shown, "standardised": standardised, "hasSpreads": has_spreads}
    return choice if weighted else None


def _hiding(state: State, view: View) -> Hiding | None:
    graphs = state.shown.values()
    hidden = list(dict.fromkeys(name for graph in graphs for name in graph.latent))
    if not hidden and any(map(PAG.ruled_out_by, graphs)):
        return None
    is_kept = hidden and not view.pair.level.hides and PAG.name in offered_levels(state)
    return {
        "hidden": hidden[:_MOST_IN_MENU],
        "observed": nodes_to_choose_from(view),
        "hint": say("scene.hiding_hint", state.language) if is_kept else "",
    }


def offered_levels(state: State) -> list[str]:
    graphs = state.shown.values()
    suited = [n for n, level in LEVELS.items() if level.is_for_all or any(map(level.suits, graphs))]
    possible = [name for name in suited if not any(map(LEVELS[name].ruled_out_by, graphs))]
    return [name for name in LEVELS if name in possible or name == state.compared.level]


def advice(state: State, card: Scorecard | None) -> Notice | None:
    graphs = state.shown
    found = _fairer(graphs, state.level) if len(graphs) == 2 else None
    if found is None or state.is_concealed or not to_level(state, found[0].name):
        return None
    level, reason, name = found
    is_tried = card and level is CPDAG and len(card.pair.diff.pairs) <= _MOST_TRIED
    if card and is_tried and card.pair.at(CPDAG).failures.reference:
        return None
    lang, short = state.language, dialog.labels(state.graphs)[name]
    return notice(say(f"advice.{reason}", lang, name=short), *to_level(state, level.name))


def _fairer(graphs: dict[str, MarkedGraph], level: Level) -> tuple[Level, str, str] | None:
    """A level, the catalogue's reason for it, and the graph that gives that reason."""
    lagged = [name for name, graph in graphs.items() if is_lagged(graph)]
    circled = [name for name, graph in graphs.items() if marks.has_circle(graph.edges.kind)]
    undirected = [name for name, graph in graphs.items() if marks.UNDIRECTED in graph.edges.kind]
    if len(lagged) == 1:
        return None if level is SUMMARY else (SUMMARY, "lagged_alone", lagged[0])
    if lagged:
        is_open = len({*circled, *undirected}) == 1
        if level is PAG or (level is EXACT and is_open):
            return CPDAG, "lagged" if is_open else "timed", [*circled, *undirected, *lagged][0]
        return None
    if level is PAG:
        return None
    if len(circled) == 1 and level is not SKELETON:
        return PAG, "pag", circled[0]
    for (name, graph), other in zip(graphs.items(), reversed(graphs.values()), strict=True):
        if any(node not in other.nodes.index for node in graph.latent):
            return PAG, "hidden", name
    return (CPDAG, "cpdag", undirected[0]) if level is EXACT and len(undirected) == 1 else None


@action
def show_test(state: State, context: Context) -> State:
    test = ShownGroupTest.held_by(state)
    tested = test.names_in(state.graphs) if test else {}
    if test is None or len(tested) < 2:
        return state
    for name, graph in tested.items():
        for node in set(state.graphs[name].latent) ^ set(graph.latent):
            state = with_hidden(state, node, hidden=node in graph.latent)
    shown = {name for name, _ in state.sides}
    if len(shown & tested.keys()) < 2:
        chosen = sorted(tested, key=lambda name: name not in shown)[:2]
        state = state.with_pair(*(name for name in tested if name in chosen))
    return state.changed(level=test.level, threshold=0.0, reference_threshold=0.0)
