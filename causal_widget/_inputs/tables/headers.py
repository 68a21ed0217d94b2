"""The words that edge lists use in their headers and cells."""

import re
from collections.abc import Callable, Sequence

from ..._graph.marks import KIND
from ..._graph.nodes import fold
from ..raw import MARK_SPELLINGS


def _by_word(words: dict[str, str]) -> dict[str, str]:
    return {word: meaning for meaning, listed in words.items() for word in listed.split()}


_ROLES = _by_word(
    {
        "source": "from source src cause parent tail start origin regulator tf fromnode fromnodeid "
        "sourcenode 原因 始点 親 親ノード 起点 原因変数",
        "target": "to target dst dest destination effect child head end tonode tonodeid targetnode "
        "targetgene 結果 終点 子 子ノード 結果変数",
        "mark": "mark dependency arrow edgetype 向き 矢印",
        "weight": "weight coefficient coef coeff beta estimate strength score value probability "
        "prob frequency freq confidence importance 重み 係数 強さ 確率 スコア 効果",
        "sign": "sign 符号",
        "lag": "lag lags delay timelag timedelay ラグ 遅れ 遅延 時間差",
        "directed": "directed",
        "id": "id no index idx row edgeid unnamed0 番号",
    }
)
# These are common names of variables too, so they give a direction but never prove a header.
_WEAK_ROLES = _by_word(
    {
        "source": "from source cause parent predictor exposure treatment row independent iv term "
        "regressor covariate explanatory input driver upstream 説明変数 独立変数",
        "target": "to target effect child response outcome col column dependent dv regressand "
        "explained output downstream 目的変数 従属変数 被説明変数 応答変数",
    }
)
SIGNS = _by_word(
    {
        "1": "+ positive activation yes 正 ○ 〇 有 あり",
        "-1": "- − negative inhibition repression 負",
        "0": "no × 無 なし",
    }
)
_MARK_WORDS = _by_word(
    {
        "-->": "directed forward 有向",
        "<--": "backward",
        "---": "undirected 無向",
        "<->": "bidirected 双方向",
    }
)


# Small values of these speak for an edge, so they never weigh one.
_P_VALUE = re.compile(
    r"[pq](adj\w*|値)?|(adj|adjusted)p|fdr|significance|pr[tz]|有意確率|\w*pval(ue)?s?\w*|qval\w*"
)
# Headers of a column whose 0 or "no" plainly means that there is no edge.
_PRESENCE = {"edge", "isedge", "hasedge", "exists", "present", "link", "connected", "有無"}
# Headers of a column that tells several graphs apart.
_WHICH_GRAPH = re.compile(
    r"(method|algo(rithm)?|learner|model|graph|network|run|seed|rep(licate)?|group|condition"
    r"|dataset)(id|name)?|(手法|アルゴリズム|モデル|グラフ|群|グループ|条件)名?"
)


def word(cell: str) -> str:
    """A header without its case and punctuation."""
    return re.sub(r"[\W_]", "", fold(cell))


def _roles(header: Sequence[str]) -> list[str | None]:
    # A lag may come with its unit.
    return [
        _ROLES.get(word(re.sub(r"(?i)^(lag|delay|ラグ)\s?[(（\[].*", r"\1", c))) for c in header
    ]


def is_p_value(label: str) -> bool:
    return bool(_P_VALUE.fullmatch(word(label[:100])))


def states_presence(label: str) -> bool:
    return word(label) in _PRESENCE


def names_a_graph(label: str) -> bool:
    return bool(_WHICH_GRAPH.fullmatch(word(label[:100])))


def is_comparison_header(header: Sequence[str]) -> bool:
    """Whether these are the columns of a comparison's edge table, which holds two graphs."""
    return {"source", "target", "reference", "estimate", "status"} <= set(header)


def roles_in(header: Sequence[str]) -> list[str | None]:
    """What each column of an edge list holds, as far as its header says."""
    roles = _roles(header)
    if "source" in roles and "target" in roles:
        return roles
    weak = [_WEAK_ROLES.get(re.split(r"[\W_]", fold(cell))[0]) for cell in header]
    if "source" in weak and "target" in weak:
        return [guess or role for guess, role in zip(weak, roles, strict=True)]
    return roles


def is_known_header(header: Sequence[str], rows: int | None = None) -> bool:
    """Whether these labels name an edge list's source and target columns.

    A square table of `rows` rows is a matrix instead when it has more labels than an edge list
    needs: its variables merely include a "cause" and an "effect".
    """
    roles = _roles(header)
    if rows == len(header) and roles.count(None) > max(1, len(header) - 4):
        return False
    return "source" in roles and "target" in roles


def is_mark(cell: str) -> bool:
    return cell in MARK_SPELLINGS


def kind_in(cell: str) -> int | None:
    """The kind of edge that a cell states with a mark, or with a word as Gephi does."""
    return MARK_SPELLINGS[cell] if is_mark(cell) else KIND.get(_MARK_WORDS.get(cell.lower(), ""))


def is_sign(cell: str) -> bool:
    return cell.lower() in SIGNS


def mostly(column: Sequence[str], test: Callable[[str], bool]) -> bool:
    sample = [cell for cell in column[:200] if cell]
    return 2 * sum(map(test, sample)) > len(sample)
