"""The table of actions. Their signatures are the types of the browser's messages."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar, get_type_hints

import msgspec

from .._inputs.limits import check_limit
from .._inputs.sources import ReadingOptions
from .background import Job
from .cache import Cache
from .entries import Entry
from .state import State


@dataclass
class Context:
    """What an action needs besides the state, none of which the user has chosen."""

    options: ReadingOptions
    cache: Cache = field(default_factory=Cache)
    # The pieces so far of each upload that is under way.
    arriving: dict[str, bytearray] = field(default_factory=dict)
    # The run that is learning graphs, by their names.
    job: Job[dict[str, Entry]] | None = None

    def stop_job(self) -> None:
        if self.job:
            self.job.stop()
        self.job = None

    def received(self, key: str, data: bytes, *, last: bool) -> bytes | None:
        """A file, once its last piece has come. Jupyter drops the connection on a large message."""
        content = self.arriving.pop(key, bytearray())
        content += data
        check_limit("bytes", len(content))
        if not last:
            self.arriving[key] = content
        return bytes(content) if last else None


class Download(NamedTuple):
    state: State
    name: str
    content: bytes


@dataclass(frozen=True)
class Action:
    function: Callable[..., State | Download]
    # Most actions put away what the last one had to say.
    keeps_alerts: bool

    @property
    def arguments(self) -> dict[str, Any]:
        hints = get_type_hints(self.function)
        return {n: hint for n, hint in hints.items() if n not in ("state", "context", "return")}


ACTIONS: dict[str, Action] = {}
F = TypeVar("F", bound=Callable[..., State | Download])


def action(function: F) -> F:
    ACTIONS[function.__name__] = Action(function, keeps_alerts=False)
    return function


def quiet_action(function: F) -> F:
    """An action that leaves the alerts as they are."""
    ACTIONS[function.__name__] = Action(function, keeps_alerts=True)
    return function


def carry_out(
    name: str, state: State, context: Context, arguments: Mapping[str, Any]
) -> State | Download:
    """Check a message against the action's signature, and run it."""
    chosen = ACTIONS[name]
    types = chosen.arguments
    checked = {key: msgspec.convert(value, types[key]) for key, value in arguments.items()}
    result = chosen.function(state, context, **checked)
    if isinstance(result, Download) or chosen.keeps_alerts:
        return result
    return result.without_alerts(lambda alert: alert in state.session.alerts)
