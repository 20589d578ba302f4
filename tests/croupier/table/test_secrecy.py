"""No output depends on a card before it is public.

An evening is played twice, the second time with other faces on every card that is still sealed at its end. All that
the table gives out must be the same at every step. Which cards may be public at all is the subject of test_placing.
Under the overhead camera, a model of the physical table says which cards stayed face down.
"""

import re
import tempfile
from datetime import UTC, datetime
from itertools import product
from pathlib import Path
from random import Random
from types import SimpleNamespace
from unittest.mock import patch

import pytest
from fastapi.testclient import TestClient
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from croupier.app import Replay, open_feed, open_station
from croupier.cli.table import caller
from croupier.config.settings import Settings
from croupier.game.notation.parsing import parse_entry
from croupier.game.play.entries import Deal, Face, Unseal
from croupier.game.play.state import Game, verdict
from croupier.game.rules.cards import CARDS
from croupier.game.rules.house import STANDARD
from croupier.table import fold
from croupier.table.public import public, public_view
from croupier.table.setup import Setup
from croupier.table.station import Options
from croupier.voice.engines import Engine, Sound
from croupier.voice.speaker import Speaker
from croupier.web.table.app import table_app
from hardware.lamps import Button, Press
from hardware.virtual import VirtualBoard
from tests.croupier.game.sessions import HOUSES, evening, stepped
from tests.croupier.table.scenes import Cloth
from tests.croupier.table.tables import ScriptedCamera
from vision.overhead.events import Scene
from vision.sighting import Sighting

ROUTES = []
NOON = datetime(2030, 1, 1, 12, tzinfo=UTC)
CLOCK = re.compile(rb"\d{4}-\d\d-\d\dT[\d:.]+\+00:00")
PARROT = Engine("piper", lambda text: Sound(8000, text.encode("utf-16")))
"""Its sound is its text, so that any difference in what it was asked to say is heard."""
BUTTONS = {"carte": Button.CARTE, "non": Button.NON, "show:P": Button.ABATTAGE, "paid": Button.DROP}


class Overhead(ScriptedCamera):
    def frame(self):
        return None


def under_the_camera(random, secrets):
    """The steps of one coup that both cameras see.

    It may stop at any point, and the Player may show one card only. `secrets` draws every face that stays down.
    """
    steps = []
    cloth, away = Cloth(steps.append), random.random() < 0.5
    thirds = [name for name in ("P3", "B3") if random.random() < 0.5]
    turns = [*random.sample(["B1", "B2"], 2), *thirds, *random.sample(["P1", "P2"], 2)][: random.randint(0, 6)]
    # Few faces, so that a hidden card is often the same as one on show.
    faces = random.sample(["4H", "4D", "KS", "2C", "7S", "AD"], 3)
    shown = {name: random.choice(faces) for name in turns}

    def leaves(name):
        misread = random.random() < 0.1
        steps.append(("??" if misread else shown[name]) if name in shown else secrets.choice([*faces, "9S", "??"]))

    for name in ("P1", "B1", "P2", "B2"):
        leaves(name)
        cloth.lay(name)
    if away:
        cloth.take("P1 P2")
    for name in turns:
        if name in thirds:
            leaves(name)
        cloth.lay(f"{name}:{'??' if random.random() < 0.1 else shown[name]}").wait(random.choice([0, 0, 2, 5]))
    cloth.sweep(5)
    return steps


def with_other_secrets(entries, house, random):
    state, carriers, opened = fold.State(Game(house, open=False)), {}, set()
    for at, text in enumerate(entries):
        before, state = state, stepped(state, text)
        game, entry = state.game, state is not before and parse_entry(text)
        if isinstance(entry, Deal):
            carriers[at] = before.game.next_id
        elif isinstance(entry, Face) and entry.card:
            carriers[at] = entry.ref if isinstance(entry.ref, int) else before.game.find(entry.ref).id
        opened |= {dealt.id for dealt in game.coup.cards + game.coup.burnt + game.strays if dealt.public}
        opened |= {dealt.id for past in game.history for dealt in past.final.cards if dealt.public}
        if game.shoe.number > before.game.shoe.number:
            opened |= set(range(game.next_id))
        if isinstance(entry, Unseal):
            closed = (*game.history, *[verdict(game)] * game.coup.ended)
            opened |= {dealt.id for past in closed for dealt in past.sealed}
    other = [*CARDS.keys() - {"XX"}]
    return [
        re.sub(r"[^:=]+$", random.choice([*sorted(other), *["??"] * 20]), text)
        if at in carriers and carriers[at] not in opened
        else text
        for at, text in enumerate(entries)
    ]


def everything_served(client, coup):
    """Each route that the application lists, for each view, for this coup and the last, and for each card's step."""
    for route in [*ROUTES, "/api/review/coups?incidents=true"]:
        for values in product(
            *(
                {"view": ("sabot", "overhead"), "number": (coup - 1, coup), "step": [0]}[name]
                for name in re.findall(r"{(\w+)}", route)
            )
        ):
            reply = client.get(path := re.sub(r"{\w+}", "{}", route).format(*values))
            yield reply.status_code, CLOCK.sub(b"", reply.content)
            if route.endswith("{number}") and reply.is_success:
                steps = [at for at, step in enumerate(reply.json()["steps"]) if step["card"]]
                yield from (client.get(f"{path}/pictures/{at}").content for at in steps)


def everything_given_out(entries, house, caplog):
    out = []
    write = VirtualBoard.write
    speakers = {language: Speaker([PARROT], language, house) for language in ("en", "fr")}
    with (
        tempfile.TemporaryDirectory() as folder,
        patch.object(VirtualBoard, "write", lambda board, data: (out.append(bytes(data)), write(board, data))[1]),
        open_station(
            Options(Path(folder), False, house, sabot=ScriptedCamera, overhead=Overhead, warn=out.append)
        ) as station,
        open_feed(station, Settings(), out.append) as feed,
        TestClient(app := table_app(station, speakers, feed, Setup(Settings(), None)), "http://127.0.0.1") as client,
        client.websocket_connect("ws://127.0.0.1/api/live") as socket,
    ):
        station.table.clock = lambda: NOON  # The séance's sheet gives times in words.
        out.clear()  # The board's greeting holds a random number.
        if not ROUTES:  # Found from the application, so that a new route is covered the day it is added.
            ROUTES.extend(path for path, methods in app.openapi()["paths"].items() if "get" in methods)
            ROUTES[ROUTES.index("/api/events")] += "?after=1&follow=false"  # A broker is sent the same bytes.
        station.table.listen(caller(SimpleNamespace(say=out.append)))
        out.append(socket.receive_json())
        for at, text in enumerate(entries):
            revision = station.table.view().revision
            if isinstance(text, Scene):
                station.cameras["overhead"].on_sighting(text)
                if station.table.view().revision == revision and at < len(entries) - 1:
                    continue
                text = "show"
            elif text in CARDS:
                station.cameras["sabot"].see(text)
            elif text in BUTTONS and at % 2:
                station.pressed(Press(BUTTONS[text], str(at)))
            else:
                reply = client.post("/api/entries?language=fr", json={"entry": text, "ask_first": True})
                if reply.status_code == 409:
                    out.append(reply.content)
                    reply = client.post("/api/entries?language=fr", json={"entry": text})
                out.append((reply.status_code, reply.content))
            while revision < station.table.view().revision:
                revision = (told := socket.receive_json())["table"]["revision"]
                out += [told] * (revision == station.table.view().revision)
            out += [client.get(route).content for route in ("/api/table", "/api/voice?to=earpiece")]
            # There are many routes, so the rest are asked when they have something new to tell, and at the end.
            if at == len(entries) - 1 or re.match("show|end|shoe|unseal|rule", text):
                out += everything_served(client, station.table.view().coup)
    out.append(caplog.text)
    caplog.clear()
    return out


@pytest.mark.slow
def test_no_output_depends_on_a_sealed_card(caplog):
    changed, raw = [], set()

    @settings(max_examples=10, phases=[Phase.generate])  # Shrinking would take many minutes.
    @given(st.integers(0, 2**32), st.integers(4, 30), st.sampled_from(HOUSES))
    def holds(seed, length, house):
        random = Random(seed)
        entries = ["shoe"] * (seed % 2) + evening(random, length, house, open_play=False)
        others = with_other_secrets(entries, house, random)
        changed.append(others != entries)
        first = everything_given_out(entries, house, caplog)
        raw.update(
            item if isinstance(item, bytes) else item[1][:4] for item in first if isinstance(item, bytes | tuple)
        )
        assert first == everything_given_out(others, house, caplog)

    holds()
    assert sum(changed) > 4
    assert b"id: " in raw, "no events were compared"
    assert b"RIFF" in raw and raw & {code.encode() for code in CARDS}, "no sound, or no card's picture, was compared"


@pytest.mark.slow
@given(st.integers(0, 2**32), st.integers(4, 60), st.sampled_from(HOUSES))
def test_the_masked_game_its_refusals_and_its_offers_do_not_depend_on_a_sealed_card(seed, length, house):
    """The same property one layer down, where it is quick enough for many more evenings and many more slips."""
    random = Random(seed)
    entries = evening(random, length, house, open_play=False, slips=0.35)
    one = other = fold.State(Game(house, open=False))
    for text, other_text in zip(entries, with_other_secrets(entries, house, random), strict=True):
        one, other = stepped(one, text), stepped(other, other_text)
        assert public(one) == public(other)
        assert public_view(public(one), "en").offers == public_view(public(other), "en").offers


@pytest.mark.slow
@settings(max_examples=150)
@given(st.integers(0, 2**32))
def test_the_overhead_camera_turns_up_no_card_that_stayed_face_down(seed):
    def views(secrets):
        replay, told = Replay(STANDARD), []
        replay.table.listen(told.append)
        for step in under_the_camera(Random(seed), Random(secrets)):
            replay.inputs.saw(step) if isinstance(step, Scene) else replay.inputs.sighted(Sighting(step, 0.99, 0))
            told.append((len(told), replay.inputs.overhead.sees_nothing))
        return told

    assert views(1) == views(2) == views(3)


@pytest.mark.slow
@pytest.mark.parametrize("seed", [31, 39])
def test_no_output_depends_on_a_card_that_the_overhead_camera_saw_face_down(caplog, seed):
    one, other = (under_the_camera(Random(seed), Random(secrets)) for secrets in (1, 2))
    assert one != other
    assert everything_given_out(one, STANDARD, caplog) == everything_given_out(other, STANDARD, caplog)
