"""The copy of unsaved work that the browser keeps."""

from dataclasses import replace

from ..saved import decoding
from ..saved.inheritance import Inheritance
from ..saved.merging import opened_over, under_code
from ..state import SCORING, State
from .registry import Context, quiet_action
from .studying import with_result


@quiet_action
def resend(state: State, context: Context) -> State:
    """A new view asks for what does not travel in the widget's state."""
    return state


@quiet_action
def recover(state: State, context: Context, key: str, last: bool, data: bytes = b"") -> State:
    """A piece of the copy `key`. Like an autosave, it joins the graphs that the code gives."""
    if (content := context.received(key, data, last=last)) is None or key in state.recovered:
        return state
    copy = decoding.decoded(content)
    given = {n: e for n, e in state.entries.items() if e.given and not e.is_work(n)}
    shown_run = [name for name in state.run_names if copy.runs]
    own = {
        name: entry
        for name, entry in state.entries.items()
        if entry.is_work(name) or not (name in given or name in shown_run)
    }
    work = replace(state, entries=own, saved_work=None)
    merged = opened_over(
        under_code(copy, given, rereads=False), work if state.has_unsaved_work else work.as_saved()
    )
    merged = with_result(merged, state.runs, state.test)
    merged = Inheritance(copy, {name: getattr(state, name) for name in SCORING}).checked(merged)
    return replace(
        merged,
        quiz=merged.quiz or state.quiz,
        saved_work=state.saved_work or state.work,
        recovered=(*state.recovered, key),
    )
