"""Finds the messages in the source: the first argument of `Text` in Python, and of `t` in the pages.

Babel's own extractors lose a message that stands among the values of another, which is common here.
"""

import ast
import json
import re
from collections.abc import Iterator
from pathlib import Path

PACKAGE = Path(__file__).parent.parent
_CALLS = ("words.py", "punto_calls.py", "calls.py", "announcements.py", "questions.py", "irregularities.py", "pedal.py")
"""The files that hold what is said at the table."""
_PAGE_MESSAGE = re.compile(r'(?<![\w.])t\(\s*("(?:[^"\\]|\\.)*")')


def every_message() -> set[str]:
    in_python = {message for path in PACKAGE.rglob("*.py") for message in _in_python(path)}
    return in_python | {message for path in PACKAGE.rglob("*.js") for message in _in_page(path)}


def calls() -> list[str]:
    """The messages that a house may reword."""
    paths = (path for name in _CALLS for path in PACKAGE.rglob(name))
    return sorted({message for path in paths for message in _in_python(path) if "|" not in message})


def _in_python(path: Path) -> Iterator[str]:
    for node in ast.walk(ast.parse(path.read_bytes())):
        match node:
            case ast.Call(func=ast.Name("Text"), args=[ast.Constant(str(message)), *_]):
                yield message


def _in_page(path: Path) -> Iterator[str]:
    return map(json.loads, _PAGE_MESSAGE.findall(path.read_text(encoding="utf-8")))
