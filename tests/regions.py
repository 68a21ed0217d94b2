"""Four regions whose sales, in yen, answer differently to price and to advertising."""

import numpy as np
import pandas as pd


def regions(rows=150):
    rng, parts = np.random.default_rng(0), []
    for name, price, ads in (("東", -1, 1), ("西", -1, 1), ("南", -0.5, 1), ("北", -1, -1)):
        a, b, c = rng.uniform(-1, 1, (3, rows))
        columns = {"価格": a, "広告": 1000 * b, "売上": 220_000 * (price * a + ads * b + 0.3 * c)}
        parts.append(pd.DataFrame(columns).assign(地域=name))
    return pd.concat(parts, ignore_index=True)


def slopes(data):
    assert list(data) == ["価格", "広告", "売上"]
    found = np.linalg.lstsq(data[["価格", "広告"]].assign(one=1), data["売上"], rcond=None)[0]
    return [("価格", "売上", found[0]), ("広告", "売上", found[1])]
