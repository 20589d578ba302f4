"""The whole state, its phases, and rulings on the coup in hand."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from enum import Enum, auto
from typing import Literal, NamedTuple

from croupier.record.migrations.rules_2.cards import (
    DECK,
    FREE,
    STANDARD,
    Action,
    Card,
    Hand,
    House,
    Refused,
    Tableau,
    Winner,
    total,
    winner_of,
)
from croupier.record.migrations.rules_2.coup import (
    MOST_CARDS,
    Coup,
    Dealt,
    Fault,
    Judgement,
    Restored,
    Ruled,
    Step,
    judge,
    redeal,
    restored,
)
from croupier.record.migrations.rules_2.entries import (
    DOUBT,
    NO_CARD,
    CardRef,
    Deal,
    Decision,
    Entry,
    Face,
    Flag,
    Missed,
    Money,
    Place,
    Ruling,
    Say,
    Show,
)
from croupier.record.migrations.rules_2.money import (
    NOTHING,
    Bank,
    Posting,
    Settlement,
    brought_to,
    entered,
    gains,
    settle,
    summed,
)


class Shoe(NamedTuple):
    number: int = 0
    decks: int = 0
    seen: tuple[str, ...] = ()
    sealed: tuple[Card, ...] = ()
    burnt: int = 0
    opening: bool = False
    last_coup: int | None = None
    first_coup: int = 0
    first_card: int = 0

    @property
    def left(self) -> int:
        return self.decks * len(DECK) - len(self.seen) - len(self.sealed)

    def after(self, cards: tuple[Dealt, ...], burnt: tuple[Dealt, ...]) -> "Shoe":
        if not self.number:
            return self
        burnt = tuple(dealt for dealt in burnt if dealt.id >= self.first_card)
        return self._replace(
            seen=self.seen + tuple(str(dealt.card) for dealt in cards + burnt if dealt.public),
            sealed=self.sealed + tuple(dealt.card for dealt in cards + burnt if not dealt.public),
            burnt=self.burnt + len(burnt),
        )


class Reconciliation(NamedTuple):
    shoe: int
    dealt: int
    burnt: int
    unread: int
    left: int
    remaining: dict[str, int]
    excess: dict[str, int]


def reconcile(shoe: Shoe) -> Reconciliation:
    out = Counter([*shoe.seen, *map(str, shoe.sealed)])
    full = Counter({str(card): shoe.decks for card in DECK})
    exact = Counter({code: count for code, count in out.items() if code in full})
    return Reconciliation(
        shoe=shoe.number,
        dealt=out.total() - shoe.burnt,
        burnt=shoe.burnt,
        unread=out.total() - exact.total(),
        left=shoe.left,
        remaining=dict(full - exact),
        excess=dict(exact - full),
    )


def burn_due(shoe: Shoe, coup: Coup, house: House) -> int | None:
    if not shoe.opening or coup.cards:
        return 0
    if house.opening_burn != "turn":
        return max(0, house.opening_burn - len(coup.burnt))
    if not coup.burnt:
        return 1
    value = coup.burnt[0].masked().card.value
    return None if value is None else max(0, 1 + (value or 10) - len(coup.burnt))


def overrun(shoe: Shoe, house: House) -> bool:
    return shoe.number > 0 and shoe.last_coup is None and (shoe.left < house.stop_card)


def foreign_cards(shoe: Shoe, coup: Coup) -> Iterator[Fault]:
    codes = [str(dealt.card) for dealt in coup.burnt]
    for at, dealt in enumerate(coup.cards):
        codes.append(code := str(dealt.card))
        if dealt.card.exact and shoe.seen.count(code) + codes.count(code) > shoe.decks:
            yield Fault(at, "foreign_card", dealt.id)


HISTORY = 100


class Verdict(NamedTuple):
    number: int
    status: Literal["clean", "misdeal", "unresolved"]
    fault: str | None
    pending: str | None
    winner: Winner | None
    played: Coup
    final: Coup
    restored: Restored | None
    rulings: tuple[Ruling, ...]
    bank: Bank
    settlement: Settlement
    trail: tuple[tuple[int, str], ...]
    sealed: tuple[Dealt, ...] = ()
    postings: tuple[Posting, ...] = ()
    due_back: Decimal = NOTHING
    house: House = STANDARD
    line: str | None = None
    amended_in: int = 0

    @property
    def owing(self) -> bool:
        return bool(summed(self.postings, "owed")) or bool(self.due_back and (not self.pending))

    @property
    def lacks_result(self) -> bool:
        return self.winner is None and (not self.final.voided)

    @property
    def lacks_stakes(self) -> bool:
        held = self.bank.amount is not None and self.bank.stated is None
        return self.winner == "banker" and held and (not self.settlement.staked)

    @property
    def open_business(self) -> bool:
        return bool(self.pending) or self.owing


class Held(NamedTuple):
    press: Say | Show
    before: int


class Game(NamedTuple):
    house: House = STANDARD
    live: bool = True
    open: bool = True
    number: int = 1
    coup: Coup = Coup()
    ruled: tuple[Ruled, ...] = ()
    trail: tuple[tuple[int, str], ...] = ()
    bank: Bank = Bank()
    shoe: Shoe = Shoe()
    strays: tuple[Dealt, ...] = ()
    next_id: int = 1
    cognette_paid: Decimal = NOTHING
    paid_coup: int = 0
    history: tuple[Verdict, ...] = ()
    last_shoe: Reconciliation | None = None
    next_house: House | None = None
    croupier: str = ""
    table: int | None = None
    halt: Literal["paused", "closed"] | None = None
    held: tuple[Held, ...] = ()
    ahead: tuple[Money | Say, ...] = ()
    postings: tuple[Posting, ...] = ()
    bank_since: int = 0
    session_since: int = 0
    amending: bool = False
    inherited: int = 0

    @property
    def strays_came_first(self) -> bool:
        return bool(self.strays) and all(self.strays[0].id < dealt.id for dealt in self.coup.cards)

    def find(self, ref: CardRef) -> Dealt:
        return next((stray for stray in self.strays if stray.id == ref), None) or self.coup.find(ref)

    def past(self, number: int) -> Verdict | None:
        return next((past for past in reversed(self.history) if past.number == number), None)

    @property
    def tableau(self) -> Tableau:
        if self.house.tableau_binding == "not-head-to-head" and (self.bank.bancos or self.bank.suite is not None):
            return FREE
        exposed = [dealt for dealt in self.coup.cards if dealt.exposed]
        if len(exposed) >= 2 and all(dealt.exposed for dealt in self.coup.held(Hand.PLAYER)[:2]):
            return self.house.tableau.with_banker_drawing()
        return self.house.tableau

    @property
    def cards_left(self) -> int | None:
        out = len(self.coup.cards) + len(self.coup.burnt) + len(self.strays)
        return max(0, self.shoe.left - out) if self.shoe.number else None

    @property
    def shoe_in_doubt(self) -> bool:
        return self.live and overrun(self.shoe, self.house)


def judgement(game: Game) -> Judgement:
    coup, shoe = (game.coup.masked(), game.shoe)
    noticed = []
    if shoe.last_coup is not None and game.number > shoe.last_coup and coup.cards:
        noticed.append(Fault(-1, "dealt_after_stop_card"))
    if shoe.number and (not game.shoe_in_doubt):
        noticed += foreign_cards(shoe, coup)
        if game.cards_left == 0 and coup.cards and (not coup.held(None)):
            step = judge(coup._replace(ended=False), game.tableau).turn.step
            noticed += [Fault(len(coup.cards), "shoe_exhausted")] if step in (Step.DEAL, Step.DRAW) else []
    return judge(coup, game.tableau, noticed)


def verdict(game: Game) -> Verdict:
    now, final = (judgement(game), game.coup.masked())
    pending = now.fault.code if now.fault else None
    played = game.ruled[0].coup if game.ruled else final
    fault = next((ruled.fault for ruled in game.ruled if ruled.fault), pending)
    settlement = settled(game.bank, now.winner, fault, game.house)
    cognette_taken = max((posting.cognette for posting in game.postings), default=NOTHING)
    return Verdict(
        number=game.number,
        status="misdeal" if fault else "clean" if now.winner and (not final.declared) else "unresolved",
        fault=fault,
        pending=pending,
        winner=now.winner,
        played=played,
        final=final,
        restored=restored(played, game.tableau) if fault else None,
        rulings=tuple(ruled.ruling for ruled in game.ruled),
        bank=game.bank,
        settlement=settlement,
        trail=game.trail,
        sealed=tuple([dealt for dealt in game.coup.cards + game.coup.burnt if not dealt.public]),
        postings=brought_to(game.postings, gains(settlement.staked, now.winner, game.house), "moved"),
        due_back=max(NOTHING, min(cognette_taken, game.cognette_paid - settlement.bank.cognette)),
        house=game.house,
    )


def settled(bank: Bank, winner: Winner | None, fault: str | None, house: House) -> Settlement:
    must_pass = house.overdraw_passes_sabot and fault == "banker_drew_must_stand" and (winner is not None)
    return settle(bank, winner, house, must_pass=must_pass)


def bank_after(game: Game, closing: Verdict) -> Bank:
    bank = closing.settlement.bank
    if not game.live or game.number <= game.inherited:
        return bank
    if bank.suite is not None and closing.winner == "banker":
        return bank._replace(awaits=(*bank.awaits, game.number))
    if bank.amount is None:
        return bank
    if closing.pending:
        return bank._replace(disputed=(*bank.disputed, game.number))
    return bank._replace(awaits=(*bank.awaits, game.number)) if closing.lacks_result or closing.lacks_stakes else bank


def next_bank(game: Game, closing: Verdict) -> tuple[Bank, list[Money | Say]]:
    bank, taken = (bank_after(game, closing), [])
    for entry in game.ahead:
        with suppress(Refused):
            bank = entered(bank, entry, game.house)
            taken.append(entry)
    return (bank, taken)


def next_coup(game: Game, closing: Verdict | None = None) -> Game:
    if not game.coup.ended:
        return game
    if game.coup.adrift:
        game, closing = (with_strays_unplaced(game), None)
    closing = closing or verdict(game)
    bank, taken = next_bank(game, closing)
    moved = game.number if closing.settlement.bank.position != game.bank.position else game.bank_since
    forgotten = game.history[: 1 - HISTORY]
    return game._replace(
        house=game.next_house or game.house,
        next_house=None,
        number=game.number + 1,
        coup=Coup(bets_closed=Say("close") in taken, doubt=0 if DOUBT in taken else None),
        ruled=(),
        trail=tuple((int(entry == Say("stop")), str(entry)) for entry in taken if entry != DOUBT),
        ahead=(),
        postings=(),
        bank=bank,
        bank_since=game.number + 1 if any(map(moves_bank, taken)) else moved,
        cognette_paid=game.cognette_paid - closing.due_back,
        shoe=game.shoe.after(game.coup.cards, game.coup.burnt)._replace(opening=False),
        history=(*(past for past in forgotten if past.owing), *game.history[1 - HISTORY :], closing),
    )


def with_strays_unplaced(game: Game) -> Game:
    unplaced = tuple(stray._replace(placed="entered") for stray in game.strays)
    coup = game.coup._replace(cards=game.coup.cards + unplaced, adrift=False, miscounted=True)
    return game._replace(coup=coup, strays=())


def moves_bank(entry: Money | Say) -> bool:
    return entry.kind in ("bank", "bid", "take") if isinstance(entry, Money) else entry.word in ("pass", "garage")


def with_rules(game: Game, house: House, open_play: bool) -> Game:
    if game.coup.cards:
        return game._replace(open=open_play, next_house=house)
    return game._replace(open=open_play, house=house, next_house=None)


class Phase(Enum):
    BETTING = auto()
    PLAYING = auto()
    CUT_SHORT = auto()
    PLAYED = auto()
    DECIDED = auto()
    ENDED = auto()


class Kind(Enum):
    UNSEEN_CARD = auto()
    SEEN_CARD = auto()
    PRESS = auto()
    PEDAL = auto()
    END = auto()
    MONEY = auto()
    SHOE = auto()
    INCIDENT = auto()
    DOUBT = auto()
    CORRECTION = auto()
    DECISION = auto()
    OTHER = auto()


_WORDS = {
    **dict.fromkeys(("carte", "non"), Kind.PRESS),
    **dict.fromkeys(("pass", "decline", "garage", "close", "suivi", "same"), Kind.MONEY),
    **dict.fromkeys(("shoe", "session"), Kind.SHOE),
    "next": Kind.PEDAL,
    "end": Kind.END,
    DOUBT.word: Kind.DOUBT,
    NO_CARD.word: Kind.CORRECTION,
}


def kind(entry: Entry) -> Kind:
    match entry:
        case Deal(to=to):
            return Kind.UNSEEN_CARD if to in (None, "?") else Kind.SEEN_CARD
        case Say(word):
            return _WORDS.get(word, Kind.OTHER)
        case Show():
            return Kind.PRESS
        case Money():
            return Kind.MONEY
        case Flag():
            return Kind.INCIDENT
        case Face() | Place() | Missed():
            return Kind.CORRECTION
    return Kind.DECISION if isinstance(entry, Decision) else Kind.OTHER


def phase(game: Game) -> Phase:
    coup = game.coup
    if not coup.cards:
        return Phase.BETTING
    if coup.cut_short:
        return Phase.CUT_SHORT
    if coup.ended:
        return Phase.ENDED
    if len(coup.cards) < 4 and (not coup.declared):
        return Phase.PLAYING
    turn = judgement(game).turn
    if turn.step is Step.OVER:
        return Phase.DECIDED
    shown_in_full = len(coup.shown) == len(Hand) and len(coup.cards) >= MOST_CARDS and (not coup.unsure)
    return Phase.PLAYED if turn.complete or (shown_in_full and len(coup.loose) <= 2) else Phase.PLAYING


_WHOLE_DEAL = ("short_deal", "early_card")


def unruled(game: Game) -> Verdict | None:
    return next((past for past in reversed(game.history) if past.pending), None)


def winner_as_played(coup: Coup) -> Winner | None:
    player, banker = (coup.faces(Hand.PLAYER), coup.faces(Hand.BANKER))
    return winner_of(total(player), total(banker)) if len(player) > 1 and len(banker) > 1 else None


def rule(game: Game, ruling: Ruling) -> Game:
    fault = judgement(game).fault
    if fault is None and (ruling.action != "void" or not game.coup.cards or game.coup.voided):
        raise Refused
    ruled = Ruled(ruling, fault.code if fault else None, game.coup.masked())
    if fault is None or ruling.action == "void":
        coup = (
            game.coup._replace(voided=True, declared=None, ended=True)
            if game.coup.cards
            else game.coup._replace(flags=())
        )
    else:
        coup = _mend(game.coup, fault, ruling.action, game.tableau)
    return game._replace(coup=coup, ruled=(*game.ruled, ruled) if game.coup.cards else game.ruled)


def _mend(coup: Coup, fault: Fault, action: Action, tableau: Tableau) -> Coup:
    flagged = fault in coup.flags
    coup = coup._replace(flags=tuple(flag for flag in coup.flags if flag != fault))
    if action == "stand":
        return coup if flagged else coup._replace(waived=(*coup.waived, fault.code))
    if action == "restore":
        return _restore(coup, tableau)
    if fault.code in _WHOLE_DEAL:
        return coup._replace(voided=True, ended=True) if coup.cards else coup
    strays = [dealt for dealt in coup.cards if dealt.id == fault.card]
    if fault.code == "draw_after_natural":
        strays = [*coup.held(Hand.PLAYER)[2:], *coup.held(Hand.BANKER)[2:]]
    ids = {dealt.id for dealt in strays}
    if ids & {dealt.id for dealt in coup.cards[:4]}:
        return coup.burning(*strays)._replace(ended=False)
    coup = coup.burning(*strays)._replace(cards=tuple(dealt for dealt in coup.cards if dealt.id not in ids))
    return coup._replace(call="non", ended=False) if fault.code == "player_drew_must_stand" else coup


def _restore(coup: Coup, tableau: Tableau) -> Coup:
    again, spare, complete = redeal(coup.masked(), tableau)
    same_deal = again.cards[:4] == coup.masked().cards[:4]
    real = {dealt.id: dealt for dealt in coup.cards}
    cards = tuple(
        (
            dealt._replace(card=real[dealt.id].card, public=dealt.public or at >= 4)
            for at, dealt in enumerate(again.cards)
        )
    )
    loose = tuple(real[dealt.id]._replace(hand=None, placed="inferred") for dealt in spare)
    return coup._replace(
        cards=cards if complete else cards + loose,
        burnt=coup.burnt + loose if complete else coup.burnt,
        call=again.call,
        shown=coup.shown if same_deal else (),
        banker_stood=again.banker_stood,
        banker_draws=False,
        ended=coup.ended and complete and same_deal,
    )
