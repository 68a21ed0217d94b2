"""compare, and the public Comparison that it returns."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from .._base.errors import check_option, graph_error, warn
from .._base.lazy import pd
from .._base.messages import LANGUAGES, Message, quote
from .._base.numerals import is_nan
from .._base.types import Array, Positions
from .._drawing import export, plots
from .._drawing.document.dossier import Dossier
from .._drawing.page_fit import checked_options
from .._graph.hidden_nodes import check_hidden
from .._graph.levels import level_named
from .._graph.model import MarkedGraph
from .._graph.nodes import node_name
from .._inputs.sources import Latent, PerGraph, ReadingOptions, stem
from .._scores.adjustment import adjustment
from .._scores.confusion import BREAKDOWNS, CONFUSIONS, breakdown, confusion
from .._scores.pair import AlignedPair, NamedGraph, Sides
from .._scores.registry import SCORES, chosen_scores
from .._scores.repairs import repairs_table
from .._scores.results import show
from .._scores.scorecard import Scorecard
from .documents import check_title
from .effect import ComparedEffect, Effect
from .graph import Graph
from .wrapper import Result

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure


def compare(
    reference: Any,
    estimate: Any,
    *,
    nodes: Iterable[Any] | None = None,
    convention: PerGraph = None,
    mutual: PerGraph = None,
    level: str = "exact",
    latent: Latent = None,
    names: Sequence[Any] | None = None,
    truth: bool = True,
) -> Comparison:
    """Compare an estimate with a reference.

    Parameters:
        reference: The true graph, or the first one: anything that `as_graph` takes.
        estimate: The other graph.
        nodes: As in `as_graph`.
        convention, mutual: As in `as_graph`: one value for both, a (reference, estimate) pair, or a
            mapping with those two words as keys.
        level: What counts as the same edge: "exact", "cpdag", "skeleton", "pag" or "summary".
        latent: The hidden nodes, which level "pag" leaves out.
        names: Titles for the two sides.
        truth: False says that neither is the true graph, which changes words and no number.

    Returns:
        A Comparison, which computes each score when it is asked for.

    >>> c = compare("a -> b -> c", "a -> b <- c")
    >>> c.shd, c.precision, c.recall
    (1, 0.5, 0.5)
    """
    titles = None if names is None else two_names(names)
    pair = read_pair(reference, estimate, nodes, convention, mutual, level, latent, titles)
    warn(pair.warnings)
    return Comparison(Scorecard(pair if truth else without_truth(pair)))


def two_names(names: Any) -> Sides[str]:
    is_listed = isinstance(names, Iterable) and not isinstance(names, str | bytes | set | Mapping)
    listed = list(map(node_name, names)) if is_listed else []
    if len(listed) != 2 or listed[0] == listed[1] or not all(map(str.strip, listed)):
        raise graph_error("error.two_names", value=quote(names))
    return Sides(*listed)


def without_truth(pair: AlignedPair) -> AlignedPair:
    """Graphs without names are no longer a reference and an estimate."""
    neutral = Message("side.first"), Message("side.second")
    sides = zip(pair.titles, neutral, strict=True)
    titles = Sides(*(other if isinstance(own, Message) else own for own, other in sides))
    return replace(pair, titles=titles, truth=False)


def read_pair(
    reference: Any,
    estimate: Any,
    nodes: Iterable[Any] | None,
    convention: PerGraph,
    mutual: PerGraph,
    level: str,
    latent: Latent,
    titles: Sides[str] | None = None,
) -> AlignedPair:
    at_level = level_named(level)
    options = ReadingOptions.checked(nodes, convention, mutual, Sides._fields, latent)
    same_stem = stem(reference) == stem(estimate)
    sides: list[NamedGraph] = []
    for role, source in zip(Sides._fields, (reference, estimate), strict=True):
        location: str = Message(f"place.{role}")
        graph = options.graph(source, role, location, is_reference=not sides)
        title = getattr(titles, role) if titles else None if same_stem else stem(source)
        location = quote(title) if title else location
        sides.append(NamedGraph.of(graph, at_level, title or Message(f"ui.{role}"), location))
    check_hidden(options.latent, [side.source for side in sides])
    return AlignedPair.of(sides[0], sides[1], at_level)


class Comparison(Result[Scorecard]):
    """The differences between two graphs, and their scores. Make one with `compare`.

    A score that is 0/0 or does not apply is NaN, and `explain` says why.

    >>> compare("a -> b -> c", "a -> b <- c")
    <Comparison: SHD 1, precision 0.500, recall 0.500, F1 0.500>
    """

    _made_by = "compare"

    @property
    def reference(self) -> Graph:
        """The reference as it was compared: on the common nodes, at the chosen level.

        >>> compare("a -> b", "a -> b; c").reference.nodes
        ('a', 'b', 'c')
        """
        return _as_compared(self._inner.pair.reference, self._inner.pair.given.reference)

    @property
    def estimate(self) -> Graph:
        """The estimate as it was compared: on the common nodes, at the chosen level.

        >>> compare("a -> b", "b -> a", level="skeleton").estimate.edges["mark"].tolist()
        ['---']
        """
        return _as_compared(self._inner.pair.estimate, self._inner.pair.given.estimate)

    @property
    def shd(self) -> int:
        """The structural Hamming distance: how many node pairs differ. A reversal costs 1.

        >>> compare("a -> b -> c", "b -> a; c").shd
        2
        """
        return int(self._inner.value("shd"))

    @property
    def precision(self) -> float:
        """The share of the estimate's edges that the reference has too.

        >>> compare("a -> b; c", "a -> b -> c").precision
        0.5
        """
        return self._inner.value("precision")

    @property
    def recall(self) -> float:
        """The share of the reference's edges that the estimate has too.

        >>> compare("a -> b; c", "a -> b -> c").recall
        1.0
        """
        return self._inner.value("recall")

    @property
    def f1(self) -> float:
        """2·TP / (2·TP + FP + FN).

        >>> compare("a -> b -> c", "a -> b <- c").f1
        0.5
        """
        return self._inner.value("f1")

    def scores(self, names: str | Iterable[str] | None = None) -> dict[str, float]:
        """Several scores at once.

        Parameters:
            names: One score or several. By default, all but the costly ones: shd_cpdag, shd_pag,
                the SIDs and the AIDs.

        Returns:
            Each score's value, by name.

        >>> compare("a -> b -> c", "a <- b <- c").scores(["shd", "shd_cpdag"])
        {'shd': 2, 'shd_cpdag': 0}
        """
        values = {score.name: self._inner.value(score.name) for score in chosen_scores(names)}
        warn(self._inner.caveats(values))
        return values

    def explain(self, name: str, *, lang: str = "en") -> str:
        """A score's definition with this pair's numbers, or why it is undefined.

        Parameters:
            name: A score.
            lang: "en" or "ja".

        Returns:
            The text.

        >>> compare("a -> b -> c", "a -> b <- c").explain("precision")
        'Precision = TP / (TP + FP) = 1 / (1 + 1) = 0.500'
        """
        check_option("score", name, SCORES)
        check_option("lang", lang, LANGUAGES)
        return self._inner.explain(name, lang)

    @property
    def edges(self) -> pd.DataFrame:
        """A row per node pair that is adjacent in either graph, with its status.

        >>> compare("a -> b", "b -> a").edges.iloc[0, :5].tolist()
        ['a', 'b', '-->', '<--', 'reversed']
        """
        return pd.DataFrame(self._inner.pair.table())

    def confusion(self, of: str = "edges") -> pd.DataFrame:
        """Node pairs counted by the reference's edge (rows) and the estimate's (columns).

        Parameters:
            of: "edges", or "marks" to count edge ends by "tail", "arrow", "circle" and "none".

        Returns:
            A DataFrame of counts.

        >>> compare("a -> b -> c", "a -> b <- c").confusion().loc["-->"].to_dict()
        {'-->': 1, '<--': 1, 'no edge': 0}
        """
        check_option("of", of, CONFUSIONS)
        table = confusion(self._inner.pair, of)
        rows, columns = map(pd.Index, (table.rows, table.columns))
        return pd.DataFrame(table.counts, rows.rename("reference"), columns.rename("estimate"))

    def breakdown(self, by: str = "node") -> pd.DataFrame:
        """SHD, TP, FP, FN, precision, recall and F1 for each part of the graphs.

        Parameters:
            by: "node", "lag" or kind of "link".

        Returns:
            A DataFrame with a row for each part.

        >>> compare("a -> b -> c", "a -> b <- c").breakdown()["shd"].to_dict()
        {'a': 0, 'b': 1, 'c': 1}
        """
        check_option("by", by, BREAKDOWNS)
        table = breakdown(self._inner.pair, by)
        return pd.DataFrame(table.columns, pd.Index(list(table.labels), name=by))

    def repairs(self, score: str = "sid") -> pd.DataFrame:
        """What a score would be if one pair alone were fixed, for each pair that differs.

        Parameters:
            score: The score to improve.

        Returns:
            The differing rows of `edges`, best first, with a column for that score.

        >>> table = compare("a -> b -> c", "a <- b; c").repairs()
        >>> table[["source", "target", "status", "sid"]].values.tolist()
        [['a', 'b', 'reversed', 2], ['b', 'c', 'removed', 3]]
        """
        return repairs_table(self._inner.pair, score)

    def effect(self, exposure: object = None, outcome: object = None) -> Effect:
        """Whether the estimate's adjustment sets for one effect are valid in the reference.

        A graph with undirected edges stands for all the DAGs of its class, and <-> for a hidden
        cause.

        Parameters:
            exposure, outcome: The cause and the effect. By default, those that the reference's file
                marks.

        Returns:
            An Effect.

        >>> compare("x <- z -> y; x -> y", "z -> x -> y").effect("x", "y").valid
        (False,)
        """
        return Effect(ComparedEffect(self._inner, adjustment(self._inner.pair, exposure, outcome)))

    def plot(
        self,
        *,
        ax: Axes | Sequence[Axes] | Array | None = None,
        view: str = "side_by_side",
        highlight: bool = True,
        lang: str = "en",
        positions: Positions | None = None,
        weights: bool = False,
        colors: Mapping[Any, Any] | None = None,
        font_size: float | None = None,
    ) -> Figure:
        """Draw the figure with matplotlib.

        Parameters:
            ax: One Axes or two. By default it makes a figure of its own.
            view: "side_by_side", "overlay" or "matrix".
            highlight: Whether to colour the differences.
            lang: "en" or "ja".
            positions: Nodes to (x, y) in any unit, with y downward.
            weights: Whether to write the weights beside the edges.
            colors: Statuses, "edge", "node" or nodes' names to colours.
            font_size: That of the names, in points. The layout is made to fit around them.

        Returns:
            The matplotlib Figure.

        >>> figure = compare("a -> b", "b -> a").plot(font_size=8, colors={"reversed": "red"})
        >>> round(figure.get_figwidth() * 25.4)  # in mm
        180
        """
        shown = export.checked_view(self._inner, view, highlight, lang, weights)
        return plots.plot(checked_options(shown, positions, colors, font_size), ax)

    def to_svg(
        self,
        *,
        view: str = "side_by_side",
        highlight: bool = True,
        lang: str = "en",
        positions: Positions | None = None,
        weights: bool = False,
        colors: Mapping[Any, Any] | None = None,
        font_size: float | None = None,
    ) -> str:
        """A figure with titles, legend and headline scores.

        Parameters:
            view, highlight, lang, positions, weights, colors, font_size: As in `plot`.

        Returns:
            SVG text, sized in points with a `font_size`, and otherwise in pixels.

        >>> compare("a -> b", "b -> a").to_svg(view="overlay")[:4]
        '<svg'
        """
        shown = export.checked_view(self._inner, view, highlight, lang, weights)
        return export.svg_of(checked_options(shown, positions, colors, font_size))

    def save(
        self,
        path: str | os.PathLike[str],
        *,
        view: str = "side_by_side",
        highlight: bool = True,
        lang: str = "en",
        positions: Positions | None = None,
        weights: bool = False,
        colors: Mapping[Any, Any] | None = None,
        font_size: float | None = None,
        title: str | None = None,
    ) -> None:
        """Write a figure (.svg, .pdf, .png), a document (.html), edges (.csv) or scores (.json).

        Parameters:
            path: The file, whose extension chooses the format.
            view, highlight, lang, positions, weights, colors, font_size: As in `plot`. A document
                takes all but the last two.
            title: That of a document. By default, it names the two graphs.

        >>> import json, pathlib, tempfile
        >>> with tempfile.TemporaryDirectory() as folder:
        ...     compare("a -> b", "b -> a").save(f"{folder}/c.json")
        ...     json.loads(pathlib.Path(f"{folder}/c.json").read_text())["scores"]["shd"]
        1
        """
        check_title(title)
        shown = export.checked_view(self._inner, view, highlight, lang, weights)
        export.save(
            path, checked_options(shown, positions, colors, font_size), Dossier(title=title)
        )

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def __repr__(self) -> str:
        rates = {"precision": self.precision, "recall": self.recall, "F1": self.f1}
        if not self._inner.pair.truth:
            rates = {"Jaccard": self._inner.value("jaccard")}
        shown = (f"{k} {show(v) if not is_nan(v) else 'undefined'}" for k, v in rates.items())
        return f"<Comparison: {self._inner.shd_in_words()}, {', '.join(shown)}>"


def _as_compared(at_level: MarkedGraph, given: MarkedGraph) -> Graph:
    """What the level had to say is among the comparison's notes, and not the graph's."""
    return Graph(replace(at_level, notes=given.notes))
