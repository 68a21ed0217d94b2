"""What one run of a method is given."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ..._graph.knowledge import Rules
from ..._graph.nodes import Nodes
from ..sampling import Sampling
from ..terms import Terms


@dataclass(frozen=True)
class Task:
    """`nodes` are the columns to learn from, and the rules name no others."""

    terms: Terms
    nodes: Nodes
    sampling: Sampling
    rules: Rules
    alpha: float
    # One of causal-learn's names, or None for the test of `check`.
    test: str | None
    # It is called at each test, to show progress.
    step: Callable[[], object]

    @property
    def names(self) -> Sequence[str]:
        return self.nodes.names
