# Everything installs into .venv, and nothing here pulls torch.
PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)

.PHONY: demo test

demo: .venv/installed
	$(BIN)/croupier demo $(ARGS)

test: .venv/installed-test
	$(BIN)/python -m pytest $(ARGS)

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/installed-test: .venv/installed
	$(BIN)/python -m pip install --quiet --editable ".[test]"
	touch $@
