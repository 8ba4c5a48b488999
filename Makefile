PYTHON ?= python3
HOST ?= 127.0.0.1
PORT ?= 8000
# Many tests wait for a server or a clock, so it takes four to keep two cores busy.
JOBS ?= 4
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt

.PHONY: run test test-domain lint lint-scripts bench scale-out fuzz balance levels generated pins

run: .venv/installed
	@exec $(BIN)/decklog serve --host $(HOST) --port $(PORT) --demo

test: .venv/installed-dev node_modules/.installed examples/post-bot/node_modules/.installed
	@scripts/install-test-programs
	@# The tests start over a hundred processes, which would each compile it all if none kept the bytecode.
	PYTHONDONTWRITEBYTECODE= $(BIN)/pytest --quiet --numprocesses $(JOBS) --dist worksteal $(ARGS)

test-domain: .venv/installed-dev
	$(BIN)/pytest --quiet --numprocesses 2 --dist worksteal tests/domain $(ARGS)

lint: .venv/installed-dev lint-scripts
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

lint-scripts: node_modules/.installed
	node_modules/.bin/biome ci --error-on-warnings --colors=off
	node_modules/.bin/tsc

balance: .venv/installed
	@$(BIN)/python scripts/balance.py $(ARGS)

levels: .venv/installed
	@$(BIN)/python scripts/levels.py $(ARGS)

bench: .venv/installed-dev
	@scripts/install-test-programs stores
	@$(BIN)/python -m benchmarks $(ARGS)

scale-out: .venv/installed-dev
	@scripts/install-test-programs cluster
	@$(BIN)/python -m benchmarks.scale_out $(ARGS)

fuzz: .venv/installed-dev
	@$(PIP) --editable '.[fuzz]'
	@$(BIN)/python -m fuzz $(ARGS)

# The files that are made from the code. A test fails when one is stale.
generated: .venv/installed
	$(BIN)/decklog openapi > openapi/decklog.json
	for ruleset in $$($(BIN)/decklog rules list | sed -n 's/^\([a-z-]*\):.*/\1/p'); do \
		$(BIN)/decklog rules book $$ruleset > docs/rulebook/$$ruleset.md; \
	done

pins: .venv/installed-dev
	$(BIN)/uv pip compile pyproject.toml --quiet --all-extras --universal --python-version 3.11 \
		--no-header --no-annotate --upgrade --output-file constraints.txt

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Decklog needs Python 3.11 or later: make PYTHON=python3.12 run")'
	@$(PYTHON) -m venv .venv || { rm -rf .venv; exit 1; }

.venv/installed: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing Decklog into .venv"
	@$(PIP) --editable .
	@touch $@

.venv/installed-dev: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing Decklog and its test tools into .venv"
	@$(PIP) --editable '.[dev]'
	@touch $@ .venv/installed

node_modules/.installed: package.json
	@scripts/install-test-programs node
	@echo "Installing the scripts' checkers into node_modules"
	@npm install --loglevel=error
	@touch $@

# The bot has packages of its own, since the generator of its types needs an older TypeScript than the pages' checks.
examples/post-bot/node_modules/.installed: examples/post-bot/package.json
	@scripts/install-test-programs node
	@cd examples/post-bot && npm install --loglevel=error
	@touch $@
