"""The Learn section of the Graphs tool: a method is run on the table, and its graph is added."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, Literal, TypedDict

from ..._base.errors import GraphError, check_option, graph_error
from ..._base.messages import Message, at, is_warning, say
from ..._base.notes import graph_called
from ..._graph.knowledge import Rules
from ..._graph.model import MarkedGraph
from ..._graph.nodes import Nodes
from ..._inputs.tables.cells import to_number
from ..._stats.data_table import DataTable
from ..._stats.learning.columns import columns_of_graphs, measured_columns
from ..._stats.learning.samples import resampled
from ..._stats.learning.search import ALPHA, METHODS, Preparation, Search, learned
from ..action import Context, action, quiet_action
from ..background import Job
from ..cache import Cache, card_against_reference
from ..entries import Entry, cause_of, from_graph, is_same, unused_name, without_place
from ..memo import Identity
from ..notices import Private, call, describe, fix, notice, worded
from ..results.check import ShownCheck
from ..results.knowledge import knowledge_of
from ..state import Alert, Running, State
from ..types import Notice, Option
from .columns import required_table

RESAMPLES = 100
# A run that is done within so many seconds is shown at once, with no word of progress.
_PATIENCE = 0.25


class ColumnChoice(TypedDict):
    name: str
    isChosen: bool


class LearnSection(TypedDict):
    section: Literal["learn"]
    methods: list[Option]
    method: str
    about: str
    # It is None for a method that makes no tests.
    alpha: str | None
    # The label of the box for the rules, if there are any, and whether they are used.
    rules: str | None
    usesRules: bool
    takesRules: bool
    stability: str
    withStability: bool
    columns: list[ColumnChoice]
    # Why the other columns cannot be chosen.
    refusals: list[str]
    # How to install the method's library, if that is missing.
    lacking: str | None
    isRunning: bool


def _choose(state: State, **changes: Any) -> State:
    return state.changed(learning=replace(state.tools.learning, **changes))


@action
def set_method(state: State, context: Context, method: str) -> State:
    check_option("method", method, METHODS)
    return _choose(state, method=method)


@action
def set_alpha(state: State, context: Context, text: str) -> State:
    return _choose(state, alpha=text.strip())


@action
def set_learn_options(
    state: State, context: Context, uses_rules: bool, with_stability: bool
) -> State:
    return _choose(state, uses_rules=uses_rules, with_stability=with_stability)


@action
def choose_columns(state: State, context: Context, names: list[str], is_chosen: bool) -> State:
    chosen = frozenset(_chosen_columns(state, context.cache))
    return _choose(state, columns=chosen.union(names) if is_chosen else chosen.difference(names))


def _refusals(table: DataTable, cache: Cache) -> dict[str, str]:
    """Say why no test could use some columns. Of two that repeat each other, the first stays."""

    def compute() -> dict[str, str]:
        own, usable, refused = DataTable(table.cells, table.options), list[str](), {}
        for name in own.nodes.names:
            try:
                own.check([*usable, name])
                usable.append(name)
            except GraphError as error:
                refused[name] = without_place(error.args[0])
        return refused

    return cache.remembered("refused columns", Identity(table), compute)


def _usable_columns(table: DataTable, cache: Cache) -> list[str]:
    refused = _refusals(table, cache)
    return [name for name in table.learner_columns if name not in refused]


def _chosen_columns(state: State, cache: Cache) -> list[str]:
    """Until the user chooses, they are those of the graphs on screen, or else all measurements."""
    table, chosen = required_table(state), state.tools.learning.columns
    if chosen is None:
        measured = partial(measured_columns, table)
        of_graphs = columns_of_graphs(table, state.shown.values())
        chosen = frozenset(of_graphs or cache.remembered("measured", Identity(table), measured))
    return [name for name in _usable_columns(table, cache) if name in chosen]


def _rules_on(state: State, names: Sequence[str]) -> Rules:
    return knowledge_of(state).spelled_as(Nodes.of(names, "given")).among(names)


def _search(state: State, names: Sequence[str]) -> Search:
    choices = state.tools.learning
    method = METHODS[choices.method]
    alpha = (choices.alpha and to_number(choices.alpha)) if method.has_tests else ALPHA
    rules = _rules_on(state, names) if choices.uses_rules and method.takes_rules else None
    return Search.checked(choices.method, alpha or choices.alpha, None, rules)


def _name_of_run(state: State, search: Search, columns: Sequence[str]) -> str:
    """It says the settings, and the number of columns if an earlier run had others."""
    name, lang = search.title, state.language
    if search.rules:
        name = say("learning.run_with_rules", lang, name=name)
    first = next(filter(_is_learned, state.graphs.values()), None)
    if first and set(first.names) != set(columns):
        name = say("learning.run_on_columns", lang, name=name, count=len(columns))
    return name


@action
def start_learning(state: State, context: Context) -> State:
    """What the method cannot take is refused at once. The search itself runs in the background."""
    if state.session.running:  # the button was pressed twice
        return state
    choices, names = state.tools.learning, _chosen_columns(state, context.cache)
    search = _search(state, names)
    shared = required_table(state)
    table = DataTable(shared.cells, shared.options)  # the panel goes on using its own
    prepared = search.prepare(table, names)
    search.load()  # an import must not be stopped halfway
    name = _name_of_run(state, search, names)
    names_of_runs = [name, say("learning.run_stability", state.language, name=name)]
    context.job = Job(
        partial(_run, search, table, prepared, names_of_runs[: 1 + choices.with_stability])
    )
    return _followed(
        state.changed(running=Running(name, choices.with_stability)), context, _PATIENCE
    )


def _run(
    search: Search,
    table: DataTable,
    prepared: Preparation,
    names: Sequence[str],
    step: Callable[[], None],
) -> dict[str, Entry]:
    """A second name asks for the stability too. Then the steps are resamples, and not tests."""
    if len(names) == 1:
        return {names[0]: from_graph(learned(search, table, prepared, step)[0])}
    graph = learned(search, table, prepared)[0]
    stable = resampled(search, table, prepared, RESAMPLES, step)
    return {
        names[0]: from_graph(graph),
        names[1]: replace(from_graph(stable.pairs), support=stable.support),
    }


@quiet_action
def follow_learning(state: State, context: Context) -> State:
    """The browser asks for this now and then, for as long as a run is under way."""
    return _followed(state, context, 0)


def _followed(state: State, context: Context, patience: float) -> State:
    job, running = context.job, state.session.running
    if job is None or running is None:
        return state.changed(running=None)
    if (outcome := job.outcome(patience)) is None:
        return state.changed(running=replace(running, steps=job.steps))
    context.job, state = None, state.changed(running=None)
    if isinstance(outcome, Exception):
        return state.with_alert(
            Alert(at(graph_called(running.name), describe(outcome)), is_error=True)
        )
    return _with_run(state, outcome)


@action
def stop_learning(state: State, context: Context) -> State:
    context.stop_job()
    return state.changed(running=None)


def _with_run(state: State, added: dict[str, Entry]) -> State:
    """The run opens beside the last one, or else beside the graph on the left."""
    earlier = [name for name, graph in state.graphs.items() if _is_learned(graph)]
    runs = [name for name in earlier if not state.has_share_threshold(name)]
    names = []
    for name, entry in added.items():
        assert entry.reading is not None
        if name not in state.graphs or not is_same(state.graphs[name], entry.reading.graph):
            name = unused_name(name, state.entries)
            state = state.with_entries({name: entry})
        names.append(name)
    new, *stability = names
    beside = [name for name in (*reversed(runs), *state.shown) if name != new]
    # A run on other columns would differ at every edge of those, which is no finding.
    columns = set(state.graphs[new].names)
    alike = [
        name for name in beside if name not in runs or set(state.graphs[name].names) == columns
    ]
    pairs = [*((name, new) for name in alike), *((new, name) for name in stability)]
    pair = next((each for each in pairs if _can_compare(state, *each)), (new, None))
    if beside and pair[0] == new:
        state = state.with_alert(Alert(Message("learning.other_columns", name=graph_called(new))))
    # No graph that was learned is the truth.
    truth = state.compared.truth and not _is_learned(state.graphs[pair[0]])
    state = state.with_pair(*pair).unlit().changed(truth=truth, only=None, focus=None)
    return state.changed(alerts=(*state.session.alerts, *map(Alert, _doubts(state.graphs[new]))))


def _can_compare(state: State, left: str, right: str) -> bool:
    try:
        card_against_reference(state.with_pair(left, right).without_result(ShownCheck.key), right)
    except GraphError:
        return False
    return True


def _is_learned(graph: MarkedGraph) -> bool:
    return any(cause_of(note) == "learning.method" for note in graph.notes)


def _doubts(graph: MarkedGraph) -> list[str]:
    """List the warnings about a run. Those about the table are on screen anyway."""
    assumed = [note.values.get("text", "") for note in graph.notes if isinstance(note, Message)]
    return [note for note in assumed if is_warning(note) and cause_of(note).startswith("learning.")]


def progress_notices(state: State) -> list[Notice]:
    if (running := state.session.running) is None:
        return []
    key = (
        "resamples_done" if running.with_stability else "tests_done" if running.steps else "running"
    )
    text = say(
        f"learning.{key}", state.language, name=running.name, count=running.steps, total=RESAMPLES
    )
    return [notice(text, fix(state, "ui.stop", call("stop_learning")))]


def learn_section(state: State, cache: Cache) -> LearnSection:
    """Columns are named on screen alone, and in nothing that is saved."""
    choices, lang = state.tools.learning, state.language
    method, chosen = METHODS[choices.method], _chosen_columns(state, cache)
    try:
        has_rules = bool(_rules_on(state, chosen))
    except GraphError:  # the edits contradict each other, as the button will say
        has_rules = True
    label = "learning.use_rules" if method.takes_rules else "learning.takes_no_rules"
    lacking = graph_error("learning.not_installed", library=method.library).args[0]
    return {
        "section": "learn",
        "methods": [{"value": name, "label": each.title} for name, each in METHODS.items()],
        "method": choices.method,
        "about": say(f"learning.about_{choices.method}", lang),
        "alpha": choices.alpha if method.has_tests else None,
        "rules": say(label, lang, method=method.title) if has_rules else None,
        "usesRules": choices.uses_rules,
        "takesRules": method.takes_rules,
        "stability": say("learning.with_stability", lang, count=RESAMPLES),
        "withStability": choices.with_stability,
        "columns": [
            {"name": Private(name, ""), "isChosen": name in chosen}
            for name in _usable_columns(required_table(state), cache)
        ],
        "refusals": [
            Private(worded(why, lang), "")
            for why in _refusals(required_table(state), cache).values()
        ],
        "lacking": None if method.is_installed else worded(lacking, lang),
        "isRunning": state.session.running is not None,
    }
