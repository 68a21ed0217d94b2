"""Whether groups differ, with every group's edges and weights."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from ..._base.messages import Message, say
from ..._base.numerals import readable
from ..._base.provenance import Provenance
from ..._graph.levels import Level
from ..._graph.model import MarkedGraph
from ..._scores.cell_words import arrows, interval_text, p_text
from ..._scores.chapter import Chapter, Row, Table
from ..._scores.evidence import Evidence, Words, in_each_language
from ..._scores.findings import Findings
from ..._scores.tables import CommonGraphs, stable_pairs, weights_by_pair
from ..coefficients import Coefficient
from ..resamples import in_batches
from .data import data_chapter, data_warnings

# So many groups fit across a page. More get a further table.
_ABREAST = 5


def groups_account(
    graphs: Mapping[str, MarkedGraph],
    level: Level,
    findings: Findings,
    coefficients: Sequence[Coefficient],
    provenance: Provenance,
) -> Evidence:
    common = dict(zip(graphs, CommonGraphs.of(dict(graphs.items()), level).graphs, strict=True))

    def chapters(lang: str) -> list[Chapter]:
        tables = [*_edges(common, findings, lang), *_slopes(coefficients, findings, lang)]
        is_shaded = any(row.stands_out for table in tables for row in table.rows)
        terms = {say("glossary.noise", lang): say("glossary.noise_is", lang)} if is_shaded else {}
        own = Chapter(say("document.groups", lang), tables=tables, terms=terms)
        return [own, data_chapter(provenance, lang)]

    # A test that recorded no steps was stored by a release whose p-values came about otherwise.
    has_two = provenance.steps and not math.isnan(findings.whole.p_value)
    steps = [*provenance.steps, *([Message("methods.group_p_values")] if has_two else [])]
    return Evidence(
        "test",
        sentence=Words.joined([findings.verdict, *_where(findings)]),
        method=Words.joined([*provenance.reading, findings.assumptions, *steps]),
        question=Words.of(Message("document.ask_groups")),
        title=Words.of(Message("document.title_groups", count=len(findings.among or graphs))),
        warnings=data_warnings(provenance),
        chapters=in_each_language(chapters),
        software=provenance.software,
    )


def _least_p(findings: Findings, a: str, b: str) -> float:
    return float(np.nanmin([*findings.on(a, b), 1]))


def _where(findings: Findings) -> list[str]:
    """Name the pairs that differ, the surest first."""
    pairs = [ends for ends, found in findings.pairs.items() if found.beyond_noise]
    pairs.sort(key=lambda ends: _least_p(findings, *ends))
    named = ", ".join(f"{a} – {b}" for a, b in pairs[:_ABREAST])
    key = "document.differ_at_more" if pairs[_ABREAST:] else "document.differ_at"
    return [Message(key, pairs=named, count=len(pairs) - _ABREAST)] if pairs else []


def _edges(graphs: Mapping[str, MarkedGraph], findings: Findings, lang: str) -> Iterator[Table]:
    sources, targets, masks, _ = stable_pairs(list(graphs.values()))
    ends = list(zip(sources, targets, strict=True))
    cells = {
        name: [
            _edge_cell(mask, weight, lang)
            for mask, weight in zip(own, weights_by_pair(graph, graph.edges, ends), strict=True)
        ]
        for (name, graph), own in zip(graphs.items(), masks, strict=True)
    }
    order = sorted(range(len(ends)), key=lambda i: _least_p(findings, *ends[i]))
    tests = [name for name, p in findings.whole._asdict().items() if not math.isnan(p)]
    for names in in_batches(list(graphs), _ABREAST) if ends else ():
        rows = []
        for i in order:
            found = findings.on(*ends[i])
            p_values = [p_text(getattr(found, name)) for name in tests]
            own = [", ".join(ends[i]), *(cells[name][i] for name in names), *p_values]
            rows.append(Row(own, stands_out=found.beyond_noise))
        titles = [say("column.pair", lang), *names, *(say(f"column.{t}", lang) for t in tests)]
        figures = list(range(1, len(titles)))
        yield Table(say("document.group_edges", lang), titles, rows, figures)


def _edge_cell(mask: str, weight: float, lang: str) -> str:
    if not mask:
        return say("ui.nothing", lang)
    return arrows(mask) if math.isnan(weight) else f"{arrows(mask)} ({readable(weight)})"


def _slopes(coefficients: Sequence[Coefficient], findings: Findings, lang: str) -> Iterator[Table]:
    groups = list(dict.fromkeys(str(each.group) for each in coefficients))
    by_edge: dict[tuple[str, str], dict[str, str]] = defaultdict(dict)
    for source, target, group, weight, low, high in coefficients:
        by_edge[source, target][str(group)] = interval_text(
            weight, low, high, lang, is_narrow=len(groups) > 2
        )
    for names in in_batches(groups, _ABREAST):
        rows = [
            Row(
                [
                    say("document.slope_of", lang, source=a, target=b),
                    *map(by_edge[a, b].__getitem__, names),
                ],
                stands_out=findings.on(a, b).beyond_noise,
            )
            for a, b in sorted(by_edge, key=lambda ends: _least_p(findings, *ends))
        ]
        titles = [say("column.slope", lang), *names]
        yield Table(say("document.slopes", lang), titles, rows, list(range(1, len(titles))))
