"""A quiz hides the answers, marks fairly, and shows the edges behind each mistake."""

import json

import pytest
from IPython.core.formatters import DisplayFormatter

import causal_widget as cw

from ..panels import PARTS, errors, lasting_screen, sent

DIFFERING = ["x0 x4", "x0 x5", "x1 x3", "x2 x3", "x1 x5", "x2 x4"]
RIGHT = {"shd": "6", "precision": "2/6", "recall": "1/3"}


@pytest.fixture
def quiz(make):
    return make(cw.examples.six_nodes(), quiz=True)


def mark(panel, pairs):
    for pair in pairs:
        panel._act("mark_pair", **dict(zip("ab", pair.split(), strict=True)))


def answers(panel):
    return {answer["question"]: answer for answer in sent(panel, "tool")["answers"]}


def bright(panel):
    canvases = sent(panel, "drawing")["scene"]["canvases"]
    return [{e["source"] + e["target"] for e in canvas if not e["dim"]} for canvas in canvases]


def test_nothing_that_is_sent_or_shown_gives_an_answer_away(quiz):
    quiz.view = "overlay"
    quiz._act("isolate", only="added")
    quiz._act("open_tool", tool="differences")
    quiz._act("download", suffix=".csv")
    assert "Finish the quiz first" in errors(quiz)[0]
    screen = json.dumps([sent(quiz, part) for part in PARTS if part != "chrome"])
    figure = DisplayFormatter().format(quiz)[0]["image/svg+xml"]
    for word in ("added", "removed", "reversed", '"fp"', '"fn"', "6 edges", "0.333", "SHD 6"):
        assert (word in screen, word in figure) == (False, False), word
    assert (sent(quiz, "sheet"), sent(quiz, "status")["tools"]) == (None, ["quiz"])
    assert list(map(len, bright(quiz))) == [6, 6]
    assert quiz.comparison.shd == 6


def test_check_says_which_are_right_and_shows_the_edges_behind_each_mistake(quiz):
    mark(quiz, [*DIFFERING[1:], "x4 x1"])
    quiz._act("check", shd="8", precision="0.33", recall="4/6")
    assert [answer["right"] for answer in answers(quiz).values()] == [False, False, True, False]
    assert answers(quiz)["pairs"]["hint"] == (
        "These differ too: x0 – x4. These are the same in both: x1 – x4."
    )
    assert bright(quiz) == [{"x1x4"}, {"x1x4", "x0x4"}]
    quiz._act("show_mistake", question="recall")
    assert bright(quiz) == [{"x1x3", "x3x2", "x1x5", "x4x2"}, set()]
    mark(quiz, [DIFFERING[0], "x1 x4"])
    assert answers(quiz)["pairs"]["right"] is None
    quiz._act("check", **RIGHT)
    assert (sent(quiz, "tool")["solved"], sent(quiz, "drawing")["legend"]["shd"]) == (True, "6")


def test_a_swap_keeps_the_answers_and_a_correction_keeps_the_hints_in_place(quiz):
    mark(quiz, DIFFERING)
    quiz._act("check", shd="6", precision="1/2", recall="1/2")
    hints = [answer["hint"] for answer in answers(quiz).values()]
    quiz._act("note_answers", typed=["6", "1/3", "1/2"])
    assert [answer["hint"] for answer in answers(quiz).values()] == hints
    quiz._act("swap")
    assert [answer["typed"] for answer in answers(quiz).values()] == ["", "6", "1/3", "1/2"]
    assert sum(pair["marked"] for pair in sent(quiz, "tool")["pairs"]) == 6
    assert {answer["right"] for answer in answers(quiz).values()} == {None}


def test_a_solved_quiz_stays_solved_at_another_level_and_starts_again_at_its_own(quiz):
    mark(quiz, DIFFERING)
    quiz._act("check", **RIGHT)
    quiz._act("set_level", level="skeleton")
    assert sent(quiz, "drawing")["legend"]["shd"] == "4"
    assert "adjust" in sent(quiz, "status")["tools"]
    assert answers(quiz)["shd"]["right"] is None
    quiz._act("restart_quiz")
    assert (quiz.level, sent(quiz, "status")["concealed"]) == ("exact", True)


def test_quiz_pairs_tell_precision_from_recall_and_do_not_give_their_shd_away():
    found = [
        cw.compare(*cw.examples.random_pair(errors=None, seed=f"A{i}").values()) for i in range(200)
    ]
    assert min(abs(c.precision - c.recall) for c in found) > 0.02
    assert {c.shd for c in found} == {2, 3, 4, 5}
    same = [cw.examples.random_pair(seed=seed) for seed in ("a123", " Ａ１２３", "７", 7)]
    assert same[0] == same[1] != same[2] == same[3]


@pytest.mark.parametrize(
    "typed", ["3/(3+2)", "０。６", "３・５", "３／（３＋２）", "3 ÷ 5", "3/5 = 0.6"]
)
def test_a_calculation_and_the_keys_of_a_japanese_keyboard_are_read(make, typed):
    panel = make(
        "a -> b -> c -> d; e; f", "a -> b -> c -> d -> e -> f", quiz=True, nodes=[*"abcdef"]
    )
    panel._act("check", shd="1+1", precision=typed, recall=typed)
    assert [answer["right"] for answer in answers(panel).values()] == [False, True, True, False]


@pytest.mark.parametrize(
    ("typed", "right"),
    [
        *(
            (typed, True)
            for typed in ("2/6", " 1 / 3", "0.33", ".333", "33%", "０．３３", "１／３", "0,33")
        ),
        *((typed, False) for typed in ("0.3", "0.35", "33", "33/100", "", "a third", "1/0", "0/0")),
    ],
)
def test_answers_are_read_as_students_type_them(quiz, typed, right):
    quiz._act("check", **RIGHT | {"precision": typed})
    assert (answers(quiz)["precision"]["right"], errors(quiz)) == (right, [])


def test_an_undefined_score_is_answered_with_zero_over_zero(make):
    panel = make("a -> b", [], quiz=True)
    mark(panel, ["a b"])
    for precision, solved in (("0", False), ("0/0", True)):
        panel._act("check", shd="1", precision=precision, recall="0")
        assert sent(panel, "tool")["solved"] == solved


def test_a_quiz_goes_on_after_a_restart_unless_its_graphs_have_changed(make, tmp_path):
    options = {"quiz": True, "autosave": tmp_path / "quiz.cwpanel"}
    first = make(cw.examples.random_pair(seed=1), **options)
    first._act("check", shd="3", precision="1", recall="x")
    first._act("note_answers", typed=["3", "1", "1/2"])
    assert [answers(first)[name]["right"] for name in ("shd", "recall")] == [True, None]
    assert lasting_screen(make(cw.examples.random_pair(seed=1), **options)) == lasting_screen(first)
    assert sent(make(options["autosave"]), "status")["concealed"]
    assert answers(make(cw.examples.random_pair(seed=2), **options))["shd"]["right"] is None
    assert not sent(make(autosave=options["autosave"]), "status")["concealed"]


@pytest.fixture
def five_of_six(make):
    """Its precision is 5/6, and its recall 5/7."""
    shared = "a -> b -> c -> d -> e -> f"
    return make(f"{shared}; a -> c; a -> d", f"{shared}; b -> f", quiz=True)


def verdict(panel, typed, name="precision"):
    panel._act("check", **{"shd": "3", "precision": "5/6", "recall": "5/7", name: typed})
    assert errors(panel) == []
    return answers(panel)[name]


@pytest.mark.parametrize(
    "typed",
    [
        *(
            "5/6 ≈ 0.83",
            "５／６≒０．８３",
            "1-1/6",
            "1 − 1/6",
            "１ー１／６",
            "６分の５",
            "(5+1)分の5",
        ),
        *("TP/(TP+FP) = 5/(5+1) = 5/6 = 83%", "5/6×100%", "1-0.17", "約0.83", "= 10/12", "05/06"),
    ],
)
def test_a_right_answer_is_read_however_it_is_written(five_of_six, typed):
    assert verdict(five_of_six, typed)["right"]


@pytest.mark.parametrize(
    ("typed", "words", "has_edges"),
    [
        ("5/7 = 0.83", "5/7 is not 0.83", False),
        ("4/6 = 0.83", "4/6 is not 0.83", True),
        ("5/6 = 0.38", "5/6 is not 0.38", False),
        ("5/6 = 4/6 = 0.83", "5/6 is not 4/6", False),
        ("5/6 = 0.8", "One decimal", False),
        ("0.8", "One decimal", False),
        ("80%", "One decimal", False),
        ("83", "between 0 and 1", False),
        ("0.83%", "between 0 and 1", False),
        ("6/5", "between 0 and 1", False),
        ("５分の６", "between 0 and 1", False),
        ("0.71", "That is the recall", False),
        ("0.5", "Its wrong edges are: b → f", True),
        *(
            (typed, "Type a number", False)
            for typed in (
                "about 5/7 = 0.83",
                "5/6 =",
                "9**9**9",
                "5//6",
                "5 6",
                "()",
                "...",
                "(" * 999,
            )
        ),
    ],
)
def test_a_hint_is_about_the_mistake_that_was_made(five_of_six, typed, words, has_edges):
    answer = verdict(five_of_six, typed)
    assert (answer["right"], answer["hasEdges"]) == (False, has_edges)
    assert words in answer["hint"]
    assert ("wrong edges" in answer["hint"]) == has_edges


def test_swapped_shares_are_named_in_japanese_too(five_of_six):
    five_of_six.lang = "ja"
    five_of_six._act("check", shd="1+1 = 3", precision="5/7", recall="0.83")
    found = answers(five_of_six)
    assert found["precision"]["hint"].startswith("それは再現率の値です")
    assert found["recall"]["hint"].startswith("それは適合率の値です")
    assert found["shd"]["hint"].startswith("1+1 と 3 は等しくありません")
