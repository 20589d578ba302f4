"""What happens in a shift, and how it looks: through the window in the sabot's lip, and from over a furnished table."""

from collections import Counter
from dataclasses import dataclass, replace
from itertools import count, cycle, islice
from random import Random

import numpy as np

from croupier.bench.felt import Event, Felt, TableSetup, Truth
from croupier.bench.slipping import with_slips
from croupier.game.log import as_json, check_coup
from croupier.game.rules.cards import DECK, Hand
from croupier.game.rules.house import House
from models.render.ink import pick
from models.render.lip import SLOT, LipFilm
from models.render.own import own_card
from models.render.room import SABOT, Room
from models.render.table import Lying, TableFilm

RATE = 15
"""Overhead frames a second, which is all that its watcher looks at."""
LIP = replace(SLOT, size=(384, 160), rate=30, dirt=8)
ROOM = Room(tilt=20, layout=True, furniture=True, back="plain", sleeves=True)
_OVERHEAD = (640, 360)
_SHOE = 50
"""Coups. Enough cards are then left for the misdeals."""
_PULLS = ("steady", "steady", "fast", "fast", "fast", "pause", "waver")


@dataclass
class Coup:
    house: House
    truth: Truth
    events: list[Event]
    """Up to the clearing of the cloth. A late entry for one coup stands among those of the next."""
    slip: str | None

    @property
    def key(self):
        dealt = (f"{event.hand.letter}:{event.text}" for event in self.events if event.kind == "card" and event.hand)
        return as_json(check_coup(" ".join(dealt), self.house))


def coups(seed, house):
    """Shoe after shoe. The croupier slips in every third coup, and now and then the Banker draws when he may not."""
    setting = TableSetup(house, "both", open_play=False, pedal=False, attentive=False)
    for shoe in count():
        felt = Felt(setting, rng := Random(f"{seed} {shoe}"))
        events, slips = with_slips(list(felt.shoe(_SHOE)), setting, rng)
        dealt = Counter(card for truth in felt.coups for card, _ in truth.cards.values())
        spare = list((Counter(DECK * house.decks) - dealt).elements())
        rng.shuffle(spare)
        for number, truth in enumerate(felt.coups):
            cleared = next(at for at, event in enumerate(events) if event.kind == "clear") + 1
            coup, events = Coup(house, truth, events[:cleared], slips.get(number)), events[cleared:]
            yield _overdrawn(coup, spare.pop()) if number % 2 == 0 and not coup.slip else coup


def _overdrawn(coup, card):
    """Only if the Banker must stand."""
    last_shown = max(at for at, event in enumerate(coup.events) if event.kind == "turn")
    events = coup.events.copy()
    events.insert(last_shown if coup.house.order.calls else -1, Event("card", events[-1].coup, str(card), Hand.BANKER))
    misdealt = replace(coup, events=events)
    return misdealt if misdealt.key["fault"] == "banker_drew_must_stand" else coup


class Scene:
    """A moment is one overhead frame, with the sabot's frames of the same time."""

    def __init__(self, seed, face_up):
        self._rng, self._face_up = np.random.default_rng(seed), face_up
        self._cloth, self._lip = TableFilm(self._rng, _OVERHEAD, ROOM, rate=RATE), LipFilm(LIP, self._rng)
        self._hands = {hand: [] for hand in Hand}
        self._codes = {}
        self._at_rest = self._grains()

    def faces(self, up):
        """Of the cards on the cloth. One is up from the moment that the game calls for it."""
        return Counter(code for code, is_up in self._codes.values() if is_up == up)

    def before_a_coup(self):
        self._codes = {}
        return self._from_above(self._cloth.wait(0.2), self._cloth.bet())

    def act(self, event):
        """A burnt card, which has no hand, never reaches the cloth."""
        if event.kind == "card":
            yield from self._deal(event.text, event.hand) if event.hand else self._pull(own_card(event.text))
        elif event.kind == "turn":
            yield from self._turn(self._hands[event.hand][:2]) if event.hand and not self._face_up else ()
        else:
            yield from self._from_above(self._cloth.wait(1), self._cloth.sweep(), self._cloth.wait(1.3))
            self._hands = {hand: [] for hand in Hand}

    def _deal(self, code, hand):
        rng, held = self._rng, self._hands[hand]
        third, card = len(held) == 2, Lying(own_card(code), SABOT)
        across = abs(held[-1].place[0]) + rng.uniform(0.5, 0.8) + 0.45 * third if held else rng.uniform(0.85, 1.05)
        place = np.array([-across if hand is Hand.PLAYER else across, rng.normal(0, 0.04)])
        held.append(card)
        self._codes[card] = code, (is_up := third or self._face_up)
        yield from self._pull(card.face)
        by = pick(rng, ("hand", "hand", "palette"))
        carried = self._cloth.carry([card], place, rng.uniform(0.3, 0.6), turn=rng.normal(0, 0.07), by=by, flip=is_up)
        yield from self._from_above(carried, self._cloth.wait(0.8 * is_up))

    def _pull(self, face):
        pull = self._lip.pull(face, pick(self._rng, _PULLS))
        while frames := list(islice(pull, LIP.rate // RATE)):
            yield frames, next(self._cloth.wait(1))
        self._at_rest = self._grains()

    def _turn(self, cards):
        self._codes |= {card: (self._codes[card][0], True) for card in cards}
        turned = [self._cloth.turn_over(card, self._rng.normal(0, 0.03, 2)) for card in cards]
        return self._from_above(*turned, self._cloth.wait(0.4))

    def _from_above(self, *films):
        for film in films:
            for frame in film:
                yield list(islice(self._at_rest, LIP.rate // RATE)), frame

    def _grains(self):
        """Between pulls only the sensor's grain changes, so a few frames are used over and over."""
        return cycle(self._lip.idle(0.3))
