import re
import subprocess
import sys
from contextlib import contextmanager

import httpx
import pytest

pytestmark = pytest.mark.slow


def command(folder, *options):
    return [sys.executable, "-m", "croupier", "table", "--data", str(folder), *options]


@contextmanager
def running(folder, settings, *options):
    (folder / "settings.toml").write_text(settings, encoding="utf-8")
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command(folder, *options), text=True, **pipes) as table:
        try:
            url = re.search(r"http\S+", table.stdout.readline())[0]
            yield table, lambda path: httpx.get(f"{url}/api/{path}", trust_env=False, timeout=60).json()
        finally:
            table.kill()


def test_the_settings_alone_start_the_evening_and_an_option_overrides_them(tmp_path):
    settings = 'language = "fr"\nplay = "discreet"\nhouse = "france"\n[access]\nport = 0\nsupervisor_pin = 5678'
    with running(tmp_path, settings, "--house", "punto-banco") as (table, get):
        view = get("table")
        assert (view["call"], view["open"], view["house"]) == ("Faites vos jeux.", False, "punto-banco")
        print('unseal("me")', file=table.stdin, flush=True)
        assert "until there is a croupier_pin" in table.stderr.readline()
        assert "needs the supervisor's PIN" in table.stderr.readline()


def test_a_discreet_table_stays_so_until_someone_chooses_and_the_terminal_takes_no_orders(tmp_path):
    with running(tmp_path, "", "--port", "0", "--discreet") as (table, get):
        print("4H\n# " + "é" * 300_000 + " 9S 9S\n\x1b[2J\x9b", file=table.stdin, flush=True)
        assert "longer than" in table.stderr.readline()
        assert table.stderr.readline().rstrip("\n").isprintable() and get("table")["revision"] == 1
    with running(tmp_path, "", "--port", "0") as (_, get):
        assert (get("table")["open"], get("table")["player"]["cards"][0]["card"]) == (False, None)
    for options in (["--open"], []):
        with running(tmp_path, "", "--port", "0", *options) as (_, get):
            assert get("table")["open"]


def test_bad_settings_are_named_and_the_console_opens(tmp_path):
    settings = 'langage = "fr"\n[cameras]\nsabot = "none.mp4"\nmodel = "none.npz"\n[access]\ncertificate = "none.pem"'
    with running(tmp_path, settings, "--port", "0") as (_, get):
        problems = get("about")["problems"]
        assert [problem.split(": ")[1] for problem in problems] == ["langage", "cameras", "access"]
        assert (get("table")["call"], get("table")["open"]) == ("Place your bets.", False)


@pytest.mark.parametrize(("host", "cause"), [("0.0.0.0", "needs croupier_pin and supervisor_pin"), ("a b", "IPv4")])
def test_a_bad_host_is_one_line(tmp_path, host, cause):
    done = subprocess.run(command(tmp_path, "--host", host), capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1) and cause in done.stderr
