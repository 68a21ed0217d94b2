"""Which of a study's methods scores best, and whether that is more than noise."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Self

import numpy as np

from ..._base.messages import Message, for_reader, is_warning, listing, say
from ..._base.numerals import readable
from ..._base.provenance import method_notes
from ..._base.types import Floats, Ints
from ..._scores.cell_words import interval_text, p_text
from ..._scores.chapter import Chapter, Row, Strip, StripPlot, Table
from ..._scores.evidence import Evidence, Words, in_a_row, in_each_language
from ..._scores.findings import SIGNIFICANCE
from ..._scores.registry import SCORES
from ..paired import PairedDifference, holm, mean_and_margin, mean_and_spread, paired_difference
from ..resamples import in_batches
from ..run_columns import Groupings

_ABREAST = 6
# A run is often labelled by its file, whose folder is no business of the reader's.
_FOLDER = re.compile(r"^(?:[A-Za-z]:|~)?[\\/].*[\\/]")


@dataclass(frozen=True, eq=False)
class GroupedRuns:
    """`keys` are the user's own columns as text, and `by` is the one whose values are compared."""

    scores: Mapping[str, Floats]
    keys: Mapping[str, Sequence[str]]
    by: str | None
    # The values of `by`, and each run's position in them.
    labels: Sequence[str]
    codes: Ints

    @classmethod
    def of(
        cls,
        scores: Mapping[str, Floats],
        keys: Mapping[str, Sequence[str]],
        groupings: Groupings,
        by: str | None,
    ) -> Self:
        """Without a column to go by, all the runs are one group."""
        count = len(next(iter(scores.values())))
        return cls(
            scores, keys, by, *(([""], np.zeros(count, int)) if by is None else groupings[by])
        )

    @cached_property
    def names(self) -> list[str]:
        names = [_FOLDER.sub("", label) for label in self.labels]
        is_clear = len(set(names)) == len(names)
        return names if is_clear else [f"{name} ({i})" for i, name in enumerate(names, 1)]

    @cached_property
    def score(self) -> str:
        """The score that decides. Where a DAG meets a class, it is the one that is fair to that."""
        ranked = [name for name in self.scores if SCORES[name].better != "neither"]
        fair = [name for name in ("shd_pag", "shd_cpdag") if name in ranked]
        defined = [name for name in fair + ranked if not np.isnan(self.scores[name]).all()]
        return [*defined, *self.scores][0]

    def values(self, score: str, group: int) -> Floats:
        own = self.scores[score][self.codes == group]
        return np.asarray(own[~np.isnan(own)])

    @cached_property
    def ranking(self) -> list[int]:
        """The groups by their mean, the best first and those without any score last."""
        sign = -1 if SCORES[self.score].better == "higher" else 1
        every = [self.values(self.score, group) for group in range(len(self.labels))]
        means = [sign * own.mean() if len(own) else math.inf for own in every]
        return sorted(range(len(means)), key=means.__getitem__)

    @cached_property
    def members(self) -> list[list[int]]:
        return [np.flatnonzero(self.codes == group).tolist() for group in range(len(self.labels))]

    @cached_property
    def matched_by(self) -> list[str]:
        """These columns have the same values in every group, as a seed has and a time has not."""
        return [
            name
            for name, column in self.keys.items()
            if len({frozenset(column[run] for run in runs) for runs in self.members}) == 1
            and len(set(column)) > 1
        ]

    @cached_property
    def tests(self) -> dict[tuple[int, int], tuple[PairedDifference, float]]:
        """Test each two groups, with Holm's p, if their runs match one to one."""
        by_case = [
            {tuple(self.keys[name][run] for name in self.matched_by): run for run in runs}
            for runs in self.members
        ]
        is_matched = all(
            len(own) == len(runs) > 1 and own.keys() == by_case[0].keys()
            for own, runs in zip(by_case, self.members, strict=True)
        )
        if not is_matched:
            return {}
        values = [self.scores[self.score][[own[case] for case in by_case[0]]] for own in by_case]
        pairs = list(combinations(self.ranking, 2))
        found = [paired_difference(values[a], values[b]) for a, b in pairs]
        adjusted = holm(np.array([each.p_value for each in found])).tolist()
        return dict(zip(pairs, zip(found, adjusted, strict=True), strict=True))


def study_account(
    runs: GroupedRuns, level: str, failed: int, notes: Sequence[str], software: str
) -> Evidence:
    count, label = len(runs.codes), Message(f"label.{runs.score}")
    made = method_notes(notes)
    notes = [note for note in notes if note not in made]
    method = [*made, Message("methods.study", count=count), Message(f"methods.level_{level}")]
    if runs.tests:
        method.append(Message("methods.paired", names=listing(runs.matched_by), score=label))
        method.append(Message("methods.draws"))
    warnings = [Message("document.failed_runs", count=failed, total=count)] if failed else []
    question = "document.ask_study" if len(runs.labels) > 1 else "document.ask_study_alone"
    return Evidence(
        "study",
        sentence=Words.of(lambda lang: _answer(runs, lang)),
        method=Words.joined(method),
        question=Words.of(Message(question, by=runs.by)),
        title=Words.of(Message("document.title_study", count=count)),
        warnings=tuple(map(Words.of, [*warnings, *filter(is_warning, notes)])),
        chapters=in_each_language(lambda lang: [_chapter(runs, notes, lang)]),
        software=software,
    )


def shared_notes(notes: Sequence[str]) -> list[str]:
    """Leave out the note on the runs that failed. It quotes an error, which may hold a path."""
    return [n for n in notes if not (isinstance(n, Message) and n.key == "studies.failed")]


def _answer(runs: GroupedRuns, lang: str) -> str:
    scored = [group for group in runs.ranking if len(runs.values(runs.score, group))]
    if not scored:
        return say("document.no_scores", lang)
    means = [readable(runs.values(runs.score, group).mean()) for group in scored]
    words = {"score": say(f"label.{runs.score}", lang), "mean": means[0]}
    if len(scored) == 1:
        return say("document.mean", lang, count=len(runs.values(runs.score, scored[0])), **words)
    best, second = scored[:2]
    words |= {"best": runs.names[best], "second": runs.names[second], "other": means[1]}
    sentences = [say("document.tied" if means[0] == means[1] else "document.best", lang, **words)]
    found, p_value = runs.tests.get((best, second), (None, math.nan))
    if found is None or math.isnan(p_value):
        sentences.append(say("document.unmatched", lang))
    else:
        key = "document.gap_is_real" if p_value <= SIGNIFICANCE else "document.gap_is_noise"
        p = p_text(p_value) if p_value < 0.001 else f"= {p_text(p_value)}"
        sentences.append(say(key, lang, count=found.n, p=p))
    return in_a_row(sentences, lang)


def _chapter(runs: GroupedRuns, notes: Sequence[str], lang: str) -> Chapter:
    names = runs.names if runs.by else [say("runs.all", lang)]
    tables = [_means(runs, names, own, lang) for own in in_batches(list(runs.scores), _ABREAST)]
    return Chapter(
        say("document.study", lang),
        plot=_plot(runs, names, lang),
        tables=[*tables, _tests(runs, lang)] if runs.tests else tables,
        terms={
            say(f"label.{name}", lang): say(
                "document.meaning",
                lang,
                meaning=Message(f"meaning.{name}"),
                better=Message(f"better.{SCORES[name].better}"),
            )
            for name in runs.scores
        },
        notes=[for_reader(note, lang) for note in notes if not is_warning(note)],
    )


def _plot(runs: GroupedRuns, names: Sequence[str], lang: str) -> StripPlot | None:
    strips = []
    for group in runs.ranking:
        if len(values := runs.values(runs.score, group)):
            mean, margin = mean_and_margin(values)
            low, high = np.clip([mean - margin, mean + margin], *SCORES[runs.score].bounds).tolist()
            interval = None if math.isnan(margin) else (low, high)
            strips.append(Strip(names[group], values.tolist(), mean, interval))
    label = say(f"label.{runs.score}", lang)
    return StripPlot(say("document.strips", lang, score=label), label, strips) if strips else None


def _means(runs: GroupedRuns, names: Sequence[str], scores: Sequence[str], lang: str) -> Table:
    rows = []
    for group in runs.ranking:
        count = len(runs.members[group])
        cells = [_mean_cell(runs.values(score, group), count) for score in scores]
        rows.append(Row([names[group], f"{count:,}", *cells]))
    titles = [runs.by or "", say("column.runs", lang), *(say(f"label.{s}", lang) for s in scores)]
    is_partial = any(cell.endswith("]") for row in rows for cell in row.cells[2:])
    first = "document.means" if scores[0] == next(iter(runs.scores)) else "document.more_means"
    caption = in_a_row(
        [say(first, lang), say("document.partial", lang) if is_partial else ""], lang
    )
    return Table(caption, titles, rows, list(range(1, len(titles))))


def _mean_cell(values: Floats, runs: int) -> str:
    if not len(values):
        return "–"
    figures = " ± ".join(map(readable, mean_and_spread(values)[: len(values)]))
    return f"{figures} [{len(values):,}]" if len(values) < runs else figures


def _tests(runs: GroupedRuns, lang: str) -> Table:
    rows = [
        Row(
            [
                f"{runs.names[a]} − {runs.names[b]}",
                f"{found.n:,}",
                interval_text(found.difference, found.low, found.high, lang),
                p_text(p_value),
            ],
            stands_out=p_value <= SIGNIFICANCE,
        )
        for (a, b), (found, p_value) in runs.tests.items()
    ]
    titles = [runs.by or "", *(say(f"column.{c}", lang) for c in ("matches", "difference", "p"))]
    caption = say("document.paired", lang, score=Message(f"label.{runs.score}"))
    shaded = say("document.shaded", lang) if any(row.stands_out for row in rows) else ""
    return Table(in_a_row([caption, shaded], lang), titles, rows, [1, 2, 3])
