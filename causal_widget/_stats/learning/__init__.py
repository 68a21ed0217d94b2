"""A thin layer on causal-learn and lingam, whose searches these are."""
