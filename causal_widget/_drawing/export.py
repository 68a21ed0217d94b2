"""Saving a comparison, by the extension of the file."""

import json
import os
from collections.abc import Iterable
from typing import Any

from .._base.errors import check_option
from .._base.messages import LANGUAGES
from .._base.saving import extension, write_whole
from .._base.spreadsheet import protect, to_csv
from .._scores.matchup import Matchup
from .._scores.registry import SCORES
from .figure import to_svg
from .report import compute_costly, is_quick, to_html
from .scene import VIEWS, Picture, View

__all__ = ["EXTENSIONS", "content", "picture", "save", "to_svg"]

EXTENSIONS = (".svg", ".html", ".csv", ".json")
JSON_FORMAT_VERSION = 1


def picture(
    matchup: Matchup, view: str = "side_by_side", highlight: bool = True, lang: str = "en"
) -> Picture:
    check_option("view", view, VIEWS)
    check_option("lang", lang, LANGUAGES)
    return Picture(matchup, View(view, bool(highlight), lang))


def save(
    path: str | os.PathLike[str], current: Picture, pages: Iterable[Picture] | None = None
) -> None:
    write_whole(path, content(extension(path, EXTENSIONS), current, pages))


def content(suffix: str, current: Picture, pages: Iterable[Picture] | None = None) -> str:
    """`pages`, which include `current`, are what a report's picker offers."""
    if suffix == ".svg":
        return to_svg(current) + "\n"
    if suffix == ".html":
        return to_html([current] if pages is None else pages, current)
    table = {name: column.tolist() for name, column in current.matchup.table().items()}
    if suffix == ".json":
        return _json(current.matchup, table)
    for end in ("source", "target"):
        table[end] = list(map(protect, table[end]))
    return to_csv(list(table), zip(*table.values(), strict=True))


def strict(values: dict[str, Any]) -> dict[str, Any]:
    """NaN, which JSON lacks, as None."""
    return {name: value if value == value else None for name, value in values.items()}


def _json(matchup: Matchup, table: dict[str, list[Any]]) -> str:
    if is_quick(matchup):
        compute_costly(matchup)
    known = [s for s in SCORES.values() if not s.costly or s.name in matchup.costly]
    document = {
        "format": "causal_widget.comparison",
        "format_version": JSON_FORMAT_VERSION,
        "reference": matchup.names[0],
        "estimate": matchup.names[1],
        "level": matchup.level,
        "nodes": matchup.nodes,
        "scores": strict({score.name: score.outcome(matchup).value for score in known}),
        "edges": [
            strict(dict(zip(table, row, strict=True))) for row in zip(*table.values(), strict=True)
        ],
        "notes": matchup.notes,
    }
    return json.dumps(document, ensure_ascii=False, allow_nan=False, indent=1) + "\n"
