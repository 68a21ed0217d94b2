"""compare_groups, and the public GroupTest that it returns."""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import replace
from numbers import Integral
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

import numpy as np

from .._base.errors import refusal, warn
from .._base.messages import Message, is_warning, quote
from .._base.notes import graph_called, merged
from .._base.privacy import shareable
from .._base.tally import Tally
from .._drawing.displays import group_test_html
from .._drawing.figure import to_svg
from .._drawing.picture import Picture, View
from .._drawing.scene import Page
from .._graph.edges import pair_nodes
from .._graph.levels import LEVELS, Level, level_named
from .._graph.model import Graph
from .._graph.nodes import Nodes
from .._matching.common import on_common_nodes
from .._matching.unnamed import is_unnamed
from .._scores.many import CommonGraphs
from .._scores.outcome import show
from .._scores.pair import AlignedPair, NamedGraph
from .._scores.permutation import PValues, standardised, structure_p_values, weight_p_values
from .._scores.scorecard import Scorecard
from .comparison import Comparison
from .pooling import Pool, pooled
from .reading import Latent, check_reading_options
from .sources import ReadingOptions
from .splits import Learned, learn_splits

if TYPE_CHECKING:
    import pandas as pd

# What the verdict and the marks on edges take "beyond noise" to mean.
SIGNIFICANCE = 0.05

NodePair: TypeAlias = tuple[str, str]


class _Finding(NamedTuple):
    """One test's p-value, and that of each pair, whose names are sorted. Other pairs have 1."""

    whole: float
    pairs: dict[NodePair, float]

    def of(self, a: str, b: str) -> float:
        return math.nan if math.isnan(self.whole) else self.pairs.get((min(a, b), max(a, b)), 1.0)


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

    The rows must be independent. The null is one distribution, apart from the means.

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
    _check_settings(learn, permutations, center, seed, n_jobs)
    # One reading for both groups, or their graphs would differ in every split.
    check_reading_options(convention, mutual)
    options = ReadingOptions.checked(nodes, convention, mutual, None, latent)
    pool = pooled(groups, center=center)
    options = replace(options, nodes=_node_names(options.nodes, pool))
    warn(pool.warnings)
    if (least := 1 / (permutations + 1)) > SIGNIFICANCE:
        warn([Message("groups.few_permutations", count=permutations, least=show(least))])
    splits = learn_splits(pool, learn, options, int(permutations), int(seed), n_jobs)

    graphs = _on_same_nodes(splits, pool)
    # Scaled before the level, which may take away the directions that scaling needs.
    spreads = _spreads(pool, options.nodes, graphs[0]._nodes)
    scaled: dict[Hashable, Graph] = dict(enumerate(standardised(g, spreads) for g in graphs))
    levelled = CommonGraphs.of(scaled, at_level).graphs
    edges = [(a._edges, b._edges) for a, b in zip(levelled[::2], levelled[1::2], strict=True)]
    structure, floor = structure_p_values(edges)

    notes = _counted_warnings(splits, graphs, levelled)
    warn(notes)
    test = GroupTest(
        dict(zip(map(str, pool.names), graphs, strict=False)),
        at_level.name,
        _named(structure, levelled[0].nodes),
        _named(weight_p_values(edges), levelled[0].nodes),
        settings=(int(permutations), bool(center), floor),
        notes=(*pool.warnings, *notes),
    )
    warn(merged(test.comparison._card.pair.share_notes))
    return test


class GroupTest:
    """Two groups' graphs, and whether they differ by more than noise. See `compare_groups`.

    >>> import numpy as np
    >>> x, y = np.random.default_rng(0).normal(size=(2, 200))
    >>> groups = {"up": np.c_[x, y + x], "down": np.c_[x, y - x]}
    >>> compare_groups(groups, lambda d: [("a", "b", np.polyfit(*d.T, 1)[0])], nodes=["a", "b"])
    <GroupTest: SHD 0, p 1.000, p for weights 0.005>
    """

    def __init__(
        self,
        graphs: dict[str, Graph],
        level: str,
        structure: _Finding,
        weights: _Finding,
        settings: tuple[int, bool, float],
        notes: tuple[str, ...],
    ) -> None:
        self._graphs, self._level, self._notes = graphs, level, notes
        self._structure, self._weights = structure, weights
        self._permutations, self._is_centred, self._least_p = settings
        self._card = Scorecard(_paired(graphs, LEVELS[level]))

    @property
    def comparison(self) -> Comparison:
        """The two groups' own graphs, neither being the truth.

        >>> import numpy as np
        >>> groups = dict(zip("AB", np.random.default_rng(0).normal(size=(2, 50, 2))))
        >>> compare_groups(groups, lambda data: "a -> b").comparison.shd
        0
        """
        return Comparison(self._card)

    @property
    def p_value(self) -> float:
        """The share of splits with a difference of structure as unusual as the groups' own.

        >>> import numpy as np
        >>> groups = dict(zip("AB", np.random.default_rng(0).normal(size=(2, 50, 2))))
        >>> compare_groups(groups, lambda data: "a -> b").p_value
        1.0
        """
        return self._structure.whole

    @property
    def weight_p_value(self) -> float:
        """The same for the largest difference of standardised weights. NaN without weights.

        >>> import numpy as np
        >>> x, y = np.random.default_rng(0).normal(size=(2, 200))
        >>> groups = {"up": np.c_[x, y + x], "down": np.c_[x, y - x]}
        >>> compare_groups(groups, lambda d: [("a", "b", np.polyfit(*d.T, 1)[0])]).weight_p_value
        0.005
        """
        return self._weights.whole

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
        ends = list(zip(edges["source"], edges["target"], strict=True))
        for name, finding in (("p_value", self._structure), ("weight_p_value", self._weights)):
            edges[name] = np.array([finding.of(a, b) for a, b in ends], dtype=float)
        return edges

    @property
    def _beyond_noise(self) -> tuple[NodePair, ...]:
        """The pairs that either test finds."""
        found = _found(self.edges)
        return tuple(zip(found["source"], found["target"], strict=True))

    @property
    def _verdict(self) -> Message:
        a, b = map(quote, self._graphs)
        values = {"a": a, "b": b, "p": show(self.p_value)}
        in_structure = self.p_value <= SIGNIFICANCE
        if math.isnan(self.weight_p_value):
            return Message("groups.differ" if in_structure else "groups.no_evidence", **values)
        key = {
            (True, True): "groups.differ_in_both",
            (True, False): "groups.differ_in_structure",
            (False, True): "groups.differ_in_weights",
            (False, False): "groups.no_evidence_in_either",
        }[in_structure, self.weight_p_value <= SIGNIFICANCE]
        return Message(key, weight_p=show(self.weight_p_value), **values)

    @property
    def _assumptions(self) -> Message:
        null = Message("groups.null_centred" if self._is_centred else "groups.null_raw")
        text = Message("groups.assumptions", count=self._permutations, null=null)
        if self._least_p > SIGNIFICANCE:
            return Message("groups.too_coarse", text=text, least=show(self._least_p))
        return text

    def _repr_html_(self) -> str:
        found = _found(self.edges)
        view = View(marked=frozenset(found.index.tolist()))
        svg = to_svg(Page.laid_out(Picture(self._card, view)))
        a, b = self._graphs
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
        return group_test_html(self._verdict, svg, shown, [self._assumptions, *self._notes])

    def __repr__(self) -> str:
        weights = self.weight_p_value
        more = "" if math.isnan(weights) else f", p for weights {show(weights)}"
        return f"<GroupTest: SHD {self.comparison.shd}, p {show(self.p_value)}{more}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle_v1, (
            self._graphs,
            self._level,
            tuple(self._structure),
            tuple(self._weights),
            (self._permutations, self._is_centred, self._least_p),
            tuple(map(shareable, self._notes)),
        )


def _unpickle_v1(
    graphs: dict[str, Graph],
    level: str,
    structure: tuple[float, dict[NodePair, float]],
    weights: tuple[float, dict[NodePair, float]],
    settings: tuple[int, bool, float],
    notes: tuple[str, ...],
) -> GroupTest:
    # Pickles name this function, and hold only graphs and built-in types, so they outlive changes
    # to the classes. A new layout gets a new function.
    return GroupTest(graphs, level, _Finding(*structure), _Finding(*weights), settings, notes)


def _check_settings(
    learn: object, permutations: object, center: object, seed: object, n_jobs: object
) -> None:
    def is_whole(value: object, least: float) -> bool:
        return isinstance(value, Integral) and not isinstance(value, bool) and int(value) >= least

    if not callable(learn):
        raise refusal("groups.learn_type", kind=type(learn).__name__)
    for name, value, least in (("permutations", permutations, 1), ("seed", seed, 0)):
        if not is_whole(value, least):
            raise refusal("groups.whole_number", name=name, least=least, value=repr(value))
    if not isinstance(center, bool | np.bool_):
        raise refusal("groups.center", value=repr(center))
    if n_jobs is not None and (not is_whole(n_jobs, -math.inf) or n_jobs == 0):
        raise refusal("groups.n_jobs", value=repr(n_jobs))


def _node_names(given: Nodes | None, pool: Pool) -> Nodes | None:
    columns = pool.columns
    # A bare matrix would be named in one order, and have been learned in the other.
    is_same_set = given and columns and given.index.keys() == columns.index.keys()
    if given and columns and is_same_set and not given.same_names(columns):
        raise refusal("groups.nodes_order")
    return given or columns


def _spreads(pool: Pool, given: Nodes | None, learned: Nodes) -> dict[str, float]:
    """By node, if nodes can be traced to columns. An edge list's own order of names is no clue."""
    for nodes in (given, pool.columns, learned if is_unnamed(learned) else None):
        if nodes and nodes.count == len(pool.spreads):
            return dict(zip(nodes.names, pool.spreads.tolist(), strict=True))
    return {}


def _on_same_nodes(splits: Sequence[Sequence[Learned]], pool: Pool) -> list[Graph]:
    """Each split's two graphs in turn. An edge list without `nodes=` has only some of the nodes."""
    graphs = [learned.graph for split in splits for learned in split]
    if all(graph._nodes.same_names(graphs[0]._nodes) for graph in graphs):
        return graphs
    titles = (f"{name} ({i})" for i in range(len(splits)) for name in pool.names)
    common, notes = on_common_nodes(dict(zip(titles, graphs, strict=True)))
    warn(merged(notes)[:3])
    return common


def _counted_warnings(
    splits: Sequence[Sequence[Learned]], graphs: Sequence[Graph], levelled: Sequence[Graph]
) -> list[str]:
    """What reading and the level warned of, once each, however many graphs it concerns."""
    tally = Tally()
    each = (learned for split in splits for learned in split)
    for learned, graph, at_level in zip(each, graphs, levelled, strict=True):
        read = [note.values["what"] for note in learned.warnings if isinstance(note, Message)]
        tally.add([*read, *filter(is_warning, at_level._notes[len(graph._notes) :])], "")
    return tally.counted("groups.counted", len(graphs))


def _named(p_values: PValues | None, nodes: Sequence[str]) -> _Finding:
    if p_values is None:
        return _Finding(math.nan, {})
    low, high = pair_nodes(np.array(list(p_values.pairs), dtype=np.int64))
    ends = ((nodes[i], nodes[j]) for i, j in zip(low.tolist(), high.tolist(), strict=True))
    pairs = ((min(a, b), max(a, b)) for a, b in ends)
    return _Finding(p_values.whole, dict(zip(pairs, p_values.pairs.values(), strict=True)))


def _paired(graphs: dict[str, Graph], level: Level) -> AlignedPair:
    a, b = (NamedGraph.of(g, level, name, graph_called(name)) for name, g in graphs.items())
    return AlignedPair.of(a, b, level, truth=False)


def _found(edges: pd.DataFrame) -> pd.DataFrame:
    return edges[(edges["p_value"] <= SIGNIFICANCE) | (edges["weight_p_value"] <= SIGNIFICANCE)]
