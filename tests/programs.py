"""Tests that need a system program or an optional package skip for users, and never in CI."""

import importlib.util
import os
import shutil

import pytest


def missing(what):
    if os.environ.get("CI"):
        pytest.fail(f"{what} is not installed, and CI may not skip")
    pytest.skip(f"needs {what}", allow_module_level=True)


def need(program):
    """The program's path."""
    # Debian keeps servers in a folder that only root has on its path.
    return shutil.which(program) or shutil.which(program, path="/usr/sbin") or missing(program)


def need_module(name):
    if importlib.util.find_spec(name) is None:
        missing(f"the Python package {name}")
