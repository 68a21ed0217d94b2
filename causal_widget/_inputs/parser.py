"""The first half of reading: from any source to what it holds, which no convention affects."""

from typing import Any

import numpy as np

from .._base.errors import check_option, graph_error
from .._graph.model import graph_in
from .files import is_content, read_content
from .formats import FORMATS, dot, edge_strings
from .libraries import read_result
from .objects import read_array, read_object
from .raw import DEFAULTS, ParseOptions, Raw, weighed


def parse(source: Any, format: str | None = None, options: ParseOptions = DEFAULTS) -> Raw:
    if format is not None:
        check_option("format", format, FORMATS)
    if type(source) is np.ndarray and source.ndim > 1 and format is None and options == DEFAULTS:
        return read_array(source)  # the commonest input skips all the rest
    if is_content(source):
        return read_content(source, format, **vars(options))
    if format is not None:
        raise graph_error("error.format_needs_file", kind=type(source).__name__)
    if (graph := graph_in(source)) is not None:
        return graph
    if (text := dot.text_of(source)) is not None:
        return dot.read(text, options)
    if lines := edge_strings.lines_in(source):
        return weighed(edge_strings.read(lines), options.weight)
    result = read_result(source, options.weight)
    return weighed(
        read_object(source, options.weight) if result is None else result, options.weight
    )
