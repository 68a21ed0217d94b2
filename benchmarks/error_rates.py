"""python -m benchmarks.error_rates [repeats] prints how often compare_groups finds a difference."""

import sys

import numpy as np

import causal_widget as cw

from .linear import regress, sample

# The groups' sizes, how the second one's model differs, and whether to centre.
CASES: dict[str, tuple[tuple[int, int], dict[str, float], bool]] = {
    "nothing": ((400, 400), {}, True),
    "every mean, by 2": ((400, 400), {"shift": 2}, True),
    "the sizes: 400 and 80 rows": ((400, 80), {}, True),
    "an edge of weight 0.6 is missing": ((400, 400), {"bd": 0}, True),
    "a weight is 0.5 in place of 0.8": ((400, 400), {"ab": 0.5}, True),
    "one noise term is doubled": ((400, 400), {"noise": 2}, True),
    "one noise term is doubled, in the smaller group": ((400, 80), {"noise": 2}, True),
    "every mean, with `center=False`": ((400, 400), {"shift": 2}, False),
}


def main(repeats: int) -> None:
    print(f"Of {repeats} repeats, the share with p ≤ 0.05\n")
    print("| what differs | `p_value` | `weight_p_value` | either |\n|---|---|---|---|")
    for case, (name, (sizes, changed, center)) in enumerate(CASES.items()):
        p_values = []
        for seed in range(repeats):
            rng = np.random.default_rng([case, seed])
            groups = {"A": sample(rng, sizes[0]), "B": sample(rng, sizes[1], **changed)}
            test = cw.compare_groups(groups, regress, center=center, seed=seed)
            p_values.append((test.p_value, test.weight_p_value))
        found = np.array(p_values) <= 0.05
        rates = (f"{rate:.1%}" for rate in (*found.mean(axis=0), found.any(axis=1).mean()))
        print("|", " | ".join([name, *rates]), "|", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 200)
