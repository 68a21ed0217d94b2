"""What a matrix's corner cell and axis titles say about its direction."""

import re
from collections.abc import Iterable

from ..._base.errors import graph_error
from ..._base.messages import Message, listing
from ..._graph.nodes import fold

_CAUSE = "from|sources?|src|causes?|parents?|regulators?|predictors?|原因|要因|始点|親|説明変数"
_EFFECT = "to|targets?|dst|effects?|child(?:ren)?|responses?|outcomes?|結果|終点|子|目的変数"
_ROLE = re.compile(rf"(?<![a-z])(?:({_CAUSE})|({_EFFECT}))(?![a-z])")
_AXIS = re.compile(r"((?<![a-z])rows?(?![a-z])|[行縦↓])|((?<![a-z])col(?:umn)?s?(?![a-z])|[列横→])")
# Alone in the corner, these may as well say what the cells or the variables are.
_VAGUE = ("target", "effect", "outcome", "結果")
_FILLER = re.compile(
    r"\b(?:are|is|in|the|and)\b|[はが]|variables?|nodes?|genes?|変数|ノード|側|[\W_]"
)


def direction_notes(
    *, corner: str = "", rows: str = "", columns: str = "", titles: Iterable[str] = ()
) -> list[str]:
    """A note that says what the rows are, if a title does. `interpret` goes by that note."""
    # A title over the whole table must say which axis it means, in words or as a corner does.
    whole = [
        (title, True)
        for title in titles
        if _AXIS.search(fold(title).replace("→", "")) or "\\" in fold(title)
    ]
    said = [
        (title, is_cause)
        for title, on_rows in ((corner, True), (rows, True), (columns, False), *whole)
        if (is_cause := _rows_are_causes(fold(title), on_rows)) is not None
    ]
    readings, shown = {is_cause for _, is_cause in said}, listing([title for title, _ in said])
    if len(readings) > 1:
        raise graph_error("error.axis_titles", titles=shown)
    if said == [(corner, False)] and fold(corner).removesuffix("s") in _VAGUE:
        return [Message("warning.corner", titles=shown)]
    key = "note.rows_are_causes" if True in readings else "note.rows_are_effects"
    return [Message(key, titles=shown)] if said else []


def _rows_are_causes(title: str, on_rows: bool) -> bool | None:
    roles, axes = _ROLE.findall(title), _AXIS.findall(title)
    if len(roles) not in (1, 2) or _FILLER.sub("", _AXIS.sub("", _ROLE.sub("", title))):
        return None
    if len(roles) == 2 and bool(roles[0][0]) == bool(roles[1][0]):
        return None
    # "to\from" names the rows first, unless each word says which axis it is on.
    if len(axes) == len(roles):
        on_rows = bool(axes[0][0])
    return bool(roles[0][0]) == on_rows
