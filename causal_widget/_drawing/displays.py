"""How a result shows itself in a notebook: static HTML, in English with the Japanese folded."""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from .._base.lazy import pd
from .._base.messages import say, translate
from .._scores.evidence import EvidenceSection
from .svg import escaped, tag

MOST_ROWS = 30


def display(lead: str, *parts: str, notes: Sequence[str] = ()) -> str:
    """Put a bold sentence and small notes around parts that are HTML already."""
    japanese = "".join(paragraph(translate(text, "ja")) for text in (lead, *notes))
    return _in_both(_bold(lead) + "\n".join(parts) + _small(notes), japanese)


def section_display(section_in: Callable[[str], EvidenceSection], notes: Sequence[str]) -> str:
    def html(lang: str) -> str:
        section = section_in(lang)
        lines = ["".join(tag("th", escaped(title)) for title in ["", *section["titles"], ""])]
        for row in section["rows"]:
            remark = " · ".join(filter(None, [row["detail"], *row["remarks"]]))
            cells = [tag("td", escaped(cell), style="white-space:nowrap") for cell in row["cells"]]
            cells.append(tag("td", escaped(remark), style="text-align:left"))
            lines.append(tag("th", escaped(row["name"])) + "".join(cells))
        body = tag("table", "".join(tag("tr", line) for line in lines))
        small = [*(translate(note, lang) for note in notes), *section["caveats"]]
        return _bold(section["sentence"]) + body + _small(small)

    return _in_both(html("en"), html("ja"))


def table(rows: pd.DataFrame, max_rows: int = MOST_ROWS, **options: Any) -> str:
    return str(rows.to_html(max_rows=max_rows, border=0, **options))


def image(svg: str, description: str) -> str:
    """The sanitisers of Jupyter and GitHub remove SVG from HTML."""
    source = f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"
    return tag("img", src=source, alt=description, style="max-width:100%")


def paragraph(text: str) -> str:
    return tag("p", escaped(text))


def _in_both(english: str, japanese: str) -> str:
    """Static output cannot ask the browser for its language, so it holds both.

    The classes keep MathJax from typesetting a name with dollar signs.
    """
    folded = tag(
        "details", tag("summary", escaped(say("groups.language", "ja"))) + japanese, lang="ja"
    )
    return tag("div", f"{english}\n{folded}", class_="tex2jax_ignore mathjax_ignore")


def _bold(text: str) -> str:
    return tag("p", tag("strong", escaped(text)))


def _small(texts: Iterable[str]) -> str:
    return "".join(tag("p", tag("small", escaped(text))) for text in texts)
