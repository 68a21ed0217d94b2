"""Messages as they may be shared: without what they quote from a user's file."""

from string import Formatter

from .messages import Message, catalogue, quoting_blanks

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
    if isinstance(value, Message):
        return shareable(value)
    if not (isinstance(value, str) and value):
        return value
    key = key.removeprefix("in_panel.")
    is_error = key.startswith("error.")
    is_quoted = blank not in _HARMLESS_IN_ERRORS if is_error else blank in quoting_blanks(key)
    return Message("place.omitted") if is_quoted else value
