PYTHON ?= python3
BIN = .venv/bin
PYTEST = $(BIN)/pytest --numprocesses=auto --maxprocesses=4 --dist=worksteal
IS_NEW_ENOUGH = -c 'import sys; sys.exit(sys.version_info < (3, 11))'

.PHONY: run test test-slow test-scripts lint format bench always

run: .venv/with-app
	$(BIN)/scorekeeper $(ARGS)

test: .venv/with-test
	$(PYTEST) -m 'not slow and not webkit' $(ARGS)

test-slow: .venv/with-test
	$(PYTEST) -m 'slow or webkit' $(ARGS)

test-scripts:
	npm test

lint: .venv/with-test .venv/with-lint node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/djlint templates --lint --check
	npm run lint

format: .venv/with-lint node_modules/.package-lock.json
	$(BIN)/ruff format .
	$(BIN)/djlint templates --reformat --warn --quiet
	npm run format

bench: .venv/with-app
	$(BIN)/python -m bench.speed

# Looked at on every run, so that a .venv which is half made, or has an old Python, is made afresh.
.venv/pyvenv.cfg: always
	@if $(BIN)/python $(IS_NEW_ENOUGH) 2>/dev/null && $(BIN)/python -c 'import pip' 2>/dev/null; then \
		exit 0; \
	elif ! $(PYTHON) $(IS_NEW_ENOUGH) 2>/dev/null; then \
		echo "Scorekeeper needs Python 3.11 or later, and $(PYTHON) is older or missing."; \
		echo "Get it from https://www.python.org, or name one: make run PYTHON=python3.12"; \
		exit 1; \
	elif ! $(PYTHON) -m venv --clear .venv; then \
		echo "Python could not make .venv. On Debian or Ubuntu: sudo apt install python3-venv"; \
		echo "Then run make again."; \
		exit 1; \
	fi

.venv/with-app: pyproject.toml .venv/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --editable .
	@touch $@

.venv/with-%: pyproject.toml .venv/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --editable '.[$*]'
	@touch $@

node_modules/.package-lock.json: package-lock.json
	npm ci --no-audit --no-fund
