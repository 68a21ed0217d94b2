"""The value of a calculation as a student types it, such as 3/(3+2), 1-1/6, 83% or 6分の5."""

import ast
import math
import operator
import re
import unicodedata
from typing import NamedTuple

# The first three are what the keys for . , and / give with a Japanese input method, and ー is -.
_SIGNS = str.maketrans("。、・÷⁄×·−–ー≈≒≃~〜", ".,///**---=====")
_UNDEFINED = ("undefined", "nan", "未定義")
_NUMBER = r"(?:\d+\.?\d*|\.\d+)"
_TERM = rf"({_NUMBER}|\([^()]*\))"
_OPERATORS = {ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul}
_LONGEST = 200


class Step(NamedTuple):
    """One side of an equals sign. 0/0 is NaN."""

    text: str
    value: float


def steps_of(typed: str) -> list[Step] | None:
    """Read each side of the equals signs, or return None if one of them cannot be read.

    Those that lead up to the numbers and have no digit, as in "TP/(TP+FP) = 5/6", are passed over.
    """
    if len(typed) > _LONGEST:
        return None
    plain = unicodedata.normalize("NFKC", typed).lower().translate(_SIGNS)
    # A space between digits stays, so that "1 2" is not read as twelve.
    *leading, last = re.sub(r"(?<!\d)\s+|\s+(?!\d)", "", plain).split("=")
    texts = [*(text for text in leading if re.search(r"\d", text)), last]
    try:
        return [Step(text, _value(text)) for text in texts]
    except (SyntaxError, ValueError):
        return None


def _value(text: str) -> float:
    if text in _UNDEFINED:
        return math.nan
    text = re.sub(r"^0,(?=\d)", "0.", text.removeprefix("約"))
    text = re.sub(rf"{_TERM}分の{_TERM}", r"(\2/\1)", text)
    if not re.fullmatch(r"[0-9.+\-*/()%]+", text):
        raise ValueError(text)
    text = re.sub(rf"({_NUMBER})%", r"(\1/100)", text)
    # Python would refuse a number such as 05.
    text = re.sub(r"(?<![\d.])0+(?=\d)", "", text)
    return _evaluated(ast.parse(text, mode="eval").body)


def _evaluated(node: ast.expr) -> float:
    match node:
        case ast.Constant(int() | float() as number):
            return float(number)
        case ast.BinOp(left, ast.Div(), right):
            top, bottom = _evaluated(left), _evaluated(right)
            if top and not bottom:
                raise ValueError("division by zero")
            return top / bottom if bottom else math.nan
        case ast.BinOp(left, sign, right) if type(sign) in _OPERATORS:
            return float(_OPERATORS[type(sign)](_evaluated(left), _evaluated(right)))
    raise ValueError(ast.dump(node))
