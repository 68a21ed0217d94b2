"""Print how often `check` is right about claims, the better graph, effects and dependent rows."""

import argparse
import io
import warnings
from contextlib import redirect_stderr

import numpy as np
import pandas as pd
import statsmodels.api as sm
from joblib import Parallel, delayed
from scipy import stats

import causal_widget as cw
from tests.causal_data import (
    DEPENDENT,
    KINDS,
    UNTIDY,
    confounded,
    random_model,
    sorted_table,
    weak_edge,
)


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


def quietly(graphs, data: pd.DataFrame) -> cw.DataCheck:
    with warnings.catch_warnings(action="ignore"), redirect_stderr(io.StringIO()):
        return cw.check(graphs, data)


def contradicted(kind: str, rows: int, seed: int) -> tuple[bool, ...]:
    """Judge the true graph by our test and by partial correlation, and one that lacks an edge."""
    data, graph, spoiled = random_model(kind, rows, seed)
    found = quietly({"true": graph, "spoiled": spoiled} if rows > 1000 else {"true": graph}, data)
    counts, claims, display = found.table["contradicted"], found.claims, found._repr_html_()
    usual = by_partial_correlation(claims[claims["graph"] == "true"], data)
    named = (f"{name} fits better" in display for name in ("true", "spoiled"))
    return counts["true"] > 0, usual, counts.get("spoiled", 0) > 0, *named


def covers(kind: str, rows: int, seed: int) -> tuple[bool, bool]:
    """Say whether a null effect is covered, and whether its independence is contradicted."""
    found = quietly(["x <- z -> y; x -> y", "x <- z -> y"], confounded(kind, rows, seed, effect=0))
    row = found.effect("x", "y").iloc[0]
    return row["low"] <= 0 <= row["high"], found.table["contradicted"].iloc[1] > 0


def is_taken_as_dependent(rows: int, seed: int) -> bool:
    graph = "x <- z -> y" if seed % 5 < 3 else "dag { {z age sex} -> {x y} }"
    return bool(quietly(graph, sorted_table(rows, seed)).table.attrs["notes"])


def finds_edge(parents: int, rows: int, seed: int) -> tuple[bool, bool]:
    """Say whether we find a weak, straight edge, and whether least squares does."""
    data = weak_edge(rows, seed, parents)
    others = list(data.columns[:-2])
    claims = quietly([("x", "y"), *((z, end) for z in others for end in "xy")], data).claims
    ours = claims.query("source == 'x' and target == 'y'")["p_value"].item()
    fit = sm.OLS(data["y"], sm.add_constant(data[["x", *others]])).fit()
    return ours <= 0.05, fit.pvalues["x"] <= 0.05


def claims_table(rates, kinds):
    yield "data", "300 rows", "2,000 rows", "by partial correlation", "edge found", "true; wrong"
    for kind in kinds:
        few, many = (rates(contradicted, kind, rows) for rows in (300, 2000))
        yield kind, few[0], many[0], f"{few[1]}; {many[1]}", many[2], f"{many[3]}; {many[4]}"


def effects_table(rates, _):
    yield "one confounder", "covered, 300 rows", "1,000 rows", "false alarms", "1,000 rows"
    for kind in ("linear", "curved", "uneven", "two-valued", *UNTIDY, *DEPENDENT):
        few, many = (rates(covers, kind, rows) for rows in (300, 1000))
        yield kind, few[0], many[0], few[1], many[1]


def sorted_rows_table(rates, _):
    yield "independent rows", "taken as dependent"
    for rows in (100, 500, 2000):
        yield f"{rows:,}", *rates(is_taken_as_dependent, rows)


def power_table(rates, _):
    yield "other parents", "rows", "a weak edge is found", "by least squares"
    for parents, rows in ((0, 100), (0, 445), (3, 100), (3, 445), (8, 445), (3, 3000)):
        yield str(parents), f"{rows:,}", *rates(finds_edge, parents, rows)


TABLES = {
    "claims": claims_table,
    "effects": effects_table,
    "sorted": sorted_rows_table,
    "power": power_table,
}


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.check_rates", description=__doc__)
    parser.add_argument("kinds", nargs="*", default=KINDS, help=", ".join(KINDS))
    parser.add_argument("--repeats", type=int, default=200)
    parser.add_argument("--tables", nargs="+", default=TABLES, choices=TABLES)
    arguments = parser.parse_args()

    def rates(function, *settings) -> list[str]:
        runs = (delayed(function)(*settings, seed) for seed in range(arguments.repeats))
        return [f"{rate:.1%}" for rate in np.atleast_1d(np.mean(Parallel(n_jobs=-1)(runs), axis=0))]

    for name in arguments.tables:
        print()
        for i, cells in enumerate(TABLES[name](rates, arguments.kinds)):
            print("|", " | ".join(cells), "|", flush=True)
            if not i:
                print("|---" * len(cells) + "|")


if __name__ == "__main__":
    main()
