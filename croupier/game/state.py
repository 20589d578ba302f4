"""The whole state of a game, and what follows from it. `play.play` is the only way from one state to the next."""

from decimal import Decimal
from typing import Literal, NamedTuple

from croupier.game.bank import NOTHING, Bank, Settlement, settle
from croupier.game.cards import HIDDEN, Hand, Winner
from croupier.game.coup import Coup, Dealt, Fault, Ruled
from croupier.game.entries import Ruling
from croupier.game.house import STANDARD, House
from croupier.game.referee import Judgement, Step, judge
from croupier.game.restore import Restored, restored
from croupier.game.shoe import Reconciliation, Shoe, foreign_cards, overrun
from croupier.game.tableau import FREE, Tableau

HISTORY = 100
"""Coups kept in the state: more than a shoe of eight decks holds. The journal has the rest."""


class Verdict(NamedTuple):
    number: int
    status: Literal["clean", "misdeal", "unresolved"]
    fault: str | None
    """The first departure, ruled on or not."""
    pending: str | None
    """A fault that still waits for a ruling."""
    winner: Winner | None
    played: Coup
    """As the table knew it before any ruling."""
    final: Coup
    restored: Restored | None
    rulings: tuple[Ruling, ...]
    bank: Bank
    """Before the coup was settled."""
    settlement: Settlement
    trail: tuple[tuple[int, str], ...]
    sealed: tuple[Dealt, ...] = ()
    """For the record only: the cards that were never shown."""
    unsettled: bool = False
    """Its ruling came too late to move its money."""


class Game(NamedTuple):
    house: House = STANDARD
    live: bool = True
    """A live table asks where a coup log's reader infers."""
    open: bool = True
    number: int = 1
    coup: Coup = Coup()
    """It stays here after its end, open to corrections and rulings, until the next one begins."""
    ruled: tuple[Ruled, ...] = ()
    trail: tuple[tuple[int, str], ...] = ()
    """This coup's entries about money and the shoe, each with the number of cards that were out."""
    bank: Bank = Bank()
    """Before this coup is settled."""
    shoe: Shoe = Shoe()
    strays: tuple[Dealt, ...] = ()
    """Cards that left after the last coup was complete: burnt, unless they prove to be this coup's first."""
    next_id: int = 1
    cognette_paid: Decimal = NOTHING
    paid_coup: int = 0
    history: tuple[Verdict, ...] = ()
    last_shoe: Reconciliation | None = None
    next_house: House | None = None
    """Rules that take over when this coup is done."""
    croupier: str = ""

    @property
    def tableau(self) -> Tableau:
        if self.house.tableau_binding == "not-head-to-head" and self.bank.bancos:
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

    @property
    def cloth_is_clear(self) -> bool:
        return not self.strays and (self.coup.ended or not self.coup.cards)

    @property
    def between_shoes(self) -> bool:
        """Nothing has been dealt yet, or the last coup after the stop card is over."""
        last = self.shoe.last_coup
        finished = last is not None and self.number + self.coup.ended > last
        return self.cloth_is_clear and (finished or (self.next_id == 1 and not self.shoe.number))

    def masked(self) -> "Game":
        """The same game with every sealed card taken out of it."""
        return self._replace(
            coup=self.coup.masked(),
            strays=tuple(dealt.masked() for dealt in self.strays),
            shoe=self.shoe._replace(sealed=(HIDDEN,) * len(self.shoe.sealed)),
            history=tuple(past._replace(sealed=()) if past.sealed else past for past in self.history),
        )


def judgement(game: Game) -> Judgement:
    """The referee's view of the coup in hand, from public facts alone."""
    coup, shoe = game.coup.masked(), game.shoe
    noticed = []
    if shoe.last_coup is not None and game.number > shoe.last_coup and coup.cards:
        noticed.append(Fault(-1, "dealt_after_stop_card"))
    if shoe.number and not game.shoe_in_doubt:
        noticed += foreign_cards(shoe, coup)
        if game.cards_left == 0 and coup.cards and not coup.held(None):
            step = judge(coup._replace(ended=False), game.tableau).turn.step
            noticed += [Fault(len(coup.cards), "shoe_exhausted")] if step in (Step.DEAL, Step.DRAW) else []
    return judge(coup, game.tableau, noticed)


def verdict(game: Game) -> Verdict:
    """The coup in hand as it stands, money included. It is final once the coup has ended and been ruled on."""
    now, final = judgement(game), game.coup.masked()
    pending = now.fault.code if now.fault else None
    played = game.ruled[0].coup if game.ruled else final
    fault = next((ruled.fault for ruled in game.ruled if ruled.fault), pending)
    must_pass = game.house.overdraw_passes_sabot and fault == "banker_drew_must_stand"
    return Verdict(
        number=game.number,
        status="misdeal" if fault else "clean" if now.winner and not final.declared else "unresolved",
        fault=fault,
        pending=pending,
        winner=now.winner,
        played=played,
        final=final,
        restored=restored(played, game.tableau) if fault else None,
        rulings=tuple(ruled.ruling for ruled in game.ruled),
        bank=game.bank,
        settlement=settle(game.bank, now.winner, game.house, must_pass=must_pass and now.winner is not None),
        trail=game.trail,
        sealed=tuple([dealt for dealt in game.coup.cards + game.coup.burnt if not dealt.public]),
    )


def next_coup(game: Game, closing: Verdict | None = None) -> Game:
    """Puts an ended coup away and settles it. A caller that has its verdict may pass it, to save the work."""
    if not game.coup.ended:
        return game
    closing = closing or verdict(game)
    return game._replace(
        house=game.next_house or game.house,
        next_house=None,
        number=game.number + 1,
        coup=Coup(),
        ruled=(),
        trail=(),
        bank=closing.settlement.bank,
        shoe=game.shoe.after(game.coup.cards, game.coup.burnt)._replace(opening=False),
        history=(*game.history[1 - HISTORY :], closing),
    )


def with_rules(game: Game, house: House, open_play: bool) -> Game:
    """New rules never judge a coup that began under the old ones, and a sealed card stays sealed."""
    if game.coup.cards:
        return game._replace(open=open_play, next_house=house)
    return game._replace(open=open_play, house=house, next_house=None)
