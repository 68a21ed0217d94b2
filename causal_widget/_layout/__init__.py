"""Where nodes and edges go. It knows names and sizes, and nothing of what is compared."""
