"""A busy croupier: in every third coup he forgets, doubles, delays or advances one press or one entry of money.

He makes no slip that reads exactly as something else that is lawful, since no table could tell the two apart: showing
a hand by its own key before it is shown, `end` in open play before a choice, a second bet, a second `non` that
may be the Banker's, or the Player's word after the Banker's.
"""

from random import Random

from croupier.bench.felt import Event, TableSetup
from croupier.game.rules.coup import DEAL_ORDER

EVERY = 3
SLIPS = ("forget", "double", "delay", "advance")


def with_slips(events: list[Event], setting: TableSetup, rng: Random) -> tuple[list[Event], dict[int, str]]:
    """The shoe as he enters it, and by coup the slip that he made."""
    events, made = list(events), {}
    for coup in range(rng.randrange(EVERY), events[-1].coup, EVERY):
        own = [at for at, event in enumerate(events) if event.coup == coup and event.kind in ("press", "money")]
        while own and coup not in made:
            at, slip = rng.choice(own), rng.choice(SLIPS)
            event = events[at]
            if _slipped(events, at, slip, setting, rng):
                made[coup] = f"{slip} {event.text}"
    return events, made


def _slipped(events: list[Event], at: int, slip: str, setting: TableSetup, rng: Random) -> bool:
    event = events[at]
    if slip == "forget":
        del events[at]
    elif slip == "double":
        bankers_too = event.text == "non" and (setting.open_play or setting.cameras != "sabot")
        if event.text.startswith("bet") or (bankers_too and "?" in "".join(row[-1] for row in _rows(setting))):
            return False
        events.insert(at, event)
    else:
        reach = _later(events, at) if slip == "delay" else _earlier(events, at, setting)
        # Nothing comes between a move and the showing that it calls for.
        if not (places := [to for to in reach if events[to + (slip == "delay")].kind != "turn"]):
            return False
        events.insert(rng.choice(places), events.pop(at))
    return True


def _rows(setting: TableSetup) -> tuple[str, ...]:
    house = setting.house
    return house.tableau.banker_rows if house.tableau_binding == "always" else ("?",)


def _later(events: list[Event], at: int) -> range:
    """A press comes by the coup's end, and a bet before the fourth card. `end` and `paid` can trail further."""
    event = events[at]
    trails = event.text == "paid" or (event.kind == "press" and events[at + 1].kind == "clear")
    cards = [to for to, other in enumerate(events) if other.coup == event.coup + trails and other.hand and other.text]
    if trails:
        return range(at + 1, cards[len(DEAL_ORDER) - 1] + 1)
    if event.kind == "money":
        return range(at + 1, cards[len(DEAL_ORDER) - 1])
    calls = ("carte", "non") if event.text in ("carte", "non") else ()
    cleared = next(to for to in range(at, len(events)) if events[to].kind == "clear")
    ended = cleared - (events[cleared - 1].text in ("end", "next"))
    return range(at + 1, next((to for to in range(at + 1, ended) if events[to].text in calls), ended))


def _earlier(events: list[Event], at: int, setting: TableSetup) -> range:
    """Money comes once the last result is called, and a press once the third card of the deal is out."""
    event = events[at]
    if event.kind == "money" and event.text != "paid":
        first = next(to for to, other in enumerate(events) if other.coup == event.coup)
        return range(first - 1 - (setting.cameras == "sabot"), at) if event.coup and at == first else range(0)
    if event.text.startswith("show"):
        return range(0)
    cards = [to for to, other in enumerate(events) if other.coup == event.coup and other.hand and other.text]
    if event.text == "end" and setting.open_play:
        words = [to for to in range(cards[0], at) if events[to].text in ("carte", "non")]
        return range(max(words, default=cards[len(DEAL_ORDER) - 1]) + 1, at)
    is_first_call = at == cards[len(DEAL_ORDER) - 1] + 1
    if event.text in ("carte", "non") and not is_first_call:
        return range(at - 1, at) if events[at - 1].kind == "card" else range(0)
    return range(cards[len(DEAL_ORDER) - 1] + (not is_first_call), at)
