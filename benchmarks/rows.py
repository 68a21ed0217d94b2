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


def figure(value: float) -> str:
    """Two digits, which is all that holds from one run to the next."""
    rounded = float(f"{value:.2g}")
    return f"{rounded:,.0f}" if rounded >= 10 else f"{rounded:#.2g}"


def duration(seconds: float) -> str:
    return f"{figure(seconds)} s" if seconds >= 1 else f"{figure(seconds * 1000)} ms"


def faster(work: str, ours: float, peer: str, theirs: float, goal: float) -> Row:
    ratio = theirs / ours
    result = f"{figure(ratio)}× faster"
    return Row(work, duration(ours), peer, duration(theirs), result, f"{goal}×", ratio >= goal)


def at_most(work: str, ours: float, peer: str, theirs: float, goal: float) -> Row:
    ratio = ours / theirs
    result = f"{figure(ratio)}× the time"
    return Row(work, duration(ours), peer, duration(theirs), result, f"≤ {goal}×", ratio <= goal)


def memory(work: str, ours: float, peer: str, theirs: float, goal: float) -> Row:
    """`ours` and `theirs` are in megabytes."""
    ratio = ours / theirs
    result = f"{figure(ratio)}× the memory"
    return Row(
        work,
        f"{figure(ours)} MB",
        peer,
        f"{figure(theirs)} MB",
        result,
        f"≤ {goal}×",
        ratio <= goal,
    )
