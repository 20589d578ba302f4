"""Where one coup stops and the next begins."""

from croupier.record.migrations.rules_2 import dealing
from croupier.record.migrations.rules_2.cards import Hand
from croupier.record.migrations.rules_2.coup import DEAL_ORDER, MOST_CARDS, Dealt, Fault, place_live, turned_up
from croupier.record.migrations.rules_2.entries import Deal, Face, How, Place, Say, Show
from croupier.record.migrations.rules_2.state import Game, judgement, next_coup

DEAL = len(DEAL_ORDER)
_MOST_THIRD_CARDS = MOST_CARDS - DEAL


def set_aside(game: Game, entry: Deal, how: How) -> Game:
    return game._replace(strays=(*game.strays, dealing.passage(game, entry, how)), next_id=game.next_id + 1)


def card_after_cutting_short(game: Game, entry: Deal, how: How) -> Game:
    game = set_aside(game, entry, how)
    return begun(game, game.strays) if len(game.strays) > _MOST_THIRD_CARDS else game


def resumed(game: Game) -> Game:
    coup = game.coup._replace(cards=game.coup.cards + game.strays, cut_short=False, ended=False, unheeded=False)
    return game._replace(coup=coup, strays=())


def closed(game: Game) -> Game:
    if game.coup.ended:
        game = game._replace(coup=game.coup._replace(cut_short=False))
    if game.coup.cards and (not game.coup.ended):
        game = dealing.end(game)
        game = game._replace(coup=game.coup._replace(end_inferred=True))
    return next_coup(game._replace(held=()))


def begun(game: Game, first: tuple[Dealt, ...]) -> Game:
    game = closed(game._replace(strays=tuple(stray for stray in game.strays if stray not in first)))
    return _with_first_cards(game, first)


def _with_first_cards(game: Game, first: tuple[Dealt, ...]) -> Game:
    coup = game.coup.with_cards(tuple(dealt._replace(placed="inferred") for dealt in first) + game.coup.cards)
    if first and game.house.close_bets and (not coup.bets_closed) and (not game.coup.cards):
        coup = coup._replace(flags=(*coup.flags, Fault(0, "early_card", first[0].id)))
    return game._replace(coup=coup)


def with_count_settled(game: Game) -> Game:
    coup = game.coup
    if coup.doubt == 0 and len(coup.cards) == DEAL and (not game.strays):
        return game._replace(coup=coup._replace(doubt=None))
    if not game.strays_came_first:
        return game
    if len(game.strays) + len(coup.cards) == DEAL:
        return sorted_out(_with_first_cards(game._replace(strays=()), game.strays))
    if coup.cards and (not coup.adrift):
        return game._replace(coup=coup._replace(burnt=coup.burnt + game.strays), strays=())
    return game


def end(game: Game, how: How) -> Game:
    coup = game.coup
    if is_last_coups_end(game):
        return game._replace(coup=coup._replace(end_was_late=True))
    game = dealing.end(with_count_settled(game)._replace(held=()))
    early = how != "read" and DEAL <= len(coup.cards) < MOST_CARDS and game.coup.is_face_down(Hand.PLAYER)
    if early and (not (game.coup.unsure or judgement(game._replace(coup=game.coup._replace(ended=False))).fault)):
        return game._replace(coup=game.coup._replace(cut_short=True, lost_presses=coup.lost_presses + 1))
    return game


def is_last_coups_end(game: Game) -> bool:
    coup = game.coup
    untouched = len(coup.cards) <= DEAL and (not (coup.pressed_at or coup.end_was_late or game.ruled))
    return untouched and bool(game.history) and game.history[-1].final.end_inferred


def end_complete(game: Game) -> Game:
    presses = [held.press for held in game.held]
    if game.strays_came_first:
        game = with_count_settled(game)
    if presses == [Show(Hand.PLAYER)] and game.coup.is_face_down(Hand.PLAYER):
        game, presses = (sorted_out(dealing.show(game, Hand.PLAYER)), [])
    if not presses:
        game = dealing.end(game._replace(held=()))
        return begun(game, game.strays[-DEAL:]) if len(game.strays) >= DEAL else game
    game = begun(game, game.strays)
    return game._replace(coup=game.coup._replace(miscounted=True, ended=True))


def placed(game: Game, entry: Place, how: How) -> Game:
    dealt, coup = (game.find(entry.ref), game.coup)
    if dealt in game.strays:
        return _stray_placed(game, dealt, entry, how)
    if entry.to != "new" or dealt not in coup.cards[1:]:
        return _with_call_settled(dealing.place(game, entry, how))
    at = coup.cards.index(dealt)
    moved, kept = (coup.cards[at:], coup._replace(cards=coup.cards[:at]))
    later = () if game.strays_came_first else game.strays
    return begun(game._replace(coup=place_live(kept, game.tableau)), moved + later)


def _with_call_settled(game: Game) -> Game:
    coup = game.coup
    if not (coup.call_in_doubt and len(coup.cards) > DEAL and (hand := coup.cards[DEAL].hand)):
        return game
    return game._replace(coup=coup._replace(call_in_doubt=False, call="non" if hand is Hand.BANKER else "carte"))


def _stray_placed(game: Game, stray: Dealt, entry: Place, how: How) -> Game:
    at, coup, came_first = (game.strays.index(stray), game.coup, game.strays_came_first)
    before, later = (game.strays[:at], game.strays[at + 1 :])
    if isinstance(entry.to, Hand):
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
    game = _with_call_settled(game)
    coup = game.coup
    adrift = game.strays_came_first and any(dealt.placed == "inferred" for dealt in coup.cards)
    if adrift != coup.adrift:
        coup = coup._replace(adrift=adrift)
    game = game._replace(coup=turned_up(place_live(turned_up(coup), game.tableau)))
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
    back = tuple(stray if stray.public else stray._replace(placed="entered") for stray in game.strays)
    return game._replace(coup=place_live(own._replace(cards=own.cards + back), game.tableau), strays=())


def is_call(press: Say | Show) -> bool:
    return press != Show(Hand.BANKER)
