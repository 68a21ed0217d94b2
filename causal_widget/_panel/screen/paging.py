"""Cutting a long table into pages."""

from .types import Pager

ROWS_PER_PAGE = 50


def page_of(total: int, page: int, size: int = ROWS_PER_PAGE) -> tuple[slice, Pager]:
    """The rows of the nearest page that exists, and what the pager shows."""
    pages = max(1, -(-total // size))
    page = min(page, pages - 1)
    start, stop = page * size, min(total, (page + 1) * size)
    label = f"{min(start + 1, total):,}–{stop:,} / {total:,}"
    return slice(start, stop), {"page": page, "pages": pages, "label": label}
