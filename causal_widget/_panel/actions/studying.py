"""Going through a study's runs, and back to what a group test was of."""

from dataclasses import replace

from ..._base.errors import GraphError, check_option, refusal
from ..._base.messages import say
from ..._inputs.conventions import Reading
from ..._layout.layout import Layout
from ..arguments import unused_name
from ..entries import Entry
from ..runs import Runs
from ..state import State
from .registry import Context, action


def _runs(state: State) -> Runs:
    if state.runs is None:
        raise refusal("error.no_study")
    return state.runs


def with_run(state: State, run: int) -> State:
    """The run's two graphs take the place of the last run's, unless those have been worked on."""
    runs = _runs(state)
    if not 0 <= run < len(runs.labels):
        raise refusal("error.no_study")
    graphs, label, lang = runs.graphs[run], runs.labels[run], state.language
    if isinstance(graphs, str):
        raise GraphError(graphs)
    is_same_truth = state.graphs.get(state.reference or "") == graphs[0]
    entries = {
        name: entry
        for name, entry in state.entries.items()
        if name not in state.run_names or entry.origin != "code" or entry.adjusted
    }
    column = runs.method_column
    method = say("ui.estimate", lang) if column is None else runs.keys[column][run]
    if column is not None and method[:1].isdigit():
        method = f"{column} {method}"
    names = []
    for title, graph in zip((say("ui.reference", lang), method), graphs, strict=True):
        names.append(unused_name(f"{title} #{label}", entries))
        entries[names[-1]] = Entry("code", graph, reading=Reading(graph))
    state = replace(state, entries=entries, run=run, run_names=tuple(names), inspected=None)
    # Nodes stay put among runs of one truth. Another truth needs a layout that suits it.
    if not is_same_truth:
        state = replace(
            state, layout=Layout(dragged=state.layout.dragged, frame=state.layout.frame)
        )
    return state.with_pair(*names).reopened()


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
    names = state.test.names_in(state.graphs) if state.test else None
    if state.test is None or names is None:
        return state
    return replace(
        state.with_pair(*names), level=state.test.level, threshold=0.0, reference_threshold=0.0
    )
