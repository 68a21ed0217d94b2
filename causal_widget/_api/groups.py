"""compare_groups, and the public GroupTest that it returns."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from numbers import Integral
from typing import TYPE_CHECKING, Any

import numpy as np

from .._base.errors import graph_error, warn
from .._base.messages import Message, is_warning, quote
from .._base.notes import Tally, graph_called, merged
from .._base.progress import progress
from .._base.types import Wrapper
from .._drawing.displays import group_test_html
from .._drawing.figure import to_svg
from .._drawing.picture import Picture
from .._drawing.scene import Page
from .._graph.edges import Edges, pair_nodes
from .._graph.lags import timing_of
from .._graph.levels import LEVELS, Level, level_named
from .._graph.model import MarkedGraph
from .._graph.nodes import Nodes, respell
from .._graph.unnamed_nodes import is_unnamed, on_common_nodes
from .._scores.findings import SIGNIFICANCE, Findings, PairTest, least
from .._scores.many import hiding_alike
from .._scores.outcome import show
from .._scores.pair import AlignedPair, NamedGraph
from .._scores.scorecard import Scorecard
from .._stats.dataset import Dataset
from .._stats.permutation import Splits
from .comparison import Comparison
from .pooling import Pool, pooled
from .reading import Latent, check_reading_options
from .sources import ReadingOptions
from .splits import Learned, groups_in, learn_splits

if TYPE_CHECKING:
    import pandas as pd


def compare_groups(
    groups: Any,
    learn: Callable[[Any], Any],
    *,
    permutations: int = 199,
    center: bool = True,
    seed: int = 0,
    n_jobs: int | None = None,
    nodes: Iterable[Any] | None = None,
    convention: str | None = None,
    mutual: str | None = None,
    level: str = "exact",
    latent: Latent = None,
) -> GroupTest:
    """Test whether two groups' graphs differ by more than noise, by permuting their rows.

    The rows must be independent. The null is the same edges and weights, whatever the means and
    the sizes of the noise.

    Args:
        groups: Two names, each mapped to a DataFrame or an array, with the same columns.
        learn: Takes such a table, and returns anything that `as_graph` takes. It is called
            2 × (permutations + 1) times, and must fix any random seed of its own.
        permutations: How many random splits the observed one is held against.
        center: Subtract each group's own mean from its floating-point columns first.
        seed: Decides the splits, whatever `n_jobs` is.
        n_jobs: As in joblib: -1 is every core, and None is one or what `parallel_config` says.
        nodes: Names for an array's columns. The other options are those of `compare`.

    >>> import numpy as np
    >>> x, y, z = np.random.default_rng(0).normal(size=(3, 200))
    >>> groups = {"linked": np.c_[x, x + y], "apart": np.c_[y, z]}
    >>> def learn(data):
    ...     return [("a", "---", "b")] if np.corrcoef(data.T)[0, 1] > 0.2 else []
    >>> compare_groups(groups, learn, nodes=["a", "b"])
    <GroupTest: SHD 1, p 0.005>
    """
    at_level = level_named(level)
    check_settings(learn, permutations, center, seed, n_jobs)
    # One reading for both groups, or their graphs would differ in every split.
    check_reading_options(convention, mutual)
    options = ReadingOptions.checked(nodes, convention, mutual, None, latent)
    pool = pooled(groups, center=center)
    return GroupTest(
        test_groups(pool, learn, options, at_level, int(permutations), int(seed), n_jobs)
    )


class GroupTest(Wrapper["GroupTestResult"]):
    """Two groups' graphs, and whether they differ by more than noise. See `compare_groups`.

    >>> import numpy as np
    >>> x, y = np.random.default_rng(0).normal(size=(2, 200))
    >>> groups = {"up": np.c_[x, y + x], "down": np.c_[x, y - x]}
    >>> compare_groups(groups, lambda d: [("a", "b", np.polyfit(*d.T, 1)[0])], nodes=["a", "b"])
    <GroupTest: SHD 0, p 1.000, p for weights 0.005>
    """

    @property
    def comparison(self) -> Comparison:
        """The two groups' own graphs, neither being the truth. Its files carry the findings.

        >>> import numpy as np
        >>> groups = dict(zip("AB", np.random.default_rng(0).normal(size=(2, 50, 2))))
        >>> compare_groups(groups, lambda data: "a -> b").comparison.shd
        0
        """
        return Comparison(self._inner.card)

    @property
    def p_value(self) -> float:
        """For a difference of structure: the least of the pairs' adjusted p-values.

        >>> import numpy as np
        >>> groups = dict(zip("AB", np.random.default_rng(0).normal(size=(2, 50, 2))))
        >>> compare_groups(groups, lambda data: "a -> b").p_value
        1.0
        """
        return self._inner.findings.whole.p_value

    @property
    def weight_p_value(self) -> float:
        """The same for a difference of weights. NaN without weights.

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

        >>> import numpy as np
        >>> x, y = np.random.default_rng(0).normal(size=(2, 200))
        >>> groups = {"up": np.c_[x, y + x], "down": np.c_[x, y - x]}
        >>> test = compare_groups(groups, lambda d: [("a", "b", np.polyfit(*d.T, 1)[0])])
        >>> test.edges[["source", "target", "p_value", "weight_p_value"]].values.tolist()
        [['a', 'b', 1.0, 0.005]]
        """
        edges = self.comparison.edges
        edges[list(PairTest._fields)] = np.array(self._inner.card.pair.tests).reshape(-1, 2)
        return edges

    def _repr_html_(self) -> str:
        found, findings = self.edges[self._inner.card.pair.beyond_noise], self._inner.findings
        svg = to_svg(Page.laid_out(Picture(self._inner.card)))
        a, b = self._inner.graphs
        titles: dict[str, str] = {
            "source": "source",
            "target": "target",
            "reference": a,
            "estimate": b,
        }
        titles["p_value"] = "p_value"
        if not math.isnan(self.weight_p_value):
            titles["reference_weight"] = Message("groups.weight_in", name=a)
            titles["estimate_weight"] = Message("groups.weight_in", name=b)
            titles["weight_p_value"] = "weight_p_value"
        shown = found[list(titles)].set_axis(list(map(str, titles.values())), axis=1)
        return group_test_html(
            findings.verdict, svg, shown, [findings.assumptions, *self._inner.notes]
        )

    def __repr__(self) -> str:
        weights = self.weight_p_value
        more = "" if math.isnan(weights) else f", p for weights {show(weights)}"
        return f"<GroupTest: SHD {self.comparison.shd}, p {show(self.p_value)}{more}>"


@dataclass(frozen=True, eq=False)
class GroupTestResult:
    graphs: dict[str, MarkedGraph]
    level: str
    findings: Findings
    notes: tuple[str, ...]

    @cached_property
    def card(self) -> Scorecard:
        return Scorecard(replace(_paired(self.graphs, LEVELS[self.level]), findings=self.findings))


def test_groups(
    pool: Pool,
    learn: Callable[[Any], Any],
    options: ReadingOptions,
    level: Level,
    permutations: int,
    seed: int,
    n_jobs: int | None,
) -> GroupTestResult:
    options = replace(options, nodes=_node_names(options.nodes, pool))
    warn(pool.warnings)
    if (floor := 1 / (permutations + 1)) > SIGNIFICANCE:
        warn([Message("groups.few_permutations", count=permutations, least=show(floor))])
    splits = learn_splits(pool, learn, options, permutations, seed, n_jobs)

    graphs = _on_same_nodes(splits, pool)
    levelled = _at_level(graphs, level)
    notes = _counted_warnings(splits, graphs, levelled)
    warn(notes)

    traced = _traced(pool, options.nodes, levelled if level.hides else graphs, levelled, seed)
    names, pairs = levelled[0].names, {}
    for key, found in traced.p_values().items():
        a, b = (names[end[0]] for end in pair_nodes(np.array([key])))
        pairs[min(a, b), max(a, b)] = PairTest(*found)
    observed = dict(zip(map(str, pool.names), graphs, strict=False))
    assumptions = Message("groups.method", count=permutations)
    if not traced.is_traced:
        assumptions = Message("groups.untraced", text=assumptions)
    findings = Findings(verdict_on(observed, least(pairs)), assumptions, pairs)
    result = GroupTestResult(observed, level.name, findings, (*pool.warnings, *notes))
    warn(merged(result.card.pair.share_notes))
    return result


def verdict_on(names: Iterable[str], whole: PairTest) -> Message:
    a, b = map(quote, names)
    values = {"a": a, "b": b, "p": show(whole.p_value)}
    in_structure = whole.p_value <= SIGNIFICANCE
    if math.isnan(whole.weight_p_value):
        return Message("groups.differ" if in_structure else "groups.no_evidence", **values)
    key = {
        (True, True): "groups.differ_in_both",
        (True, False): "groups.differ_in_structure",
        (False, True): "groups.differ_in_weights",
        (False, False): "groups.no_evidence_in_either",
    }[in_structure, whole.weight_p_value <= SIGNIFICANCE]
    return Message(key, weight_p=show(whole.weight_p_value), **values)


def check_settings(
    learn: object, permutations: object, center: object, seed: object, n_jobs: object
) -> None:
    def is_whole(value: object, low: float) -> bool:
        return isinstance(value, Integral) and not isinstance(value, bool) and int(value) >= low

    if not callable(learn):
        raise graph_error("groups.learn_type", kind=type(learn).__name__)
    for name, value, low in (("permutations", permutations, 1), ("seed", seed, 0)):
        if not is_whole(value, low):
            raise graph_error("groups.whole_number", name=name, least=low, value=repr(value))
    if not isinstance(center, bool | np.bool_):
        raise graph_error("groups.center", value=repr(center))
    if n_jobs is not None and (not is_whole(n_jobs, -math.inf) or n_jobs == 0):
        raise graph_error("groups.n_jobs", value=repr(n_jobs))


def _node_names(given: Nodes | None, pool: Pool) -> Nodes | None:
    columns = pool.columns
    # A bare matrix would be named in one order, and have been learned in the other.
    is_same_set = given and columns and given.index.keys() == columns.index.keys()
    if given and columns and is_same_set and not given.same_names(columns):
        raise graph_error("groups.nodes_order")
    return given or columns


def _at_level(graphs: Sequence[MarkedGraph], level: Level) -> list[MarkedGraph]:
    """Each split's two graphs are reconciled with each other alone."""
    level.check(graphs[0])
    alike, _ = hiding_alike(dict(enumerate(graphs)), level)
    given = list(map(level.on_nodes, alike.values()))
    if not all(graph.nodes.same_names(given[0].nodes) for graph in given):
        given, _ = on_common_nodes(dict(enumerate(given)))
    pairs = progress(zip(given[::2], given[1::2], strict=True), "graphs", len(given) // 2)
    return [g for pair in pairs for g in level.reconciled(pair, list(map(level.on_edges, pair)))]


def _traced(
    pool: Pool,
    given: Nodes | None,
    learned: Sequence[MarkedGraph],
    levelled: Sequence[MarkedGraph],
    seed: int,
) -> Splits:
    """The splits, with their nodes traced to columns. An edge list's own order is no clue."""
    import pandas as pd

    own, table = learned[0].nodes, pd.DataFrame(pool.rows)
    headings = (given, pool.columns, own if is_unnamed(own) else None)
    known = next((n for n in headings if n and n.count == table.shape[1]), Nodes(0))
    respelled = respell(own.names, known)
    column = np.array([known.index.get(respelled.get(name, name), -1) for name in own.names], int)
    timing = None if own.same_names(levelled[0].nodes) else timing_of(own)
    columns = defaultdict(list)
    for node in np.flatnonzero(column >= 0).tolist():
        columns[int(timing.variable[node]) if timing else node].append(int(column[node]))

    def between_columns(edges: Edges) -> Edges:
        is_traced = (column[np.array(pair_nodes(edges.pair))] >= 0).all(axis=0)
        return edges.select(is_traced).renumber(column)

    def by_split(edges: Sequence[Edges]) -> list[tuple[Edges, Edges]]:
        return list(zip(edges[::2], edges[1::2], strict=True))

    return Splits(
        Dataset(table, min(pool.first_size, len(table) - pool.first_size)),
        np.array([groups_in(pool, seed, split) for split in range(len(learned) // 2)]),
        by_split([graph.edges for graph in levelled]),
        by_split([between_columns(graph.edges) for graph in learned]),
        dict(columns),
    )


def _on_same_nodes(splits: Sequence[Sequence[Learned]], pool: Pool) -> list[MarkedGraph]:
    """Each split's two graphs in turn. An edge list without `nodes=` has only some of the nodes."""
    graphs = [learned.graph for split in splits for learned in split]
    if all(graph.nodes.same_names(graphs[0].nodes) for graph in graphs):
        return graphs
    titles = (f"{name} ({i})" for i in range(len(splits)) for name in pool.names)
    common, notes = on_common_nodes(dict(zip(titles, graphs, strict=True)))
    warn(merged(notes)[:3])
    return common


def _counted_warnings(
    splits: Sequence[Sequence[Learned]],
    graphs: Sequence[MarkedGraph],
    levelled: Sequence[MarkedGraph],
) -> list[str]:
    """What reading and the level warned of, once each, however many graphs it concerns."""
    tally = Tally()
    each = (learned for split in splits for learned in split)
    for learned, graph, at_level in zip(each, graphs, levelled, strict=True):
        read = [note.values["what"] for note in learned.warnings if isinstance(note, Message)]
        tally.add([*read, *filter(is_warning, at_level.notes[len(graph.notes) :])], "")
    return tally.counted("groups.counted", len(graphs))


def _paired(graphs: dict[str, MarkedGraph], level: Level) -> AlignedPair:
    a, b = (NamedGraph.of(g, level, name, graph_called(name)) for name, g in graphs.items())
    return AlignedPair.of(a, b, level, truth=False)
