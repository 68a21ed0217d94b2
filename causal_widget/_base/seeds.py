"""Random numbers from a seed, which may be text such as a student number."""

import hashlib
import unicodedata
from typing import Any

import numpy as np

from .errors import graph_error


def generator(seed: Any) -> np.random.Generator:
    """Text gives the same in any case or width, and digits the same as their number."""
    if isinstance(seed, str):
        text = unicodedata.normalize("NFKC", seed).strip().casefold()
        digest = hashlib.sha256(text.encode("utf-8", "replace")).digest()
        seed = int(text) if text.isdecimal() and len(text) < 100 else int.from_bytes(digest)
    try:
        return np.random.default_rng(seed)
    except (TypeError, ValueError):
        raise graph_error("simulation.seed", value=repr(seed)) from None
