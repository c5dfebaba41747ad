PYTHON ?= python3
DATA ?= $(or $(WIKIWEAVE_DATA),../shared/data)
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --constraint constraints.txt
APT := $(if $(filter 0,$(shell id -u)),,sudo -n) apt-get -qq -y
PYTEST := OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 $(BIN)/pytest -n auto --maxprocesses 4 --dist worksteal
MINILM := sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2

.PHONY: install dev demo system lint quick-tests all-tests check test
.PHONY: rankers role-models section-rankers advice-models link-ranker

install: .venv/installed

# PyTorch goes first, so that no other package chooses its build.
.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(PIP) --quiet torch
	$(PIP) --quiet --editable '.[neural,fasttext,html,http]'
	$(BIN)/python -m compileall -q src
	touch $@

# Every extra and the development tools, added to what a user gets.
dev: .venv/installed-dev

.venv/installed-dev: .venv/installed
	$(PIP) --quiet --editable '.[neural,fasttext,faiss,html,http,spark,dev]'
	touch $@

demo: install
	$(BIN)/wikiweave run --sample -w demo --encoder $(MINILM) --train-links $(MINILM)
	@echo
	$(BIN)/wikiweave sections lookup History Awards --from en --to es --top 2 -w demo
	$(BIN)/wikiweave sections lookup Einzelnachweise Lebensraum --from de --to ru --top 2 -w demo
	@echo
	@echo "The report is in demo/report.html. For the pages: $(BIN)/wikiweave serve -w demo"

# English WSD's inventory, a browser, MediaWiki and MariaDB. Where they cannot be installed, their tests skip.
# Debian's MediaWiki depends on Apache, which the tests do not use.
SYSTEM := --no-install-recommends wordnet-sense-index chromium nginx-light
MEDIAWIKI := --no-install-recommends mediawiki php-cli php-sqlite3 php-luasandbox
# The programs of mariadb-server without its service. The tests start a server of their own.
MARIADB := --no-install-recommends mariadb-server-core mariadb-client-core
system:
	-test -e /usr/share/wordnet/index.sense -a -e /usr/bin/chromium -a -e /usr/sbin/nginx \
		|| { $(APT) update && $(APT) install $(SYSTEM); }
	-test -e /usr/share/mediawiki/api.php && php -m | grep -q luasandbox \
		|| $(APT) install $(MEDIAWIKI) || { $(APT) update && $(APT) install $(MEDIAWIKI); }
	-test -e /usr/sbin/mariadbd -a -e /usr/bin/mariadb \
		|| $(APT) install $(MARIADB) || { $(APT) update && $(APT) install $(MARIADB); }

lint: dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

quick-tests: dev
	$(PYTEST) --quiet -m "not slow"

# mypy keeps only one core busy, so the tests run beside it.
check: dev
	$(MAKE) -j2 lint quick-tests

all-tests: dev
	$(PYTEST)

# The first two take turns waiting on the network, and mypy keeps only one core busy.
test:
	$(MAKE) -j2 dev system
	$(MAKE) -j2 lint all-tests

rankers: role-models section-rankers advice-models link-ranker

role-models: dev
	$(BIN)/python -m scripts.train_roles --data $(DATA)

section-rankers: dev
	$(BIN)/python -m scripts.train_rankers --data $(DATA) --scratch build/rankers

advice-models: dev
	for encoder in sentence-transformers/LaBSE $(MINILM) none; do \
		$(BIN)/python -m scripts.train_matchers --data $(DATA) --encoder $$encoder \
		&& $(BIN)/python -m scripts.train_novelty --data $(DATA) --encoder $$encoder || exit; \
	done
	$(BIN)/python -m scripts.train_recommender --data $(DATA)

link-ranker: dev
	$(BIN)/wikiweave build $(DATA)/slice -w build/link-ranker/ws
	$(BIN)/wikiweave links train -w build/link-ranker/ws --model $(MINILM) \
		--out build/link-ranker/run --config scripts/link_ranker.toml
	$(BIN)/python -m scripts.train_link_ranker build/link-ranker/run build/link-ranker/ws
