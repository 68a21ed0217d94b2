"""Saving a result as a document."""

import os
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import replace

from .._base.errors import GraphError, check_option, graph_error
from .._base.file_output import extension, write_whole
from .._base.messages import LANGUAGES, Message
from .._base.notes import graph_called
from .._base.provenance import Provenance
from .._drawing.document.dossier import Dossier, left_out
from .._drawing.document.page import to_html
from .._drawing.view import View, ViewOptions
from .._graph.levels import Level
from .._graph.model import MarkedGraph, marked_effect
from .._scores.best_fit import fit_order
from .._scores.evidence import Evidence, Words
from .._scores.fit_evidence import fit_evidence
from .._scores.pair import AlignedPair, NamedGraph
from .._scores.scorecard import Scorecard
from .._stats.accounts.check import check_account
from .._stats.accounts.effect import refusal_account
from .._stats.check import CheckResult

# What a result says of a pair, given the names of its two graphs, or of its one.
EvidenceOn = Callable[[Sequence[str], AlignedPair], Sequence[Evidence]]


def check_document(path: str | os.PathLike[str], title: object, lang: str) -> None:
    """Refuse bad options before any work is done."""
    extension(path, [".html"])
    check_title(title)
    check_option("lang", lang, LANGUAGES)


def check_title(title: object) -> None:
    if not isinstance(title, str | None):
        raise graph_error("error.title", kind=type(title).__name__)


def save_document(path: str | os.PathLike[str], dossier: Dossier, lang: str) -> None:
    """It opens on the first picture that the dossier offers, if there is any."""
    write_whole(path, to_html(dossier, lang, next(iter(dossier.offered), None)))


def pictured(
    graphs: Mapping[str, MarkedGraph],
    level: Level,
    options: ViewOptions,
    evidence_on: EvidenceOn,
    *,
    truth: bool = False,
) -> Dossier:
    """Offer a picture of each graph beside the first, or else one of the first alone."""
    first, *others = (
        NamedGraph.of(graph, level, name, graph_called(name), reused=True)
        for name, graph in graphs.items()
    )
    pairs, remarks = [], []
    for other in others:
        try:
            pairs.append(AlignedPair.of(first, other, level, truth=truth))
        except GraphError as error:
            remarks.append(left_out(other.title, error))
    views = []
    for pair in pairs or [replace(AlignedPair.of(first, first, level), is_alone=True)]:
        evidence = tuple(evidence_on(pair.titles[: 1 if pair.is_alone else 2], pair))
        views.append(View(Scorecard(replace(pair, evidence=evidence)), options))
    return Dossier(offered=views, remarks=remarks)


def checked_dossier(
    result: CheckResult,
    names: Mapping[Hashable, str],
    question: Sequence[object] | None,
    options: ViewOptions,
    *,
    truth: bool = False,
) -> Dossier:
    """Gather what the data say of the graphs, each under its name in `names`."""
    fits = {names[key]: fit for key, fit in result.fits.items()}
    evidence = [result.effect_account(names, question)] if question else _marked(result, names)
    evidence.append(check_account(list(fits.items()), result.provenance))

    def evidence_on(sides: Sequence[str], pair: AlignedPair) -> list[Evidence]:
        return [fit_evidence([fits[name] for name in sides], pair)]

    # The picture opens on the best fits. A reference, or the first of only two, keeps its side.
    keys, kept = list(result.graphs), int(truth or len(fits) == 2)
    keys[kept:] = sorted(keys[kept:], key=lambda key: fit_order(result.fits[key]))
    graphs = {names[key]: result.graphs[key] for key in keys}
    dossier = pictured(graphs, result.level, options, evidence_on, truth=truth)
    return replace(dossier, evidence=evidence)


def _marked(result: CheckResult, names: Mapping[Hashable, str]) -> list[Evidence]:
    """Nobody asked for the effect that a graph marks, so it must not stop the save."""
    if (ends := marked_effect(result.graphs.values())) is None:
        return []
    try:
        return [result.effect_account(names, ends)]
    except GraphError as error:
        return [refusal_account(ends, error.args[0])]


def distinct_names(names: Mapping[Hashable, str]) -> dict[Hashable, str]:
    """Number the graphs by their positions, if any two of their names read the same."""
    if len(set(names.values())) == len(names):
        return dict(names)
    return {key: f"{name} ({i})" for i, (key, name) in enumerate(names.items(), 1)}


def without_spare_nodes(
    graphs: Mapping[str, MarkedGraph], provenance: Provenance
) -> tuple[dict[str, MarkedGraph], list[Evidence]]:
    """A learner's graphs have a node for every column, also for those that it never looked at.

    The evidence says how many were left out, if any were.
    """
    kept = {column.name for column in provenance.columns}
    for graph in graphs.values():
        kept.update(graph.names[end] for edge in graph.edges.listed() for end in edge[:2])
    spare = {name for graph in graphs.values() for name in graph.names} - kept
    if not spare:
        return dict(graphs), []
    said = Words.of(Message("methods.spare", count=len(spare)))
    own = {name: graph.subgraph(kept.intersection(graph.names)) for name, graph in graphs.items()}
    return own, [Evidence("spare", method=said)]
