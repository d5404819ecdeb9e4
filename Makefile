PYTHON ?= python3
BIN = .venv/bin
PYTEST = $(BIN)/pytest --numprocesses=auto --maxprocesses=4 --dist=worksteal
INSTALL = $(BIN)/python -m pip install --quiet --constraint constraints.txt
IS_NEW_ENOUGH = -c 'import sys; sys.exit(sys.version_info < (3, 11))'

.PHONY: run test test-slow test-scripts lint format bench constraints always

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

# Pins the newest versions that pyproject.toml allows. Run it with the oldest supported Python.
constraints:
	fresh=$$(mktemp -d) && trap 'rm -rf "$$fresh"' EXIT && \
	$(PYTHON) -m venv "$$fresh" && \
	"$$fresh/bin/pip" install --quiet --editable '.[postgres,test,lint]' && \
	"$$fresh/bin/pip" freeze --exclude-editable > "$$fresh/pins" && \
	cp "$$fresh/pins" constraints.txt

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

.venv/with-app: pyproject.toml constraints.txt .venv/pyvenv.cfg
	$(INSTALL) --editable .
	@touch $@

.venv/with-%: pyproject.toml constraints.txt .venv/pyvenv.cfg
	$(INSTALL) --editable '.[$*]'
	@touch $@

node_modules/.package-lock.json: package-lock.json
	npm ci --no-audit --no-fund
