"""The time of learning a graph, beside causal-learn's own tests, and of handing rules to lingam."""

import warnings
from collections.abc import Iterator
from functools import partial

from causallearn.search.ConstraintBased.PC import pc
from causallearn.utils.cit import CIT

import causal_widget as cw
from causal_widget._graph.structure import Variable
from causal_widget._stats.data_table import DataTable
from causal_widget._stats.learning.pair_tests import PairTests
from causal_widget._stats.sampling import Sampling
from causal_widget._stats.terms import Terms
from tests.causal_data import as_codes

from .learning_rates import ALPHA, KINDS, table_and_graph
from .measuring import medians
from .rows import Row, at_most, faster


def rows() -> Iterator[Row]:
    with warnings.catch_warnings(action="ignore"):
        for kind in KINDS:
            tables = [table_and_graph(kind, seed)[0] for seed in range(5)]
            times = [
                medians(
                    partial(cw.learn, data, alpha=ALPHA),
                    partial(pc, as_codes(data), ALPHA, show_progress=False),
                    runs=3,
                )
                for data in tables
            ]
            ours, theirs = (sum(own) / len(own) for own in zip(*times, strict=True))
            yield at_most(f"PC, 10 nodes, 2,000 rows: {kind}", ours, "Fisher's z", theirs, 6)
        yield from _one_test()
        small, large = medians(*(_to_lingam(count) for count in (100, 1000)), runs=5)
        yield at_most("`to_lingam`, 1,000 nodes in tiers", large, "100 nodes", small, 100)


def _one_test() -> Iterator[Row]:
    """Each test is the first on its given columns, so nothing but the columns' terms is reused."""
    data = table_and_graph("curved", 0)[0][:1000]
    terms, columns = Terms(DataTable.of(data, None, ())), list(map(Variable, data))
    questions = [(i, i + 1, (i + 2, i + 3)) for i in range(5)]

    def ours() -> None:
        tests = PairTests(terms, Sampling(), ALPHA)
        for x, y, given in questions:
            tests.p_value(columns[x], columns[y], tuple(columns[i] for i in given))

    def kci() -> None:
        test = CIT(data.to_numpy(), "kci")
        for question in questions:
            test(*question)

    own, theirs = (time / len(questions) for time in medians(ours, kci, runs=3))
    yield faster("one test, given two columns, 1,000 rows", own, "KCI", theirs, 500)


def _to_lingam(count: int) -> partial:
    names = [f"v{i}" for i in range(count)]
    tiers = [names[i::5] for i in range(5)]
    prior = cw.Knowledge(required="v0 -> v1", forbidden="v0 -> v2", tiers=tiers)
    return partial(prior.to_lingam, names)
