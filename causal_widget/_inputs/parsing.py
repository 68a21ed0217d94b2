"""The first half of reading: from any source to what it holds, which no convention affects."""

from typing import Any

import numpy as np

from .._base.errors import check_option, refusal
from .._graph.model import Graph
from .files import is_content, read_content
from .formats import FORMATS, dot
from .libraries import read_result
from .objects import read_array, read_object
from .raw import Raw


def parse(source: Any, format: str | None = None) -> Raw:
    if format is not None:
        check_option("format", format, FORMATS)
    if type(source) is np.ndarray and format is None:  # the commonest input skips all the rest
        return read_array(source)
    if is_content(source):
        return read_content(source, format)
    if format is not None:
        raise refusal("error.format_needs_file", kind=type(source).__name__)
    if isinstance(source, Graph):
        return source
    if (text := dot.text_of(source)) is not None:
        return dot.read(text)
    result = read_result(source)
    return read_object(source) if result is None else result
