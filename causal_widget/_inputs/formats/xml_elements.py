"""XML, streamed. Bytes go to the parser as they are, so that it follows their declaration."""

import io
import re
from collections.abc import Collection, Iterator
from typing import Any

from ..._base.errors import graph_error, line
from ..._base.messages import quote
from ..._base.progress import progress
from ..limits import LIMITS, check_limit

START = r"\s*<(\?xml|!--|!DOCTYPE|(\w+:)?graphml|smile\b|BIF\b|ANALYSISNOTEBOOK|gexf|svg|mxfile)"


def has_root(start: str, tag: str) -> bool:
    return bool(re.match(START, start) and re.search(rf"<{tag}[\s>]", start))


def tag_of(element: Any) -> str:
    return str(element.tag).rpartition("}")[2]


def elements(content: str | bytes, root: str, tags: Collection[str]) -> Iterator[tuple[str, Any]]:
    """Each element with one of these tags, once it is whole. It is dropped afterwards."""
    from lxml import etree

    is_text = isinstance(content, str)
    events = etree.iterparse(
        io.BytesIO((content.encode() if isinstance(content, str) else content).lstrip()),
        events=("start", "end"),
        encoding="utf-8" if is_text else None,
        resolve_entities=False,
        remove_comments=True,
        remove_pis=True,
        huge_tree=True,
    )
    depth = 0
    try:
        for event, element in progress(events, "reading"):
            if event == "start":
                if not depth:
                    _check_root(element, root)
                depth += 1
                check_limit("nesting", depth)
                continue
            depth -= 1
            if (tag := tag_of(element)) in tags:
                yield tag, element
                element.clear()
                previous = element.getprevious()
                if previous is not None and tag_of(previous) in tags:
                    element.getparent().remove(previous)
    except etree.XMLSyntaxError as error:
        location, reason = line(error.lineno or 1), " ".join(error.msg.split())[:200]
        if "depth" in reason:
            check_limit("nesting", LIMITS["nesting"] + 1)
        if "encoding" in reason.lower():
            raise graph_error("error.xml_encoding", location) from None
        raise graph_error("error.damaged", location, format="XML", reason=reason) from None


def _check_root(element: Any, root: str) -> None:
    declarations = element.getroottree().docinfo.internalDTD
    if declarations is not None and declarations.entities():
        raise graph_error("error.entities")
    if tag_of(element) != root:
        raise graph_error("error.other_xml", root=quote(tag_of(element)))
