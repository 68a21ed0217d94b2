"""How results show themselves in a notebook."""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from .._base.messages import Message, say, translate
from .._base.numerals import percent, readable
from .._graph.knowledge import Rules, written
from .._graph.stability import STABLE
from .._scores.fits import Fit
from .._scores.results import show
from .fit_summary import fit_table
from .svg import escaped, tag

if TYPE_CHECKING:
    import pandas as pd


_MOST_RUNS, _MOST_EDGES = 10, 30


def study_html(
    table: pd.DataFrame, keys: Iterable[Hashable], level: str, notes: Iterable[str]
) -> str:
    heading = Message("studies.heading", count=len(table), level=Message(f"level.{level}"))
    # A setting such as alpha 0.0025 must not be rounded as a score is.
    exact = {key: "{:g}".format for key in keys if table[key].dtype == float}
    rows = table.to_html(max_rows=_MOST_RUNS, formatters=exact, float_format=show, border=0)
    return _literal(_bold(heading), rows, _small(notes))


def group_test_html(
    verdict: str, svg: str, beyond_noise: pd.DataFrame, remarks: Sequence[str]
) -> str:
    figure = _image(svg, Message("groups.figure"))
    found, rows = Message("groups.none_beyond_noise"), ""
    if len(beyond_noise):
        found = Message("groups.beyond_noise", count=len(beyond_noise))
        rows = beyond_noise.to_html(
            max_rows=_MOST_EDGES, index=False, float_format=show, na_rep="", border=0
        )
    parts = _bold(verdict), figure, tag("p", escaped(found)), rows, _small(remarks)
    return _literal(*parts, _in_japanese([verdict, found, *remarks]))


def stability_html(edges: pd.DataFrame, count: int, svg: str | None, notes: Sequence[str]) -> str:
    pairs, directions = (int((edges[share] >= STABLE).sum()) for share in ("adjacency", "share"))
    figures = {"count": count, "least": percent(STABLE), "pairs": pairs, "edges": directions}
    words = [Message("stability.heading", **figures), Message("stability.columns"), *notes]
    formats: Any = dict.fromkeys(("adjacency", "share"), percent)
    rows = edges.dropna(axis=1, how="all").to_html(
        max_rows=_MOST_EDGES,
        index=False,
        formatters=formats,
        float_format=readable,
        border=0,
    )
    figure = _image(svg, Message("stability.figure")) if svg else ""
    return _literal(_bold(words[0]), figure, rows, _small(words[1:]), _in_japanese(words))


def knowledge_html(rules: Rules) -> str:
    def cut(texts: Sequence[str]) -> str:
        return ", ".join([*texts[:_MOST_EDGES], *["…"] * (len(texts) > _MOST_EDGES)])

    listed = {
        "required": cut(list(map(written, rules.required))),
        "forbidden": cut(list(map(written, rules.forbidden))),
        "tiers": " < ".join(map(cut, rules.tiers)),
    }
    words = [Message(f"knowledge.{kind}", listed=text) for kind, text in listed.items() if text]
    words = words or [Message("knowledge.none")]
    return _literal(*(tag("p", escaped(text)) for text in words), _in_japanese(words))


def _image(svg: str, description: str) -> str:
    """The sanitisers of Jupyter and GitHub remove SVG from HTML."""
    source = f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"
    return tag("img", src=source, alt=description, style="max-width:100%")


def _in_japanese(texts: Iterable[str]) -> str:
    """Static output cannot ask the browser for its language, so it holds both."""
    body = "".join(tag("p", escaped(translate(text, "ja"))) for text in texts)
    return tag("details", tag("summary", escaped(say("groups.language", "ja"))) + body, lang="ja")


def check_html(fits: Mapping[Hashable, Fit], rows: int, notes: Sequence[str]) -> str:
    def section(lang: str) -> str:
        table = fit_table(((str(name), fit) for name, fit in fits.items()), lang)
        lines = ["".join(tag("th", escaped(title)) for title in ["", *table["titles"], ""])]
        for row in table["rows"]:
            remark = " · ".join(filter(None, [row["strongest"], *row["remarks"]]))
            cells = [tag("td", escaped(cell), style="white-space:nowrap") for cell in row["cells"]]
            cells.append(tag("td", escaped(remark), style="text-align:left"))
            lines.append(tag("th", escaped(row["name"])) + "".join(cells))
        body = tag("table", "".join(tag("tr", line) for line in lines))
        small = [*(translate(note, lang) for note in notes), *table["caveats"]]
        heading = tag("p", escaped(say("check.heading", lang, rows=rows)))
        return _bold(table["sentence"]) + heading + body + _small(small)

    japanese = tag("summary", escaped(say("groups.language", "ja"))) + section("ja")
    return _literal(section("en"), tag("details", japanese, lang="ja"))


def _literal(*parts: str) -> str:
    """The classes keep MathJax from typesetting a name with dollar signs."""
    return tag("div", "\n".join(parts), class_="tex2jax_ignore mathjax_ignore")


def _bold(text: str) -> str:
    return tag("p", tag("strong", escaped(text)))


def _small(texts: Iterable[str]) -> str:
    return "".join(tag("p", tag("small", escaped(text))) for text in texts)
