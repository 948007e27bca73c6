PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt

.PHONY: run demo test soak lint bench docs schema pictures pins

run: .venv/.run  ## Start the bot; with no token, open the demo
	@$(BIN)/nocturne run --or-demo

demo: .venv/.demo
	@$(BIN)/nocturne demo

# Many tests wait on a process of their own, so four workers suit even two cores. Those
# processes start much sooner from cached bytecode.
test: .venv/.dev
	PYTHONDONTWRITEBYTECODE= $(BIN)/pytest -q -n 4 --maxschedchunk 1

soak: .venv/.dev  ## Play at random for MINUTES (10), from SEED or a fresh one
	$(BIN)/python -m tests.player $(if $(MINUTES),--minutes $(MINUTES)) $(if $(SEED),--seed $(SEED))

lint: .venv/.dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/.dev
	$(BIN)/python -m tests.bench $(PARTS)

docs: .venv/.dev  ## Rewrite the command reference from the command tree
	$(BIN)/python -m tests.reference

schema: .venv/.dev  ## Write down the shape of stored JSON, for a format that is not yet released
	$(BIN)/python -m tests.schemas

pictures: .venv/.dev  ## Retake the screenshots that the docs show
	$(BIN)/python -m tests.pictures docs/pictures play play-gm play-noctvale roll call fight attack battle postgame

pins: .venv/.dev  ## Rewrite constraints.txt with the newest versions that fit
	$(INSTALL) uv
	$(BIN)/uv pip compile pyproject.toml --all-extras --universal --python-version 3.11 \
		--no-header --no-annotate --upgrade --quiet -o constraints.txt

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "make needs Python 3.11 or later. Try: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv || { rm -rf .venv; exit 1; }

# The demo's media libraries have no wheels for some platforms, and the bot does not need them.
.venv/.run: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) -e '.[demo]' || { echo "The demo cannot be installed here. Installing the bot alone."; $(INSTALL) -e .; }
	@touch $@

.venv/.demo: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) -e '.[demo]'
	@touch $@ .venv/.run

.venv/.dev: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) -e '.[demo,dev,postgres]'
	@touch $@ .venv/.run .venv/.demo
