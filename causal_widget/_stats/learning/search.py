"""A method of discovery with its settings: what it refuses, and the graph that it learns."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from importlib import import_module
from importlib.metadata import version
from importlib.util import find_spec
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from ..._base.errors import check_option, graph_error
from ..._base.messages import Message, listing
from ..._graph.knowledge import Rules
from ..._graph.model import MarkedGraph
from ..._graph.nodes import Nodes
from ..data_table import DataTable
from ..dependent_rows import find_sampling
from ..sampling import Sampling
from ..terms import Terms
from . import columns
from .task import Task

ALPHA = 0.05
# These are causal-learn's tests that need nothing but the table.
_TESTS_OF_COUNTS = ("chisq", "gsq")
TESTS = ("fisherz", "mv_fisherz", "kci", "fastkci", "rcit", *_TESTS_OF_COUNTS)


class Method(NamedTuple):
    """Its function is `by_<name>` in `module`, which imports the library."""

    title: str
    library: str
    module: str
    has_tests: bool = False
    takes_rules: bool = True

    @property
    def is_installed(self) -> bool:
        return find_spec(self.library.replace("-", "")) is not None


METHODS = {
    "pc": Method("PC", "causal-learn", "constraint_based", has_tests=True),
    "fci": Method("FCI", "causal-learn", "constraint_based", has_tests=True),
    "ges": Method("GES", "causal-learn", "ges", takes_rules=False),
    "lingam": Method("DirectLiNGAM", "lingam", "direct_lingam"),
}


def method_named(value: object) -> str | None:
    """Return the method that this names, in any case, if it is such a name."""
    return value.lower() if isinstance(value, str) and value.lower() in METHODS else None


@dataclass(frozen=True)
class Search:
    name: str
    alpha: float = ALPHA
    test: str | None = None
    rules: Rules = field(default_factory=Rules)

    @classmethod
    def checked(
        cls, name: object, alpha: object = ALPHA, test: object = None, rules: Rules | None = None
    ) -> Search:
        """Refuse a setting that the method does not have, and a library that is not installed."""
        check_option("method", name := method_named(name) or name, METHODS)
        method = METHODS[str(name)]
        if not isinstance(alpha, Real) or not 0 < float(alpha) < 1:
            raise graph_error("learning.alpha", value=repr(alpha))
        for option, is_set in (("alpha", alpha != ALPHA), ("test", test is not None)):
            if is_set and not method.has_tests:
                raise graph_error("learning.no_tests", method=method.title, option=option)
        if test is not None:
            check_option("test", test, TESTS)
        if rules and not method.takes_rules:
            raise graph_error("learning.no_rules", method=method.title)
        if not method.is_installed:
            raise graph_error("learning.not_installed", library=method.library)
        return cls(str(name), float(alpha), str(test) if test else None, rules or Rules())

    @property
    def method(self) -> Method:
        return METHODS[self.name]

    @property
    def title(self) -> str:
        """This names a run by its settings, as in "PC α 0.01"."""
        return (
            f"{self.method.title} α {self.alpha:g}" if self.method.has_tests else self.method.title
        )

    def load(self) -> Callable[[Task], MarkedGraph]:
        """Import the library, which takes seconds, and return the method's function."""
        module = import_module(f".{self.method.module}", __package__)
        function: Callable[[Task], MarkedGraph] = getattr(module, f"by_{self.name}")
        return function

    @property
    def _has_own_test(self) -> bool:
        return self.method.has_tests and self.test is None

    def prepare(self, table: DataTable, asked: Sequence[str] | None = None) -> Preparation:
        """Choose the columns unless they are `asked` for, and refuse what this cannot take."""
        names, notes = columns.columns_to_learn(table, asked)
        self.rules.on(Nodes.of(names, "given"))
        sampling = sampling_in(table, names)
        if self._has_own_test:
            return Preparation(names, sampling, [*notes, *filter(None, [sampling.note])])
        who = f'test="{self.test}"' if self.test else self.method.title
        if table.clusters is not None:
            raise graph_error("learning.no_clusters", method=who)
        if sampling.finding:
            notes.append(Message("learning.dependent_rows", text=sampling.finding, method=who))
        return Preparation(names, sampling, [*notes, *self._about_columns(table, names, who)])

    def _about_columns(self, table: DataTable, names: Sequence[str], who: str) -> list[str]:
        """The libraries' own tests and scores each take one kind of column."""
        categories = columns.categories_among(table, names)
        is_counted = self.test in _TESTS_OF_COUNTS or (self.name == "ges" and categories == names)
        if categories and not is_counted:
            raise graph_error("learning.categories", method=who, names=listing(categories))
        if self.test in _TESTS_OF_COUNTS:
            columns.check_discrete(table, names, self.test)
        if self.test == "mv_fisherz":
            return []
        if self.test and (incomplete := columns.with_blanks(table, names)):
            raise graph_error("learning.blanks", method=who, names=listing(incomplete))
        notes = columns.about_blanks(table, names, who)
        if not is_counted and self.test in (None, "fisherz"):
            columns.check_full_rank(table, names, who)
        return notes

    def graph(
        self,
        table: DataTable,
        names: Sequence[str],
        sampling: Sampling,
        step: Callable[[], object] = lambda: None,
    ) -> MarkedGraph:
        """Learn from a table that has been through `prepare`, or from a sample of its rows."""
        nodes = Nodes.of(names, "given")
        # A rare value may be missing from a sample. Its column then has no edge.
        varying = Nodes.of([name for name in names if table.column(name).distinct > 1], "given")
        rules = self.rules.on(nodes).among(varying.names)
        search = self.load()
        # The matrices are small. On a busy machine, several threads make this five times slower.
        with _thread_pools().limit(limits=1):
            found = search(
                Task(Terms(table), varying, sampling, rules, self.alpha, self.test, step)
            )
        edges = found.edges.renumber(np.array([nodes.index[name] for name in found.names]))
        notes = self.note(table, names), *found.notes
        return replace(found, nodes=nodes, edges=edges, notes=notes)

    def note(self, table: DataTable, names: Sequence[str]) -> Message:
        """Say what is run on these columns, in enough detail to run it again."""
        if self.method.has_tests:
            test = self.test or Message("learning.own_test")
            settings = Message("learning.tests", alpha=f"{self.alpha:g}", test=test)
        elif self.name == "ges":
            score = "BDeu" if columns.categories_among(table, names) else "BIC"
            settings = Message("learning.score", score=score)
        else:
            settings = Message("learning.defaults")
        if rules := self.rules:
            counts = {
                kind: len(getattr(rules, kind)) for kind in ("required", "forbidden", "tiers")
            }
            settings = Message("learning.with_rules", settings=settings, **counts)
        title, library = self.method.title, self.method.library
        return Message(
            "learning.method",
            method=title,
            settings=settings,
            library=library,
            version=version(library),
        )


@cache
def _thread_pools() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()


class Preparation(NamedTuple):
    """These are the columns to learn from, how their rows were drawn, and what was assumed."""

    names: list[str]
    sampling: Sampling
    notes: list[str]


def sampling_in(table: DataTable, names: Sequence[str]) -> Sampling:
    return find_sampling(Terms(table), names, spare=table.spare(names))


def learned(
    search: Search,
    table: DataTable,
    prepared: Preparation,
    step: Callable[[], object] = lambda: None,
) -> tuple[MarkedGraph, list[str]]:
    """Return the graph, and what to warn of. The graph keeps all that as plain notes.

    A graph's own warnings are given again at each comparison, which these have no bearing on.
    """
    graph = search.graph(table, prepared.names, prepared.sampling, step)
    method, *assumed = *graph.notes, *prepared.notes
    notes = method, *(Message("learning.assumed", text=note) for note in assumed)
    return replace(graph, notes=notes), assumed
