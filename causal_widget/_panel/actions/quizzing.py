"""Taking a quiz."""

from dataclasses import replace

from ..._base.errors import graph_error
from ..quiz import mistakes
from ..state import Question, Quiz, State
from .registry import Context, action


def _quiz(state: State) -> Quiz:
    if state.quiz is None:
        raise graph_error("error.no_quiz")
    return state.quiz


@action
def mark_pair(state: State, context: Context, a: str, b: str) -> State:
    """Mark a pair as differing, or take the mark away."""
    quiz, ends = _quiz(state), (min(a, b), max(a, b))
    marked = tuple(sorted(set(quiz.marked) ^ {ends}))
    return replace(state, quiz=replace(quiz, marked=marked, shown=None), tool="quiz")


@action
def note_answers(state: State, context: Context, typed: tuple[str, str, str]) -> State:
    return replace(state, quiz=replace(_quiz(state), typed=typed))


@action
def check(state: State, context: Context, shd: str, precision: str, recall: str) -> State:
    quiz = _quiz(state)
    typed = shd, precision, recall
    quiz = replace(quiz, typed=typed, answers=typed, checked=quiz.marked)
    found = mistakes(quiz, context.results.shown(state).card)
    first = next((question for question, mistake in found.items() if mistake.spotlight), None)
    return replace(state, quiz=replace(quiz, shown=first, solved=not found), focus=None)


@action
def show_mistake(state: State, context: Context, question: Question | None) -> State:
    return replace(state, quiz=replace(_quiz(state), shown=question), focus=None)


@action
def restart_quiz(state: State, context: Context) -> State:
    _quiz(state)
    return replace(state, quiz=Quiz())
