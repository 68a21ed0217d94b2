"""Data from the model of a graph, in which each parent acts through a line or a curve."""

import math
from collections.abc import Callable, Iterator, Sequence
from graphlib import TopologicalSorter
from typing import NamedTuple

import numpy as np

from .._base.errors import graph_error
from .._base.messages import quote
from .._base.progress import progress
from .._base.types import Floats
from .._graph import marks
from .._graph.cpdag import find_cycle
from .._graph.edges import Edges
from .._graph.lags import timing_of
from .._graph.model import MarkedGraph
from .._graph.shares import holds_shares

# Of the model, counting hidden causes and each lag.
MOST_VARIABLES = 5000
MOST_CELLS = 500_000_000
_CELLS_AT_ONCE = 2**17
_MOST_DRAWS, _LONGEST_WARM_UP = 100, 100_000


class Noise(NamedTuple):
    """`fill` draws into an array, with this mean and standard deviation."""

    fill: Callable[..., object]
    mean: float
    spread: float


NOISES = {
    "normal": Noise(np.random.Generator.standard_normal, 0, 1),
    "uniform": Noise(np.random.Generator.random, 0.5, 12**-0.5),
    "exponential": Noise(np.random.Generator.standard_exponential, 1, 1),
}


_Curve = Callable[[Floats], Floats]
# An S, a U and a wave. Of a standard normal variable, each has mean 0 and variance 1.
_CURVES: tuple[_Curve, ...] = (
    lambda x: np.tanh(2 * x) / 0.797,
    lambda x: (0.707 - np.exp(-(x**2) / 2)) / 0.278,
    lambda x: np.sin(1.5 * x) / 0.703,
)
RELATIONS = ("linear", "curved")
# The curves are bounded, so a series forgets its start within about so many steps of each lag.
_CURVED_WARM_UP = 100


class Term(NamedTuple):
    """One variable acts on another after so many steps. A weight of NaN has yet to be drawn."""

    cause: int
    effect: int
    lag: int
    weight: float


def random_weights(rng: np.random.Generator, count: int) -> Floats:
    return np.asarray(rng.uniform(0.5, 1, count) * rng.choice([-1, 1], count))


def simulated(
    graph: MarkedGraph,
    rows: int,
    noise: Noise,
    rng: np.random.Generator,
    *,
    is_curved: bool = False,
) -> tuple[list[str], Floats]:
    for node in graph.roles.selected:
        raise graph_error("simulation.selected", name=quote(graph.names[node]))
    timing = timing_of(graph.nodes)
    names = timing.variables if timing else graph.names
    variable = timing.variable.tolist() if timing else list(range(len(names)))
    lag = timing.lag.tolist() if timing else [0] * len(names)
    arcs, confounded = _terms(graph, variable, lag)
    size, depth = len(names) + len(confounded), max((t.lag for t in arcs + confounded), default=0)
    if size * max(depth, 1) > MOST_VARIABLES or rows * size > MOST_CELLS:
        raise graph_error("simulation.too_large", variables=MOST_VARIABLES, cells=MOST_CELLS)
    order = _causal_order(arcs, names, size)
    spreads = _spreads(graph, variable, lag, size)
    hidden = {variable[node] for node in graph.roles.latent}
    kept = [i for i in range(len(names)) if i not in hidden]
    if is_curved:
        bent = [(term, _CURVES[rng.integers(len(_CURVES))]) for term in _weighed(arcs, rng)]
        # The weight of <-> is a covariance, so its hidden cause acts through a line.
        straight = [(term, _line) for term in _hidden_causes(_weighed(confounded, rng), size)]
        values = _curved([*bent, *straight], order, spreads, rows, noise, rng)
        return [names[i] for i in kept], values[:, kept]
    # Drawn weights are drawn again while a series would explode.
    for _ in range(_MOST_DRAWS if any(math.isnan(t.weight) for t in arcs) else 1):
        mixing, carried = _model(_weighed(arcs, rng), _weighed(confounded, rng), order, depth)
        if (growth := _growth(carried)) < 1 - 1e-9:
            break
    else:
        raise graph_error("simulation.explodes", growth=f"{growth:.3g}")
    mixing *= spreads[:, None]
    if not depth:
        return [names[i] for i in kept], _mixed_noise(rows, mixing[:, kept], noise, rng)
    # Until the start from zero has faded to a millionth.
    warm_up = min(int(-14 / math.log(max(growth, 0.5))), _LONGEST_WARM_UP) + size * depth
    series = _mixed_noise(warm_up + rows, mixing, noise, rng)
    for t in progress(range(depth, len(series)), "rows"):
        series[t] += series[t - depth : t].ravel() @ carried
    return [names[i] for i in kept], series[warm_up:, kept]


def _spreads(graph: MarkedGraph, variable: Sequence[int], lag: Sequence[int], size: int) -> Floats:
    """The standard deviation of each variable's noise. Of several times, the latest counts."""
    spreads, variances = np.ones(size), graph.roles.variances
    for node in sorted(variances, key=lambda node: -lag[node]):
        if not 0 <= variances[node] < math.inf:
            raise graph_error("simulation.variance", name=quote(graph.names[node]))
        spreads[variable[node]] = math.sqrt(variances[node])
    return spreads


def _terms(
    graph: MarkedGraph, variable: Sequence[int], lag: Sequence[int]
) -> tuple[list[Term], list[Term]]:
    """List the terms of --> and of <->. An edge that is repeated in the past counts once."""
    found: dict[int, dict[tuple[int, int, int], Term]] = {marks.FORWARD: {}, marks.BIDIRECTED: {}}
    edges = Edges(graph.edges.keys) if holds_shares(graph) else graph.edges
    for a, b, kind, weight in sorted(edges.listed(), key=lambda edge: lag[edge[1]]):
        edge = quote(f"{graph.names[a]} {marks.TEXT[kind]} {graph.names[b]}")
        if kind not in found:
            raise graph_error("simulation.undirected", edge=edge)
        if kind == marks.BIDIRECTED and (lag[a], variable[b]) < (lag[b], variable[a]):
            a, b = b, a
        if lag[a] < lag[b]:
            raise graph_error("check.into_the_past", edge=edge)
        term = Term(variable[a], variable[b], lag[a] - lag[b], weight)
        found[kind].setdefault(term[:3], term)
    return list(found[marks.FORWARD].values()), list(found[marks.BIDIRECTED].values())


def _causal_order(arcs: list[Term], names: Sequence[str], size: int) -> list[int]:
    """The hidden causes that stand for <-> are numbered after the named variables."""
    instant = [term for term in arcs if not term.lag]
    edges = Edges.build([term.cause for term in instant], [term.effect for term in instant])
    if cycle := find_cycle(edges, names):
        raise graph_error("simulation.cycle", cycle=cycle)
    sorter = TopologicalSorter[int]({i: [] for i in range(len(names))})
    for term in instant:
        sorter.add(term.effect, term.cause)
    return [*range(len(names), size), *sorter.static_order()]


def _weighed(terms: list[Term], rng: np.random.Generator) -> list[Term]:
    drawn = zip(terms, random_weights(rng, len(terms)).tolist(), strict=True)
    return [term._replace(weight=w) if math.isnan(term.weight) else term for term, w in drawn]


def _hidden_causes(confounded: list[Term], size: int) -> Iterator[Term]:
    """Each <-> gets one of the last variables as its cause, which adds its weight as covariance."""
    for hidden, (first, second, lag, weight) in enumerate(confounded, size - len(confounded)):
        yield Term(hidden, first, 0, abs(weight) ** 0.5)
        yield Term(hidden, second, lag, math.copysign(abs(weight) ** 0.5, weight))


def _line(values: Floats) -> Floats:
    return values


def _curved(
    terms: list[tuple[Term, _Curve]],
    order: list[int],
    spreads: Floats,
    rows: int,
    noise: Noise,
    rng: np.random.Generator,
) -> Floats:
    """Each term is its weight times its curve of its cause, which is first put on a scale."""
    position = {node: i for i, node in enumerate(order)}
    terms = sorted(terms, key=lambda each: position[each[0].effect])
    variances = spreads**2
    for term, _ in terms:
        variances[term.effect] += term.weight**2
    scales = np.sqrt(np.where(variances, variances, 1))
    depth = max((term.lag for term, _ in terms), default=0)
    values = _mixed_noise(depth * _CURVED_WARM_UP + rows, np.diag(spreads), noise, rng)
    # Independent rows are made all at once, and a series step by step.
    steps = np.arange(depth, len(values)).reshape((-1, 1) if depth else (1, -1))
    for now in progress(steps, "rows"):
        for (cause, effect, lag, weight), curve in terms:
            values[now, effect] += weight * curve(values[now - lag, cause] / scales[cause])
    return values[-rows:]


def standardised(values: Floats) -> Floats:
    """Give each column mean 0, and standard deviation 1 unless it is constant."""
    centred = values - values.mean(axis=0)
    spreads = np.sqrt((centred**2).sum(axis=0) / max(len(values) - 1, 1))
    return np.asarray(centred / np.where(spreads, spreads, 1))


def _model(
    arcs: list[Term], confounded: list[Term], order: list[int], depth: int
) -> tuple[Floats, Floats]:
    """A row is noise @ the first, plus the `depth` rows before it, end to end, @ the second."""
    from scipy.linalg import solve_triangular

    size = len(order)
    weights = np.zeros((depth + 1, size, size))
    for cause, effect, lag, weight in [*arcs, *_hidden_causes(confounded, size)]:
        weights[lag, cause, effect] += weight
    mixing, in_order = np.eye(size), np.ix_(order, order)
    if size:
        mixing[in_order] = solve_triangular(np.eye(size) - weights[0][in_order], np.eye(size))
    return mixing, weights[:0:-1].reshape(size * depth, size) @ mixing


def _growth(carried: Floats) -> float:
    """The factor by which a disturbance grows with each step, in the long run."""
    if not len(carried):
        return 0.0
    companion = np.eye(len(carried), k=-carried.shape[1])
    companion[:, -carried.shape[1] :] = carried
    return float(np.abs(np.linalg.eigvals(companion)).max())


def _mixed_noise(rows: int, mixing: Floats, noise: Noise, rng: np.random.Generator) -> Floats:
    """Work in pieces that stay in the processor's cache. More rows keep the same first ones."""
    mixed, scaled = np.empty((rows, mixing.shape[1])), mixing / noise.spread
    step = max(_CELLS_AT_ONCE // max(len(mixing), 1), 256)
    piece = np.empty((min(step, rows), len(mixing)))
    for start in range(0, rows, step):
        own = piece[: rows - start]
        noise.fill(rng, out=own)
        if noise.mean:
            own -= noise.mean
        np.matmul(own, scaled, out=mixed[start : start + step])
    return mixed
