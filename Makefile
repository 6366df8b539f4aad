PYTHON ?= python3
BIN := .venv/bin
PAGES := recsite/frontend/index.html
NODE_MODULES := frontend/node_modules/.package-lock.json
# The checks load Django's settings, which make a home. It should not be the one with your data.
SCRATCH := RECSITE_HOME=$(CURDIR)/.venv/home
PYTEST := OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 $(BIN)/pytest -q -n auto --maxprocesses 4 --dist loadgroup

.PHONY: run test check lock

run: .venv/installed $(PAGES)
	$(BIN)/recsite demo

test: .venv/installed-dev $(PAGES)
	.ci/packages
	$(MAKE) check
	npm --prefix frontend test
	$(PYTEST)
	TEST_DATABASE=postgres $(PYTEST) -m database

check: .venv/installed-dev $(NODE_MODULES)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports
	$(SCRATCH) $(BIN)/mypy
	$(SCRATCH) $(BIN)/recsite makemigrations --check --dry-run
	npm --prefix frontend run lint
	npm --prefix frontend run typecheck

lock:
	uv pip compile pyproject.toml --universal --python-version 3.11 --no-header --no-annotate -q -o requirements.txt
	uv pip compile pyproject.toml --universal --python-version 3.11 --no-header --no-annotate -q -o requirements-dev.txt \
		--extra dev --constraint requirements.txt

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: requirements.txt pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q -r requirements.txt -e .
	touch $@

.venv/installed-dev: requirements-dev.txt pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q -r requirements-dev.txt -e .
	touch $@ .venv/installed

$(NODE_MODULES): frontend/package-lock.json
	npm --prefix frontend ci --include=dev --no-audit --no-fund

$(PAGES): $(NODE_MODULES) $(shell find frontend/src -type f ! -name schema.d.ts) frontend/index.html frontend/vite.config.ts
	npm --prefix frontend run build
