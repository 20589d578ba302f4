"""Remakes the manual's screenshots: `python docs/screenshots.py [NAME...]`. It needs Chromium and the `test` extra.

Each picture is one line of SHOTS. The real command is started on a free port, is given its entries, and is opened in
the browser. `--size`, `--language` and `--to` show the same scenes on other screens, and leave the manual's alone.
"""

import io
import random
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import typer
from PIL import Image
from playwright.sync_api import Browser, BrowserContext, sync_playwright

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
    coups: int = 0
    """How many coups of punto banco to deal from a shuffled shoe, after the entries."""
    tables: tuple["Shot", ...] = ()
    """The tables that a pit follows."""


_PIN = "2468"
_ROSTER = "Name\nAnne\nOmar\nMei"
_GUESTS = 'guest:3("Anne") guest:5("Omar") guest:8("Mei")'
_FIRST_COUP = f"shoe {_GUESTS} bank:3=1000 banco:5 P:4H B:KS P:AD B:6C carte P:7S B:3D end paid"
_CHOICE = f"{_FIRST_COUP} bet:5=1000 bet:8=500 P:2H B:3S P:KD B:QC P:9D"
_MISDEAL = f"{_FIRST_COUP} suivi P:6H B:3S P:KD B:QC P:5S"
_PUNTO_BANCO = '[house]\nbase = "punto-banco"\nopening_burn = 0'
SHOTS = {
    "set-up": Shot(page="/setup#camera", size=(1024, 640)),
    "console": Shot(_CHOICE),
    "console-misdeal": Shot(_MISDEAL),
    "punto-banco": Shot("shoe", _PUNTO_BANCO, page="/display", size=(1280, 720), coups=60),
    "review": Shot(f"{_MISDEAL} end", page="/review#2", size=(1280, 720)),
    "closing": Shot(
        f"{_FIRST_COUP} bet:5=1000 bet:8=500 P:9H B:3S P:KD B:QC end tip:20 calculated counted:50", page="/closing"
    ),
    "pit": Shot(command="pit", tables=(Shot(f"table:1 {_MISDEAL}"), Shot(f"table:2 {_CHOICE}")), size=(1024, 400)),
    "course": Shot(command="school", page="/instructor#course", size=(1024, 640)),
}


def post(context: BrowserContext, url: str, data: Any, token: str = "") -> Any:
    reply = context.request.post(url, data=data, headers={"Authorization": f"Bearer {token}"} if token else None)
    if not reply.ok:
        sys.exit(f"{data}: {reply.json()['detail']}")
    return reply.json()


def play(context: BrowserContext, address: str, shot: Shot) -> None:
    """Makes the shot's entries and deals its coups. The last coup stays on the cloth."""

    def enter(entry: str) -> Any:
        return post(context, f"{address}/api/entries", {"entry": entry})["table"]

    for entry in shot.entries.split():
        enter(entry)
    shoe = [rank + suit for rank in "A23456789TJQK" for suit in "SHDC"] * 8
    random.Random(0).shuffle(shoe)
    for coup in range(shot.coups):
        if coup:
            enter("end")
        while not (enter(shoe.pop())["score"] or {}).get("winner"):
            pass


@contextmanager
def served(context: BrowserContext, shot: Shot) -> Iterator[str]:
    """Runs the shot's command in an empty folder, sets its scene, and gives its address."""
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        Path(folder, "settings.toml").write_text(shot.settings, "utf-8")
        command = [sys.executable, "-m", "croupier", shot.command, "--port", "0", "--data", folder]
        command += [f"--table={stack.enter_context(served(context, table))}" for table in shot.tables]
        command += ["--pin", _PIN] if shot.command == "school" else []
        pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        process = stack.enter_context(subprocess.Popen(command, text=True, **pipes))
        try:
            address = next(found[0] for line in process.stdout if (found := re.search(r"http://[\d.]+:\d+", line)))
            play(context, address, shot)
            if shot.command == "school":
                token = post(context, f"{address}/api/class/sign-in", {"pin": _PIN})["token"]
                post(context, f"{address}/api/class/roster", _ROSTER.encode(), token)
            yield address
        finally:
            process.terminate()
            process.communicate()


def take(browser: Browser, shot: Shot, language: str, sizes: dict[Path, tuple[int, int]]) -> None:
    route, mark, anchor = shot.page.partition("#")
    with browser.new_context(reduced_motion="reduce", locale=language) as context, served(context, shot) as address:
        for path, (width, height) in sizes.items():
            page = context.new_page()
            page.set_viewport_size({"width": width, "height": height})
            page.goto(f"{address}{route}?language={language}{mark}{anchor}")
            page.wait_for_selector("main")
            if shot.command == "school":
                page.fill("[name=pin]", _PIN)
                page.keyboard.press("Enter")
            for label in shot.taps:
                page.wait_for_timeout(500)  # A quicker tap on the same spot would be dropped as a double one.
                page.get_by_role("button", name=translate(label, language), exact=True).last.click()
            page.wait_for_timeout(2500)  # The pages keep asking, so the network is never idle.
            # A palette of 256 colours keeps the files small.
            Image.open(io.BytesIO(page.screenshot())).quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=1).save(path)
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
