"""python -m benchmarks [backend] [studies] [panel] prints a Markdown table."""

import os
import platform
import sys

from . import backend, panel, studies


def main() -> None:
    parts = {"backend": backend.rows, "studies": studies.rows, "panel": panel.rows}
    print(f"{os.cpu_count()} cores, {platform.platform()}, Python {platform.python_version()}\n")
    print("| work | ours | peer | peer's time | result | goal | |\n|---|---|---|---|---|---|---|")
    for name in sys.argv[1:] or parts:
        for row in parts[name]():
            print(row, flush=True)


if __name__ == "__main__":
    main()
