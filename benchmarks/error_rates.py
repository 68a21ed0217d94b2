"""Print how often compare_groups finds a difference, for some or all of the learners."""

import argparse
import io
import warnings
from collections.abc import Callable
from contextlib import redirect_stderr
from functools import partial
from typing import NamedTuple

import numpy as np
from joblib import Parallel, delayed

import causal_widget as cw

from . import models
from .linear import NAMES, regress, sample

SAME, SMALLER, LARGER = (400, 400), (400, 80), (80, 400)
FOUR = (300,) * 4
# The groups' sizes, and how the last one's model differs. Each node is the noisy one in turn.
CASES: dict[str, tuple[tuple[int, ...], dict[str, float]]] = {
    "nothing": (SAME, {}),
    "every mean, by 2": (SAME, {"shift": 2}),
    "the sizes: 400 and 80 rows": (SMALLER, {}),
    "a noise term is doubled in the smaller group": (SMALLER, {"noise": 2}),
    "a noise term is tripled in the smaller group": (SMALLER, {"noise": 3}),
    "a noise term is tripled in the larger group": (LARGER, {"noise": 3}),
    "an edge of weight 0.6 is missing": (SAME, {"bd": 0}),
    "a weight is 0.5 in place of 0.8": (SAME, {"ab": 0.5}),
    "nothing, in four groups": (FOUR, {}),
    "a noise term is tripled in one of four": (FOUR, {"noise": 3}),
    "every mean, by 2, in one of four": (FOUR, {"shift": 2}),
    "a weight is 0.15 in place of 0.6 in one of four": (FOUR, {"bd": 0.15}),
    "the cause's mean, by 1 SD": (SAME, {"shift": 1}),
    "that, and a weight is 0.7 in place of 1": (SAME, {"shift": 1, "ab": 0.7}),
}
NOTHING, *_, NOISIER, _, MISSING, WEAKER = list(CASES)[:8]
IN_FOUR, (MOVED, MOVED_AND_WEAKER) = tuple(CASES)[8:12], tuple(CASES)[12:]


def unweighted(data: np.ndarray) -> np.ndarray:
    return regress(data) != 0


def pc(data: np.ndarray, test: str = "fisherz"):
    from causallearn.search.ConstraintBased.PC import pc

    return pc(data, indep_test=test, show_progress=False)


def direct_lingam(data: np.ndarray):
    import lingam

    return lingam.DirectLiNGAM().fit(data)


class Setting(NamedTuple):
    model: Callable
    learn: Callable
    cases: tuple[str, ...] = (NOTHING, NOISIER, MISSING)
    repeats: int = 400
    permutations: int = 199
    # Whether the model takes the name of the noisy node.
    in_turn: bool = True


SETTINGS = {
    "regression": Setting(sample, regress, tuple(CASES)[:8]),
    "four-groups": Setting(sample, regress, IN_FOUR, repeats=200),
    "30-variables": Setting(models.wide, unweighted, (MISSING,), repeats=100),
    "30-alike": Setting(models.wide, unweighted, (NOTHING, NOISIER), repeats=100),
    "curved": Setting(models.curved, models.with_squares, repeats=100, in_turn=False),
    "one-curve": Setting(models.one_curve, regress, (MOVED,), 200, 39, in_turn=False),
    "one-line": Setting(
        models.one_line, regress, (MOVED, MOVED_AND_WEAKER), 200, 39, in_turn=False
    ),
    "people": Setting(models.people, regress, (NOTHING, WEAKER), 200, 39, in_turn=False),
    "PC": Setting(sample, pc, repeats=50, permutations=39),
    "categories": Setting(
        models.categories, partial(pc, test="chisq"), repeats=50, permutations=39, in_turn=False
    ),
    "DirectLiNGAM": Setting(
        partial(sample, uniform=True), direct_lingam, (NOTHING, NOISIER, MISSING, WEAKER), 40, 19
    ),
}


def p_values(name: str, case: str, seed: int) -> tuple[float, float]:
    setting, (sizes, changed) = SETTINGS[name], CASES[case]
    rng = np.random.default_rng([list(CASES).index(case), seed])
    noisy = {"noisy": NAMES[seed % len(NAMES)]} if setting.in_turn else {}
    tables = [setting.model(rng, size) for size in sizes[:-1]]
    tables.append(setting.model(rng, sizes[-1], **changed, **noisy))
    with warnings.catch_warnings(action="ignore"), redirect_stderr(io.StringIO()):  # no bars
        test = cw.compare_groups(
            dict(enumerate(tables)), setting.learn, permutations=setting.permutations, seed=seed
        )
    return test.p_value, test.weight_p_value


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.error_rates", description=__doc__)
    parser.add_argument("settings", nargs="*", default=SETTINGS, help=", ".join(SETTINGS))
    parser.add_argument("--repeats", type=int, help="in place of each setting's own number")
    arguments = parser.parse_args()
    print("| setting | what differs | repeats | `p_value` | `weight_p_value` | either |")
    print("|---|---|---|---|---|---|")
    for name in arguments.settings:
        repeats = arguments.repeats or SETTINGS[name].repeats
        for case in SETTINGS[name].cases:
            runs = (delayed(p_values)(name, case, seed) for seed in range(repeats))
            found = np.array(Parallel(n_jobs=-1)(runs)) <= 0.05
            rates = (f"{rate:.1%}" for rate in (*found.mean(axis=0), found.any(axis=1).mean()))
            print("|", " | ".join([name, case, str(repeats), *rates]), "|", flush=True)


if __name__ == "__main__":
    main()
