# Everything installs into .venv, and nothing here pulls torch.
PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
# Two files at a time. The tests of one file share their browser, board or camera.
PYTEST := $(BIN)/python -m pytest --numprocesses 2 --dist loadfile

.PHONY: demo test quick

demo: .venv/installed
	$(BIN)/croupier demo $(ARGS)

test: .venv/installed-test
	$(PYTEST) $(ARGS)

quick: .venv/installed-test
	$(PYTEST) -m "not slow" $(ARGS)

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --prefer-binary --editable .
	touch $@

.venv/installed-test: .venv/installed
	$(BIN)/python -m pip install --quiet --prefer-binary --editable ".[test]"
	touch $@
