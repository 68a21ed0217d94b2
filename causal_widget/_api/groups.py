"""compare_groups, and the public GroupTest that it returns."""

from __future__ import annotations

import math
import os
from collections.abc import Callable, Hashable, Iterable
from dataclasses import replace
from typing import Any

import numpy as np

from .._base.errors import GraphError, graph_error, warn
from .._base.lazy import pd
from .._base.messages import Message
from .._base.numerals import readable
from .._base.seeds import seed_number
from .._drawing import displays
from .._drawing.figure import to_svg
from .._drawing.scene import ViewScene
from .._drawing.view import View, ViewOptions
from .._graph.levels import LEVELS, level_named
from .._graph.model import MarkedGraph
from .._inputs.sources import Latent, ReadingOptions, check_reading_options
from .._scores.findings import SIGNIFICANCE, PairTest
from .._scores.graph_words import is_number
from .._scores.results import show
from .._scores.scorecard import Scorecard
from .._scores.tables import CommonGraphs, stable_pairs, weights_by_pair
from .._stats.accounts.data import with_notes
from .._stats.accounts.groups import groups_account
from .._stats.coefficients import Coefficient
from .._stats.group_test import GroupTestResult, run_given_graph, run_group_test
from .._stats.learning.samples import MethodLearner
from .._stats.learning.search import Search, method_named
from .._stats.pool import pooled
from .._stats.resamples import Learner, check_counts
from .._stats.table_options import TableOptions
from .comparison import Comparison
from .documents import check_document, pictured, save_document, without_spare_nodes
from .graph import Graph
from .wrapper import Result


def compare_groups(
    groups: Any,
    learn: Callable[[Any], Any] | Any,
    *,
    permutations: int = 199,
    center: bool = True,
    seed: int | str | None = 0,
    n_jobs: int | None = None,
    nodes: Iterable[Any] | None = None,
    convention: str | None = None,
    mutual: str | None = None,
    level: str = "exact",
    latent: Latent = None,
    categories: Any = None,
    missing: Any = None,
    clusters: str | None = None,
) -> GroupTest:
    """Test whether groups' graphs differ by more than noise.

    The null is the same edges and weights, whatever the means and the sizes of the noise.

    Parameters:
        groups: 2 to 20 names, each mapped to a DataFrame, an array or a file with the same columns;
            or a pandas groupby, whose key columns are dropped.
        learn: "pc", "fci", "ges" or "lingam", as in `learn`. Or a function that takes such a table
            and returns anything that `as_graph` takes, which must fix any random seed of its own.
            It is run permutations + 1 times for each group.
            It may also be one graph for all the groups, of which only the weights are tested.
        permutations: How many random splits the observed one is held against.
        center: Subtract each group's own mean from its floating-point columns first.
        seed: A whole number or a text. It decides the splits, whatever `n_jobs` is.
        n_jobs: As in joblib: -1 is every core, and None is one or what `parallel_config` says.
        nodes: Names for an array's columns.
        convention, mutual, level, latent: As in `compare`.
        categories, missing: As in `check`.
        clusters: The column that names each row's person or class. Whole clusters are then
            permuted, and `learn` does not get that column.

    Returns:
        A GroupTest.

    >>> import numpy as np
    >>> x, y, z = np.random.default_rng(0).normal(size=(3, 200))
    >>> groups = {"linked": np.c_[x, x + y], "apart": np.c_[y, z]}
    >>> def learn(data):
    ...     return [("a", "---", "b")] if np.corrcoef(data.T)[0, 1] > 0.2 else []
    >>> compare_groups(groups, learn, nodes=["a", "b"])
    <GroupTest: SHD 1, p 0.005, p for weights 0.005>
    """
    at_level = level_named(level)
    check_counts(n_jobs, permutations=permutations)
    if not isinstance(center, bool | np.bool_):
        raise graph_error("groups.center", value=repr(center))
    # One reading for all groups, or their graphs would differ in every split.
    check_reading_options(convention, mutual)
    options = ReadingOptions.checked(nodes, convention, mutual, None, latent)
    reading = TableOptions.checked(categories, missing, clusters)
    search = Search.checked(learn) if method_named(learn) else None
    if not (search or callable(learn)):
        graph = _given_graph(learn, options)
        pool = pooled(groups, reading, graph, options.nodes, center=center)
        return GroupTest(run_given_graph(pool, graph, options.nodes, at_level))
    pool = pooled(groups, reading, None, None, center=center)
    learner: Learner
    if search:
        learner, notes = MethodLearner.on(
            search, pool.table, options, is_array=pool.columns is None
        )
        pool = replace(pool, warnings=tuple(dict.fromkeys([*pool.warnings, *notes])))
    else:
        learner = Learner.of(learn, options, pool.columns)
    return GroupTest(
        run_group_test(pool, learner, at_level, int(permutations), seed_number(seed), n_jobs)
    )


def _given_graph(learn: Any, options: ReadingOptions) -> MarkedGraph:
    try:
        _, reading, warnings = options.read(learn, "learn", "learn", is_reference=False)
    except GraphError as error:
        raise graph_error("groups.learn_or_graph", what=error.args[0]) from error
    warn(warnings)
    return reading.graph


class GroupTest(Result[GroupTestResult]):
    """Groups' graphs, and whether they differ by more than noise. See `compare_groups`.

    >>> import numpy as np
    >>> x, y = np.random.default_rng(0).normal(size=(2, 200))
    >>> groups = {"up": np.c_[x, y + x], "down": np.c_[x, y - x]}
    >>> compare_groups(groups, lambda d: [("a", "b", np.polyfit(*d.T, 1)[0])], nodes=["a", "b"])
    <GroupTest: SHD 0, p 1.000, p for weights 0.005>
    """

    _made_by = "compare_groups"

    @property
    def graphs(self) -> dict[Hashable, Graph]:
        """Each group's own graph, by its name.

        >>> import numpy as np
        >>> groups = dict(zip("ABC", np.random.default_rng(0).normal(size=(3, 50, 2))))
        >>> compare_groups(groups, lambda data: "a -> b").graphs["C"]
        <Graph: 2 nodes, 1 edges>
        """
        return {name: Graph(graph) for name, graph in self._inner.graphs.items()}

    @property
    def comparison(self) -> Comparison:
        """The first two groups' graphs, neither being the truth. Its files carry the findings.

        >>> import numpy as np
        >>> groups = dict(zip("AB", np.random.default_rng(0).normal(size=(2, 50, 2))))
        >>> compare_groups(groups, lambda data: "a -> b").comparison.shd
        0
        """
        return Comparison(self._inner.card)

    @property
    def p_value(self) -> float:
        """This tests for a difference of structure. It is the pairs' least adjusted p-value.

        It is NaN where one graph was given for all the groups.

        >>> import numpy as np
        >>> groups = dict(zip("AB", np.random.default_rng(0).normal(size=(2, 50, 2))))
        >>> compare_groups(groups, lambda data: "a -> b").p_value
        1.0
        """
        return self._inner.findings.whole.p_value

    @property
    def weight_p_value(self) -> float:
        """The same for a difference of weights, which are fitted where `learn` gives none.

        >>> import numpy as np
        >>> x, y = np.random.default_rng(0).normal(size=(2, 200))
        >>> groups = {"up": np.c_[x, y + x], "down": np.c_[x, y - x]}
        >>> compare_groups(groups, lambda d: [("a", "b", np.polyfit(*d.T, 1)[0])]).weight_p_value
        0.005
        """
        return self._inner.findings.whole.weight_p_value

    @property
    def edges(self) -> pd.DataFrame:
        """`comparison.edges`, with each pair's two p-values, adjusted over all pairs.

        With more than two groups, each has a column of marks under its name, and one of weights.

        >>> import numpy as np
        >>> x, y = np.random.default_rng(0).normal(size=(2, 200))
        >>> groups = {"up": np.c_[x, y + x], "down": np.c_[x, y - x]}
        >>> test = compare_groups(groups, lambda d: [("a", "b", np.polyfit(*d.T, 1)[0])])
        >>> test.edges[["source", "target", "p_value", "weight_p_value"]].values.tolist()
        [['a', 'b', 1.0, 0.005]]
        """
        edges = self._by_group() if self._inner.findings.among else self.comparison.edges
        tests = map(self._inner.findings.on, edges["source"], edges["target"])
        edges[list(PairTest._fields)] = np.array(list(tests)).reshape(-1, 2)
        return edges

    @property
    def coefficients(self) -> pd.DataFrame:
        """A row per edge and group: its least-squares `weight`, with a 95% interval.

        >>> import causal_widget as cw
        >>> weights = {"low": 1.0, "high": 3.0}
        >>> groups = {key: cw.simulate([("a", "b", w)], 500, seed=0) for key, w in weights.items()}
        >>> compare_groups(groups, "a -> b").coefficients["weight"].round().tolist()
        [1.0, 3.0]
        """
        return pd.DataFrame(self._inner.coefficients, columns=list(Coefficient._fields))

    def save(
        self, path: str | os.PathLike[str], *, title: str | None = None, lang: str = "en"
    ) -> None:
        """Write a document with the verdict, every group's edges and the methods.

        Its picture opens on the two groups that differ most.

        Parameters:
            path: An .html file.
            title, lang: As in `DataCheck.save`.

        >>> import os, tempfile, causal_widget as cw
        >>> groups = {seed: cw.simulate("a -> b", 200, seed=seed) for seed in (1, 2)}
        >>> with tempfile.TemporaryDirectory() as folder:
        ...     compare_groups(groups, "a -> b").save(f"{folder}/groups.html")
        ...     os.listdir(folder)
        ['groups.html']
        """
        check_document(path, title, lang)
        test, level = self._inner, LEVELS[self._inner.level]
        findings, provenance = test.findings, with_notes(test.provenance, test.notes)
        named = {str(name): graph for name, graph in test.graphs.items()}
        graphs, spare = without_spare_nodes(named, provenance)
        in_turn = {
            Message("called.group", name=name) if is_number(name) else name: graphs[name]
            for name in [*map(str, test.most_different), *graphs]
        }
        # Groups whose weights differ would otherwise look the same.
        options = ViewOptions(lang=lang, weights=findings.whole.weight_p_value <= SIGNIFICANCE)
        dossier = pictured(
            in_turn, level, options, lambda _, pair: [findings.evidence(pair, odd=test.odd)]
        )
        evidence = [groups_account(graphs, level, findings, test.coefficients, provenance), *spare]
        why = Message("document.most_different", count=len(graphs)) if findings.among else ""
        save_document(
            path, replace(dossier, evidence=evidence, title=title, why_pictured=why), lang
        )

    def _by_group(self) -> pd.DataFrame:
        graphs = CommonGraphs.of(self._inner.graphs, LEVELS[self._inner.level]).graphs
        source, target, marks, _ = stable_pairs(graphs)
        ends = list(zip(source, target, strict=True))
        weights = [np.array(weights_by_pair(graph, graph.edges, ends)) for graph in graphs]
        names = list(map(str, self._inner.graphs))
        titles = ["source", "target", *names, *(f"{name}_weight" for name in names)]
        if len({*titles, *PairTest._fields}) < len(titles) + 2:  # a group is called "source"
            titles[2:] = [f"{name}_{kind}" for kind in ("mark", "edge_weight") for name in names]
        return pd.DataFrame(dict(zip(titles, [source, target, *marks, *weights], strict=True)))

    def _repr_html_(self) -> str:
        test, table = self._inner, self._by_group()
        pairs = list(map(test.findings.on, table["source"], table["target"]))
        columns = [table["source"], table["target"]]
        for i in range(2, 2 + len(test.graphs)):
            cells = zip(table.iloc[:, i], table.iloc[:, i + len(test.graphs)], strict=True)
            columns.append(
                pd.Series([m + ("" if math.isnan(w) else f" {readable(w)}") for m, w in cells])
            )
        columns += [pd.Series([pair[i] for pair in pairs], dtype=float) for i in (0, 1)]
        shown = pd.concat(columns, axis=1, ignore_index=True)
        shown.columns = pd.Index(["source", "target", *map(str, test.graphs), *PairTest._fields])
        shown = shown.iloc[[i for i, pair in enumerate(pairs) if pair.beyond_noise]]
        shown = shown.dropna(axis=1, how="all")
        svg = to_svg(ViewScene.laid_out(View(Scorecard(test.pair(*test.most_different)))))
        remarks: list[str] = [Message("groups.most_different")] if test.findings.among else []
        remarks += [test.findings.assumptions, *test.notes]
        found = Message("groups.beyond_noise", count=len(shown))
        parts = [displays.image(svg, Message("groups.figure"))]
        if len(shown):
            parts.append(displays.table(shown, index=False, float_format=show, na_rep=""))
        notes = [found if len(shown) else Message("groups.none_beyond_noise"), *remarks]
        return displays.display(test.findings.verdict, *parts, notes=notes)

    def __repr__(self) -> str:
        weights, count = self.weight_p_value, len(self._inner.graphs)
        if math.isnan(self.p_value):
            return f"<GroupTest: {count} groups, p for weights {show(weights)}>"
        more = "" if math.isnan(weights) else f", p for weights {show(weights)}"
        about = f"{count} groups" if count > 2 else f"SHD {self.comparison.shd}"
        return f"<GroupTest: {about}, p {show(self.p_value)}{more}>"
