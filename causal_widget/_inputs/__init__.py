"""From what users hold (objects, files, text) to graphs on the same nodes."""
