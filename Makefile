PYTHON ?= python3
BIN := .venv/bin
PORT ?= 8000

.PHONY: run test lint pins

run: .venv/requirements.txt
	$(BIN)/python manage.py quickstart --port $(PORT)

test: .venv/requirements-dev.txt
	$(BIN)/python -m pytest --numprocesses auto --maxprocesses 4 --dist worksteal $(ARGS)

lint: .venv/requirements-dev.txt
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python manage.py makemigrations --check --dry-run

# Needs uv. Run it after a change to the dependencies in pyproject.toml.
COMPILE := uv pip compile pyproject.toml --quiet --universal --python-version 3.11 --no-annotate --custom-compile-command "make pins"
pins:
	$(COMPILE) --output-file requirements.txt
	$(COMPILE) --extra dev --extra train --constraint requirements.txt --output-file requirements-dev.txt

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Claimbook needs Python 3.11 or later. Try: make run PYTHON=python3.12")'
	$(PYTHON) -m venv .venv || { rm -rf .venv; exit 1; }

# The copy records what is installed.
.venv/%.txt: %.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --requirement $<
	@cp $< $@
