"""The scores of one pair, each worked out once."""

import math
from collections.abc import Iterable
from functools import cached_property

import numpy as np

from .._base.abbreviation import first_few
from .._base.messages import Message, catalogue, say, translate
from .._graph import marks
from .._graph.levels import EXACT, class_level
from .diff import PER_PAIR
from .pair import AlignedPair, phrase
from .registry import SCORES, Score
from .results import ScoreResult, Working, show, undefined
from .wrong_effects import WrongEffect, wrong_effects

# Up to this size the costly scores take well under a second together.
_QUICK_NODES, _QUICK_PAIRS = 150, 1500
_MOST_LISTED = 6


class Scorecard:
    """It fills up as scores are asked for, and a costly one is shown only once it is here."""

    def __init__(self, pair: AlignedPair) -> None:
        self.pair = pair
        self._outcomes: dict[str, ScoreResult] = {}
        self._workings: dict[str, Working] = {}
        self._wrong_effects: list[WrongEffect] | None = None

    def outcome(self, name: str) -> ScoreResult:
        """The name is that of a score, or of one of the diff's counts."""
        if name not in self._outcomes:
            self._outcomes[name] = self._work_out(name)
        return self._outcomes[name]

    def value(self, name: str) -> float:
        return self.outcome(name).value

    @property
    def notes(self) -> tuple[str, ...]:
        return self.pair.notes

    def is_ready(self, score: Score) -> bool:
        return not score.costly or score.name in self._outcomes

    def is_quick(self) -> bool:
        """Whether the costly scores are cheap enough to compute unasked."""
        return self.pair.size <= _QUICK_NODES and len(self.pair.diff.pairs) <= _QUICK_PAIRS

    def compute_costly(self) -> None:
        for score in SCORES.values():
            if score.costly:
                self.outcome(score.name)

    @cached_property
    def class_score(self) -> str | None:
        """The second figure of a headline, where a DAG meets a class or a PAG at level exact."""
        fair = class_level(*self.pair.given) if self.pair.level is EXACT else None
        return f"shd_{fair.name}" if fair else None

    def shd_in_words(self) -> Message:
        shd = show(self.value("shd"))
        if self.class_score is None:
            return Message("headline.shd", shd=shd)
        return Message(
            f"headline.{self.class_score}", shd=shd, classes=show(self.value(self.class_score))
        )

    def meaning(self, name: str) -> Message:
        """What a score counts at this pair's level."""
        undirected = f"undirected_meaning.{name}"
        applies = not self.pair.level.directed and undirected in catalogue()
        is_neutral = not self.pair.truth and f"neutral.meaning.{name}" in catalogue()
        return phrase(self.pair, undirected if applies and not is_neutral else f"meaning.{name}")

    def label(self, name: str, lang: str) -> str:
        if name in SCORES:
            return translate(phrase(self.pair, f"label.{name}"), lang)
        return self._symbol(name, lang)

    def wrong_effects(self) -> list[WrongEffect] | None:
        """The effects behind SID, once it is known, and if they are few enough to look for."""
        if not (self.is_ready(SCORES["sid"]) and self.is_quick()) or math.isnan(self.value("sid")):
            return None
        if self._wrong_effects is None:
            self._wrong_effects = wrong_effects(self.pair)
        return self._wrong_effects

    def caveats(self, names: Iterable[str]) -> list[str]:
        """The warnings of these scores themselves, beyond those of the pair."""
        own = (note for name in names for note in self.outcome(name).caveats)
        return [note for note in own if note not in self.pair.level_notes]

    def explain(self, name: str, lang: str) -> str:
        """The calculation, and why any graph is not at the level that the number stands for."""
        notes = [*self.pair.level_notes, *self.caveats([name])]
        remarks = [say("working.caveat", lang, note=note) for note in notes]
        sentence = "".join([self.working(name, lang), *remarks])
        return "\n  ".join([sentence, *self.lines(name, lang)])

    def working(self, name: str, lang: str, *, with_lines: bool = True) -> str:
        """Work out a score or a count in words. `with_lines` says that `lines` follow."""
        outcome = self.outcome(name)
        label = self.label(name, lang)
        if outcome.value != outcome.value:
            return say("working.undefined", lang, label=label, reason=outcome.detail)
        score, steps = SCORES.get(name), [translate(step, lang) for step in outcome.steps]
        if score and score.formula:
            symbols = {term: self._symbol(term, lang) for term in score.terms}
            numbers = {term: show(self.value(term)) for term in score.terms}
            steps = [score.formula.format_map(symbols), score.formula.format_map(numbers)]
            return " = ".join([label, *steps, show(outcome.value)])
        detail = outcome.detail or self.meaning(name)
        if listed := self._examples(name):
            detail = Message("working.listed", detail=detail, listed=listed)
        working = self._working(name)
        steps += [translate(step, lang) for step in working.steps]
        value = " = ".join([*steps, show(outcome.value)])
        words = translate(detail, lang).removesuffix(".").removesuffix("。")
        sentence = say("working.plain", lang, label=label, value=value, detail=words)
        is_cut = working.lines and not with_lines
        remark = Message("working.lines_elsewhere") if is_cut else working.remark
        if remark is None:
            return sentence
        return say("working.remarked", lang, sentence=sentence, remark=remark)

    def lines(self, name: str, lang: str) -> list[str]:
        """List what the calculation adds up, and say so if some of it is left out."""
        working = self._working(name)
        more = [say("scene.more_effects", lang, count=working.left_out)] if working.left_out else []
        return [*(translate(line, lang) for line in working.lines), *more]

    def _working(self, name: str) -> Working:
        if name not in self._workings:
            self._workings[name] = self.outcome(name).working()
        return self._workings[name]

    def _examples(self, name: str) -> str:
        """The first few of the things that a count counts."""
        names, diff = self.pair.nodes, self.pair.diff
        reference, estimate = (graph.edges for graph in self.pair.graphs)
        if name in ("tp", "fp", "fn"):
            own = reference.without(estimate) if name == "fn" else estimate.without(reference)
            columns = (estimate.without(own) if name == "tp" else own).written()
            first = zip(*(column[: _MOST_LISTED + 1] for column in columns), strict=True)
            listed = [f"{names[a]} {marks.ARROWS[kind]} {names[b]}" for a, b, kind in first]
        elif name in PER_PAIR:
            rows = np.flatnonzero(PER_PAIR[name](diff.reference, diff.estimate))[: _MOST_LISTED + 1]
            listed = [f"{names[diff.ends[0][i]]}–{names[diff.ends[1][i]]}" for i in rows]
        else:
            return ""
        return ", ".join(first_few(listed, _MOST_LISTED))

    def _work_out(self, name: str) -> ScoreResult:
        if name in PER_PAIR:
            return ScoreResult(self.pair.diff.count(name))
        score = SCORES[name]
        if score.function is None:
            assert score.computes is not None
            return score.computes(self.pair)
        terms = [self.outcome(term) for term in score.terms]
        for term in terms:
            if term.value != term.value:
                return term
        value = score.function(*(term.value for term in terms))
        return undefined(score.when_empty) if math.isnan(value) else ScoreResult(value)

    def _symbol(self, term: str, lang: str) -> str:
        """No two counts share one."""
        if term in ("tp", "fp", "fn", "tn", "shd"):
            return term.upper()
        return translate(phrase(self.pair, f"term.{term}"), lang)
