"""Knowing a panel's cell again, after it is rerun or its kernel is restarted."""

import hashlib
import json
import os
import secrets
from collections import Counter

from IPython.core.getipython import get_ipython

from .screen.types import Owner

# How many panels the cell that is running has made.
_made: Counter[str] = Counter()


def owner() -> Owner:
    """For a panel that is being made. The keys are digests, since a saved notebook holds them."""
    shell = get_ipython()
    request = getattr(shell, "parent_header", None) or {}
    run, metadata = request.get("header", {}).get("msg_id", ""), request.get("metadata") or {}
    if run not in _made:
        _made.clear()
    _made[run] += 1
    cell = metadata.get("cellId") or (metadata.get("colab") or {}).get("cell_id")
    code = request.get("content", {}).get("code")
    is_voila = "VOILA_BASE_URL" in os.environ
    if is_voila:
        # Voilà runs the cells once and in order, for visitors who may share a browser.
        keys = [[code, getattr(shell, "execution_count", 0)]]
    else:
        # A notebook keeps its path when its kernel is shut down, and its kernel when it is renamed.
        path = os.environ.get("JPY_SESSION_NAME") or os.path.abspath("")
        app = getattr(getattr(shell, "kernel", None), "parent", None)
        places = filter(None, [path, getattr(app, "connection_file", None)])
        keys = [[os.environ.get("JUPYTERHUB_USER"), place, cell or code] for place in places]
    return {
        "panel": secrets.token_hex(8),
        "cells": [_digest([*key, _made[run]]) for key in keys],
        "perTab": is_voila or not cell,
    }


def _digest(parts: list[object]) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:32]
