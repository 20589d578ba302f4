"""A class's real tables on a fake clock, with cameras that see what a test tells them to, and people at them."""

from contextlib import contextmanager
from functools import partial
from itertools import count

from croupier.app import cordless_camera, open_station
from croupier.config.settings import Settings
from croupier.school.tables.equipment import Cameras, Equipment
from croupier.school.tables.floor import Calling, Floor
from croupier.school.tables.presses import Press, Telling
from croupier.table.setup import Setup
from tests.croupier.school.cameras import HandCamera
from tests.croupier.table.scenes import Cloth

CHEMMY, PUNTO = "chemin-de-fer", "punto-banco"
VIEWS = {"sabot": ["sabot"], "overhead": ["overhead"], "both": ["sabot", "overhead"], "slow": ["overhead"], "none": []}
_names = count(1)


class HandSetup(Setup):
    def camera(self, view, source):
        return source and HandCamera


def floor_of(room, warn=lambda line: None):
    settings = Settings(room.folder / "settings.toml")
    equipment = Equipment(room.folder, settings, partial(HandSetup, reader=None), cordless_camera, "127.0.0.1", 0, warn)
    return Floor(room.school, equipment, open_station)


@contextmanager
def one_table(room, camera="sabot", **calling):
    with floor_of(room).running() as floor:
        yield Table(room, floor, 1, camera).call(**calling)


class Table:
    """`tell` plays a story, a word a second.

    `P:4H` is a card to the Player, and `4H` one that only leaves the sabot. `show:B` turns up a hand, and `clear`
    sweeps the cloth. `P`, `B`, `carte`, `non` and `kind=value` are the trainee's presses. `said:non` is only said.
    """

    def __init__(self, room, floor, number, camera):
        self.room, self.floor, self.number, self.camera = room, floor, number, camera
        floor.equip(number, Cameras(**{view: f"{view}-{number}.mp4" for view in VIEWS[camera]}))
        self.me, self.accomplice, self.inspector = (room.join(f"Person {next(_names)}") for _ in range(3))
        self.hands = {"P": [], "B": []}

    def call(self, game=CHEMMY, accomplice=False, inspector=False, **terms):
        helpers = {
            "accomplice": self.accomplice if accomplice else None,
            "inspector": self.inspector if inspector else None,
        }
        self.turn = self.floor.call(Calling(trainee=self.me, table=self.number, **helpers, **terms), game).turn
        station = self.floor.station(self.number)
        self.cameras = station.cameras if station else {}
        if self.camera == "slow":
            self.cameras["overhead"].state = "slow"
        elif "overhead" in self.cameras and getattr(self, "_station", None) is not station:
            self.cloth, self._station = Cloth(self.cameras["overhead"].tells), station
        return self

    @property
    def now(self):
        return self.floor.status(trainee=self.me).dealing

    @property
    def cue(self):
        return self.floor.helping(self.accomplice).cue

    def press(self, kind, value="", **more):
        self.floor.press(self.me, Press(**{"coup": self.now.coup, "kind": kind, "value": value} | more))

    def says(self, who, kind, value="", **more):
        self.floor.tell(who, Telling(**{"coup": self.floor.helping(who).coup, "kind": kind, "value": value} | more))

    def tell(self, story):
        for word in story.split():
            self.room.now += 1000
            if word in ("P", "B"):
                self.press("entry", f"to:{self.now.place}={word}")
            elif word in ("carte", "non") or word.startswith(("fix:", "rule:")):
                self.press("entry", word)
            elif word.startswith(("P:", "B:")):
                self._deal(*word.split(":"))
            elif word.startswith("show:"):
                self._lay(*(f"{word[-1]}{at}:{card}" for at, card in enumerate(self.hands[word[-1]][:2], 1)))
            elif word == "clear":
                self.hands = {"P": [], "B": []}
                if self._is_filmed:
                    self.cloth.sweep()
            elif word.startswith("said:"):
                pass
            elif word.islower() or "=" in word:
                self.press(*word.split("="))
            else:
                self.cameras["sabot"].sees(word)

    def answer(self, fault, remedy_of=None):
        """Names the fault and picks a remedy: by default its own."""
        naming, house = self.now.naming, self.room.school.houses[self.floor.status(trainee=self.me).game]
        self.press("challenge", fault, coup=naming.coup)
        wording = house.irregularity(remedy_of or fault).remedy.en
        offered = self.now.naming.options
        self.press("remedy", next((it for it in offered if it.label.en == wording), offered[0]).value, coup=naming.coup)

    def debrief(self):
        self.floor.finish(trainee=self.me)
        return self.floor.status(trainee=self.me).debrief

    def marks(self):
        """As the debrief has them, once it is shown that the class's record has the same."""
        coups = self.debrief()
        with self.room.school.store.work() as db:
            rows = db.execute("SELECT skill, outcome, points FROM marks WHERE turn = ?", (self.turn,)).fetchall()
        assert sorted(map(tuple, rows)) == sorted(
            (skill, it.outcome, it.points) for coup in coups for skill, it in coup.marks
        )
        return [coup.mark and (coup.mark.outcome, coup.mark.points, coup.code) for coup in coups]

    @property
    def _is_filmed(self):
        return "overhead" in self.cameras and self.camera != "slow"

    def _deal(self, hand, card):
        is_third = sum(map(len, self.hands.values())) >= 4
        self.hands[hand].append(card)
        if "sabot" in self.cameras:
            self.cameras["sabot"].sees(card)
        self._lay(f"{hand}{len(self.hands[hand])}" + (f":{card}" if is_third else ""))

    def _lay(self, *places):
        if self._is_filmed:
            self.cloth.lay(" ".join(places)).wait(1.25 * (":" in places[0]))
