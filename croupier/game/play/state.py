"""The whole state of a game, and what follows from it. `play.play` is the only way from one state to the next."""

from contextlib import suppress
from decimal import Decimal
from functools import lru_cache
from typing import Literal, NamedTuple

from croupier.game.money.bank import NOTHING, Bank, Settlement, settle
from croupier.game.money.bets import Money
from croupier.game.money.postings import Posting, brought_to, gains, summed
from croupier.game.play.betting import entered
from croupier.game.play.entries import ANSWERS, DOUBT, Ruling, Say
from croupier.game.rules.cards import HIDDEN, CardRef, Hand, Winner
from croupier.game.rules.coup import Coup, Dealt, Fault
from croupier.game.rules.house import STANDARD, House
from croupier.game.rules.order import FACE_UP, Order
from croupier.game.rules.referee import Judgement, Step, judge
from croupier.game.rules.restoring import Restored, restored
from croupier.game.rules.shoe import Reconciliation, Shoe, foreign_cards, overrun
from croupier.game.rules.tableau import FREE, Tableau
from croupier.game.rules.values import quick_to_replace
from croupier.game.text import Refused

HISTORY = 100
"""Coups kept in the state: more than a shoe of eight decks holds. The journal has the rest."""
_NO_COUP = Coup()


@lru_cache(maxsize=4096)
def _owed(postings: tuple[Posting, ...]) -> Posting:
    """Every debt is looked at after every entry, and debts stay until someone settles them."""
    return summed(postings, "owed")


class Evidence(NamedTuple):
    """One card or press in the window."""

    what: str
    """`card`, or the press as it is typed."""
    card: int | None = None
    """The card's id."""
    sure: bool = False
    """The press is no slip: a camera saw that moment, or someone has confirmed it."""


class Ruled(NamedTuple):
    ruling: Ruling
    fault: str | None
    coup: Coup
    """As the table knew it just before the ruling."""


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
    postings: tuple[Posting, ...] = ()
    due_back: Decimal = NOTHING
    """Cognette that was paid for it, and then cancelled."""
    house: House = STANDARD
    line: str | None = None
    """Its line in the log, once something has been added to it late."""
    amended_in: int = 0
    """The coup that was in hand at the last such addition."""
    window: tuple[Evidence, ...] = ()
    """Its cards and presses, while it waits for the answer about a plain card."""

    @property
    def cognette(self) -> Decimal | None:
        """What it has brought the cognette, with anything that was settled later."""
        if any(posting.state == "settled" for posting in self.postings):
            return summed(self.postings, "moved", "settled").cognette or None
        return self.settlement.cognette

    @property
    def owing(self) -> bool:
        return bool(_owed(self.postings)) or bool(self.due_back and not self.pending)

    @property
    def lacks_result(self) -> bool:
        return self.winner is None and not self.final.voided

    @property
    def lacks_stakes(self) -> bool:
        """The Banker won and keeps the bank, and nobody has said how much was covered."""
        held = self.bank.amount is not None and self.bank.stated is None
        return self.winner == "banker" and held and not self.settlement.staked

    @property
    def open_business(self) -> bool:
        return bool(self.pending) or self.owing or self.lacks_stakes


@quick_to_replace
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
    """For this coup's line in a log: its words about money and the shoe, each with the cards that were then out."""
    betting: tuple[Money | Say, ...] = ()
    """The entries about money that were made for this coup."""
    bank: Bank = Bank()
    """Before this coup is settled."""
    shoe: Shoe = Shoe()
    strays: tuple[Dealt, ...] = ()
    """Cards that the likeliest readings do not all give to this coup. They wait for an answer or a later press."""
    next_id: int = 1
    cognette_paid: Decimal = NOTHING
    paid_coup: int = 0
    history: tuple[Verdict, ...] = ()
    last_shoe: Reconciliation | None = None
    next_house: House | None = None
    """Rules that take over when this coup is done."""
    croupier: str = ""
    guests: tuple[tuple[int, str], ...] = ()
    """The seats whose guests have been given names, each with its name."""
    table: int | None = None
    halt: Literal["paused", "closed"] | None = None
    """Why nothing is being played, until the next card or bet."""
    window: tuple[Evidence, ...] = ()
    """The cards and presses since the last sure point, which `readings.py` reads."""
    ahead: tuple[Money | Say, ...] = ()
    """Entries for the next coup that came while this one was still in hand."""
    postings: tuple[Posting, ...] = ()
    """This coup's, up to its last correction. `verdict` adds the rest."""
    bank_since: int = 0
    """The bank has not moved since this coup was settled."""
    session_since: int = 0
    amending: bool = False
    """In a log: the rest of this line is about the coup that it has closed."""
    inherited: int = 0
    """The last coup that was dealt under the first release's rules. Its money stands as it was shown."""

    @property
    def strays_came_first(self) -> bool:
        """Whether the coup after which they left has been put away. The next one then has no card until they do."""
        return bool(self.strays) and not self.coup.cards

    @property
    def last_card(self) -> Dealt | None:
        """The last to leave the sabot, unless it has been cleared away or burnt."""
        out = self.strays + (() if self.coup.ended else self.coup.cards)
        return max(out, key=lambda dealt: dealt.id, default=None)

    def find(self, ref: CardRef) -> Dealt:
        return next((stray for stray in self.strays if stray.id == ref), None) or self.coup.find(ref)

    def past(self, number: int) -> Verdict | None:
        return next((past for past in reversed(self.history) if past.number == number), None)

    @property
    def order(self) -> Order:
        """In open play a game with no calls has nothing to wait for, and is followed as if dealt face up."""
        order = self.house.order
        return FACE_UP if self.open and not order.calls else order

    @property
    def tableau(self) -> Tableau:
        # While la suite is on offer no banco can be entered, so a coup that is dealt meanwhile may be one.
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
    return judge(coup, game.tableau, noticed, game.order)


def verdict(game: Game) -> Verdict:
    """The coup in hand as it stands, money included. It is final once the coup has ended and been ruled on."""
    now, final = judgement(game), game.coup.masked()
    pending = now.fault.code if now.fault else None
    rulings = game.ruled or (_discard_as_a_ruling(final) if final.discarded and now.winner else ())
    played = rulings[0].coup if rulings else final
    fault = next((ruled.fault for ruled in rulings if ruled.fault), pending) if rulings else pending
    settlement = settled(game.bank, now.winner, fault, game.house)
    cognette_taken = max([NOTHING, *[posting.cognette for posting in game.postings]])
    return Verdict(
        number=game.number,
        status="misdeal" if fault else "clean" if now.winner and not final.declared else "unresolved",
        fault=fault,
        pending=pending,
        winner=now.winner,
        played=played,
        final=final,
        restored=restored(played, game.tableau) if fault else None,
        rulings=tuple([ruled.ruling for ruled in rulings]),
        bank=game.bank,
        settlement=settlement,
        trail=game.trail,
        sealed=() if final is game.coup else tuple(it for it in game.coup.cards + game.coup.burnt if not it.public),
        postings=brought_to(game.postings, gains(settlement.staked, now.winner, game.house), "moved"),
        due_back=max(NOTHING, min(cognette_taken, game.cognette_paid - settlement.bank.cognette)),
        house=game.house,
    )


def _discard_as_a_ruling(coup: Coup) -> tuple[Ruled]:
    """To say that a plain card was discarded is to report a card face up, and to rule that it is burnt."""
    fault = Fault(len(coup.cards) - 0.5, "face_up_in_sabot")
    return (Ruled(Ruling("burn"), fault.code, coup._replace(flags=(*coup.flags, fault))),)


def verdict_on(game: Game, number: int) -> Verdict | None:
    """That of the coup in hand, or of an earlier one that the state still holds."""
    return verdict(game) if number == game.number else game.past(number)


def settled(bank: Bank, winner: Winner | None, fault: str | None, house: House) -> Settlement:
    if not house.order.bank:
        return Settlement(bank)
    must_pass = house.overdraw_passes_sabot and fault == "banker_drew_must_stand" and winner is not None
    return settle(bank, winner, house, must_pass=must_pass)


def bank_after(game: Game, closing: Verdict) -> Bank:
    """The bank as this coup leaves it, before any entry for the next."""
    bank = closing.settlement.bank
    if not game.live or game.number <= game.inherited:
        return bank
    if bank.suite is not None and closing.winner == "banker":
        # Someone took la suite and won with it, so it is no longer the size at which it was passed.
        return bank._replace(awaits=(*bank.awaits, game.number))
    if bank.amount is None:
        return bank
    if closing.pending:
        return bank._replace(disputed=(*bank.disputed, game.number))
    return bank._replace(awaits=(*bank.awaits, game.number)) if closing.lacks_result or closing.lacks_stakes else bank


def next_bank(game: Game, closing: Verdict) -> tuple[Bank, list[Money | Say]]:
    """With the entries made ahead, and those of them that a correction has not made impossible."""
    bank, taken = bank_after(game, closing), []
    for entry in game.ahead:
        with suppress(Refused):
            bank = entered(bank, entry, game.house)
            taken.append(entry)
    return bank, taken


def next_coup(game: Game, closing: Verdict | None = None) -> Game:
    """Puts an ended coup away and settles it. A caller that has its verdict may pass it, to save the work."""
    if not game.coup.ended:
        return game
    closing = closing or verdict(game)
    own, window = window_divided(game)
    closing = closing._replace(window=own) if game.coup.waits_for else closing
    bank, taken = next_bank(game, closing)
    moved = game.number if closing.settlement.bank.position != game.bank.position else game.bank_since
    forgotten = game.history[: 1 - HISTORY]
    house = game.next_house or game.house
    game = game._replace(
        house=house,
        next_house=None,
        number=game.number + 1,
        coup=_NO_COUP,
        ruled=(),
        trail=(),
        betting=(),
        ahead=(),
        window=window,
        postings=(),
        bank=_under(house, bank),
        bank_since=moved,
        cognette_paid=game.cognette_paid - closing.due_back,
        shoe=game.shoe.after(game.coup.cards, game.coup.burnt)._replace(opening=False),
        history=(*[past for past in forgotten if past.owing], *game.history[1 - HISTORY :], closing),
    )
    return _with_entries_made_ahead(game, taken) if taken else game


def _with_entries_made_ahead(game: Game, taken: list[Money | Say]) -> Game:
    """Notes in a new coup the entries that were made for it while the last was in hand."""
    return game._replace(
        coup=Coup(bets_closed=Say("close") in taken, doubt=0 if DOUBT in taken else None),
        trail=tuple((int(entry == Say("stop")), str(entry)) for entry in taken if entry not in (DOUBT, *ANSWERS)),
        betting=tuple(taken),
        bank_since=game.number if any(map(moves_bank, taken)) else game.bank_since,
    )


def window_divided(game: Game) -> tuple[tuple[Evidence, ...], tuple[Evidence, ...]]:
    """The part of the window that is the coup's own, and the part from the first card that may be the next one's."""
    if not (game.strays or game.shoe.plain):
        return game.window, ()
    later = {it.id for it in game.strays + game.shoe.plain}.difference(game.coup.waits_for)
    at = next((at for at, it in enumerate(game.window) if it.card in later), len(game.window))
    return game.window[:at], tuple(it for it in game.window[at:] if game.strays or it.card in later)


def moves_bank(entry: Money | Say) -> bool:
    if isinstance(entry, Money):
        return entry.kind in ("bank", "bid", "take")
    return entry.word in ("pass", "garage", "bank:none")


def with_rules(game: Game, house: House, open_play: bool) -> Game:
    """New rules never judge a coup that began under the old ones, and a sealed card stays sealed."""
    game = next_coup(game) if house.game != game.house.game and not game.strays else game
    if game.coup.cards:
        return game._replace(open=open_play, next_house=house)
    return game._replace(open=open_play, house=house, next_house=None, bank=_under(house, game.bank))


def _under(house: House, bank: Bank) -> Bank:
    """The bank ends where the new rules have none."""
    return bank if house.order.bank else Bank(cognette=bank.cognette)
