import pytest

import causal_widget as cw


@pytest.fixture
def make():
    """Makes panels, and closes them afterwards."""
    panels = []

    def panel(*graphs, **options):
        panels.append(cw.ComparePanel(*graphs, **options))
        return panels[-1]

    yield panel
    for each in panels:
        each.close()
