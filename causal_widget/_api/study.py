"""study, and the public Study that it returns."""

from __future__ import annotations

import math
import os
from collections.abc import Hashable, Iterable, Mapping, Sequence
from itertools import combinations
from numbers import Real
from typing import TYPE_CHECKING, Any

import numpy as np

from .._base.errors import check_option, graph_error, warn
from .._base.lazy import pd
from .._base.messages import Message, quote
from .._base.numerals import counted
from .._base.types import Array
from .._drawing import displays
from .._drawing.document.dossier import Dossier
from .._drawing.latex import Cell, LatexColumn, booktabs
from .._drawing.study_plot import Categories, Line, Measure, study_plot
from .._graph.levels import level_named
from .._inputs.sources import Latent, PerGraph, ReadingOptions
from .._scores.pair import Sides
from .._scores.registry import SCORES, UNBOUNDED, chosen_scores
from .._scores.results import show
from .._scores.scorecard import Scorecard
from .._stats.accounts.study import GroupedRuns, shared_notes, study_account
from .._stats.paired import PairedDifference, holm, mean_and_margin, paired_difference, ranks_and_p
from .._stats.run_columns import groupings_of, keys_as_text, method_column
from .._stats.study import (
    ERROR,
    StudyResult,
    chosen_columns,
    grouping,
    matched,
    numbers,
    score_runs,
    signs,
)
from .comparison import Comparison
from .documents import check_document, save_document
from .wrapper import Result

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure


def study(
    runs: Any,
    *,
    scores: str | Iterable[str] | None = None,
    nodes: Iterable[Any] | None = None,
    convention: PerGraph = None,
    mutual: PerGraph = None,
    level: str = "exact",
    latent: Latent = None,
) -> Study:
    """Score many runs, each against its own reference.

    Parameters:
        runs: A DataFrame or an iterable of dicts. Each run has a "reference" and an "estimate", and
            its other keys become columns.
        scores: By default, those of `leaderboard`.
        nodes, convention, mutual, level, latent: As in `compare`.

    Returns:
        A Study.

    >>> study([
    ...     {"method": "A", "reference": "a -> b -> c", "estimate": "a -> b <- c"},
    ...     {"method": "B", "reference": "x -> y", "estimate": "x -> y"},
    ... ])
    <Study: 2 runs>
    """
    at_level = level_named(level)
    chosen = None if scores is None else chosen_scores(scores)
    options = ReadingOptions.checked(nodes, convention, mutual, Sides._fields, latent)
    scored = score_runs(runs, chosen, at_level, options)
    warn(scored.notes)
    return Study(scored)


class Study(Result[StudyResult]):
    """The scores of many runs, with their summaries and tests. Make one with `study`.

    Wherever a score is asked for, a column of your own numbers, such as seconds, will do too.

    >>> study([{"reference": "a -> b", "estimate": "b -> a"}])
    <Study: 1 run>
    """

    _made_by = "study"

    @property
    def table(self) -> pd.DataFrame:
        """A row per run: its keys, its scores, and in `error` why it has none.

        It is a copy. What was assumed in reading the graphs is in `.attrs["notes"]`.

        >>> study([{"seed": 7, "reference": "a -> b", "estimate": "b -> a"}], scores="shd").table
           seed  shd error
        0     7    1  None
        """
        table = self._inner.table.copy()
        table.attrs = {"notes": tuple(map(str, self._inner.notes))}
        return table

    def summary(self, by: Any, *, scores: str | Iterable[str] | None = None) -> pd.DataFrame:
        """Each score's mean, std and count, for each value of the column or columns `by`.

        `count` is the number of runs in which the score is defined, and the rest are over those.

        Parameters:
            by: A column, or several, to group the runs by.
            scores: By default, all of the study's.

        Returns:
            A DataFrame with a row for each group.

        >>> runs = [{"method": "A", "reference": "a -> b", "estimate": e} for e in ("a -> b", [])]
        >>> study(runs).summary("method", scores=["recall", "precision"]).loc["A"].round(2).tolist()
        [0.5, 0.71, 2.0, 1.0, nan, 1.0]
        """
        table = self._inner.table
        keys = chosen_columns(table, "by", by)
        names = chosen_columns(
            table, "scores", self._inner.score_names if scores is None else scores
        )
        grouping(table, keys)
        for name in names:
            numbers(table, "scores", name)
        groups = table.groupby(keys, dropna=False, observed=True)
        return groups[names].agg(["mean", "std", "count"])

    def paired(self, score: str, *, by: Any, pair: Any) -> pd.DataFrame:
        """Test each two values of `by` against each other, on runs that match in `pair`.

        `difference` is the mean of first − second over the `n` matches in which both scores are
        defined, and `low` to `high` its 95% t interval. `p_value` is from Wilcoxon's signed-rank
        test, without the draws, and exact for up to 300 other matches. `p_adjusted` allows for the
        table's other rows by Holm's method.

        Parameters:
            score: The score to test.
            by: The column or columns whose values are compared, such as the method.
            pair: The column or columns in which runs match, such as the seed.

        Returns:
            A DataFrame with a row for each two values of `by`.

        >>> runs = [
        ...     {"method": method, "seed": seed, "reference": "a -> b", "estimate": estimate}
        ...     for method, estimate in {"A": "a -> b", "B": "b -> a"}.items()
        ...     for seed in range(6)
        ... ]
        >>> study(runs).paired("shd", by="method", pair="seed").iloc[:, :4]
          first second  n  difference
        0     A      B  6        -1.0
        """
        table = self._inner.table
        values = numbers(table, "score", score)
        if np.isinf(values).any():
            raise graph_error("studies.infinite", name=quote(score))
        groups, positions = matched(
            table, chosen_columns(table, "by", by), chosen_columns(table, "pair", pair)
        )
        pairs = combinations(zip(groups, values[positions], strict=True), 2)
        rows = [(first, second, *paired_difference(a, b)) for (first, a), (second, b) in pairs]
        result = pd.DataFrame(rows, columns=["first", "second", *PairedDifference._fields])
        result["p_adjusted"] = holm(result["p_value"].to_numpy())
        return result

    def ranks(
        self, score: str, *, by: Any, pair: Any, better: str | Mapping[str, str] | None = None
    ) -> pd.DataFrame:
        """Rank the values of `by` within each set of runs that match in `pair`.

        Only the matches in which every score is defined count. `.attrs` has their number, `n`,
        and the `p_value` of Friedman's test, which is found by permutation where they are few.

        Parameters:
            score: The score to rank by.
            by, pair: As in `paired`.
            better: "higher" or "lower". A column of your own cannot be ranked without it.

        Returns:
            A row for each value of `by`: its mean `rank`, with 1 the best and ties shared, and
            `wins`, the matches in which it alone is the best.

        >>> runs = [
        ...     {"method": method, "seed": seed, "reference": "a -> b", "estimate": estimate}
        ...     for method, estimate in {"A": "a -> b", "B": "b -> a"}.items()
        ...     for seed in range(6)
        ... ]
        >>> study(runs).ranks("f1", by="method", pair="seed").values.tolist()
        [[1.0, 6.0], [2.0, 0.0]]
        """
        table = self._inner.table
        values, keys = numbers(table, "score", score), chosen_columns(table, "by", by)
        if not (sign := signs(self._inner, [score], better)[score]):
            is_baseline = score in self._inner.score_names
            key = "studies.baseline" if is_baseline else "studies.which_way"
            raise graph_error(key, name=quote(score))
        groups, positions = matched(table, keys, chosen_columns(table, "pair", pair))
        values = sign * values[positions]
        ranks, p_value = ranks_and_p(values[:, ~np.isnan(values).any(axis=0)])
        count = ranks.shape[1]
        index = pd.Index(groups).set_names(keys)
        result = pd.DataFrame({"rank": ranks.sum(axis=1) / (count or np.nan)}, index)
        result["wins"] = (ranks == 1).sum(axis=1)
        result.attrs = {"p_value": p_value, "n": count}
        return result

    def to_latex(
        self,
        by: Any,
        *,
        scores: str | Iterable[str] | None = None,
        better: str | Mapping[str, str] | None = None,
    ) -> str:
        """A booktabs table of each score's mean ± SD, with the best in bold.

        Where a score is undefined in some runs, its cell says in how many of them it is defined.

        Parameters:
            by, scores: As in `summary`.
            better: "higher" or "lower" for all columns of your own, or a dict such as
                {"r2": "higher", "seconds": "lower"}. Without it, nothing in them is bold.

        Returns:
            The text of a `tabular`.

        >>> runs = [{"method": "A", "reference": "a -> b", "estimate": e} for e in ("a -> b", [])]
        >>> print(study(runs).to_latex("method", scores="shd").splitlines()[4])
        A & \\textbf{0.50 $\\pm$ 0.71} \\\\
        """
        summary, table = self.summary(by, scores=scores), self._inner.table
        keys = chosen_columns(table, "by", by)
        groups, codes = grouping(table, keys)
        columns = []
        for name, sign in signs(self._inner, list(summary.columns.unique(0)), better).items():
            figures = summary[name].to_numpy(float, na_value=np.nan).tolist()
            rows = zip(figures, np.bincount(codes).tolist(), strict=True)
            cells = [Cell(mean, spread, int(count), total) for (mean, spread, count), total in rows]
            columns.append(LatexColumn(self._title(name), sign, cells))
        labels = [list(map(str, group if len(keys) > 1 else [group])) for group in groups]
        return booktabs(list(map(str, keys)), labels, columns)

    def plot(
        self,
        score: str,
        *,
        by: Any,
        hue: Any = None,
        col: Any = None,
        kind: str = "box",
        ax: Axes | Sequence[Axes] | Array | None = None,
    ) -> Figure:
        """Draw a score for each value of `by`, and within it of `hue`.

        It needs the `plot` extra. Runs whose score is undefined are counted above the plot.

        Parameters:
            score: The score to draw.
            by, hue: Columns to group the runs by.
            col: A column with an Axes for each of its values.
            kind: "box" has a dot for each run. "line" has the means and their 95% band, over a
                `by` of numbers.
            ax: An Axes for each value of `col`. By default it makes a figure of its own.

        Returns:
            The matplotlib Figure.

        >>> runs = [{"method": "A", "reference": "a -> b", "estimate": "b -> a"}]
        >>> study(runs).plot("shd", by="method").axes[0].get_ylabel()
        'SHD'
        """
        table, line = self._inner.table, None
        check_option("kind", kind, ("box", "line"))

        def categories(option: str, value: Any) -> Categories:
            names = chosen_columns(table, option, value)
            groups, codes = grouping(table, names)
            labels = [", ".join(map(str, g if len(names) > 1 else [g])) for g in groups]
            return Categories(", ".join(map(str, names)), labels, codes)

        values = numbers(table, "score", score)
        if kind == "line":
            places = grouping(table, chosen_columns(table, "by", by)).values
            if not all(isinstance(place, Real) and math.isfinite(place) for place in places):
                raise graph_error("studies.line_by", name=quote(by))
            line = Line(np.array(places, dtype=float), mean_and_margin)
        hues, cols = (v if v is None else categories(n, v) for n, v in (("hue", hue), ("col", col)))
        bounds = SCORES[score].bounds if score in self._inner.score_names else UNBOUNDED
        measure = Measure(self._title(score), values, bounds)
        return study_plot(measure, (categories("by", by), hues, cols), line, ax)

    def _title(self, score: str) -> str:
        return Message(f"label.{score}") if score in self._inner.score_names else str(score)

    def comparison(self, index: Hashable) -> Comparison:
        """The two graphs of one run.

        Parameters:
            index: A label of `table`'s index.

        Returns:
            A Comparison.

        >>> s = study([{"reference": "a -> b", "estimate": e} for e in ("a -> b", "b -> a")])
        >>> s.comparison(s.table["shd"].idxmax()).edges["status"].tolist()
        ['reversed']
        """
        labels = self._inner.table.index
        is_label = isinstance(index, Hashable) and index in labels
        position = labels.get_loc(index) if is_label else None
        if not isinstance(position, int | np.integer):
            raise graph_error(
                "studies.no_row", label=quote(index), first=labels[0], last=labels[-1]
            )
        return Comparison(Scorecard(self._inner.pair(int(position))))

    def save(
        self,
        path: str | os.PathLike[str],
        *,
        by: Any = None,
        title: str | None = None,
        lang: str = "en",
    ) -> None:
        """Write a document with each group's scores, and with paired tests if the runs match.

        Parameters:
            path: An .html file.
            by: The column whose values are compared. By default, the first that holds words.
            title, lang: As in `DataCheck.save`.

        >>> import os, tempfile
        >>> runs = [{"method": "A", "reference": "a -> b", "estimate": "b -> a"}]
        >>> with tempfile.TemporaryDirectory() as folder:
        ...     study(runs).save(f"{folder}/study.html")
        ...     os.listdir(folder)
        ['study.html']
        """
        check_document(path, title, lang)
        if not self._inner.score_names:
            raise graph_error("error.no_scores")
        result, keys = self._inner, keys_as_text(self._inner)
        groupings = groupings_of(result.table.rename(columns=str)[list(keys)])
        if by is not None:
            check_option("by", str(by), groupings)
        scores = {name: numbers(result.table, "scores", name) for name in result.score_names}
        runs = GroupedRuns.of(
            scores, keys, groupings, method_column(groupings) if by is None else str(by)
        )
        failed, notes = sum(isinstance(run, str) for run in result.runs), shared_notes(result.notes)
        evidence = study_account(runs, result.level, failed, notes, result.software)
        save_document(path, Dossier([evidence], title=title), lang)

    def _repr_html_(self) -> str:
        table = self._inner.table
        shown = table if table[ERROR].notna().any() else table.drop(columns=ERROR)
        level = Message(f"level.{self._inner.level}")
        # A setting such as alpha 0.0025 must not be rounded as a score is.
        exact = {key: "{:g}".format for key in self._inner.keys if table[key].dtype == float}
        rows = displays.table(shown, max_rows=10, formatters=exact, float_format=show)
        heading = Message("studies.heading", count=len(table), level=level)
        return displays.display(heading, rows, notes=self._inner.notes)

    def __repr__(self) -> str:
        count, failed = len(self._inner.runs), sum(isinstance(run, str) for run in self._inner.runs)
        runs = counted(count, "run")
        return f"<Study: {runs}, {failed:,} failed>" if failed else f"<Study: {runs}>"
