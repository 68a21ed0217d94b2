"""Every format in which one graph can be saved, by extension."""

from .._graph import writers
from .tikz import tikz

WRITERS = writers.WRITERS | {".tex": tikz}
