"""The quiz's questions, and what Check has said of the answers."""

from ..._base.messages import say, translate
from ..._drawing.view import View
from ..quiz import SCORES_ASKED, mistakes, rows_of
from ..state import Question, State
from .types import QuizAnswer, QuizTool


def quiz_tool(state: State, view: View) -> QuizTool:
    quiz, pair, lang = state.quiz, view.pair, state.language
    assert quiz is not None
    found, marked = mistakes(quiz, view.card), rows_of(pair, quiz.marked)

    def answer(question: Question, label: str, typed: str) -> QuizAnswer:
        # A verdict holds only until its answer is changed.
        judged = dict(zip(SCORES_ASKED, quiz.answers or (), strict=False))
        is_same = (
            quiz.marked == quiz.checked if question == "pairs" else judged.get(question) == typed
        )
        is_judged = quiz.answers is not None and is_same
        mistake = found.get(question) if is_judged else None
        return {
            "question": question,
            "label": say(label, lang),
            "typed": typed,
            "right": mistake is None if is_judged else None,
            "hint": " ".join(translate(part, lang) for part in mistake.hint) if mistake else "",
            "hasEdges": bool(mistake and mistake.spotlight),
        }

    low, high = pair.diff.ends
    typed = zip(SCORES_ASKED, quiz.typed, strict=True)
    return {
        "tool": "quiz",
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
