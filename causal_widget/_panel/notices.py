"""Errors, warnings and notes in the panel's own words, each with the controls that fix it."""

from collections.abc import Hashable, Iterator
from itertools import filterfalse
from typing import Any

from .._base.errors import GraphError
from .._base.messages import (
    Message,
    at,
    catalogue,
    control_of,
    is_warning,
    say,
    shareable,
    translate,
)
from .._base.notes import graph_called
from .._graph.levels import EXACT, PAG, SUMMARY, is_lagged
from .._graph.unnamed_nodes import is_unnamed
from .._inputs.data_files import may_be_data
from .._inputs.text import ENCODINGS, guessed_in
from .._scores.results import show
from .._scores.scorecard import Scorecard
from .cache import LeaderboardScores, card_if_transposed
from .doubtful_lists import is_held_back
from .entries import cause_of, without_place
from .result import shown_results
from .state import Alert, State
from .types import Action, Fix, Notice, Severity

_MOST_NOTES = 30

# For each cause, the settings that fix it in one click.
_ONE_CLICK: dict[str, list[tuple[str, str]]] = {
    "warning.mutual_cycle": [("mutual", "undirected"), ("mutual", "cycle")],
    "warning.gadjid": [("convention", "gadjid"), ("convention", "row_to_column")],
    "warning.notears": [("convention", "notears"), ("convention", "row_to_column")],
    "warning.corner": [("convention", "column_to_row"), ("convention", "row_to_column")],
    "error.knowledge_matrix": [("convention", "causal-learn"), ("convention", "row_to_column")],
    "error.stack": [("convention", "varlingam")],
    "error.matrix_or_edges": [("shape", "matrix"), ("shape", "edgelist")],
}
# The controls that need the graph's file.
_FOR_FILES = ("encoding", "sheet", "weight_column")
_ABOUT_A_COLUMN = (
    "warning.weight_column",
    "warning.dropped_rows",
    "warning.p_values",
    "warning.p_strengths",
)


class Private(str):
    """`shared` stands for it in the widget's state, and `source` is the message that it words."""

    shared: str
    source: str

    def __new__(cls, text: str, shared: str, source: str = "") -> "Private":
        private = super().__new__(cls, text)
        private.shared, private.source = shared, source
        return private


def as_shared(data: Any) -> Any:
    if isinstance(data, dict):
        return {key: as_shared(value) for key, value in data.items()}
    if isinstance(data, list | tuple):
        return type(data)(map(as_shared, data))
    return data.shared if isinstance(data, Private) else data


def call(action: str, /, **arguments: Any) -> Action:
    return Action({"action": action, **arguments})


def describe(error: BaseException) -> str:
    """A sentence for the panel about anything that went wrong."""
    if isinstance(error, GraphError):
        message: str = error.args[0]
        return message
    if isinstance(error, KeyboardInterrupt):
        return Message("error.interrupted")
    return Message("error.unexpected", kind=type(error).__name__, reason=str(error)[:300])


def worded(text: str, lang: str) -> str:
    """Where the library's message names an argument, the panel's names a control."""
    return _private(_for_the_panel(text), lang)


def _private(text: str, lang: str) -> str:
    return Private(translate(text, lang), translate(shareable(text), lang), text)


def _for_the_panel(text: Any) -> Any:
    if not isinstance(text, Message) or text.key not in catalogue():
        return text
    key = f"in_panel.{text.key}" if f"in_panel.{text.key}" in catalogue() else text.key
    return Message(key, **{name: _for_the_panel(value) for name, value in text.values.items()})


def fix(state: State, label: str, action: Action, /, **values: object) -> Fix:
    return {"label": say(label, state.language, **values), "action": action}


def notice(text: str, *fixes: Fix, severity: Severity = "info") -> Notice:
    return {"text": text, "severity": severity, "fixes": list(fixes)}


def pinned(found: Notice) -> Notice:
    return found | {"pinned": True}


def one_for_each_cause(notices: list[Notice]) -> list[Notice]:
    """A graph's cycle stops several things. The first notice of it gets the others' buttons."""
    kept: dict[Hashable, Notice] = {}
    for each in notices:
        cause = _with_a_cycle(each) or each["text"]
        first = kept.setdefault(cause, each)
        fixes = [*first["fixes"], *(own for own in each["fixes"] if own not in first["fixes"])]
        kept[cause] = first | {"fixes": fixes}
    return list(kept.values())


def _with_a_cycle(found: Notice) -> frozenset[str]:
    """Name the graphs of whose cycle a warning tells."""
    text = found["text"]
    if not isinstance(text, Private) or found["severity"] != "warning":
        return frozenset()
    parts = list(_parts(text.source))
    names = frozenset(part for part in parts if part.key == "place.graph")
    return names if any("cycle" in part.values for part in parts) else frozenset()


def _parts(text: object) -> Iterator[Message]:
    if isinstance(text, Message):
        yield text
        for value in text.values.values():
            yield from _parts(value)


def _about(state: State, text: str, graphs: list[str], *, is_error: bool = False) -> Notice:
    severity: Severity = "error" if is_error else "warning" if is_warning(text) else "note"
    if cause_of(text) == "note.mostly_reversed":
        severity = "info"
    entry = state.entries.get(graphs[-1])
    # An object that code gave has no file, and there the library's own words say what to pass.
    has_file = entry and (entry.content is not None or entry.origin == "upload")
    if _control_named_in(text) in _FOR_FILES and not has_file:
        return {"text": _private(text, state.language), "severity": severity, "fixes": []}
    fixes = [] if severity == "note" else list(_fixes(state, text, graphs))
    return {"text": worded(text, state.language), "severity": severity, "fixes": fixes}


def _control_named_in(text: str) -> str:
    return control_of(f"in_panel.{cause_of(text)}") or "replace"


def needs_a_setting(error: str) -> bool:
    """Whether a file that was refused can be read once something is set, and need not be fixed."""
    return cause_of(error) in _ONE_CLICK or _control_named_in(error) != "replace"


def _fixes(state: State, text: str, graphs: list[str]) -> Iterator[Fix]:
    cause = cause_of(text)
    if cause in ("note.transposed", "note.mostly_reversed"):
        yield from _flips(state, graphs)
        return
    if cause == "error.level_ruled_out":
        yield from to_exact(state)
        return
    if cause in ("warning.as_given", "warning.hidden_kept"):
        # Level exact would only advise this level again. PAG has room for hidden causes.
        shown = state.shown.values()
        is_possible = state.compared.level != PAG.name and not any(map(PAG.ruled_out_by, shown))
        if is_possible and any(map(PAG.suits, shown)):
            yield from to_level(state, PAG.name)
        return
    if cause == "warning.perhaps_hidden":
        yield fix(state, "fix.hide", call("hide_unshared", estimate=graphs[-1]))
        return
    if cause in ("warning.selection", "warning.selected"):
        return
    if cause == "warning.partial_cover":
        reference, estimate = graphs
        yield fix(state, "fix.shared", call("keep_shared", reference=reference, estimate=estimate))
        return
    if cause == "warning.rare_edges":
        yield fix(state, "fix.frequent", call("keep_frequent", estimate=graphs[-1]))
        return
    # Names are given to the graph that has none, or else to the last: the estimate.
    unnamed = [n for n in graphs if n in state.graphs and is_unnamed(state.graphs[n].nodes)]
    name = (unnamed or graphs)[-1]
    for setting, value in _ONE_CLICK.get(cause, []):
        action = call(f"set_{setting}", name=name, **{setting: value})
        yield fix(state, "fix.read_as", action, how=setting_label(setting, value, state.language))
    lacks_file = name in state.entries and state.entries[name].content is None
    if cause in _ABOUT_A_COLUMN and not lacks_file:
        yield fix(state, "ui.no_weights", call("set_weight", name=name, weight=False))
    if encoding := guessed_in([without_place(text)]):
        yield fix(state, "fix.names_right", call("set_encoding", name=name, encoding=encoding))
    if cause not in _ONE_CLICK:  # the button is the control that the message names
        control = _control_named_in(text)
        action = call("inspect", name=name, control=control)
        yield fix(state, "fix.open", action, control=Message(f"ui.{control}"))


def _flips(state: State, graphs: list[str]) -> Iterator[Fix]:
    for name in reversed(graphs):
        reading = state.entries[name].reading
        if reading and reading.graph.direction_assumed and reading.convention:
            is_backwards = reading.convention in ("column_to_row", "lingam")
            other = "row_to_column" if is_backwards else "column_to_row"
            shd = show(card_if_transposed(state, graphs[-1], name).value("shd"))
            flip = call("set_convention", name=name, convention=other)
            yield fix(state, "fix.transpose", flip, name=graph_called(name), shd=shd)
            keep = call("set_convention", name=name, convention=reading.convention)
            if not any(state.graphs[n].direction_assumed for n in graphs if n != name):
                yield fix(state, "fix.keep", keep)


def setting_label(setting: str, value: str, lang: str) -> str:
    if setting == "encoding":
        return ENCODINGS.get(value, value)
    return value if setting in ("convention", "sheet") else say(f"ui.{value}", lang)


def of_graph(state: State, name: str, scores: LeaderboardScores | None) -> list[Notice]:
    """What belongs on a graph's row in any table."""
    entry, pair = state.entries[name], [*filter(None, [state.compared.reference]), name]
    notices = [_entry_error(state, name)] if entry.error else []
    own = entry.reading.graph.notes if entry.reading else ()
    notices += [_about(state, note, [name]) for note in own if is_warning(note)]
    if scores:
        for warning in scores.warnings:
            notices.append(_about(state, warning, pair) | {"severity": "warning"})
        if scores.error:
            text = at(Message("alert.left_out", name=graph_called(name)), scores.error)
            notices.append(_about(state, text, pair) | {"severity": "warning"})
            notices[-1]["fixes"] = [*_fixes(state, text, pair), _removal(state, name)]
    return notices


def _removal(state: State, name: str) -> Fix:
    return fix(state, "ui.remove", call("remove", name=name))


def _graph_or_data(state: State, name: str) -> Notice:
    question = at(graph_called(name), state.entries[name].error or "")
    fixes = [
        fix(state, f"ui.{use}", call(use, name=name)) for use in ("use_as_data", "use_as_graph")
    ]
    fixes.append(_removal(state, name))
    return {"text": worded(question, state.language), "severity": "warning", "fixes": fixes}


def _entry_error(state: State, name: str) -> Notice:
    if is_held_back(state.entries[name]):
        return _graph_or_data(state, name)
    about = _about(state, state.entries[name].error or "", [name], is_error=True)
    forget = fix(state, "ui.dismiss", call("forget_error", name=name))
    content = state.entries[name].content
    if name not in state.graphs and content and may_be_data(content):
        about["fixes"].append(fix(state, "ui.use_as_data", call("use_as_data", name=name)))
    about["fixes"].append(forget if name in state.graphs else _removal(state, name))
    return about


def _of_alert(state: State, alert: Alert) -> Notice:
    about = state.compared.reference, alert.graph
    graphs = [name for name in about if name and name in state.entries]
    fixes = []
    if alert.discarded:
        fixes.append(fix(state, "ui.undo", call("restore", name=alert.discarded.name)))
    elif alert.duplicates in state.graphs and alert.graph in state.graphs:
        action = call("take_over", name=alert.duplicates, new=alert.graph)
        fixes.append(fix(state, "fix.take_over", action, name=graph_called(alert.duplicates)))
    elif alert.graph in state.entries:
        fixes += _fixes(state, alert.text, graphs)
    elif cause_of(alert.text) == "error.edit_level":
        fixes += to_exact(state)
    fixes.append(fix(state, "ui.dismiss", call("dismiss")))
    text = worded(_as_the_pickers_say(state, alert.text), state.language)
    found = notice(text, *fixes, severity="error" if alert.is_error else "info")
    # News goes with the next action, so an offer in it has to be seen now.
    return pinned(found) if len(fixes) > 1 else found


def _as_the_pickers_say(state: State, text: str) -> str:
    """Where neither graph is true, neither is called the reference."""
    if state.compared.truth or not isinstance(text, Message):
        return text
    twin = f"neutral.{text.key}"
    return Message(twin, **text.values) if twin in catalogue() else text


def to_exact(state: State) -> list[Fix]:
    return to_level(state, EXACT.name)


def not_editable(state: State, level: str, severity: Severity = "info") -> Notice:
    """Say that nothing can be edited at this level, and offer the one at which it can."""
    why = say("error.edit_level", state.language, level=Message(f"level.{level}"))
    return notice(why, *to_exact(state), severity=severity)


def to_edit(state: State, name: str) -> Fix:
    return fix(state, "fix.edit", call("open_edit", name=name), name=graph_called(name))


def to_level(state: State, level: str) -> list[Fix]:
    """The button, unless that level would lose a result, or only send the user back."""
    if len({is_lagged(state.graphs[name]) for name, _ in state.sides}) > 1:
        is_usable = level == SUMMARY.name  # at no other can the two be compared
    else:
        is_lost = any(result.is_lost_at(state, level) for result in shown_results(state))
        is_usable = level == EXACT.name or not (state.needs_exact or is_lost)
    key = "fix.exact" if level == EXACT.name else "fix.level"
    action = call("set_level", level=level)
    return [fix(state, key, action, level=Message(f"level.{level}"))] if is_usable else []


def news(state: State) -> list[Notice]:
    return [_of_alert(state, alert) for alert in reversed(state.session.alerts)]


def _is_in_the_key(note: str) -> bool:
    """The picture's key says which hidden nodes are left out, and which could not be."""
    reason = note.values.get("reason", "") if isinstance(note, Message) else ""
    return cause_of(note) == "note.left_out" or cause_of(reason) == "reason.hidden_in_pag"


def on_screen(
    state: State, card: Scorecard | None, failures: list[str], saving_problem: str | None
) -> list[Notice]:
    """The notices that last. `failures` are what went wrong in drawing this very state."""
    chosen = [name for name, _ in state.sides]
    notices = []
    for failure in failures:
        about = _about(state, failure, chosen or [""], is_error=True)
        cause = cause_of(failure)
        has_fix = f"in_panel.{cause}" in catalogue() or cause == "error.level_ruled_out"
        notices.append(about if chosen and has_fix else about | {"fixes": []})
    notices += [_entry_error(state, name) for name, entry in state.entries.items() if entry.error]
    if saving_problem:
        notices.append(notice(worded(saving_problem, state.language), severity="warning"))
    if card:
        pair = card.pair
        # That many edges are reversed is a count too.
        reversals = [pair.reversals.note] if pair.reversals and not state.is_concealed else []
        about_both = *pair.matching_notes, *pair.share_notes, *reversals
        for name, graph in dict(zip(chosen, pair.graphs, strict=False)).items():
            notes = filterfalse(_is_in_the_key, graph.notes[:_MOST_NOTES])
            notices += [_about(state, at(graph_called(name), note), [name]) for note in notes]
        notices += [_about(state, n, chosen) for n in about_both]
    return notices
