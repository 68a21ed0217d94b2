"""Weights and shares, as people write them."""

import math

import numpy as np

_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def readable(value: float) -> str:
    """0.0034, 0.52, 290 and −220,000. Only a very long number gets a power of ten."""
    size = abs(float(f"{value:.3g}"))
    if not math.isfinite(size):
        return "–"
    if size >= 1e9 or 0 < size < 1e-6:
        digits, power = f"{value:.1e}".split("e")
        text = f"{digits}×10{str(int(power)).translate(_RAISED)}"
    elif 0 < size < 0.1:
        text = f"{value:.{1 - math.floor(math.log10(size))}f}"
    else:
        text = f"{value:z,.{0 if size >= 100 else 1 if size >= 10 else 2}f}"
    return text.replace("-", "−")


def percent(share: float) -> str:
    """A share is rounded to 0% or 100% only if it is exactly that."""
    return f"{min(max(round(100 * share), share > 0), 100 - (share < 1)):d}%"


def is_nan(value: object) -> bool:
    """Whether a value of any type is the float NaN."""
    return isinstance(value, float | np.floating) and math.isnan(value)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"
