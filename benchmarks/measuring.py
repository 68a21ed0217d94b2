"""Times of works that take turns, and the memory of a fresh process."""

import statistics
import subprocess
import sys
import time
from collections.abc import Callable

CAN_MEASURE_MEMORY = sys.platform == "linux"

_PEAK = 'print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])'


def medians(*works: Callable[[], object], runs: int) -> list[float]:
    """The works take turns, so that a change in the machine's load meets them all."""
    times: list[list[float]] = [[] for _ in works]
    for _ in range(runs):
        for work, taken in zip(works, times, strict=True):
            start = time.perf_counter()
            work()
            taken.append(time.perf_counter() - start)
    return list(map(statistics.median, times))


def peak_memory(imports: str, work: str) -> tuple[float, float]:
    """A new process's peak resident megabytes after the imports, and after the work."""
    script = "\n".join([imports, _PEAK, work, _PEAK])
    before, after = subprocess.check_output([sys.executable, "-c", script]).split()
    return int(before) * 1024 / 1e6, int(after) * 1024 / 1e6
