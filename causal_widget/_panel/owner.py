"""The cell that a panel belongs to, by which the browser finds its recovery copies again."""

import hashlib
import json
import os
import secrets
from collections import Counter, defaultdict
from pathlib import Path
from typing import TypedDict
from urllib.parse import urlsplit
from urllib.request import url2pathname

from IPython.core.getipython import get_ipython

_VS_CODE = "vscode-notebook-cell:"

# How many panels the cell that is running has made.
_made: Counter[str] = Counter()
# The ids of the cells in VS Code that have made a panel, by their code, in the order of running.
_cells_by_code: defaultdict[str, list[str]] = defaultdict(list)

_Key = list[object]


class Owner(TypedDict):
    """A panel stores its copy under `cells`, and is offered those under `cells` or `formerly`."""

    panel: str
    cells: list[str]
    formerly: list[str]
    # The cell alone. A browser that knows the notebook's present name makes one more key of both.
    cell: str
    # Whether only this tab counts, since the next may be another person's.
    perTab: bool


def owner() -> Owner:
    """The owner of a panel that is being made. Its keys are digests, as a notebook saves them."""
    shell = get_ipython()
    request = getattr(shell, "parent_header", None) or {}
    run, metadata = request.get("header", {}).get("msg_id", ""), request.get("metadata") or {}
    if run not in _made:
        _made.clear()
    _made[run] += 1
    cell = metadata.get("cellId") or (metadata.get("colab") or {}).get("cell_id")
    code = request.get("content", {}).get("code")
    app = getattr(getattr(shell, "kernel", None), "parent", None)
    kernel = getattr(app, "connection_file", None)
    is_voila = "VOILA_BASE_URL" in os.environ
    is_by_position = str(cell).startswith(_VS_CODE)
    keys: list[_Key]
    formerly: list[_Key] = []
    if is_voila:
        # Voilà runs the cells once and in order, for visitors who may share a browser.
        keys = [[code, getattr(shell, "execution_count", 0)]]
    elif is_by_position:
        keys, formerly = _in_vs_code(str(cell), code or "", kernel)
    else:
        # A notebook keeps its path when its kernel is shut down, and its kernel when it is renamed.
        path = os.environ.get("JPY_SESSION_NAME") or os.path.abspath("")
        keys = [[place, cell or code] for place in (path, kernel) if place]
    return {
        "panel": secrets.token_hex(8),
        "cells": [_digest(key, _made[run]) for key in keys],
        "formerly": [_digest(key, _made[run]) for key in formerly],
        "cell": _digest(keys[0] if is_by_position else [cell or code], _made[run]),
        "perTab": is_voila or not cell,
    }


def _in_vs_code(cell: str, code: str, kernel: str | None) -> tuple[list[_Key], list[_Key]]:
    """The keys of a cell, and those that it had before its notebook was first saved.

    VS Code numbers the cells afresh whenever a notebook is opened, so an id may come to mean
    another cell. A cell is therefore known by its code.
    """
    address = urlsplit(cell)
    if cell not in _cells_by_code[code]:
        _cells_by_code[code].append(cell)
    identity: _Key = [code, _cells_by_code[code].index(cell)]
    identities = [[*identity, address.fragment]]
    if _copies_in(address.path, code) < 2:  # with a twin, it has to be in the same place too
        identities.append(identity)
    # A notebook that has never been saved has a bare name, such as Untitled-1.ipynb.
    notebook = address.path if address.path.startswith("/") else None
    keys = [[notebook, *each] for each in identities]
    # VS Code's own kernel ends with the notebook, so there an id outlasts an edit of the code.
    if kernel and "JPY_SESSION_NAME" not in os.environ:
        keys.append([kernel, cell])
    return keys, [[None, *each] for each in identities]


def _copies_in(path: str, code: str) -> int:
    """How many cells of the saved notebook have this code, or 0 if it cannot be read."""
    try:
        cells = json.loads(Path(url2pathname(path)).read_bytes())["cells"]
    except (OSError, ValueError, KeyError):
        return 0
    return sum("".join(cell["source"]).splitlines() == code.splitlines() for cell in cells)


def _digest(key: _Key, number: int) -> str:
    """`number` tells the panels of one cell apart."""
    parts = [os.environ.get("JUPYTERHUB_USER"), *key, number]
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:32]
