"""Bounds on what is read. They lie far above real use, and are checked before the work is done."""

import re

from .._base.errors import refusal
from .._base.messages import Message

LIMITS = {
    "bytes": 512 * 2**20,
    "nodes": 2_000_000,
    "edges": 20_000_000,
    "cells": 100_000_000,
    "sheet_rows": 1_048_576,
    "nesting": 100,
    # What all of a saved panel may claim without listing it: unnamed nodes, and edits' histories.
    "saved_nodes": 20_000_000,
    "saved_edges": 100_000_000,
}


def check_limit(what: str, count: int) -> None:
    if count > LIMITS[what]:
        raise refusal("error.limit", what=Message(f"limit.{what}"), limit=LIMITS[what])


def check_nesting(text: str, opening: str, closing: str) -> None:
    """Bound the depth of brackets in text from which strings and comments have been removed."""
    depth = 0
    for bracket in re.findall(f"[{re.escape(opening + closing)}]", text):
        depth += 1 if bracket == opening else -1
        check_limit("nesting", depth)
