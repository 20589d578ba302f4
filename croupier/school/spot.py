"""Spot the misdeal. The key is what a referee finds who is told only what the table sees."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from random import Random

from croupier.game.play.entries import Say
from croupier.game.play.fold import play, play_all
from croupier.game.play.state import Game, judgement
from croupier.game.rules.cards import total
from croupier.game.rules.house import House
from croupier.game.rules.irregularities import IRREGULARITIES, Irregularity
from croupier.game.rules.order import GameName
from croupier.game.rules.referee import Judgement
from croupier.game.rules.tableau import Duty
from croupier.game.text import SILENCE, Text
from croupier.game.wording import words
from croupier.school.exercise import Beat, Finding, Option, Scene
from croupier.school.games import USUAL_RULES, worded
from croupier.school.plans import CHOICE, Plan, Planner
from croupier.school.staging import StagedMoment, act

DRAWING_FAULTS = (
    "banker_drew_must_stand",
    "banker_stood_must_draw",
    "player_drew_must_stand",
    "player_stood_must_draw",
    "draw_after_natural",
)
GROUPS = {
    "third cards": (Text("Third cards"), (*DRAWING_FAULTS, "card_against_call", "extra_card")),
    "the deal": (Text("The deal"), ("wrong_order", "early_card", "short_deal", "stuck_cards")),
    "one card": (Text("One card"), ("exposed_card", "dropped_card", "card_returned", "card_switched")),
    "the shoe": (Text("The shoe"), ("face_up_in_sabot", "foreign_card", "dealt_after_stop_card", "shoe_exhausted")),
}
FAULTS = tuple(
    Option(value=code, label=IRREGULARITIES[code].what, heading=heading if code == group[0] else None)
    for heading, group in GROUPS.values()
    for code in group
)
_DECOYS = 3


@cache
def faults(game: GameName) -> tuple[Option, ...]:
    """The names to choose from. They are always all of the game's, in one order, so that the list is no hint."""
    house = USUAL_RULES[game]
    return tuple(it.model_copy(update={"label": worded(it.label, house)}) for it in FAULTS if it.value in house.faults)


def irregularity(house: House, code: str) -> Irregularity:
    it = house.irregularity(code)
    return replace(it, what=worded(it.what, house), remedy=worded(it.remedy, house))


def skills(house: House) -> dict[str, float]:
    possible = (code for code in house.faults if not (house.order.face_up and code == "exposed_card"))
    weights = {code: 4.0 if code in DRAWING_FAULTS else 1.0 for code in possible}
    return weights | {CHOICE: 4} if house.tableau.player(5) is Duty.CHOOSE else weights


def make(skill: str, house: House, rng: Random, faulty: bool | None = None) -> Scene:
    plans = Planner(house, rng).twins(skill)
    return scene(skill, plans[rng.random() < 0.5 if faulty is None else faulty], house, rng)


def watched(plan: Plan, moments: list[StagedMoment], house: House) -> Iterator[Game]:
    """The game after each beat. Bets are always closed aloud here, whether or not the house enters that."""
    game = Game(replace(house, close_bets=True), open=False, shoe=plan.shoe)
    for moment in moments:
        game = play_all(game, moment.entries)
        yield with_no_card_to_come(game) if moment.final else game


def with_no_card_to_come(game: Game) -> Game:
    """As an end that was seen. One that is merely entered before the Player shows may be a slip, and proves nothing."""
    return play(game, Say("end"), "read")


def scene(skill: str, plan: Plan, house: House, rng: Random) -> Scene:
    moments = act(plan)
    seen = [judgement(game) for game in watched(plan, moments, house)]
    at, fault = next(((at, now.fault) for at, now in enumerate(seen) if now.fault), (-1, None))
    # For every fault, so that a clean coup takes as long to make, store and load as a misdeal.
    offers = {code: offer(house, code, rng) for code in house.faults}
    return Scene(
        game=house.game,
        skill=skill,
        note=plan.note,
        beats=tuple(in_the_houses_words(moment.beat, house) for moment in moments),
        fault=finding(house, fault.code, at) if fault else None,
        rule=worded(_rule(seen[at], fault.code if fault else None), house),
        remedies={code: irregularity(house, code).remedy for code in house.faults},
        offers=offers,
    )


def finding(house: House, code: str, visible_at: int) -> Finding:
    it = irregularity(house, code)
    return Finding(code=code, visible_at=visible_at, what=it.what, remedy=it.remedy, basis=it.basis_text)


def in_the_houses_words(beat: Beat, house: House) -> Beat:
    return beat.model_copy(update={"says": beat.says and worded(beat.says, house)})


def _rule(now: Judgement, fault: str | None) -> Text:
    player = words.player_rule(total(now.player[:2]) or 0, now.player_duty) if now.player_duty else SILENCE
    if fault is None:
        return player + words.why(now)
    if fault.startswith("player_"):
        return player
    return words.why(now) if fault in (*DRAWING_FAULTS, "shoe_exhausted") else SILENCE


def offer(house: House, code: str, rng: Random) -> tuple[str, ...]:
    """The right remedy among others that would do something else, never among its own paraphrases."""
    right, known = house.irregularity(code), map(house.irregularity, house.faults)
    # That remedy burns the card whenever the Banker does not need it.
    alike = right.actions[: 2 if right.code == "player_drew_must_stand" else 1]
    others = {it.remedy: it.code for it in known if it.actions[0] not in alike and it.remedy != right.remedy}
    offered = [right.code, *rng.sample(list(others.values()), min(_DECOYS, len(others)))]
    rng.shuffle(offered)
    return tuple(offered)
