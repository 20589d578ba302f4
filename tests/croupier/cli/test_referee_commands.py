"""check, rules, odds, table and journal, as a user runs them."""

import json
import re
import socket
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import httpx
import pytest

from croupier.bench.check import measure_check
from croupier.cli.main import main
from croupier.game.log import check_coup
from croupier.web.common.server import CannotListen, listen
from tests.croupier.table.tables import opened, try_all

LOG = "bank:1000 banco:3 P:4H B:KS P:AD B:6C carte P:7S B:3D # gagné\n\nP:6H B:3S P:KD B:KC P:5S\n"
COMMAND = [sys.executable, "-m", "croupier"]


@pytest.fixture
def run(monkeypatch, capsys, tmp_path):
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["croupier", *arguments])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code, *capsys.readouterr()

    return run


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_check_reads_a_log_however_it_was_saved(run, tmp_path, encoding, ending):
    (tmp_path / "log").write_bytes(LOG.replace("\n", ending).replace("P:4H", "P\xa0: 4H").encode(encoding))
    status, out, err = run("check", "log", "--json")
    first, second = map(json.loads, out.splitlines())
    assert (status, err, first["cognette"]) == (1, "", "50.00")
    assert second == second | {
        "coup": 2, "player": ["6H", "KD", "5S"], "banker": ["3S", "KC"], "verdict": "misdeal",
        "fault": "player_drew_must_stand", "winner": None, "cognette": None, "bank": "1950.00",
        "restored": {"player": ["6H", "KD"], "banker": ["3S", "KC", "5S"], "winner": "banker", "left_over": []},
    }  # fmt: skip


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("check absent", "absent: cannot be read"),
        ("check .", ".: cannot be read"),
        ("check bad", "bad: line 2: in 'P:11H'"),
        ("check two", "two: line 1: 4H comes after the coup's end"),
        ("check binary", "not a text file"),
        ("check", "Missing argument"),
        ("rules --house frnace", "Did you mean 'france'"),
        ("rules --house house.toml", "house.toml: line 1: unknown setting 'deks'"),
        ("odds --decks 9", "from 1 to 8"),
        ("odds --player-on-5 maybe", "maybe"),
        ("journal verify --data absent", "there is no journal here"),
        ("chekc", "No such command"),
    ],
)
def test_bad_input_gets_one_line_and_status_2(run, tmp_path, arguments, said):
    files = {"bad": "# first\nP:11H", "two": "4H end 4H", "binary": "\x89PNG\r\n\0\0", "house.toml": "deks = 6"}
    for name, text in files.items():
        (tmp_path / name).write_text(text, encoding="latin-1")
    status, out, err = run(*arguments.split())
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert said in err


def test_output_for_people(run, tmp_path):
    (tmp_path / "log").write_text(LOG, encoding="utf-8")
    assert "Restored: Player 6H KD = 6, Banker 3S KC 5S = 8. Banker wins." in run("check", "log")[1]
    assert re.search(r"^3 +(draw +){9}stand +choose$", run("rules")[1], re.M)
    assert "choose" not in run("rules", "--house", "punto-banco")[1].split("Settings")[0]
    assert "403095751234560" in run("odds")[1]
    assert "859/2288" in run("odds", "--solve")[1]


def test_rules_shows_a_houses_limits_and_plaques(run, tmp_path):
    (tmp_path / "club.toml").write_text("minimum_bank = 100\nplaques = [2.5, 10]\n")
    shown = run("rules", "--house", "club.toml")[1]
    assert re.search(r"minimum_bank +100.00\n +maximum_bank +none\n.*\n +plaques +2.50 10.00\n", shown)
    limits = {"minimum_bank": "100.00", "maximum_bank": None, "minimum_bet": None, "plaques": ["2.50", "10.00"]}
    limits |= {"override_limit": None}
    assert json.loads(run("rules", "--house", "club.toml", "--json")[1])["limits"] == limits


def test_rules_shows_a_call_that_is_reworded_in_another_language(run, tmp_path):
    (tmp_path / "club.toml").write_text(
        '[calls]\n"Faites vos jeux." = { fr = "Vos jeux." }\n"No more bets." = "Fini."\n"Tie." = { en = "Even." }\n'
    )
    shown = run("rules", "--house", "club.toml")[1]
    assert "  Place your bets.\n    fr  ->  Vos jeux.\n" in shown
    assert re.findall("->  (.*)", shown) == ["Fini.", "Vos jeux.", "Even."]


def test_a_clean_log_on_standard_input_and_a_reader_that_leaves(tmp_path):
    (tmp_path / "log").write_text("9H 8S KD KC\n" * 3000)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with (tmp_path / "log").open() as log, subprocess.Popen([*COMMAND, "check", "-"], stdin=log, **pipes) as process:
        assert b"Player wins" in process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.parametrize("coups", [1, 500])
def test_output_to_a_full_disk_gets_one_line_and_status_2(coups):
    with Path("/dev/full").open("w") as full:
        done = subprocess.run([*COMMAND, "check", "-"], input=LOG.encode() * coups, stdout=full, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr.count(b"\n")) == (2, 1) and b"No space left" in done.stderr


def test_a_remedy_or_a_reason_gives_the_terminal_no_orders(run, tmp_path):
    (tmp_path / "own.toml").write_text(
        'name = "\\u001b[2J"\n[remedies]\nplayer_drew_must_stand = "a\\u001b[2J\\u009bb"'
    )
    entries = ["P:6H", "B:3S", "P:KD", "B:KC", "P:5S", 'rule:void("\\u009b2J", "\\u001b[2J\\u202e")', "end"]
    (tmp_path / "log").write_text(" ".join(entries))
    with opened(tmp_path) as table:
        try_all(table, entries)
    export = ["journal", "export", "--data", "."]
    for command in (
        ["check", "log", "--house", "own.toml"],
        ["rules", "--house", "own.toml"],
        export,
        [*export, "--format", "csv"],
    ):
        out = run(*command)[1]
        assert "\\u009b" in out and not re.search("[\x1b\x9b\u202e]", out), command
    assert check_coup(run(*export)[1].splitlines()[-1]).rulings[0].by == "\x9b2J"


def test_the_benchmark_measures_each_size():
    (small,) = measure_check((50,))
    assert small.coups == 50 and small.coups_per_second > 0


@contextmanager
def table(*arguments):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*COMMAND, "table", "--port", "0", *arguments], text=True, **pipes) as process:
        try:
            yield process, re.search(r"http\S+", process.stdout.readline())[0]
        finally:
            process.kill()


@pytest.mark.slow
def test_the_table_carries_on_without_camera_board_or_keyboard_and_resumes_after_a_kill(run):
    with table("--data", "data", "--sabot", "absent.mp4", "--lights", "absent-port") as (process, url):
        warnings = process.stderr.readline() + process.stderr.readline()
        assert "absent.mp4" in warnings and "absent-port" in warnings
        process.stdin.write("nonsense\n4H KS AD 6C\ncarte\nnext\n")
        process.stdin.close()
        assert "not entered" in process.stderr.readline()
        assert any("Player to speak" in line for line in process.stdout)
        assert any("Card for the Player" in line for line in process.stdout)
        before = httpx.post(f"{url}/api/entries", json={"entry": "7S"}, trust_env=False, timeout=30).json()["table"]
        second = subprocess.run([*COMMAND, "table", "--port", "0", "--data", "data"], capture_output=True, text=True)
        assert (second.returncode, second.stderr.count("\n")) == (2, 1) and "in use" in second.stderr
    with table("--data", "data", "--discreet") as (process, url):
        assert httpx.get(f"{url}/api/table", trust_env=False, timeout=30).json() == before
    assert before["call"] == "Banker has six. Card for the Banker."
    seal = json.loads(run("journal", "verify", "--data", "data", "--json")[1])["seal"]
    assert [run("journal", "verify", "--data", "data", "--seal", noted)[0] for noted in (seal, "0123")] == [0, 1]


def test_a_port_in_use_gets_one_line():
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(CannotListen, match="--port"):
        listen(taken.getsockname()[1])
