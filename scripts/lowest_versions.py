"""Print the lower bounds of pyproject.toml as exact requirements, for `make test-lowest`."""

import tomllib
from pathlib import Path

project = tomllib.loads((Path(__file__).parent.parent / "pyproject.toml").read_text())["project"]
bounds = project["dependencies"] + project["optional-dependencies"]["demo"]
print(*(requirement.replace(">=", "==") for requirement in bounds))
