"""The answers that stay in sight beside the picture: of a group test, and about one effect."""

from ..._base.messages import Message, say, translate
from ..._drawing.view import View
from ..._scores.adjustment import Adjustment
from .. import lighting
from ..entries import cause_of
from ..results import Results
from ..state import State
from .notices import call, fix, to_exact, worded
from .tools import nodes_to_choose_from
from .types import EffectQuestion, Notice


def in_sight(state: State, results: Results, view: View) -> list[Notice]:
    if state.is_concealed:
        return []
    card, lang, texts = view.card, state.language, []
    if wrong := lighting.shown_effect(state, card):
        texts.append(translate(wrong.reason(card.pair.nodes), lang))
    is_in_tool = state.tool == "differences" and state.listing == "effect"
    if state.tracing and not is_in_tool and None not in (state.exposure, state.outcome):
        found = lighting.adjusted(state, results, card)
        if isinstance(found, Adjustment):
            chosen = lighting.shown_set(state, found)
            words = [found.headline, *([] if chosen is None else [found.lines[chosen]])]
            texts.append(" ".join(translate(each, lang) for each in words))
        elif found:
            texts.append(worded(found, lang))
    back = fix(state, "ui.show_all", call("show_all"))
    notices: list[Notice] = [{"text": text, "severity": "info", "fixes": [back]} for text in texts]
    return notices + _of_test(state)


def _of_test(state: State) -> list[Notice]:
    lang = state.language
    if test := state.shown_test:
        text, detail = (
            translate(test.findings.verdict, lang),
            worded(test.findings.assumptions, lang),
        )
        return [{"text": text, "detail": detail, "severity": "info", "fixes": []}]
    if state.test and (names := state.test.names_in(state.graphs)):
        level = Message(f"level.{state.test.level}")
        text = say("runs.not_tested", lang, a=names[0], b=names[1], level=level)
        return [
            {
                "text": text,
                "severity": "info",
                "fixes": [fix(state, "fix.tested", call("show_test"))],
            }
        ]
    return []


def effect_question(state: State, results: Results, view: View) -> EffectQuestion:
    lang = state.language
    found = lighting.adjusted(state, results, view.card)
    chosen_ends = filter(None, (state.exposure, state.outcome))
    question: EffectQuestion = {
        "listing": "effect",
        "nodes": list(dict.fromkeys([*nodes_to_choose_from(view), *chosen_ends])),
        "exposure": state.exposure,
        "outcome": state.outcome,
        "refusal": None,
        "verdict": "",
        "isSound": False,
        "sets": [],
        "remarks": [],
    }
    if isinstance(found, str):
        fixes = {
            "error.effect_level": [to_exact(state)],
            "error.effect_needs_dags": [fix(state, "ui.tool_edit", call("open_tool", tool="edit"))],
            "error.effect_hidden": [fix(state, "ui.tool_adjust", call("open_tool", tool="adjust"))],
        }.get(cause_of(found), [])
        question["refusal"] = {"text": worded(found, lang), "severity": "warning", "fixes": fixes}
    elif found:
        shown = lighting.shown_set(state, found) if state.tracing else None
        question["verdict"] = translate(found.headline, lang)
        question["isSound"] = found.is_right or found.verdict == "no_set"
        question["remarks"] = [translate(remark, lang) for remark in found.remarks]
        question["sets"] = [
            {
                "names": ", ".join(found.names[node] for node in nodes)
                or say("effect.nothing", lang),
                "valid": found.valid[i],
                "reason": translate(found.lines[i], lang),
                "shown": i == shown,
            }
            for i, nodes in enumerate(found.sets.estimate)
        ]
    return question
