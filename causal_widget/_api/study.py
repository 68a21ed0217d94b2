"""study, and the public Study that it returns."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from itertools import combinations
from typing import TYPE_CHECKING, Any

import numpy as np

from .._base.errors import graph_error, warn
from .._base.messages import Message, quote
from .._base.types import Wrapper
from .._drawing.box_plot import Categories, box_plot
from .._drawing.displays import study_html
from .._graph.levels import level_named
from .._inputs.sources import Latent, PerGraph, ReadingOptions
from .._scores.pair import Sides
from .._scores.registry import chosen_scores
from .._scores.scorecard import Scorecard
from .._stats.paired import PairedDifference, holm, paired_difference
from .._stats.study import (
    ERROR,
    StudyResult,
    chosen_columns,
    grouping,
    matched,
    numbers,
    score_runs,
)
from .comparison import Comparison

if TYPE_CHECKING:
    import pandas as pd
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


class Study(Wrapper[StudyResult]):
    """The scores of many runs, with their summaries and tests. Make one with `study`.

    Wherever a score is asked for, a column of your own numbers, such as seconds, will do too.

    >>> study([{"reference": "a -> b", "estimate": "b -> a"}])
    <Study: 1 run>
    """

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
        test, and `p_adjusted` allows for the table's other rows by Holm's method.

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
        import pandas as pd

        table = self._inner.table
        values = numbers(table, "score", score)
        if np.isinf(values).any():
            raise graph_error("studies.infinite", name=quote(score))
        groups, positions = matched(
            table, chosen_columns(table, "by", by), chosen_columns(table, "pair", pair)
        )
        rows = [
            (first, second, *paired_difference(a, b))
            for (first, a), (second, b) in combinations(
                zip(groups, values[positions], strict=True), 2
            )
        ]
        result = pd.DataFrame(rows, columns=["first", "second", *PairedDifference._fields])
        result["p_adjusted"] = holm(result["p_value"].to_numpy())
        return result

    def plot(self, score: str, *, by: Any, hue: Any = None, ax: Axes | None = None) -> Figure:
        """A box for each value of `by`, and within it of `hue`, with a dot per run.

        It needs the `plot` extra. Runs whose score is undefined are counted above their box.

        Parameters:
            score: The score to draw.
            by, hue: Columns to group the runs by.
            ax: By default it makes a figure of its own.

        Returns:
            The matplotlib Figure.

        >>> runs = [{"method": "A", "reference": "a -> b", "estimate": "b -> a"}]
        >>> study(runs).plot("shd", by="method").axes[0].get_ylabel()
        'SHD'
        """
        table = self._inner.table

        def categories(option: str, value: Any) -> Categories:
            names = chosen_columns(table, option, value)
            groups, codes = grouping(table, names)
            labels = [", ".join(map(str, g if len(names) > 1 else [g])) for g in groups]
            return Categories(", ".join(map(str, names)), labels, codes)

        values = numbers(table, "score", score)
        is_score = score in self._inner.score_names
        title = Message(f"label.{score}") if is_score else str(score)
        hues = None if hue is None else categories("hue", hue)
        return box_plot(values, title, categories("by", by), hues, ax)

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

    def _repr_html_(self) -> str:
        table = self._inner.table
        shown = table if table[ERROR].notna().any() else table.drop(columns=ERROR)
        return study_html(shown, self._inner.keys, self._inner.level, self._inner.notes)

    def __repr__(self) -> str:
        count, failed = len(self._inner.runs), sum(isinstance(run, str) for run in self._inner.runs)
        runs = f"{count:,} run{'s' * (count != 1)}"
        return f"<Study: {runs}, {failed:,} failed>" if failed else f"<Study: {runs}>"
