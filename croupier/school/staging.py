"""A plan acted out: beat by beat, what the table sees, and the entries that tell the referee the same thing.

Nothing is narrated. A fault is only ever shown, and play goes on after it as it would if nobody spoke up.
"""

from typing import NamedTuple

from croupier.game.play.entries import Deal, Entry, Face, Flag, Say, Show
from croupier.game.rules.cards import Card, Hand, is_natural, total
from croupier.game.text import Text
from croupier.school.exercise import Beat, Move, Speaker, Spot
from croupier.school.plans import Plan

_STOP_CARD = 0
SPOTS: dict[Hand, Spot] = {Hand.PLAYER: "player", Hand.BANKER: "banker"}
_BETS = (Text("Two hundred."), Text("And fifty."))
_CLOSED = Text("No more bets.")
CALLS = {"carte": Text("Carte."), "non": Text("Non.")}
STANDS = Text("I stand.")
_SETTLED = Text("The bets are settled.")
_NO_MORE_CARDS = Text("No more cards.")


class StagedMoment(NamedTuple):
    beat: Beat
    entries: tuple[Entry, ...]
    final: bool
    """It has been said that no further card is coming."""


class _Stage:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.moments: list[StagedMoment] = []
        self.held: dict[Hand, list[tuple[Move, Card]]] = {hand: [] for hand in Hand}
        self.count = 0
        self.bets_open = True

    def beat(
        self, *what: Move | Entry, who: Speaker | None = None, says: Text | None = None, final: bool = False
    ) -> None:
        left = self.plan.shoe.left - self.count if self.plan.shoe.last_coup else None
        moves = tuple(part for part in what if isinstance(part, Move))
        beat = Beat(who=who, says=says, moves=moves, bets_open=self.bets_open, left=left)
        self.moments.append(StagedMoment(beat, tuple(part for part in what if not isinstance(part, Move)), final))

    def give(self, hand: Hand, card: Card, face_up: bool = False) -> tuple[Move, Deal]:
        self.count += 1
        face_up |= self.plan.play.face_up
        move = Move(card=self.count, to=SPOTS[hand], slot=len(self.held[hand]), face=str(card) if face_up else None)
        self.held[hand].append((move, card))
        return move, Deal(card, hand)

    def turned_up(self, hand: Hand) -> list[Move | Entry]:
        return [*(_but(move, face=str(card)) for move, card in self.held[hand][:2]), Show(hand)]

    def close_bets(self, *what: Move | Entry) -> None:
        self.bets_open = False
        self.beat(Say("close"), *what, who="croupier", says=_CLOSED)

    def clear(self) -> None:
        self.beat(*(Move(card=move.card, to="gone") for held in self.held.values() for move, _ in held))
        self.held = {hand: [] for hand in Hand}


def act(plan: Plan) -> list[StagedMoment]:
    stage = _Stage(plan)
    _open(stage)
    if not _first_four(stage):
        if plan.play.bank:
            stage.beat(Say("end"), who="banker", says=Text("No, I would rather pass."))
            stage.beat(who="croupier", says=Text("The sabot passes."))
        else:
            stage.beat(Say("end"), who="croupier", says=_NO_MORE_CARDS, final=True)
            stage.beat(who="croupier", says=_SETTLED)
        stage.clear()
        return stage.moments
    _draws(stage)
    ended = () if plan.fault == "shoe_exhausted" else (Say("end"),)
    stage.beat(*ended, who="croupier", says=_SETTLED)
    stage.clear()
    if plan.fault == "dealt_after_stop_card":
        stage.close_bets(*stage.give(Hand.PLAYER, plan.spare[0]))
        for hand, card in zip(plan.order[1:], plan.spare[1:], strict=True):
            stage.beat(*stage.give(hand, card))
    elif plan.stop_card:
        stage.beat(who="croupier", says=Text("The shoe is finished."))
    return stage.moments


def cards_of(plan: Plan) -> list[StagedMoment]:
    """Only the guests' part, from the first card to the last showing."""
    stage = _Stage(plan)
    stage.bets_open = False
    _first_four(stage)
    _draws(stage)
    return stage.moments


def _but(move: Move, **changes: object) -> Move:
    return move.model_copy(update=changes)


def _open(stage: _Stage) -> None:
    plan = stage.plan
    already = (Move(card=_STOP_CARD, to="aside", face="stop"), Say("stop")) if plan.stop_card and not plan.at else ()
    stage.beat(*already, who="croupier", says=Text("Place your bets."))
    for words in _BETS[: plan.bets]:
        stage.beat(who="player", says=words)
    if plan.fault != "early_card":
        stage.close_bets()


def _first_four(stage: _Stage) -> bool:
    """False if the deal is abandoned."""
    plan = stage.plan
    hands = {Hand.PLAYER: list(plan.player), Hand.BANKER: list(plan.banker)}
    waiting = [(hand, hands[hand].pop(0)) for hand in plan.order]
    while waiting:
        number, (hand, card) = stage.count, waiting.pop(0)
        mishap = plan.fault if number == plan.at else None
        if plan.stop_card and number == plan.at > 0:
            stage.beat(Move(card=_STOP_CARD, to="aside", face="stop"), Say("stop"))
        if mishap == "face_up_in_sabot":
            stage.beat(Move(card=number + 1, to="mouth", face=str(card)), Flag(mishap))
        move, deal = stage.give(hand, card, face_up=mishap == "face_up_in_sabot")
        if mishap == "stuck_cards":
            under, second = stage.give(*waiting.pop(0))
            stage.beat(move, _but(move, card=under.card, face=under.face, askew=True), deal, second, Flag(mishap))
            stage.beat(under)
        elif mishap == "dropped_card":
            stage.beat(_but(move, to="floor"), deal, Flag(mishap, move.card))
            stage.beat(move)
        else:
            stage.beat(move, deal)
        if mishap in ("card_returned", "exposed_card"):
            wrong = _but(move, to="sabot") if mishap == "card_returned" else _but(move, face=str(card), askew=True)
            stage.beat(wrong, Flag(mishap, move.card))
            stage.beat(move)
        if mishap == "early_card":
            stage.close_bets()
        if mishap == "short_deal":
            return False
    return True


def _draws(stage: _Stage) -> None:
    plan = stage.plan
    shows_last = plan.play.calls and plan.call is not None
    if plan.play.calls and plan.call:
        stage.beat(Say(plan.call), who="player", says=CALLS[plan.call])
    for hand in () if plan.play.face_up else (Hand.BANKER,) if shows_last else Hand:
        stage.beat(*stage.turned_up(hand))
    for hand, card in ((Hand.PLAYER, plan.third), (Hand.BANKER, plan.drawn)):
        for given in [card, *(plan.spare if plan.extra_to is hand else ())] if card else []:
            stage.beat(*stage.give(hand, given, face_up=True))
    if plan.fault == "shoe_exhausted":
        stage.beat()
    elif plan.call and not plan.drawn and not is_natural(total(plan.banker)):
        speaks = plan.play.calls
        stage.beat(who="banker" if speaks else "croupier", says=STANDS if speaks else _NO_MORE_CARDS, final=True)
    shown = stage.turned_up(Hand.PLAYER) if shows_last else []
    if plan.fault == "card_switched":
        third, other = stage.held[Hand.PLAYER][2][0], plan.spare[0]
        shown += [_but(third, face=str(other)), Face("saw", third.card, other)]
    if shown:
        stage.beat(*shown)
