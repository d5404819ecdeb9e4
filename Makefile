PYTHON ?= python3
BIN = .venv/bin

.PHONY: run test lint bench

run: .venv/with-app
	$(BIN)/scorekeeper $(ARGS)

test: .venv/with-test
	$(BIN)/pytest $(ARGS)

lint: .venv/with-test .venv/with-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/with-app
	$(BIN)/python -m bench.speed

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/with-app: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/with-%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[$*]'
	touch $@
