"""Seeded random DAGs, and estimates that get most of their edges right."""

import numpy as np
from scipy import sparse


def dags(nodes: int, edges: int, estimates: int = 1, seed: int = 0) -> list[sparse.csr_matrix]:
    """A reference, then estimates with a fifth of its edges replaced. All have `edges` edges."""
    rng = np.random.default_rng(seed)
    a, b = np.sort(rng.integers(nodes, size=(2, 2 * edges)), axis=0)
    pool = rng.permutation(np.unique((a * nodes + b)[a != b]))
    label, wrong = rng.permutation(nodes), edges // 5
    chosen = [pool[:edges]] + [
        np.concatenate(
            [rng.permutation(pool[:edges])[wrong:], rng.permutation(pool[edges:])[:wrong]]
        )
        for _ in range(estimates)
    ]
    ones = np.ones(edges, dtype=np.int8)
    return [
        sparse.csr_matrix((ones, (label[cells // nodes], label[cells % nodes])), (nodes, nodes))
        for cells in chosen
    ]
