"""Two graphs on the same nodes, at one level: what scores and scenes are computed from."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from .._base.messages import Message, at, catalogue, listing
from .._base.types import Array, Flags, Ints
from .._graph import marks
from .._graph.alignment import moved
from .._graph.edges import Edges, pair_key
from .._graph.hidden_nodes import sharing_hidden, with_advice_on_hiding
from .._graph.lags import Timing, timing_of
from .._graph.levels import EXACT, PAG, SUMMARY, Level, failure
from .._graph.mismatches import Reversals, partial_cover
from .._graph.model import MarkedGraph
from .._graph.shares import holds_shares, rare_edges
from .._graph.unnamed_nodes import align
from .._graph.weights import standardised
from .diff import STATUSES, Diff, as_written
from .evidence import Evidence, Mark, Words
from .graph_words import called, called_at_opening

T = TypeVar("T")


class Sides(NamedTuple, Generic[T]):
    """Something that each graph of a pair has."""

    reference: T
    estimate: T


@dataclass(frozen=True, eq=False)
class NamedGraph:
    """A graph that is ready to be paired, with what titles call it and what messages do."""

    source: MarkedGraph
    # The same, once the level has dropped or merged its nodes.
    graph: MarkedGraph
    title: str
    location: str
    # The graph at its level, for one that meets so many others that this should be done once.
    at_level: MarkedGraph | None = None

    @classmethod
    def of(
        cls, graph: MarkedGraph, level: Level, title: str, location: str, *, reused: bool = False
    ) -> NamedGraph:
        ready = level.on_nodes(graph)
        at_level = level.on_edges(ready) if reused and not level.keeps_edges else None
        return cls(graph, ready, title, location, at_level)

    @property
    def left_out(self) -> list[str]:
        """These are the hidden nodes that the level has taken out."""
        hidden = set(self.source.latent) - set(self.graph.latent)
        return [name for name in self.source.latent if name in hidden]


@dataclass(frozen=True, eq=False)
class AlignedPair:
    """`graphs` are what is compared, and `given` the same before the level changed their edges."""

    graphs: Sides[MarkedGraph]
    given: Sides[MarkedGraph]
    level: Level
    titles: Sides[str]
    places: Sides[str]
    matching_notes: tuple[str, ...]
    # The nodes that only that side has.
    one_sided: Sides[tuple[str, ...]]
    # Whether the reference counts as true.
    truth: bool = True
    evidence: tuple[Evidence, ...] = ()
    # The nodes' standard deviations, if weights are shown in those. No score depends on it.
    spreads: Mapping[str, float] = field(default_factory=dict)
    # Whether both sides are one graph, which is shown once and compared with nothing.
    is_alone: bool = False
    # The hidden nodes that the level took out of either graph.
    left_out: tuple[str, ...] = ()

    @classmethod
    def of(
        cls, reference: NamedGraph, estimate: NamedGraph, level: Level, *, truth: bool = True
    ) -> AlignedPair:
        """Match two graphs' nodes, and bring them to the level."""
        places = Sides(reference.location, estimate.location)
        for side in (reference, estimate):
            level.check(side.source, side.location)
        notes: list[str] = []
        if level.hides:
            shared, notes = sharing_hidden([reference.source, estimate.source], places)
            reference, estimate = (
                own if graph is own.source else NamedGraph.of(graph, level, own.title, own.location)
                for own, graph in zip((reference, estimate), shared, strict=True)
            )
        match = align(reference.graph.nodes, estimate.graph.nodes, places)
        given, graphs = [], []
        for side, index in ((reference, match.left), (estimate, match.right)):
            given.append(moved(side.graph, match.nodes, index))
            known = side.at_level and moved(side.at_level, match.nodes, index)
            graphs.append(known or level.on_edges(given[-1]))
        match = with_advice_on_hiding(match, given, places, hides=level.hides)
        notes += match.notes
        notes += partial_cover(match, given, places)
        return cls(
            graphs=Sides(*level.reconciled(given, graphs)),
            given=Sides(*given),
            level=level,
            titles=Sides(reference.title, estimate.title),
            places=places,
            matching_notes=tuple(notes),
            truth=truth,
            one_sided=Sides(match.only_left, match.only_right),
            left_out=tuple(dict.fromkeys([*reference.left_out, *estimate.left_out])),
        )

    def at(self, level: Level) -> AlignedPair:
        """The pair on the same nodes, with its edges at another level."""
        if level is self.level:
            return self
        graphs = level.reconciled(self.given, list(map(level.on_edges, self.given)))
        return replace(self, level=level, graphs=Sides(*graphs), evidence=())

    def as_pags(self) -> AlignedPair:
        """The pair at level pag, which leaves out its hidden nodes."""
        sides = zip(self.given, self.titles, self.places, strict=True)
        reference, estimate = (NamedGraph.of(graph, PAG, *names) for graph, *names in sides)
        return AlignedPair.of(reference, estimate, PAG)

    @property
    def reference(self) -> MarkedGraph:
        return self.graphs.reference

    @property
    def estimate(self) -> MarkedGraph:
        return self.graphs.estimate

    @property
    def names(self) -> Sides[str]:
        """These are the titles without any threshold."""
        return Sides(*(threshold_in(title)[0] for title in self.titles))

    @property
    def in_sentences(self) -> dict[str, str]:
        """Fill the blanks that name the graphs. One whose name is its role is "the estimate"."""
        names = self.titles if self.names.reference == self.names.estimate else self.names
        blanks = {}
        for role, name in names._asdict().items():
            own = role if name == Message(f"place.{role}") else name
            blanks[role], blanks[role.title()] = called(own), called_at_opening(own)
        return blanks

    @property
    def nodes(self) -> tuple[str, ...]:
        return self.reference.names

    @property
    def index(self) -> dict[str, int]:  # of each node, by name
        return self.reference.nodes.index

    @property
    def size(self) -> int:
        return self.reference.nodes.count

    @property
    def hidden(self) -> frozenset[int]:
        """The nodes that either graph hides, where the level has kept them."""
        return frozenset([*self.reference.roles.latent, *self.estimate.roles.latent])

    @property
    def hiding_notes(self) -> list[Message]:
        """Say which hidden nodes are gone, and which the other graph has kept in the picture."""
        gone = [name for name in self.left_out if name not in self.index]
        kept = [name for name in self.left_out if name in self.index]
        keeper = self.names[not self.reference.roles.latent]
        return [
            Message(key, names=listing(names), graph=keeper)
            for key, names in (("scene.left_out", gone), ("scene.still_in", kept))
            if names
        ]

    @property
    def own_sizes(self) -> Sides[int]:
        """How many nodes each graph has, without those that only the other has."""
        return Sides(*(self.size - len(lacking) for lacking in reversed(self.one_sided)))

    @cached_property
    def timing(self) -> Timing | None:
        return timing_of(self.reference.nodes)

    @cached_property
    def diff(self) -> Diff:
        return Diff.between(self.reference.edges, self.estimate.edges)

    @cached_property
    def weights(self) -> Sides[Array]:
        """Each side's weight on each pair of the diff."""
        return Sides(*(self.diff.weights(graph.edges) for graph in self.graphs))

    @cached_property
    def shown_edges(self) -> Sides[Edges]:
        """Each side's edges, with their weights as they are shown."""
        return Sides(*(standardised(graph, self.spreads) for graph in self.graphs))

    @cached_property
    def weight_gaps(self) -> Array:
        """Subtract the shown weights on each pair of the diff. An absent edge weighs 0."""
        reference, estimate = (np.nan_to_num(self.diff.weights(own)) for own in self.shown_edges)
        is_turned = np.isin(self.diff.status, [STATUSES.index(s) for s in ("reversed", "changed")])
        return np.where(is_turned, abs(reference) + abs(estimate), abs(reference - estimate))

    @cached_property
    def marks(self) -> dict[frozenset[str], list[Mark]]:
        """This has the marks of all the evidence, on each pair of nodes that has any."""
        found: dict[frozenset[str], list[Mark]] = defaultdict(list)
        for ends, on_pair in (item for each in self.evidence for item in each.by_pair.items()):
            if on_pair.marks:
                found[ends] += on_pair.marks
        return dict(found)

    def marks_on(self, a: str, b: str) -> list[Mark]:
        return self.marks.get(frozenset((a, b)), [])

    def own_status(self, a: str, b: str) -> Words | None:
        """Return what the evidence calls a pair in the place of "same", if anything."""
        return next((mark.status for mark in self.marks_on(a, b) if mark.status), None)

    @cached_property
    def sign_clashes(self) -> Ints:
        """The pair of each edge that both graphs have, with weights of opposite signs."""
        reference, estimate = self.reference.edges, self.estimate.edges
        has_signs = not any(map(holds_shares, self.graphs))
        return estimate.select(estimate.opposite_signs(reference) & has_signs).pair

    @cached_property
    def stands_out(self) -> Flags:
        """This flags the pairs of the diff that the evidence singles out."""
        if not self.marks:
            return np.zeros(len(self.diff.pairs), dtype=bool)
        marks = (
            self.marks_on(self.nodes[a], self.nodes[b])
            for a, b in zip(*self.diff.ends, strict=True)
        )
        return np.array([any(mark.stands_out for mark in own) for own in marks], dtype=bool)

    def row_of(self, a: str, b: str) -> int | None:
        """The row of the diff for two nodes, if either graph joins them."""
        ends = np.sort([self.index[a], self.index[b]])
        rows = np.flatnonzero(self.diff.pairs == pair_key(ends[:1], ends[1:]))
        return int(rows[0]) if len(rows) else None

    def table(self, rows: Ints | slice = slice(None)) -> dict[str, Array]:
        """The columns of Comparison.edges, for some or all pairs of the diff."""
        diff, names = self.diff, np.array(self.nodes, dtype=object)
        source, target, (reference, estimate) = as_written(
            diff.pairs[rows], [diff.reference[rows], diff.estimate[rows]]
        )
        return {
            "source": names[source],
            "target": names[target],
            "reference": reference,
            "estimate": estimate,
            "status": np.array(STATUSES, dtype=object)[diff.status[rows]],
            "reference_weight": self.weights.reference[rows].copy(),
            "estimate_weight": self.weights.estimate[rows].copy(),
        }

    @cached_property
    def notes(self) -> tuple[str, ...]:
        """All that was assumed: in reading each graph, in matching them, and about direction."""
        sides = zip(self.places, self.graphs, strict=True)
        own = [at(location, note) for location, graph in sides for note in graph.notes]
        about_both = (*self.matching_notes, *self.share_notes, *self.direction_notes)
        return (*own, *about_both, *self._pag_notes())

    @property
    def warnings(self) -> tuple[str, ...]:
        """What comparing has to warn of, beyond what reading each graph did."""
        return (*self.matching_notes, *self.share_notes, *self.level_notes, *self.direction_notes)

    @cached_property
    def failures(self) -> Sides[Message | None]:
        """A graph that the level could only partly reduce has a warning that says why."""
        return Sides(*map(failure, self.graphs, self.given))

    @property
    def level_notes(self) -> tuple[str, ...]:
        sides = zip(self.places, self.failures, strict=True)
        return tuple(at(location, note) for location, note in sides if note)

    def _pag_notes(self) -> list[str]:
        if self.level is PAG or self.timing or self.level is SUMMARY:
            return []
        sides = zip(self.places, self.given, strict=True)
        circled = (location for location, graph in sides if marks.has_circle(graph.edges.kind))
        return [at(location, Message("note.is_pag")) for location in circled]

    @cached_property
    def share_notes(self) -> tuple[str, ...]:
        """A warning for each bootstrap result or consensus that has had no threshold."""
        sides = zip(self.places, self.given, strict=True)
        return tuple(at(location, note) for location, graph in sides for note in rare_edges(graph))

    @cached_property
    def reversals(self) -> Reversals | None:
        """There are some if most shared arrows are reversed, and a direction was only assumed."""
        sides = zip(self.places, self.given, strict=True)
        doubted = [location for location, graph in sides if graph.direction_assumed]
        if not doubted or not self.level.directed:
            return None
        diff = self.at(EXACT).diff
        flipped = diff.count("reversed")
        kept = int(np.count_nonzero(marks.is_same_arc(diff.reference, diff.estimate)))
        if flipped <= kept:
            return None
        who = doubted[0] if len(doubted) == 1 else Message("side.either")
        return Reversals(flipped, kept, diff.count("shd"), who)

    @property
    def direction_notes(self) -> tuple[str, ...]:
        return (self.reversals.note,) if self.reversals and self.reversals.is_telling else ()


def phrase(pair: AlignedPair, key: str, **names: str) -> Message:
    """That entry, or its twin under [neutral]. `names` take the place of the pair's titles."""
    is_neutral = not pair.truth and f"neutral.{key}" in catalogue()
    return Message(f"neutral.{key}" if is_neutral else key, **pair.titles._asdict() | names)


def threshold_in(title: str) -> tuple[str, str]:
    """The name in a title, and the words on its threshold if it has one."""
    if isinstance(title, Message) and "threshold" in title.values:
        key = title.key.replace("threshold", "above")
        return title.values["name"], Message(key, threshold=title.values["threshold"])
    return title, ""
