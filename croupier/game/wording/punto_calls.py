"""A judgement in a punto banco dealer's words. He calls both hands' points, then each card, then the result."""

from croupier.game.rules.cards import HIDDEN, Card, Hand, is_natural, total
from croupier.game.rules.referee import Judgement, Step
from croupier.game.rules.scores import score
from croupier.game.rules.tableau import Duty
from croupier.game.text import Text
from croupier.game.wording import words

_SHOW_BOTH = Text("Show the Player's cards, then the Banker's.")
"""One press stands for both hands, so he must not be prompted to it by a call for one."""


def turn_up(hand: Hand) -> Text:
    return Text("Show the Player's cards.") if hand is Hand.PLAYER else Text("Show the Banker's cards.")


def natural(hand: Hand, points: int) -> Text:
    if hand is Hand.PLAYER:
        return Text("Player has a natural {points}.", points=words.POINTS[points])
    return Text("Banker has a natural {points}.", points=words.POINTS[points])


def stands_on(hand: Hand, points: int) -> Text:
    if hand is Hand.PLAYER:
        return Text("Player stands on {points}.", points=words.POINTS[points])
    return Text("Banker stands on {points}.", points=words.POINTS[points])


def now_has(points: int) -> Text:
    """The Player's points after his third card. The Banker's are called with the result."""
    return Text("Player now has {points}.", points=words.POINTS[points])


def pair(hand: Hand) -> Text:
    return Text("Player pair.") if hand is Hand.PLAYER else Text("Banker pair.")


def aloud(now: Judgement) -> list[Text]:
    """All that he has told the table of a coup with no fault, and that still holds."""
    step, hand, _ = now.turn
    if step is Step.DEAL:
        return []
    said: list[Text] = []
    if len(now.banker) == 2:
        said = _points(Hand.PLAYER, now.player, now.player_duty) + _points(Hand.BANKER, now.banker, now.banker_duty)
    if step is Step.OVER:
        return said + result(now)
    return [*said, words.card_for(hand)] if step is Step.DRAW and hand else said


def call(now: Judgement) -> list[Text]:
    """The same, with what he must do next where he would not say so."""
    step, hand, _ = now.turn
    if step is Step.SHOW and hand is Hand.PLAYER and HIDDEN in now.banker[:2]:
        return [_SHOW_BOTH]
    if hand and step in (Step.DEAL, Step.SHOW):
        return [*aloud(now), words.card_for(hand) if step is Step.DEAL else turn_up(hand)]
    return aloud(now)


def result(now: Judgement) -> list[Text]:
    """The winner, and then each pair, since a pair is paid whoever wins."""
    scored = score(now.player, now.banker, now.winner)
    won = words.result(now.winner, scored.totals.player, scored.totals.banker)
    return [won, *(pair(hand) for hand in Hand if scored.pairs.of(hand))]


def _points(hand: Hand, cards: tuple[Card, ...], duty: Duty | None) -> list[Text]:
    points = total(cards)
    if points is None:
        return []
    if len(cards) > 2:
        return [now_has(points)]
    if is_natural(points):
        return [natural(hand, points)]
    return [stands_on(hand, points) if duty is Duty.STAND else words.has(hand, points)]


def stock() -> list[Text]:
    """His own phrases, for a voice to keep ready."""
    said = [_SHOW_BOTH, *(phrase(hand) for phrase in (turn_up, pair) for hand in Hand)]
    said += [natural(hand, points) for points in (8, 9) for hand in Hand]
    said += [stands_on(hand, points) for points in range(7, 2, -1) for hand in Hand]
    return said + [now_has(points) for points in range(10)]
