"""The rules that differ from room to room."""

from dataclasses import dataclass, replace
from decimal import ROUND_HALF_DOWN, ROUND_HALF_EVEN, ROUND_HALF_UP, Decimal
from typing import Literal

from croupier.game.rules.irregularities import HOUSE, IRREGULARITIES, Irregularity, in_punto_banco
from croupier.game.rules.order import CHEMIN_DE_FER, FACE_UP, SQUEEZED, GameName, Order
from croupier.game.rules.tableau import Tableau, tableau_for
from croupier.game.text import Text

CENT = Decimal("0.01")
_HALVES = {"up": ROUND_HALF_UP, "down": ROUND_HALF_DOWN, "even": ROUND_HALF_EVEN}

# The house option that adds to a remedy, and the words that it adds.
_OPTIONS = {
    "banker_drew_must_stand": ("overdraw_passes_sabot", Text("The sabot then passes.")),
    "extra_card": (
        "extra_card_starts_next",
        Text("If nobody saw it, it starts the next coup instead."),
    ),
    "stuck_cards": (
        "stuck_cards_play_on",
        Text("If their order is certain, play on instead."),
    ),
}


@dataclass(frozen=True, slots=True)
class House:
    name: str = "standard"
    game: GameName = "chemin-de-fer"
    dealing: Literal["squeezed", "face-up"] = "squeezed"
    """How punto banco's first four cards are dealt. Chemin de Fer's are always face down."""
    decks: int = 6
    seats: int = 12
    banker_5_after_stand: Literal["draws", "chooses"] = "draws"
    choices: Literal["free", "draw"] = "free"
    tableau_binding: Literal["always", "not-head-to-head"] = "always"
    first_bank: Literal["bid", "seat"] = "bid"
    opening_burn: int | Literal["turn"] = 0
    stop_card: int = 7
    after_stop_card: Literal["finish", "one-more"] = "finish"
    commission: Decimal = Decimal(5)
    """Per cent of what the Banker wins."""
    commission_step: Decimal = Decimal("0.10")
    commission_halves: Literal["up", "down", "even"] = "up"
    tie_pays: int = 8
    pair_pays: int = 11
    """Punto banco's odds, to one. With 0 the house takes no bet on a pair."""
    garage: bool = False
    close_bets: bool = False
    """Whether `close` is entered before every coup, so that a card before it is early."""
    overdraw_passes_sabot: bool = False
    extra_card_starts_next: bool = False
    stuck_cards_play_on: bool = False
    minimum_bank: Decimal | None = None
    maximum_bank: Decimal | None = None
    minimum_bet: Decimal | None = None
    plaques: tuple[Decimal, ...] = tuple(map(Decimal, (20, 50, 100, 200, 500, 1000)))
    """These and the limits are for the console and the display. They refuse no entry and move no money."""
    override_limit: Decimal | None = None
    """An override of more than this waits for the supervisor."""
    closing_sheet: Literal["club", "france"] = "club"
    """A club's has what each guest won. France's has what its law asks of a table's record."""
    remedies: tuple[tuple[str, Text], ...] = ()
    calls: tuple[tuple[str, Text], ...] = ()
    """The house's own words for a call, by its English message."""

    @property
    def order(self) -> Order:
        if self.game == "chemin-de-fer":
            return CHEMIN_DE_FER
        return FACE_UP if self.dealing == "face-up" else SQUEEZED

    @property
    def tableau(self) -> Tableau:
        """Where no guest is asked, every choice is a draw."""
        choices_draw = self.choices == "draw" or not self.order.calls
        return tableau_for(banker_chooses_on_5=self.banker_5_after_stand == "chooses", choices_draw=choices_draw)

    @property
    def faults(self) -> tuple[str, ...]:
        """The codes of the irregularities that this game can have."""
        return tuple(code for code in IRREGULARITIES if self.order.calls or code != "card_against_call")

    def cognette(self, won: Decimal) -> Decimal:
        steps = (won * self.commission / 100 / self.commission_step).quantize(1, _HALVES[self.commission_halves])
        return min(won, steps * self.commission_step).quantize(CENT)

    def irregularity(self, code: str) -> Irregularity:
        usual = IRREGULARITIES[code] if self.order.bank else in_punto_banco(IRREGULARITIES[code])
        if wording := dict(self.remedies).get(code):
            # The house's own words must not pass for a regulation.
            return replace(usual, remedy=wording, basis=(HOUSE,))
        if code == "banker_drew_must_stand" and not self.order.bank:
            return usual  # No sabot passes, whatever the house's option.
        if code in _OPTIONS and getattr(self, _OPTIONS[code][0]):
            basis = usual.basis if HOUSE in usual.basis else (*usual.basis, HOUSE)
            return replace(usual, remedy=usual.remedy + _OPTIONS[code][1], basis=basis)
        return usual


STANDARD = House()
