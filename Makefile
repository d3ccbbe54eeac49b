PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready
BUILT := _build/.built
PUBLISHED := _build/.site
NODE := node_modules/.ready
SOURCES := _config.yml _toc.yml $(shell find book adaboost_lib tools -type f \
	-not -path '*/__pycache__/*' -not -path '*/.*')
NBVAL := $(BIN)/pytest -q -n 2 --dist loadfile --nbval --nbval-current-env book
# The tests run side by side, so threads of their own would only compete.
test test-slow test-portable: export OMP_NUM_THREADS = 1

.PHONY: book site pdf slides draft test test-text test-slow test-portable test-site lab edit refresh bench pins

# After a failure every page is read again, or its warning would not be repeated.
book: $(READY)
	@rm -f $(BUILT) $(PUBLISHED) _build/html/book/*.html _build/html/book/*/*.html
	$(BIN)/jupyter-book build $(if $(wildcard $(BUILT)),,--all) --warningiserror --nitpick --keep-going .
	@touch $(BUILT)
	@echo "Open _build/html/index.html in a browser."

# What is published: the book with its formulas set, the Python that runs its cells in a browser,
# the PDF and the slides. Needs npm and Chromium.
site: $(READY) $(NODE)
	BOOK_PYTHON=1 BOOK_PDF=1 $(MAKE) book
	$(BIN)/python tools/formulas.py _build/html
	$(MAKE) -j 2 pdf slides
	@touch $(PUBLISHED)

# These two read the built site.
pdf:
	PYTHONPATH=tools $(BIN)/python -m printing _build/html

slides: $(NODE)
	PYTHONPATH=tools $(BIN)/python -m slides _build/html

# The site from the stored outputs. It runs no notebook, and reads only the pages that changed.
draft: $(READY)
	BOOK_OUTPUTS=stored $(BIN)/jupyter-book build --path-output _build/draft .

test-text: $(READY)
	$(BIN)/pytest -q tests/book/test_text.py tests/book/test_marks.py

test-slow: $(READY)
	$(BIN)/pytest -q -n 2 --dist worksteal -m slow

test: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/pytest -q -n 2
	$(NBVAL)

# Needs Node and Chromium. CHROMIUM=/path/to/chrome names a browser that is not on PATH.
test-site: $(PUBLISHED)
	node_modules/.bin/eslint adaboost_lib book/_static tools tests/site
	$(BIN)/pytest -q -n 2 -o addopts= tests/site

# The chapters as a processor without AVX would run them.
test-portable: $(READY)
	NPY_DISABLE_CPU_FEATURES="X86_V3 X86_V4 AVX512_ICL AVX512_SPR" OPENBLAS_CORETYPE=Nehalem \
	GLIBC_TUNABLES=glibc.cpu.hwcaps=-AVX2,-FMA $(NBVAL)

lab: $(READY)
	$(BIN)/python tools/lab.py

edit: $(READY)
	$(BIN)/python tools/lab.py --sources

refresh: $(READY)
	$(BIN)/python tools/refresh.py

bench: $(READY)
	$(BIN)/pip install --quiet -r requirements.txt -e ".[bench]"
	$(BIN)/python -m benchmarks

# Keeps the present versions where it can. UPGRADE=--upgrade takes the latest.
pins: $(READY)
	tail -n +3 requirements.txt > .venv/pins.txt
	$(BIN)/uv pip compile pyproject.toml --extra book --extra dev --universal --python-version 3.11 \
		--no-header --no-annotate --quiet --output-file .venv/pins.txt $(UPGRADE)
	head -n 2 requirements.txt | cat - .venv/pins.txt > .venv/requirements.txt
	mv .venv/requirements.txt requirements.txt

$(PUBLISHED): $(READY) $(NODE) $(SOURCES)
	$(MAKE) site

$(NODE): package.json package-lock.json
	npm ci --ignore-scripts --no-audit --no-fund
	touch $@

# An environment whose installation did not finish is made afresh.
$(READY): requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or \
		sys.exit("Python 3.11 or later is needed. Name one, as in: make PYTHON=python3.13")'
	$(PYTHON) -m venv $(if $(wildcard $@),,--clear) .venv
	@rm -f $@
	$(BIN)/python -m pip install --quiet -r requirements.txt
	touch $@
