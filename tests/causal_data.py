"""Random causal models of several kinds, and data from them."""

from typing import NamedTuple

import networkx as nx
import numpy as np
import pandas as pd
from scipy import signal

import causal_widget as cw

NOISES = {
    "skewed": lambda rng, rows: rng.exponential(size=rows) - 1,
    "heavy": lambda rng, rows: rng.standard_t(3, rows) / 3**0.5,
}
CURVES = (lambda x: 1.5 * np.tanh(1.5 * x), lambda x: 1.3 * np.sin(1.5 * x), lambda x: 0.6 * x**2)
KINDS = (
    "normal", "skewed", "heavy", "uneven", "curved", "products", "categories", "rare categories",
    "mixed", "class", "hidden", "lagged",
)  # fmt: skip
# Columns as real tables have them, and rows that depend on each other.
UNTIDY = ("codes", "long tail", "mostly zeros", "age with a step")
DEPENDENT = ("sorted people", "named people", "tripled", "autocorrelated", "random walks")
KINDS += UNTIDY + DEPENDENT


class Model(NamedTuple):
    data: pd.DataFrame
    graph: cw.Graph
    # The same graph without one of its edges between measured nodes.
    spoiled: cw.Graph


def random_model(kind, rows, seed, size=10, edges=13):
    rng = np.random.default_rng([KINDS.index(kind), rows, seed])
    if kind == "lagged":
        return _lagged(rng, rows, size)
    names = [f"v{i}" for i in rng.permutation(size)]
    pairs = [(a, b) for i, b in enumerate(names) for a in names[:i]]
    arcs = [pairs[i] for i in rng.choice(len(pairs), edges, replace=False)]
    hidden = ["u0", "u1"] * (kind == "hidden")
    shared = [(u, names[i]) for u in hidden for i in rng.choice(size, 2, replace=False)]
    # What each column does to its children, where that is not its own values.
    columns, acting = {}, {}
    for name in hidden + names:
        parents = [acting[a] for a, b in shared + arcs if b == name]
        if kind in UNTIDY and not parents:
            columns[name], acting[name] = untidy_cause(kind, rng, rows)
        else:
            columns[name] = acting[name] = _column(kind, rng, parents, rows)
    graphs = [
        cw.as_graph(shared + own, nodes=hidden + names, latent=hidden or None)
        for own in (arcs, arcs[1:])
    ]
    graphs = [graph.cpdag() for graph in graphs] if kind == "class" else graphs
    return Model(as_collected(kind, rng, pd.DataFrame(columns)[sorted(names)]), *graphs)


def noise_of(kind, rng, rows):
    if kind in NOISES:
        return NOISES[kind](rng, rows)
    own = rng.normal(size=rows)
    if kind.endswith("people"):  # each has 20 rows, and half of the variance
        return (own + rng.normal(size=rows // 20).repeat(20)) / 2**0.5
    if kind == "autocorrelated":
        return 0.6 * signal.lfilter([1], [1, -0.8], own)
    return own.cumsum() * (6 / rows) ** 0.5 if kind == "random walks" else own


def untidy_cause(kind, rng, rows):
    """Return a column, and what it does to its children."""
    if kind == "codes":
        codes = rng.integers(47, size=rows)
        return codes + 1, rng.normal(size=47)[codes]
    if kind == "age with a step":
        age = rng.integers(20, 90, size=rows)
        return age, 2.0 * (age >= 65) + age / 70
    normal = rng.normal(size=rows)
    if kind == "long tail":
        return np.exp(rng.uniform(1.5, 2.5) * normal), normal
    spent = np.exp(6 + normal) * (rng.random(rows) < 0.2)
    return spent, np.log1p(spent) / 2.5


def as_collected(kind, rng, table):
    if kind == "named people":
        return table.assign(id=np.arange(len(table)) // 20).sample(frac=1, random_state=rng)
    if kind == "tripled":
        return pd.concat([table[: len(table) // 3]] * 3).sample(
            frac=1, random_state=rng, ignore_index=True
        )
    return table


def _weight(rng):
    return rng.choice([-1, 1]) * rng.uniform(0.5, 1)


def _column(kind, rng, parents, rows):
    if kind.endswith("categories"):
        cell = sum(
            (3**i * parent.codes.astype(int) for i, parent in enumerate(parents)),
            np.zeros(rows, int),
        )
        chances = rng.dirichlet([0.2 if "rare" in kind else 1] * 3, 3 ** len(parents))
        codes = (rng.random(rows)[:, None] > (0.97 * chances + 0.01).cumsum(axis=1)[cell]).sum(1)
        codes[:3] = codes[:3] if codes.std() else range(3)
        return pd.Categorical.from_codes(codes, list("abc"))
    inputs = [
        rng.permutation([-1.2, 0, 1.2])[x.codes] if isinstance(x, pd.Categorical) else x / x.std()
        for x in parents
    ]
    if kind == "curved":
        inputs = [CURVES[rng.integers(3)](x - x.mean()) for x in inputs]
    if kind == "products" and len(inputs) > 1:
        inputs.append(inputs[0] * inputs[1])
    noise = noise_of(kind, rng, rows)
    if kind == "uneven" and inputs:
        noise *= 0.3 + abs(inputs[0])
    values = sum((_weight(rng) * x for x in inputs), noise)
    if kind == "mixed" and rng.random() < 0.4:
        return pd.qcut(values, 3, labels=list("abc"))
    return values


def _lagged(rng, rows, size):
    """Each variable follows its own past, half of them another's, and two the present of one."""
    names = [f"v{i}" for i in range(size)]
    past, now = 0.4 * np.eye(size), np.zeros((size, size))
    for b in rng.choice(np.arange(1, size), size // 2, replace=False):
        past[rng.integers(b), b] = 0.5 * _weight(rng)
    for b in rng.choice(np.arange(1, size), 2, replace=False):
        now[rng.integers(b), b] = _weight(rng)
    values, spread = rng.normal(size=(rows + 50, size)), np.linalg.inv(np.eye(size) - now)
    for t in range(1, len(values)):
        values[t] = (values[t] + values[t - 1] @ past) @ spread
    arcs = [(f"v{a}(t-1)", f"v{b}(t)") for a, b in zip(*past.nonzero(), strict=True)]
    arcs += [(f"v{a}(t)", f"v{b}(t)") for a, b in zip(*now.nonzero(), strict=True)]
    arcs = [arcs[i] for i in rng.permutation(len(arcs))]
    nodes = [f"{name}(t{lag})" for lag in ("", "-1") for name in names]
    graphs = (cw.as_graph(own, nodes=nodes) for own in (arcs, arcs[1:]))
    return Model(pd.DataFrame(values[50:], columns=names), *graphs)


def confounded(kind, rows, seed, effect=0.5):
    """One unit of x adds `effect` to y, and z causes both."""
    rng = np.random.default_rng(seed)
    z, own, noise = (noise_of(kind, rng, rows) for _ in range(3))
    cause = z**2 + np.sin(2 * z) if kind == "curved" else z
    if kind in UNTIDY:
        z, cause = untidy_cause(kind, rng, rows)
    x = (cause + own > 0).astype(int) if kind == "two-valued" else cause + own
    noise *= 0.3 + abs(own) if kind == "uneven" else 1
    return as_collected(kind, rng, pd.DataFrame({"x": x, "y": effect * x + cause + noise, "z": z}))


def sorted_table(rows, seed):
    """Independent rows, in the order of none, one or two of their columns."""
    rng = np.random.default_rng(seed)
    data = confounded("curved", rows, seed).assign(
        age=rng.integers(20, 90, rows), sex=rng.choice(["f", "m"], rows), id=range(rows)
    )
    data[["x", "y"]] += (data["age"] / 20 + (data["sex"] == "f")).to_numpy()[:, None]
    keys = (["id"], ["x"], ["y"], ["z"], ["age"], ["sex"], ["sex", "z"], ["age", "y"])[seed % 8]
    return data.sort_values(keys, ascending=bool(seed % 3), ignore_index=True)


def weak_edge(rows, seed, parents):
    """Least squares finds x -> y in about half of these tables."""
    rng = np.random.default_rng(seed)
    data = pd.DataFrame(rng.normal(size=(rows, parents))).add_prefix("z")
    data["x"] = 0.5 * data.sum(axis=1) + rng.normal(size=rows)
    data["y"] = data.drop(columns="x").sum(axis=1) + 2.2 * data["x"] / rows**0.5
    return data.assign(y=data["y"] + rng.normal(size=rows))


def with_blanks(data, seed, share=0.1):
    return data.mask(np.random.default_rng(seed).random(data.shape) < share)


def as_codes(data):
    """Return what Fisher's z can be given: the complete rows, with a number for each category."""
    coded = data.dropna().apply(lambda own: own.cat.codes if own.dtype == "category" else own)
    return coded.to_numpy(float)


RULES = ("required", "forbidden arc", "forbidden pair", "tiers")


def true_rules(kind, graph, seed):
    """Return three true rules of a kind about a DAG's measured nodes, or three true tiers."""
    rng, arcs = np.random.default_rng(seed), graph.edges[["source", "target"]].values.tolist()
    order = [n for n in nx.topological_sort(graph.to_networkx()) if n not in graph.latent]
    arcs = [(a, b) for a, b in arcs if a in order]
    if kind == "tiers":
        return cw.Knowledge(tiers=[list(tier) for tier in np.array_split(order, 3)])
    if kind == "forbidden pair":  # those with a common neighbour are the ones that can do harm
        near = nx.Graph(arcs)
        arcs = [pair for pair in nx.non_edges(near) if set(nx.common_neighbors(near, *pair))]
        arcs = sorted(map(sorted, arcs))
    chosen = [tuple(arcs[i]) for i in rng.permutation(len(arcs))[:3]]
    if kind == "required":
        return cw.Knowledge(required=chosen)
    backwards = [(b, a) for a, b in chosen]
    return cw.Knowledge(forbidden=backwards if kind == "forbidden arc" else chosen + backwards)
