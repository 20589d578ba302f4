"""Simulated croupiers at an audition. They read only the frames that a phone is sent, and do their own sums."""

from decimal import ROUND_HALF_UP, Decimal

from croupier.school.audition import results, sittings
from croupier.school.audition.script import AuditionTerms
from croupier.school.audition.writing import write
from tests.croupier.school import eyes


def worth(pile):
    return sum(Decimal(size) * count for size, count in pile)


def commission(won, house):
    steps = (Decimal(won) * house.commission / 100 / house.commission_step).quantize(1, ROUND_HALF_UP)
    return steps * house.commission_step


class Cloth:
    """What he has seen of one coup's cards."""

    def __init__(self, house):
        self.house, self.table, self.seen = house, eyes.Table(None, house), 0
        self.lying, self.words, self.fault, self.mended = {}, set(), None, False

    def watch(self, frames):
        for frame in frames[self.seen :]:
            if not frame["bets_open"]:
                # The inspector's ruling lays every card anew.
                if self.fault and not self.mended and len(frame["moves"]) > 2:
                    self.mended = True
                    self.words.discard("I stand.")
                self.fault = self.fault or self.table.sees(frame)
                self.lying |= {move["card"]: move for move in frame["moves"]}
                self.words.add(frame["says"] and frame["says"]["en"])
        self.seen = len(frames)

    def hand(self, name):
        return [move["face"] for move in sorted(self.lying.values(), key=lambda m: m["slot"]) if move["to"] == name]

    def calls(self):
        """Each true call about the cards, with its skill, and whether the table is waiting for it."""
        player, banker, guests_call = self.hand("player"), self.hand("banker"), self.house.game == "chemin-de-fer"
        his, theirs = (eyes.points(it[:2]) if len(it) > 1 and all(it[:2]) else None for it in (player, banker))
        up, natural = theirs is not None, max(his or 0, theirs or 0) >= 8
        wants = "Carte." in self.words
        if his is not None and (self.mended or not guests_call) and eyes.player_duty(his, self.house) != "choose":
            wants = his < 6
        to_come = wants and len(player) == 2 and not natural
        if natural:
            yield "draw", "natural", "naturals", up
        elif wants or player[2:]:
            yield "draw", "player", "order of play" if guests_call else "player row", up and to_come
        elif his is not None and not guests_call:
            yield "draw", "player_stands", "player row", up
        if not up:
            return
        thirds = range(10) if to_come else [eyes.points(player[2:]) if player[2:] else None]
        duty, *others = {eyes.banker_duty(theirs, third, self.house) for third in thirds}
        stood = duty == "stand" or (duty == "choose" and "I stand." in self.words)
        over = his is not None and (natural or (not to_come and (len(banker) == 3 or stood)))
        if not (natural or others):
            yield "draw", duty, f"banker row {theirs}", len(banker) == 2 and not (to_come or (over and guests_call))
            if duty == "choose" and (stood or banker[2:]):
                yield "draw", "stand" if stood else "draw", None, False
        if over:
            yield "points", f"{eyes.points(player)}-{eyes.points(banker)}", "totals", True

    def lead(self):
        """The Banker's, in points."""
        return eyes.points(self.hand("banker")) - eyes.points(self.hand("player"))


class Croupier:
    """`next(view)` gives his act: each call once, when it is due. With a `weakness`, he gets that skill wrong."""

    def __init__(self, house, weakness=None):
        self.house, self.weakness, self.coup, self.lost_banco = house, weakness, None, None
        self.third = []

    def next(self, view):
        if view["coup"] != self.coup:
            self.coup, self.said, self.banco, self.cloth = view["coup"], set(), None, Cloth(self.house)
        if view["stage"] != "play":
            return view["stage"], self._pick(view)
        self.cloth.watch(view["frames"])
        if self.cloth.mended and self.cloth.hand("player")[2:] != self.third:
            # The remedy has changed what the Banker is up against.
            self.said = {said for said in self.said if said[0] != "draw"}
        act = self.choose(view, list(self._calls(view)))
        self.said.add(act[:2])
        if act[0] == "draw" or self.cloth.mended:
            self.third = self.cloth.hand("player")[2:]
        return self._botched(*act[:2]) if act[2] and act[2] == self.weakness else act[:2]

    def choose(self, view, calls):
        return next((it for it in calls if it[3] and it[:2] not in self.said), ("wait", "", None))

    def _pick(self, view):
        naming, fault = view["stage"] == "fault", self.cloth.fault
        right = getattr(self.house.irregularity(fault), "what" if naming else "remedy").en
        weak = self.weakness == f"{fault} {'naming' if naming else 'remedy'}"
        return next(it["value"] for it in view["options"] if (it["label"]["en"] == right) != weak)

    def _botched(self, kind, value):
        if kind in ("stop", "close"):
            return "wait", ""
        if kind == "pay":
            return kind, f"{value.split('=')[0]}=1"
        others = {"draw": ("draw", "stand"), "points": ("1-1", "2-2"), "limit": ("1=1",)}.get(kind, ("1", "2"))
        return kind, next(other for other in others if other != value)

    def _calls(self, view):
        """Those that are true now: the kind, the value, the skill, and whether it is due."""
        now, cloth = view["frames"][-1], self.cloth
        stakes = now["stakes"]
        if now["bets_open"] and stakes["wagers"]:
            yield "close", "", "order of play", True
        elif now["bets_open"]:
            yield "bank", f"{worth(stakes['bank']):.2f}", "new bank", True
            yield from self._bets(stakes, view["seats"]) if stakes["bets"] else ()
        elif cloth.fault and not cloth.mended:
            yield "stop", "", f"{cloth.fault} noticing", True
        elif stakes["hands"]:
            yield from self._wagers(stakes, True)
        elif stakes["bets"] or stakes["wagers"]:
            yield from (calls := list(cloth.calls()))
            if calls and calls[-1][0] == "points":
                yield from self._wagers(stakes, False) if stakes["wagers"] else self._owed(stakes, view["seats"])
        elif stakes["won"]:
            yield "cognette", f"{commission(worth(stakes['won']), self.house):.2f}", "cognette", True
        else:
            self.lost_banco = None
            after = stakes["banker"] if stakes["bank"] else stakes["passed_by"] or stakes["banker"]
            yield "sabot", str(after % view["seats"] + 1), "next sabot", True

    def _bets(self, stakes, seats):
        bets = sorted(stakes["bets"], key=lambda bet: (not bet["seat"], (bet["seat"] - stakes["banker"]) % seats))
        callers = [bet["seat"] for bet in bets if bet["says"]]
        whole = any(bet["says"] and bet["says"]["en"] == "Banco" for bet in bets)
        room, playing = worth(stakes["bank"]) / (2 if callers else 1), {}
        for bet in (bet for bet in bets if not bet["says"]):
            playing[bet["seat"]] = min(room, worth(bet["plaques"]))
            yield "limit", f"{bet['seat']}={playing[bet['seat']]:.2f}", "fading", room < worth(bet["plaques"])
            room -= playing[bet["seat"]]
        self.banco = self.lost_banco if self.lost_banco in callers else next(iter(callers), None)
        hand = self.banco if callers else max(playing, key=playing.get)
        yield "hand", str(hand), "banco priority" if whole else "who holds the cards", True
        yield "close", "", "order of play", True

    def _owed(self, stakes, seats):
        """What he can tell as soon as the cards show, before the table asks for it."""
        if self.cloth.lead() < 0:
            self.lost_banco = None
            yield "sabot", str((stakes["passed_by"] or stakes["banker"]) % seats + 1), None, False
        elif self.cloth.lead() > 0:
            self.lost_banco = self.banco
            if taken := commission(sum(worth(bet["plaques"]) for bet in stakes["bets"]), self.house):
                yield "cognette", f"{taken:.2f}", None, False

    def _wagers(self, stakes, due):
        lead = self.cloth.lead()
        pairs = {
            f"{hand}_pair": len({card[:-1] for card in self.cloth.hand(hand)[:2]}) == 1 for hand in ("player", "banker")
        }
        wins = {"player": lead < 0, "banker": lead > 0, "tie": not lead, **pairs}
        losers = [it for it in stakes["wagers"] if not wins[it["on"]] and (lead or "pair" in it["on"])]
        yield from (("take", str(it["seat"]), "bet fate", due) for it in losers)
        for it in (it for it in stakes["wagers"] if wins[it["on"]] and not losers):
            on, stake = it["on"].split("_")[-1], sum(it["chips"])
            won = stake * {"tie": self.house.tie_pays, "pair": self.house.pair_pays}.get(on, 1)
            paid = won - (commission(won, self.house) if on == "banker" else 0)
            yield "pay", f"{it['seat']}={paid:.2f}", f"paying {on}", due


class Lifelike(Croupier):
    """He is never wrong, but keeps no time: he calls early, dawdles, repeats himself, and takes calls in any order."""

    MOST_BEATS = 3

    def __init__(self, house, rng):
        super().__init__(house)
        self.rng, self.beats, self.true = rng, 0, []

    def choose(self, view, calls):
        due = [it for it in calls if it[3] and it[:2] not in self.said]
        # Over a misdeal he may still say what was true before it.
        self.true = self.true if due and due[0][0] == "stop" else calls
        if due and (self.beats >= self.MOST_BEATS or self.rng.random() < 0.4):
            act = due[0] if due[0][0] == "draw" else self.rng.choice(due)
        else:
            act = self.rng.choice([("wait", "", None), *self.true])
        self.beats = self.beats + 1 if due and act not in due else 0
        if act[0] == "points":
            # To call the points is to say that nobody draws.
            self.said |= {it[:2] for it in calls if it[0] == "draw"}
        return act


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
            return results.result(db, sitting.id, with_review=True)
