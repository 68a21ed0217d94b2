"""The quiz's questions, and what Check has said of the answers."""

from ..._base.messages import say, translate
from ..._drawing.picture import Picture
from ..quiz import SCORES_ASKED, mistakes, rows_of
from ..state import Question, State
from .types import QuizAnswer, QuizTool


def quiz_tool(state: State, picture: Picture) -> QuizTool:
    quiz, pair, lang = state.quiz, picture.pair, state.language
    assert quiz is not None
    found, marked = mistakes(quiz, picture.card), rows_of(pair, quiz.marked)

    def answer(question: Question, label: str, typed: str) -> QuizAnswer:
        # A verdict on the marks holds only until they are changed.
        is_judged = quiz.answers is not None and (
            question != "pairs" or quiz.marked == quiz.checked
        )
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
    typed = zip(SCORES_ASKED, quiz.answers or ("", "", ""), strict=True)
    return {
        "tool": "quiz",
        "pairs": [
            {"ends": (pair.nodes[low[row]], pair.nodes[high[row]]), "marked": row in marked}
            for row in picture.rows_in_window[: picture.most_pairs].tolist()
        ],
        "answers": [
            answer("pairs", "ui.quiz_pairs", ""),
            *(answer(name, f"label.{name}", text) for name, text in typed),
        ],
        "shown": quiz.shown,
        "solved": quiz.solved,
    }
