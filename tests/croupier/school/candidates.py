"""A simulated croupier at an audition. He reads only the frames that his phone is sent, and does his own sums."""

from decimal import ROUND_HALF_UP, Decimal

from croupier.school.audition import results, sittings
from croupier.school.audition.script import AuditionTerms
from croupier.school.audition.writing import write
from tests.croupier.school import eyes


def worth(pile):
    return sum(Decimal(size) * count for size, count in pile)


class Croupier:
    """`next(view)` gives his act. With a `weakness`, he gets that skill wrong."""

    def __init__(self, house, weakness=None):
        self.house, self.weakness, self.coup, self.lost_banco = house, weakness, None, None

    def next(self, view):
        if view["coup"] != self.coup:
            self.coup, self.said, self.fault, self.banco = view["coup"], set(), None, None
        if view["stage"] != "play":
            return view["stage"], self._pick(view)
        for kind, value, skill, *against in self._due(view):
            if (kind, value, *against) not in self.said:
                self.said.add((kind, value, *against))
                return self._botched(kind, value) if skill == self.weakness else (kind, value)
        return "wait", ""

    def _pick(self, view):
        naming = view["stage"] == "fault"
        right = getattr(self.house.irregularity(self.fault), "what" if naming else "remedy").en
        weak = self.weakness == f"{self.fault} {'naming' if naming else 'remedy'}"
        return next(it["value"] for it in view["options"] if (it["label"]["en"] == right) != weak)

    def _botched(self, kind, value):
        if kind in ("stop", "close"):
            return "wait", ""
        others = {"draw": ("draw", "stand"), "points": ("1-1", "2-2"), "limit": ("1=1",)}.get(kind, ("1", "2"))
        return kind, next(other for other in others if other != value)

    def _due(self, view):
        frames = view["frames"]
        now, stakes = frames[-1], frames[-1]["stakes"]
        if now["bets_open"] and not stakes["bets"]:
            yield "bank", str(worth(stakes["bank"])), "new bank"
        elif now["bets_open"]:
            yield from self._bets(stakes, view["seats"])
        elif stakes["bets"]:
            yield from self._cards(frames)
        elif stakes["won"]:
            steps = (worth(stakes["won"]) * self.house.commission / 10).quantize(1, ROUND_HALF_UP)
            yield "cognette", str(steps / 10), "cognette"
        else:
            self.lost_banco = None
            after = stakes["banker"] if stakes["bank"] else stakes["passed_by"] or stakes["banker"]
            yield "sabot", str(after % view["seats"] + 1), "next sabot"

    def _bets(self, stakes, seats):
        bets = sorted(stakes["bets"], key=lambda bet: (not bet["seat"], (bet["seat"] - stakes["banker"]) % seats))
        callers = [bet["seat"] for bet in bets if bet["says"]]
        whole = any(bet["says"] and bet["says"]["en"] == "Banco" for bet in bets)
        room, playing = worth(stakes["bank"]) / (2 if callers else 1), {}
        for bet in (bet for bet in bets if not bet["says"]):
            playing[bet["seat"]] = min(room, worth(bet["plaques"]))
            if room < worth(bet["plaques"]):
                yield "limit", f"{bet['seat']}={room:.2f}", "fading"
            room -= playing[bet["seat"]]
        self.banco = self.lost_banco if self.lost_banco in callers else next(iter(callers), None)
        hand = self.banco if callers else max(playing, key=playing.get)
        yield "hand", str(hand), "banco priority" if whole else "who holds the cards"
        yield "close", "", "order of play"

    def _cards(self, frames):
        beats = [frame for frame in frames if not frame["bets_open"]]
        found = eyes.first_fault(beats, None, self.house)
        # The inspector's ruling lays every card anew.
        mended = found and any(len(beat["moves"]) > 2 for beat in beats[found[0] + 1 :])
        if found and not mended:
            self.fault = found[1]
            yield "stop", "", f"{self.fault} noticing"
            return
        yield from self._draws(beats, mended)

    def _draws(self, beats, mended):
        lying = sorted({m["card"]: m for beat in beats for m in beat["moves"]}.values(), key=lambda m: m["slot"])
        player, banker = ([move["face"] for move in lying if move["to"] == hand] for hand in ("player", "banker"))
        if len(banker) < 2 or not all(banker):
            return
        words = [beat["says"]["en"] for beat in beats if beat["says"]]
        points, shown = eyes.points(banker[:2]), all(player)
        natural = points >= 8 or (shown and eyes.points(player[:2]) >= 8)
        wants = "Carte." in words
        if mended and shown and not natural and eyes.player_duty(eyes.points(player[:2]), self.house) != "choose":
            wants = eyes.points(player[:2]) < 6
        duty = eyes.banker_duty(points, eyes.points(player[2:]) if player[2:] else None, self.house)
        over = natural or len(banker) == 3 or duty == "stand" or (duty == "choose" and "I stand." in words)
        if natural:
            yield "draw", "natural", "naturals"
        elif wants and len(player) == 2:
            yield "draw", "player", "order of play"
            return
        elif len(banker) == 2 and not (shown and over):
            yield "draw", duty, f"banker row {points}", *player[2:]
        if shown and over:
            if eyes.points(player) < eyes.points(banker):
                self.lost_banco = self.banco
            yield "points", f"{eyes.points(player)}-{eyes.points(banker)}", "totals"


class Candidate:
    """Takes a croupier through an audition in the class's real file."""

    def __init__(self, room, trainee, weakness=None, **terms):
        self.room, self.croupier = room, Croupier(room.house, weakness)
        with room.school.store.work() as db:
            self.sitting = sittings.begin(db, trainee, None, write(AuditionTerms(**terms), room.house), room.now)

    def run(self):
        room, sitting = self.room, self.sitting
        with room.school.store.work() as db:
            while sitting.run.stage != "done":
                act = self.croupier.next(sittings.view(sitting).model_dump(mode="json"))
                room.now += 1000
                sittings.act(db, sitting._replace(time=room.now - 1000), *act, None, "en", room.now)
            return results.result(db, sittings.load(db, sitting.id), with_review=True)
