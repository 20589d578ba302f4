"""A coup's facts, and what follows from them."""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from itertools import product
from typing import Literal, NamedTuple

from croupier.record.migrations.rules_2.cards import (
    HIDDEN,
    Card,
    Duty,
    Hand,
    Refused,
    Tableau,
    Winner,
    is_natural,
    total,
    winner_of,
)
from croupier.record.migrations.rules_2.entries import CardRef, How, Ruling

Call = Literal["carte", "non"]
DEAL_ORDER = (Hand.PLAYER, Hand.BANKER, Hand.PLAYER, Hand.BANKER)


class Dealt(NamedTuple):
    id: int
    card: Card
    hand: Hand | None = None
    public: bool = True
    face: How = "entered"
    placed: How = "entered"
    seen: Card | None = None
    exposed: bool = False

    def masked(self) -> "Dealt":
        return self if self.public else self._replace(card=HIDDEN)


class Fault(NamedTuple):
    at: float
    code: str
    card: int | None = None


class Coup(NamedTuple):
    cards: tuple[Dealt, ...] = ()
    burnt: tuple[Dealt, ...] = ()
    call: Call | None = None
    shown: tuple[Hand, ...] = ()
    banker_stood: bool = False
    banker_draws: bool = False
    bets_closed: bool = False
    miscounted: bool = False
    flags: tuple[Fault, ...] = ()
    waived: tuple[str, ...] = ()
    voided: bool = False
    declared: Winner | None = None
    ended: bool = False
    end_inferred: bool = False
    end_was_late: bool = False
    doubt: int | None = None
    adrift: bool = False
    cut_short: bool = False
    pressed_at: int = 0
    unheeded: bool = False
    lost_presses: int = 0
    pedals_before_call: tuple[int, ...] = ()
    word_before_showing: Call | None = None
    carte_came_late: bool = False
    call_in_doubt: bool = False

    @property
    def unsure(self) -> bool:
        return self.miscounted or self.adrift or self.cut_short or (self.doubt is not None)

    @property
    def loose(self) -> tuple[Dealt, ...]:
        at = len(self.cards)
        while at > len(DEAL_ORDER) and self.cards[at - 1].hand is None:
            at -= 1
        return self.cards[at:]

    def is_face_down(self, hand: Hand) -> bool:
        return any(not dealt.public for dealt in self.held(hand)[:2])

    def held(self, hand: Hand | None) -> tuple[Dealt, ...]:
        return tuple([dealt for dealt in self.cards if dealt.hand is hand])

    def faces(self, hand: Hand | None) -> tuple[Card, ...]:
        return tuple([dealt.card for dealt in self.cards if dealt.hand is hand])

    def find(self, ref: CardRef) -> Dealt:
        if isinstance(ref, int):
            for dealt in self.cards + self.burnt:
                if dealt.id == ref:
                    return dealt
            raise Refused
        held = self.held(ref[0])
        return held[ref[1] - 1]

    def with_card(self, changed: Dealt) -> "Coup":
        return self._replace(
            cards=tuple(changed if dealt.id == changed.id else dealt for dealt in self.cards),
            burnt=tuple(changed if dealt.id == changed.id else dealt for dealt in self.burnt),
        )

    def with_cards(self, cards: tuple[Dealt, ...]) -> "Coup":
        return self._replace(
            cards=tuple(
                (
                    dealt._replace(hand=DEAL_ORDER[at] if at < 4 else None) if dealt.placed == "inferred" else dealt
                    for at, dealt in enumerate(cards)
                )
            )
        )

    def burning(self, *strays: Dealt) -> "Coup":
        ids = {dealt.id for dealt in strays}
        burnt = self.burnt + tuple(dealt._replace(hand=None) for dealt in strays)
        return self.with_cards(tuple(dealt for dealt in self.cards if dealt.id not in ids))._replace(burnt=burnt)

    def masked(self) -> "Coup":
        if all(dealt.public for dealt in self.cards + self.burnt):
            return self
        return self._replace(
            cards=tuple(dealt.masked() for dealt in self.cards), burnt=tuple(dealt.masked() for dealt in self.burnt)
        )


class Ruled(NamedTuple):
    ruling: Ruling
    fault: str | None
    coup: Coup


AT_THE_END = 1000000.0


class Step(StrEnum):
    DEAL = "deal"
    CALL = "call"
    FALSE_CALL = "false_call"
    SHOW = "show"
    DRAW = "draw"
    CHOOSE = "choose"
    ASK = "ask"
    OVER = "over"


class Turn(NamedTuple):
    step: Step
    hand: Hand | None = None
    complete: bool = False


class Judgement(NamedTuple):
    player: tuple[Card, ...]
    banker: tuple[Card, ...]
    turn: Turn
    player_duty: Duty | None
    banker_duty: Duty | None
    fault: Fault | None
    winner: Winner | None


class _Play:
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
        self.player_drew, self.banker_drew = (len(self.player) > 2, len(self.banker) > 2)
        self.player_duty = None if self.natural or self.p is None else tableau.player(self.p)
        self.banker_duty = self._banker_duty(tableau)

    def _banker_duty(self, tableau: Tableau) -> Duty | None:
        if self.natural or self.b is None:
            return None
        if self.player_drew:
            third = self.player[2].value
            return tableau.banker_against_any(self.b) if third is None else tableau.banker(self.b, third)
        silent_stand = self.call is None and self.player_duty is Duty.STAND
        if self.call == "non" or silent_stand or self.banker_drew or self.ended:
            return tableau.banker(self.b, None)
        return None

    def fault_of(self, at: int, code: str) -> Fault:
        return Fault(at, code, self.cards[at].id)

    def unknown(self, hand: Hand, complete: bool = False) -> Turn:
        face_down = HIDDEN in (self.player if hand is Hand.PLAYER else self.banker)[:2]
        return Turn(Step.SHOW, hand, complete) if face_down else Turn(Step.ASK, None, complete)


def judge(coup: Coup, tableau: Tableau, noticed: Iterable[Fault] = ()) -> Judgement:
    play = _Play(coup, tableau)
    faults = [*coup.flags, *noticed]
    faults += [Fault(at, "card_switched", dealt.id) for at, dealt in enumerate(coup.cards) if dealt.seen]
    player, banker = (coup.faces(Hand.PLAYER), coup.faces(Hand.BANKER))
    if coup.voided or coup.declared:
        return Judgement(player, banker, Turn(Step.OVER, None, True), None, None, None, coup.declared)
    if not coup.unsure:
        faults += _departures(play)
    fault = min((f for f in faults if f.code not in coup.waived), key=lambda f: f.at, default=None)
    if coup.unsure:
        return Judgement(player, banker, Turn(Step.ASK), None, None, fault, None)
    turn = _turn(play, coup)
    decided = turn.step is Step.OVER and play.placed and (not fault)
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
    his, bankers = (play.draws[Hand.PLAYER], play.draws[Hand.BANKER])
    if bankers and (not (his and his[0] < bankers[0])):
        passed_over: float | None = bankers[0]
    else:
        passed_over = AT_THE_END if play.ended and (not his) and _no_natural(play) else None
    if passed_over is not None and play.call == "carte":
        yield Fault(passed_over, "card_against_call")
    elif his and passed_over is None and (play.call == "non"):
        yield play.fault_of(his[0], "card_against_call")
    elif play.player_duty is Duty.DRAW and passed_over is not None:
        yield Fault(3.5 if play.call == "non" else passed_over, "player_stood_must_draw")
    elif play.player_duty is Duty.DRAW and play.call == "non" and (play.b is not None):
        yield Fault(3.5, "player_stood_must_draw")
    elif his and play.call == "non":
        yield play.fault_of(his[0], "card_against_call")
    elif his and play.player_duty is Duty.STAND:
        yield play.fault_of(his[0], "player_drew_must_stand")
    elif his and passed_over is not None:
        yield play.fault_of(his[0], "wrong_order")


def _banker_departures(play: _Play) -> Iterator[Fault]:
    his, players = (play.draws[Hand.BANKER], play.draws[Hand.PLAYER])
    if his and play.banker_duty is Duty.STAND and (not (players and players[0] > his[0])):
        yield play.fault_of(his[0], "banker_drew_must_stand")
    if not his and play.banker_duty is Duty.DRAW and play.ended and (players or _no_natural(play)):
        yield Fault(AT_THE_END, "banker_stood_must_draw")


def _no_natural(play: _Play) -> bool:
    return play.b is not None and (play.p is not None or (play.call is not None and HIDDEN in play.player))


def _turn(play: _Play, coup: Coup) -> Turn:
    if not play.dealt:
        if play.ended or not play.placed:
            return Turn(Step.ASK)
        return Turn(Step.DEAL, Hand.PLAYER if len(play.player) <= len(play.banker) else Hand.BANKER)
    if not (play.natural or play.banker_drew or play.ended) and (turn := _drawing_turn(play, coup)):
        return turn
    for hand, cards in ((Hand.BANKER, play.banker), (Hand.PLAYER, play.player)):
        if total(cards) is None:
            return play.unknown(hand, complete=True)
    return Turn(Step.OVER, None, True)


def _drawing_turn(play: _Play, coup: Coup) -> Turn | None:
    if not play.player_drew and play.call is None and (play.p is None):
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
    if play.banker_duty is Duty.CHOOSE and (not coup.banker_stood):
        return Turn(Step.CHOOSE, Hand.BANKER)
    return None


class Restored(NamedTuple):
    player: tuple[Card, ...]
    banker: tuple[Card, ...]
    winner: Winner | None
    left_over: tuple[Card, ...]


def restored(coup: Coup, tableau: Tableau) -> Restored | None:
    again, spare, complete = redeal(coup, tableau)
    player, banker = (again.faces(Hand.PLAYER), again.faces(Hand.BANKER))
    if not complete or total(player[:2]) is None or total(banker[:2]) is None:
        return None
    return Restored(player, banker, winner_of(total(player), total(banker)), tuple(dealt.card for dealt in spare))


def redeal(coup: Coup, tableau: Tableau) -> tuple[Coup, tuple[Dealt, ...], bool]:
    again = Coup(tuple((_given(dealt, hand) for dealt, hand in zip(coup.cards, DEAL_ORDER, strict=False))))
    spare = coup.cards[4:]
    if len(again.cards) < 4 or coup.unsure:
        return (again, spare, False)
    again = again._replace(call=_players_word(coup, again, tableau))
    while True:
        turn = judge(again, tableau).turn
        if turn.step is Step.CHOOSE and turn.hand is Hand.BANKER and _faced_the_same(coup, again):
            if len(coup.held(Hand.BANKER)) > 2:
                turn = turn._replace(step=Step.DRAW)
            elif coup.ended or coup.banker_stood:
                return (again._replace(banker_stood=True), spare, True)
        if turn.step is not Step.DRAW or turn.hand is None or (not spare):
            return (again, spare, turn.complete)
        again, spare = (again._replace(cards=(*again.cards, _given(spare[0], turn.hand))), spare[1:])


def _given(dealt: Dealt, hand: Hand) -> Dealt:
    return dealt if dealt.hand is hand else dealt._replace(hand=hand, placed="entered")


def _same(one: tuple[Dealt, ...], other: tuple[Dealt, ...]) -> bool:
    if [dealt.id for dealt in one] == [dealt.id for dealt in other]:
        return True
    values = [dealt.card.value for dealt in one]
    return None not in values and values == [dealt.card.value for dealt in other]


def _players_word(coup: Coup, again: Coup, tableau: Tableau) -> Call | None:
    duty = judge(again, tableau).player_duty
    if duty in (Duty.DRAW, Duty.STAND):
        return "carte" if duty is Duty.DRAW else "non"
    held = coup.held(Hand.PLAYER)
    if not _same(held[:2], again.held(Hand.PLAYER)):
        return None
    if coup.call or len(held) > 2:
        return coup.call or "carte"
    return "non" if coup.ended or len(coup.held(Hand.BANKER)) > 2 else None


def _faced_the_same(coup: Coup, again: Coup) -> bool:
    return _same(coup.held(Hand.BANKER)[:2], again.held(Hand.BANKER)) and _same(
        coup.held(Hand.PLAYER)[2:3], again.held(Hand.PLAYER)[2:3]
    )


MOST_CARDS = 6
TWO_DEALS = 2 * len(DEAL_ORDER)


def turned_up(coup: Coup) -> Coup:
    if not coup.unsure:
        for hand in coup.shown:
            for dealt in coup.held(hand)[:2]:
                coup = coup if dealt.public else coup.with_card(dealt._replace(public=True))
    return coup


def lands_face_up(coup: Coup, hand: Hand, tableau: Tableau) -> bool:
    if len(coup.cards) < 4 or len(coup.held(hand)) != 2 or coup.unsure:
        return False
    sealed_before = any(dealt.hand and (not dealt.public) for dealt in coup.cards[4:])
    return not sealed_before and judge(coup.masked(), tableau).turn.step is not Step.OVER


def place_live(coup: Coup, tableau: Tableau, most: int = TWO_DEALS - 1) -> Coup:
    while len(DEAL_ORDER) < len(coup.cards) <= most and (waiting := _waiting(coup)):
        dealt = waiting[0]
        judgement = judge(coup.masked(), tableau)
        step, hand, _ = judgement.turn
        spoken = (coup.call is not None and (not coup.call_in_doubt)) or len(judgement.player) > 2
        due = step in (Step.DRAW, Step.FALSE_CALL) or (step is Step.CHOOSE and dealt.public)
        if hand is None or not spoken or (not due) or judgement.fault or (len(coup.held(hand)) > 2):
            break
        coup = coup.with_card(dealt._replace(hand=hand, public=True))
    return coup


def place_logged(coup: Coup, tableau: Tableau) -> Coup:
    waiting = _waiting(coup)
    if not waiting:
        return coup
    if coup.call is None and len(coup.cards) <= MOST_CARDS:
        readings = [_reading(coup, waiting, hands) for hands in product(Hand, repeat=len(waiting))]
        legal = [reading for reading in readings if not _departs(reading, tableau)]
        if legal:
            return legal[0] if len(legal) == 1 else coup
    for dealt in waiting:
        players = coup.call != "non" and len(coup.held(Hand.PLAYER)) < 3
        coup = coup.with_card(dealt._replace(hand=Hand.PLAYER if players else Hand.BANKER))
    return coup


def _waiting(coup: Coup) -> list[Dealt]:
    return [dealt for dealt in coup.cards if dealt.hand is None and dealt.placed == "inferred"]


def _reading(coup: Coup, waiting: list[Dealt], hands: tuple[Hand, ...]) -> Coup:
    for dealt, hand in zip(waiting, hands, strict=True):
        coup = coup.with_card(dealt._replace(hand=hand))
    return coup


def _departs(reading: Coup, tableau: Tableau) -> bool:
    return judge(reading._replace(ended=True, flags=(), declared=None), tableau).fault is not None
