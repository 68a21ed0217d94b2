"""simulate(), beside drawing its noise."""

from collections.abc import Iterator
from functools import partial

import numpy as np

import causal_widget as cw

from .measuring import medians
from .rows import Row, at_most

_SHAPE = 1_000_000, 100


def rows() -> Iterator[Row]:
    rng, graph = np.random.default_rng(0), cw.examples.random_dag(nodes=100, edges=200, seed=0)
    draws = {"normal": rng.standard_normal, "uniform": rng.random}
    for noise, draw in draws.items():
        ours = partial(cw.simulate, graph, _SHAPE[0], noise=noise)
        mine, theirs = medians(ours, partial(draw, _SHAPE), runs=9)
        work = f"simulate, 100 nodes, a million rows, {noise}"
        yield at_most(work, mine, "drawing the noise", theirs, 3)
