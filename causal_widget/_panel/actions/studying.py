"""Going through a study's runs, and back to what a group test was of."""

from dataclasses import replace

from ..._base.errors import GraphError, check_option, graph_error
from ..._base.messages import say
from ..._graph.model import MarkedGraph
from ..._inputs.conventions import Reading
from ..._layout.layout import Layout
from ..arguments import unused_name
from ..entries import Entry
from ..hiding import with_hidden
from ..identity import is_same
from ..runs import Runs
from ..state import State
from ..tested import Tested
from .registry import Context, action


def _runs(state: State) -> Runs:
    if state.runs is None:
        raise graph_error("error.no_study")
    return state.runs


def _without_last_run(state: State) -> dict[str, Entry]:
    """Its reference stays if a graph has come since, such as an edited copy, which needs it."""
    listed, leaving = list(state.entries), list(state.run_names)
    if leaving and leaving[0] in listed and set(listed[listed.index(leaving[0]) :]) - {*leaving}:
        del leaving[0]
    return {
        name: entry
        for name, entry in state.entries.items()
        if name not in leaving or entry.origin != "code" or entry.adjusted
    }


def _is_untouched(entry: Entry, graph: MarkedGraph) -> bool:
    is_plain = entry.origin == "code" and not entry.adjusted
    return is_plain and entry.reading is not None and is_same(entry.reading.graph, graph)


def with_run(state: State, run: int) -> State:
    """The run's two graphs take the place of the last run's, unless those have been worked on."""
    runs = _runs(state)
    if not 0 <= run < len(runs.labels):
        raise graph_error("error.no_study")
    graphs, label, lang = runs.graphs[run], runs.labels[run], state.language
    if isinstance(graphs, str):
        raise GraphError(graphs)
    is_same_truth = state.graphs.get(state.reference or "") == graphs[0]
    entries = _without_last_run(state)
    column = runs.method_column
    method = say("ui.estimate", lang) if column is None else runs.keys[column][run]
    if column is not None and method[:1].isdigit():
        method = f"{column} {method}"
    names = []
    for title, graph in zip((say("ui.reference", lang), method), graphs, strict=True):
        name = f"{title} #{label}"
        if name in names or name not in entries or not _is_untouched(entries[name], graph):
            name = unused_name(name, entries)
            entries[name] = Entry("code", graph, reading=Reading(graph))
        names.append(name)
    state = replace(state, entries=entries, run=run, run_names=tuple(names), inspected=None)
    # Nodes stay put among runs of one truth. Another truth needs a layout that suits it.
    if not is_same_truth:
        state = replace(
            state, layout=Layout(dragged=state.layout.dragged, frame=state.layout.frame)
        )
    return state.with_pair(*names).reopened()


def with_result(state: State, runs: Runs | None, test: Tested | None) -> State:
    """A study opens on its plot and its first run, unless it is where an autosave left it."""
    if runs is None:
        return replace(state, test=test) if test else state
    old, run = state.runs, state.run
    if old and runs.holds_the_same(old) and (run is None or runs.has_same_graphs(old, run)):
        return replace(state, runs=runs)
    state = replace(
        state,
        runs=runs,
        run=None,
        run_score=next(iter(runs.measures), ""),
        run_groups=() if runs.method_column is None else (runs.method_column,),
        tool="graphs",
        section="runs",
    )
    first = next((i for i, run in enumerate(runs.graphs) if not isinstance(run, str)), None)
    return state if first is None else with_run(state, first)


@action
def show_run(state: State, context: Context, run: int) -> State:
    return with_run(state, run)


@action
def plot_runs(state: State, context: Context, score: str, groups: list[str]) -> State:
    runs = _runs(state)
    check_option("score", score, runs.measures)
    for column in groups:
        check_option("column", column, runs.groupings)
    return replace(state, run_score=score, run_groups=tuple(dict.fromkeys(groups))[:2])


@action
def show_test(state: State, context: Context) -> State:
    test = state.test
    names = test.names_in(state.graphs) if test else None
    if test is None or names is None:
        return state
    for name, tested in zip(names, test.graphs, strict=True):
        for node in set(state.graphs[name].latent) ^ set(tested.latent):
            state = with_hidden(state, node, hidden=node in tested.latent)
    return replace(
        state.with_pair(*names), level=test.level, threshold=0.0, reference_threshold=0.0
    )
