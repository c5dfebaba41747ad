PYTHON ?= python3
DATA ?= $(or $(WIKIWEAVE_DATA),../shared/data)
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --constraint constraints.txt
APT := $(if $(filter 0,$(shell id -u)),,sudo -n) apt-get -qq -y
MINILM := sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2

.PHONY: install demo system test rankers section-rankers matchers link-ranker

install: .venv/installed

# PyTorch goes first, so that no other package chooses its build.
.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(PIP) --quiet torch
	$(PIP) --quiet --editable '.[neural,spark,dev]'
	$(BIN)/python -m compileall -q src
	touch $@

demo: install
	$(BIN)/wikiweave run --sample -w demo --encoder $(MINILM) --train-links $(MINILM)
	@echo
	$(BIN)/wikiweave sections lookup History Awards --from en --to es --top 2 -w demo
	$(BIN)/wikiweave sections lookup Einzelnachweise Lebensraum --from de --to ru --top 2 -w demo
	@echo
	@echo "The report is in demo/report.html. For the pages: $(BIN)/wikiweave serve -w demo"

# English WSD's inventory and a browser. Where they cannot be installed, their tests skip.
SYSTEM := --no-install-recommends wordnet-sense-index chromium
system:
	-test -e /usr/share/wordnet/index.sense -a -e /usr/bin/chromium \
		|| { $(APT) update && $(APT) install $(SYSTEM); }

# One waits on the network while the other works, so they run together.
test:
	$(MAKE) -j2 install system
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 $(BIN)/pytest -n auto --maxprocesses 4 --dist worksteal

rankers: section-rankers matchers link-ranker

section-rankers: install
	$(BIN)/python scripts/train_rankers.py --corpus $(DATA)/slice --workspace build/rankers \
		--labels $(DATA)/sections/editor_labels.tsv --lexicon $(DATA)/sections/lexicon.tsv.gz

matchers: install
	for encoder in sentence-transformers/LaBSE $(MINILM) none; do \
		$(BIN)/wikiweave run $(DATA)/slice -w build/matchers --encoder $$encoder \
		&& $(BIN)/python -m scripts.train_matchers build/matchers || exit; \
	done

link-ranker: install
	$(BIN)/wikiweave build $(DATA)/slice -w build/link-ranker/ws
	$(BIN)/wikiweave links train -w build/link-ranker/ws --model $(MINILM) \
		--out build/link-ranker/run --config scripts/link_ranker.toml
	$(BIN)/python -m scripts.train_link_ranker build/link-ranker/run build/link-ranker/ws
