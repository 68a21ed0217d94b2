"""The tables and the plot of the Graphs tool as files. Each names its level and thresholds."""

import io
from collections.abc import Callable, Sequence

import numpy as np

from ..._base.messages import for_reader, say, translate
from ..._base.spreadsheet import protect, to_csv
from ..._drawing import summary
from ..._drawing.plots import text_style
from ..._drawing.study_plot import Categories, Line, study_plot
from ..._scores.findings import PairTest
from ..._scores.tables import stable_pairs, weights_by_pair
from ..._stats.paired import mean_and_margin
from ..cache import Cache, card_against_reference, leaderboard_columns
from ..results.group_test import ShownGroupTest
from ..results.study import ShownStudy
from ..state import State
from .edge_table import compared_graphs
from .tables import distances, ranked


def offered_tables(state: State) -> list[str]:
    has_several = len(state.graphs) > 2 and state.compared.reference is not None
    of_runs = ["runs_plot", "runs"] if ShownStudy.key in state.results else []
    of_graphs = ["leaderboard", "distances", "edges_by_graph"] if has_several else []
    return [] if state.is_concealed else of_runs + of_graphs


def _title(state: State, name: str) -> str:
    title = summary.with_threshold(name, state.graphs[name], state.threshold_of(name))
    return protect(translate(title, state.language))


def _leaderboard(state: State, cache: Cache) -> str:
    columns, scored = leaderboard_columns(state), cache.leaderboard(state)
    reference = _title(state, str(state.compared.reference))
    rows = []
    for name in ranked(state, cache):
        own = scored[name]
        said = (for_reader(t, state.language) for t in (*own.warnings, *filter(None, [own.error])))
        evidence = () if own.error else card_against_reference(state, name).pair.evidence
        sentences = [each.sentence.said_in(state.language) for each in evidence if each.sentence]
        figures = {column: value for each in evidence for column, value in each.figures.items()}
        row = {"graph": _title(state, name), **{column: own.values[column] for column in columns}}
        row |= {"reference_graph": reference, "level": state.compared.level}
        row |= {"warning": protect(" ".join(said)), **figures}
        rows.append(row | {"finding": protect(" ".join(sentences))} if sentences else row)
    header = list(dict.fromkeys(column for row in rows for column in row))
    return to_csv(header, (list(map(row.get, header)) for row in rows))


def _edges(state: State, cache: Cache) -> str:
    names, graphs = compared_graphs(state, cache)
    source, target, marks, _ = stable_pairs(graphs)
    ends, titles = list(zip(source, target, strict=True)), [_title(state, name) for name in names]
    header, columns = [*titles], [*marks]
    for title, graph in zip(titles, graphs, strict=True):
        if graph.edges.weights is not None:
            header.append(f"{title}_weight")
            columns.append(np.array(weights_by_pair(graph, graph.edges, ends)))
    if (test := ShownGroupTest.held_by(state)) and (findings := test.findings(state, names)):
        header += PairTest._fields
        columns += [np.array([findings.on(*own)[i] for own in ends]) for i in (0, 1)]
    rows = zip(map(protect, source), map(protect, target), *columns, strict=True)
    return to_csv(
        ["source", "target", *header, "level"], ((*row, state.compared.level) for row in rows)
    )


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
    levels = [runs.level] * len(errors)
    rows = zip(map(protect, runs.labels), *columns.values(), levels, errors, strict=True)
    return to_csv(["run", *map(protect, columns), "level", "error"], rows)


def _runs_plot(state: State, cache: Cache) -> bytes:
    runs, score, lang = _study(state), state.tools.run_score, state.language
    groups = [Categories(name, *runs.groupings[name]) for name in runs.plotted_groups(state)]
    whole = Categories("", [say("runs.all", lang)], np.zeros(len(runs.labels), int))
    by, hue = groups[0] if groups else whole, groups[1] if len(groups) > 1 else None
    line = Line(np.array(by.labels, float), mean_and_margin) if state.tools.run_line else None
    figure = study_plot(runs.measure(score, lang), (by, hue, None), line, None)
    if level := runs.level_of(score):
        heading = f"{say('ui.level', lang)}: {summary.basis(level, [], lang)}"
        figure.suptitle(heading, fontsize="medium", **text_style([heading]))
    figure.savefig(file := io.BytesIO(), format="svg", metadata={"Date": None})
    return file.getvalue()


TABLE_FILES: dict[str, tuple[str, Callable[[State, Cache], str | bytes]]] = {
    "runs_plot": (".svg", _runs_plot),
    "runs": (".csv", _runs),
    "leaderboard": (".csv", _leaderboard),
    "distances": (".csv", _distances),
    "edges_by_graph": (".csv", _edges),
}
