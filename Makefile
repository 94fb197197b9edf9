PYTHON ?= python3
BIN := .venv/bin
COMPILE := $(BIN)/python -m compileall -q ontology reasoner queries ui
# With no network this fails and says so, and clauses are found by their words alone.
SETUP := $(BIN)/rulewright setup || true

.PHONY: run test lint bench wheels

run: .venv/.app
	$(SETUP)
	$(BIN)/rulewright ui $(ARGS)

test: .venv/.dev
	$(SETUP)
	$(BIN)/pytest -n 2 $(ARGS)

# mypy cannot follow the editable install's finder, so it gets a folder where the checkout has the package's name.
lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	mkdir -p build/typing/rulewright
	for layer in ontology reasoner queries ui; do ln -sfn ../../../$$layer build/typing/rulewright/$$layer; done
	$(BIN)/mypy

bench: .venv/.dev
	$(COMPILE)
	$(SETUP)
	$(BIN)/python -m benchmarks $(ARGS)

wheels: .venv/.dev
	$(BIN)/python .ci/wheels.py $(ARGS)

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Rulewright needs Python 3.11 or later: try make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/.app: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	$(COMPILE)
	touch $@

.venv/.dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	$(COMPILE)
	touch $@ .venv/.app
