"""Cards, presses and the answers about them at a live table. Each goes into the window, for `agreement.py` to read."""

from croupier.game.play import dealing
from croupier.game.play.entries import STOOD, Deal, Face, Place, Say, Show
from croupier.game.play.slips.agreement import agreed, begun, closed
from croupier.game.play.slips.window import readings_of, window_of, with_false_call_refused
from croupier.game.play.state import Evidence, Game, judgement, next_coup
from croupier.game.rules.cards import HAND_NAMES, HIDDEN, Hand, How
from croupier.game.rules.coup import DEAL, DEAL_ORDER
from croupier.game.rules.order import Moment
from croupier.game.rules.referee import Judgement
from croupier.game.text import Refused, Text

MAX_PRESSES = 100
"""In one window. A coup has five, so only a key that is stuck comes near it."""


def noted(game: Game, evidence: Evidence, before: Game | None = None) -> Game:
    """Adds to the window. `before` is the game without this evidence's card, if that is already among the cards."""
    return game._replace(window=(*window_of(before or game), evidence))


def card(game: Game, entry: Deal, how: How) -> Game:
    """A card that nobody saw land is for the readings to place, unless it is one of a sure deal's first four."""
    if game.coup.ended and entry.card is HIDDEN and how == "read" and not game.strays:
        game = closed(game)  # A back on the cloth is no third card.
    if not (game.strays or game.coup.end_in_doubt):
        game = next_coup(game)
    game = with_false_call_refused(game) if entry.to is Hand.BANKER else game
    coup, is_seen = game.coup, isinstance(entry.to, Hand)
    if dealing.is_burnt(game, entry):
        return dealing.burn(game, entry, how)
    is_own = bool(coup.cards) and is_seen if game.strays else is_seen or len(coup.cards) < DEAL
    if is_own and not coup.ended and (is_seen or not coup.declared):
        after = dealing.deal(game, entry, how)
    else:
        after = game._replace(strays=(*game.strays, *dealing.passages(game, [entry], how)), next_id=game.next_id + 1)
    return noted(after, Evidence("card", game.next_id), game)


def press(game: Game, entry: Say | Show) -> Game:
    """A call, a showing or the pedal."""
    coup, now = game.coup, judgement(game)
    if not (game.strays or coup.end_in_doubt or _may_be_this_coups(game, entry)):
        raise Refused(dealing.NO_CARDS_OUT)
    if sum(not it.card for it in game.window) >= MAX_PRESSES:
        raise Refused(Text("answer the question first, or enter end"))
    if isinstance(entry, Show) and game.order.face_up:
        return game  # There is nothing to turn up.
    pressed = noted(game, Evidence(str(entry)))
    # It is judged before it turns anything up, or a refusal could depend on a card that then stays sealed.
    if not (now.winner or game.strays) and all(reading.last == "senseless" for reading in readings_of(pressed)):
        raise Refused(dealing.already_said(coup.call) if coup.call else Text("say first where the last card went"))
    after = agreed(pressed)
    if after.number > game.number or game.strays_came_first:
        return after
    if isinstance(entry, Show) and len(coup.held(entry.hand)) < 2 and not (after.coup.unsure or after.strays):
        raise Refused(Text("the {hand} has not two cards to show. Enter them first", hand=HAND_NAMES[entry.hand]))
    # No word changes a result that has been called.
    return game if now.winner and judgement(after).winner != now.winner else after


def _may_be_this_coups(game: Game, entry: Say | Show) -> bool:
    """After `end`, only the press that an unresolved coup lacks can be about it."""
    coup = game.coup
    if not coup.ended:
        return bool(coup.cards)
    lacks = coup.is_face_down(entry.hand) if isinstance(entry, Show) else bool(coup.loose) and not coup.call
    return lacks and not (coup.is_settled or coup.unsure)


def end(game: Game, how: How) -> Game:
    """An `end` is beyond doubt if a camera saw it, or if the coup is complete or a misdeal already."""
    coup = game.coup
    if not game.strays and (coup.ended or not coup.cards):
        return stood(game) if how == "read" and coup.end_in_doubt else game
    game = with_false_call_refused(game)
    now = _before_its_end(game)
    return noted(game, Evidence("end", sure=how == "read" or now.turn.complete or now.fault is not None))


def _before_its_end(game: Game) -> Judgement:
    return judgement(game._replace(coup=game.coup._replace(ended=False, end_in_doubt=False)))


def card_due(game: Game) -> Hand | None:
    """The hand that is owed a card, while a pressed `end` is in question."""
    if not game.coup.end_in_doubt or _before_its_end(game).fault:
        return None
    if len(game.coup.cards) < DEAL:
        return DEAL_ORDER[len(game.coup.cards)]
    ended = game._replace(coup=game.coup._replace(end_in_doubt=False))
    if fault := judgement(ended).fault:
        return Hand.BANKER if fault.code == "banker_stood_must_draw" else Hand.PLAYER
    # A Banker who has asked for a card at his choice is owed it too, though he could still stand with no fault.
    waits = ended.coup.banker_draws and len(ended.coup.held(Hand.BANKER)) == 2 and not ended.coup.loose
    return Hand.BANKER if waits else None


def end_answered(game: Game, answer: Say) -> Game:
    if not card_due(game):
        raise Refused(Text("no end of a coup is in question"))
    if answer == STOOD:
        return stood(game)
    doubted = _end_in_doubt(game)
    return game._replace(window=tuple(it for place, it in enumerate(window_of(game)) if place != doubted))


def stood(game: Game) -> Game:
    """Takes the `end` that is in question for the true one."""
    window, at = window_of(game), _end_in_doubt(game)
    return agreed(game._replace(window=(*window[:at], Evidence("end", sure=True), *window[at + 1 :])))


def _end_in_doubt(game: Game) -> int:
    """Its place in the window."""
    courses = [reading.courses[0] for reading in readings_of(game)]
    return max(course.press_for(Moment.END) or 0 for course in courses if course.is_over(game.order))


def face(game: Game, entry: Face, how: How) -> Game:
    """Corrects a card, or takes note of the face that it showed."""
    dealt = game.find(entry.ref)
    if dealt in game.strays:
        kept = (stray for stray in game.strays if entry.card or stray is not dealt)
        return game._replace(strays=tuple(dealing.with_face(it, entry, how) if it is dealt else it for it in kept))
    after, hand = dealing.face(game, entry, how), dealt.hand
    if entry.kind == "fix":  # It may make a card due after all. A sealed stray may still be the next coup's.
        return after._replace(strays=tuple(it if it.public else it._replace(placed="entered") for it in game.strays))
    is_shown = hand and game.coup.is_face_down(hand) and not after.coup.is_face_down(hand)
    if hand and is_shown and game.order.showings and not (game.open or game.strays or game.coup.ended):
        return noted(after, Evidence(f"show:{hand.letter}", sure=True))
    return after


def placed(game: Game, entry: Place, how: How) -> Game:
    """Where a card went. One that begins the next coup takes every later card with it."""
    dealt, coup = game.find(entry.ref), game.coup
    if entry.to == "new" and dealt in coup.cards[1:]:
        at = coup.cards.index(dealt)
        moved = tuple(it._replace(hand=None) if it.placed == "inferred" else it for it in coup.cards[at:])
        game = game._replace(coup=coup._replace(cards=coup.cards[:at]), strays=moved + game.strays)
        return new_coup(game, 0)
    if dealt not in game.strays:
        return dealing.place(game, entry, how)
    count = game.strays.index(dealt) + 1
    taken, game = game.strays[:count], game._replace(window=window_of(game))
    if entry.to == "new":
        return new_coup(game, count - 1)
    if entry.to == "burn":
        burnt = coup.burnt + tuple(it._replace(hand=None) for it in taken)
        return game._replace(coup=coup._replace(burnt=burnt), strays=game.strays[count:])
    if game.strays_came_first:
        raise Refused(Text("the last coup's cards have gone. This card began the new coup, or is burnt"))
    return dealing.place(
        game._replace(coup=coup._replace(cards=coup.cards + taken), strays=game.strays[count:]), entry, how
    )


def new_coup(game: Game, stray: int = 0) -> Game:
    """Begins the next coup with the stray at this place. An `end` that came during its deal was the last coup's."""
    window, first = window_of(game), game.strays[stray]
    since = window.index(Evidence("card", first.id))
    ends = [place for place, it in enumerate(window) if it.what == "end"]
    is_late = ends and ends[0] > since and sum(bool(it.card) for it in window[since : ends[0]]) <= DEAL
    return agreed(begun(game, first, frozenset(ends[:1] if is_late else ())))
