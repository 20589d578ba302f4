"""A copy of the package is given one more file, and must then speak a pseudo-language on every screen."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import httpx
import pytest
from playwright.sync_api import expect

from croupier.locales.source import PACKAGE

# The game's own French terms, card ranks, keys and units, which no language translates.
UNTRANSLATED = r"Chemin de Fer|espeak-ng|\bnon\b|\b[AP]M\b|\b\w\b"


@pytest.fixture(scope="module")
def copy(tmp_path_factory):
    """Filed as German, for its numbers. Each message is its English between ⟦ and ⟧."""
    folder = tmp_path_factory.mktemp("copy")
    shutil.copytree(PACKAGE, folder / "croupier")
    subprocess.run([sys.executable, "-m", "croupier.locales", "de"], cwd=folder, env=environment(), check=True)
    catalogue = folder / "croupier" / "locales" / "de.po"
    blank = catalogue.read_text("utf-8")
    catalogue.write_text(re.sub(r'msgid "(.+)"\nmsgstr ""', r'msgid "\1"\nmsgstr "⟦\1⟧"', blank), "utf-8")
    return folder


def environment():
    """Python looks in the working folder first, and finds the other packages here."""
    return os.environ | {"PYTHONPATH": str(Path(PACKAGE).parent), "PYTHONUNBUFFERED": "1"}


@contextmanager
def serving(copy, *arguments):
    command = [sys.executable, "-m", "croupier", *map(str, arguments), "--port", "0"]
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(command, cwd=copy, env=environment(), encoding="utf-8", **pipes) as program:
        try:
            yield next(found[0] for line in program.stdout if (found := re.search(r"http://[\d.]+:\d+", line)))
        finally:
            program.kill()


def english_on(page):
    text = page.evaluate("document.body.innerText")
    while (shorter := re.sub(r"⟦[^⟦⟧]*⟧", " ", text)) != text:
        text = shorter
    return set(re.findall(r"[^\W\d]+", re.sub(UNTRANSLATED, " ", text, flags=re.I)))


def test_the_table_speaks_it(copy, tmp_path, visit):
    with (
        serving(copy, "table", "--language", "de", "--data", tmp_path) as url,
        httpx.Client(base_url=url, trust_env=False) as client,
    ):
        said = client.post("/api/entries", json={"entry": "bank:1234.50"}).json()["table"]["call"]
        assert said == "⟦The bank is 1.234,50.⟧ ⟦Place your bets.⟧"
        assert client.post("/api/entries", json={"entry": "bank:x"}).json()["detail"].startswith("⟦in 'bank:x', ⟦")
        for entry in ("banco:3", "P:6H", "B:3S", "P:KD", "B:KC", "P:5S"):
            client.post("/api/entries", json={"entry": entry})
        assert client.get("/api/review/ledger").text.startswith("\ufeff⟦coup⟧;⟦time⟧;")
        screens = {"/": ".misdeal", "/display": ".plaque .sum", "/review": ".reckoning", "/setup#rules": ".fields"}
        screens |= {f"/setup#{step}": ".step" for step in ("camera", "lamps", "tablet", "finish")}
        for path, drawn in screens.items():
            page = visit(url + path)
            expect(page.locator(drawn).first).to_be_visible()
            assert english_on(page) == set(), path


def test_the_school_speaks_it_to_a_browser_that_asks(copy, tmp_path, visit):
    with serving(copy, "school", "--data", tmp_path) as url:
        page = visit(url, locale="de-AT")
        page.locator("[name=name]").fill("Z")
        page.locator("form button").click()
        page.locator("a[href='#drill/bank']").click()
        expect(page.locator(".ask")).to_contain_text("⟦")
        assert english_on(page) == {"Français"}
        page.locator("#language").click()
        expect(page.locator("h1")).to_have_text("Tenir la banque")
