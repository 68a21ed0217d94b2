PYTHON ?= python3
VENV ?= .venv
# These stay relative, since the checkout's own path may hold spaces.
BIN := $(VENV)/bin
LINT := $(VENV)-lint/bin
export PATH := $(abspath $(BIN)):$(PATH)
ENVIRONMENT := bash scripts/environment.sh "$(PYTHON)"

.PHONY: demo test test-quick lint format js test-lowest benchmark screenshots notebooks tools

demo: $(VENV)/demo.stamp
	$(BIN)/jupyter lab $(if $(filter 0,$(shell id -u)),--allow-root) $(JUPYTER_FLAGS) \
		--ServerApp.root_dir=notebooks --LabApp.default_url=/lab/tree/1_quick_start.ipynb

# A worker that is done takes over the end of the other's list, so few tabs are opened twice.
PYTEST := pytest -n 2 --dist worksteal

test: lint
	$(BIN)/$(PYTEST) $(PYTEST_FLAGS)

test-quick: $(VENV)/test.stamp
	$(BIN)/$(PYTEST) -m "not slow" --ignore tests/browser $(PYTEST_FLAGS)

lint: tools
	$(LINT)/ruff check .
	$(LINT)/ruff format --check .
	$(LINT)/mypy
	$(LINT)/lint-imports
	$(BIN)/python -m scripts.typescript_types --check
	cd js && npm run check

format: tools
	$(LINT)/ruff format .
	$(LINT)/ruff check --fix .
	cd js && npm run format

# Rebuilds causal_widget/static, which is committed so that installing needs no Node.
js: tools
	$(BIN)/python -m scripts.typescript_types
	cd js && npm run build

test-lowest: tools
	$(ENVIRONMENT) .venv-lowest
	.venv-lowest/bin/pip install -q -e ".[test]" $$($(BIN)/python scripts/lowest_versions.py)
	.venv-lowest/bin/$(PYTEST) -o filterwarnings=error::causal_widget.GraphWarning $(PYTEST_FLAGS)

benchmark: tools
	$(BIN)/python -m benchmarks

notebooks: tools
	$(BIN)/python -m scripts.refresh_notebooks

screenshots: tools
	$(BIN)/python -m scripts.screenshots

tools: $(VENV)/test.stamp $(VENV)-lint/stamp
	bash scripts/install_tools.sh
	$(MAKE) --no-print-directory js/node_modules

js/node_modules: js/package.json
	cd js && npm install
	touch $@

$(VENV)-lint/stamp: pyproject.toml
	$(ENVIRONMENT) $(VENV)-lint
	$(LINT)/pip install -q -e ".[lint]"
	touch $@

# Most of the notebooks run a learner, so the demo needs those too.
$(VENV)/%.stamp: pyproject.toml
	$(ENVIRONMENT) $(VENV)
	$(BIN)/pip install -q -e ".[$*,discovery]"
	touch $@
