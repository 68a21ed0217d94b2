"""simulate: a table of data from a graph."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np

from .._base.errors import check_option, graph_error, warn
from .._base.lazy import pd
from .._base.messages import Message
from .._base.seeds import generator
from .._graph.edges import Edges
from .._graph.hidden_nodes import check_hidden
from .._inputs.raw import RawEdges
from .._inputs.sources import Latent, ReadingOptions
from .._stats.resamples import check_count
from .._stats.simulation import NOISES, RELATIONS, simulated, standardised


def simulate(
    graph: Any,
    rows: int,
    *,
    noise: str = "normal",
    relation: str = "linear",
    standardize: bool = False,
    seed: int | str | None = None,
    nodes: Iterable[Any] | None = None,
    convention: str | None = None,
    mutual: str | None = None,
    latent: Latent = None,
) -> pd.DataFrame:
    """Draw data from a graph: each node is the weighted sum of its parents, plus noise.

    Parameters:
        graph: A DAG, in any form that `as_graph` takes. An edge without a weight gets one from
            ±[0.5, 1]. `<->` is a hidden cause, and a lagged graph gives a time series.
        rows: How many rows to draw.
        noise: "normal", "uniform" or "exponential", each with mean 0. Its variance is 1, or a
            node's `eps`, as in dagitty's "x [eps=4]".
        relation: "linear", or "curved" for each parent to act through a random S, U or wave.
        standardize: Give each column mean 0 and standard deviation 1. Otherwise causes nearly
            always have the smaller variance, which flatters some methods.
        seed: A whole number or a text. It decides any drawn weights, whatever `rows` and `noise`.
        nodes, convention, mutual, latent: As in `as_graph`. Hidden nodes act, and are left out.

    Returns:
        A DataFrame with a column for each measured node.

    >>> data = simulate([("rain", "wet", 2.0)], 10_000, seed=0)
    >>> data.cov().round().values.tolist()
    [[1.0, 2.0], [2.0, 5.0]]
    """
    check_count("rows", rows)
    check_option("noise", noise, NOISES)
    check_option("relation", relation, RELATIONS)
    if not isinstance(standardize, bool | np.bool_):
        raise graph_error("learning.flag", name="standardize", value=repr(standardize))
    options = ReadingOptions.checked(nodes, convention, mutual, None, latent)
    raw, reading, warnings = options.read(graph, "graph", Message("place.model"), is_reference=True)
    own = reading.graph
    check_hidden(options.latent, [own])
    # Reading takes a list whose weights are all 1 for unweighted, but here they are meant.
    if isinstance(raw, RawEdges) and raw.weights is not None and (raw.weights == 1).all():
        own = replace(own, edges=Edges(own.edges.keys, np.ones(len(own.edges))))
    names, values = simulated(
        own, int(rows), NOISES[noise], generator(seed), is_curved=relation == "curved"
    )
    warn(warnings)
    return pd.DataFrame(standardised(values) if standardize else values, columns=names, copy=False)
