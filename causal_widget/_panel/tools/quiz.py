"""The quiz: its questions, and what Check has said of the answers."""

import zlib
from dataclasses import replace
from typing import Literal, TypedDict

from ..._base.errors import graph_error
from ..._base.messages import say, translate
from ..._drawing.view import View
from ..._graph.levels import LEVELS
from ..action import Context, action
from ..answers import SCORES_ASKED, mistakes, rows_of
from ..state import Question, Quiz, State


class QuizPair(TypedDict):
    ends: tuple[str, str]
    marked: bool


class QuizAnswer(TypedDict):
    """`right` is None until Check has been pressed. `hasEdges` says that there are some to show."""

    question: Question
    label: str
    typed: str
    right: bool | None
    # What it was at the last Check. That and the hint stay, so that nothing moves.
    wasRight: bool | None
    hint: str
    hasEdges: bool


class QuizTool(TypedDict):
    tool: Literal["quiz"]
    # Differs between quizzes.
    exercise: str
    pairs: list[QuizPair]
    answers: list[QuizAnswer]
    shown: Question | None
    solved: bool


def _quiz(state: State) -> Quiz:
    if state.quiz is None:
        raise graph_error("error.no_quiz")
    return state.quiz


@action
def mark_pair(state: State, context: Context, a: str, b: str) -> State:
    """Mark a pair as differing, or take the mark away."""
    quiz, ends = _quiz(state), (min(a, b), max(a, b))
    marked = tuple(sorted(set(quiz.marked) ^ {ends}))
    return state.changed(quiz=replace(quiz, marked=marked, shown=None), tool="quiz")


@action
def note_answers(state: State, context: Context, typed: tuple[str, str, str]) -> State:
    return replace(state, quiz=replace(_quiz(state), typed=typed))


@action
def check(state: State, context: Context, shd: str, precision: str, recall: str) -> State:
    quiz = _quiz(state)
    typed = shd, precision, recall
    quiz = replace(quiz, typed=typed, answers=typed, checked=quiz.marked)
    found = mistakes(quiz, context.cache.shown(state).card)
    first = next((question for question, mistake in found.items() if mistake.spotlight), None)
    setting = None if found else (state.compared.level, state.compared.threshold)
    quiz = replace(quiz, shown=first, solved=not found, setting=setting)
    return state.changed(quiz=quiz, focus=None)


@action
def show_mistake(state: State, context: Context, question: Question | None) -> State:
    return state.changed(quiz=replace(_quiz(state), shown=question), focus=None)


@action
def restart_quiz(state: State, context: Context) -> State:
    return _restarted(state)


def _restarted(state: State) -> State:
    """A quiz has no tool for the level, so one that was chosen since it was solved is undone."""
    if (setting := _quiz(state).setting) and setting[0] in LEVELS:
        state = state.changed(level=setting[0], threshold=setting[1])
    return replace(state, quiz=Quiz())


def with_quiz_following(state: State, before: State) -> State:
    """Other graphs are another quiz. The same two keep the answers, at any side or level."""
    if state.quiz is None or before.quiz is None or len(before.sides) < 2:
        return state
    now, then = ([(s.graphs[name], limit) for name, limit in s.sides] for s in (state, before))
    if {graph for graph, _ in now} != {graph for graph, _ in then}:
        return _restarted(state)
    if (now, state.compared.level) == (then, before.compared.level):
        return state
    return replace(state, quiz=replace(state.quiz, answers=None, shown=None))


def quiz_tool(state: State, view: View) -> QuizTool:
    quiz, pair, lang = state.quiz, view.pair, state.language
    assert quiz is not None
    found, marked = mistakes(quiz, view.card), rows_of(pair, quiz.marked)
    space = "" if lang == "ja" else " "

    def answer(question: Question, label: str, typed: str) -> QuizAnswer:
        # A verdict holds only until its answer is changed.
        judged = dict(zip(SCORES_ASKED, quiz.answers or (), strict=False))
        is_same = (
            quiz.marked == quiz.checked if question == "pairs" else judged.get(question) == typed
        )
        is_judged = quiz.answers is not None and is_same
        mistake = found.get(question)
        return {
            "question": question,
            "label": say(label, lang),
            "typed": typed,
            "right": mistake is None if is_judged else None,
            "wasRight": None if quiz.answers is None else mistake is None,
            "hint": space.join(translate(part, lang) for part in mistake.hint) if mistake else "",
            "hasEdges": bool(mistake and mistake.spotlight),
        }

    low, high = pair.diff.ends
    typed = zip(SCORES_ASKED, quiz.typed, strict=True)
    return {
        "tool": "quiz",
        "exercise": str(zlib.crc32(b"".join(graph.edges.keys.tobytes() for graph in pair.given))),
        "pairs": [
            {"ends": (pair.nodes[low[row]], pair.nodes[high[row]]), "marked": row in marked}
            for row in view.rows_in_window[: view.most_pairs].tolist()
        ],
        "answers": [
            answer("pairs", "ui.quiz_pairs", ""),
            *(answer(name, f"label.{name}", text) for name, text in typed),
        ],
        "shown": quiz.shown,
        "solved": quiz.solved,
    }
