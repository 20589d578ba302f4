"""A cordless sabot and a whole table, over real TLS."""

import json
import os
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, closing
from typing import get_args

import pytest
from cryptography.fernet import Fernet
from cryptography.hazmat.primitives.serialization import load_pem_private_key

from croupier.cordless import link
from croupier.cordless.door import own_certificate
from croupier.cordless.outbox import Outbox
from croupier.cordless.sender import Sender, _connected, pair
from croupier.record.journal import Journal
from tests.commands import croupier
from tests.croupier.cordless.air import SABOT, TABLE, air
from tests.croupier.cordless.plinth import plinth
from tests.croupier.table.tables import enter
from tests.croupier.web.rooms import eventually, room
from tests.vision.scenes import dealt, save
from vision.errors import VisionError
from vision.sighting import Kind, Sighting
from vision.sources.health import CameraHealth

pytestmark = pytest.mark.slow
CUT_S = 30
ROUNDS = int(os.environ.get("CORDLESS_CUTS", 1))


@pytest.fixture
def settings():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return f'[cameras]\nsabot = "cordless://127.0.0.1:{free.getsockname()[1]}"\n'


def invited(it):
    found = it.client.get("/api/setup").json()["cordless"]["sabot"]["id"]
    return found["addresses"][0], found["code"]


def entries(folder):
    with Journal(folder, write=False) as journal:
        return " ".join(row.data["entry"] for row in journal.rows() if row.kind == "entry")


def test_the_command_reads_a_film_pairs_by_a_sloppily_typed_code_and_prints_no_card(tmp_path, settings):
    film = save(dealt(["10H", "10S"]), tmp_path / "lip.mp4")
    with room(tmp_path, settings) as it:
        address, code = invited(it)
        given = [film, "--table", address, "--data", tmp_path / "plinth", "--code"]
        wrong = croupier("sabot", *given, link.new_code())
        assert (wrong.returncode, "the code was refused" in wrong.stderr) == (2, True)
        command = [sys.executable, "-m", "croupier", "sabot", *given, code.lower().replace("-", " ").replace("0", "o")]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as sabot:
            try:
                eventually(lambda: entries(tmp_path) == "10H 10S")
            finally:
                sabot.terminate()
            printed = sabot.stdout.read()
        assert (sabot.returncode, "linked" in printed, "10H" in printed) == (0, True, False)
        assert it.client.get("/api/setup").json()["cordless"] == {"sabot": {"id": None}}


def test_the_table_sends_no_session_ticket_which_now_and_then_stalled_a_pairing(tmp_path, settings):
    with room(tmp_path, settings) as it, _connected(invited(it)[0], "refused") as (table, _):
        assert not table.socket.session.has_ticket


def test_cards_wait_sealed_through_a_restart_of_each_end_and_count_once(tmp_path, settings):
    folder = tmp_path / "plinth"
    with room(tmp_path, settings) as it, closing(Outbox(folder)) as outbox:
        outbox.pair(pair(*invited(it)))
    with plinth(folder) as deal:
        deal("10H 10H 10S")
    kept = {path: path.read_bytes() for path in folder.iterdir()}
    assert not any(word in content for word in (b'"10H', b"picture") for content in kept.values())
    for card in ("9D", "8C"):
        # The second time, it is as if no acknowledgement had reached the sabot's disk.
        for path, content in kept.items():
            path.write_bytes(content)
        with room(tmp_path) as it, plinth(folder) as deal:
            deal(card)
            eventually(lambda: card in entries(tmp_path))  # noqa: B023
    assert entries(tmp_path) == "10H 10H 10S doubt 9D 8C"


@pytest.mark.parametrize("lost", ["camera", "power"])
def test_a_card_that_left_while_the_plinth_was_blind_is_asked_about(tmp_path, settings, lost):
    with room(tmp_path, settings) as it, ExitStack() as power:
        deal = power.enter_context(plinth(tmp_path / "plinth", *invited(it)))
        enter(it.inputs, "bank:3=1000 banco:4")
        deal("2H 3S 2D KC")
        enter(it.inputs, "carte next")
        eventually(lambda: entries(tmp_path).endswith("show:B"))
        if lost == "power":
            power.close()
            deal = power.enter_context(plinth(tmp_path / "plinth"))
        deal("absent live 8C" if lost == "camera" else "8C")
        enter(it.inputs, "next next")
        eventually(lambda: "8C" in entries(tmp_path) and not it.table.held)
        view = it.table.view()
        assert (view.call, view.winner) == ("Did another card leave the sabot?", None)


def test_test_cards_stay_out_of_the_record_through_a_lost_link_and_a_restart_of_both_ends(tmp_path, settings):
    folder = tmp_path / "plinth"
    with ExitStack() as power, room(tmp_path, settings) as it:
        deal = power.enter_context(plinth(folder, *invited(it)))
        eventually(lambda: it.inputs.relay.reached > 0)
        it.client.put("/api/setup/pause", json={"on": True})
        it.station.cameras["sabot"].stop()
        time.sleep(0.2)
        deal("AS 2S")
        time.sleep(0.2)
        it.client.put("/api/setup/pause", json={"on": False})
        time.sleep(0.2)
        deal("KS 9S 6S KD")
        time.sleep(0.2)
        enter(it.inputs, "non next next")
    with room(tmp_path) as it, plinth(folder):
        eventually(lambda: not it.table.held)
    assert entries(tmp_path) == "KS 9S 6S KD non show:B show:P"


def test_a_court_and_an_ace_are_the_same_length_in_the_air(tmp_path):
    certificate = own_certificate(tmp_path / "table.pem")
    sightings = Sighting("AS", 1, 0, b"a" * 900), Sighting("10H", 0.987654, 0, b"k" * link.MOST_PICTURE_BYTES)
    assert len({len(link.seal(sighting, certificate)) for sighting in sightings}) == 1


def test_a_stop_card_is_believed_only_from_a_sender_that_can_tell_it_from_a_plain_back(tmp_path):
    certificate = own_certificate(pem := tmp_path / "table.pem")
    private = load_pem_private_key(pem.read_bytes(), None)
    split = private.key_size // 8

    def opened(sealed):
        return link.unseal(link.Kept(id="1", sealed=sealed, time=None), private).kind

    sealed = {kind: link.seal(Sighting("??", 1, 0, kind=kind), certificate) for kind in get_args(Kind)}
    assert [opened(each) for each in sealed.values()] == list(sealed)
    # A table that knows no such kind would count it as a card, and give every later card to the wrong hand.
    key = sealed["plain"][:split]
    cipher = Fernet(private.decrypt(key, link._OAEP))
    assert json.loads(cipher.decrypt(sealed["plain"][split:]))["kind"] == "stop card"
    released = b'{"card": "??", "confidence": 1, "time": 0, "picture": 0, "kind": "stop card", "id": null}\n'
    assert opened(key + cipher.encrypt(released)) == "plain"


def test_the_sabot_talks_to_no_other_table_and_a_replaced_one_is_shut_out(tmp_path, settings):
    def first_line(pairing):
        with closing(Outbox(tmp_path / "plinth")) as outbox, pytest.raises(SystemExit) as said:
            Sender(outbox, pairing).run(lambda: CameraHealth("0", "live", 0, None), sys.exit)
        return str(said.value)

    with room(tmp_path, settings) as it:
        pairing = pair(*(invitation := invited(it)))
        stranger = pairing._replace(certificate=own_certificate(tmp_path / "other.pem"))
        assert "not the table that was paired" in first_line(stranger)
        assert first_line(pairing).endswith("linked")
        assert it.client.put("/api/setup/invitations/sabot").status_code == 200
        assert "no longer knows this sabot" in first_line(pairing)
        with pytest.raises(VisionError, match="the code was refused"):
            pair(*invitation)


def test_the_console_shows_the_link_and_the_presses_that_wait_for_it(tmp_path, settings, visit):
    from playwright.sync_api import expect

    with room(tmp_path, settings) as it:
        health = (page := visit(it.url)).locator("#health")
        expect(page.locator('.presses [value="carte"]')).to_be_enabled()
        expect(page.locator('.presses [value="show:P"]')).to_contain_text("Abattage")
        with plinth(tmp_path / "plinth", *invited(it)) as deal:
            expect(health).to_contain_text("Sabot linked")
            deal("4H KS AD 6C")
            enter(it.inputs, "carte")
            eventually(lambda: entries(tmp_path) == "4H KS AD 6C carte")
        enter(it.inputs, "next")
        expect(health).to_contain_text("Sabot lost")
        expect(health).to_contain_text("Presses held: 1")
        with plinth(tmp_path / "plinth"):
            expect(health).not_to_contain_text("Presses held")
    assert entries(tmp_path) == "4H KS AD 6C carte show:B doubt"


@pytest.mark.timeout(300 * ROUNDS)
def test_loss_delay_and_long_cuts_lose_double_and_reorder_nothing(tmp_path):
    """Between two network namespaces: one packet in twenty lost, 20 to 120 ms each way, and cuts of 30 seconds."""
    coups = ["4H KS AD 6C carte show:B 7S 3D show:P end", "10H 10H 7S 4D non show:B 2C show:P end"]
    script = [sys.executable, "-m", "croupier", "table", "--sabot", "cordless", "--port", "0", "--data", tmp_path]
    pipes, played = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}, []

    def play(entries):
        for entry in entries:
            time.sleep(0.4)
            if entry[0].islower():
                print(entry if entry in ("carte", "non") else "next", file=table.stdin, flush=True)
            else:
                deal(entry)
            played.append(entry)

    with air(0.05, (0.02, 0.12)) as wifi, subprocess.Popen([*wifi.inside[TABLE], *script], **pipes) as table:
        try:
            *_, address, _, code = next(line for line in table.stdout if "--code" in line).split()
            with plinth(tmp_path / "plinth", address, code, inside=wifi.inside[SABOT]) as deal:
                for turn in range(ROUNDS):
                    steps, cut_at = " ".join(coups * 2).split(), 3 + 2 * turn % 17
                    play(steps[:cut_at])
                    wifi.cut, mended = True, time.monotonic() + CUT_S
                    play(steps[cut_at:-4])
                    time.sleep(max(0, mended - time.monotonic()))
                    wifi.cut = False
                    play(steps[-4:])
                    deadline = time.monotonic() + 120
                    while len(entries(tmp_path).split()) < len(played) and time.monotonic() < deadline:
                        time.sleep(0.2)
        finally:
            table.terminate()
    assert entries(tmp_path).split() == played
    assert wifi.lost > 10 and b"sealed" not in wifi.carried
    exported = croupier("journal", "export", "--json", "--data", tmp_path).stdout.splitlines()
    assert [json.loads(line)["verdict"] for line in exported] == ["clean"] * 4 * ROUNDS
