PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/pip install --quiet --disable-pip-version-check
TORCH := torch==2.13.0

.PHONY: run test

run: .venv/.installed
	$(BIN)/ownvoice translate "I can't come tonight. Let's meet tomorrow." --to de --profile example

test: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest -q

# On Linux, PyPI's torch is a CUDA build of several gigabytes, so a CPU build is tried first.
.venv/.installed: pyproject.toml requirements/litellm.txt
	$(PYTHON) -m venv .venv
	$(PIP) "$(TORCH)+cpu" 2>/dev/null \
		|| $(PIP) "$(TORCH)" --index-url https://download.pytorch.org/whl/cpu --retries 1 \
		|| $(PIP) "$(TORCH)"
	$(PIP) --no-deps --require-hashes -r requirements/litellm.txt
	$(PIP) -e .
	touch $@

.venv/.installed-dev: .venv/.installed .ci/parsers
	$(PIP) -e ".[dev]"
	.ci/parsers
	touch $@
