PYTHON ?= python3
BIN = .venv/bin

.PHONY: demo test lint messages constraints

demo: .venv/installed
	RATIFACT_HOME=.demo DATABASE_URL= REDIS_URL= $(BIN)/ratifact serve --demo $(ARGS)

test: .venv/installed
	$(BIN)/pytest $(ARGS)

lint: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	RATIFACT_HOME=.mypy_cache/home $(BIN)/mypy
	$(BIN)/lint-imports

# Run it again after translating: the compiled catalogue is committed, so that installing needs no build step.
messages: .venv/installed
	$(BIN)/python -m tests.catalogue

.venv/installed: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: make PYTHON=...")'
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev]'
	touch $@

# Pins the newest versions that pyproject.toml allows.
constraints:
	$(PYTHON) -m venv --clear build/pins
	build/pins/bin/pip install --quiet '.[dev]'
	build/pins/bin/pip list --format=freeze --exclude ratifact --exclude pip --exclude setuptools > constraints.txt
