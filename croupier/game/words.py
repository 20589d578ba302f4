"""A judgement in a croupier's words: who acts, what he must do, and why."""

from decimal import Decimal

from croupier.game.cards import Card, Hand, Winner, is_natural, total
from croupier.game.referee import Judgement, Step
from croupier.game.tableau import Duty
from croupier.game.text import SILENCE, Text

_EN = ("baccarat", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_FR = ("baccara", "un", "deux", "trois", "quatre", "cinq", "six", "sept", "huit", "neuf")
_NAMES = {Hand.PLAYER: Text("Player", "La ponte"), Hand.BANKER: Text("Banker", "La banque")}
_DUTIES = {
    Duty.DRAW: Text("must draw", "doit tirer"),
    Duty.STAND: Text("stands", "reste"),
    Duty.CHOOSE: Text("may choose", "a le choix"),
}

_PLAYER_SPEAKS = Text("Player to speak: carte or non?", "La parole est à la ponte : carte ou non ?")
_BANKER_STANDS = Text("Banker stands.", "La banque reste.")
_NATURALS = {8: Text("Eight, la petite.", "Huit, la petite."), 9: Text("Nine, la grande.", "Neuf, la grande.")}
STOCK = (_PLAYER_SPEAKS, _BANKER_STANDS, *_NATURALS.values())
"""Said at nearly every coup, so a voice keeps them ready."""


def shows(hand: Hand) -> Text:
    return Text(f"{_NAMES[hand].en}, show your cards.", f"{_NAMES[hand].fr} montre ses cartes.")


def may_choose(hand: Hand) -> Text:
    return Text(f"{_NAMES[hand].en} may choose.", f"{_NAMES[hand].fr} a le choix.")


def card_for(hand: Hand) -> Text:
    return Text(f"Card for the {_NAMES[hand].en}.", f"Carte pour {_NAMES[hand].fr.lower()}.")


def has(hand: Hand, points: int) -> Text:
    return Text(f"{_NAMES[hand].en} has {_EN[points]}.", f"{_NAMES[hand].fr} a {_FR[points]}.")


def player_rule(points: int, duty: Duty) -> Text:
    """One cell of the tableau, in words."""
    words = _DUTIES[duty]
    return Text(f"On {points} the Player {words.en}.", f"À {points}, la ponte {words.fr}.")


def banker_rule(points: int, third: Card | None, duty: Duty) -> Text:
    words = _DUTIES[duty]
    if third is None:
        against = Text("after the Player stood", "quand la ponte est restée")
    elif third.value is None:
        against = Text("against any third card", "contre toute troisième carte")
    else:
        against = Text(f"against a third card of {third.value}", f"contre une troisième carte de {third.value}")
    return Text(
        f"On {points}, {against.en}, the Banker {words.en}.", f"À {points}, {against.fr}, la banque {words.fr}."
    )


def why(judgement: Judgement) -> Text:
    """The rule that applies now, or that applied last."""
    player, banker = total(judgement.player[:2]), total(judgement.banker[:2])
    if judgement.turn.step is Step.DEAL:
        return SILENCE
    if judgement.banker_duty and banker is not None:
        return banker_rule(banker, next(iter(judgement.player[2:]), None), judgement.banker_duty)
    if judgement.player_duty and player is not None:
        return player_rule(player, judgement.player_duty)
    if is_natural(player) or is_natural(banker):
        return Text("After an 8 or a 9 on two cards nobody draws.", "Après un abattage, personne ne tire.")
    return SILENCE


def announce(judgement: Judgement) -> Text:
    """The call for this moment of a coup that has no fault."""
    step, hand, _ = judgement.turn
    if step is Step.OVER:
        return _naturals(judgement) + result(judgement.winner, total(judgement.player), total(judgement.banker))
    if hand is None:
        return SILENCE
    if step is Step.DEAL:
        return card_for(hand)
    if step is Step.CALL:
        return _PLAYER_SPEAKS
    if step is Step.SHOW:
        return _before_showing(judgement, hand) + shows(hand)
    points = total((judgement.player if hand is Hand.PLAYER else judgement.banker)[:2])
    if points is None:
        return card_for(hand)
    if step is Step.DRAW:
        return has(hand, points) + card_for(hand)
    if step is Step.CHOOSE:
        return has(hand, points) + may_choose(hand)
    return has(hand, points) + Text("No card: the call must be non.", "Pas de carte : il faut dire non.")


def result(winner: Winner | None, player: int | None = None, banker: int | None = None) -> Text:
    if winner is None:
        return SILENCE
    if winner == "tie":
        return (
            Text("Tie.", "Égalité.") if player is None else Text(f"Tie at {_EN[player]}.", f"Égalité à {_FR[player]}.")
        )
    name = _NAMES[Hand(winner)]
    if player is None or banker is None or (player > banker) != (winner == "player"):
        return Text(f"{name.en} wins.", f"{name.fr} gagne.")
    high, low = max(player, banker), min(player, banker)
    return Text(f"{name.en} wins, {_EN[high]} to {_EN[low]}.", f"{name.fr} gagne, {_FR[high]} contre {_FR[low]}.")


def _naturals(judgement: Judgement) -> Text:
    best = max(total(cards) or 0 if len(cards) == 2 else 0 for cards in (judgement.player, judgement.banker))
    return _NATURALS.get(best, SILENCE)


def _before_showing(judgement: Judgement, hand: Hand) -> Text:
    points = total(judgement.banker)
    if (natural := _naturals(judgement)) != SILENCE or hand is Hand.BANKER or points is None:
        return natural
    stands = _BANKER_STANDS if len(judgement.banker) == 2 else SILENCE
    return has(Hand.BANKER, points) + stands


def amount_in_words(amount: Decimal) -> Text:
    english = f"{amount:,.2f}".removesuffix(".00")
    return Text(english, english.replace(",", "\u202f").replace(".", ","))
