"""check, and the public DataCheck that it returns."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from .._base.errors import graph_error, warn
from .._base.lazy import pd
from .._base.messages import Message, at, quote
from .._base.notes import graph_called
from .._base.numerals import counted
from .._base.progress import progress
from .._base.seeds import seed_number
from .._base.types import Array
from .._drawing.displays import section_display
from .._drawing.pair_figure import pair_figure
from .._drawing.view import ViewOptions
from .._graph.levels import level_named
from .._graph.model import marked_effect
from .._inputs.sources import Latent, PerGraph, given_nodes, one_or_several, read_graphs
from .._scores.fit_words import fit_section, plot_title
from .._scores.fits import FIGURES_OF_ESTIMATES, FIT_COLUMNS, Claim
from .._stats.accounts.data import column_as_read
from .._stats.check import CheckResult
from .._stats.data_table import DataTable
from .._stats.repairs import nothing_moves, one_figure, repairs, shift, suggested
from .._stats.resamples import check_counts
from .._stats.table_options import TableOptions
from .documents import check_document, checked_dossier, distinct_names, save_document
from .knowledge import rules_in
from .wrapper import Result

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_MOST_POINTS = 5000


def check(
    graphs: Any,
    data: Any,
    *,
    nodes: Iterable[Any] | None = None,
    convention: PerGraph = None,
    mutual: PerGraph = None,
    level: str = "exact",
    latent: Latent = None,
    categories: Any = None,
    missing: Any = None,
    clusters: str | None = None,
) -> DataCheck:
    """Test what each graph claims about every pair of nodes against a table of data.

    Parameters:
        graphs: One graph, a sequence, or a mapping by name, of anything that `as_graph` takes.
        data: A DataFrame, an array, or a CSV or Excel file, with a column for each node.
        nodes: Names for an array's columns, and for graphs that have none.
        convention, mutual, level, latent: As in `compare`; a mapping is by the graphs' names.
        categories: The columns whose numbers are codes.
        missing: The values that stand for no answer, as a list or by column. By default they are
            found, and `()` says that there are none.
        clusters: The column that names the person, class or series of each row.

    Returns:
        A DataCheck.

    >>> import numpy as np
    >>> data = np.random.default_rng(0).normal(size=(500, 3)).cumsum(axis=1)
    >>> found = check({"chain": "a -> b -> c", "collider": "a -> b <- c"}, data, nodes=list("abc"))
    >>> found.table["contradicted"].to_dict()
    {'chain': 0, 'collider': 1}
    """
    at_level, given = level_named(level), given_nodes(nodes)
    listed = given.names if given else None
    read = read_graphs(one_or_several(graphs), listed, convention, mutual, latent)
    table = DataTable.of(
        data, given, read.values(), TableOptions.checked(categories, missing, clusters)
    )
    found = DataCheck(CheckResult.unfitted(read, table, at_level).fitted())
    warn(found._inner.notes)
    return found


class DataCheck(Result[CheckResult]):
    """What a table of data says about each of several graphs. Make one with `check`.

    >>> import numpy as np
    >>> data = np.random.default_rng(0).normal(size=(500, 3)).cumsum(axis=1)
    >>> check("a -> b -> c", data, nodes=list("abc"))
    <DataCheck: 1 graph, 500 rows>
    """

    _made_by = "check"

    @property
    def claims(self) -> pd.DataFrame:
        """A row per graph and pair, with each graph's strongest contradictions first.

        >>> import numpy as np
        >>> data = np.random.default_rng(0).normal(size=(500, 3)).cumsum(axis=1)
        >>> claims = check("a -> b -> c", data, nodes=list("abc")).claims
        >>> claims.iloc[-1][["source", "target", "given", "verdict"]].tolist()
        ['a', 'c', ('b',), 'consistent']
        """
        rows = [(name, *claim) for name, fit in self._inner.fits.items() for claim in fit.claims]
        return pd.DataFrame(rows, columns=["graph", *Claim._fields])

    @property
    def table(self) -> pd.DataFrame:
        """A row per graph. A lower `misfit` is better, and `error` says why a graph has no figures.

        >>> import numpy as np
        >>> data = np.random.default_rng(0).normal(size=(500, 3)).cumsum(axis=1)
        >>> check("a -> b -> c", data, nodes=list("abc")).table.iloc[0, :4].tolist()
        [2, 0, 1, 0]
        """
        fits = self._inner.fits
        table = pd.DataFrame([fit.figures for fit in fits.values()], self._index)
        errors = [fit.error and str(fit.error) for fit in fits.values()]
        table.insert(len(FIT_COLUMNS), "error", pd.Series(errors, table.index, object))
        table.attrs["notes"] = self.notes
        return table

    @property
    def columns(self) -> pd.DataFrame:
        """A row per column in use: its `kind`, its distinct and its missing values, and a `note`.

        >>> import numpy as np
        >>> data = np.random.default_rng(0).normal(size=(500, 2)).cumsum(axis=1)
        >>> check("a -> b", data, nodes=list("ab")).columns.loc["a"].to_dict()
        {'kind': 'number', 'values': 500, 'missing': 0, 'note': ''}
        """
        table = self._inner.checker.table
        names = [name for name in table.nodes.names if name in self._inner.scope.columns]
        rows = [
            (*column_as_read(name, column)[1:], " ".join(column.notes))
            for name, column in zip(names, map(table.column, names), strict=True)
        ]
        titles = ["kind", "values", "missing", "note"]
        return pd.DataFrame(rows, pd.Index(names, name="column"), titles, object).infer_objects()

    def chance_p(
        self, *, permutations: int = 99, seed: int | str | None = 0, n_jobs: int | None = None
    ) -> pd.Series[float]:
        """Whether each graph has fewer contradictions than with its nodes' names shuffled.

        Parameters:
            permutations: How many shufflings it is held against.
            seed: A whole number or a text. It decides the shufflings, whatever `n_jobs` is.
            n_jobs: As in joblib.

        Returns:
            By graph, the share of the shufflings, itself included, with no more contradictions.

        >>> import numpy as np
        >>> data = np.random.default_rng(0).normal(size=(500, 6)).cumsum(axis=1)
        >>> found = check("a -> b -> c -> d -> e -> f", data, nodes=list("abcdef"))
        >>> bool(found.chance_p().iloc[0] < 0.05)
        True
        """
        check_counts(n_jobs, permutations=permutations)
        number = seed_number(seed)
        found = [self._inner.chance_p(name, permutations, number, n_jobs) for name in self._index]
        return pd.Series(found, self._index, float, "chance_p")

    def effect(self, exposure: object, outcome: object) -> pd.DataFrame:
        """The total effect of the exposure, as each graph would estimate it.

        Parameters:
            exposure: A number, or a category, each of whose values is compared with the first.
            outcome: A number, or a node with two values.

        Returns:
            A row per graph, possible adjustment and `contrast`, with a 95% interval from `low` to
            `high`, the number of `rows` behind it, and a `note` on how to read it.

        >>> import numpy as np
        >>> data = np.random.default_rng(0).normal(size=(500, 3)).cumsum(axis=1)
        >>> found = check(["a -> b -> c", "a <- b <- c"], data, nodes=list("abc"))
        >>> found.effect("b", "c")["estimate"].round(1).tolist()
        [1.0, 0.0]
        """
        result, ends = self._inner, (exposure, outcome)
        found = [
            (name, each)
            for name, graph in result.located.items()
            for each in result.checker.effect(graph, result.scope, ends)
        ]
        units = result.checker.units(result.scope, ends)
        rows = [(name, *each.figures.values(), " ".join(each.notes)) for name, each in found]
        table = pd.DataFrame(rows, columns=["graph", *FIGURES_OF_ESTIMATES, "note"])
        reasons = [
            at(graph_called(name), each.notes[0]) for name, each in found if np.isnan(each.estimate)
        ]
        table.attrs["notes"] = tuple(map(str, [*dict.fromkeys(reasons), *units]))
        return table

    def repairs(
        self, exposure: object = None, outcome: object = None, *, knowledge: Any = None
    ) -> pd.DataFrame:
        """List single edits of each graph, with the `misfit` and the `estimate` after each alone.

        An edge is offered for each of the 20 strongest contradictions, and the removal of each
        unsupported edge. Those that move the estimate most come first, and then the best fits.

        Parameters:
            exposure, outcome: The effect that matters. By default, the one that a graph marks.
            knowledge: A Knowledge, or Tetrad's file of one. No edit breaks a rule of it.

        Returns:
            A DataFrame, in which a removal has no `mark`. Read its `.attrs["notes"]` too.

        >>> import causal_widget as cw
        >>> data = cw.simulate("a -> b -> c", 500, seed=0)
        >>> cw.check("a -> b; c", data).repairs().iloc[0, 1:4].tolist()
        ['b', '-->', 'c']
        """
        question = _question(exposure, outcome) or marked_effect(self._inner.graphs.values())
        result, rows, notes = self._inner, [], [Message("editing.directions")]
        checker, scope = result.checker, result.scope
        rules = rules_in(knowledge).on_any([graph.nodes for graph in result.graphs.values()])
        for name, graph in result.graphs.items():
            before = checker.effect(result.located[name], scope, question) if question else []
            edits = suggested(graph, result.fits[name], rules)
            found = repairs(
                checker, scope, result.level, progress(list(edits), "repairs"), question
            )
            own = [(shift(before, each.estimates), name, each) for each in found]
            notes += filter(None, [nothing_moves(graph_called(name), [r[0] for r in own], before)])
            rows += sorted(own, key=lambda row: (-row[0], round(row[2].misfit, 9)))
        cells = [
            (name, edge.source, edge.mark, edge.target, misfit, one_figure(estimates))
            for _, name, (edge, misfit, estimates) in rows
        ]
        titles = ["graph", "source", "mark", "target", "misfit", "estimate"]
        table = pd.DataFrame(cells, columns=titles).astype({"misfit": float, "estimate": float})
        table.attrs["notes"] = tuple(map(str, notes))
        return table

    def plot(
        self, source: object, target: object, *, ax: Axes | Sequence[Axes] | Array | None = None
    ) -> Figure:
        """Plot the two against each other for each graph, with its `given` taken out.

        Parameters:
            source, target: The nodes on the x and the y axis. With a category, the cause goes on x.
            ax: An Axes for each graph. By default it makes a figure of its own.

        Returns:
            The matplotlib Figure.

        >>> import numpy as np
        >>> data = np.random.default_rng(0).normal(size=(500, 3)).cumsum(axis=1)
        >>> check("a -> b -> c", data, nodes=list("abc")).plot("a", "c").axes[0].get_ylabel()
        'c'
        """
        result = self._inner
        found = {
            name: result.checker.plot(
                fit, result.scope, (source, target), _MOST_POINTS, as_given=True
            )
            for name, fit in result.fits.items()
        }
        if not any(found.values()):
            raise graph_error("check.no_claims", a=quote(source), b=quote(target))
        return pair_figure(
            [(plot_title(name, own and own[0]), own and own[1]) for name, own in found.items()], ax
        )

    def save(
        self,
        path: str | os.PathLike[str],
        *,
        exposure: object = None,
        outcome: object = None,
        title: str | None = None,
        lang: str = "en",
    ) -> None:
        """Write a document with the findings, the picture and the methods, and no row of the data.

        Its picture opens on the two graphs that fit best.

        Parameters:
            path: An .html file.
            exposure, outcome: An effect to estimate. By default, the one that a graph marks.
            title: By default, it says what the document is about.
            lang: "en" or "ja".

        >>> import pathlib, tempfile, causal_widget as cw
        >>> found = cw.check("a -> b -> c", cw.simulate("a -> b -> c", 500, seed=0))
        >>> with tempfile.TemporaryDirectory() as folder:
        ...     found.save(f"{folder}/review.html", exposure="b", outcome="c")
        ...     "The effect of b on c" in pathlib.Path(f"{folder}/review.html").read_text("utf-8")
        True
        """
        check_document(path, title, lang)
        result, question = self._inner, _question(exposure, outcome)
        names = distinct_names({key: str(key) for key in result.graphs})
        dossier = checked_dossier(result, names, question, ViewOptions(lang=lang))
        save_document(path, replace(dossier, title=title), lang)

    @property
    def _index(self) -> pd.Index[Any]:
        return pd.Index(list(self._inner.fits), name="graph", tupleize_cols=False)

    def _repr_html_(self) -> str:
        named = [(str(name), fit) for name, fit in self._inner.fits.items()]
        rows = Message("check.heading", rows=self._inner.checker.table.rows)
        return section_display(partial(fit_section, named), [rows, *self._inner.notes])

    def __repr__(self) -> str:
        count, rows = len(self._inner.fits), self._inner.checker.table.rows
        return f"<DataCheck: {counted(count, 'graph')}, {rows:,} rows>"


def _question(exposure: object, outcome: object) -> tuple[object, object] | None:
    if (exposure is None) != (outcome is None):
        raise graph_error("editing.one_end")
    return None if exposure is None else (exposure, outcome)
