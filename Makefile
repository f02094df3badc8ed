# Needs only Python 3.11 or later. ARGS goes to the command: make run ARGS="--port 9000"

NEW_ENOUGH := import sys; sys.exit(sys.version_info < (3, 11))
PYTHON ?= $(shell for python in python3 python3.14 python3.13 python3.12 python3.11 python; do \
	$$python -c '$(NEW_ENOUGH)' 2>/dev/null && echo $$python && break; done)
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --editable
BROWSERS := .ci/browsers

.PHONY: run test lint bench old-browsers pocket try-pocket test-pocket

run: .venv/ready-to-run
	@exec $(BIN)/python -m companion $(ARGS)

test: .venv/ready-to-test
	$(BIN)/python -m pytest --numprocesses auto --maxprocesses 4 $(ARGS)

lint: .venv/ready-to-test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/ready-to-bench pocket
	$(BIN)/python -m benchmarks $(ARGS)

pocket: .venv/ready-for-pocket pocket/node_modules
	$(BIN)/python -m pocket.build

try-pocket: pocket
	@exec $(BIN)/python -m pocket.host $(ARGS)

test-pocket: .venv/ready-to-test pocket
	$(BIN)/python -m pytest --numprocesses 2 -p tests.conftest pocket/tests $(ARGS)

pocket/node_modules: pocket/package-lock.json
	@command -v npm >/dev/null || { echo "The pocket edition is built with Node.js 20 or later, and npm. Install them first." >&2; exit 1; }
	cd pocket && npm ci
	@touch $@

# Needs Node.js, npm, and Debian's webkit2gtk-driver and xvfb. .ci/run installs them.
old-browsers: pocket .venv/ready-for-webkit $(BROWSERS)/node_modules
	$(BROWSERS)/lint
	xvfb-run --auto-servernum $(BIN)/python -m pytest -p tests.conftest $(BROWSERS) $(ARGS)

$(BROWSERS)/node_modules: $(BROWSERS)/package-lock.json
	cd $(BROWSERS) && npm ci
	@touch $@

# pip comes last into a new environment, so one that was left half made is made again.
$(BIN)/pip:
	@test -n "$(PYTHON)" || { echo "Rummy Companion needs Python 3.11 or later." >&2; exit 1; }
	$(PYTHON) -m venv .venv

.venv/ready-to-run: pyproject.toml | $(BIN)/pip
	@echo "Installing what the app needs. This happens once."
	$(INSTALL) .
	@$(INSTALL) ".[photo]" --only-binary numpy,onnxruntime,pillow 2>/dev/null || \
		echo "Reading photos could not be installed here, so there is no camera key: see docs/photo.md."
	@touch $@

.venv/ready-to-test: pyproject.toml | $(BIN)/pip
	$(INSTALL) ".[dev,photo,postgres]"
	@touch $@ .venv/ready-to-run

.venv/ready-to-bench: pyproject.toml | $(BIN)/pip
	$(INSTALL) ".[bench,dev,photo]"
	@touch $@ .venv/ready-to-run

.venv/ready-for-webkit: pyproject.toml | $(BIN)/pip
	$(INSTALL) ".[dev,photo,webkit]"
	@touch $@ .venv/ready-to-run

.venv/ready-for-pocket: pyproject.toml | $(BIN)/pip
	$(INSTALL) ".[pocket]"
	@touch $@
