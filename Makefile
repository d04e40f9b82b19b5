PYTHON ?= python3
HOST ?= 127.0.0.1
PORT ?= 8000
BIN := .venv/bin
UV := $(BIN)/uv

.PHONY: run test test-install lint format benchmark

run: .venv/.runtime
	$(BIN)/mus serve --host $(HOST) --port $(PORT)

test: .venv/.development
	$(BIN)/pytest -n 2 --dist worksteal $(ARGS)

test-install: .venv/.development
	$(BIN)/pytest -m install

lint: .venv/.development
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/djade --check --target-version 5.2 $$(find templates -name '*.html')
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/mus makemigrations --check --dry-run

format: .venv/.development
	$(BIN)/ruff check --fix-only
	$(BIN)/ruff format
	$(BIN)/djade --target-version 5.2 $$(find templates -name '*.html') || true

benchmark: .venv/.runtime
	$(BIN)/mus benchmark_engine

$(UV):
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Mus needs Python 3.11 or later: try make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet uv

# --inexact keeps uv itself, which the lock file does not list.
.venv/.runtime: pyproject.toml uv.lock | $(UV)
	$(UV) sync --quiet --frozen --inexact --python $(BIN)/python --no-dev
	@touch $@

.venv/.development: pyproject.toml uv.lock | $(UV)
	$(UV) sync --quiet --frozen --inexact --python $(BIN)/python --all-extras
	@touch $@ .venv/.runtime
