"""The causal-widget command."""

import argparse
import json
import os
import re
import sys
import warnings
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NoReturn

from ._api.documents import checked_dossier, distinct_names, pictured
from ._base.errors import GraphError, GraphWarning, graph_error
from ._base.file_output import extension
from ._base.messages import LANGUAGES, Message, quote, say, translate
from ._base.notes import graph_called, merged
from ._drawing import export, terminal
from ._drawing.page_fit import FigureOptions
from ._drawing.view import VIEWS, ViewOptions
from ._graph.hidden_nodes import check_hidden
from ._graph.levels import LEVELS
from ._graph.marks import CONVENTIONS
from ._graph.model import MarkedGraph
from ._inputs.conventions import MUTUALS
from ._inputs.files import file_name
from ._inputs.formats import FORMATS
from ._inputs.raw import ParseOptions
from ._inputs.sources import Parsed, ReadingOptions, graphs_in, stem
from ._scores.adjustment import adjustment
from ._scores.evidence import Evidence, without_nan
from ._scores.registry import chosen_scores
from ._scores.scorecard import Scorecard
from ._scores.tables import (
    LEADERBOARD_SCORES,
    SYMMETRIC_SCORES,
    class_scores,
    named_graphs,
    score_against,
)
from ._stats.accounts.effect import adjustment_account
from ._stats.check import CheckResult
from ._stats.data_table import DataTable
from ._stats.learning.columns import columns_of_graphs
from ._stats.learning.search import METHODS, Search, learned
from ._stats.table_options import TableOptions

_PROGRAM = "causal-widget"
_SIDES = {"reference": "the reference", "estimate": "the estimates"}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{_PROGRAM}: {message} (see --help)\n")


def _parser() -> argparse.ArgumentParser:
    # Without abbreviations, a new flag cannot break a script that shortened an old one.
    parser = _Parser(_PROGRAM, description="Compare causal graphs.", allow_abbrev=False)
    add = parser.add_argument
    add(
        "reference",
        metavar="REFERENCE",
        nargs="?",
        help="the graph that counts as true, or a saved comparison",
    )
    add("estimates", metavar="ESTIMATE", nargs="*", help="a graph to score against it")
    add("--json", action="store_true", help="print a list with one flat object per estimate")
    add("--out", metavar="FILE", help="also save .svg, .pdf, .png, .html, .csv or .json")
    add("--title", metavar="TEXT", help="the title of an .html document")
    add("--level", choices=LEVELS, default="exact", help="what is compared (default: exact)")
    add("--scores", metavar="A,B", help="the scores to print, such as shd,f1,sid")
    add(
        "--nodes",
        metavar="A,B",
        help="names for graphs that have none, or the columns to --learn from",
    )
    add("--latent", metavar="A,B", help="the hidden nodes, which level pag leaves out")
    add("--names", metavar="A,B", help="what to call the graphs, one name for each")
    add("--data", metavar="FILE", help="a CSV or Excel table to check every graph against")
    add("--effect", metavar="X,Y", help="the effect of X on Y: its estimate, or what to adjust for")
    add("--learn", metavar="A,B", help=f"learn graphs from the table too: {', '.join(METHODS)}")
    add("--categories", metavar="A,B", help="the table's columns whose numbers are codes")
    add(
        "--missing", metavar="A,B", help='its values for no answer, or "" for none: --missing=-9,99'
    )
    add("--clusters", metavar="COLUMN", help="its column that names each row's person or series")
    add("--no-truth", action="store_true", help="neither graph is the true one")
    for option, choices, meaning in (
        ("convention", CONVENTIONS, "what a matrix's cells mean"),
        ("mutual", MUTUALS, "what two opposite arcs mean"),
    ):
        add(f"--{option}", choices=choices, metavar="NAME", help=f"{meaning}: {', '.join(choices)}")
        for side, whose in _SIDES.items():
            add(f"--{side}-{option}", choices=choices, metavar="NAME", help=f"for {whose} alone")
    add("--format", choices=FORMATS, metavar="NAME", help=f"of all files: {', '.join(FORMATS)}")
    for option, value, meaning in (
        ("encoding", "NAME", "of text files, such as cp932"),
        ("weight", "COLUMN", "the column that weighs the edges, or False for none"),
        ("sheet", "NAME", "the sheet of a workbook"),
    ):
        add(f"--{option}", metavar=value, help=meaning)
        for side, whose in _SIDES.items():
            add(f"--{side}-{option}", metavar=value, help=f"for {whose} alone")
    add("--view", choices=VIEWS, default="side_by_side", help="how --out draws the graphs")
    add("--lang", choices=LANGUAGES, default="en", help="the language of notes, errors and --out")
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    arguments = _parser().parse_intermixed_args(argv)
    if hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        # Each warning is printed once, as a note.
        with warnings.catch_warnings(action="ignore", category=GraphWarning):
            _run(arguments)
    except GraphError as error:
        _tell(translate(error.args[0], arguments.lang))
        return 2
    except BrokenPipeError:  # as after `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        _tell(f"{error.filename}: {error.strerror}")
        return 2
    except KeyboardInterrupt:
        return 130
    return 0


def _run(arguments: argparse.Namespace) -> None:
    sources = _sources(arguments)
    if arguments.out:
        _check_out(arguments, len(sources))
    usual = SYMMETRIC_SCORES if arguments.no_truth else LEADERBOARD_SCORES
    scores = chosen_scores(_split(arguments.scores) or (None if arguments.json else usual))
    asked, graphs = [score.name for score in scores], _graphs(arguments, sources)
    level = LEVELS[arguments.level]
    checked = _checked(arguments, graphs) if arguments.data else None
    fits = [checked.fits[name] for name, _ in graphs] if checked else []
    graphs = [(name, checked.graphs[name]) for name, _ in graphs] if checked else graphs
    if not arguments.scores:
        scores += class_scores(((graphs[0][1], graph) for _, graph in graphs[1:]), level)
    reference, *estimates = named_graphs(graphs, level)
    board = list(score_against(reference, estimates, scores, level, truth=not arguments.no_truth))
    cards = [row.checked() for row in board]
    effects = _effects(arguments, checked, cards)
    if arguments.out:
        _save(arguments, dict(graphs), checked)
    caveats = [note for card in cards for note in card.caveats(asked)]
    for note in merged([*(note for card in cards for note in card.pair.notes), *caveats]):
        _note(note, arguments.lang)
    if arguments.json:
        rows: list[dict[str, object]] = [
            {"name": card.pair.titles.estimate} | {s.name: card.value(s.name) for s in scores}
            for card in cards
        ]
        if fits:  # the reference has a fit too
            first: dict[str, object] = {"name": graphs[0][0]}
            rows = [
                {**row, **fit.figures, "error": fit.error}
                for row, fit in zip([first, *rows], fits, strict=True)
            ]
        for row in rows:
            row |= {"effect": effects[str(row["name"])].data} if row["name"] in effects else {}
        print(json.dumps([without_nan(row) for row in rows], indent=1, allow_nan=False))
    else:
        if fits:
            terminal.print_fits([name for name, _ in graphs], fits, arguments.lang)
            print(end="\n" if board else "")
        if board:
            terminal.print_tables(board, scores)
        terminal.print_effects(effects, arguments.lang)
    sys.stdout.flush()


def _sources(arguments: argparse.Namespace) -> list[tuple[str, Any]]:
    """List the graphs that are given and then those that are learned, each with its name."""
    if arguments.learn and not arguments.data:
        _parser().error("--learn needs a table: --data FILE")
    if not (arguments.reference or arguments.learn):
        _parser().error("the following arguments are required: REFERENCE")
    if arguments.effect is not None and len(_split(arguments.effect) or ()) != 2:
        _parser().error("--effect needs an exposure and an outcome: --effect X,Y")
    sources = _named(arguments, list(filter(None, [arguments.reference, *arguments.estimates])))
    if arguments.learn:
        arguments.no_truth |= not sources
        sources += _learned(arguments, sources)
    if len(sources) < 2 and not _is_document(arguments) and (arguments.out or not arguments.data):
        _parser().error("the following arguments are required: ESTIMATE")
    if names := _split(arguments.names):
        if len(set(names)) != len(names) or len(names) != len(sources) or not all(names):
            _parser().error(f"--names needs {len(sources)} different names, one for each graph")
        sources = [(name, source) for name, (_, source) in zip(names, sources, strict=True)]
    return sources


def _is_document(arguments: argparse.Namespace) -> bool:
    return Path(arguments.out or "").suffix.lower() == ".html"


def _check_out(arguments: argparse.Namespace, graphs: int) -> None:
    out, read = Path(arguments.out), (arguments.reference, *arguments.estimates, arguments.data)
    if extension(arguments.out, export.EXTENSIONS) != ".html" and graphs > 2:
        raise graph_error("error.one_comparison", path=quote(out.name))
    if any(Path(source).resolve() == out.resolve() for source in read if source):
        raise graph_error("error.overwrites_input", path=quote(arguments.out))


def _split(listed: str | None) -> list[str] | None:
    return None if listed is None else [item.strip() for item in listed.split(",")]


def _named(arguments: argparse.Namespace, given: Sequence[str]) -> list[tuple[str, Parsed]]:
    """Each source with its name. A table of runs or a saved comparison stands for its graphs."""
    stems = [stem(source) for source in given]
    named: list[tuple[str, Parsed]] = []
    for own, source in zip(stems, given, strict=True):
        name = own if own and stems.count(own) == 1 else source
        prefix = f"{name}: " if len(given) > 1 else ""
        parsing = _parsing(arguments, "estimate" if named else "reference")
        parts = graphs_in(source, graph_called(name), arguments.format, parsing)
        named += [(prefix + part if part else name, graph) for part, graph in parts.items()]
    return named


def _parsing(arguments: argparse.Namespace, side: str) -> ParseOptions:
    encoding, weight, sheet = (
        getattr(arguments, f"{side}_{option}") or getattr(arguments, option)
        for option in ("encoding", "weight", "sheet")
    )
    return ParseOptions(encoding, False if weight in ("False", "false") else weight, sheet)


def _graphs(
    arguments: argparse.Namespace, sources: Sequence[tuple[str, Parsed]]
) -> list[tuple[str, MarkedGraph]]:
    def per_side(option: str) -> str | list[str | None] | None:
        both: str | None = getattr(arguments, option)
        sides = [getattr(arguments, f"{side}_{option}") for side in _SIDES]
        return [side or both for side in sides] if any(sides) else both

    nodes, latent = _split(arguments.nodes), _split(arguments.latent)
    options = ReadingOptions.checked(
        nodes, per_side("convention"), per_side("mutual"), None, latent
    )
    graphs = [
        (name, options.graph(source, name, graph_called(name), is_reference=i == 0))
        for i, (name, source) in enumerate(sources)
    ]
    check_hidden(options.latent, [graph for _, graph in graphs])
    return graphs


def _table(arguments: argparse.Namespace, graphs: Sequence[MarkedGraph]) -> DataTable:
    missing = None if arguments.missing is None else _split(arguments.missing) or ()
    options = TableOptions.checked(_split(arguments.categories), missing, arguments.clusters)
    return DataTable.of(Path(arguments.data), None, graphs, options)


def _learned(
    arguments: argparse.Namespace, sources: Sequence[tuple[str, Parsed]]
) -> list[tuple[str, Any]]:
    """Learn from the columns of --nodes, or else those that the other graphs have, or else all."""
    searches = [Search.checked(name) for name in dict.fromkeys(_split(arguments.learn) or ())]
    graphs = [graph for _, graph in _graphs(arguments, sources)]
    table = _table(arguments, graphs)
    asked = _split(arguments.nodes) or columns_of_graphs(table, graphs) or None
    if asked and not arguments.nodes and len(asked) < table.nodes.count:
        _note(Message("learning.columns_of_graphs", count=len(asked)), arguments.lang)
    try:  # every method must be able to take the table before any of them starts
        prepared = [(search, search.prepare(table, asked)) for search in searches]
    except GraphError as error:
        raise graph_error("learning.choose_columns", what=error.args[0]) from error
    taken = dict(sources)
    return [
        (
            f"{search.title} (2)" if search.title in taken else search.title,
            learned(search, table, preparation)[0],
        )
        for search, preparation in prepared
    ]


def _checked(
    arguments: argparse.Namespace, graphs: Sequence[tuple[str, MarkedGraph]]
) -> CheckResult:
    """Its graphs are named by the table's columns where they had no names."""
    table = _table(arguments, [graph for _, graph in graphs])
    by_name: dict[Hashable, MarkedGraph] = dict(graphs)
    result = CheckResult.unfitted(by_name, table, LEVELS[arguments.level]).fitted()
    for note in result.table_notes:
        _note(note, arguments.lang)
    return result


def _effects(
    arguments: argparse.Namespace, checked: CheckResult | None, cards: Sequence[Scorecard]
) -> dict[str, Evidence]:
    """Give each graph's estimate, or without data the verdict on each estimate's adjustment."""
    if not (question := _split(arguments.effect)):
        return {}
    if checked:
        return {str(key): checked.effect_account({key: str(key)}, question) for key in checked.fits}
    pairs = (card.pair for card in cards)
    return {p.titles.estimate: adjustment_account(p, adjustment(p, *question)) for p in pairs}


def _save(
    arguments: argparse.Namespace, graphs: Mapping[str, MarkedGraph], checked: CheckResult | None
) -> None:
    names = distinct_names(
        {
            name: _without_folder(arguments, name) if _is_document(arguments) else name
            for name in graphs
        }
    )
    options, truth = ViewOptions(arguments.view, lang=arguments.lang), not arguments.no_truth
    question = _split(arguments.effect)
    if checked:
        dossier = checked_dossier(checked, names, question, options, truth=truth)
    else:
        named = {names[name]: graph for name, graph in graphs.items()}
        dossier = pictured(named, LEVELS[arguments.level], options, lambda *_: (), truth=truth)
        if question:
            pair = dossier.offered[0].pair
            dossier = replace(
                dossier, evidence=[adjustment_account(pair, adjustment(pair, *question))]
            )
    opening = FigureOptions(dossier.offered[0])
    export.save(arguments.out, opening, replace(dossier, title=arguments.title))


def _without_folder(arguments: argparse.Namespace, name: str) -> str:
    """Files of one name are called by their paths, which a document must not hold."""
    for source in filter(None, [arguments.reference, *arguments.estimates]):
        if name == source or name.startswith(f"{source}: "):
            return (file_name(source) or source) + name.removeprefix(source)
    return name


def _note(note: str, lang: str) -> None:
    _tell(f"{say('term.note', lang)}: {translate(note, lang)}")


def _tell(message: str) -> None:
    message = re.sub(
        r"(?<=[ （])(nodes|convention|mutual|format|encoding|weight|sheet|latent|level)=(?!…)",
        r"--\1=",
        message,
    )
    print(f"{_PROGRAM}: {terminal.printable(message)}", file=sys.stderr)
