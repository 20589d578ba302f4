"""Incidents from a live table, as exercises. Each trainee meets each of them once, in Spot the misdeal."""

import json
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import replace
from random import Random
from typing import NamedTuple

from pydantic import Field, ValidationError

from croupier.game.notation.parsing import parse_line
from croupier.game.play.entries import Deal, Entry, Flag, Say
from croupier.game.play.log_line import OF_THE_SHOE
from croupier.game.rules.cards import Card, Hand, is_natural, total
from croupier.game.rules.coup import DEAL_ORDER, Call
from croupier.game.rules.house import House
from croupier.game.rules.order import GameName
from croupier.game.text import Refused, Text
from croupier.record.incident import FORMAT, KIND, Incident, is_of_the_cards
from croupier.school import roster, spot
from croupier.school.errors import BadInput, SchoolError, Unknown
from croupier.school.exercise import Beat, Finding, Frozen, Scene
from croupier.school.items import Item
from croupier.school.pack import OutOfCards
from croupier.school.plans import Plan, Planner
from croupier.school.store import Db

MAX_INCIDENTS = 200
_FOUR = len(DEAL_ORDER)
_TRIES = 40
"""Ways of filling in the cards that were sealed, or never dealt."""
_UNSTAGED = (*OF_THE_SHOE, "card_switched")
"""These lie in the rest of the shoe, or in a face-down card. A drawn coup can show them only with cards of its own."""
_NO_INCIDENT = Text("That file is not an incident. Save one with “Save for a school”, in a table's review.")


class Listed(Frozen):
    id: int
    time: int
    title: str
    game: GameName
    fault: Finding | None
    own_cards: bool = Field(description="False if the same misdeal has to be shown with other cards.")
    replay: tuple[Beat, ...]
    met: int = Field(description="How many trainees have answered it.")
    right: int = Field(description="How many of those stopped it, or let it pass if it is clean.")


class Staged(NamedTuple):
    scene: Scene
    own_cards: bool


class Due(NamedTuple):
    id: int
    scene: Scene


def read(text: str) -> Incident:
    """Raises BadInput."""
    try:
        found = json.loads(text.lstrip("\ufeff"))
    except (ValueError, RecursionError):
        raise BadInput(_NO_INCIDENT) from None
    if (
        isinstance(found, dict)
        and found.get("kind") == KIND
        and isinstance(found.get("format"), int)
        and found["format"] > FORMAT
    ):
        raise BadInput(Text("That incident was saved by a newer croupier. Upgrade this one."))
    try:
        incident = Incident.model_validate(found)
        entries = parse_line(incident.coup)
    except (ValidationError, Refused):
        raise BadInput(_NO_INCIDENT) from None
    if incident.format != FORMAT or not all(map(is_of_the_cards, entries)):
        raise BadInput(_NO_INCIDENT)
    return incident


def stage(incident: Incident, house: House, seed: int) -> Staged:
    """The incident as a coup to watch, under the class's own rules. Raises BadInput."""
    rng, fault = Random(seed), incident.fault
    if fault is not None and not (fault in house.faults and fault in spot.skills(house)):
        raise BadInput(Text("This class's game has no such misdeal."))
    entries, skill = list(parse_line(incident.coup)), fault or "wrong_order"
    for _ in range(0 if fault in _UNSTAGED else _TRIES):
        with suppress(OutOfCards):
            plan = _plan(entries, fault, planner := Planner(house, rng))
            for whole in _played_on(plan, planner) if plan else ():
                scene = spot.scene(skill, whole, house, rng)
                if (scene.fault and scene.fault.code) == fault:
                    return Staged(scene, own_cards=True)
    if fault is None:
        raise BadInput(Text("That coup has no misdeal, and is not a whole clean coup under this class's rules."))
    return Staged(spot.make(fault, house, rng, faulty=True), own_cards=False)


def _plan(entries: list[Entry], fault: str | None, planner: Planner) -> Plan | None:
    """The coup as far as it went. Cards that are not known are taken at random."""
    deals = [entry for entry in entries if isinstance(entry, Deal)]
    if not deals or (fault is None and len(deals) < _FOUR):
        return None
    hands: dict[Hand, list[Card]] = {hand: [] for hand in Hand}
    order = []
    for at in range(max(len(deals), _FOUR)):
        deal = deals[at] if at < len(deals) else None
        hand = deal.to if deal and isinstance(deal.to, Hand) else min(Hand, key=lambda it: len(hands[it]))
        hands[hand].append(planner.pack.take(deal.card.could_be) if deal else planner.pack.take())
        order.append(hand)
    player, banker = hands.values()
    if order[:_FOUR].count(Hand.PLAYER) != 2:
        return None
    flagged = next((it.ref for it in entries if isinstance(it, Flag) and isinstance(it.ref, int)), len(deals))
    extra_to = next((hand for hand in Hand if hands[hand][3:]), None)
    said: Call | None = "carte" if Say("carte") in entries else "non" if Say("non") in entries else None
    return Plan(
        player=(player[0], player[1]),
        banker=(banker[0], banker[1]),
        call=said or (None if is_natural(total(player[:2])) else "carte" if player[2:] else "non"),
        third=player[2] if player[2:] else None,
        drawn=banker[2] if banker[2:] else None,
        order=tuple(order[:_FOUR]),
        fault=fault,
        at=0 if fault == "early_card" else min(flagged, _FOUR - (fault in ("stuck_cards", "short_deal"))) - 1,
        spare=tuple(hands[extra_to][3:]) if extra_to else (),
        extra_to=extra_to,
        play=planner.house.order,
    )


def _played_on(plan: Plan, planner: Planner) -> Iterator[Plan]:
    """A misdeal stops a live coup, while a drawn one goes on. These are the ways in which it may, the fullest first."""
    player, banker = total(plan.player) or 0, total(plan.banker) or 0
    if plan.fault and not (plan.drawn or is_natural(player) or is_natural(banker)):
        if not plan.third:
            draws = planner.draws(planner.tableau.player(player))
            third = planner.pack.take() if draws else None
            yield planner.banker_obeys(replace(plan, call="carte" if draws else "non", third=third))
        yield planner.banker_obeys(plan)
    yield plan


def add(db: Db, incident: Incident, title: str, house: House, now: int) -> None:
    file = incident.model_dump_json()
    if db.execute("SELECT 1 FROM incidents WHERE file = ?", (file,)).fetchone():
        raise SchoolError(Text("The class has that incident already."))
    if db.execute("SELECT count(*) FROM incidents").fetchone()[0] >= MAX_INCIDENTS:
        raise SchoolError(Text("A class holds {most} incidents. Remove one first.", most=MAX_INCIDENTS))
    row = now, roster.tidy(title), incident.game, file
    added = db.execute("INSERT INTO incidents (time, title, game, file) VALUES (?, ?, ?, ?)", row)
    stage(incident, house, added.lastrowid or 0)


def remove(db: Db, id: int) -> None:
    """The marks that it gave stay."""
    if not db.execute("DELETE FROM incidents WHERE id = ?", (id,)).rowcount:
        raise Unknown


def every(db: Db, house: House) -> list[Listed]:
    """Those of this game, the newest first."""
    found = []
    for row in db.execute("SELECT * FROM incidents WHERE game = ? ORDER BY id DESC", (house.game,)).fetchall():
        with suppress(BadInput):  # Under new house rules a clean coup may no longer be one.
            scene, own_cards = stage(read(row["file"]), house, row["id"])
            answered = "SELECT json_extract(attempt, '$.stopped_at') FROM incident_items JOIN items ON id = item"
            stops = [at for (at,) in db.execute(f"{answered} WHERE incident = ? AND done", (row["id"],))]
            right = sum(at is not None and at >= scene.fault.visible_at if scene.fault else at is None for at in stops)
            facts = {"fault": scene.fault, "replay": scene.beats, "met": len(stops), "right": right}
            found.append(Listed.model_validate({**dict(row), "own_cards": own_cards, **facts}))
    return found


def next_for(db: Db, trainee: int, last: Item | None, house: House, skills: Collection[str]) -> Due | None:
    """The oldest that he has not met, of those that try the `skills` which he is practising.

    None straight after another, or he would come to expect a misdeal in every coup.
    """
    if last and db.execute("SELECT 1 FROM incident_items WHERE item = ?", (last.id,)).fetchone():
        return None
    met = "SELECT incident FROM incident_items JOIN items ON items.id = item WHERE trainee = ?"
    unmet = f"SELECT id, file FROM incidents WHERE game = ? AND id NOT IN ({met}) ORDER BY id"
    for id, file in db.execute(unmet, (house.game, trainee)).fetchall():
        with suppress(BadInput):
            if (scene := stage(read(file), house, id).scene).skill in skills:
                return Due(id, scene)
    return None


def note_item(db: Db, incident: int, item: int) -> None:
    db.execute("INSERT INTO incident_items VALUES (?, ?)", (item, incident))
