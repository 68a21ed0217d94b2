"""Random numbers from a seed, which may be text such as a student number."""

import hashlib
import unicodedata
from numbers import Integral
from typing import Any

import numpy as np

from .errors import graph_error


def generator(seed: Any) -> np.random.Generator:
    try:
        return np.random.default_rng(_of_text(seed) if isinstance(seed, str) else seed)
    except (TypeError, ValueError):
        raise graph_error("simulation.seed", value=repr(seed)) from None


def seed_number(seed: Any) -> int:
    """Return a whole number for any seed, from which parallel workers get streams of their own."""
    drawn = int(generator(seed).integers(2**63))  # which refuses a bad seed
    if isinstance(seed, str):
        return _of_text(seed)
    return int(seed) if isinstance(seed, Integral) else drawn


def _of_text(seed: str) -> int:
    """Text gives the same in any case or width, and digits the same as their number."""
    text = unicodedata.normalize("NFKC", seed).strip().casefold()
    digest = hashlib.sha256(text.encode("utf-8", "replace")).digest()
    return int(text) if text.isdecimal() and len(text) < 100 else int.from_bytes(digest)
