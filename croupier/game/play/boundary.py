"""Where one coup stops and the next begins, when `end` is forgotten, late or early.

A card that leaves unseen after a coup is complete is a *stray*: sealed, and in no coup. A press that could be about
either coup is *held*. Only three things place them: an answer; exactly four strays and then a call; or, after `end`,
a press at which the strays and the cards dealt since make exactly four.
"""

from croupier.game.play import dealing, waiting
from croupier.game.play.entries import STOOD, Deal, Face, Place, Say, Show
from croupier.game.play.state import Game, judgement, next_coup
from croupier.game.rules.cards import Hand, How
from croupier.game.rules.coup import DEAL_ORDER, Dealt, Fault
from croupier.game.rules.placing import MOST_CARDS, place_live, turned_up
from croupier.game.text import Refused, Text

DEAL = len(DEAL_ORDER)
_MOST_THIRD_CARDS = MOST_CARDS - DEAL


def set_aside(game: Game, entry: Deal, how: How) -> Game:
    return game._replace(strays=(*game.strays, dealing.passage(game, entry, how)), next_id=game.next_id + 1)


def card_after_cutting_short(game: Game, entry: Deal, how: How) -> Game:
    """Two cards could be third cards, if the press was early. One more proves a new deal."""
    game = set_aside(game, entry, how)
    return begun(game, game.strays) if len(game.strays) > _MOST_THIRD_CARDS else game


def resumed(game: Game) -> Game:
    """Play has gone on, so the press that cut the coup short was early."""
    coup = game.coup._replace(cards=game.coup.cards + game.strays, cut_short=False, ended=False, unheeded=False)
    return game._replace(coup=coup, strays=())


def closed(game: Game) -> Game:
    """Puts the coup away, and records its `end` as inferred if none was entered."""
    if game.coup.ended:  # Nothing more was dealt to it, so its `end` was not early after all.
        game = game._replace(coup=game.coup._replace(cut_short=False))
    if game.coup.cards and not game.coup.ended:
        game = dealing.end(game)
        game = game._replace(coup=game.coup._replace(end_inferred=True))
    return next_coup(game._replace(held=()))


def begun(game: Game, first: tuple[Dealt, ...]) -> Game:
    """These strays begin the next coup. Any others left before them, and may yet prove to be its first."""
    game = closed(game._replace(strays=tuple(stray for stray in game.strays if stray not in first)))
    return _with_first_cards(game, first)


def _with_first_cards(game: Game, first: tuple[Dealt, ...]) -> Game:
    coup = game.coup.with_cards(tuple(dealt._replace(placed="inferred") for dealt in first) + game.coup.cards)
    if first and game.house.close_bets and not coup.bets_closed and not game.coup.cards:
        coup = coup._replace(flags=(*coup.flags, Fault(0, "early_card", first[0].id)))
    return game._replace(coup=coup)


def with_count_settled(game: Game) -> Game:
    """At a press, four cards are out. If the strays make up just that number, they began this coup."""
    coup = game.coup
    if not game.strays_came_first:
        return game
    if len(game.strays) + len(coup.cards) == DEAL:
        return sorted_out(_with_first_cards(game._replace(strays=()), game.strays))
    if coup.cards and not coup.adrift:  # Each card of this deal was seen to reach its hand.
        return game._replace(coup=coup._replace(burnt=coup.burnt + game.strays), strays=())
    return game


def end(game: Game, how: How) -> Game:
    """For a coup that may not be complete."""
    coup = game.coup
    if is_last_coups_end(game):
        return game._replace(coup=coup._replace(end_was_late=True))
    game = dealing.end(with_count_settled(game)._replace(held=()))
    if how == "read" or not DEAL <= len(coup.cards) < MOST_CARDS or game.coup.unsure or _fault_before_end(game):
        return game
    early = _cut_short(game)
    return early if game.coup.is_face_down(Hand.PLAYER) or card_due(early) else game


def end_again(game: Game, how: How) -> Game:
    """After third cards it is the coup's true end, unless yet another is due. Without them it is a doubled press."""
    if not game.strays:
        return stood(game) if how == "read" and card_due(game) else dealing.end(game)
    ended = sorted_out(end(resumed(game), "read"))
    return _cut_short(ended) if how != "read" and card_due(_cut_short(ended)) else ended


def card_due(game: Game) -> Hand | None:
    """The hand that is owed a card, while a pressed `end` is in question."""
    if not (game.coup.cut_short and game.coup.ended):
        return None
    ended = game._replace(coup=game.coup._replace(cut_short=False))
    if _fault_before_end(ended):
        return None
    if fault := judgement(ended).fault:
        return Hand.BANKER if fault.code == "banker_stood_must_draw" else Hand.PLAYER
    # A Banker who has asked for a card at his choice is owed it too, though he could still stand with no fault.
    waits = ended.coup.banker_draws and len(ended.coup.held(Hand.BANKER)) == 2 and not ended.coup.loose
    return Hand.BANKER if waits else None


def stood(game: Game) -> Game:
    return game._replace(coup=game.coup._replace(cut_short=False))


def end_answered(game: Game, answer: Say) -> Game:
    if not card_due(game):
        raise Refused(Text("no end of a coup is in question"))
    if answer == STOOD:
        return stood(game)
    return resumed(game._replace(coup=game.coup._replace(lost_presses=game.coup.lost_presses - 1)))


def _cut_short(game: Game) -> Game:
    return game._replace(coup=game.coup._replace(cut_short=True, lost_presses=game.coup.lost_presses + 1))


def _fault_before_end(game: Game) -> Fault | None:
    return judgement(game._replace(coup=game.coup._replace(ended=False))).fault


def is_last_coups_end(game: Game) -> bool:
    """The last coup's `end` was inferred, and this one comes before anything has been said in the new coup."""
    coup = game.coup
    untouched = len(coup.cards) <= DEAL and not (coup.pressed_at or coup.end_was_late or game.ruled)
    return untouched and bool(game.history) and game.history[-1].final.end_inferred


def end_complete(game: Game) -> Game:
    """If cards have left since the coup was complete, this press is late, or is the end of a second coup."""
    presses = [held.press for held in game.held]
    if game.strays_came_first:
        game = with_count_settled(game)
    if presses == [Show(Hand.PLAYER)] and game.coup.is_face_down(Hand.PLAYER):
        game, presses = sorted_out(dealing.show(game, Hand.PLAYER)), []
    if not presses:
        game = dealing.end(game._replace(held=()))
        return begun(game, game.strays[-DEAL:]) if len(game.strays) >= DEAL else game
    game = begun(game, game.strays)
    return game._replace(coup=game.coup._replace(miscounted=True, ended=True))


def placed(game: Game, entry: Place, how: How) -> Game:
    """Where a card went. One that begins the next coup takes every later card with it."""
    dealt, coup = game.find(entry.ref), game.coup
    if dealt in game.strays:
        return _stray_placed(game, dealt, entry, how)
    if entry.to != "new" or dealt not in coup.cards[1:]:
        return _with_call_settled(dealing.place(game, entry, how))
    at = coup.cards.index(dealt)
    moved, kept = coup.cards[at:], coup._replace(cards=coup.cards[:at])
    later = () if game.strays_came_first else game.strays
    # Its third cards were not placed while too many cards were out.
    return begun(game._replace(coup=place_live(kept, game.tableau)), moved + later)


def _with_call_settled(game: Game) -> Game:
    """Where the fifth card went shows whose word a doubtful call was."""
    coup = game.coup
    if not (coup.call_in_doubt and len(coup.cards) > DEAL and (hand := coup.cards[DEAL].hand)):
        return game
    return game._replace(coup=coup._replace(call_in_doubt=False, call="non" if hand is Hand.BANKER else "carte"))


def _stray_placed(game: Game, stray: Dealt, entry: Place, how: How) -> Game:
    at, coup, came_first = game.strays.index(stray), game.coup, game.strays_came_first
    before, later = game.strays[:at], game.strays[at + 1 :]
    if isinstance(entry.to, Hand):
        if came_first:
            raise Refused(Text("the last coup's cards have gone. This card began the new coup, or is burnt"))
        if coup.cut_short:
            return dealing.place(resumed(game), entry, how)
        return dealing.place(
            game._replace(coup=coup._replace(cards=(*coup.cards, *before, stray)), strays=later), entry, how
        )
    if entry.to == "burn":
        return game._replace(coup=coup._replace(burnt=(*coup.burnt, *before, stray)), strays=later)
    game = game._replace(coup=coup._replace(burnt=coup.burnt + before), strays=())
    return _with_first_cards(game, (stray, *later)) if came_first else begun(game, (stray, *later))


def stray_corrected(game: Game, entry: Face, how: How) -> Game:
    kept = (stray for stray in game.strays if entry.card or stray.id != entry.ref)
    return game._replace(strays=tuple(dealing.with_face(s, entry, how) if s.id == entry.ref else s for s in kept))


def sorted_out(game: Game) -> Game:
    """What follows from any entry: hands turned up, third cards placed, and other cards set aside."""
    game = _with_call_settled(game)
    coup = game.coup
    adrift = game.strays_came_first and any(dealt.placed == "inferred" for dealt in coup.cards)
    if adrift != coup.adrift:
        coup = coup._replace(adrift=adrift)
    game = waiting.reviewed(game._replace(coup=coup))
    game = game._replace(coup=turned_up(place_live(turned_up(game.coup), game.tableau, order=game.order)))
    loose = game.coup.loose
    if not (loose or game.strays) or game.strays_came_first or coup.declared or coup.voided or coup.cut_short:
        return game
    own = game.coup._replace(cards=game.coup.cards[: len(game.coup.cards) - len(loose)])
    if judgement(game._replace(coup=own._replace(ended=False) if loose else own)).turn.complete:
        return game._replace(coup=own, strays=loose + game.strays)
    if coup.ended or loose:
        return game
    if len(own.cards) < DEAL:
        return sorted_out(game._replace(coup=own.with_cards(own.cards + game.strays), strays=()))
    # A correction has made a card due after all. A sealed stray may still be the next coup's, so it is asked about.
    back = tuple(stray if stray.public else stray._replace(placed="entered") for stray in game.strays)
    return game._replace(coup=place_live(own._replace(cards=own.cards + back), game.tableau), strays=())


def is_call(press: Say | Show) -> bool:
    return press != Show(Hand.BANKER)
