PYTHON ?= python3
DATA ?= $(or $(WIKIWEAVE_DATA),../shared/data)
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --constraint constraints.txt
APT := $(if $(filter 0,$(shell id -u)),,sudo -n) apt-get -qq -y
MINILM := sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2

.PHONY: install demo test rankers section-rankers link-ranker

install: .venv/installed

# PyTorch goes first, so that no other package chooses its build.
.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(PIP) --quiet torch
	$(PIP) --quiet --editable '.[neural,dev]'
	$(BIN)/python -m compileall -q src
	touch $@

demo: install
	$(BIN)/wikiweave run --sample -w demo --encoder $(MINILM) --train-links $(MINILM)
	@echo
	$(BIN)/wikiweave sections lookup History Awards --from en --to es --top 2 -w demo
	$(BIN)/wikiweave sections lookup Einzelnachweise Lebensraum --from de --to ru --top 2 -w demo
	@echo
	@echo "The report is in demo/report.html"

# English WSD's inventory. Where it cannot be installed, its tests skip.
/usr/share/wordnet/index.sense:
	-$(APT) install wordnet-sense-index || { $(APT) update && $(APT) install wordnet-sense-index; }

test: install /usr/share/wordnet/index.sense
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 $(BIN)/pytest -n auto --maxprocesses 4 --dist worksteal

rankers: section-rankers link-ranker

section-rankers: install
	$(BIN)/python scripts/train_rankers.py --corpus $(DATA)/slice --workspace build/rankers \
		--labels $(DATA)/sections/editor_labels.tsv --lexicon $(DATA)/sections/lexicon.tsv.gz

link-ranker: install
	$(BIN)/wikiweave build $(DATA)/slice -w build/link-ranker/ws
	$(BIN)/wikiweave links train -w build/link-ranker/ws --model $(MINILM) \
		--out build/link-ranker/run --config scripts/link_ranker.toml
	$(BIN)/python scripts/train_link_ranker.py build/link-ranker/run build/link-ranker/ws
