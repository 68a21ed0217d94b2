"""The effects behind SID and the adjustment distances: which go wrong, and why.

An adjustment set is valid when no directed walk from the cause to the effect meets it, and every
other walk is blocked (Henckel, Würtzen and Weichwald 2024). One search finds both faults for all of
a cause's effects.
"""

from collections import deque
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from graphlib import TopologicalSorter
from typing import Literal

import numpy as np

from .._base.messages import Message
from .._base.types import Ints
from .._graph.model import MarkedGraph
from .pair import AlignedPair

Fault = Literal["denied", "on_path", "open"]
# A node, whether the walk came into it along an arrow, and what kind of walk it is so far.
_Step = tuple[int, bool, Literal["causal", "on_path", "open"]]


@dataclass(frozen=True)
class WrongEffect:
    """`walk` leads from the cause to the effect in the reference, and shows the fault."""

    walk: tuple[int, ...]
    # Whether each of the walk's edges points forward.
    forward: tuple[bool, ...]
    adjusted: tuple[int, ...]
    fault: Fault

    @property
    def cause(self) -> int:
        return self.walk[0]

    @property
    def effect(self) -> int:
        return self.walk[-1]

    def reason(self, pair: AlignedPair) -> Message:
        """Say in full why it goes wrong."""
        return self._worded("effect", pair.nodes, **pair.in_sentences)

    def line(self, names: tuple[str, ...]) -> Message:
        """Say that in short."""
        return self._worded("line", names)

    def _worded(self, section: str, names: tuple[str, ...], /, **graphs: str) -> Message:
        steps = zip(self.forward, self.walk[1:], strict=True)
        walk = names[self.cause] + "".join(f" {'←→'[ahead]} {names[node]}" for ahead, node in steps)
        fault: str = self.fault
        if fault == "open" and self.forward[0] and len(set(self.walk)) < len(self.walk):
            fault = "descendant"
        return Message(
            f"{section}.{fault}",
            cause=names[self.cause],
            effect=names[self.effect],
            adjusted=", ".join(names[node] for node in self.adjusted) or Message("effect.nothing"),
            walk=walk,
            **graphs,
        )


def wrong_effects(pair: AlignedPair) -> list[WrongEffect]:
    """List two DAGs' wrong effects in the order of the nodes. There are as many as the SID."""
    parents, children = families(pair.reference)
    found = [
        wrong
        for cause, adjusted in enumerate(families(pair.estimate)[0])
        for wrong in wrong_of_cause(cause, tuple(adjusted), parents, children)
    ]
    return sorted(found, key=lambda wrong: (wrong.cause, wrong.effect))


def families(graph: MarkedGraph) -> tuple[list[list[int]], list[list[int]]]:
    parents: list[list[int]] = [[] for _ in graph.names]
    children: list[list[int]] = [[] for _ in graph.names]
    source, target, _ = graph.edges.written()
    for a, b in zip(source.tolist(), target.tolist(), strict=True):
        parents[b].append(a)
        children[a].append(b)
    return parents, children


def wrong_of_cause(
    cause: int, adjusted: tuple[int, ...], parents: list[list[int]], children: list[list[int]]
) -> Iterator[WrongEffect]:
    """Find the effects of one cause that go wrong in a DAG when these nodes are adjusted for."""
    came_from: dict[_Step, _Step] = {}
    for step in _faults(cause, adjusted, parents, children, came_from):
        steps = [step]
        while steps[-1] != came_from[steps[-1]]:
            steps.append(came_from[steps[-1]])
        walk, forward, _ = zip(*reversed(steps), strict=True)
        fault: Fault = (
            "denied" if step[0] in adjusted else "open" if step[2] == "open" else "on_path"
        )
        yield WrongEffect(walk, forward[1:], adjusted, fault)


def count_wrong(
    cause: int, adjusted: Collection[int], parents: list[list[int]], children: list[list[int]]
) -> tuple[int, int]:
    """How many of a cause's effects go wrong, and how many steps it took to find out."""
    came_from: dict[_Step, _Step] = {}
    return sum(1 for _ in _faults(cause, adjusted, parents, children, came_from)), len(came_from)


def _faults(
    cause: int,
    adjusted: Collection[int],
    parents: list[list[int]],
    children: list[list[int]],
    came_from: dict[_Step, _Step],
) -> Iterator[_Step]:
    """The last step of a walk to each effect that goes wrong. `came_from` fills with the rest."""
    start: _Step = (cause, True, "causal")
    came_from[start], waiting, told = start, deque([start]), {cause}
    while waiting:
        step = node, came_in, kind = waiting.popleft()
        is_adjusted = node in adjusted
        # The estimate says that a parent of the cause is not affected, and adjusts for the rest.
        if node not in told and (kind != "open" if is_adjusted else kind != "causal"):
            told.add(node)
            yield step
        onward: list[_Step] = []
        if kind != "open" or not is_adjusted:
            down = "on_path" if is_adjusted else kind
            onward += [(child, True, down) for child in children[node]]
        # Going up makes a collider of a node that was entered by an arrow: open if adjusted for.
        if node == cause or (kind != "on_path" and is_adjusted == came_in):
            onward += [(parent, False, "open") for parent in parents[node]]
        for following in onward:
            if following[0] != cause and following not in came_from:
                came_from[following] = step
                waiting.append(following)


def count_many(questions: Sequence[tuple[int, Collection[int]]], reference: MarkedGraph) -> Ints:
    """`count_wrong` for each cause and adjusted set. They are searched together, as bits."""
    parents, children = families(reference)
    order = list(TopologicalSorter(dict(enumerate(parents))).static_order())
    own, adjusted, causal, on_path, came_in, came_up = ([0] * len(order) for _ in range(6))
    for bit, (cause, nodes) in enumerate(questions):
        own[cause] |= 1 << bit
        for node in nodes:
            adjusted[node] |= 1 << bit
    for node in order:
        for parent in parents[node]:
            causal[node] |= own[parent] | causal[parent] & ~adjusted[parent]
            on_path[node] |= on_path[parent] | causal[parent] & adjusted[parent]
    leaving = [0] * len(order)
    while True:  # once more for each collider that a walk passes
        before = [*came_up]
        for node in reversed(order):
            for child in children[node]:
                came_up[node] |= leaving[child] & ~own[node]
            turning = (causal[node] | came_in[node]) & adjusted[node]
            leaving[node] = own[node] | turning | came_up[node] & ~adjusted[node]
        for node in order:
            for parent in parents[node]:
                came_in[node] |= leaving[parent] & ~own[node]
            leaving[node] = (came_in[node] | came_up[node]) & ~adjusted[node]
        if came_up == before:
            break
    width, counts = -(-len(questions) // 8), np.zeros(len(questions), dtype=np.int64)
    for node in order:
        bits = on_path[node] | causal[node] & adjusted[node] | leaving[node]
        row = np.frombuffer(bits.to_bytes(width, "little"), np.uint8)
        counts += np.unpackbits(row, count=len(questions), bitorder="little")
    return counts
