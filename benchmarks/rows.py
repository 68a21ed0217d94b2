"""A line of the table of results."""


def _time(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"


def line(*cells: str, met: bool) -> str:
    return f"| {' | '.join(cells)} | {'met' if met else '**missed**'} |"


def faster(work: str, ours: float, peer: str, theirs: float, goal: float) -> str:
    ratio = theirs / ours
    cells = work, _time(ours), peer, _time(theirs), f"{ratio:.1f}× faster", f"{goal}×"
    return line(*cells, met=ratio >= goal)


def at_most(work: str, ours: float, peer: str, theirs: float, goal: float) -> str:
    ratio = ours / theirs
    cells = work, _time(ours), peer, _time(theirs), f"{ratio:.1f}× the time", f"≤ {goal}×"
    return line(*cells, met=ratio <= goal)
