"""Print how often `check` contradicts a true graph, finds a missing edge, and covers an effect."""

import argparse
import io
import warnings
from contextlib import redirect_stderr

import numpy as np
import pandas as pd
from joblib import Parallel, delayed
from scipy import stats

import causal_widget as cw
from tests.causal_data import KINDS, confounded, random_model


def by_partial_correlation(claims: pd.DataFrame, data: pd.DataFrame) -> bool:
    """Whether the usual test contradicts any of the same independences. Categories are codes."""
    numbers = {n: own.cat.codes if own.dtype == "category" else own for n, own in data.items()}
    table = pd.DataFrame(numbers)
    if "(t" in claims["source"].iloc[0]:
        table = pd.concat([table.add_suffix("(t)"), table.shift().add_suffix("(t-1)")], axis=1)[1:]
    correlation, index, p_values = np.corrcoef(table.T), table.columns.get_loc, []
    tested = claims[claims["verdict"].isin(["consistent", "contradicted"])]
    for source, target, given in tested[["source", "target", "given"]].to_numpy():
        own = [index(name) for name in (source, target, *given)]
        inverse = np.linalg.inv(correlation[np.ix_(own, own)])
        r = inverse[0, 1] / np.sqrt(inverse[0, 0] * inverse[1, 1])
        p_values.append(abs(np.arctanh(r)) * np.sqrt(len(table) - len(given) - 3))
    return bool(2 * stats.norm.sf(max(p_values)) * len(p_values) <= 0.05)


def contradicted(kind: str, rows: int, seed: int) -> tuple[bool, bool, bool]:
    """The true graph by our test and by partial correlation, and the one that lacks an edge."""
    data, graph, spoiled = random_model(kind, rows, seed)
    graphs = {"true": graph, "spoiled": spoiled} if rows > 1000 else {"true": graph}
    with warnings.catch_warnings(action="ignore"), redirect_stderr(io.StringIO()):
        found = cw.check(graphs, data)
    counts, claims = found.table["contradicted"], found.claims
    usual = by_partial_correlation(claims[claims["graph"] == "true"], data)
    return counts["true"] > 0, usual, counts.get("spoiled", 0) > 0


def covers(kind: str, rows: int, seed: int) -> bool:
    row = cw.check("x <- z -> y; x -> y", confounded(kind, rows, seed)).effect("x", "y").iloc[0]
    return bool(row["low"] <= 0.5 <= row["high"])


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.check_rates", description=__doc__)
    parser.add_argument("kinds", nargs="*", default=KINDS, help=", ".join(KINDS))
    parser.add_argument("--repeats", type=int, default=200)
    arguments = parser.parse_args()

    def rates(function, kind: str, rows: int) -> np.ndarray:
        runs = (delayed(function)(kind, rows, seed) for seed in range(arguments.repeats))
        return np.mean(Parallel(n_jobs=-1)(runs), axis=0)

    print("| data | 300 rows | 2,000 rows | by partial correlation | a missing edge is found |")
    print("|---|---|---|---|---|")
    for kind in arguments.kinds:
        few, many = (rates(contradicted, kind, rows) for rows in (300, 2000))
        usual = f"{few[1]:.1%}; {many[1]:.1%}"
        print(f"| {kind} | {few[0]:.1%} | {many[0]:.1%} | {usual} | {many[2]:.1%} |", flush=True)
    print("\n| an effect's interval covers it | 300 rows | 2,000 rows |\n|---|---|---|")
    for kind in ("linear", "curved", "uneven", "two-valued"):
        print(f"| {kind} | {rates(covers, kind, 300):.1%} | {rates(covers, kind, 2000):.1%} |")


if __name__ == "__main__":
    main()
