"""One effect: what each graph estimates it to be, or without data what each would adjust for."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, pairwise

from ..._base.messages import Message, at, for_reader, say, translate
from ..._base.notes import graph_called, merged
from ..._base.provenance import Provenance
from ..._scores.adjustment import Adjustment, NodeSet
from ..._scores.chapter import Chapter, Row, Table
from ..._scores.effect_words import adjustment_in_words, effect_in_words
from ..._scores.evidence import Evidence, OnPair, Words, in_a_row, in_each_language, without_nan
from ..._scores.fit_words import estimate_in_words
from ..._scores.fits import Estimate
from ..._scores.graph_words import called
from ..._scores.pair import AlignedPair, threshold_in

_ByGraph = Mapping[str, Sequence[Estimate]]
_Ends = tuple[str, str]


def estimates_account(
    ends: _Ends, by_graph: _ByGraph, foremost: Sequence[str], provenance: Provenance
) -> Evidence:
    """The sentence is about the `foremost` graphs, and the table has them all."""
    said = {name: by_graph[name] for name in foremost}
    records = [
        {"graph": str(name), **without_nan(each.figures), "notes": _notes(each, "en")}
        for name, estimates in by_graph.items()
        for each in estimates
    ]
    method = (
        _method(by_graph, provenance) if provenance.software and _has_intervals(by_graph) else []
    )
    return _asked(
        ends,
        Evidence(
            "effect",
            sentence=Words.of(partial(_answer, said, ends)),
            method=Words.joined(method),
            data={"estimates": records},
            warnings=tuple(map(Words.of, _doubts(said))),
            chapters=in_each_language(lambda lang: [_estimates(ends, by_graph, lang)]),
            software=provenance.software,
        ),
        Words.of(partial(_with_adjustments, said)),
    )


def adjustment_account(pair: AlignedPair, found: Adjustment) -> Evidence:
    ends = found.names[found.exposure], found.names[found.outcome]
    sets = {
        f"{side}_sets": [[found.names[node] for node in nodes] for nodes in own]
        for side, own in found.sets._asdict().items()
    }
    key = "document.ask_adjustment_alone" if pair.is_alone else "document.ask_adjustment"
    sentence = Words.joined(adjustment_in_words(pair, found, found.telling_set))
    judged = [] if pair.is_alone else [Message("methods.judged_by", name=called(pair.names[0]))]
    evidence = Evidence(
        "effect",
        _steps_of_flaw(found),
        sentence=sentence,
        method=Words.joined([Message("methods.adjustment"), *judged]),
        data={**sets, "valid": list(found.valid), "verdict": sentence.en},
        question=Words.of(
            Message(key, exposure=ends[0], outcome=ends[1], name=called(pair.titles[1]))
        ),
        chapters=in_each_language(lambda lang: [_adjustment(pair, found, lang)]),
    )
    return _asked(ends, evidence, sentence)


def _steps_of_flaw(found: Adjustment) -> tuple[OnPair, ...]:
    """List the pairs along the path that the verdict names, which a document's picture marks."""
    flaw = None if found.telling_set is None else found.flaws[found.telling_set]
    return tuple(
        OnPair(found.names[a], found.names[b]) for a, b in pairwise(flaw.path if flaw else ())
    )


def behind_estimates(by_graph: _ByGraph, lang: str) -> str:
    """Say what a figure's numbers are adjusted for, which need not be the set that it lights."""
    if not _has_intervals(by_graph):
        return ""
    sentences = (
        say("document.behind", lang, name=called(name), how=estimate_in_words(each, lang)[1])
        for name, estimates in by_graph.items()
        for each in estimates
        if not math.isnan(each.low)
    )
    return in_a_row([say("document.brackets", lang), *dict.fromkeys(sentences)], lang)


def refusal_account(ends: _Ends, reason: str) -> Evidence:
    """The question was asked, so the files say why it has no answer."""
    sentence = Words.of(reason)
    return _asked(
        ends, Evidence("effect", sentence=sentence, data={"error": sentence.en}), sentence
    )


def _asked(ends: _Ends, evidence: Evidence, in_a_cell: Words) -> Evidence:
    """Add what names the question in a document, a JSON file and a CSV file."""
    assert isinstance(evidence.data, dict)
    roles = {"exposure": ends[0], "outcome": ends[1]}
    return replace(
        evidence,
        constants={role: Words.of(name) for role, name in roles.items()} | {"effect": in_a_cell},
        data=roles | evidence.data,
        question=evidence.question or Words.of(Message("document.ask_effect", **roles)),
        title=Words.of(Message("document.title_effect", **roles)),
    )


def _method(by_graph: _ByGraph, provenance: Provenance) -> list[str]:
    """Only undirected edges give a graph several estimates of one contrast."""
    has_choices = any(len(own) > len({e.contrast for e in own}) for own in by_graph.values())
    is_plain = "methods.independent" in map(_key, provenance.steps)
    intervals = "intervals" if is_plain else "intervals_widened"
    keys = ["effect", *(["undirected"] if has_choices else []), intervals, "causal"]
    return [Message(f"methods.{key}") for key in keys]


def _has_intervals(by_graph: _ByGraph) -> bool:
    return any(not math.isnan(each.low) for each in chain(*by_graph.values()))


def _answer(by_graph: _ByGraph, ends: _Ends, lang: str) -> str:
    # The sentence has no intervals for the several estimates that undirected edges allow.
    plain = {
        name: own
        for name, own in by_graph.items()
        if len(own) == 1 or len({e.contrast for e in own}) > 1
    }
    brackets = say("document.brackets", lang) if _has_intervals(plain) else ""
    notes = (note for each in chain(*by_graph.values()) for note in each.notes)
    units = dict.fromkeys(translate(note, lang) for note in notes if _is_unit(note))
    return in_a_row([effect_in_words(by_graph, ends, lang), brackets, *units], lang)


def _with_adjustments(by_graph: _ByGraph, lang: str) -> str:
    parts = []
    for name, estimates in by_graph.items():
        for each in estimates:
            contrast = f" ({each.contrast})" if each.contrast not in ("", "+1") else ""
            words = filter(None, [*estimate_in_words(each, lang), *_notes(each, lang)])
            parts.append(f"{translate(name, lang)}{contrast}: {', '.join(words)}")
    return "; ".join(parts)


def _key(note: str) -> str:
    return note.key if isinstance(note, Message) else ""


def _is_unit(note: str) -> bool:
    return _key(note) == "check.probability"


def _notes(estimate: Estimate, lang: str) -> list[str]:
    """The outcome's category is named, as the exposure's is, or the figure would have no sign."""
    return [(translate if _is_unit(n) else for_reader)(n, lang) for n in estimate.notes]


def _doubts(by_graph: _ByGraph) -> list[str]:
    """List what weakens an estimate. That rows depend on each other is said of the whole table."""
    return merged(
        at(graph_called(threshold_in(name)[0]), note)
        for name, estimates in by_graph.items()
        for each in estimates
        for note in each.notes
        if not math.isnan(each.low) and not _is_unit(note) and not _key(note).startswith("rows.")
    )


def _estimates(ends: _Ends, by_graph: _ByGraph, lang: str) -> Chapter:
    rows = []
    for name, estimates in by_graph.items():
        for each in estimates:
            is_adjusted = not math.isnan(each.low)
            given = ", ".join(each.given) or say("effect.nothing", lang)
            cells = [translate(name, lang), each.contrast or "–", estimate_in_words(each, lang)[0]]
            cells += [given if is_adjusted else "–", f"{each.rows:,}" if each.rows else "–"]
            rows.append(Row(cells, in_a_row(_notes(each, lang), lang)))
    columns = ("contrast", "effect", "adjusted", "rows")
    titles = [say("ui.fit_graph", lang), *(say(f"column.{name}", lang) for name in columns)]
    caption = say("document.estimates", lang, exposure=ends[0], outcome=ends[1])
    return Chapter(
        say("card.effect_figure", lang),
        tables=[Table(caption, titles, rows, [2, 4])],
        terms={
            say("column.contrast", lang): say("glossary.contrast_is", lang),
            say("column.adjusted", lang): say("glossary.adjusted_is", lang),
        },
    )


def _adjustment(pair: AlignedPair, found: Adjustment, lang: str) -> Chapter:
    def listed(nodes: NodeSet) -> str:
        return ", ".join(found.names[node] for node in nodes) or say("effect.nothing", lang)

    # A graph that sees no effect adjusts for nothing.
    sets = () if found.telling_set is None else found.sets.estimate
    rows, titles = [Row([listed(nodes)]) for nodes in sets], [say("column.set", lang)]
    paragraphs = []
    if not pair.is_alone:
        titles.append(say("column.valid", lang, name=called(pair.titles.reference)))
        lines = [
            Row([*row.cells, translate(line, lang)])
            for row, line in zip(rows, found.lines, strict=False)
        ]
        rows = [lines[i] for i in sorted(range(len(lines)), key=found.valid.__getitem__)]
        remarks = [note for note in found.remarks if note.key != "adjustment.no_truth"]
        paragraphs = [in_a_row((for_reader(note, lang) for note in remarks), lang)]
    caption = say("document.sets", lang, name=called(pair.titles.estimate))
    return Chapter(
        say("card.effect_figure", lang),
        paragraphs=paragraphs,
        tables=[Table(caption, titles, rows)] if rows else [],
        terms={say("column.set", lang): say("glossary.set_is", lang)},
    )
