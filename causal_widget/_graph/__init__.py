"""The graph model, and the forms that a graph can write itself in."""
