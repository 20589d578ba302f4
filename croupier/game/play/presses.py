"""Calls, showings and the pedal at a live table: which coup a press is about, and whose word it is."""

from croupier.game.play import boundary, dealing, waiting
from croupier.game.play.boundary import DEAL, is_call
from croupier.game.play.entries import PEDAL, Say, Show
from croupier.game.play.state import Game, judgement
from croupier.game.rules.cards import Hand, total
from croupier.game.rules.coup import Call, Coup, Held
from croupier.game.rules.placing import MOST_CARDS, TWO_DEALS, turned_up
from croupier.game.rules.referee import Step, judge
from croupier.game.rules.tableau import Duty
from croupier.game.text import Refused, Text


def in_play(game: Game, press: Say | Show) -> Game:
    coup = game.coup
    if len(coup.loose) < DEAL or len(coup.cards) < TWO_DEALS:
        return taken(game, press)
    # More cards are out than one coup has. The last four are a new deal if they are all that left since the last press.
    last_four_are_new = coup.pressed_at == len(coup.cards) - DEAL and not game.held
    may_be_this_coups = press == Show(Hand.PLAYER) and Hand.PLAYER not in coup.shown and not coup.unheeded
    if last_four_are_new and is_call(press) and not may_be_this_coups:
        game = game._replace(coup=coup._replace(cards=coup.cards[:-DEAL]))
        return taken(boundary.begun(game, coup.cards[-DEAL:]), press)
    return _held(game, press)


def after_play(game: Game, press: Say | Show) -> Game:
    """No further card belongs to the coup, so this press is late or doubled, or is the next coup's."""
    strays = () if game.strays_came_first else game.strays
    if len(strays) >= DEAL or game.held:
        return _held(game, press)
    if isinstance(press, Say) and len(strays) == DEAL - 1:
        return taken(boundary.begun(game, strays), press)  # A deal with a card missed, which is then asked about.
    if isinstance(press, Show):
        return taken(game, press)
    if game.coup.call:
        return game
    # A call that comes after the result is kept only if it changes nothing.
    now, called = judgement(game), game._replace(coup=game.coup._replace(call=_word(press)))
    undecided = now.turn.step is not Step.OVER
    return (
        called if undecided or (judgement(called).winner, judgement(called).fault) == (now.winner, now.fault) else game
    )


def after_end(game: Game, press: Say | Show) -> Game:
    """No coup is in play, but a whole deal may have been set aside when the last was voided or a shoe was entered."""
    if len(game.strays) != DEAL or not is_call(press):
        raise Refused(dealing.NO_CARDS_OUT)
    return taken(boundary.begun(game, game.strays), press)


def _held(game: Game, press: Say | Show) -> Game:
    if len(game.held) >= waiting.MAX_HELD:
        raise Refused(Text("answer the question first, or enter end"))
    return game._replace(held=(*game.held, Held(press, game.next_id)))


def with_held_released(game: Game) -> Game:
    """Exactly four strays and then a call are the next coup. With no card in doubt, held presses are this coup's."""
    held = game.held
    first_call = next((each for each in held if is_call(each.press)), None)
    dealt = [stray for stray in game.strays if first_call and stray.id < first_call.before]
    if first_call and len(dealt) == DEAL and not game.strays_came_first:
        if first_call.press == Show(Hand.PLAYER) and len(held) == 1 and judgement(game).turn.step is Step.SHOW:
            return game  # It may be the showing that this coup still lacks.
        return replayed(boundary.begun(game, game.strays), held)
    if game.strays or len(game.coup.cards) >= TWO_DEALS:
        return game
    return replayed(game, held)


def replayed(game: Game, held: tuple[Held, ...]) -> Game:
    game = boundary.sorted_out(game._replace(held=()))
    for press, _ in held:
        if isinstance(press, Show) or not game.coup.call or _is_bankers_choice(game):
            game = boundary.sorted_out(taken(game, press))
    return game


def taken(game: Game, press: Say | Show) -> Game:
    """A press that is known to be about the coup in hand."""
    game = waiting.reviewed(boundary.with_count_settled(game))
    if game.coup.waiting:
        game = waiting.pressed(game, press)
    else:
        game = _shown(game, press.hand) if isinstance(press, Show) else spoken(game, _word(press))
    return game._replace(coup=game.coup._replace(pressed_at=len(game.coup.cards), unheeded=False))


def _shown(game: Game, hand: Hand) -> Game:
    was_hidden, game = game.coup.is_face_down(hand), dealing.show(game, hand)
    coup = game.coup
    if hand is Hand.PLAYER or not (was_hidden and coup.loose):
        return game
    if word := coup.word_before_showing:
        # Only the Player's card had left when he spoke.
        early = boundary.sorted_out(game._replace(coup=coup._replace(cards=coup.cards[: DEAL + 1])))
        if _is_bankers_choice(early):
            coup = coup._replace(banker_stood=word == "non", banker_draws=word == "carte")
    # A third card has left before this press, so a pedal that made it may be a step behind.
    coup = turned_up(coup._replace(lost_presses=coup.lost_presses or 1))
    if coup.call == "non" and coup.call_in_doubt:
        return spoken(game._replace(coup=coup._replace(call=None, call_in_doubt=False)), "non")
    return game._replace(coup=coup)


def spoken(game: Game, word: Call) -> Game:
    """At the Banker's choice the word is his. Otherwise it is the Player's."""
    coup = game.coup
    if _is_bankers_choice(game) and (coup.call or (game.live and word == "non" and _player_has_drawn(coup))):
        return game._replace(coup=coup._replace(banker_stood=word == "non", banker_draws=word == "carte"))
    if game.live and coup.call == "carte" and len(coup.cards) == DEAL + 1 and coup.is_face_down(Hand.BANKER):
        return game._replace(coup=coup._replace(word_before_showing=word))
    if game.live and word == "non" and (either := _with_lone_card_read(game)):
        return game._replace(coup=either)
    if game.live and _may_be_the_bankers(game, word):
        in_doubt = coup._replace(call="carte", call_in_doubt=True) if word == "carte" else coup._replace(call=None)
        return game._replace(coup=in_doubt)
    late = game.live and word == "carte" and not coup.call and len(coup.cards) == DEAL + 1
    return dealing.call(game._replace(coup=coup._replace(carte_came_late=late)), word)


def _may_be_the_bankers(game: Game, word: Call) -> bool:
    """Before any third card, a word that is out of its place for the Player may be one out of its place for him."""
    coup, now = game.coup, judgement(game)
    if len(coup.cards) != DEAL or coup.call == word or now.player_duty is Duty.STAND:
        return False
    points, tableau = total(now.banker), game.tableau
    if word == "non":
        return (
            bool(coup.call)
            and points in range(8)
            and any(tableau.banker(points or 0, third) is Duty.CHOOSE for third in range(10))
        )
    seen_face_up = not (game.open or coup.is_face_down(Hand.BANKER))
    late = bool(coup.call or coup.pedals_before_call or coup.shown or seen_face_up) and now.player_duty is not Duty.DRAW
    return late and any(tableau.banker(each, None) is Duty.CHOOSE for each in range(8) if points in (None, each))


def _is_bankers_choice(game: Game) -> bool:
    now = judgement(game)
    chose_to_draw = game.coup.banker_draws and not game.coup.loose and now.turn[:2] == (Step.DRAW, Hand.BANKER)
    return chose_to_draw or now.turn[:2] == (Step.CHOOSE, Hand.BANKER)


def _player_has_drawn(coup: Coup) -> bool:
    return len(coup.held(Hand.PLAYER)) > 2


def _with_lone_card_read(game: Game) -> Coup | None:
    """No call was entered, one card has left, and then `non`: the Player's, late, or the Banker's against that card.

    None if it cannot be the Banker's. Where the card lies face up on either reading, its value may be used.
    """
    coup, now = game.coup, judgement(game)
    if coup.call or len(coup.cards) != DEAL + 1 or not coup.loose or coup.unsure or now.player_duty is Duty.STAND:
        return None
    if coup.is_face_down(Hand.BANKER):
        return coup._replace(call="non", call_in_doubt=True)
    card = coup.loose[0]._replace(public=True)
    stood = judge(coup._replace(call="non").masked(), game.tableau)
    if stood.banker_duty is Duty.CHOOSE:
        return coup.with_card(coup.loose[0]._replace(placed="entered"))
    drawn = coup.with_card(card._replace(hand=Hand.PLAYER))
    if stood.banker_duty is not Duty.DRAW or judge(drawn.masked(), game.tableau).banker_duty is not Duty.CHOOSE:
        return None
    read = drawn if now.player_duty is Duty.DRAW else coup.with_card(card._replace(placed="entered"))
    return read._replace(banker_stood=True)


def unheeded(game: Game) -> Game:
    """The pedal could do nothing, so the table asks. Pressed again, or as the third press, it may mean `end`."""
    coup = waiting.kept(game, PEDAL)._replace(lost_presses=game.coup.lost_presses + 1)
    if not (coup.call or coup.shown):
        coup = coup._replace(pedals_before_call=(*coup.pedals_before_call[:1], len(coup.cards)))
    again = coup.unheeded and coup.pressed_at == len(coup.cards) and bool(coup.call or coup.loose or coup.shown)
    if again or coup.lost_presses + len(coup.shown) > len(Hand):
        return dealing.end(game) if judgement(game).fault else game._replace(coup=coup._replace(cut_short=True))
    return game._replace(coup=coup._replace(unheeded=True, pressed_at=len(coup.cards)))


def with_pedals_counted(game: Game) -> Game:
    """A third card that was called for or seen to land proves that the Banker has shown: the first pedal was for him.

    A second, pressed after the last card, was for the Player, provided that nothing more is due.
    """
    coup, pedals = game.coup, game.coup.pedals_before_call
    drawn = DEAL < len(coup.cards) <= MOST_CARDS and (coup.call or coup.cards[DEAL].hand)
    if not drawn or coup.unsure or coup.shown or coup.ended:
        return game
    game = boundary.sorted_out(_shown(game, Hand.BANKER))
    if pedals[0] < pedals[-1] == len(game.coup.cards) and judgement(game).turn.complete:
        game = boundary.sorted_out(_shown(game, Hand.PLAYER))
    lost = max(0, coup.lost_presses - len(game.coup.shown))
    return game._replace(coup=game.coup._replace(lost_presses=lost, pedals_before_call=()))


def _word(press: Say) -> Call:
    return "carte" if press.word == "carte" else "non"
