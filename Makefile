# Everything is installed inside this folder: uv in .tools, and HotWays in .venv.
PYTHON ?= python3
UV := .tools/bin/uv
BIN := .venv/bin
AS_STUB := --quiet --stdin-filename hotways/__init__.pyi
STUB := $(BIN)/python .ci/write_stub.py | $(BIN)/ruff check --fix-only $(AS_STUB) | $(BIN)/ruff format $(AS_STUB)

.PHONY: run test check stub docs benchmark browser

run: .venv/ready
	$(BIN)/hotways

test: .venv/ready browser
	$(BIN)/pytest --numprocesses 2 --dist loadfile

check: .venv/ready hotways/engine hotways/dashboard
	$(UV) lock --check
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(STUB) | diff hotways/__init__.pyi -
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python -m docs.generate --check

stub: .venv/ready
	$(STUB) > hotways/__init__.pyi

docs: .venv/ready
	$(BIN)/python -m docs.generate

benchmark: .venv/ready browser
	$(BIN)/python -m benchmarks

# Static tools cannot follow pyproject.toml's package-dir, so these links show them the package.
hotways/engine hotways/dashboard:
	ln -s ../$(@F) $@

$(UV):
	$(PYTHON) -m venv .tools
	.tools/bin/pip install --quiet uv

.venv/ready: pyproject.toml uv.lock | $(UV)
	$(UV) sync --frozen --python $(PYTHON)
	touch $@

# The Chromium on PATH, or else Playwright's own, or else, for root, the system's package.
browser: .venv/ready
	@command -v chromium >/dev/null || command -v chromium-browser >/dev/null \
		|| $(BIN)/playwright install chromium \
		|| { [ "$$(id -u)" = 0 ] && apt-get update && apt-get install --yes chromium; }
