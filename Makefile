# Each target sets up what it needs in .venv. constraints.txt pins the versions.

PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt --editable

.PHONY: run demo test soak bench screenshots reference browser pins

run: .venv/.run
	$(BIN)/tabkeeper run

demo: .venv/.demo
	$(BIN)/tabkeeper demo $(ARGS)

test: .venv/.dev browser
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest --numprocesses auto

soak: .venv/.dev
	KILLS=200 $(BIN)/pytest -o faulthandler_timeout=0 tests/process/test_crashes.py

bench: .venv/.dev
	$(BIN)/python -m benchmarks $(ARGS)

screenshots: .venv/.dev browser
	$(BIN)/python -m tests.browser.screenshots docs/images

reference: .venv/.dev
	$(BIN)/python -m tests.reference

browser: .venv/.dev
	@$(BIN)/python -m tests.browser.install

# A pin with a marker depends on the version of Python. It is kept as it is: edit it by hand.
pins: .venv/.dev
	grep ';' constraints.txt > .venv/pins
	$(BIN)/python -m pip freeze --exclude-editable $$(sed 's/==.*//; s/^/--exclude /' .venv/pins) >> .venv/pins
	LC_ALL=C sort -f -t = -k 1,1 -s .venv/pins > constraints.txt

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit("Tabkeeper needs Python 3.11 or later. Name one: make $(MAKECMDGOALS) PYTHON=python3.13" if sys.version_info < (3, 11) else 0)'
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) .
	@touch $@

.venv/.demo .venv/.dev: .venv/.%: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) ".[$*]"
	@touch $@
