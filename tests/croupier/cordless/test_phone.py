"""A phone as the overhead camera. No real one has been tried: this is Chromium, with a rendered film as its webcam."""

import datetime
import socket
import ssl
import time
from itertools import chain

import cv2
import httpx
import numpy as np
import pytest
from cryptography import x509

from croupier.bench.coups import act, invent
from croupier.cordless.door import own_certificate
from croupier.cordless.phone import MOST_BYTES, Phone
from croupier.record.journal import Journal
from models.render.room import Room
from models.render.table import TableFilm
from tests.croupier.web.rooms import eventually, room
from tests.programs import need

pytestmark = pytest.mark.slow
TRIPOD = Room(tilt=30, surface="wood", furniture=True, sleeves=True, flicker=0.05, sway=1)
WAKE_LOCKS = "navigator.wakeLock.request = async (kind) => { window.locked = kind; }"
OLD_IPHONE = """
delete AbortSignal.timeout;
let asked = 0;
navigator.mediaDevices.getUserMedia = async () => {
  const [canvas, blue] = [document.createElement("canvas"), 80 * ++asked];
  const pen = canvas.getContext("2d");
  window.sensor = setInterval(() => {
    pen.fillStyle = `rgb(0, 0, ${blue})`;
    pen.fillRect(0, 0, 300, 150);
    pen.fillStyle = "white";
    pen.fillText(Math.random(), 10, 20);
  }, 50);
  return canvas.captureStream();
};
"""
"""Each camera that it gives is bluer than the last. With `sensor` stopped, its track stays live and unmuted."""


def jpeg(width=320, height=240):
    return cv2.imencode(".jpg", np.full((height, width, 3), 90, np.uint8))[1].tobytes()


def camera(it):
    return it.client.get("/api/health").json()["cameras"][0]


def verdicts(folder):
    with Journal(folder, write=False) as journal:
        return [(row.data["player"], row.data["banker"], row.data["fault"]) for row in journal.verdicts()]


def test_from_a_scanned_code_to_a_verdict_through_a_restart_and_a_freeze(tmp_path):
    from playwright.sync_api import expect, sync_playwright

    rng = np.random.default_rng(3)
    script, film = invent(rng, "player_drew_must_stand"), TableFilm(rng, (960, 540), TRIPOD)
    with (tmp_path / "webcam.mjpeg").open("wb") as webcam:
        for frame in chain(film.wait(1.5), act(film, script, "face up", rng)):
            webcam.write(cv2.imencode(".jpg", frame)[1] if isinstance(frame, np.ndarray) else b"")
    with socket.create_server(("127.0.0.1", 0)) as free:
        settings = f'[cameras]\noverhead = "phone://127.0.0.1:{free.getsockname()[1]}"\n'
    fake = ["--use-fake-ui-for-media-stream", "--use-fake-device-for-media-stream"]
    fake.append(f"--use-file-for-fake-video-capture={webcam.name}")
    hands = [[str(card) for hand, card in script.cards if hand.letter == letter] for letter in "PB"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=need("chromium"), args=fake)
        page = browser.new_context(ignore_https_errors=True, viewport={"width": 740, "height": 360}).new_page()
        page.add_init_script(WAKE_LOCKS)
        with room(tmp_path, settings) as it:
            eventually(lambda: "scan its QR code" in (camera(it)["problem"] or ""))
            page.goto(it.client.get("/api/setup").json()["cordless"]["overhead"]["id"]["addresses"][0])
            page.get_by_role("button", name="Start").click()
            expect(page.get_by_role("status")).to_contain_text("The table is watching", timeout=60_000)
            assert page.evaluate("window.locked") == "screen"
        expect(page.get_by_role("status")).to_contain_text("No connection", timeout=60_000)
        with room(tmp_path) as it:
            # The film goes round, so a coup that was joined half way is followed by a whole one.
            deadline = time.monotonic() + 120
            while (*hands, script.key.fault) not in verdicts(tmp_path):
                assert time.monotonic() < deadline, verdicts(tmp_path)
                time.sleep(0.3)
            page.close()
            eventually(lambda: camera(it)["state"] == "frozen")
            assert it.client.get("/api/setup/pictures/overhead").status_code == 404


def test_the_page_undoes_a_turn_of_its_screen(tmp_path):
    from playwright.sync_api import sync_playwright

    picture = np.zeros((240, 320, 3), np.uint8)
    picture[:120, :160] = 255
    (tmp_path / "webcam.mjpeg").write_bytes(cv2.imencode(".jpg", picture)[1].tobytes() * 5)
    fake = ["--use-fake-ui-for-media-stream", "--use-fake-device-for-media-stream"]
    fake.append(f"--use-file-for-fake-video-capture={tmp_path / 'webcam.mjpeg'}")
    phone = Phone(tmp_path, "phone://127.0.0.1:0")
    phone.listen()

    def sent():
        """Whether the picture is on its side, and which of its quarters is white."""
        frame, _ = next(iter(phone.connected(30)))
        return frame.shape[1] > frame.shape[0], int(cv2.resize(frame[..., 0], (2, 2)).argmax())

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=need("chromium"), args=fake)
        page = browser.new_context(ignore_https_errors=True).new_page()
        # This webcam's picture does not turn with the screen as a phone's does, so the page's own turn shows.
        page.add_init_script(
            "window.angle = 90; Object.defineProperty(screen.orientation, 'angle', {get: () => angle})"
        )
        page.goto(phone.invitation().addresses[0])
        page.get_by_role("button", name="Start").click()
        for angle, expected in ((90, (True, 0)), (270, (True, 3)), (180, (False, 1))):
            page.evaluate(f"angle = {angle}")
            eventually(lambda expected=expected: sent() == expected)
    phone.close()


def test_an_old_iphone_sends_and_asks_again_for_a_camera_that_a_call_has_left_dead(tmp_path, visit):
    phone = Phone(tmp_path, "phone://127.0.0.1:0")
    phone.listen()
    page = visit(phone.invitation().addresses[0], script=OLD_IPHONE, ignore_https_errors=True)
    page.get_by_role("button", name="Start").click()
    for call in range(1, 3):
        eventually(lambda call=call: abs(next(iter(phone.connected(30)))[0][-1, -1, 0] - 80.0 * call) < 5)
        page.evaluate("clearInterval(window.sensor)")
    phone.close()


def test_a_pass_sends_frames_within_limits_and_does_nothing_else(tmp_path):
    phone = Phone(tmp_path, "phone://127.0.0.1:0")
    phone.listen()
    url, shown = phone.invitation().addresses[0].split("#")
    trusting = ssl.create_default_context(cafile=tmp_path / "phone.pem")
    with httpx.Client(base_url=url, verify=trusting, trust_env=False) as client:

        def post(frame, sender="a", shown=shown):
            time.sleep(0.05)
            headers = {"authorization": f"Bearer {shown}"}
            return client.post("/frames", params={"sender": sender}, content=frame, headers=headers).status_code

        assert [post(jpeg(), shown="wrong"), post(b"text"), post(jpeg(4000, 200)), post(jpeg(8, 8))] == [
            401,
            422,
            422,
            422,
        ]
        assert post(bytes(MOST_BYTES + 1)) == 413
        assert [post(jpeg()), post(jpeg(), sender="b")] == [204, 409]
        assert next(iter(phone.connected()))[0].shape == (240, 320, 3)
        assert [client.get(path).status_code for path in ("/api/table", "/api/health", "/setup")] == [404] * 3
        phone.invite_another()
        assert post(jpeg()) == 401
    phone.close()


def test_the_certificate_is_one_that_ios_takes_and_follows_the_machines_address(tmp_path):
    made = own_certificate(path := tmp_path / "phone.pem", ["192.0.2.1"])
    assert made.not_valid_after_utc - made.not_valid_before_utc <= datetime.timedelta(days=825)
    assert (made.public_key().key_size, made.signature_hash_algorithm.name) == (2048, "sha256")
    assert list(made.extensions.get_extension_for_class(x509.ExtendedKeyUsage).value) == [x509.OID_SERVER_AUTH]
    assert own_certificate(path, ["192.0.2.1"]) == made != own_certificate(path, ["192.0.2.9"])
    assert path.stat().st_mode & 0o077 == 0


def test_a_port_in_use_is_told_and_the_game_goes_on(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        settings = f'[cameras]\noverhead = "phone://127.0.0.1:{taken.getsockname()[1]}"\n'
        with room(tmp_path, settings) as it:
            eventually(lambda: "its port is in use" in (camera(it)["problem"] or ""))
            assert it.client.post("/api/entries", json={"entry": "4H"}).status_code == 200
