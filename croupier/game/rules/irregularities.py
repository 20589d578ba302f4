"""Every irregularity, with the remedy that is proposed for it and the basis of that remedy."""

from dataclasses import dataclass, replace
from typing import Literal

from croupier.game.text import Text, listed

Action = Literal["restore", "void", "burn", "stand"]
"""What a ruling does: deal the same cards rightly, cancel the coup, burn the stray card, or play on as it lies."""

ACTIONS: dict[Action, Text] = {
    "restore": Text("Restore"),
    "void": Text("Void"),
    "burn": Text("Burn"),
    "stand": Text("Let stand"),
}

LAW = Text("law (France, arrêté du 14 mai 2007, art. 58)")
ANALOGY = Text("analogy (punto banco, arrêté du 14 mai 2007, art. 55-14; Melilla gazette, extraordinary no. 19, 2014)")
HOUSE = Text("house custom")
_OWN_LAW = Text("law (France, arrêté du 14 mai 2007, art. 55-14)")
_PUBLISHED = Text("published rules (arrêté du 14 mai 2007, art. 55-14, or Melilla gazette, extraordinary no. 19, 2014)")
_BORROWED = Text("analogy (Chemin de Fer, arrêté du 14 mai 2007, art. 58)")


@dataclass(frozen=True, slots=True)
class Irregularity:
    code: str
    what: Text
    remedy: Text
    basis: tuple[Text, ...]
    actions: tuple[Action, ...]
    """The rulings that make sense, the proposed one first."""

    @property
    def basis_text(self) -> Text:
        return listed(self.basis, Text("between clauses|; "))


_REDEAL = Text("Give the cards again in the order they left the sabot.")
_BURN = Text("Burn the card.")
_COMMITTED = Text("Once a card is out the Banker must deal the coup, unless the director has it burnt.")

_ALL = (
    Irregularity(
        "wrong_order",
        Text("The cards were given in the wrong order."),
        _REDEAL + Text("If that cannot be done at once, void the coup."),
        (ANALOGY,),
        ("restore", "void", "stand"),
    ),
    Irregularity(
        "draw_after_natural",
        Text("A card was dealt after a natural."),
        Text("The natural stands.") + _BURN,
        (ANALOGY,),
        ("burn", "restore", "void", "stand"),
    ),
    Irregularity(
        "player_drew_must_stand",
        Text("The Player took a card when he had to stand."),
        Text("The card goes to the Banker if he must draw; otherwise burn it."),
        (ANALOGY,),
        ("restore", "burn", "void", "stand"),
    ),
    Irregularity(
        "player_stood_must_draw",
        Text("The Player stood when he had to draw."),
        _REDEAL,
        (ANALOGY,),
        ("restore", "void", "stand"),
    ),
    Irregularity(
        "banker_drew_must_stand",
        Text("The Banker took a card when he had to stand."),
        _BURN,
        (ANALOGY,),
        ("burn", "restore", "void", "stand"),
    ),
    Irregularity(
        "banker_stood_must_draw",
        Text("The Banker stood when he had to draw."),
        Text("Deal his card if the coup is still open; otherwise void it."),
        (HOUSE,),
        ("restore", "void", "stand"),
    ),
    Irregularity(
        "card_against_call",
        Text("The cards did not follow the Player's call."),
        _REDEAL,
        (ANALOGY,),
        ("restore", "void", "stand"),
    ),
    Irregularity(
        "extra_card",
        Text("A hand was given a fourth card."),
        _BURN,
        (ANALOGY, HOUSE),
        ("burn", "restore", "void"),
    ),
    Irregularity(
        "short_deal",
        Text("The coup was left before four cards were out."),
        _COMMITTED,
        (LAW,),
        ("restore", "burn", "void"),
    ),
    Irregularity(
        "early_card",
        Text("A card left before the bets were closed."),
        _COMMITTED,
        (LAW,),
        ("stand", "burn", "void"),
    ),
    Irregularity(
        "card_returned",
        Text("A card was pushed back into the sabot."),
        _BURN,
        (LAW, HOUSE),
        ("burn", "void", "stand"),
    ),
    Irregularity(
        "face_up_in_sabot",
        Text("A card lay face up in the sabot."),
        Text("Discard it. The bets stand."),
        (ANALOGY,),
        ("burn", "void", "stand"),
    ),
    Irregularity(
        "stuck_cards",
        Text("Two cards came out as one."),
        Text("Void the coup."),
        (ANALOGY, HOUSE),
        ("void", "stand"),
    ),
    Irregularity(
        "exposed_card",
        Text("A face-down card was exposed."),
        Text("Play on. If both of the Player's cards were seen, the Banker draws wherever he had a choice."),
        (ANALOGY,),
        ("stand", "void"),
    ),
    Irregularity(
        "dropped_card",
        Text("A card fell from the table."),
        Text("Staff pick it up, and it keeps its value."),
        (ANALOGY,),
        ("stand", "void"),
    ),
    Irregularity(
        "card_switched",
        Text("A card shown is not the one that left the sabot."),
        Text("Hold the coup and call the supervisor."),
        (HOUSE,),
        ("void", "stand"),
    ),
    Irregularity(
        "foreign_card",
        Text("A card has come more often than there are decks."),
        Text("Stop the shoe and call the supervisor."),
        (HOUSE,),
        ("void", "stand"),
    ),
    Irregularity(
        "dealt_after_stop_card",
        Text("A coup was begun after the stop card."),
        Text("This coup may not be dealt. The supervisor rules."),
        (LAW,),
        ("void", "stand"),
    ),
    Irregularity(
        "shoe_exhausted",
        Text("Too few cards are left to finish the coup."),
        Text("Void the coup."),
        (HOUSE,),
        ("void", "stand"),
    ),
)

IRREGULARITIES = {irregularity.code: irregularity for irregularity in _ALL}
"""As they stand with no house option. `House.irregularity` gives them as a house has them."""

_DEAL_ON = Text("Finish the deal, unless the supervisor has the cards burnt.")
_RESTORED_OR_BURNT = (
    "wrong_order", "draw_after_natural", "player_drew_must_stand", "player_stood_must_draw", "banker_drew_must_stand",
    "extra_card",
)  # fmt: skip
"""The faults that come under article 55-14's general remedy: restore the coup or void it, and burn a stray card."""


def in_punto_banco(usual: Irregularity) -> Irregularity:
    """The irregularity where the croupier deals. Article 55-14 is that game's own law, and article 58 is not."""
    if usual.remedy == _COMMITTED:
        return replace(usual, remedy=_DEAL_ON, basis=(HOUSE,))
    sources = {ANALOGY: _OWN_LAW if usual.code in _RESTORED_OR_BURNT else _PUBLISHED, LAW: _BORROWED, HOUSE: HOUSE}
    remedy = Text("Play on.") if usual.code == "exposed_card" else usual.remedy
    return replace(usual, remedy=remedy, basis=tuple(sources[basis] for basis in usual.basis))
