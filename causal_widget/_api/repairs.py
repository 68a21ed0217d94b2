"""The table of Comparison.repairs."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .._base.errors import check_option
from .._scores.pair import AlignedPair
from .._scores.registry import SCORES
from .._scores.repairs import repairs

if TYPE_CHECKING:
    import pandas as pd


def repairs_table(pair: AlignedPair, score: str) -> pd.DataFrame:
    import pandas as pd

    check_option("score", score, SCORES)
    found = repairs(pair, SCORES[score])
    table = pd.DataFrame({**pair.table(found.rows), score: found.values})
    table.attrs["notes"] = tuple(map(str, found.notes))
    return table
