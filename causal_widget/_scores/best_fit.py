"""The one sentence that says which graph fits the data best, or why none can be named."""

import math
from collections.abc import Sequence

from .._base.messages import Message, listing
from .fits import Fit, readable_strength
from .graph_words import called, called_at_opening

# A gap counts when it is this many standard errors of the strongest claim behind it.
_CLEAR = 2


def best_fit(named: Sequence[tuple[str, Fit]]) -> Message:
    checked = sorted(
        ((name, fit) for name, fit in named if not fit.error), key=lambda each: each[1].misfit
    )
    if not checked or (len(checked) == 1 < len(named)):
        return Message("fit.one_unchecked" if checked else "fit.unchecked")
    (name, best), *others = checked
    if not others:
        return _alone(best)
    close = [(other, fit) for other, fit in others if not _is_clearly_better(best, fit)]
    rivals = [fit for _, fit in close]
    if not rivals:
        return _better(name, best, *others[0], among=len(checked))
    if any(_tests_too_little(best, fit) for fit in rivals):
        return Message("fit.too_little")
    subject = Message("fit.both" if len(checked) == 2 else "fit.all", count=len(checked))
    if len(rivals) < len(others):
        names = [name, *(other for other, _ in close)]
        subject = Message("answer.best_few", count=len(names), names=listing(names))
    values = {
        "graphs": subject,
        "misfit": readable_strength(best.misfit),
        "other": readable_strength(rivals[-1].misfit),
    }
    if all(_independences(fit) == _independences(best) for fit in rivals):
        return Message("fit.equivalent", **values)
    return Message("fit.within_noise", **values)


def fit_order(fit: Fit) -> tuple[bool, float]:
    """Sort the best fit first, and a graph that could not be checked last."""
    return bool(fit.error), fit.misfit


def what_remains(named: Sequence[tuple[str, Fit]]) -> list[Message]:
    """The best of several graphs may still fit badly, which a ranking alone would hide."""
    checked = [(name, fit) for name, fit in named if not fit.error]
    if len(named) < 2 or not checked:
        return []
    name, best = min(checked, key=lambda each: each[1].misfit)
    count, tested = best.figures["contradicted"], best.figures["independences"]
    key = "answer.all_contradicted" if checked[1:] else "answer.one_contradicted"
    return [Message(key, name=called(name), count=count, tested=tested)] if count else []


def _alone(fit: Fit) -> Message:
    count = fit.figures
    values = {"count": count["contradicted"], "tested": count["independences"]}
    if count["contradicted"]:
        key = "fit.contradicted" if count["independences"] > 1 else "fit.contradicted_one"
        return Message(key, misfit=readable_strength(fit.misfit), **values)
    if _is_mostly_untested(fit):
        return Message("fit.too_little_alone")
    return Message("fit.consistent" if count["independences"] else "fit.no_claims", **values)


def _better(name: str, best: Fit, other_name: str, other: Fit, among: int) -> Message:
    more = int(best.figures["edges"] - other.figures["edges"])
    key = "fit.as_many" if not more else "fit.more" if more > 0 else "fit.fewer"
    return Message(
        "fit.better" if among == 2 else "fit.best",
        name=called_at_opening(name),
        other_name=called(other_name),
        misfit=readable_strength(best.misfit),
        other=readable_strength(other.misfit),
        edges=Message(f"{key}_one" if abs(more) == 1 else key, count=abs(more)),
    )


def _independences(fit: Fit) -> set[tuple[frozenset[str], frozenset[str]]]:
    return {(claim.ends, frozenset(claim.given)) for claim in fit.claims if claim.mark is None}


def _is_mostly_untested(fit: Fit) -> bool:
    untested = sum(c.lacks_rows for c in fit.claims if c.mark is None)
    return untested > fit.figures["independences"] or not any(c.is_tested for c in fit.claims)


def _tests_too_little(better: Fit, worse: Fit) -> bool:
    """Whether a graph may look better only because the rows were too few to test it."""
    failed = (claim.ends for claim in worse.claims if claim.verdict == "contradicted")
    same_pairs = filter(None, map(better.by_pair.get, failed))
    is_spared = any(c.mark is None and c.lacks_rows for c in same_pairs)
    return is_spared or _is_mostly_untested(better) or _is_mostly_untested(worse)


def _is_clearly_better(better: Fit, worse: Fit) -> bool:
    """Compare the two on each pair that is contradicted in either, and that they treat differently.

    A claim counts there whatever its own verdict, or a p of 0.04 beside one of 0.06 would decide.
    """
    if better.misfit >= worse.misfit or _tests_too_little(better, worse):
        return False
    shared = {ends for ends, _ in _independences(better) & _independences(worse)}
    pairs = {c.ends for fit in (better, worse) for c in fit.claims if c.verdict == "contradicted"}
    pairs -= shared
    ours, theirs = (
        [c for c in fit.claims if c.mark is None and c.is_tested and c.ends in pairs]
        for fit in (better, worse)
    )
    failed = [claim for claim in theirs if claim.verdict == "contradicted"]
    if not failed or not ours:
        return bool(failed)
    gap = math.hypot(*(c.strength for c in theirs)) - math.hypot(*(c.strength for c in ours))
    return gap > _CLEAR * abs(failed[0].strength) / failed[0].z_score
