"""One effect in two graphs: what each would adjust for, and whether the estimate is right."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Literal

from .._base.errors import graph_error
from .._base.messages import Message, listing, quote
from .._graph.levels import EXACT
from .._graph.nodes import node_name, respell
from .._graph.separation import Flaw
from .causal_models import CausalModel, causal_models, why_no_model
from .pair import AlignedPair, Sides

MOST_SETS = 20

Verdict = Literal[
    "valid",
    "partly_valid",
    "invalid",
    "missed_effect",
    "no_effect",
    "missed_set",
    "no_set",
    "false_effect",
    "unoriented",
    "reference_unoriented",
]
NodeSet = tuple[int, ...]


@dataclass(frozen=True, eq=False)
class Adjustment:
    """Nodes are indices into `names`. `flaws` and `lines` follow `sets.estimate`."""

    exposure: int
    outcome: int
    models: Sides[CausalModel]
    sets: Sides[tuple[NodeSet, ...]]
    # Whether that side has more sets than are listed.
    cut_short: Sides[bool]
    flaws: tuple[Flaw | None, ...]
    verdict: Verdict
    headline: Message
    lines: tuple[Message, ...]
    # What the reference would do, and what was left out.
    remarks: tuple[Message, ...]

    @property
    def names(self) -> Sequence[str]:
        return self.models.reference.names

    @property
    def is_right(self) -> bool:
        return self.verdict in ("valid", "no_effect")

    @property
    def valid(self) -> tuple[bool, ...]:
        return tuple(flaw is None for flaw in self.flaws)

    @property
    def telling_set(self) -> int | None:
        """The set that best shows the verdict, or None if the verdict rests on no set."""
        if self.verdict in ("missed_effect", "no_effect") or not self.flaws:
            return None
        return self.valid.index(False) if False in self.valid else 0


def adjustment(pair: AlignedPair, exposure: object = None, outcome: object = None) -> Adjustment:
    """The nodes are named as a user would, or else are those that the reference marks."""
    if obstacle := why_no_adjustment(pair):
        raise graph_error(obstacle.key, **obstacle.values)
    roles = pair.given.reference.roles
    x = _node(pair, "exposure", exposure, roles.exposure)
    y = _node(pair, "outcome", outcome, roles.outcome)
    if x == y:
        raise graph_error("error.effect_same_node", name=quote(pair.nodes[x]))
    models = causal_models(pair, x, y)
    found = [list(islice(m.criterion.minimal_sets(m.hidden), MOST_SETS + 1)) for m in models]
    sets = Sides(*(_in_order(each[:MOST_SETS]) for each in found))
    cut_short = Sides(*(len(each) > MOST_SETS for each in found))
    flaws = tuple(models.reference.criterion.flaw(set(nodes)) for nodes in sets.estimate)
    verdict, names = _verdict(models, sets, flaws), pair.nodes
    headline = Message(
        f"adjustment.{verdict}{_how_many(verdict, len(flaws), cut_short.estimate)}",
        exposure=names[x],
        outcome=names[y],
        valid=flaws.count(None),
        count=len(flaws),
        edges=_to_orient(models.estimate if verdict == "unoriented" else models.reference),
        **pair.in_sentences,
    )
    lines = tuple(
        _line(nodes, flaw, models.reference, pair.in_sentences["reference"])
        for nodes, flaw in zip(sets.estimate, flaws, strict=True)
    )
    remarks = _remarks(pair, models, verdict, sets.reference, cut_short)
    return Adjustment(x, y, models, sets, cut_short, flaws, verdict, headline, lines, remarks)


def why_no_adjustment(pair: AlignedPair) -> Message | None:
    """What keeps this pair from having adjustment sets, whatever the exposure and outcome."""
    if pair.level is not EXACT:
        return Message("error.effect_level", level=Message(f"level.{pair.level.name}"))
    for side, graph in zip(pair.places, pair.graphs, strict=True):
        if fault := why_no_model(graph, pair.timing):
            return Message("error.effect_needs_dags", side=side, reason=fault[0], fix=fault[1])
    return None


def _node(pair: AlignedPair, role: str, label: object, marked: Sequence[int]) -> int:
    word = Message(f"adjustment.{role}")
    if label is None:
        if len(marked) != 1:
            key = "error.effect_many_marked" if marked else "error.effect_unmarked"
            names = listing([pair.nodes[i] for i in marked])
            raise graph_error(key, side=pair.places.reference, role=word, option=role, names=names)
        label = pair.nodes[marked[0]]
    if isinstance(label, list | set | frozenset | tuple) and str(label) not in pair.index:
        raise graph_error("error.effect_one_node", option=role, kind=type(label).__name__)
    name = node_name(label)
    name = respell([name], pair.reference.nodes).get(name, name)
    if name not in pair.index:
        raise graph_error("error.no_such_nodes", word, names=quote(name), nodes=listing(pair.nodes))
    if pair.index[name] in pair.hidden:
        raise graph_error("error.effect_hidden", role=word, name=quote(name))
    if any(pair.index[name] in graph.roles.selected for graph in pair.graphs):
        raise graph_error("error.effect_selected", role=word, name=quote(name))
    return pair.index[name]


def _in_order(sets: Sequence[frozenset[int]]) -> tuple[NodeSet, ...]:
    return tuple(sorted((tuple(sorted(nodes)) for nodes in sets), key=lambda s: (len(s), s)))


def _verdict(
    models: Sides[CausalModel], sets: Sides[tuple[NodeSet, ...]], flaws: Sequence[Flaw | None]
) -> Verdict:
    if models.estimate.to_orient:
        return "unoriented"
    if models.reference.to_orient:
        return "reference_unoriented"
    criteria = Sides(*(model.criterion for model in models))
    if not criteria.estimate.causal:
        return "missed_effect" if criteria.reference.causal else "no_effect"
    if not criteria.reference.causal:
        return "false_effect"
    if not flaws:
        return "missed_set" if sets.reference else "no_set"
    return "invalid" if all(flaws) else "partly_valid" if any(flaws) else "valid"


def _how_many(verdict: Verdict, count: int, cut_short: bool) -> str:
    """The ending of the headline's key, for a verdict that counts sets."""
    if verdict not in ("valid", "partly_valid", "invalid"):
        return ""
    if cut_short:
        return "_listed"
    return "" if verdict == "partly_valid" else {1: "_one", 2: "_two"}.get(count, "")


def _braced(nodes: NodeSet, names: Sequence[str]) -> str:
    return "{" + ", ".join(names[node] for node in nodes) + "}"


def _to_orient(model: CausalModel) -> str:
    return ", ".join(map(model.written, model.to_orient))


def _line(nodes: NodeSet, flaw: Flaw | None, reference: CausalModel, called: str) -> Message:
    names = reference.names
    key = "adjustment.adjusting" if nodes else "adjustment.not_adjusting"
    adjusting = Message(key, set=_braced(nodes, names))
    if flaw is None:
        return Message("adjustment.line_valid", adjusting=adjusting, reference=called)
    values = {"adjusting": adjusting, "reference": called, "path": reference.written(flaw.path)}
    if flaw.node is not None:
        kind = "selected" if flaw.node in reference.criterion.selected else flaw.kind
        return Message(f"adjustment.line_{kind}", node=names[flaw.node], **values)
    line = Message("adjustment.line_open", **values)
    for branch in flaw.branches:
        key = "adjustment.collider" if len(branch) == 1 else "adjustment.below_collider"
        opening = Message(key, collider=names[branch[0]], node=names[branch[-1]])
        line = Message("adjustment.then", first=line, second=opening)
    return line


def _remarks(
    pair: AlignedPair,
    models: Sides[CausalModel],
    verdict: Verdict,
    sets: Sequence[NodeSet],
    cut_short: Sides[bool],
) -> tuple[Message, ...]:
    names, called, remarks = models.reference.names, pair.in_sentences, []
    if not pair.truth:
        remarks.append(Message("adjustment.no_truth", **called))
    if verdict in ("missed_effect", "false_effect"):
        side = "reference" if verdict == "missed_effect" else "estimate"
        model = getattr(models, side)
        path = model.written(model.criterion.causal_path())
        remarks.append(Message("adjustment.causal_path", side=called[side], path=path))
    if not sets:
        remarks.append(Message("adjustment.reference_none", **called))
    elif not sets[0]:
        remarks.append(Message("adjustment.reference_empty", **called))
    else:
        listed = ", ".join(_braced(nodes, names) for nodes in sets)
        remarks.append(Message("adjustment.reference_sets", sets=listed, **called))
    if pair.hidden:
        hidden = listing([names[node] for node in sorted(pair.hidden)])
        remarks.append(Message("adjustment.hidden", names=hidden))
    if selected := models.reference.criterion.selected:
        listed = listing([names[node] for node in sorted(selected)])
        remarks.append(Message("adjustment.selected", names=listed))
    if pair.timing:
        remarks.append(Message("adjustment.repeated"))
    remarks += [
        Message("adjustment.cut_short", side=called[side], most=MOST_SETS)
        for side, is_cut in zip(Sides._fields, cut_short, strict=True)
        if is_cut
    ]
    return tuple(remarks)
