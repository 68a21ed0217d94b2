"""How all the graphs fit a table of data."""

from collections import defaultdict
from collections.abc import Hashable, Sequence

from ..._base.messages import Message, for_reader, say, translate
from ..._base.provenance import Provenance
from ..._scores.best_fit import best_fit, fit_order, what_remains
from ..._scores.cell_words import edge_text, p_text
from ..._scores.chapter import Chapter, Row, Table
from ..._scores.evidence import Evidence, Words, in_a_row, in_each_language
from ..._scores.fit_words import fit_question, fit_section, strength
from ..._scores.fits import Claim, Fit, Verdict
from .data import data_chapter, data_warnings

_Named = Sequence[tuple[str, Fit]]


def check_account(named: _Named, provenance: Provenance) -> Evidence:
    verdict = best_fit(named)
    gloss = [Message("answer.misfit_is")] if "misfit" in verdict.values else []
    # Such a verdict holds one graph's misfit against another's.
    rule = [Message("methods.ranking")] if "other" in verdict.values else []
    return Evidence(
        "check",
        sentence=Words.joined([verdict, *what_remains(named), *gloss]),
        method=Words.joined([*provenance.reading, *provenance.steps, *rule]),
        question=Words.of(fit_question(len(named))),
        title=Words.of(Message("document.title_fit" if named[1:] else "document.title_fit_alone")),
        warnings=data_warnings(provenance),
        chapters=in_each_language(lambda lang: [_fit(named, lang), data_chapter(provenance, lang)]),
        software=provenance.software,
    )


def _fit(named: _Named, lang: str) -> Chapter:
    section = fit_section(named, lang)
    rows = [
        Row([row["name"], *row["cells"]], _remark(fit, lang))
        for row, (_, fit) in sorted(
            zip(section["rows"], named, strict=True),
            key=lambda each: fit_order(each[1][1]),
        )
    ]
    titles = [say("ui.fit_graph", lang), *section["titles"]]
    fits = Table(say("document.fits", lang), titles, rows, list(range(1, len(titles))))
    doubts = [_doubts(named, verdict, lang) for verdict in ("contradicted", "unsupported")]
    doubts = [table for table in doubts if table.rows]
    terms = ["independence", "contradicted", "unsupported", "misfit"]
    terms += ["given", "strength"] if doubts else []
    # The glossary explains the terms, and the methods say which graphs were learned.
    elsewhere = {say(key, lang) for key in ("check.terms", "check.flattered")}
    return Chapter(
        say("document.fit", lang),
        tables=[fits, *doubts],
        terms={say(f"glossary.{t}", lang): say(f"glossary.{t}_is", lang) for t in terms},
        notes=[in_a_row((each for each in section["caveats"] if each not in elsewhere), lang)],
    )


def _remark(fit: Fit, lang: str) -> str:
    untested = fit.short_of_rows and Message("table.untested", count=fit.short_of_rows)
    return in_a_row(
        (for_reader(note, lang) for note in (fit.error, *fit.notes, untested) if note), lang
    )


def _doubts(named: _Named, verdict: Verdict, lang: str) -> Table:
    """List the claims with this verdict. One that several graphs make has one row for them all."""
    claims = [(name, c) for name, fit in named for c in fit.claims if c.verdict == verdict]
    alike: dict[Hashable, list[tuple[str, Claim]]] = defaultdict(list)
    for name, claim in sorted(claims, key=lambda each: each[1].rank):
        said = claim[:3] if claim.mark else claim.ends
        alike[said, frozenset(claim.given), strength(claim, lang)].append((name, claim))
    rows = []
    for own in alike.values():
        names = ", ".join(translate(name, lang) for name, _ in own)
        graphs = say("document.all_graphs", lang) if len(own) == len(named) > 2 else names
        rows.append(Row([graphs, *_claim_cells([claim for _, claim in own], lang)]))
    columns = ("claim", "given", "strength", "p", "rows")
    titles = [say("ui.fit_graph", lang), *(say(f"column.{name}", lang) for name in columns)]
    return Table(say(f"document.{verdict}_claims", lang), titles, rows, [3, 4, 5])


def _claim_cells(alike: Sequence[Claim], lang: str) -> list[str]:
    """Each graph adjusts a p over its own claims, so the row has the largest."""
    claim = alike[0]
    if claim.mark:
        said, p_value = edge_text(claim.source, claim.mark, claim.target, lang), claim.p_value
    else:
        said = say("document.no_edge_between", lang, a=claim.source, b=claim.target)
        p_value = max(each.p_adjusted for each in alike)
    given = ", ".join(claim.given) or "–"
    return [said, given, strength(claim, lang), p_text(p_value), f"{claim.rows:,}"]
