"""The types that every layer uses."""

from collections.abc import Mapping
from typing import Any, Generic, TypeAlias, TypedDict, TypeVar

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
Ints: TypeAlias = NDArray[np.integer[Any]]
Floats: TypeAlias = NDArray[np.floating[Any]]
Flags: TypeAlias = NDArray[np.bool_]
Json: TypeAlias = dict[str, Any]
# A node's name, and its (x, y) as any pair of numbers.
Positions: TypeAlias = Mapping[Any, Any]


class PairPlot(TypedDict):
    """It shows rows of data, so it is made only on request, and is never saved.

    Each of `bars` is a category, its mean's distance from what was expected, and a 95% margin.
    """

    x: str
    y: str
    points: list[tuple[float, float]]
    curve: list[tuple[float, float]]
    bars: list[tuple[str, float, float]]


T = TypeVar("T")


class Wrapper(Generic[T]):
    """A public object. It holds an internal value, which `inner` gives to the package."""

    def __init__(self, inner: T) -> None:
        self._inner = inner


def inner(public: Wrapper[T]) -> T:
    return public._inner
