"""The scores of one pair, each worked out once."""

from .._base.messages import Message, catalogue, say, translate
from .diff import PER_PAIR
from .outcome import Outcome, show, undefined
from .pair import AlignedPair
from .registry import SCORES, Score

# Up to this size the costly scores take well under a second together.
_QUICK_NODES, _QUICK_PAIRS = 150, 1500


class Scorecard:
    """It fills up as scores are asked for, and a costly one is shown only once it is here."""

    def __init__(self, pair: AlignedPair) -> None:
        self.pair = pair
        self._outcomes: dict[str, Outcome] = {}

    def outcome(self, name: str) -> Outcome:
        """A score, or one of the diff's counts."""
        if name not in self._outcomes:
            self._outcomes[name] = self._work_out(name)
        return self._outcomes[name]

    def value(self, name: str) -> float:
        return self.outcome(name).value

    def is_ready(self, score: Score) -> bool:
        return not score.costly or score.name in self._outcomes

    def is_quick(self) -> bool:
        """Whether the costly scores are cheap enough to compute unasked."""
        return self.pair.size <= _QUICK_NODES and len(self.pair.diff.pairs) <= _QUICK_PAIRS

    def compute_costly(self) -> None:
        for score in SCORES.values():
            if score.costly:
                self.outcome(score.name)

    def meaning(self, name: str) -> Message:
        """What a score counts at this pair's level."""
        undirected = f"undirected_meaning.{name}"
        applies = not self.pair.level.directed and undirected in catalogue()
        return Message(undirected if applies else f"meaning.{name}")

    def explain(self, name: str, lang: str) -> str:
        score, outcome, label = SCORES[name], self.outcome(name), say(f"label.{name}", lang)
        if outcome.value != outcome.value:
            return say("working.undefined", lang, label=label, reason=outcome.detail)
        value = show(outcome.value)
        if score.formula:
            symbols = {term: _symbol(term, lang) for term in score.terms}
            numbers = {term: show(self.value(term)) for term in score.terms}
            steps = [score.formula.format_map(symbols), score.formula.format_map(numbers)]
            return " = ".join([label, *steps, value])
        detail = translate(outcome.detail or self.meaning(name), lang)
        return say("working.plain", lang, label=label, value=value, detail=detail)

    def _work_out(self, name: str) -> Outcome:
        if name in PER_PAIR:
            return Outcome(self.pair.diff.count(name))
        score = SCORES[name]
        if score.function is None:
            assert score.computes is not None
            return score.computes(self.pair)
        terms = [self.outcome(term) for term in score.terms]
        for term in terms:
            if term.value != term.value:
                return term
        value = score.function(*(term.value for term in terms))
        return Outcome(value) if value == value else undefined(score.when_empty)


def _symbol(term: str, lang: str) -> str:
    end = term.rpartition("_")[2]
    return end.upper() if end in ("tp", "fp", "fn", "tn", "shd") else say(f"term.{term}", lang)
