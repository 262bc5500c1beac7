PYTHON ?= python3
BIN := .venv/bin
SENTILEMON := $(BIN)/sentilemon
LABELS := sentilemon/data/labels

.PHONY: serve demo test lint bench scores

## Serve the current edition. Options go in ARGS, as in: make serve ARGS="--port 9000"
serve: .venv/installed
	$(SENTILEMON) serve $(ARGS)

## Run the whole chain on the package's own seeds, in the folder .demo, with no network
demo: export SENTILEMON_HOME := $(CURDIR)/.demo
demo: .venv/installed-train
	rm -rf .demo
	$(SENTILEMON) bootstrap shifters --wordnet none --system svm --seeds $(LABELS)/example-shifters.csv --candidates $(LABELS)/expressions.csv
	$(SENTILEMON) bootstrap views --wordnet none --seeds $(LABELS)/opinion-words.csv --candidates $(LABELS)/expressions.csv
	$(SENTILEMON) build --wordnet none --no-published --no-shipped --title "Demo lexicon" --labels $(LABELS)/example-shifters.csv
	$(SENTILEMON) export --format turtle --out .demo/demo.ttl
	$(SENTILEMON) export --format json --out .demo/demo.json
	$(SENTILEMON) query 'SELECT ?word ?p { ?e sl:shifterEvidence sl:Predicted ; sl:shifterProbability ?p ; rdfs:label ?word } ORDER BY DESC(?p) ?word LIMIT 10'

## Run the tests on every core. ARGS="-n 0" keeps them in one process
# They start many Python processes, each of which would otherwise compile the package again or take every core.
test: export PYTHONDONTWRITEBYTECODE :=
test: export OMP_NUM_THREADS := 1
test: export OPENBLAS_NUM_THREADS := 1
test: .venv/installed-dev
	$(BIN)/pytest -n auto --maxprocesses 8 --dist worksteal $(ARGS)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

## Measure speed beside the peers, on the full edition. ARGS can name parts; see docs/performance.md
bench: .venv/installed-bench
	$(BIN)/python -m benchmarks $(ARGS)

## Make the package's scores again from the sources
scores: .venv/installed-encoder
	$(SENTILEMON) bootstrap shifters --ship
	$(SENTILEMON) bootstrap views --ship

# pip is the last thing that venv writes, so a failed attempt is made again.
$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Sentilemon needs Python 3.11 or later. Name one, as in: make serve PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/installed-%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable ".[$*]"
	touch $@ .venv/installed $(if $(filter-out spacy,$*),.venv/installed-train)
