"""Bounds on what is read. They lie far above real use, and are checked before the work is done."""

from .._base.errors import graph_error
from .._base.messages import Message

LIMITS = {
    "bytes": 512 * 2**20,
    "nodes": 2_000_000,
    "edges": 10_000_000,
    "cells": 60_000_000,
    "columns": 6_000,
    "filled_cells": 40_000_000,
    # These formats take far more time or memory than a table of their size.
    "statements": 2_000_000,
    "gml_edges": 1_000_000,
    "text_bytes": 128 * 2**20,
    "json_bytes": 256 * 2**20,
    "sheet_rows": 1_048_576,
    "sheet_cells": 4_200_000,
    "nesting": 100,
    # What all of a saved panel may claim without listing it: unnamed nodes, and edits' histories.
    "saved_nodes": 20_000_000,
    "saved_edges": 100_000_000,
}
# Room for titles, headers and remarks, beside a line for each edge.
OTHER_LINES = 1000


def check_limit(what: str, count: int) -> None:
    if count > LIMITS[what]:
        raise graph_error("error.limit", what=Message(f"limit.{what}"), limit=LIMITS[what])


def count_lines(text: str) -> int:
    ends = text.count("\n") + ("\r" in text and text.count("\r") - text.count("\r\n"))
    return ends + (not text.endswith(("\n", "\r")))


def check_statements(text: str) -> None:
    """This guards the formats that are parsed word by word."""
    check_limit("text_bytes", len(text))
    arrows = text.count("->") + text.count("→")
    check_limit("statements", max(arrows, count_lines(text) - OTHER_LINES))
