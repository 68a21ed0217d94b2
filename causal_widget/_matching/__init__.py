"""Putting graphs on common nodes: by name, by position, or by the names that the user gives."""
