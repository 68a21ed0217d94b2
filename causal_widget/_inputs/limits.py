"""Bounds on what is read. They lie far above real use, and are checked before the work is done."""

from .._base.errors import refusal
from .._base.messages import Message

LIMITS = {
    "bytes": 512 * 2**20,
    "nodes": 2_000_000,
    "edges": 20_000_000,
    "cells": 100_000_000,
    "filled_cells": 40_000_000,
    # These formats are parsed into objects that take far more than their text.
    "dot_edges": 18_000_000,
    "json_bytes": 256 * 2**20,
    "sheet_rows": 1_048_576,
    "nesting": 100,
    # What all of a saved panel may claim without listing it: unnamed nodes, and edits' histories.
    "saved_nodes": 20_000_000,
    "saved_edges": 100_000_000,
}


def check_limit(what: str, count: int) -> None:
    if count > LIMITS[what]:
        raise refusal("error.limit", what=Message(f"limit.{what}"), limit=LIMITS[what])
