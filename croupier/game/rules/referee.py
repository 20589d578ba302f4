"""The referee: from a coup's facts, who acts next and what has certainly gone wrong.

A fault is reported only if it is one whatever the unknown cards turn out to be, and wherever the cards that nobody
saw land have gone. A face-down card is simply an unknown one, so discreet play needs no rules of its own.
"""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from typing import NamedTuple

from croupier.game.rules.cards import HIDDEN, Card, Hand, Winner, is_natural, total, winner_of
from croupier.game.rules.coup import DEAL_ORDER, Coup, Dealt, Fault
from croupier.game.rules.order import CHEMIN_DE_FER, Order
from croupier.game.rules.tableau import Duty, Tableau

AT_THE_END = 1e6
DEPARTURES = frozenset({
    "wrong_order", "short_deal", "draw_after_natural", "player_drew_must_stand", "player_stood_must_draw",
    "banker_drew_must_stand", "banker_stood_must_draw", "card_against_call", "extra_card",
})  # fmt: skip
"""The faults that are found from a coup's cards and call alone."""


class Step(StrEnum):
    DEAL = "deal"
    """One of the first four cards is due."""
    CALL = "call"
    """The Player must speak, and the table does not know his total."""
    FALSE_CALL = "false_call"
    """The Player asked for a card that he may not have, and has not been given it yet."""
    SHOW = "show"
    DRAW = "draw"
    CHOOSE = "choose"
    ASK = "ask"
    """Nothing can be said until a question is answered."""
    OVER = "over"


class Turn(NamedTuple):
    step: Step
    hand: Hand | None = None
    complete: bool = False
    """No further card belongs to this coup."""


class Judgement(NamedTuple):
    player: tuple[Card, ...]
    banker: tuple[Card, ...]
    turn: Turn
    player_duty: Duty | None
    banker_duty: Duty | None
    """None while it cannot be known, and after a natural."""
    fault: Fault | None
    """The first departure that is certain and not yet ruled on."""
    winner: Winner | None
    """Once the coup is played out with no fault and no doubt."""


class _Play:
    """The cards up to the first whose hand is unknown, since nothing after it can be relied on."""

    def __init__(self, coup: Coup, tableau: Tableau) -> None:
        self.cards: list[Dealt] = []
        self.player: list[Card] = []
        self.banker: list[Card] = []
        self.draws: dict[Hand, list[int]] = {Hand.PLAYER: [], Hand.BANKER: []}
        for at, dealt in enumerate(coup.cards):
            if dealt.hand is None:
                break
            self.cards.append(dealt)
            hand = self.player if dealt.hand is Hand.PLAYER else self.banker
            hand.append(dealt.card)
            if len(hand) > 2:
                self.draws[dealt.hand].append(at)
        self.call = coup.call
        self.placed = len(self.cards) == len(coup.cards)
        self.ended = coup.ended and self.placed
        self.dealt = len(self.player) >= 2 and len(self.banker) >= 2
        self.p = total(self.player[:2]) if self.dealt else None
        self.b = total(self.banker[:2]) if self.dealt else None
        self.natural = is_natural(self.p) or is_natural(self.b)
        self.player_drew, self.banker_drew = len(self.player) > 2, len(self.banker) > 2
        self.player_duty = None if self.natural or self.p is None else tableau.player(self.p)
        self.banker_duty = self._banker_duty(tableau)

    def _banker_duty(self, tableau: Tableau) -> Duty | None:
        if self.natural or self.b is None:
            return None
        if self.player_drew:
            return tableau.banker_against(self.b, self.player[2].value)
        silent_stand = self.call is None and self.player_duty is Duty.STAND
        if self.call == "non" or silent_stand or self.banker_drew or self.ended:
            return tableau.banker(self.b, None)
        return None

    def fault_of(self, at: int, code: str) -> Fault:
        return Fault(at, code, self.cards[at].id)

    def unknown(self, hand: Hand, complete: bool = False) -> Turn:
        """What to do about a hand whose total is needed: have it shown, or ask about the card that was not read."""
        face_down = HIDDEN in (self.player if hand is Hand.PLAYER else self.banker)[:2]
        return Turn(Step.SHOW, hand, complete) if face_down else Turn(Step.ASK, None, complete)


def judge(coup: Coup, tableau: Tableau, noticed: Iterable[Fault] = (), order: Order = CHEMIN_DE_FER) -> Judgement:
    """Judges the coup. `noticed` are faults found outside its own facts, such as by counting the shoe.

    The `order` of play matters only while a card is unknown: it says whether to ask the Player or to have him show.
    """
    play = _Play(coup, tableau)
    faults = [*coup.flagged(), *noticed] if coup.flags else [*noticed]
    faults += [Fault(at, "card_switched", dealt.id) for at, dealt in enumerate(coup.cards) if dealt.seen]
    player, banker = coup.faces(Hand.PLAYER), coup.faces(Hand.BANKER)
    if coup.is_settled:
        return Judgement(player, banker, Turn(Step.OVER, None, True), None, None, None, coup.declared)
    if not coup.unsure:
        faults += _departures(play)
    # Of two faults on one card, the one found first is named.
    fault = min((f for f in faults if f.code not in coup.waived), key=lambda f: f.at, default=None) if faults else None
    if coup.unsure:
        return Judgement(player, banker, Turn(Step.ASK), None, None, fault, None)
    turn = _turn(play, coup, order)
    decided = turn.step is Step.OVER and play.placed and not fault
    winner = winner_of(total(player), total(banker)) if decided else None
    return Judgement(player, banker, turn, play.player_duty, play.banker_duty, fault, winner)


def _departures(play: _Play) -> Iterator[Fault]:
    for at, (dealt, due) in enumerate(zip(play.cards, DEAL_ORDER, strict=False)):
        if dealt.hand is not due:
            yield play.fault_of(at, "wrong_order")
            break
    if not play.dealt:
        if play.ended and play.cards:
            yield Fault(AT_THE_END, "short_deal")
        return
    if play.natural:
        for draws in play.draws.values():
            yield from (play.fault_of(at, "draw_after_natural") for at in draws[:1])
    else:
        yield from _player_departures(play)
        yield from _banker_departures(play)
    for draws in play.draws.values():
        yield from (play.fault_of(at, "extra_card") for at in draws[1:2])


def _player_departures(play: _Play) -> Iterator[Fault]:
    his, bankers = play.draws[Hand.PLAYER], play.draws[Hand.BANKER]
    if bankers and not (his and his[0] < bankers[0]):
        passed_over: float | None = bankers[0]
    else:
        # While a natural is possible, the coup may rightly have ended with no card.
        passed_over = AT_THE_END if play.ended and not his and _no_natural(play) else None

    if passed_over is not None and play.call == "carte":
        yield Fault(passed_over, "card_against_call")
    elif his and passed_over is None and play.call == "non":
        yield play.fault_of(his[0], "card_against_call")
    elif play.player_duty is Duty.DRAW and passed_over is not None:
        yield Fault(3.5 if play.call == "non" else passed_over, "player_stood_must_draw")
    elif play.player_duty is Duty.DRAW and play.call == "non" and play.b is not None:
        yield Fault(3.5, "player_stood_must_draw")
    elif his and play.call == "non":
        yield play.fault_of(his[0], "card_against_call")
    elif his and play.player_duty is Duty.STAND:
        yield play.fault_of(his[0], "player_drew_must_stand")
    elif his and passed_over is not None:
        yield play.fault_of(his[0], "wrong_order")


def _banker_departures(play: _Play) -> Iterator[Fault]:
    his, players = play.draws[Hand.BANKER], play.draws[Hand.PLAYER]
    if his and play.banker_duty is Duty.STAND and not (players and players[0] > his[0]):
        yield play.fault_of(his[0], "banker_drew_must_stand")
    # Only the end makes this certain: a Player may turn up his cards before the Banker has drawn.
    if not his and play.banker_duty is Duty.DRAW and play.ended and (players or _no_natural(play)):
        yield Fault(AT_THE_END, "banker_stood_must_draw")


def _no_natural(play: _Play) -> bool:
    """A Player who called and never showed is taken at his word. An unread card gets the benefit of the doubt."""
    return play.b is not None and (play.p is not None or (play.call is not None and HIDDEN in play.player))


def _turn(play: _Play, coup: Coup, order: Order) -> Turn:
    if not play.dealt:
        if play.ended or not play.placed:
            return Turn(Step.ASK)
        return Turn(Step.DEAL, Hand.PLAYER if len(play.player) <= len(play.banker) else Hand.BANKER)
    may_draw = not (play.natural or play.banker_drew or play.ended)
    if play.p is None and Hand.PLAYER in order.shown_first:
        return play.unknown(Hand.PLAYER, complete=not may_draw)
    if may_draw and (turn := _drawing_turn(play, coup)):
        return turn
    for hand, cards in ((Hand.BANKER, play.banker), (Hand.PLAYER, play.player)):
        if total(cards) is None:
            return play.unknown(hand, complete=True)
    return Turn(Step.OVER, None, True)


def _drawing_turn(play: _Play, coup: Coup) -> Turn | None:
    if not play.player_drew and play.call is None and play.p is None:
        return Turn(Step.CALL, Hand.PLAYER)
    if play.b is None:
        return play.unknown(Hand.BANKER)
    if not play.player_drew:
        if play.call == "carte":
            return Turn(Step.FALSE_CALL if play.player_duty is Duty.STAND else Step.DRAW, Hand.PLAYER)
        if play.call is None and play.player_duty is not Duty.STAND:
            return Turn(Step.DRAW if play.player_duty is Duty.DRAW else Step.CHOOSE, Hand.PLAYER)
    if play.banker_duty is None:
        return Turn(Step.ASK)
    if play.banker_duty is Duty.DRAW or (play.banker_duty is Duty.CHOOSE and coup.banker_draws):
        return Turn(Step.DRAW, Hand.BANKER)
    if play.banker_duty is Duty.CHOOSE and not coup.banker_stood:
        return Turn(Step.CHOOSE, Hand.BANKER)
    return None
