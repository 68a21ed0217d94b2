"""The parts of the panel's messages that every tool uses. js/src/generated.ts is generated from
these, and from the types in the other modules.
"""

from typing import Any, Literal, NewType, NotRequired, TypedDict

# One of the actions, with its arguments, as the browser sends it.
Action = NewType("Action", dict[str, Any])

Severity = Literal["error", "warning", "info", "note"]
ROWS_PER_PAGE = 50


class Fix(TypedDict):
    label: str
    action: Action


class Notice(TypedDict):
    """Notes fold into a count. Of the others, errors are in sight, or else the gravest one."""

    text: str
    severity: Severity
    fixes: list[Fix]
    # Small print.
    detail: NotRequired[str]
    # It is never folded, since it is an answer or its button cannot wait.
    pinned: NotRequired[bool]


class Option(TypedDict):
    value: str
    label: str


class Pager(TypedDict):
    page: int
    pages: int
    label: str


def page_of(total: int, page: int, size: int = ROWS_PER_PAGE) -> tuple[slice, Pager]:
    """The rows of the nearest page that exists, and what the pager shows."""
    pages = max(1, -(-total // size))
    page = min(page, pages - 1)
    start, stop = page * size, min(total, (page + 1) * size)
    label = f"{min(start + 1, total):,}–{stop:,} / {total:,}"
    return slice(start, stop), {"page": page, "pages": pages, "label": label}
