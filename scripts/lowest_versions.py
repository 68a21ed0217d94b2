"""Print the lower bounds of pyproject.toml as exact requirements, for `make test-lowest`."""

import tomllib
from pathlib import Path

project = tomllib.loads((Path(__file__).parent.parent / "pyproject.toml").read_text())["project"]
extras = project["optional-dependencies"]
bounds = project["dependencies"] + extras["plot"] + extras["demo"]
# An extra that includes another names this package, which is installed from the checkout.
bounds = [bound for bound in bounds if not bound.startswith(project["name"])]
# JupyterLab 4 draws only ipywidgets 8. Version 7 has a test, and an environment, of its own.
bounds = [bound.replace("ipywidgets>=7.7.1", "ipywidgets>=8.1.5") for bound in bounds]
print(*(requirement.replace(">=", "==") for requirement in bounds))
