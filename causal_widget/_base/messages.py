"""The text that users see: its look-up in catalogue/, and the form in which it may be shared."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from string import Formatter
from typing import Any, Literal

from .quotation import in_japanese
from .quotation import listing as listing
from .quotation import quote as quote

LANGUAGES = ("en", "ja")


ASKS_FOR_CODE = re.compile(r"[a-z]=|\w\(\)|Graph\.[a-z]|as_graph")
_SENTENCE_END = re.compile(r"(?<=。)|(?<=\.)(?= [A-Z{]| \w+=|\{)")
Severity = Literal["note", "warning"]

# An error can quote any cell, so it keeps only the blanks that are known to hold other things:
# places, options, and the names of graphs and of their nodes.
_HARMLESS_IN_ERRORS = frozenset(
    [
        "place",
        "what",
        "path",
        "cell",
        "format",
        "accepted",
        "candidates",
        "convention",
        "encoding",
        "level",
        "shape",
        "kind",
        "value",
        "a",
        "b",
        "a_names",
        "b_names",
    ]
)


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
        key: {lang: entry[lang] for lang in LANGUAGES if lang in entry}
        for key, entry in _entries().items()
    }


def control_of(key: str) -> str | None:
    """Return the control that an entry tells the user to go to, if it names one."""
    control: str | None = _entries().get(key, {}).get("control")
    return control


def quoting_blanks(key: str) -> Sequence[str]:
    """The blanks of a note that quote text of a file which is no part of its graph."""
    blanks: Sequence[str] = _entries().get(key, {}).get("quotes", ())
    return blanks


def say(key: str, lang: str, /, **values: object) -> str:
    """The entry `key` in `lang`, with its blanks filled."""
    if not values:
        return catalogue()[key][lang]
    said = {name: translate(v, lang) if isinstance(v, Message) else v for name, v in values.items()}
    return _filled(catalogue()[key][lang], said, lang)


def _filled(template: str, values: dict[str, Any], lang: str) -> str:
    return in_japanese(template, values) if lang == "ja" else template.format_map(values)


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


def at(location: str, what: str) -> Message:
    """Put a file, graph, line or cell in front of a message."""
    if isinstance(what, Message) and what.key == "place.at":
        location = Message("place.within", outer=location, inner=what.values["place"])
        what = what.values["what"]
    return Message("place.at", place=location, what=what)


def for_reader(text: str, lang: str) -> str:
    """Leave out the sentences that say what to pass, which are no use in a saved file."""
    if not isinstance(text := shareable(text), Message) or text.key not in catalogue():
        return translate(text, lang)
    whole = catalogue().get(f"for_reader.{text.key}", catalogue()[text.key])[lang]
    kept = "".join(s for s in _SENTENCE_END.split(whole) if not ASKS_FOR_CODE.search(s))
    values = {
        n: for_reader(v, lang) if isinstance(v, Message) else v for n, v in text.values.items()
    }
    try:
        return _filled(kept or whole, values, lang).strip()
    except KeyError:  # pickled by a release that worded it otherwise
        return str(text)


def shareable(text: str) -> str:
    """The same message, with "[omitted]" for each quotation of a file."""
    if not isinstance(text, Message) or text.key not in catalogue():
        return text
    blanks = {name for _, name, _, _ in Formatter().parse(catalogue()[text.key]["en"]) if name}
    if not blanks <= text.values.keys():  # pickled by a release that worded it otherwise
        return text
    # What an earlier release quoted may be among the values, though it has no blank any more.
    values = {name: _shared(text.key, name, text.values[name]) for name in sorted(blanks)}
    is_same = all(values.get(name) is value for name, value in text.values.items())
    return text if is_same else Message(text.key, **values)


def _shared(key: str, blank: str, value: object) -> object:
    key = key.removeprefix("in_panel.")
    if isinstance(value, Message):
        if blank in quoting_blanks(key) and value.values:  # a sentence around the quotations
            return Message(value.key, **dict.fromkeys(value.values, Message("place.omitted")))
        return shareable(value)
    if not (isinstance(value, str) and value):
        return value
    is_error = key.startswith("error.")
    is_quoted = blank not in _HARMLESS_IN_ERRORS if is_error else blank in quoting_blanks(key)
    return Message("place.omitted") if is_quoted else value
