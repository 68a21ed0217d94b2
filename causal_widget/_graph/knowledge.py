"""What is known about direct arcs before any graph is learned, and where a graph breaks it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import chain, combinations, product
from typing import Literal, NamedTuple

from .._base.errors import errors_at, graph_error
from .._base.messages import Message, listing, quote
from . import marks
from .alignment import suggestions
from .cpdag import find_cycle
from .edges import Edges
from .model import MarkedGraph
from .nodes import Nodes, respell
from .separation import reached
from .wildcards import matches

Arc = tuple[str, str]
# How many arcs the wildcards may stand for.
_MOST_ARCS = 10_000_000


class Violation(NamedTuple):
    source: str
    target: str
    rule: Literal["required", "forbidden", "tier"]

    @property
    def in_words(self) -> Message:
        return Message(f"knowledge.breaks_{self.rule}", arc=written((self.source, self.target)))


def written(arc: Arc) -> str:
    return " → ".join(arc)


@dataclass(frozen=True, eq=False)
class Rules:
    required: tuple[Arc, ...] = ()
    forbidden: tuple[Arc, ...] = ()
    tiers: tuple[tuple[str, ...], ...] = ()
    # Forbidden arcs between nodes that an edited graph joins by no directed path either.
    pathless: tuple[Arc, ...] = ()
    # What was assumed in reading them from a file.
    notes: tuple[str, ...] = ()

    @classmethod
    def checked(
        cls, required: Iterable[Arc], forbidden: Iterable[Arc], tiers: Iterable[Iterable[str]]
    ) -> Rules:
        """Drop repeats, and refuse rules that no acyclic graph could obey."""
        rows = tuple(filter(None, (tuple(dict.fromkeys(tier)) for tier in tiers)))
        rules = cls(tuple(dict.fromkeys(required)), tuple(dict.fromkeys(forbidden)), rows)
        if twice := [name for name, count in Counter(chain(*rows)).items() if count > 1]:
            raise graph_error("knowledge.two_tiers", names=listing(twice))
        for arc in rules.required:
            for violation in rules.broken_by(arc):
                raise graph_error(f"knowledge.required_{violation.rule}", arc=quote(written(arc)))
        index = {name: i for i, name in enumerate(rules.names)}
        ends = ([index[arc[end]] for arc in rules.required] for end in (0, 1))
        if cycle := find_cycle(Edges.build(next(ends), next(ends)), rules.names):
            raise graph_error("knowledge.cycle", cycle=cycle)
        return rules

    @classmethod
    def of_decisions(
        cls, graph: MarkedGraph, settled: Iterable[tuple[str, str, str, str]]
    ) -> Rules:
        """Each settled pair is two nodes, and its marks before and now.

        An arc is required, and a pair without an edge is forbidden both ways.
        """
        required, deleted, halves = list[Arc](), list[Arc](), list[Arc]()
        for a, b, was, now in settled:
            for arc, mark in (((a, b), "-->"), ((b, a), "<--")):
                if not now:
                    deleted.append(arc)
                elif mark in now.split():
                    # An arrow that was drawn against another is meant, and the old one is not.
                    if not (mark == was and {"-->", "<--"} <= {*now.split()}):
                        required.append(arc)
                elif {"-->", "<--"} <= {*was.split()} and now in ("-->", "<--"):
                    halves.append(arc)  # one half of a two-cycle was deleted
        kinds = _kinds(graph.edges, graph.names)
        leads = _path_finder(graph.names, (arc for arc, own in kinds.items() if own & _MAY_BE_ARC))
        pathless = [(a, b) for a, b in deleted if not (leads(a, b) or leads(b, a))]
        return replace(cls.checked(required, deleted + halves, ()), pathless=tuple(pathless))

    def __bool__(self) -> bool:
        return bool(self.names)

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(chain(*self.tiers, *self.required, *self.forbidden)))

    @cached_property
    def _tier_of(self) -> dict[str, int]:
        return {name: i for i, tier in enumerate(self.tiers) for name in tier}

    @cached_property
    def _forbidden(self) -> frozenset[Arc]:
        return frozenset(self.forbidden)

    @property
    def backward_arcs(self) -> Iterator[Arc]:
        for earlier, later in combinations(self.tiers, 2):
            yield from product(later, earlier)

    def broken_by(self, arc: Arc) -> list[Violation]:
        source, target = map(self._tier_of.get, arc)
        found = [Violation(*arc, "forbidden")] if arc in self._forbidden else []
        is_backward = source is not None and target is not None and source > target
        return found + ([Violation(*arc, "tier")] if is_backward else [])

    def violations(self, graph: MarkedGraph) -> list[Violation]:
        """An edge that leaves something open breaks a rule only if every reading of it would."""
        kinds = _kinds(graph.edges, graph.names)
        lacking = (arc for arc in self.required if not kinds.get(arc, set()) & _MAY_BE_ARC)
        found = [Violation(*arc, "required") for arc in lacking]
        for (a, b), own in kinds.items():
            if marks.FORWARD in own or (marks.UNDIRECTED in own and self.broken_by((b, a))):
                found += self.broken_by((a, b))
        return found

    def spelled_as(self, nodes: Nodes) -> Rules:
        """Use these nodes' spellings, and replace each wildcard by the nodes that it fits."""
        fitting, spelling = matches(self.names, nodes), respell(self.names, nodes)
        meant = {name: fitting.get(name) or [spelling.get(name, name)] for name in self.names}

        def spelled(arcs: Sequence[Arc]) -> tuple[Arc, ...]:
            if fitting and sum(len(meant[a]) * len(meant[b]) for a, b in arcs) > _MOST_ARCS:
                raise graph_error("knowledge.too_many", limit=_MOST_ARCS)
            # As in Tetrad, a wildcard makes no rule on a node and itself.
            each = (
                (cause, effect)
                for a, b in arcs
                for cause, effect in product(meant[a], meant[b])
                if cause != effect or "*" not in a + b
            )
            return tuple(dict.fromkeys(each))

        tiers = tuple(tuple(dict.fromkeys(chain(*(meant[n] for n in row)))) for row in self.tiers)
        required, forbidden = spelled(self.required), spelled(self.forbidden)
        # A wildcard that forbids a pair both ways, as a tier with a * does, spares a required arc.
        spared = {(b, a) for a, b in forbidden}.intersection(required) - self._forbidden
        forbidden = tuple(arc for arc in forbidden if not (fitting and arc in spared))
        return Rules(required, forbidden, tiers, spelled(self.pathless))

    def on(self, nodes: Nodes) -> Rules:
        """Spelled as these nodes are, and refused if it names others.

        An edge list hides its isolated nodes, so there a name counts as one of those, unless it
        looks like a typo or no name is known.
        """
        rules = self.spelled_as(nodes)
        unknown = [name for name in rules.names if name not in nodes.index]
        near = suggestions(unknown, [name for name in nodes.names if name not in rules.names])
        if unknown and (nodes.complete or near or len(unknown) == len(rules.names)):
            names = {"names": listing(unknown), "nodes": listing(nodes.names)}
            raise graph_error("knowledge.unknown", **names, near=near)
        if any("*" in name for name in self.names):
            # Only now can it be seen whether the wildcards contradict the other rules.
            with errors_at(Message("knowledge.expanded")):
                Rules.checked(rules.required, rules.forbidden, rules.tiers)
        return rules

    def among(self, names: Iterable[str]) -> Rules:
        """Keep the rules on these nodes alone."""
        kept = set(names)
        required, forbidden, pathless = (
            tuple(filter(kept.issuperset, arcs))
            for arcs in (self.required, self.forbidden, self.pathless)
        )
        tiers = (tuple(filter(kept.__contains__, tier)) for tier in self.tiers)
        return Rules(required, forbidden, tuple(filter(None, tiers)), pathless)

    def on_any(self, every: Sequence[Nodes]) -> Rules:
        """Refuse names that none of several graphs has."""
        names = tuple(dict.fromkeys(chain(*(nodes.names for nodes in every))))
        return self.on(Nodes(len(names), names, "given", any(nodes.complete for nodes in every)))

    def under(self, newer: Rules) -> Rules:
        """Join the rules. Where they disagree, the newer hold."""
        dropped = {*newer.forbidden, *((b, a) for a, b in newer.required)}
        required = [*(arc for arc in self.required if arc not in dropped), *newer.required]
        forbidden, tiers = [*self.forbidden, *newer.forbidden], self.tiers
        if any(own.rule == "tier" for arc in newer.required for own in self.broken_by(arc)):
            forbidden, tiers = [*forbidden, *self.backward_arcs], ()
        kept = (arc for arc in forbidden if arc not in newer.required)
        pathless = newer.pathless if newer else self.pathless
        return replace(Rules.checked(required, kept, tiers), pathless=pathless)


_MAY_BE_ARC = frozenset(marks.KIND[mark] for mark in ("-->", "---", "o->", "--o", "o-o"))


def _kinds(edges: Edges, names: Sequence[str]) -> dict[Arc, set[int]]:
    """The edges on each pair, as read from either end."""
    found: dict[Arc, set[int]] = {}
    for a, b, kind, _ in edges.listed():
        found.setdefault((names[a], names[b]), set()).add(kind)
        found.setdefault((names[b], names[a]), set()).add(int(marks.MIRROR[kind]))
    return found


def _path_finder(names: Sequence[str], arcs: Iterable[Arc]) -> Callable[[str, str], bool]:
    """Tells whether these arcs lead from one node to another."""
    index, children = {name: i for i, name in enumerate(names)}, [list[int]() for _ in names]
    for a, b in arcs:
        children[index[a]].append(index[b])
    below = cache(lambda name: reached(children, [index[name]]))
    return lambda a, b: index[b] in below(a)
