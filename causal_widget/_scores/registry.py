"""One record per score. Its label and meaning are in the catalogue, under its name."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property, partial
from string import Formatter
from typing import Any, Literal

import numpy as np

from .._base.errors import check_option
from .._base.messages import Message
from .._graph import marks
from .._graph.edges import Edges
from .._graph.levels import CPDAG, EXACT, PAG, SKELETON, Level
from .._graph.shares import holds_shares
from . import baselines, rank_scores, sid, workings
from .baselines import Possible, pairs_with_loops
from .pair import AlignedPair
from .results import ScoreResult, show, undefined

Better = Literal["lower", "higher", "neither"]

UNBOUNDED = (-math.inf, math.inf)
_SHARE = (0.0, 1.0)


@dataclass(frozen=True)
class Score:
    """A count of the diff, a `function` of its `formula`'s terms, or one that `computes` itself.

    Terms are counts or other scores. `function` also takes arrays of
    them, for the threshold curve.
    """

    name: str
    group: str
    better: Better
    formula: str = ""
    function: Callable[..., Any] | None = None
    computes: Callable[[AlignedPair], ScoreResult] | None = None
    # The reason that applies when the formula is 0/0.
    when_empty: str = "reason.zero_by_zero"
    costly: bool = False
    # Swapping the graphs leaves it as it is, so a table of distances needs only one triangle.
    symmetric: bool = False
    # The least and the greatest value that it can have.
    bounds: tuple[float, float] = (0.0, math.inf)

    @cached_property
    def terms(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(part[1] for part in Formatter().parse(self.formula) if part[1]))


def _ratio(top: Any, bottom: Any) -> Any:
    if isinstance(bottom, np.ndarray):
        return np.divide(top, bottom, out=np.full(len(bottom), np.nan), where=bottom != 0)
    return top / bottom if bottom else math.nan


def _mcc(tp: int, tn: int, fp: int, fn: int) -> float:
    return float(
        _ratio(tp * tn - fp * fn, math.sqrt((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)))
    )


def _true_negatives(pair: AlignedPair) -> ScoreResult:
    diff, possible = pair.diff, Possible.of(pair)
    if not pair.level.directed:
        total, used = possible.pairs, int(np.count_nonzero(diff.ends[0] != diff.ends[1]))
        return ScoreResult(
            total - used,
            Message("working.tn_pairs", total=total, used=used),
            (f"{total:,} − {used:,}",),
        )
    if not (marks.are_arcs(diff.reference) and marks.are_arcs(diff.estimate)):
        return undefined("reason.units")
    used = diff.count("tp") + diff.count("fp") + diff.count("fn") - possible.backward
    size, steps = possible.size, possible.lags + 1
    if possible.lags:
        detail = Message("working.tn_lagged", size=size, steps=steps, used=used)
        return ScoreResult(
            possible.cells - used, detail, (f"{size:,} × {size:,} × {steps} − {used:,}",)
        )
    return ScoreResult(
        size * size - used,
        Message("working.tn_cells", size=size, used=used),
        (f"{size:,} × {size:,} − {used:,}",),
    )


def _shd_cpdag(pair: AlignedPair) -> ScoreResult:
    return _shd_of_classes(pair.at(CPDAG))


def _shd_pag(pair: AlignedPair) -> ScoreResult:
    for side, graph in zip(pair.places, pair.given, strict=True):
        if reason := PAG.ruled_out_by(graph):
            return undefined("reason.no_pag", side=side, reason=reason)
    return _shd_of_classes(pair if pair.level is PAG else pair.as_pags())


def _shd_of_classes(classes: AlignedPair) -> ScoreResult:
    diff, detail = classes.diff, Message(f"working.shd_{classes.level.name}")
    turned = diff.count("reversed") + diff.count("changed")
    parts = diff.count("added"), diff.count("removed"), turned
    steps = Message("formula.shd_cpdag"), " + ".join(map(show, parts))
    working = partial(workings.of_classes, classes)
    return ScoreResult(
        diff.count("shd"), detail, steps, caveats=classes.level_notes, working=working
    )


def _shd_normalized(pair: AlignedPair) -> ScoreResult:
    shd, pairs = pair.diff.count("shd"), pairs_with_loops(pair)
    if not pairs:
        return undefined("reason.one_node")
    steps = Message("formula.shd_normalized"), f"{shd:,} / {pairs:,}"
    return ScoreResult(shd / pairs, steps=steps)


def _weight_mae(pair: AlignedPair) -> ScoreResult:
    graphs = [graph.edges for graph in pair.graphs]
    for side, edges, given in zip(pair.places, graphs, pair.given, strict=True):
        if np.isnan(edges.weight).any():
            if not np.isnan(given.edges.weight).any():
                return undefined("reason.weights_lost")
            return undefined("reason.needs_weights", side=side)
    if holds_shares(pair.reference) != holds_shares(pair.estimate):
        return undefined("reason.shares_and_weights")
    keys = np.union1d(*(edges.keys for edges in graphs))
    if not len(keys):
        return undefined("reason.no_edges")
    first, second = weights = np.zeros((2, len(keys)))
    for own, edges in zip(weights, graphs, strict=True):
        own[np.searchsorted(keys, edges.keys)] = edges.weight
    total = float(np.abs(first - second).sum())
    steps = Message("formula.weight_mae"), f"{total:.8g} / {len(keys):,}"
    detail = Message("working.weight_mae", **pair.places._asdict())
    working = partial(workings.of_weights, pair, Edges(keys), (first, second))
    return ScoreResult(total / len(keys), detail, steps, working=working)


def _effects(name: str, pair: AlignedPair) -> ScoreResult:
    outcome = sid.distance(name, pair)
    if math.isnan(outcome.value):
        if pair.level.keeps_edges or not pair.level.directed:
            return outcome
        # The fault may be the level's doing, and not the graph's.
        return undefined(
            "reason.at_level", level=Message(f"level.{pair.level.name}"), reason=outcome.detail
        )
    working = partial(workings.of_effects, name, pair)
    return ScoreResult(outcome.value, Message(f"working.{name}"), working=working)


def _sum(
    name: str, group: str, *terms: str, better: Better = "lower", symmetric: bool = True
) -> Score:
    formula = " + ".join(f"{{{term}}}" for term in terms)
    return Score(name, group, better, formula, lambda *counts: sum(counts), symmetric=symmetric)


def _retrieval(prefix: str, group: str, unit: str) -> list[Score]:
    """Precision, recall and F1 over edges, adjacencies or arrowheads."""
    tp, fp, fn = (f"{{{prefix}{term}}}" for term in ("tp", "fp", "fn"))

    def score(name: str, formula: str, function: Callable[..., Any], whose: str) -> Score:
        reason = f"reason.no_{whose}{unit}"
        return Score(
            prefix + name, group, "higher", formula, function, when_empty=reason, bounds=_SHARE
        )

    return [
        score("precision", f"{tp} / ({tp} + {fp})", _share, "estimate_"),
        score("recall", f"{tp} / ({tp} + {fn})", _share, "reference_"),
        score("f1", f"2·{tp} / (2·{tp} + {fp} + {fn})", lambda t, p, n: _share(2 * t, p + n), ""),
    ]


def _share(part: Any, rest: Any) -> Any:
    return _ratio(part, part + rest)


SCORES = {
    score.name: score
    for score in (
        _sum("shd", "headline", "added", "removed", "reversed", "changed"),
        *(Score(name, "parts", "lower") for name in ("added", "removed", "reversed", "changed")),
        Score("tp", "confusion", "higher"),
        Score("fp", "confusion", "lower"),
        Score("fn", "confusion", "lower"),
        Score("tn", "confusion", "higher", computes=_true_negatives),
        *_retrieval("", "headline", "edges"),
        Score(
            "accuracy",
            "rates",
            "higher",
            "({tp} + {tn}) / ({tp} + {fp} + {fn} + {tn})",
            lambda tp, tn, fp, fn: _share(tp + tn, fp + fn),
            bounds=_SHARE,
        ),
        Score("specificity", "rates", "higher", "{tn} / ({tn} + {fp})", _share, bounds=_SHARE),
        Score(
            "fdr",
            "rates",
            "lower",
            "{fp} / ({tp} + {fp})",
            _share,
            when_empty="reason.no_estimate_edges",
            bounds=_SHARE,
        ),
        Score(
            "mcc",
            "rates",
            "higher",
            "({tp}·{tn} − {fp}·{fn}) / √(({tp} + {fp})({tp} + {fn})({tn} + {fp})({tn} + {fn}))",
            _mcc,
            bounds=(-1.0, 1.0),
        ),
        *_retrieval("adjacency_", "adjacency", "edges"),
        *_retrieval("arrowhead_", "arrowhead", "arrowheads"),
        _sum("shd_skeleton", "distances", "added", "removed"),
        _sum("shd_double", "distances", "shd", "reversed"),
        Score("shd_cpdag", "distances", "lower", computes=_shd_cpdag, costly=True, symmetric=True),
        *(
            Score(
                name,
                "effects",
                "lower",
                computes=partial(_effects, name),
                costly=True,
            )
            for name in ("sid", "parent_aid", "ancestor_aid", "oset_aid")
        ),
        _sum(
            "shd_empty",
            "baselines",
            "same",
            "removed",
            "reversed",
            "changed",
            better="neither",
            symmetric=False,
        ),
        Score("chance_p", "baselines", "lower", computes=baselines.chance_p, bounds=_SHARE),
        Score("auprc", "ranking", "higher", computes=rank_scores.auprc, bounds=_SHARE),
        Score("auroc", "ranking", "higher", computes=rank_scores.auroc, bounds=_SHARE),
        Score(
            "shd_normalized",
            "distances",
            "lower",
            computes=_shd_normalized,
            symmetric=True,
            bounds=_SHARE,
        ),
        Score(
            "jaccard",
            "rates",
            "higher",
            "{tp} / ({tp} + {fp} + {fn})",
            lambda tp, fp, fn: _share(tp, fp + fn),
            when_empty="reason.no_edges",
            symmetric=True,
            bounds=_SHARE,
        ),
        Score("weight_mae", "ranking", "lower", computes=_weight_mae, symmetric=True),
        *(
            Score(name, "effects", "lower", computes=partial(sid.bound, i), costly=True)
            for i, name in enumerate(("sid_lower", "sid_upper"))
        ),
        Score("shd_pag", "distances", "lower", computes=_shd_pag, costly=True, symmetric=True),
    )
}


def level_of(name: str, level: Level) -> Level:
    """Return the level at which a score compares graphs, when they were asked for at `level`."""
    if name == "shd_skeleton" and level in (EXACT, CPDAG):
        return SKELETON
    return {"shd_cpdag": CPDAG, "shd_pag": PAG}.get(name, level)


def chosen_scores(names: str | Iterable[str] | None) -> list[Score]:
    """The named scores, or all that are not costly."""
    if names is None:
        return [score for score in SCORES.values() if not score.costly]
    listed = list(names) if isinstance(names, Iterable) and not isinstance(names, str) else [names]
    for name in listed:
        check_option("score", name, SCORES)
    return [SCORES[name] for name in dict.fromkeys(listed)]
