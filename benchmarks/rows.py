"""A line of the table of results."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Row:
    work: str
    ours: str
    peer: str
    theirs: str
    result: str
    goal: str = ""
    met: bool = True

    def __str__(self) -> str:
        return f"| {self.work} | {self.ours} | {self.peer} | {self.theirs} | {self.result} |"


def _time(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"


def faster(work: str, ours: float, peer: str, theirs: float, goal: float) -> Row:
    ratio = theirs / ours
    result = f"{ratio:.1f}× faster"
    return Row(work, _time(ours), peer, _time(theirs), result, f"{goal}×", ratio >= goal)


def at_most(work: str, ours: float, peer: str, theirs: float, goal: float) -> Row:
    ratio = ours / theirs
    result = f"{ratio:.1f}× the time"
    return Row(work, _time(ours), peer, _time(theirs), result, f"≤ {goal}×", ratio <= goal)


def memory(work: str, ours: float, peer: str, theirs: float, goal: float) -> Row:
    """`ours` and `theirs` are in megabytes."""
    ratio = ours / theirs
    result = f"{ratio:.1f}× the memory"
    return Row(
        work, f"{ours:.0f} MB", peer, f"{theirs:.0f} MB", result, f"≤ {goal}×", ratio <= goal
    )
