"""What a document says, and in which order. Whatever does not apply is left out."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from ..._base.messages import Message, for_reader, is_warning, say, translate
from ..._base.notes import merged
from ..._base.provenance import method_notes
from ..._scores.chapter import Chapter, Place, Row, Table
from ..._scores.evidence import Evidence, EvidenceSection, in_a_row
from ..._scores.graph_words import called
from ..view import View
from .comparison import comparison_answer, comparison_chapters, nearest_answer
from .dossier import Dossier
from .explorer import Explorer
from .methods import methods_of

# Further warnings go with the notes, so that the picture stays on the first screen.
_MOST_WARNINGS = 3


@dataclass(frozen=True)
class Outline:
    title: str
    # Which data it is about, if any.
    byline: str
    # Each question with its answer.
    answers: list[tuple[str, str]]
    warnings: list[str]
    chapters: list[Chapter]


def outline_of(dossier: Dossier, explorer: Explorer | None, lang: str) -> Outline:
    view = explorer.opening.view if explorer else None
    evidence = _foremost(dossier.evidence, view.pair.evidence if view else ())
    title = next((each.title.said_in(lang) for each in evidence if each.title), "")
    answers = [
        (each.question.said_in(lang) if each.question else "", each.sentence.said_in(lang))
        for each in evidence
        if each.sentence
    ]
    own = [chapter for each in evidence for chapter in _chapters(each, lang)]
    chapters = _placed(own, "findings")
    if explorer and view:
        if view.pair.truth and len(dossier.offered) > 1:
            title = title or say(
                "document.title_several",
                lang,
                count=len(dossier.offered),
                reference=called(view.pair.names.reference),
            )
            answers.append(nearest_answer(dossier.offered, lang))
        title = title or explorer.sheet["heading"]
        if not (view.pair.is_alone and answers):
            question, answer = comparison_answer(view, explorer.sheet)
            why = translate(dossier.why_pictured, lang)
            answers.append((question, in_a_row([answer, why], lang)))
        chapters += comparison_chapters(view, explorer.sheet, dossier.offered)
    chapters += _placed(own, "decisions") + _placed(own, "data")
    methods = methods_of(dossier.offered, evidence, lang)
    chapters.append(Chapter(say("document.methods", lang), paragraphs=[methods]))
    warnings, notes = _cautions(dossier, view, evidence, lang)
    if further := warnings[_MOST_WARNINGS:]:
        warnings[_MOST_WARNINGS:] = [say("document.more_warnings", lang, count=len(further))]
    if further or notes:
        chapters.append(Chapter(say("document.notes", lang), notes=[*further, *notes]))
    byline = in_a_row((text for each in _placed(own, "data") for text in each.paragraphs), lang)
    return Outline(dossier.title or title, byline, answers, warnings, _explained_once(chapters))


def _foremost(whole: Sequence[Evidence], of_pair: Sequence[Evidence]) -> list[Evidence]:
    names = {each.name for each in whole}
    return [*whole, *(each for each in of_pair if each.name not in names)]


def _chapters(evidence: Evidence, lang: str) -> list[Chapter]:
    if evidence.chapters:
        own = evidence.chapters.get(lang, [])
        return [each for each in own if each.paragraphs or each.tables or each.notes]
    return [_from_dialog(evidence.section[lang], lang)] if evidence.section else []


def _from_dialog(section: EvidenceSection, lang: str) -> Chapter:
    rows = [
        Row([row["name"], *row["cells"]], in_a_row([row["detail"], *row["remarks"]], lang))
        for row in section["rows"]
    ]
    titles = [say("ui.fit_graph", lang), *section["titles"]]
    table = Table(section["sentence"], titles, rows, list(range(1, len(titles))))
    return Chapter(section["heading"], tables=[table], notes=[in_a_row(section["caveats"], lang)])


def _placed(chapters: Iterable[Chapter], place: Place) -> list[Chapter]:
    return [chapter for chapter in chapters if chapter.place == place]


def _cautions(
    dossier: Dossier, view: View | None, evidence: Sequence[Evidence], lang: str
) -> tuple[list[str], list[str]]:
    """Return the warnings and the other notes. How a graph was made is among the methods."""
    cautions = view.cautions if view else []
    notes = merged(note for note in (view.pair.notes if view else ()) if not _is_a_method(note))
    warned = [*cautions, *dossier.remarks, *filter(is_warning, notes)]
    warnings = [words.said_in(lang) for each in evidence for words in each.warnings]
    warnings = [*(for_reader(note, lang) for note in warned), *warnings]
    others = [for_reader(note, lang) for note in notes if note not in warned]
    return list(dict.fromkeys(warnings)), list(dict.fromkeys(others))


def _is_a_method(note: str) -> bool:
    return isinstance(note, Message) and bool(method_notes([note.values.get("what", "")]))


def _explained_once(chapters: Sequence[Chapter]) -> list[Chapter]:
    known, result = {term for chapter in chapters for term in chapter.explained}, []
    for chapter in chapters:
        terms = {term: meaning for term, meaning in chapter.terms.items() if term not in known}
        known |= terms.keys()
        result.append(replace(chapter, terms=terms))
    return result
