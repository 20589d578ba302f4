"""A judgement in a croupier's words: who acts, what he must do, and why."""

from croupier.game.rules.cards import Card, Hand, Winner, is_natural, total
from croupier.game.rules.referee import Judgement, Step
from croupier.game.rules.tableau import Duty
from croupier.game.text import SILENCE, Text

POINTS = (
    Text("baccarat"),
    Text("one"),
    Text("two"),
    Text("three"),
    Text("four"),
    Text("five"),
    Text("six"),
    Text("seven"),
    Text("eight"),
    Text("nine"),
)
_DUTIES = {
    Duty.DRAW: Text("must draw"),
    Duty.STAND: Text("stands"),
    Duty.CHOOSE: Text("may choose"),
}

_PLAYER_SPEAKS = Text("Player to speak: carte or non?")
_BANKER_STANDS = Text("Banker stands.")
_NATURALS = {8: Text("Eight, la petite."), 9: Text("Nine, la grande.")}
STOCK = (_PLAYER_SPEAKS, _BANKER_STANDS, *_NATURALS.values())
"""Said at nearly every coup, so a voice keeps them ready."""


def shows(hand: Hand) -> Text:
    return Text("Player, show your cards.") if hand is Hand.PLAYER else Text("Banker, show your cards.")


def may_choose(hand: Hand) -> Text:
    return Text("Player may choose.") if hand is Hand.PLAYER else Text("Banker may choose.")


def card_for(hand: Hand) -> Text:
    return Text("Card for the Player.") if hand is Hand.PLAYER else Text("Card for the Banker.")


def has(hand: Hand, points: int) -> Text:
    if hand is Hand.PLAYER:
        return Text("Player has {points}.", points=POINTS[points])
    return Text("Banker has {points}.", points=POINTS[points])


def player_rule(points: int, duty: Duty) -> Text:
    """One cell of the tableau, in words."""
    return Text("On {points} the Player {duty}.", points=points, duty=_DUTIES[duty])


def banker_rule(points: int, third: Card | None, duty: Duty) -> Text:
    if third is None:
        against = Text("after the Player stood")
    elif third.value is None:
        against = Text("against any third card")
    else:
        against = Text("against a third card of {value}", value=third.value)
    return Text("On {points}, {against}, the Banker {duty}.", points=points, against=against, duty=_DUTIES[duty])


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
        return Text("After an 8 or a 9 on two cards nobody draws.")
    return SILENCE


def announce(judgement: Judgement) -> Text:
    """The call for this moment of a coup that has no fault."""
    step, hand, _ = judgement.turn
    if step is Step.OVER:
        return naturals(judgement) + result(judgement.winner, total(judgement.player), total(judgement.banker))
    if hand is None:
        return SILENCE
    if step is Step.DEAL:
        return card_for(hand)
    if step is Step.CALL:
        return _PLAYER_SPEAKS
    if step is Step.SHOW:
        return sum(before_showing(judgement, hand), SILENCE) + shows(hand)
    points = total((judgement.player if hand is Hand.PLAYER else judgement.banker)[:2])
    if points is None:
        return card_for(hand)
    if step is Step.DRAW:
        return has(hand, points) + card_for(hand)
    if step is Step.CHOOSE:
        return has(hand, points) + may_choose(hand)
    return has(hand, points) + Text("No card: the call must be non.")


def result(winner: Winner | None, player: int | None = None, banker: int | None = None) -> Text:
    if winner is None:
        return SILENCE
    if winner == "tie":
        return Text("Tie.") if player is None else Text("Tie at {points}.", points=POINTS[player])
    if player is None or banker is None or (player > banker) != (winner == "player"):
        return Text("Player wins.") if winner == "player" else Text("Banker wins.")
    if winner == "player":
        return Text("Player wins, {high} to {low}.", high=POINTS[player], low=POINTS[banker])
    return Text("Banker wins, {high} to {low}.", high=POINTS[banker], low=POINTS[player])


def naturals(judgement: Judgement) -> Text:
    best = max(total(cards) or 0 if len(cards) == 2 else 0 for cards in (judgement.player, judgement.banker))
    return _NATURALS.get(best, SILENCE)


def before_showing(judgement: Judgement, hand: Hand) -> list[Text]:
    points = total(judgement.banker)
    if (natural := naturals(judgement)) != SILENCE or hand is Hand.BANKER or points is None:
        return [natural]
    stands = _BANKER_STANDS if len(judgement.banker) == 2 else SILENCE
    return [has(Hand.BANKER, points), stands]
