# Each target does its own set-up, in .venv. Choose the Python with `make PYTHON=python3.13 lab`.
PYTHON ?= python3
VENV := .venv
RUN := $(VENV)/bin/python -m
PYTEST := $(RUN) pytest --numprocesses=2 --dist=loadfile
# pytest exits with 5 when it finds no test, and ARGS may well choose none of one half.
ONE_HALF = $(PYTEST) $(1) $(if $(ARGS),$(ARGS) || [ $$? = 5 ])
NEWEST := build/newest
AXE := build/node_modules/axe-core/axe.min.js

.PHONY: help lab quick quick-newest test test-plain test-browser lint bench site portable test-windows notebooks

help:
	@echo "make lab        open a copy of the notebooks (my-notebooks/) in JupyterLab"
	@echo "make quick      run the quick tests, with no browser, notebook or server"
	@echo "make quick-newest  run them on the newest Python, from micromamba or else uv"
	@echo "make test       run the linters, the tests, the notebooks and the browser tests"
	@echo "make lint       run only ruff, mypy and import-linter"
	@echo "make bench      run every benchmark"
	@echo "make site       build the course as a static web site, in site/"
	@echo "make portable   build dist/muppetnb-windows.zip, with Python inside (needs micromamba)"
	@echo "make test-windows  run that zip and the store's tests under Wine"
	@echo "make notebooks  write the lessons' notebooks, run them all and store the outputs (or FILES=...)"

lab: $(VENV)/with-app
	$(VENV)/bin/muppetnb lab my-notebooks $(ARGS)

quick: $(VENV)/with-test
	$(PYTEST) --quiet --doctest-modules -m "not slow and not browser" $(ARGS)

quick-newest: $(VENV)/with-portable
	rm -rf $(NEWEST)
ifneq ($(shell command -v micromamba),)
	micromamba create --quiet --yes --channel=conda-forge --prefix=./$(NEWEST)/python python
	$(RUN) uv venv --quiet --python=$(NEWEST)/python/bin/python $(NEWEST)/venv
else
	$(RUN) uv venv --quiet --managed-python --python=3 $(NEWEST)/venv
endif
	$(RUN) uv pip install --quiet --python=$(NEWEST)/venv --editable ".[test]"
	$(NEWEST)/venv/bin/python --version
	$(MAKE) quick VENV=$(NEWEST)/venv --old-file=$(NEWEST)/venv/with-test

# Two runs of pytest, because Playwright leaves an event loop running, which breaks later tests that use asyncio.
# They overlap, since browser tests wait a lot. The set-up comes first, since two pips can't share a folder.
test: $(VENV)/with-test $(VENV)/with-lint
	$(MAKE) --jobs=3 --keep-going $(if $(filter output-sync,$(.FEATURES)),--output-sync) lint test-plain test-browser

test-plain: $(VENV)/with-test
	nice -n 5 $(call ONE_HALF,--nbval --doctest-modules -m "not browser")

test-browser: $(VENV)/with-test $(AXE)
	$(call ONE_HALF,-m browser --override-ini=testpaths=tests/browser)

lint: $(VENV)/with-lint
	$(RUN) ruff check
	$(RUN) ruff format --check
	nice $(RUN) mypy
	$(VENV)/bin/lint-imports

bench: $(VENV)/with-bench
	@set -e; for name in $(basename $(notdir $(shell grep -l '__main__' benchmarks/*.py))); do \
		printf '\n## %s\n\n' $$name; $(RUN) benchmarks.$$name; \
	done

site: $(VENV)/with-site
	$(RUN) tools.site site $(ARGS)

portable: $(VENV)/with-portable
	$(RUN) tools.portable dist/muppetnb-windows.zip

# pytest passes over this file unless it is named.
test-windows: portable $(VENV)/with-test
	$(RUN) pytest tests/windows/under_wine.py $(ARGS)

notebooks: $(VENV)/with-app
	$(RUN) tools.notebooks $(FILES)

$(VENV)/bin/pip:
	@$(PYTHON) -c 'import sys; sys.exit(None if sys.version_info >= (3, 11) else \
		"muppetnb needs Python 3.11 or newer, and $(PYTHON) is %d.%d. Try: make PYTHON=python3.13" % sys.version_info[:2])'
	$(PYTHON) -m venv $(VENV)

# A stamp for each extra of pyproject.toml.
$(VENV)/with-%: pyproject.toml | $(VENV)/bin/pip
	$(RUN) pip install --quiet --no-compile --disable-pip-version-check --editable ".[$*]"
	@touch $@

$(AXE):
	@if command -v npm >/dev/null; then npm install --prefix build --no-save --silent axe-core@4; \
	else echo "npm was not found, so axe-core was not fetched and the tests that need it will be skipped."; fi
