"""Each speed goal, measured beside its peer in the same run: python -m benchmarks."""
