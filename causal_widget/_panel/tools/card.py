"""The card of a pair, on which a difference is settled with the evidence in view."""

from dataclasses import replace
from typing import Literal, NamedTuple, TypedDict

from ..._base.errors import graph_error
from ..._base.messages import Message, say, translate
from ..._graph.cpdag import cycle_through
from ..._graph.editing import marks_between, with_marks
from ..._graph.levels import EXACT
from ..._graph.model import MarkedGraph
from ..._scores.effect_words import in_brief
from ..._scores.evidence import Side
from ..._scores.fits import readable_strength
from .. import copies
from ..action import Context, action, quiet_action
from ..cache import Cache
from ..decisions import decisions_in, differing_pairs
from ..entries import History
from ..notices import not_editable
from ..results.check import ShownCheck
from ..results.knowledge import given_rules
from ..state import State, Tool
from ..types import Notice, Option
from . import question
from .claims import PairClaims, pair_claims

_MOST_REASON = 2000
_EVERY = ("", "-->", "<--", "---", "<->", "--> <->", "<-- <->", "o->", "<-o", "o-o", "o--", "--o")
Ends = tuple[str, str]


class Choice(TypedDict):
    """`marks` are read from the card's first node. The rest says what choosing it would do."""

    role: Literal["take", "keep", "other"]
    label: str
    marks: str
    isChosen: bool
    consequence: str
    warnings: list[str]


class CardSide(TypedDict):
    graph: str
    edge: str


class PairCard(TypedDict):
    """It lies over the open tool, which is `under` it."""

    tool: Literal["card"]
    under: Tool | None
    ends: Ends
    progress: str
    previous: Ends | None
    next: Ends | None
    sides: list[CardSide]
    remarks: list[str]
    claims: PairClaims | None
    refusal: Notice | None
    choices: list[Choice]
    others: list[Option]
    # The marks of the pair if it has been settled.
    settled: str | None
    reason: str
    canUndo: bool


class _Settling(NamedTuple):
    """The graph that the buttons change, or would make a copy of, and the one beside it."""

    graph: MarkedGraph
    history: History
    other: MarkedGraph
    other_name: str

    @classmethod
    def of(cls, state: State, cache: Cache) -> "_Settling":
        side: Side = state.edited_side or "estimate"
        beside: Side = "estimate" if side == "reference" else "reference"
        graph, other = (copies.drawn(state, cache, each) for each in (side, beside))
        name, other_name = (
            str(state.choice(s) or state.compared.reference) for s in (side, beside)
        )
        history = state.entries[name].history or History(graph, source=name)
        return cls(graph, replace(history, source=history.source or name), other, other_name)

    @property
    def original(self) -> MarkedGraph:
        return self.history.original_named_as(self.graph)


def _queue(state: State, cache: Cache, settling: _Settling) -> list[frozenset[str]]:
    """List the differences, with those that move the estimate first; or else the misfits."""
    if pairs := differing_pairs(settling.other, settling.original):
        shifts = question.by_differences(state, cache, settling.original, settling.other)
        return sorted(pairs, key=lambda ends: -shifts.get(ends, 0))
    check = ShownCheck.held_by(state)
    claims = check.fit_of(state, settling.graph).claims if check and check.holds_data else ()
    doubted = (c.ends for c in claims if c.verdict in ("contradicted", "unsupported"))
    pairs = [*decisions_in(settling.graph, settling.history), *doubted]
    return [ends for ends in dict.fromkeys(pairs) if ends <= settling.graph.nodes.index.keys()]


@action
def settle(
    state: State, context: Context, ends: Ends, marks: str, reason: str, onward: bool
) -> State:
    """Give a pair these marks in the copy. `onward` then opens the next pair that is unsettled."""
    if len(reason) > _MOST_REASON:
        raise graph_error("card.long_reason", most=_MOST_REASON)
    cache, pair = context.cache, frozenset(ends)
    state = copies.with_copy_of(state, cache, state.edited_side or "estimate")
    before = _Settling.of(state, cache)
    graph = with_marks(before.graph, *ends, marks)
    reasons = {**before.history.reasons, pair: reason.strip()}
    if graph != before.graph or reasons != before.history.reasons:
        state = copies.with_step(state, graph, reasons)
    if not onward:
        return state
    now = _Settling.of(state, cache)
    queue, settled = _queue(state, cache, now), decisions_in(now.graph, now.history)
    start = queue.index(pair) if pair in queue else None
    later = [] if start is None else [*queue[start:], *queue[:start]]
    following = next((each for each in later if each not in settled), None)
    return state.changed(selection=_ordered(following, now) if following else ends, tried=None)


@quiet_action
def try_marks(state: State, context: Context, ends: Ends, marks: str) -> State:
    """Offer other marks as a button, so that what they would do is seen beforehand."""
    return state.changed(tried=(*ends, marks))


def _ordered(pair: frozenset[str], settling: _Settling) -> Ends:
    ends = sorted(pair, key=lambda name: settling.graph.nodes.index.get(name, -1))
    return ends[0], ends[-1]


def _in_words(ends: Ends, text: str, lang: str) -> str:
    a, b = ends
    arrows = {"-->": f"{a} → {b}", "<--": f"{b} → {a}"}
    edges = (arrows.get(mark, f"{a} {mark} {b}") for mark in text.split())
    return ", ".join(edges) or say("ui.nothing", lang)


def pair_card(state: State, cache: Cache) -> PairCard:
    pair, lang, (a, b) = cache.shown(state).pair, state.language, state.chosen.selection
    graphs = list(zip(pair.titles, pair.graphs, strict=True))[: len(state.sides)]
    claims = pair_claims(state, pair) if ShownCheck.is_shown(state) else None
    # The claims say more than the check's own remarks would.
    on_pair = (
        e.by_pair.get(frozenset((a, b))) for e in pair.evidence if not claims or e.name != "check"
    )
    remarks = (mark.remark for on in on_pair if on for mark in on.marks if mark.remark)
    card: PairCard = {
        "tool": "card",
        "under": state.tools.tool,
        "ends": (a, b),
        "progress": "",
        "previous": None,
        "next": None,
        "sides": [
            {
                "graph": translate(title, lang),
                "edge": _in_words((a, b), marks_between(graph, a, b), lang),
            }
            for title, graph in graphs
        ],
        "remarks": list(dict.fromkeys(words.said_in(lang) for words in remarks)),
        "claims": claims,
        "refusal": None,
        "choices": [],
        "others": [],
        "settled": None,
        "reason": "",
        "canUndo": False,
    }
    if pair.level is not EXACT:
        card["refusal"] = not_editable(state, pair.level.name)
    elif not state.quiz:
        _add_controls(card, state, cache)
    return card


def _add_controls(card: PairCard, state: State, cache: Cache) -> None:
    settling, ends, lang = _Settling.of(state, cache), card["ends"], state.language
    queue, settled = _queue(state, cache, settling), decisions_in(settling.graph, settling.history)
    if queue:
        done = sum(each in settled for each in queue)
        card["progress"] = say("card.progress", lang, done=done, total=len(queue))
        place = queue.index(frozenset(ends)) if frozenset(ends) in queue else None
        steps = (-1, 0) if place is None else (place - 1, (place + 1) % len(queue))
        card["previous"], card["next"] = (_ordered(queue[i], settling) for i in steps)
    if decision := settled.get(frozenset(ends)):
        card["settled"], card["reason"] = marks_between(settling.graph, *ends), decision.reason
    card["canUndo"] = bool(settling.history.past)
    card["choices"] = _choices(state, settling, ends, card["settled"])
    every = _EVERY[:2] if ends[0] == ends[1] else _EVERY
    card["others"] = [{"value": text, "label": _in_words(ends, text, lang)} for text in every]


def _choices(state: State, settling: _Settling, ends: Ends, settled: str | None) -> list[Choice]:
    lang = state.language
    theirs, own = (marks_between(graph, *ends) for graph in (settling.other, settling.original))
    offered: dict[str, tuple[Literal["take", "keep", "other"], str]] = {}
    if theirs != own:
        offered[theirs] = "take", say("card.take", lang, name=settling.other_name)
    offered[own] = "keep", say("card.keep", lang, name=settling.history.source)
    # Where both graphs agree, the usual alternatives are at hand.
    others = [] if theirs != own else [""] if own else ["-->", "<--"]
    others += [] if settled is None else [settled]
    if state.tools.tried and state.tools.tried[:2] == ends:
        others.append(state.tools.tried[2])
    for text in others:
        offered.setdefault(text, ("other", say("card.set", lang, edge=_in_words(ends, text, lang))))
    choices: list[Choice] = []
    for text, (role, label) in offered.items():
        edited = with_marks(settling.graph, *ends, text)
        choices.append(
            {
                "role": role,
                "label": label,
                "marks": text,
                "isChosen": text == settled,
                "consequence": _consequence(state, settling.graph, edited),
                "warnings": _warnings(state, edited, ends),
            }
        )
    return choices


def _consequence(state: State, graph: MarkedGraph, edited: MarkedGraph) -> str:
    check, lang = ShownCheck.held_by(state), state.language
    if check is None or not check.holds_data or edited == graph:
        return ""
    fits = [check.fit_of(state, each) for each in (graph, edited)]
    if fits[1].error:
        return say("card.unchecked", lang)
    none = say("ui.undefined", lang)
    before, after = (none if fit.error else readable_strength(fit.misfit) for fit in fits)
    parts = [say("card.misfit", lang, before=before, after=after)]
    if question.asked_of(state):
        before, after = (in_brief(check.estimates_of(state, g), lang) for g in (graph, edited))
        before, after = (none if text == "–" else text for text in (before, after))
        exposure, outcome = state.chosen.ends
        values = {"exposure": exposure, "outcome": outcome, "before": before, "after": after}
        parts.append(say("card.effect", lang, **values))
    return " · ".join(parts)


def _warnings(state: State, edited: MarkedGraph, ends: Ends) -> list[str]:
    """Name a cycle through the pair, and each rule about the pair that the graph would break."""
    found = []
    if cycle := cycle_through(
        edited.edges, edited.names, *map(edited.nodes.index.__getitem__, ends)
    ):
        found.append(Message("card.cycle", cycle=cycle))
    for broken in given_rules(state).spelled_as(edited.nodes).violations(edited):
        if {broken.source, broken.target} == {*ends}:
            found.append(Message("card.breaks", rule=broken.in_words))
    return [translate(text, state.language) for text in found]
