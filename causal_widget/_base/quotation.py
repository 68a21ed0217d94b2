"""Names in quotation marks, and how a Japanese sentence holds them."""

import json
import re
from collections.abc import Mapping, Sequence
from string import Formatter

_NAME = r'"(?:[^"\\]|\\.)*"'
_NAMES = re.compile(rf"{_NAME}(?:(?:, | ~ ){_NAME})*(?:, … \([\d,]+\))?")
_PART = re.compile(rf"(?P<name>{_NAME})|, … \((?P<count>[\d,]+)\)|, | ~ ")
_JAPANESE = re.compile(r"[\u3001-\u30ff\u4e00-\u9fff\uff01-\uff9f]")


class Quoted(str):
    """Names whose quotation marks are ours, and so may be written as a language writes them."""


def quote(value: object) -> str:
    """A user's value, quoted, on one line and of bounded length."""
    text = str(value)
    return Quoted(json.dumps(text if len(text) <= 60 else text[:57] + "…", ensure_ascii=False))


def listing(values: Sequence[object], most: int = 6) -> str:
    shown = ", ".join(quote(value) for value in values[:most])
    return Quoted(shown if len(values) <= most else f"{shown}, … ({len(values):,})")


def recognised(value: object) -> object:
    """Mark a text as quoted again, after it has been stored or joined as a plain one."""
    is_quoted = type(value) is str and _NAMES.fullmatch(value)
    return Quoted(value) if is_quoted else value


def in_japanese(template: str, values: Mapping[str, object]) -> str:
    """Fill the blanks. The space that sets off a Latin word goes where there is no such word."""
    text, value = "", ""
    for words, blank, spec, _ in Formatter().parse(template):
        if words.startswith(" ") and _needs_no_space(value[-1:], words[1:2]):
            words = words[1:]
        value = "" if blank is None else _written(values[blank], spec or "")
        if words.endswith(" ") and _needs_no_space((text + words)[-2:-1], value[:1]):
            words = words[:-1]
        text += words + value
    return text


def _needs_no_space(before: str, after: str) -> bool:
    return before == "」" or after == "「" or all(map(_JAPANESE.match, (before, after)))


def _written(value: object, spec: str) -> str:
    return _PART.sub(_bracketed, value) if isinstance(value, Quoted) else format(value, spec)


def _bracketed(part: re.Match[str]) -> str:
    if part["name"]:
        return "「" + re.sub(r'\\(["\\])', r"\1", part["name"][1:-1]) + "」"
    if part["count"]:
        return f"など（全 {part['count']} 件）"
    return "、" if part[0] == ", " else "と"
