# HOST and DOMAIN are passed on only if given, since the default host depends on the other options.
PORT ?= 8000
INSTANCE ?= instance
SEATS ?= 6
WORKERS ?= 3

# The first Python on the PATH that is new enough.
PYTHON ?= $(shell for python in python3 python3.14 python3.13 python3.12 python3.11; do \
	$$python -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null \
	&& echo $$python && break; done)
BIN := .venv/bin
NEED_PYTHON = test -n "$(PYTHON)" || { echo "Fairfelt needs Python 3.11 or newer on the PATH."; exit 1; }
INSTALLED_FROM := pyproject.toml requirements.txt $(BIN)/python
SERVE = $(BIN)/fairfelt serve --port "$(PORT)" --instance "$(INSTANCE)" \
	$(if $(HOST),--host "$(HOST)") $(if $(DOMAIN),--domain "$(DOMAIN)")
QUICK := QUICK=1 $(BIN)/python -m pytest --numprocesses auto --dist worksteal
BIOME := npx --yes @biomejs/biome@2.6.11

.PHONY: run share demo screenshots test test-quick test-site bench bench-long lint format pins \
	translations

run: .venv/has-site
	@$(SERVE)

share: .venv/has-site
	@$(SERVE) --share

demo: .venv/has-site
	@$(BIN)/fairfelt demo --port "$(PORT)" --seats "$(SEATS)"

screenshots: .venv/has-test
	$(BIN)/python -m tests.browser.chromium
	$(BIN)/python -m tests.browser.screenshots

# Dozens of processes import the same modules, so bytecode is kept whatever the environment says.
test test-quick test-site: export PYTHONDONTWRITEBYTECODE :=
test: .venv/has-test
	$(BIN)/python -m tests.browser.chromium
	$(BIN)/python -m pytest --numprocesses $(WORKERS) --dist worksteal $(ARGS)

test-quick: .venv/has-test
	$(QUICK) -m "not end_to_end and not whole_site" $(ARGS)

test-site: .venv/has-test
	$(QUICK) -m whole_site $(ARGS)

bench: .venv/has-test
	@$(BIN)/python -m tests.bench.load $(ARGS)

bench-long: .venv/has-test
	@$(BIN)/python -m tests.bench.load.long $(ARGS)

lint: .venv/has-lint
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	$(BIOME) ci --error-on-warnings

format: .venv/has-lint
	$(BIN)/ruff check --fix-only
	$(BIN)/ruff format
	$(BIOME) check --write

# After a change to any text or catalogue. ARGS="it" also starts a catalogue for Italian.
translations: .venv/has-test
	$(BIN)/python -m tests.languages.catalogues $(ARGS)

# Moves requirements.txt to the newest versions that pyproject.toml allows, or with
# ARGS="--upgrade-package flask" moves just one. uv is kept apart from .venv's own packages, which
# cannot be installed while the two files disagree.
pins:
	@$(NEED_PYTHON)
	$(PYTHON) -m venv .venv/uv
	.venv/uv/bin/python -m pip install --quiet --disable-pip-version-check --upgrade uv
	.venv/uv/bin/uv pip compile pyproject.toml --quiet --output-file requirements.txt --universal \
		--python-version 3.11 --fork-strategy fewest --no-annotate \
		--custom-compile-command "make pins" $(or $(ARGS),--upgrade)

# If .venv's Python has gone, as it can in a system upgrade, everything is installed again.
$(BIN)/python: ;

.venv/has-site: $(INSTALLED_FROM)
	@$(NEED_PYTHON)
	@$(PYTHON) deploy/install.py
	@touch $@

.venv/has-%: $(INSTALLED_FROM)
	@$(NEED_PYTHON)
	@$(PYTHON) deploy/install.py $*
	@touch $@ .venv/has-site
