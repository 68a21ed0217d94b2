"""Which groups stand apart from the rest, on each pair where several differ beyond noise.

This describes the graphs and slopes that were found. The test itself is about all the groups.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping, Sequence

import numpy as np

from .._graph.levels import LEVELS
from .._graph.model import MarkedGraph
from .._scores.findings import SIGNIFICANCE, Findings, OddGroups
from .._scores.tables import CommonGraphs, stable_pairs
from .coefficients import Coefficient


def odd_groups(
    findings: Findings,
    graphs: Sequence[MarkedGraph],
    level: str,
    coefficients: Sequence[Coefficient],
) -> OddGroups:
    """The graphs are in the order of `findings.among`. Of two groups, neither is the odd one."""
    if not findings.among or not findings.whole.beyond_noise:
        return {}
    named: dict[Hashable, MarkedGraph] = dict(zip(findings.among, graphs, strict=True))
    sources, targets, marks, _ = stable_pairs(CommonGraphs.of(named, LEVELS[level]).graphs)
    slopes: dict[tuple[str, str], dict[str, float]] = defaultdict(dict)
    for each in coefficients:
        if np.isfinite(each.weight):
            slopes[each.source, each.target][str(each.group)] = each.weight
    odd = {}
    for a, b, *own in zip(sources, targets, *marks, strict=True):
        found = findings.on(a, b)
        if found.p_value <= SIGNIFICANCE:
            odd[frozenset((a, b))] = _unlike_most(dict(zip(findings.among, own, strict=True)))
        elif found.beyond_noise:
            odd[frozenset((a, b))] = _past_widest_gap(slopes[a, b] or slopes[b, a])
    return odd


def _unlike_most(marks: Mapping[str, str]) -> list[str]:
    ((usual, _),) = Counter(marks.values()).most_common(1)
    return [group for group, mark in marks.items() if mark != usual]


def _past_widest_gap(slopes: Mapping[str, float]) -> list[str]:
    """Part the groups where their slopes lie farthest apart, and return the fewer."""
    if len(slopes) < 3:
        return []
    groups = sorted(slopes, key=slopes.__getitem__)
    cut = int(np.diff([slopes[group] for group in groups]).argmax()) + 1
    return min(groups[cut:], groups[:cut], key=len)
