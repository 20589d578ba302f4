"""The public view: all that any page, voice, lamp or log line is made from. It has no room for a sealed card."""

from typing import Annotated, Literal

from pydantic import Field

from croupier.game.rules.cards import Hand, How, Winner
from croupier.game.rules.referee import Step
from croupier.game.rules.roads import Roads
from croupier.game.rules.scores import Both, Score
from croupier.game.rules.tableau import Duty
from croupier.game.wording.questions import QuestionKind
from croupier.parts import Choice, Part


class CardView(Part):
    id: int
    card: str | None
    """None while it is face down."""
    face: How
    placed: How


class HandView(Part):
    cards: list[CardView]
    total: int | None
    duty: Duty | None
    shown: bool


class TableauRow(Part):
    """The Player's duties by his total; or the Banker's by the third card, and last for a Player who stood."""

    hand: Hand
    duties: list[Duty]
    cell: int | None
    """The one that applies, once that is known."""


class TurnView(Part):
    step: Step
    hand: Hand | None
    why: str
    tableau: TableauRow | None


class QuestionView(Part):
    kind: QuestionKind
    text: str
    id: int | None
    """The card asked about. An unread one is answered with `fix:ID=CARD`."""
    answers: list[Choice]


class Outcome(Part):
    player: list[str | None]
    banker: list[str | None]
    winner: Winner | None
    left_over: list[str | None]
    cognette: str | None
    bank: str | None
    paid: str | None
    """What the Banker pays the bettors."""


class RulingView(Choice):
    does: str
    """The result that it gives. Empty if play must go on first."""


class MisdealView(Part):
    coup: int
    code: str
    what: str
    remedy: str
    basis: str
    played: Outcome
    restored: Outcome | None
    rulings: list[RulingView]
    """The proposed one first."""


class StakeView(Part):
    seat: int | None
    amount: str


class BankView(Part):
    """As it stands after the coup, as soon as the result is known."""

    amount: str | None
    unknown: bool
    """It is held, but a coup's result or stakes are missing, so its size is not given."""
    banker: int | None
    garage: str
    stakes: list[StakeView]
    stakes_for: int
    """The coup that they are for: the next one, if bets were taken while this one's cards still lay."""
    stakes_are_open: bool
    """A bet made now would join these stakes. If not, they are those of a coup that is over."""
    has_bets: bool
    """The stakes still lie on the table."""
    covered: str
    cover: str
    """Who has the banco, or how much is covered, in words."""
    banco: int | None
    half: bool
    """That banco is avec la table."""
    holds_cards: int | None
    offered_to: int | None
    suite: str | None
    sabot_passes: bool
    banker_takes: str | None
    stage: Literal["auction", "offered", "held"]
    """Bids are being taken; or it is offered to a seat; or it takes bets."""
    suivi: int | None
    """The seat that has just lost a banco, and may follow it."""
    same_bets: bool
    """Whether `same` has a bet to repeat."""
    returned: list[StakeView]
    """What was offered and goes back."""
    remarks: list[str]
    """For the croupier, before the deal: a bid that is too low, a bet that goes back, a limit that is passed."""


class LimitsView(Part):
    minimum_bank: str | None
    maximum_bank: str | None
    minimum_bet: str | None
    plaques: list[str]


class CognetteView(Part):
    coup: str | None
    total: str
    due: bool
    owed: str
    due_back: str
    """Paid in, and then cancelled by a correction."""


class AccountView(Part):
    """A coup with money owed, or an earlier one that has been ruled on or corrected during this one."""

    coup: int
    text: str
    owing: bool
    answers: list[Choice]


class PendingView(Part):
    """An override that waits for the supervisor."""

    number: int
    coup: int
    text: str


class ReconciliationView(Part):
    shoe: int
    dealt: int
    burnt: int
    unread: int
    left: int
    remaining: dict[str, int]
    excess: dict[str, int]
    balanced: bool


class ShoeView(Part):
    number: int | None
    """None until a new shoe is entered; cards are counted from then on."""
    left: int | None
    to_burn: int | None
    stop_card: bool
    plain: int | None
    """The id of a plain card that is in question, even while another question comes first."""
    last_coup: bool
    previous: ReconciliationView | None


class PastCoup(Part):
    coup: int
    verdict: Literal["clean", "misdeal", "unresolved"]
    winner: Winner | None
    unruled: bool
    totals: Both[int | None]
    pairs: Both[bool | None]
    naturals: Both[bool | None]
    """Each is None where the cards were not shown, or were not what decided the coup."""


class Offer(Part):
    """A button of the console."""

    name: str
    label: str
    entries: list[str]
    """What it enters, in order."""
    does: str
    allowed: bool
    """The table would take it now."""
    due: bool
    hold: Literal["now", "if_blind"] | None = None
    """It may turn up a hand too soon, so it must be held: now, or whenever the view may lack some cards."""


class CardOffer(Part):
    """What a card on the pad will do."""

    names: int | None
    """The id of the unread card that it names. With None it is dealt."""
    to: Hand | None
    """The hand that it is due to. With None the table places it."""


SeatRole = Literal["banks", "bids", "offered", "stakes"]


class SeatView(Part):
    number: int
    guest: str | None
    role: SeatRole | None
    text: str
    returned: bool
    """Some of his bet goes back."""
    holds_cards: bool
    touch: str
    """The entry that a touch with no amount makes: "amount" if it needs one, and "dialog" if it has no one meaning."""


class Coups(Part):
    """The coup on show, and those that a card and a bet made now are for. A page sends them back with each entry."""

    shown: Annotated[int, Field(ge=1)]
    cards: Annotated[int, Field(ge=1)]
    money: Annotated[int, Field(ge=1)]


AmountKind = Literal["bet", "bid", "bank"]


class Offers(Part):
    """All that the console can do now. The page adds no rule of its own."""

    presses: list[Offer]
    buttons: dict[str, Offer]
    """By their places: close, onward, suivi, same, garage, paid and void. One that this house lacks is left out."""
    card: CardOffer
    seats: list[SeatView]
    """Empty in a game whose table keeps no bets."""
    amount: AmountKind
    """What an amount becomes when it is put on a seat."""
    hint: str
    """Between coups, what a touch on a seat will do."""
    coups: Coups


class PublicView(Part):
    revision: int
    """The number of entries stored."""
    open: bool
    language: str
    house: str
    seats: int
    croupier: str
    coup: int
    call: str
    call_kind: Literal["call", "question", "misdeal"]
    announcements: list[str]
    """What a croupier would have said aloud by now, and still holds. Empty during a misdeal or a question."""
    fault: str | None
    misdeal: MisdealView | None
    question: QuestionView | None
    reminder: QuestionView | None
    """A question about an earlier coup's stakes that was never answered, and holds nothing up."""
    turn: TurnView
    said: Literal["carte", "non"] | None
    player: HandView
    banker: HandView
    unplaced: list[CardView]
    burnt: list[CardView]
    winner: Winner | None
    ended: bool
    phase: str
    """betting, playing, cut_short, played, decided or ended."""
    next: str | None
    """The entry that the pedal would make."""
    undo: str | None
    """The entry that `undo` would take back, with XX for its card."""
    undo_text: str
    """The same in words. Empty if there is nothing to undo."""
    undo_asks: bool
    """Whether that entry is the séance's, and so may have been made on another page. The console then asks first."""
    can_reopen: bool
    offers: Offers
    pending: list[PendingView]
    held: int
    """How many entries are stored and wait for a cordless sabot's cards. Nothing else here has them yet."""
    not_taken: list[str]
    """Entries that were held, and that the game then refused."""
    bank: BankView
    limits: LimitsView
    cognette: CognetteView
    accounts: list[AccountView]
    shoe: ShoeView
    history: list[PastCoup]
    title: str
    """The game's name."""
    score: Score
    """Of the coup in hand."""
    roads: Roads | None
    """Of this shoe. Only punto banco has them."""
