"""The tables and the plot of the Graphs tool as files. Each names its level and thresholds."""

import io
from collections.abc import Callable, Sequence

import numpy as np

from ..._base.messages import for_reader, say, translate
from ..._base.spreadsheet import protect, to_csv
from ..._drawing import summary
from ..._drawing.plots import text_style
from ..._drawing.study_plot import Categories, Line, study_plot
from ..._graph.levels import LEVELS
from ..._stats.paired import mean_and_margin
from ..cache import Cache, leaderboard_columns
from ..results.study import ShownStudy
from ..state import State
from .tables import distances, ranked


def offered_tables(state: State) -> list[str]:
    has_several = len(state.graphs) > 2 and state.compared.reference is not None
    of_runs = ["runs_plot", "runs"] * (ShownStudy.key in state.results)
    return [] if state.is_concealed else of_runs + ["leaderboard", "distances"] * has_several


def _title(state: State, name: str) -> str:
    title = summary.with_threshold(name, state.graphs[name], state.threshold_of(name))
    return protect(translate(title, state.language))


def _leaderboard(state: State, cache: Cache) -> str:
    columns, scored = leaderboard_columns(state), cache.leaderboard(state)
    about = _title(state, str(state.compared.reference)), state.compared.level
    rows = []
    for name in ranked(state, cache):
        own = scored[name]
        said = (for_reader(t, state.language) for t in (*own.warnings, *filter(None, [own.error])))
        figures = map(own.values.__getitem__, columns)
        rows.append([_title(state, name), *figures, *about, protect(" ".join(said))])
    return to_csv(["graph", *columns, "reference_graph", "level", "warning"], rows)


def _distances(state: State, cache: Cache) -> str:
    table = distances(state, cache)
    titles = [_title(state, graph["name"]) for graph in table["graphs"]]
    rows = [[title, *row] for title, row in zip(titles, table["rows"], strict=True)]
    return to_csv([protect(table["caption"]), *titles], rows)


def _study(state: State) -> ShownStudy:
    runs = ShownStudy.held_by(state)
    assert runs is not None
    return runs


def _runs(state: State, cache: Cache) -> str:
    runs = _study(state)
    columns: dict[str, Sequence[object]] = {n: list(map(protect, c)) for n, c in runs.keys.items()}
    columns |= {name: values.tolist() for name, values in runs.measures.items()}
    errors = [
        protect(for_reader(r, state.language)) if isinstance(r, str) else "" for r in runs.graphs
    ]
    rows = zip(
        map(protect, runs.labels),
        *columns.values(),
        [runs.level] * len(errors),
        errors,
        strict=True,
    )
    return to_csv(["run", *map(protect, columns), "level", "error"], rows)


def _runs_plot(state: State, cache: Cache) -> bytes:
    runs, score, lang = _study(state), state.tools.run_score, state.language
    groups = [Categories(name, *runs.groupings[name]) for name in state.tools.run_groups]
    by = (
        groups[0]
        if groups
        else Categories("", [say("runs.all", lang)], np.zeros(len(runs.labels), int))
    )
    line = Line(np.array(by.labels, float), mean_and_margin) if state.tools.run_line else None
    title = score if score in runs.keys else say(f"label.{score}", lang)
    figure = study_plot(
        runs.measures[score], title, (by, (*groups, None, None)[1], None), line, None
    )
    level = f"{say('ui.level', lang)}: {summary.basis(LEVELS[runs.level], [], lang)}"
    figure.suptitle(level, fontsize="medium", **text_style([level]))
    figure.savefig(file := io.BytesIO(), format="svg", metadata={"Date": None})
    return file.getvalue()


TABLE_FILES: dict[str, tuple[str, Callable[[State, Cache], str | bytes]]] = {
    "runs_plot": (".svg", _runs_plot),
    "runs": (".csv", _runs),
    "leaderboard": (".csv", _leaderboard),
    "distances": (".csv", _distances),
}
