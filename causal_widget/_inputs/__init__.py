"""From what users hold (objects, files, text) to a graph."""
