"""Libraries that are slow to import, and so are imported when they are first used."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

__all__ = ["pd", "special"]


class _LazyModule:
    def __init__(self, name: str) -> None:
        self._name = name

    def __getattr__(self, attribute: str) -> Any:
        vars(self)[attribute] = found = getattr(import_module(self._name), attribute)
        return found


if TYPE_CHECKING:
    import pandas as pd
    from scipy import special
else:
    pd, special = _LazyModule("pandas"), _LazyModule("scipy.special")
