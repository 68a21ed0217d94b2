"""The kinds of result that the panel shows. Importing a kind's module makes it known."""

from . import bootstrap, check, comparison, group_test, knowledge, study

__all__ = ["bootstrap", "check", "comparison", "group_test", "knowledge", "study"]
