"""Print the lower bounds of pyproject.toml as exact requirements, for `make test-lowest`."""

import tomllib
from pathlib import Path

project = tomllib.loads((Path(__file__).parent.parent / "pyproject.toml").read_text())["project"]
bounds = project["dependencies"] + project["optional-dependencies"]["demo"]
# JupyterLab 4 draws only ipywidgets 8. Version 7 has a test, and an environment, of its own.
bounds = [bound.replace("ipywidgets>=7.7.1", "ipywidgets>=8.1.5") for bound in bounds]
print(*(requirement.replace(">=", "==") for requirement in bounds))
