"""What each person at a real table is told while a turn goes on. Only the accomplice's view has room for a cue."""

from typing import Literal

from pydantic import Field

from croupier.game.rules.order import GameName
from croupier.game.text import Text
from croupier.school import spot
from croupier.school.exercise import Frozen, Option
from croupier.school.tables import faults
from croupier.school.tables.cues import Seat
from croupier.school.tables.debrief import Debriefed, awaits_a_witness, awaits_the_accomplice
from croupier.school.tables.facts import Topic
from croupier.school.tables.play import Play
from croupier.school.tables.turns import Role, TableTurn
from croupier.school.tables.watching import Watch

_CLOCK = "The school's clock, in milliseconds. A phone counts on from it to say when a tap was made."


class Naming(Frozen):
    """A question to the trainee about a coup that he has stopped."""

    coup: int
    kind: Literal["challenge", "remedy"] = Field(description="The press that answers it.")
    options: tuple[Option, ...]


class Silent(Frozen):
    """All that the trainee is told while he deals. It is the same whether the coup is right, wrong or cued."""

    time: int = Field(description=_CLOCK)
    coup: int = Field(description="The coup in hand, counted from 1 in this turn.")
    marked: int = Field(description="How many are over.")
    camera: str = Field(description="`live`, `none`, or what is wrong with a camera.")
    cards: int
    stopped: bool = Field(description="He has stopped this coup. Nothing counts until `end` begins the next.")
    naming: Naming | None
    asks_calls: bool
    asks_carte: bool = Field(description="Whether this game has the Player's `carte` and `non` to enter.")
    said: str | None
    calls: dict[Topic, str]
    place: int | None = Field(description="The id of a card after the fourth whose hand nobody has given.")
    unread: int | None
    unread_place: int | None
    plain: int | None = Field(description="The id of a card that may be the stop card, or may have lain face up.")
    can_undo: bool
    can_set_aside: bool
    faults: tuple[Option, ...] = Field(description="Every fault, for one that is not on the short list.")


class Status(Frozen):
    turn: int
    table: int
    game: GameName
    exam: int | None
    trainee: int
    name: str
    accomplice: str | None
    inspector: str | None
    dealing: Silent | None
    debrief: list[Debriefed] | None = Field(description="Once the turn is over.")


class Cue(Frozen):
    coup: int
    fault: str | None = Field(description="Null if the coup is to be played rightly.")
    lines: tuple[Text, ...]
    cards: tuple[str, ...] = Field(description="A stacked coup's, in their order.")
    done: bool | None = Field(description="What he has said of it.")


class Asked(Frozen):
    """A question to a classmate about a coup that was stopped, or is over."""

    coup: int
    stopped: bool
    cue: Cue | None = Field(description="Whether he did this. With none: whether anything was wrong.")


class Helping(Frozen):
    """What the accomplice or the inspector is told."""

    time: int = Field(description=_CLOCK)
    turn: int
    table: int
    game: GameName
    role: Role
    name: str = Field(description="The trainee's.")
    finished: bool
    coup: int
    stopped: bool
    asked: Asked | None
    cue: Cue | None = Field(description="For the accomplice alone. Null while it waits for the first four cards.")
    seat: Seat | None = Field(description="The hand that the accomplice holds, where he has the choice.")
    witness: bool = Field(description="Whether he is the one to report a misdeal that was not cued.")
    reported: str | None = Field(description="The fault that he has reported in this coup.")
    short: tuple[Option, ...]
    faults: tuple[Option, ...]


class Summons(Frozen):
    table: int
    role: Role
    game: GameName


def for_the_trainee(turn: TableTurn, play: Play, watch: Watch | None) -> Silent:
    record, facts = turn.record, play.in_hand
    cards = () if facts.stop else facts.seen.cards
    states = watch.states if watch else {"": "none"}
    # Every such card is asked about, legal or not. An overhead camera would leave only the legal ones to ask about.
    asks_place = record.asks_calls and states.get("overhead") != "live"
    unread = next(((card.id, at) for at, card in enumerate(cards, 1) if card.card == "??"), (None, None))
    return Silent(
        time=play.now,
        coup=record.place + 1,
        marked=record.place,
        camera=next((state for state in states.values() if state != "live"), "live"),
        cards=len(facts.seen.cards),
        stopped=facts.stop is not None,
        naming=_naming(play),
        asks_calls=record.asks_calls,
        asks_carte=record.asks_calls and play.house.order.calls,
        said=facts.seen.call,
        calls=facts.calls,
        place=next((card.id for card in cards[4:] if not card.placed), None) if asks_place else None,
        unread=unread[0],
        unread_place=unread[1],
        plain=watch.view.shoe.plain if watch else None,
        can_undo=can_undo(turn, watch),
        can_set_aside=watch is not None and turn.exam is None,
        faults=spot.faults(turn.game),
    )


def can_undo(turn: TableTurn, watch: Watch | None) -> bool:
    """A press can be taken back until play has moved on. In an exam a stop stands."""
    record = turn.record
    if (last := record.undo) is None or (last.entries and (watch is None or watch.view.revision != last.revision)):
        return False
    if last.kind in ("end", "discard"):
        return last.coup == record.place - 1 and record.facts[record.place].is_untouched
    return last.coup == record.place and not (last.kind == "stop" and turn.exam)


def _naming(play: Play) -> Naming | None:
    if (place := play.unanswered) is None or (stop := play.record.facts[place].stop) is None:
        return None
    if stop.named is None:
        return Naming(coup=place + 1, kind="challenge", options=faults.plantable(play.house))
    remedies = (
        Option(value=str(at), label=spot.irregularity(play.house, code).remedy) for at, code in enumerate(stop.offer)
    )
    return Naming(coup=place + 1, kind="remedy", options=tuple(remedies))


def is_witness(turn: TableTurn, role: Role) -> bool:
    return role == ("inspector" if turn.record.has_inspector else "accomplice")


def for_a_classmate(turn: TableTurn, play: Play, role: Role, name: str) -> Helping:
    record, is_accomplice = turn.record, role == "accomplice"
    facts = None if turn.finished or play.is_full else play.in_hand
    return Helping(
        time=play.now,
        turn=turn.id,
        table=turn.table_number,
        game=turn.game,
        role=role,
        name=name,
        finished=facts is None,
        coup=record.place + 1,
        stopped=bool(facts and facts.stop),
        asked=asked(turn, play, role),
        cue=_cue(play, record.place) if is_accomplice and facts else None,
        seat=record.seat if is_accomplice and record.planting and play.house.order.calls else None,
        witness=is_witness(turn, role),
        reported=facts.witnessed.fault if facts and facts.witnessed and is_witness(turn, role) else None,
        short=faults.plantable(play.house),
        faults=spot.faults(turn.game),
    )


def asked(turn: TableTurn, play: Play, role: Role) -> Asked | None:
    """The oldest question that waits for this classmate."""
    coups = turn.record.coups
    for place, facts in turn.record.facts.items():
        if not (coups[place].waiting if place < len(coups) else facts.stop):
            continue
        if role == "accomplice" and awaits_the_accomplice(facts, play.setting):
            return Asked(coup=place + 1, stopped=facts.stop is not None, cue=_cue(play, place))
        if is_witness(turn, role) and awaits_a_witness(facts, play.setting):
            return Asked(coup=place + 1, stopped=True, cue=None)
    return None


def _cue(play: Play, place: int) -> Cue | None:
    facts = play.record.facts[place]
    if (plant := facts.plant) is None:
        return Cue(coup=place + 1, fault=None, lines=(), cards=(), done=None) if play.record.stack else None
    done = facts.done.fault is not None if facts.done else None
    return Cue(coup=place + 1, fault=plant.fault, lines=plant.lines, cards=plant.cards, done=done)
