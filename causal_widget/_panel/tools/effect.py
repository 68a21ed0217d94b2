"""The Effect part of Differences: what the two graphs would adjust for."""

from itertools import groupby
from typing import Literal, TypedDict

from ..._base.messages import say, translate
from ..._drawing.view import View
from ..._scores.adjustment import Adjustment
from ..._scores.causal_models import why_no_model
from ..._scores.effect_words import adjustment_in_words, lone_verdict
from ..._scores.evidence import in_a_row
from ..._scores.fit_words import estimate_in_words
from .. import spotlight
from ..action import Context, action
from ..cache import Cache
from ..entries import cause_of
from ..notices import call, fix, notice, pinned, to_edit, to_exact, worded
from ..results.check import ShownCheck
from ..stage import show_all
from ..state import State
from ..types import Fix, Notice
from .adjust import nodes_to_choose_from
from .question import answer


class AdjustmentSet(TypedDict):
    names: str
    valid: bool
    reason: str
    shown: bool


class EstimateRow(TypedDict):
    """The estimates of one graph with one adjustment. Each figure comes after its contrast."""

    graph: str
    figures: list[tuple[str, str]]
    basis: str
    notes: list[str]


class EffectQuestion(TypedDict):
    """`refusal` takes the place of the rest where the graphs have no adjustment sets."""

    listing: Literal["effect"]
    nodes: list[str]
    exposure: str | None
    outcome: str | None
    refusal: Notice | None
    verdict: str
    fixes: list[Fix]
    isSound: bool
    sets: list[AdjustmentSet]
    remarks: list[str]
    # From the data, if there are any.
    answer: str
    estimates: list[EstimateRow]


@action
def trace(
    state: State,
    context: Context,
    exposure: str | None,
    outcome: str | None,
    chosen_set: int | None = None,
) -> State:
    """Show what the estimate would adjust for, and the paths that make that right or wrong."""
    state = show_all(state, context).changed(exposure=exposure, outcome=outcome)
    return state.changed(tracing=True, chosen_set=chosen_set and max(chosen_set, 0))


def in_sight(state: State, cache: Cache, view: View) -> list[Notice]:
    if state.is_concealed:
        return []
    card, lang, notices = view.card, state.language, []
    back = fix(state, "ui.show_all", call("show_all"))
    if wrong := spotlight.shown_effect(state, card):
        notices.append(notice(translate(wrong.reason(card.pair), lang), back))
    if state.chosen.tracing and not state.tools.shows("effect") and None not in state.chosen.ends:
        found = spotlight.adjusted(state, cache, card)
        if isinstance(found, Adjustment):
            words = adjustment_in_words(card.pair, found, spotlight.shown_set(state, found))
            notices.append(notice(in_a_row((translate(each, lang) for each in words), lang), back))
        elif found:
            notices.append(notice(worded(found, lang), back, severity="warning"))
    return list(map(pinned, notices))


def effect_question(state: State, cache: Cache, view: View) -> EffectQuestion:
    lang = state.language
    found = spotlight.adjusted(state, cache, view.card)
    chosen_ends = filter(None, state.chosen.ends)
    question: EffectQuestion = {
        "listing": "effect",
        "nodes": list(dict.fromkeys([*nodes_to_choose_from(view), *chosen_ends])),
        "exposure": state.chosen.exposure,
        "outcome": state.chosen.outcome,
        "refusal": None,
        "verdict": "",
        "fixes": [],
        "isSound": False,
        "sets": [],
        "remarks": [],
        "answer": answer(state),
        "estimates": _estimates(state, view),
    }
    if isinstance(found, str):
        fixes = _ways_on(state, view, cause_of(found))
        question["refusal"] = {"text": worded(found, lang), "severity": "warning", "fixes": fixes}
    elif found:
        shown = spotlight.shown_set(state, found) if state.chosen.tracing else None
        question["verdict"] = translate(found.headline, lang)
        question["isSound"] = found.is_right or found.verdict == "no_set"
        for (name, _), model in zip(state.sides, found.models, strict=False):
            question["fixes"] = [to_edit(state, name)] if model.to_orient else question["fixes"]
        remarks = [
            r for r in found.remarks if found.verdict != "no_effect" or "reference_" not in r.key
        ]
        question["remarks"] = [translate(remark, lang) for remark in remarks]
        question["sets"] = [
            {
                "names": ", ".join(found.names[node] for node in nodes)
                or say("effect.nothing", lang),
                "valid": found.valid[i],
                "reason": translate(found.lines[i], lang),
                "shown": i == shown,
            }
            for i, nodes in enumerate(found.sets.estimate)
            if found.telling_set is not None  # an estimate that sees no effect adjusts for nothing
        ]
        if view.pair.is_alone:  # there is no other graph to hold its sets against
            question["verdict"], question["remarks"] = translate(lone_verdict(found), lang), []
    return question


def _ways_on(state: State, view: View, cause: str) -> list[Fix]:
    pair, ends = view.pair, state.chosen.ends
    if cause == "error.effect_hidden":
        name = next(end for end in ends if pair.index[str(end)] in pair.hidden)
        return [fix(state, "fix.unhide", call("hide_node", name=name, hidden=False), name=name)]
    if cause == "error.effect_needs_dags":
        for (name, _), graph in zip(state.sides, pair.graphs, strict=False):
            if fault := why_no_model(graph, pair.timing):
                return [to_edit(state, name)] if fault[1].key != "adjustment.fix_selected" else []
    return to_exact(state) if cause == "error.effect_level" else []


def _estimates(state: State, view: View) -> list[EstimateRow]:
    check, lang, rows = ShownCheck.held_by(state), state.language, list[EstimateRow]()
    for title, side in zip(view.pair.titles, state.sides, strict=False):
        estimates = check.estimates(state, *side) if check else ()
        for _, own in groupby(estimates, lambda each: each.given):
            alike = list(own)
            figures, bases = zip(*(estimate_in_words(each, lang) for each in alike), strict=True)
            contrasts = ("" if each.contrast == "+1" else each.contrast for each in alike)
            notes = dict.fromkeys(note for each in alike for note in each.notes)
            rows.append(
                {
                    "graph": translate(title, lang),
                    "figures": list(zip(contrasts, figures, strict=True)),
                    "basis": max(bases),
                    "notes": [worded(note, lang) for note in notes],
                }
            )
    return rows
