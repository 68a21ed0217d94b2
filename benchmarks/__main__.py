"""Print a Markdown table of the chosen groups of rows, and then the goals that were missed."""

import argparse
import os
import platform
from importlib import import_module

# Each is a module here with a function `rows`.
BACKEND = (
    "pairs",
    "many",
    "studies",
    "files",
    "pag",
    "checks",
    "settling",
    "learning",
    "many_groups",
    "simulation",
    "growth",
    "documents",
)
GROUPS = (*BACKEND, "panel", "steps")


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    known = f"{', '.join(GROUPS)}, or backend for those that need no browser"
    parser.add_argument("groups", nargs="*", default=GROUPS, help=known)
    asked = parser.parse_args().groups
    names = [name for each in asked for name in (BACKEND if each == "backend" else [each])]
    if not set(names) <= set(GROUPS):
        parser.error(f"the groups are {known}")
    print(f"{os.cpu_count()} cores, {platform.platform()}, Python {platform.python_version()}\n")
    print("| work | ours | peer | peer's figure | result |\n|---|---|---|---|---|")
    missed = []
    for name in dict.fromkeys(names):
        for row in import_module(f"{__package__}.{name}").rows():
            print(row, flush=True)
            if not row.met:
                missed.append(f"Missed in {name}: {row.work}: {row.result}, against {row.goal}")
    print("", *missed or ["Every goal was met."], sep="\n")


if __name__ == "__main__":
    main()
