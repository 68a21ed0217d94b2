"""How all the graphs fit a table of data."""

from collections.abc import Sequence

from ..._base.messages import Message, for_reader, say, translate
from ..._base.provenance import Provenance
from ..._scores.best_fit import best_fit
from ..._scores.cell_words import edge_text, p_text
from ..._scores.chapter import Chapter, Row, Table
from ..._scores.evidence import Evidence, Words, in_a_row, in_each_language
from ..._scores.fit_words import fit_question, fit_section, strength
from ..._scores.fits import Claim, Fit
from .data import data_chapter, data_warnings

_Named = Sequence[tuple[str, Fit]]


def check_account(named: _Named, provenance: Provenance) -> Evidence:
    return Evidence(
        "check",
        sentence=Words.of(best_fit(named)),
        method=Words.joined([*provenance.reading, *provenance.steps]),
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
            key=lambda each: (bool(each[1][1].error), each[1][1].misfit),
        )
    ]
    titles = [say("ui.fit_graph", lang), *section["titles"]]
    fits = Table(say("document.fits", lang), titles, rows, list(range(1, len(titles))))
    doubts = _doubts(named, lang)
    terms = ["contradicted", "unsupported", "misfit", *(["strength"] if doubts.rows else [])]
    return Chapter(
        say("document.fit", lang),
        tables=[fits, doubts] if doubts.rows else [fits],
        terms={say(f"glossary.{t}", lang): say(f"glossary.{t}_is", lang) for t in terms},
        # The first caveat explains the terms in brief.
        notes=[in_a_row(section["caveats"][1:], lang)],
    )


def _remark(fit: Fit, lang: str) -> str:
    untested = fit.short_of_rows and Message("table.untested", count=fit.short_of_rows)
    return in_a_row(
        (for_reader(note, lang) for note in (fit.error, *fit.notes, untested) if note), lang
    )


def _doubts(named: _Named, lang: str) -> Table:
    """List the contradictions of all the graphs, and then their edges without support."""
    claims = [
        (name, claim)
        for name, fit in named
        for claim in fit.claims
        if claim.verdict in ("contradicted", "unsupported")
    ]
    rows = [
        Row([translate(name, lang), *_claim_cells(claim, lang)])
        for name, claim in sorted(claims, key=lambda each: each[1].rank)
    ]
    columns = ("claim", "given", "verdict", "strength", "p", "rows")
    titles = [say("ui.fit_graph", lang), *(say(f"column.{name}", lang) for name in columns)]
    return Table(say("document.doubts", lang), titles, rows, [4, 5, 6])


def _claim_cells(claim: Claim, lang: str) -> list[str]:
    if claim.mark:
        said, p_value = edge_text(claim.source, claim.mark, claim.target, lang), claim.p_value
    else:
        said = say("document.no_edge_between", lang, a=claim.source, b=claim.target)
        p_value = claim.p_adjusted
    given, verdict = ", ".join(claim.given) or "–", say(f"check.{claim.verdict}", lang)
    return [said, given, verdict, strength(claim, lang), p_text(p_value), f"{claim.rows:,}"]
