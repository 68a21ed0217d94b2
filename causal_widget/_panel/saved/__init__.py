"""Saved panels: the format, writing and reading it, and saving after each change."""
