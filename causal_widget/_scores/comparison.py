"""compare, and the public Comparison that it returns."""

from __future__ import annotations

import os
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from .._base.errors import check_option, warn
from .._base.messages import LANGUAGES, Message, quote
from .._graph.model import Graph
from .._inputs.several import Options, PerGraph, stem
from .matchup import LEVELS, Matchup
from .outcome import show
from .registry import SCORES, chosen_scores

if TYPE_CHECKING:
    import pandas as pd


def compare(
    reference: Any,
    estimate: Any,
    *,
    nodes: Iterable[Any] | None = None,
    convention: PerGraph = None,
    mutual: PerGraph = None,
    level: str = "exact",
) -> Comparison:
    """Compare an estimate with a reference, each being anything that `as_graph` takes.

    `convention` and `mutual` take one value for both, a (reference, estimate) pair, or a mapping
    with those two words as keys. `level` is "exact", "cpdag" or "skeleton".

    >>> c = compare("a -> b -> c", "a -> b <- c")
    >>> c.shd, c.precision, c.recall
    (1, 0.5, 0.5)
    """
    check_option("level", level, LEVELS)
    roles = ("reference", "estimate")
    options = Options.checked(nodes, convention, mutual, roles)
    left = options.graph(reference, roles[0], Message("place.reference"), is_reference=True)
    right = options.graph(estimate, roles[1], Message("place.estimate"), is_reference=False)
    stems = stem(reference), stem(estimate)
    if stems[0] == stems[1]:
        stems = None, None
    names = stems[0] or Message("ui.reference"), stems[1] or Message("ui.estimate")
    sides = [quote(s) if s else Message(f"place.{r}") for s, r in zip(stems, roles, strict=True)]
    matchup = Matchup.of(left, right, level, names, (sides[0], sides[1]))
    warn(matchup.matching_notes)
    return Comparison(matchup)


@dataclass(frozen=True, eq=False, repr=False)
class Comparison:
    """The differences between two graphs, and their scores. Make one with `compare`.

    A score that is 0/0 or does not apply is NaN, and `explain` says why.

    >>> compare("a -> b -> c", "a -> b <- c")
    <Comparison: SHD 1, precision 0.500, recall 0.500, F1 0.500>
    """

    _matchup: Matchup

    @property
    def reference(self) -> Graph:
        """The reference as it was compared: on the common nodes, at the chosen level."""
        return self._matchup.graphs[0]

    @property
    def estimate(self) -> Graph:
        """The estimate as it was compared: on the common nodes, at the chosen level."""
        return self._matchup.graphs[1]

    @property
    def shd(self) -> int:
        """The structural Hamming distance: how many node pairs differ. A reversal costs 1."""
        return self._matchup.diff.count("shd")

    @property
    def precision(self) -> float:
        """The share of the estimate's edges that the reference has too."""
        return SCORES["precision"].outcome(self._matchup).value

    @property
    def recall(self) -> float:
        """The share of the reference's edges that the estimate has too."""
        return SCORES["recall"].outcome(self._matchup).value

    @property
    def f1(self) -> float:
        """2·TP / (2·TP + FP + FN)."""
        return SCORES["f1"].outcome(self._matchup).value

    def scores(self, names: str | Iterable[str] | None = None) -> dict[str, float]:
        """The named scores, or all but the costly ones: shd_cpdag, sid and the AIDs.

        >>> compare("a -> b -> c", "a <- b <- c").scores(["shd", "shd_cpdag"])
        {'shd': 2, 'shd_cpdag': 0}
        """
        return {score.name: score.outcome(self._matchup).value for score in chosen_scores(names)}

    def explain(self, name: str, *, lang: str = "en") -> str:
        """A score's definition with this pair's numbers, or why it is undefined.

        >>> compare("a -> b -> c", "a -> b <- c").explain("precision")
        'Precision = TP / (TP + FP) = 1 / (1 + 1) = 0.500'
        """
        check_option("score", name, SCORES)
        check_option("lang", lang, LANGUAGES)
        return SCORES[name].explain(self._matchup, lang)

    @property
    def edges(self) -> pd.DataFrame:
        """A row per node pair that is adjacent in either graph, with its status.

        >>> compare("a -> b", "b -> a").edges.iloc[0, :5].tolist()
        ['a', 'b', '-->', '<--', 'reversed']
        """
        import pandas as pd

        return pd.DataFrame(self._matchup.table())

    @property
    def notes(self) -> tuple[str, ...]:
        """What was assumed while reading and matching the two graphs."""
        return tuple(map(str, self._matchup.notes))

    def to_svg(
        self, *, view: str = "side_by_side", highlight: bool = True, lang: str = "en"
    ) -> str:
        """A figure with titles, legend and headline scores, as SVG text.

        `view` is "side_by_side", "overlay" or "matrix".

        >>> compare("a -> b", "b -> a").to_svg(view="overlay")[:4]
        '<svg'
        """
        from .._drawing import export

        return export.to_svg(export.picture(self._matchup, view, highlight, lang))

    def save(self, path: str | os.PathLike[str], *, lang: str = "en") -> None:
        """Write a figure (.svg), a report (.html), the edge table (.csv) or the scores (.json).

        >>> import json, pathlib, tempfile
        >>> with tempfile.TemporaryDirectory() as folder:
        ...     compare("a -> b", "b -> a").save(f"{folder}/c.json")
        ...     json.loads(pathlib.Path(f"{folder}/c.json").read_text())["scores"]["shd"]
        1
        """
        from .._drawing import export

        export.save(path, export.picture(self._matchup, lang=lang))

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def __repr__(self) -> str:
        rates = {"precision": self.precision, "recall": self.recall, "F1": self.f1}
        shown = (f"{k} {show(v) if v == v else 'undefined'}" for k, v in rates.items())
        return f"<Comparison: SHD {self.shd}, {', '.join(shown)}>"

    def __reduce__(self) -> tuple[Any, ...]:
        m = self._matchup
        return _unpickle_v1, (m.given, m.level, m.names, m.sides, m.matching_notes, m.one_sided)


def _unpickle_v1(*fields: Any) -> Comparison:
    # Pickles name this function. A new layout gets a new one.
    return Comparison(Matchup(*fields))
