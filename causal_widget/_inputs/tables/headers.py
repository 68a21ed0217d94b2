"""The words of headers and titles: what they say of a column, or of a matrix's direction."""

import re
from collections.abc import Callable, Iterable, Sequence

from ..._base.errors import graph_error
from ..._base.messages import Message, listing
from ..._graph.marks import KIND
from ..._graph.nodes import fold
from ..edge_lags import LAG_WORDS, without_unit
from ..raw import MARK_SPELLINGS

# Small values of these speak for an edge, so they never weigh one.
_P_VALUE = re.compile(
    r"[pq](adj\w*|値)?|(adj|adjusted)p|fdr|significance|pr[tz]|有意確率|\w*pval(ue)?s?\w*|qval\w*"
)
# Headers of a column whose 0 or "no" plainly means that there is no edge.
_PRESENCE = re.compile(
    r"(is|has)?(edge|exists?|present|link|connected|significant|included|keep|kept|accepted)"
    r"|有無|有意|採用"
)
# Headers of a column that tells several graphs apart.
_WHICH_GRAPH = re.compile(
    r"(method|algo(rithm)?|learner|model|graph|network|run|(random)?seed|rep(licate|etition|eat)?"
    r"|group|condition|dataset|(cv)?fold|boot(strap)?|(re|sub)?sample|iter(ation)?|trial|split"
    r"|experiment|simulation|cohort)(id|name|no|num(ber)?|idx|index)?"
    r"|(手法|アルゴリズム|モデル|グラフ|群|グループ|条件|試行|シード)(名|番号)?"
)
# Headers of a column that only describes an edge.
_SPARE = re.compile(
    r"(edge|link)?(label|type|kind|name|class|category|colou?r)|edge|relation(ship)?|interaction"
    r"|description|notes?|comments?|remarks?|memo|reason|備考|メモ|種類|ラベル"
)
# Headers of what Tetrad keeps beside an edge. These are no weights, though some hold numbers.
_BESIDE_EDGE = re.compile(r"(is)?(bold|highlighted)|linecolou?r|(edge)?properties")
_NO_EDGE = re.compile(r"(p|prob|probability)?(noedge|nil)(prob|probability)?")
# One of an edge's two nodes, as in node1_name or Var B.
_NUMBERED_NODE = re.compile(r"(?:node|var|variable|vertex|name|ノード|変数)([1-9ab])(name|label)?")
# The marks at an edge's two ends, as in Endpoint_From, mark2 or targetEndpoint.
_ENDPOINT = re.compile(
    r"(?P<a>[a-z0-9]*?)(endpoint|endmark|mark)(at)?(?P<b>from|to|source|target|[12abxy]|)"
)
_FIRST_END = re.compile(r"from|source|src|tail|left|cause|parent|.*1|[ax]")
_SECOND_END = re.compile(r"to|target|dst|head|right|effect|child|.*2|[by]")

_CAUSE = "from|sources?|src|causes?|parents?|regulators?|predictors?|原因|要因|始点|親|説明変数"
_EFFECT = "to|targets?|dst|effects?|child(?:ren)?|responses?|outcomes?|結果|終点|子|目的変数"
_ROLE = re.compile(rf"(?<![a-z])(?:({_CAUSE})|({_EFFECT}))(?![a-z])")
_AXIS = re.compile(r"((?<![a-z])rows?(?![a-z])|[行縦↓])|((?<![a-z])col(?:umn)?s?(?![a-z])|[列横→])")
# Alone in the corner, these may as well say what the cells or the variables are.
_VAGUE = ("target", "effect", "outcome", "結果")
_FILLER = re.compile(
    r"\b(?:are|is|in|the|and)\b|[はが]|variables?|nodes?|genes?|変数|ノード|側|[\W_]"
)


def _by_word(words: dict[str, str]) -> dict[str, str]:
    return {word: meaning for meaning, listed in words.items() for word in listed.split()}


_ROLES = _by_word(
    {
        "source": "from source src cause parent tail start origin regulator tf fromnode fromnodeid "
        "sourcenode 原因 始点 親 親ノード 起点 原因変数",
        "target": "to target dst dest destination effect child head end tonode tonodeid targetnode "
        "targetgene 結果 終点 子 子ノード 結果変数",
        "mark": "mark arrow 矢印",
        "type": "dependency edgetype 向き",
        "weight": "weight coefficient coef coeff beta estimate strength score value val "
        "probability prob frequency freq confidence importance 重み 係数 強さ 確率 スコア 効果",
        "sign": "sign 符号",
        "lag": LAG_WORDS,
        "directed": "directed isdirected oriented isoriented 有向",
        "undirected": "undirected isundirected 無向",
        "bidirected": "bidirected isbidirected 双方向",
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
_ANSWERS = _by_word(
    {"yes": "yes y t true 1 1.0 ○ 〇 ✓ 有 あり はい", "no": "no n f false 0 0.0 × ✗ 無 なし いいえ"}
)


def word(cell: str) -> str:
    return re.sub(r"[\W_]", "", fold(cell))


def _roles(header: Sequence[str]) -> list[str | None]:
    words = [word(without_unit(cell)) for cell in header]
    roles = list(map(_ROLES.get, words))
    if "source" not in roles and "name" in words and "to" in words:  # as ggdag writes them
        roles[words.index("name")] = "source"
    # Beside the marks at both ends, the first and the second node need no direction in their names.
    is_open = "source" not in roles and "target" not in roles
    if is_open and (pair := numbered_nodes(header)) and sum(map(is_endpoint, header)) == 2:
        roles[pair[0]], roles[pair[1]] = "source", "target"
    return roles


def numbered_nodes(header: Sequence[str]) -> tuple[int, int] | None:
    """The columns of a first and a second node, as in node1, node2, if there is no third."""
    found = [_NUMBERED_NODE.fullmatch(word(label[:100])) for label in header[:50]]
    # Where a node has several columns, the one with its name counts.
    has_names = any(match and match[2] for match in found)
    numbered = sorted((m[1], i) for i, m in enumerate(found) if m and bool(m[2]) == has_names)
    is_pair = [number for number, _ in numbered] in (["1", "2"], ["a", "b"])
    return (numbered[0][1], numbered[1][1]) if is_pair else None


def is_beside_edge(label: str) -> bool:
    """Whether a column holds Tetrad's styles or properties, or its share of no edge."""
    return bool(_BESIDE_EDGE.fullmatch(word(label[:100]))) or is_no_edge_share(label)


def is_no_edge_share(label: str) -> bool:
    return bool(_NO_EDGE.fullmatch(word(label[:100])))


def is_share_of_kind(label: str) -> bool:
    """Whether a header names one kind of edge, as "ta" and "-->" do in Tetrad's bootstrap."""
    return bool(re.fullmatch("[tac]{2}", label)) or label.partition(" ")[0] in KIND


def is_p_value(label: str) -> bool:
    return bool(_P_VALUE.fullmatch(word(label[:100])))


def states_presence(label: str) -> bool:
    return bool(_PRESENCE.fullmatch(word(label[:100])))


def is_spare(label: str) -> bool:
    return bool(_SPARE.fullmatch(word(label[:100])))


def is_endpoint(label: str) -> bool:
    found = _ENDPOINT.fullmatch(word(label[:100]))
    return bool(found and (found["b"] or _FIRST_END.fullmatch(found["a"]) or is_second_end(label)))


def is_second_end(label: str) -> bool:
    found = _ENDPOINT.fullmatch(word(label[:100]))
    return bool(found and _SECOND_END.fullmatch(found["b"] or found["a"]))


def answer(cell: str) -> str | None:
    """Whether a cell says "yes" or "no"."""
    return _ANSWERS.get(cell.lower())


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
    """The kind of edge that a cell states with a mark, or with its first word as Gephi does."""
    first = re.split("[ _]", cell.lower(), maxsplit=1)[0]
    return MARK_SPELLINGS[cell] if is_mark(cell) else KIND.get(_MARK_WORDS.get(first, ""))


def is_sign(cell: str) -> bool:
    return cell.lower() in SIGNS


def mostly(column: Sequence[str], test: Callable[[str], object]) -> bool:
    sample = [cell for cell in column[:200] if cell not in ("", "NA")]
    return 2 * sum(map(bool, map(test, sample))) > len(sample)


def direction_notes(
    *, corner: str = "", rows: str = "", columns: str = "", titles: Iterable[str] = ()
) -> list[str]:
    """A note that says what the rows are, if a title does. `interpret` goes by that note."""
    # A title over the whole table must say which axis it means, in words or as a corner does.
    whole = [
        (title, True)
        for title in titles
        if _AXIS.search(fold(title).replace("→", "")) or "\\" in fold(title)
    ]
    said = [
        (title, is_cause)
        for title, on_rows in ((corner, True), (rows, True), (columns, False), *whole)
        if (is_cause := _rows_are_causes(fold(title), on_rows)) is not None
    ]
    readings, shown = {is_cause for _, is_cause in said}, listing([title for title, _ in said])
    if len(readings) > 1:
        raise graph_error("error.axis_titles", titles=shown)
    if said == [(corner, False)] and fold(corner).removesuffix("s") in _VAGUE:
        return [Message("warning.corner", titles=shown)]
    key = "note.rows_are_causes" if True in readings else "note.rows_are_effects"
    return [Message(key, titles=shown)] if said else []


def _rows_are_causes(title: str, on_rows: bool) -> bool | None:
    roles, axes = _ROLE.findall(title), _AXIS.findall(title)
    if len(roles) not in (1, 2) or _FILLER.sub("", _AXIS.sub("", _ROLE.sub("", title))):
        return None
    if len(roles) == 2 and bool(roles[0][0]) == bool(roles[1][0]):
        return None
    # "to\from" names the rows first, unless each word says which axis it is on.
    if len(axes) == len(roles):
        on_rows = bool(axes[0][0])
    return bool(roles[0][0]) == on_rows
