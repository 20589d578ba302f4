"""`croupier` alone, as a host who has only a browser meets it."""

import configparser
import os
import re
import shlex
import socket
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import httpx
import pytest
from playwright.sync_api import expect

from croupier.lobby.program import Program
from croupier.lobby.shortcut import shortcut_for
from croupier.web.lobby.app import arguments
from tests.commands import croupier
from tests.croupier.web.rooms import eventually
from tests.croupier.web.tablet import Tablet


@contextmanager
def lobby(env):
    with subprocess.Popen([sys.executable, "-m", "croupier"], env=env, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield re.search(r"http://\S+", process.stdout.readline())[0]
        finally:
            process.terminate()
    assert process.returncode == 0


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="it finds the user's folders by Linux's variables")
def test_a_table_is_started_from_the_page_says_why_it_cannot_be_and_stops_with_it(tmp_path, visit, barriers):
    (browser := tmp_path / "browser").write_text(f'#!/bin/sh\necho "$1" >> {tmp_path}/opened\n')
    browser.chmod(0o755)
    env = {name: value for name, value in os.environ.items() if not name.startswith("XDG_")}
    env |= {"HOME": str(tmp_path), "BROWSER": str(browser)}
    (data := tmp_path / ".local/share/croupier/table").mkdir(parents=True)
    with lobby(env) as url:
        page = visit(url, has_touch=True)
        host = Tablet(page)
        with socket.create_server(("127.0.0.1", 0)) as taken:
            (data / "settings.toml").write_text(f"[access]\nport = {(port := taken.getsockname()[1])}")
            host.tap("Start the table")
            expect(page.locator("section .bad")).to_contain_text(f"port {port} on 127.0.0.1 is in use")
        assert barriers(page) == []
        host.tap("Add a shortcut to the desktop")
        expect(page.locator("footer")).to_contain_text("No such file or directory")
        (tmp_path / "Desktop").mkdir()
        host.tap("Add a shortcut to the desktop")
        expect(page.locator("footer")).to_contain_text("The shortcut is on your desktop")
        host.double_tap("Start the table")
        expect(page.locator("#health")).to_contain_text("Journal")

        (entry := configparser.RawConfigParser()).read(tmp_path / "Desktop/croupier.desktop")
        again = subprocess.run(shlex.split(entry["Desktop Entry"]["Exec"]), env=env, capture_output=True, text=True)
        assert again.stdout == f"croupier is running already, at {url}\n"
        assert (tmp_path / "opened").read_text().split() == [url, url]
        page.goto("about:blank")
    with pytest.raises(httpx.ConnectError):
        httpx.get(f"http://127.0.0.1:{port}/api/table", trust_env=False)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["school", "pit"])
def test_the_lobby_understands_what_each_command_prints(tmp_path, name, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[3]))
    program = Program(print)
    program.start([*arguments(name, False, "fr", True), "--port", "0", "--data", str(tmp_path)])
    try:
        assert httpx.get(eventually(lambda: program.url), trust_env=False, timeout=60).is_success
        assert name == "pit" or len(eventually(lambda: program.pin)) == 6
    finally:
        program.stop()
    assert (program.state, program.url) == ("stopped", None)


@pytest.mark.parametrize(
    ("platform", "python", "line"),
    [
        ("win32", r"C:\Users\Zoé 100%\python.exe", r'@"C:\Users\Zoé 100%%\python.exe" -P -m croupier || pause'),
        ("darwin", "/Users/Zoé d'Arc/python", """exec '/Users/Zoé d'"'"'Arc/python' -P -m croupier"""),
        ("linux", "/home/z $5 100%/python", r'Exec="/home/z \\$5 100%%/python" -P -m croupier'),
    ],
)
def test_a_shortcut_quotes_its_path_as_its_system_wants(platform, python, line):
    assert shortcut_for(platform, python)[1].splitlines()[-1] == line


@pytest.mark.slow
def test_an_option_before_its_command_is_not_lost_in_silence():
    done = croupier("--port", "9000", "table")
    assert (done.returncode, "an option comes after its command" in done.stderr) == (2, True)
