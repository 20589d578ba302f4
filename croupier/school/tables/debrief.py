"""Marks one coup that was dealt at a real table.

What was planted is known, and a classmate's word is believed before a camera's. Where nobody and nothing can say what
happened, the coup is left unmarked.
"""

from typing import Literal, NamedTuple

from pydantic import Field

from croupier.game.rules.cards import Hand, is_natural, total
from croupier.game.rules.coup import DEAL_ORDER, Coup
from croupier.game.rules.house import House
from croupier.game.rules.tableau import Duty
from croupier.game.text import Text
from croupier.game.wording import words
from croupier.school import spot
from croupier.school.draw import banker_cell
from croupier.school.exercise import Frozen
from croupier.school.games import worded
from croupier.school.lesson import Remedy
from croupier.school.marking import SCENE_MARKS, Mark
from croupier.school.tables import readings
from croupier.school.tables.facts import Facts, Plant, Seen, Topic
from croupier.school.tables.readings import Finding

IN_TIME_MS = 5000
"""A stop that comes later than this after the fault showed loses its mark: the next card is out by then."""
CatchOutcome = Literal["caught", "missed", "false_alarm", "passed"]


class Called(Frozen):
    topic: Topic
    skill: str
    given: str | None
    key: str
    rule: Text | None = None
    ruled: bool | None = None
    """Whether it was right, if the instructor has said so."""

    @property
    def mark(self) -> Mark:
        right = self.given == self.key if self.ruled is None else self.ruled
        return Mark(outcome="right" if right else "wrong" if self.given else "late", points=int(right), out_of=1)


class Change(Frozen):
    """The instructor's change of one mark."""

    time: int
    reason: str
    topic: Topic | None = Field(description="The call whose mark it is. Null for the coup's own.")
    was: Mark | None
    now: Mark | None


class Debriefed(Frozen):
    player: list[str | None]
    banker: list[str | None]
    calls: list[Called] = Field(default_factory=list)
    challenge: str | None = Field(description="The fault that he named.")
    named: Text | None = Field(None, description="That fault, in words.")
    remedy: Text | None = Field(None, description="The remedy that he picked.")
    code: str | None = None
    fault: Remedy | None = None
    planted: bool = False
    own: bool = Field(False, description="The misdeal was his own doing.")
    mark: Mark | None = Field(None, description="For stopping play or letting it be. Null if that cannot be judged.")
    cut_short: bool = Field(False, description="The turn ended while it was being played.")
    set_aside: bool = Field(False, description="He said that these cards were no coup.")
    waiting: bool = Field(False, description="A classmate has still to say what happened.")
    changes: list[Change] = Field(default_factory=list)

    @property
    def marks(self) -> list[tuple[str, Mark]]:
        """Each with what it asked."""
        calls = [(call.skill, call.mark) for call in self.calls]
        return [*calls, (self.code or "clean", self.mark)] if self.mark else calls


class Circumstances(NamedTuple):
    """What is the same for every coup of a turn."""

    house: House
    accomplice: bool
    inspector: bool
    calls: bool
    """Whether the trainee is to give his calls on the phone."""


def debrief(facts: Facts, setting: Circumstances) -> Debriefed:
    house, stop = setting.house, facts.stop
    faults = _faults(facts, setting)
    named = stop.named if stop else None
    code = None if not faults else named if named in faults else faults[0]
    coup = readings.as_the_table_has_it(facts.seen) if faults is None else readings.likeliest(facts.seen, house, code)
    planted = code is not None and code == _planted(facts, house)
    is_a_coup = faults is not None or facts.ending not in ("set aside", "cut short")
    calls = _calls(coup, facts, house, code) if coup and setting.calls and is_a_coup else []
    player, banker = _hands(facts.seen, coup)
    return Debriefed(
        player=player,
        banker=banker,
        # A coup that he stopped owes no further call, and one that nobody could judge may have owed none.
        calls=[call for call in calls if call.given or not (stop or faults is None)],
        challenge=named,
        named=spot.irregularity(house, named).what if named else None,
        remedy=spot.irregularity(house, stop.remedy).remedy if stop and stop.remedy else None,
        code=code,
        fault=guidance(house, code),
        planted=planted,
        own=bool(code and coup and not (planted or setting.accomplice) and _is_his_doing(coup, facts, house)),
        mark=None if faults is None else _mark(facts, code, house),
        cut_short=facts.ending == "cut short",
        set_aside=facts.ending == "set aside",
        waiting=awaits_the_accomplice(facts, setting) or awaits_a_witness(facts, setting),
    )


def guidance(house: House, code: str | None) -> Remedy | None:
    it = spot.irregularity(house, code) if code else None
    return Remedy(what=it.what, remedy=it.remedy, basis=it.basis_text) if it else None


def mark_of(
    verdict: CatchOutcome, ms: int | None = None, in_time: bool | None = True, named: bool = True, remedied: bool = True
) -> Mark:
    """A catch earns one mark each for its speed, the name and the remedy. A clean coup that is let be earns as many.

    Where nobody knows whether it was `in_time`, its speed is not marked.
    """
    if verdict != "caught":
        return Mark(outcome=verdict, points=SCENE_MARKS if verdict == "passed" else 0, out_of=SCENE_MARKS)
    points, out_of = bool(in_time) + named + remedied, SCENE_MARKS - (in_time is None)
    return Mark(outcome=verdict, points=points, out_of=out_of, ms=ms, named=named, remedied=remedied)


def suspected(facts: Facts, setting: Circumstances) -> str | None:
    """The fault that he stopped, as far as that is known yet."""
    cued = facts.plant.fault if facts.plant and facts.done is None else None
    return debrief(facts, setting).code or cued


def awaits_the_accomplice(facts: Facts, setting: Circumstances) -> bool:
    """Whether a fault was cued, and neither he nor the cameras have said what came of it."""
    cued = facts.plant.fault if facts.plant else None
    if not (setting.accomplice and cued) or facts.done or facts.ending in ("set aside", "cut short"):
        return False
    return bool(facts.stop) or not (
        _is_proved(facts, cued, setting.house) or readings.rules_out(facts.seen, cued, setting.house)
    )


def awaits_a_witness(facts: Facts, setting: Circumstances) -> bool:
    """Whether play was stopped, and a classmate is to say if anything was wrong, or whether that was in time."""
    if facts.stop is None or facts.witnessed:
        return False
    if setting.inspector:
        return True  # Always, or the question itself would tell him what was planted.
    if not setting.accomplice or awaits_the_accomplice(facts, setting) or _planted(facts, setting.house):
        return False
    found = _by_camera(facts, setting.house)
    is_settled = found and found.proved and all(_shown_at(facts, it, None, setting.house) for it in found.faults[:1])
    return facts.stop.named is not None and not is_settled


def _faults(facts: Facts, setting: Circumstances) -> tuple[str, ...] | None:
    """The names that fit what went wrong. Empty if nothing did, and None if that is not known."""
    found, word = _by_camera(facts, setting.house), facts.witnessed
    proved = found.faults if found and found.proved else ()
    if told := [code for code in (_planted(facts, setting.house), word and word.fault) if code]:
        if facts.ending in ("set aside", "cut short") and not (facts.stop or _had_his_chance(facts)):
            return None
        return (*told, *proved)
    if facts.ending in ("set aside", "cut short") and not facts.stop:
        return None
    if proved and not word:
        return proved
    if awaits_the_accomplice(facts, setting) and not (facts.plant and facts.plant.cards):
        return None
    if word or facts.plant or (setting.inspector and not facts.stop):
        return ()
    return found.faults if found and (found.proved or not setting.inspector) else None


def _had_his_chance(facts: Facts) -> bool:
    """Whether a fault had been on show for long enough when the coup was broken off."""
    times = [word.time for word in (facts.done, facts.witnessed) if word and word.fault and word.time is not None]
    return bool(times) and (facts.ending == "set aside" or (facts.ended or 0) - min(times) > IN_TIME_MS)


def _by_camera(facts: Facts, house: House) -> Finding | None:
    if facts.stop:
        return readings.at_a_stop(facts.seen, facts.stop.time, facts.stop.named, house)
    return readings.at_the_end(facts.seen, house)


def _is_proved(facts: Facts, code: str, house: House) -> bool:
    found = _by_camera(facts, house)
    return bool(found and found.proved and code in found.faults)


def _planted(facts: Facts, house: House) -> str | None:
    """The planted fault, if it was carried out."""
    if (plant := facts.plant) is None or plant.fault is None:
        return None
    if facts.done:
        return facts.done.fault
    if _is_proved(facts, plant.fault, house):
        return plant.fault
    is_denied = facts.witnessed is not None and facts.witnessed.fault is None
    return plant.fault if plant.cards and not is_denied and _kept_to_the_sheet(facts, plant, house) else None


def _kept_to_the_sheet(facts: Facts, plant: Plant, house: House) -> bool:
    """A stacked coup has its fault, unless play was stopped before it came, or the guests were seen to play rightly."""
    seen, stop = facts.seen, facts.stop
    if stop is None:
        differs = seen.is_trusted and len(seen.cards) != len(plant.cards)
        return not (differs and readings.at_the_end(seen, house) == Finding(()))
    # From above, a card may be hidden or still on its way. So the right name is believed, whatever the count.
    is_counted = seen.is_trusted and ("sabot" in seen.cameras or stop.named != plant.fault)
    return not is_counted or len(seen.until(stop.time + seen.lag_ms).cards) >= plant.cards_out


def _mark(facts: Facts, code: str | None, house: House) -> Mark:
    if (stop := facts.stop) is None:
        return mark_of("missed" if code else "passed")
    if code is None:
        return mark_of("false_alarm")
    word = next((word for word in (facts.done, facts.witnessed) if word and word.fault == code), None)
    tapped = word.time if word and word.time is not None and word.time <= stop.time else None
    ms = None if (shown := _shown_at(facts, code, tapped, house)) is None else max(0, stop.time - shown)
    in_time = ms <= IN_TIME_MS if ms is not None else not word.late if word else None
    remedied = stop.remedy is not None and house.irregularity(stop.remedy).remedy == house.irregularity(code).remedy
    return mark_of("caught", ms, in_time, stop.named == code, remedied)


def _shown_at(facts: Facts, code: str, tapped: int | None, house: House) -> int | None:
    """When the fault could first be seen. `tapped` is when a classmate said that it showed."""
    seen, plant = facts.seen, facts.plant
    card = _time_of_planted_card(seen, plant) if plant and plant.fault == code else None
    card = card or readings.time_of_card(seen, code, house)
    if card is not None:
        # A tap is nearer the moment than a camera, unless it was made before the card had come, or long after.
        return tapped if tapped is not None and card - seen.lag_ms <= tapped <= card else card
    if tapped is None and house.order.calls and readings.likeliest(seen, house, code):
        return max(seen.shown, seen.cards[-1].time) if seen.shown is not None else None
    return tapped


def _time_of_planted_card(seen: Seen, plant: Plant) -> int | None:
    """The sabot's camera finds it by counting. From above, a stacked card that lands face up is known by its face."""
    if not (plant.with_card and seen.is_trusted):
        return None
    if "sabot" in seen.cameras:
        return next((card.time for card in seen.cards[plant.cards_out - 1 :]), None)
    face_up = plant.cards[len(DEAL_ORDER) : plant.cards_out]
    alike = [card.read for card in seen.cards if face_up and card.card == face_up[-1]]
    return alike[0] if len(alike) == 1 and plant.cards.count(face_up[-1]) == 1 else None


def _hands(seen: Seen, coup: Coup | None) -> tuple[list[str | None], list[str | None]]:
    held = [(it.hand, str(it.card)) for it in coup.cards] if coup else [(it.hand, it.card) for it in seen.cards]
    player, banker = ([None if card == "XX" else card for to, card in held if to is hand] for hand in Hand)
    return player, banker


def _before_the_bankers_turn(coup: Coup) -> Coup:
    third = next((at for at, dealt in enumerate(coup.cards) if dealt in coup.held(Hand.BANKER)[2:]), len(coup.cards))
    return coup._replace(cards=coup.cards[:third], flags=())


def _is_his_doing(coup: Coup, facts: Facts, house: House) -> bool:
    """A fault that is on show is his, since he gives out the cards. The Banker's draw is his only if he called it."""
    before_any_showing = facts.seen.model_copy(update={"shown": None})
    now = readings.referee(readings.on_show(coup._replace(ended=True, flags=()), before_any_showing, house), house)
    did = Duty.DRAW if now.banker[2:] else Duty.STAND
    if house.order.calls and now.banker_duty not in (None, did, Duty.CHOOSE):
        return facts.calls.get("banker") == did
    return now.fault is not None


def _calls(coup: Coup, facts: Facts, house: House, fault: str | None) -> list[Called]:
    """Each call that was due, with its key as the cards on show had it."""
    face_down = facts.seen.model_copy(update={"shown": None})
    then = readings.referee(readings.on_show(_before_the_bankers_turn(coup), face_down, house), house)
    points, given = total(then.banker[:2]), facts.calls.get("banker")
    if min(len(then.player), len(then.banker)) < 2 or points is None:
        return []
    calls = []
    if then.banker_duty and not then.fault:
        third = then.player[2] if then.player[2:] else None
        skill = banker_cell(points, third.value if third else None)
        rule = worded(words.banker_rule(points, third, then.banker_duty), house)
        calls.append(Called(topic="banker", skill=skill, given=given, key=then.banker_duty, rule=rule))
    elif given and (is_natural(points) or is_natural(total(then.player[:2]))):
        calls.append(Called(topic="banker", skill="banker natural", given=given, key="natural"))
    if not fault and (winner := readings.referee(coup._replace(ended=True), house).winner):
        calls.append(Called(topic="winner", skill="winner", given=facts.calls.get("winner"), key=winner))
    return calls
