PYTHON ?= python3
HOST ?= 127.0.0.1
PORT ?= 8000
TABLES ?= 40
ROUNDS ?= 3
SEED ?= 1
BIN := .venv/bin
UV := $(BIN)/uv
CATALOGUES := $(wildcard mus_site/locale/*/LC_MESSAGES/*.po)
STORAGE_TESTS := tests/games/test_services.py tests/games/test_pacer.py tests/rooms tests/clubs tests/stats \
	$(wildcard tests/tournaments/test_*.py) \
	tests/site/test_health.py tests/site/test_admin.py tests/accounts/test_relations.py tests/accounts/test_merging.py \
	tests/accounts/test_long_histories.py tests/games/test_jobs.py tests/site/test_unreadable.py tests/daily \
	tests/learn/test_mistakes.py tests/games/test_compiled.py tests/evenings tests/notifications tests/site/test_admin_groups.py

# The tests start hundreds of processes, and each would compile the source again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run deploy test test-install test-sweep test-browsers test-services test-postgres faults lint format messages benchmark

run: .venv/.runtime
	$(BIN)/mus serve --host $(HOST) --port $(PORT)

deploy: .venv/.runtime
	$(BIN)/mus deploy $(DOMAIN) $(ARGS)

test: .venv/.development
	$(BIN)/pytest -n 2 --dist worksteal $(ARGS)

test-install: .venv/.development
	$(BIN)/pytest -m install

test-sweep: .venv/.development
	$(BIN)/pytest -n 2 --dist worksteal -m sweep $(ARGS)

# Firefox and WebKit. SHOTS=folder keeps a screenshot of each phase.
test-browsers: .venv/.development
	MUS_SHOTS=$(SHOTS) $(BIN)/pytest -m browsers tests/browser/test_other_engines.py $(ARGS)

# Real PostgreSQL, Redis, nginx and server processes, with the short fault run.
test-services: .venv/.development
	$(BIN)/pytest -n 2 --dist worksteal -m services $(ARGS)

# The service and consumer tests again, on PostgreSQL and Redis.
test-postgres: .venv/.development
	$(BIN)/python -m tests.backends $(BIN)/pytest -n 2 --dist worksteal -m "" \
		--ignore tests/rooms/test_state_machine.py $(STORAGE_TESTS) $(ARGS)

faults: .venv/.development
	FAULT_TABLES=$(TABLES) FAULT_ROUNDS=$(ROUNDS) FAULT_SEED=$(SEED) \
		$(BIN)/pytest -s -m services tests/operations/test_faults.py

lint: .venv/.development .ci/scripts/node_modules
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/djade --check --target-version 5.2 $$(find templates -name '*.html')
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/mus makemigrations --check --dry-run
	.ci/scripts/check

format: .venv/.development
	$(BIN)/ruff check --fix-only
	$(BIN)/ruff format
	$(BIN)/djade --target-version 5.2 $$(find templates -name '*.html') || true

messages: .venv/.development
	$(BIN)/mus makemessages

benchmark: .venv/.runtime
	$(BIN)/mus benchmark_engine

$(UV):
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Mus needs Python 3.11 or later: try make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet uv

.ci/scripts/node_modules: .ci/scripts/package-lock.json
	npm ci --prefix .ci/scripts --silent
	@touch $@

# --inexact keeps uv itself, which the lock file does not list.
.venv/.runtime: pyproject.toml uv.lock $(CATALOGUES) | $(UV)
	$(UV) sync --quiet --compile-bytecode --frozen --inexact --python $(BIN)/python --no-dev
	@touch $@

.venv/.development: pyproject.toml uv.lock $(CATALOGUES) | $(UV)
	$(UV) sync --quiet --compile-bytecode --frozen --inexact --python $(BIN)/python --all-extras
	@touch $@ .venv/.runtime
