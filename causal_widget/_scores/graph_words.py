"""What a sentence calls a graph whose name would not read as one."""

import re

from .._base.messages import Message

# These are the names that graphs get when the user gives none.
_PLACEHOLDERS = ("graph", "first", "second", "reference", "estimate")


def is_number(name: str) -> bool:
    return bool(re.fullmatch(r"-?[\d.]+", name))


def called(name: str) -> str:
    """So "first" is "the first graph", "2" is "graph 2", and any other name is itself."""
    if name.casefold() in _PLACEHOLDERS:
        return Message(f"called.{name.casefold()}")
    return Message("called.number", name=name) if is_number(name) else name


def called_at_opening(name: str) -> str:
    """Only our own words get a capital, since a user's name stays as it is."""
    words = called(name)
    if words is name:
        return name
    assert isinstance(words, Message)
    return Message(words.key.replace("called.", "opening."), **words.values)
