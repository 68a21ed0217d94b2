"""Look-up in catalogue/, which holds every string shown to users in each language."""

from __future__ import annotations

import json
import tomllib
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any, Literal

LANGUAGES = ("en", "ja")


Severity = Literal["note", "warning"]


@cache
def _entries() -> dict[str, dict[str, Any]]:
    files = sorted(Path(__file__).with_name("catalogue").glob("*.toml"))
    return {
        f"{section}.{name}": entry
        for file in files
        for section, entries in tomllib.loads(file.read_text("utf-8")).items()
        for name, entry in entries.items()
    }


@cache
def catalogue() -> dict[str, dict[str, str]]:
    """Map "section.name" to its text by language."""
    return {
        key: {field: text for field, text in entry.items() if field not in ("severity", "quotes")}
        for key, entry in _entries().items()
    }


def quoting_blanks(key: str) -> Sequence[str]:
    """The blanks of a note that quote text of a file which is no part of its graph."""
    blanks: Sequence[str] = _entries().get(key, {}).get("quotes", ())
    return blanks


def say(key: str, lang: str, /, **values: object) -> str:
    """The entry `key` in `lang`, with its blanks filled."""
    if not values:
        return catalogue()[key][lang]
    return catalogue()[key][lang].format_map(
        {name: translate(v, lang) if isinstance(v, Message) else v for name, v in values.items()}
    )


class Message(str):
    """An English sentence that remembers its catalogue entry, so it can be shown translated."""

    key: str
    values: dict[str, Any]
    severity: Severity

    def __new__(cls, key: str, /, **values: object) -> Message:
        return worded_as(say(key, "en", **values), key, values)


def is_warning(note: object) -> bool:
    """Whether a note is an assumption that could change a score."""
    return isinstance(note, Message) and note.severity == "warning"


def worded_as(
    english: str, key: str, values: dict[str, Any], severity: Severity | None = None
) -> Message:
    if severity is None:
        inherited = "warning" if is_warning(values.get("what")) else "note"
        severity = _entries().get(key, {}).get("severity", inherited)
    message = str.__new__(Message, english)
    message.key, message.values, message.severity = key, values, severity
    return message


def translate(text: str, lang: str) -> str:
    """A message in `lang`; any other text as it is."""
    if isinstance(text, Message) and lang != "en":
        try:
            return say(text.key, lang, **text.values)
        except KeyError:  # pickled by a release whose catalogue had other entries
            pass
    return str(text)


def at(place: str, what: str) -> Message:
    """Put a file, graph, line or cell in front of a message."""
    if isinstance(what, Message) and what.key == "place.at":
        place = Message("place.within", outer=place, inner=what.values["place"])
        what = what.values["what"]
    return Message("place.at", place=place, what=what)


def quote(value: object) -> str:
    """A user's value, quoted, on one line and of bounded length."""
    text = str(value)
    return json.dumps(text if len(text) <= 60 else text[:57] + "…", ensure_ascii=False)


def listing(values: Sequence[object], most: int = 6) -> str:
    """The first few values, quoted."""
    shown = ", ".join(quote(value) for value in values[:most])
    return shown if len(values) <= most else f"{shown}, … ({len(values):,})"
