"""What the pedal means at this moment. It is decided from public facts, like everything else."""

from croupier.game.play.entries import END, PEDAL, SHOW_BOTH, Entry, Show
from croupier.game.play.presses import noted
from croupier.game.play.slips.agreement import agreed
from croupier.game.play.slips.readings import SlipReading
from croupier.game.play.slips.window import readings_of
from croupier.game.play.state import Evidence, Game
from croupier.game.rules.cards import Hand
from croupier.game.rules.coup import DEAL
from croupier.game.rules.order import Moment


def pedal(game: Game) -> Entry | None:
    """The showing or `end` that the pedal stands for; `PEDAL` itself if readings differ; None with nothing to do."""
    coup = game.coup
    if not game.strays and (coup.ended or not coup.cards):
        return None
    if Moment.SHOW_BOTH in game.order.moments and len(coup.shown) == 1 and not game.strays:
        return next(Show(hand) for hand in Hand if hand not in coup.shown)  # A key has shown the other.
    pressed = noted(game, Evidence("next"))
    meanings = {_meaning(reading, len(pressed.window) - 1) for reading in readings_of(pressed)}
    if meanings == {Moment.END} or (meanings == {Moment.END, None} and (len(coup.shown) == 2 or game.order.face_up)):
        return END
    if meanings == {None} and len(coup.cards) < DEAL and not game.strays:
        return None
    effect = None if game.strays or coup.unsure else _effect(game, pressed)
    return effect if effect and {str(moment) for moment in meanings} == {str(effect)} else PEDAL


def pedal_effect(game: Game) -> Entry | None:
    """The entry that would do what the pedal does now. None if it would only raise a question, or do nothing."""
    return _effect(game, noted(game, Evidence("next"))) if (entry := pedal(game)) == PEDAL else entry


def _meaning(reading: SlipReading, place: int) -> Moment | None:
    """The moment that the press at this place in the window is taken for."""
    moments = (moment for course in reading.courses for moment, press in course.presses if press == place)
    return Moment.END if reading.last == "last coup's" else next(moments, None)


def _effect(game: Game, pressed: Game) -> Entry | None:
    after = agreed(pressed)
    hands = [hand for hand in after.coup.shown if hand not in game.coup.shown]
    if after.number > game.number or after.coup.ended > game.coup.ended:
        return END
    return SHOW_BOTH if len(hands) == len(Hand) else Show(hands[0]) if hands else None
