"""PC and FCI of causal-learn, with the test of `check` or one of that library's own."""

from __future__ import annotations

import math
import zlib
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from functools import partial
from importlib import import_module
from typing import Any
from unittest.mock import patch

from causallearn.search.ConstraintBased.FCI import fci
from causallearn.search.ConstraintBased.PC import pc
from causallearn.utils.cit import CIT, CIT_Base, register_ci_test

from ..._base.messages import Message, listing
from ..._graph.constraints import background_knowledge, default_names
from ..._graph.knowledge import Rules
from ..._graph.model import MarkedGraph
from ..._graph.nodes import Nodes
from ..._graph.obedience import dag_obeying, pag_obeying, without_cycles
from ..._graph.structure import Variable
from ..._inputs.libraries import causal_learn
from .columns import values_of
from .pair_tests import PairTests
from .task import Task

_TEST_NAME = "causal_widget"


class _Test(CIT_Base):  # type: ignore[misc]
    """causal-learn asks it about columns by their positions. It never removes a required edge."""

    def __init__(self, data: Any, task: Task, tests: PairTests, untested: set[str]) -> None:
        super().__init__(data)
        self.method, self._task, self._untested = _TEST_NAME, task, untested
        self._required = {frozenset(map(task.nodes.index.get, arc)) for arc in task.rules.required}
        self._p_value: Callable[[int, int, tuple[int, ...]], float] = self._own_p_value
        if task.test:
            self._p_value = CIT(data, task.test)
        self._tests = tests

    def __call__(self, x: int, y: int, condition_set: Any = None) -> float:
        if frozenset((x, y)) in self._required:
            return 0.0
        key = min(x, y), max(x, y), tuple(sorted(() if condition_set is None else condition_set))
        if key not in self.pvalue_cache:
            self._task.step()
            self.pvalue_cache[key] = self._p_value(*key)
        return float(self.pvalue_cache[key])

    def _own_p_value(self, x: int, y: int, given: tuple[int, ...]) -> float:
        """An edge goes only when a test finds independence, so one that cannot be tested stays."""
        a, b, *others = (Variable(self._task.names[i]) for i in (x, y, *given))
        p_value = self._tests.p_value(a, b, tuple(others))
        if math.isnan(p_value) and not given:
            self._untested.add(f"{a.column} – {b.column}")
        return 0.0 if math.isnan(p_value) else p_value

    def __deepcopy__(self, memo: object) -> _Test:
        """PC copies its graph at each stage, and would copy the whole table with it."""
        return self


register_ci_test(_TEST_NAME, _Test)


class _SteadyName(str):
    """FCI goes through sets of nodes, whose order would otherwise differ in each process."""

    def __hash__(self) -> int:
        return zlib.crc32(self.encode())


def by_pc(task: Task) -> MarkedGraph:
    """PC is told which way an edge may point, and not that a pair has no edge.

    It would drop such a pair without a separating set, and so take every common neighbour for a
    collider. The pair is tested like any other, and removed at the end if it is still there.
    """
    rules = task.rules
    barred = {*rules.forbidden, *rules.backward_arcs}
    one_way = tuple((a, b) for a, b in barred if (b, a) not in barred)
    found = _searched(task, pc, "indep_test", Rules(rules.required, one_way))
    # Alone, one of the library's own tests gives exactly that library's result.
    return found if task.test and not rules else without_cycles(dag_obeying(found, rules), rules)


def by_fci(task: Task) -> MarkedGraph:
    """FCI is told no rule, and its result is made to obey them.

    It takes "b does not cause a" for "a causes b". From a required arc it draws conclusions that
    made one run in ten worse, where the edges around that arc were wrong.
    """
    search = partial(fci, node_names=list(map(_SteadyName, default_names(task.nodes).values())))
    # It prints whatever its options say. Redirecting the output would silence other threads too.
    with patch.object(import_module(fci.__module__), "print", _silent, create=True):
        found = _searched(task, search, "independence_test_method", Rules())
    return pag_obeying(found, task.rules)


def _searched(task: Task, search: Callable[..., Any], test_option: str, told: Rules) -> MarkedGraph:
    if task.test is None:  # the search settles conflicts by the order of the columns
        in_order = task.terms.ordered(map(Variable, task.names))
        task = replace(task, nodes=Nodes.of([each.column for each in in_order], "given"))
    untested = set[str]()
    with closing(PairTests(task.terms, task.sampling, task.alpha)) as tests:
        result = search(
            values_of(task.terms.table, task.names),
            alpha=task.alpha,
            background_knowledge=background_knowledge(told, [default_names(task.nodes)])
            if told
            else None,
            show_progress=False,
            task=task,
            tests=tests,
            untested=untested,
            **{test_option: _TEST_NAME},
        )
    notes = [Message("learning.untested", pairs=listing(sorted(untested)))] if untested else []
    return MarkedGraph(task.nodes, causal_learn.read(result).edges, tuple(notes))


def _silent(*values: object) -> None:
    """Print nothing."""
