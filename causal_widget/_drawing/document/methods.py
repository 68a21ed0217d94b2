"""The paragraph of methods. It states only what the graphs and the results have recorded."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from ..._base.messages import for_reader, listing, say, translate
from ..._base.provenance import method_notes, software
from ..._scores.evidence import Evidence, in_a_row
from ..._scores.graph_words import called
from ..._scores.pair import threshold_in
from ..view import View

_MOST_NAMES = 10


def methods_of(views: Sequence[View], evidence: Sequence[Evidence], lang: str) -> str:
    origins = list(_origins(views, lang))
    is_flattered = origins and any(each.name == "check" for each in evidence)
    sentences = [
        *origins,
        say("methods.flattered", lang) if is_flattered else "",
        *_comparison(views, lang),
        # The last thing that was found out is the first of the answers.
        *(each.method.said_in(lang) for each in reversed(evidence) if each.method),
        *_versions(evidence, lang),
    ]
    return in_a_row(dict.fromkeys(sentences), lang)


def _origins(views: Sequence[View], lang: str) -> Iterator[str]:
    """Say how each graph was made, if it knows, and once for all that were made alike."""
    made: dict[str, dict[str, None]] = defaultdict(dict)
    for pair in (view.pair for view in views):
        for name, graph in zip(pair.names, pair.given, strict=True):
            notes = (for_reader(note, lang) for note in method_notes(graph.notes))
            made[in_a_row(notes, lang)][translate(name, lang)] = None
    for how, names in made.items():
        if how:
            yield say("methods.origin", lang, names=listing(list(names), _MOST_NAMES), how=how)


def _comparison(views: Sequence[View], lang: str) -> Iterator[str]:
    if not views:
        return
    pair = views[0].pair
    if not pair.is_alone:
        key = "methods.truth" if pair.truth else "methods.neutral"
        yield say(key, lang, reference=called(pair.names.reference))
    if not pair.is_alone or pair.level.name != "exact":
        yield say(f"methods.level_{pair.level.name}", lang)
    kept: dict[str, dict[str, None]] = defaultdict(dict)
    for name, threshold in (threshold_in(title) for view in views for title in view.pair.titles):
        if threshold:
            kept[translate(threshold, lang)][name] = None
    for threshold, names in kept.items():
        listed = listing(list(names), _MOST_NAMES)
        yield say("methods.threshold", lang, names=listed, threshold=threshold)
    if pair.truth and not pair.is_alone and views[0].card.value("shd"):
        yield say("methods.chance", lang)


def _versions(evidence: Sequence[Evidence], lang: str) -> Iterator[str]:
    """A stored result may come from other versions than those that write the document."""
    others = {each.software for each in evidence if each.software is not None} - {software()}
    for versions in sorted(others):
        yield say("methods.stored" if versions else "methods.unrecorded", lang, software=versions)
    yield say("methods.written_with" if others else "methods.software", lang, software=software())
