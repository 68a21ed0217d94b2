"""How likely a random skeleton is to do as well (Petersen 2025, arXiv:2412.10039)."""

import numpy as np

from .._base.messages import Message
from .outcome import Outcome, undefined
from .pair import AlignedPair
from .possible import Possible


def chance_p(pair: AlignedPair) -> Outcome:
    diff, pairs = pair.diff, Possible.of(pair).pairs
    if not pairs:
        return undefined("reason.one_node")
    proper = diff.ends[0] != diff.ends[1]
    a, b = proper & (diff.reference != 0), proper & (diff.estimate != 0)
    true, drawn, shared = (int(np.count_nonzero(flags)) for flags in (a, b, a & b))
    detail = Message("working.chance_p", pairs=pairs, true=true, drawn=drawn, shared=shared)
    terms = f"C({true}, k)·C({pairs - true}, {drawn} − k) / C({pairs}, {drawn})"
    formula = f"Σ[k={shared}…{min(true, drawn)}] {terms}"
    return Outcome(_hypergeometric_tail(pairs, true, drawn, shared), detail, (formula,))


def _hypergeometric_tail(population: int, marked: int, drawn: int, least: int) -> float:
    """P(X ≥ least), from the ratios of neighbouring terms.

    The dialog needs this for its first paint, and importing scipy.stats takes most of a second.
    """
    low = max(0, marked + drawn - population)
    k = np.arange(low, min(marked, drawn), dtype=np.float64)
    ratios = (marked - k) * (drawn - k) / ((k + 1) * (population - marked - drawn + k + 1))
    logs = np.concatenate([[0.0], np.cumsum(np.log(ratios))])
    terms = np.exp(logs - logs.max())
    return min(1.0, float(terms[least - low :].sum() / terms.sum()))
