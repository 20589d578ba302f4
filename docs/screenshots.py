"""Remakes the manual's screenshots: `python docs/screenshots.py [NAME...]`. It needs Chromium and the `test` extra.

Each picture is one line of SHOTS. The real command is started on a free port, is given its entries, and is opened in
the browser. `--size`, `--language` and `--to` show the same scenes on other screens, and leave the manual's alone.
"""

import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, NamedTuple

import typer
from playwright.sync_api import Browser, sync_playwright

from croupier.locales import translate


class Shot(NamedTuple):
    entries: str = ""
    settings: str = ""
    """The text of settings.toml."""
    page: str = "/"
    taps: tuple[str, ...] = ()
    """The buttons to tap first, by their English labels."""
    size: tuple[int, int] = (1280, 800)
    command: str = "table"


_GUESTS = 'guest:3("Anne") guest:5("Omar") guest:8("Mei")'
_FIRST_COUP = f"shoe {_GUESTS} bank:3=1000 banco:5 P:4H B:KS P:AD B:6C carte P:7S B:3D end paid"
SHOTS = {
    "console": Shot(f"{_FIRST_COUP} bet:5=1000 bet:8=500 P:2H B:3S P:KD B:QC P:9D"),
    "console-misdeal": Shot(f"{_FIRST_COUP} suivi P:6H B:3S P:KD B:QC P:5S"),
    "closing": Shot(
        f"{_FIRST_COUP} bet:5=1000 bet:8=500 P:9H B:3S P:KD B:QC end tip:20 calculated counted:50", page="/closing"
    ),
}


@contextmanager
def served(shot: Shot) -> Iterator[str]:
    """Runs the shot's command in an empty folder, and gives its address."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "settings.toml").write_text(shot.settings, "utf-8")
        command = [sys.executable, "-m", "croupier", shot.command, "--port", "0", "--data", folder]
        pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        with subprocess.Popen(command, text=True, **pipes) as process:
            try:
                yield next(found[0] for line in process.stdout if (found := re.search(r"http://[\d.]+:\d+", line)))
            finally:
                process.terminate()
                process.communicate()


def take(browser: Browser, shot: Shot, language: str, sizes: dict[Path, tuple[int, int]]) -> None:
    with served(shot) as address, browser.new_context(base_url=address, reduced_motion="reduce") as context:
        for entry in shot.entries.split():
            reply = context.request.post("/api/entries", data={"entry": entry})
            if not reply.ok:
                sys.exit(f"{entry}: {reply.json()['detail']}")
        for path, (width, height) in sizes.items():
            page = context.new_page()
            page.set_viewport_size({"width": width, "height": height})
            page.goto(f"{shot.page}?language={language}")
            page.wait_for_selector("main")
            for label in shot.taps:
                page.wait_for_timeout(500)  # A quicker tap on the same spot would be dropped as a double one.
                page.get_by_role("button", name=translate(label, language), exact=True).last.click()
            page.wait_for_timeout(1000)  # The pages keep asking, so the network is never idle.
            page.screenshot(path=path)
            page.close()


def main(
    names: Annotated[list[str] | None, typer.Argument(help=f"Of {', '.join(SHOTS)}. [default: all]")] = None,
    size: Annotated[list[str] | None, typer.Option(metavar="WIDTHxHEIGHT", help="Repeatable.")] = None,
    language: str = "en",
    to: Annotated[Path, typer.Option(file_okay=False, exists=True)] = Path(__file__).parent / "pictures",
) -> None:
    if unknown := set(names or ()) - set(SHOTS):
        raise typer.BadParameter(f"there is no shot {min(unknown)}. Give one of {', '.join(SHOTS)}")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for name in names or SHOTS:
            asked = {to / f"{name}-{each}.png": tuple(map(int, each.split("x"))) for each in size or ()}
            take(browser, SHOTS[name], language, asked or {to / f"{name}.png": SHOTS[name].size})


if __name__ == "__main__":
    typer.run(main)
