"""An estimated effect, as the answer to a question."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence

from .._base.messages import Message, say, translate
from .adjustment import Adjustment
from .evidence import in_a_row
from .fit_words import estimate_in_words
from .fits import Estimate
from .graph_words import called
from .pair import AlignedPair

_Ends = tuple[str | None, str | None]
_MOST_ANSWERS = 3


def in_brief(estimates: Sequence[Estimate], lang: str) -> str:
    """Write the estimates without their intervals, and name the contrasts if there are several."""
    figures: dict[str, dict[str, None]] = defaultdict(dict)
    for each in estimates:
        figure = estimate_in_words(each, lang)[0].replace("（", " ").split()[0]
        figures[each.contrast][figure] = None
    if len(figures) == 1:
        return " / ".join(figures.popitem()[1])
    return ", ".join(f"{' / '.join(own)} ({contrast})" for contrast, own in figures.items())


def effect_in_words(by_graph: Mapping[str, Sequence[Estimate]], ends: _Ends, lang: str) -> str:
    """Say what the effect is, once for all the graphs that agree on it."""
    agreeing: dict[str, list[str]] = defaultdict(list)
    for name, estimates in by_graph.items():
        agreeing[_finding(estimates, ends, lang)].append(translate(called(name), lang))
    if len(agreeing) == 1 < len(by_graph):
        key = "answer.in_both" if len(by_graph) == 2 else "answer.in_all"
        return say(key, lang, finding=next(iter(agreeing)), count=len(by_graph))
    sentences = [
        say("answer.in_one", lang, name=say("document.and", lang).join(names), finding=finding)
        for finding, names in agreeing.items()
    ]
    if len(sentences) > _MOST_ANSWERS:
        sentences[_MOST_ANSWERS:] = [say("answer.others", lang)]
    return in_a_row(sentences, lang)


def _finding(estimates: Sequence[Estimate], ends: _Ends, lang: str) -> str:
    first, words = estimates[0], {"exposure": ends[0], "outcome": ends[1]}
    if all(math.isnan(each.estimate) for each in estimates):
        key = "answer.unknown"
    elif all(each.estimate == 0 and math.isnan(each.low) for each in estimates):
        key = "answer.no_path"
    elif len({(each.contrast, each.estimate) for each in estimates}) > 1:
        is_by_category = len({each.contrast for each in estimates}) > 1
        key = "answer.categories" if is_by_category else "answer.several"
        words["figure"] = (
            _by_category(estimates, lang) if is_by_category else in_brief(estimates, lang)
        )
    else:
        key = (
            "answer.raises"
            if first.low > 0
            else "answer.lowers"
            if first.high < 0
            else "answer.unclear"
        )
        if first.high < 0:
            first = first._replace(estimate=-first.estimate, low=-first.high, high=-first.low)
        cause = "answer.one_unit" if first.contrast in ("", "+1") else "answer.contrast"
        cause = "answer.from_0_to_1" if first.is_0_or_1 else cause
        words["cause"] = Message(cause, exposure=ends[0], contrast=first.contrast)
        words["figure"] = estimate_in_words(first, lang)[0]
    return translate(Message(key, **words), lang)


def _by_category(estimates: Sequence[Estimate], lang: str) -> str:
    """Give the first few contrasts with their intervals, and say which may be no difference."""
    by_contrast: dict[str, list[Estimate]] = defaultdict(list)
    for each in estimates:
        by_contrast[each.contrast].append(each)
    parts = []
    for contrast, own in list(by_contrast.items())[:_MOST_ANSWERS]:
        figure = " / ".join(dict.fromkeys(estimate_in_words(each, lang)[0] for each in own))
        is_unclear = any(each.low <= 0 <= each.high for each in own)
        key = "answer.unclear_category" if is_unclear else "answer.category"
        parts.append(say(key, lang, contrast=contrast, figure=figure))
    if len(by_contrast) > _MOST_ANSWERS:
        parts.append(say("answer.more_categories", lang, count=len(by_contrast) - _MOST_ANSWERS))
    return say("answer.semicolon", lang).join(parts)


def adjustment_in_words(pair: AlignedPair, found: Adjustment, chosen: int | None) -> list[Message]:
    """Give the verdict, and that on one set."""
    if pair.is_alone:
        return [lone_verdict(found)]
    return [found.headline, *([] if chosen is None else [found.lines[chosen]])]


def lone_verdict(found: Adjustment) -> Message:
    """There is no other graph to hold its sets against."""
    ends = {"exposure": found.names[found.exposure], "outcome": found.names[found.outcome]}
    key = {"no_effect": "card.no_path", "no_set": "card.no_set", "unoriented": "card.unoriented"}
    return Message(key.get(found.verdict, "card.sets"), **ends)
