"""The manual's links lead somewhere, its commands exist, and so do the pages that the source names."""

import re
from functools import cache
from pathlib import Path

from typer.main import get_command

from croupier.cli.main import app

ROOT = Path(__file__).parents[1]
PAGES = [*ROOT.glob("*.md"), ROOT / "models" / "README.md", *(ROOT / "docs").rglob("*.md")]
SOURCE_FOLDERS = ("croupier", "vision", "hardware", "models", "examples", "docs", "tests")
SOURCE_SUFFIXES = {".py", ".js", ".html", ".po", ".md", ".yaml", ".service", ".scad", ".ino", ".cpp", ".h"}


@cache
def prose(page):
    return re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.S)


@cache
def anchors(page):
    """The anchors that GitHub gives the page's headings."""
    headings = re.findall(r"^#+ (.+)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links():
    """Yields each relative link or picture as its page, the file that it names, and its anchor."""
    for page in PAGES:
        for path, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", prose(page)):
            yield page, (page.parent / path).resolve() if path else page, anchor


def test_every_link_anchor_and_picture_resolves():
    broken = [
        f"{page.name}: {target}#{anchor}"
        for page, target, anchor in links()
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]
    assert not broken, "\n".join(broken)


def test_every_page_and_picture_is_linked_from_another_page():
    linked = {target for page, target, _ in links() if target != page}
    assert {path.resolve() for path in (ROOT / "docs").rglob("*") if path.suffix in (".md", ".png", ".svg")} <= linked


def test_every_path_of_the_manual_that_the_source_names_exists():
    files = [path for folder in SOURCE_FOLDERS for path in (ROOT / folder).rglob("*") if path.suffix in SOURCE_SUFFIXES]
    named = {name for path in files for name in re.findall(rb"docs/[\w/-]+\.[a-z]+\b", path.read_bytes())}
    assert named
    assert [name for name in named if not (ROOT / name.decode()).exists()] == []


def test_every_command_and_option_that_the_manual_shows_exists():
    """A command stands in backquotes or on an indented line, and ends at a remark or a pipe."""
    shown = r"(?:`|^    +(?:\S.* )?)(?:\S*/)?croupier ([a-z-][^`#>\n]*?)(?= \| |[`#>]|$)"
    lines = [line for page in PAGES for line in re.findall(shown, page.read_text("utf-8"), re.M)]
    root, unknown = get_command(app), []
    for line in lines:
        command, words = root, line.split()
        while command and words and hasattr(command, "commands") and not words[0].startswith("-"):
            command = command.commands.get(words.pop(0))
        known = {name for each in getattr(command, "params", ()) for name in (*each.opts, *each.secondary_opts)}
        if not command or set(re.findall(r"--[\w-]+", line)) - known - {"--help"}:
            unknown.append(line)
    assert lines
    assert unknown == []
