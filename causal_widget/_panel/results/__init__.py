"""The kinds of result that the panel shows, one module each."""

from ..result import Result
from .check import ShownCheck
from .group_test import ShownGroupTest
from .knowledge import ShownKnowledge
from .study import ShownStudy

KINDS: tuple[type[Result], ...] = (ShownStudy, ShownGroupTest, ShownCheck, ShownKnowledge)
