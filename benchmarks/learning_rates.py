"""Print how well PC finds a skeleton with our test, and what true rules do to each method."""

import argparse
import io
import warnings
from contextlib import redirect_stderr

import numpy as np
import pandas as pd
from causallearn.search.ConstraintBased.PC import pc
from joblib import Parallel, delayed

import causal_widget as cw
from tests.causal_data import RULES, as_codes, random_model, true_rules, with_blanks

ALPHA = 0.01
KINDS = ("linear", "curved", "mixed", "blanks", "curved with blanks")
# The data that each method is meant for. They have few rows, so that there are errors to mend.
MODELS = {"pc": "normal", "fci": "hidden", "lingam": "skewed"}


def table_and_graph(kind: str, seed: int) -> tuple[pd.DataFrame, cw.Graph]:
    model = "normal" if kind in ("linear", "blanks") else kind.split()[0]
    data, graph, _ = random_model(model, 2000, seed)
    return with_blanks(data, seed) if "blanks" in kind else data, graph


def skeleton_errors(kind: str, seed: int) -> list[float]:
    data, truth = table_and_graph(kind, seed)
    with warnings.catch_warnings(action="ignore"), redirect_stderr(io.StringIO()):  # no bars
        fisher = cw.as_graph(pc(as_codes(data), ALPHA, show_progress=False), nodes=data.columns)
        found = cw.learn(data, alpha=ALPHA), fisher
        return [cw.compare(truth, each, level="skeleton").shd for each in found]


def wrong_ends(truth: cw.Graph, graph: cw.Graph) -> int:
    """Count the ends of edges that are missing, extra, open or of the wrong kind."""

    def ends(own: cw.Graph) -> dict[tuple[str, str], str]:
        rows = own.edges[["source", "mark", "target"]].to_numpy().tolist()
        first = {(a, b): mark[0].replace("<", ">") for a, mark, b in rows}
        return first | {(b, a): mark[-1] for a, mark, b in rows}

    true, found = ends(truth), ends(graph)
    return sum(true.get(end) != found.get(end) for end in {*true, *found})


def errors_with_rules(method: str, seed: int) -> list[tuple[float, float, int]]:
    """Return the errors without and with each kind of rule, and how many rules are broken.

    They are the SHD from the true DAG. FCI leaves many ends open, so there each end counts.
    """
    data, truth, _ = random_model(MODELS[method], 500, seed)

    def errors(graph: cw.Graph) -> float:
        return wrong_ends(truth.mag(), graph) if method == "fci" else cw.compare(truth, graph).shd

    with warnings.catch_warnings(action="ignore"), redirect_stderr(io.StringIO()):
        without, found = errors(cw.learn(data, method)), []
        for kind in RULES:
            prior = true_rules(kind, truth, seed)
            graph = cw.learn(data, method, knowledge=prior)
            found.append((without, errors(graph), len(prior.violations(graph))))
    return found


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.learning_rates", description=__doc__)
    parser.add_argument("--repeats", type=int, default=100)
    seeds, parallel = range(parser.parse_args().repeats), Parallel(n_jobs=-1)
    print("| data | skeleton SHD | with Fisher's z |\n|---|---|---|")
    for kind in KINDS:
        ours, theirs = np.mean(parallel(delayed(skeleton_errors)(kind, s) for s in seeds), axis=0)
        print(f"| {kind} | {ours:.2f} | {theirs:.2f} |", flush=True)
    print("\n| method | rules | errors without | with | runs that are worse | violations |")
    print("|---|---|---|---|---|---|")
    for method in MODELS:
        runs = np.array(parallel(delayed(errors_with_rules)(method, s) for s in seeds))
        for kind, (without, obeying, broken) in zip(RULES, runs.transpose(1, 2, 0), strict=True):
            figures = (
                f"{without.mean():.2f} | {obeying.mean():.2f} | {np.mean(obeying > without):.0%}"
            )
            print(f"| {method} | {kind} | {figures} | {broken.sum():.0f} |", flush=True)


if __name__ == "__main__":
    main()
