"""The public functions and objects. They read sources, and then score or draw them."""

import sys

from . import comparison

# Pickles of format version 1 look for Comparison's loader in this module.
sys.modules["causal_widget._scores.comparison"] = comparison
