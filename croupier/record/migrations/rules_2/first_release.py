"""The fold of release e625ee2, as release 971e107 replayed it."""

from croupier.record.migrations.rules_2 import between, dealing, decisions
from croupier.record.migrations.rules_2.cards import Hand
from croupier.record.migrations.rules_2.coup import DEAL_ORDER, MOST_CARDS, Coup, Dealt, place_live, turned_up
from croupier.record.migrations.rules_2.entries import (
    STANDING,
    Deal,
    Entry,
    Face,
    Flag,
    How,
    Missed,
    Money,
    Place,
    Result,
    Ruling,
    Say,
    Show,
)
from croupier.record.migrations.rules_2.late import late_outcomes
from croupier.record.migrations.rules_2.money import Bank, Stake, brought_to, gains, settle
from croupier.record.migrations.rules_2.play import in_any_phase
from croupier.record.migrations.rules_2.state import Game, Verdict, judgement, next_coup, rule, unruled

_CHANGES = (Face, Place, Missed, Flag)


def play(game: Game, entry: Entry, how: How) -> Game:
    game = game._replace(inherited=game.number + 1)
    if game.coup.declared and isinstance(entry, _CHANGES if game.coup.ended else (Deal, *_CHANGES)):
        game = game._replace(coup=game.coup._replace(declared=None))
    game = _apply(game, entry, how)
    return game._replace(coup=turned_up(_placed(game, turned_up(game.coup))))


def upgraded(game: Game) -> Game:
    history = tuple(_with_postings(past, game) for past in game.history)
    unmoved = bool(history) and history[-1].settlement.bank.position == game.bank.position
    trails = {past.number: past.trail for past in history} | {game.number: game.trail}
    sessions = [number for number, trail in trails.items() if any((text == "session" for _, text in trail))]
    return game._replace(
        history=history,
        inherited=game.number - (not game.coup.cards),
        bank_since=game.number - unmoved,
        session_since=max(sessions, default=game.session_since),
    )


def _with_postings(past: Verdict, game: Game) -> Verdict:
    money = past.settlement
    winner = "player" if money.paid else "banker" if money.cognette is not None else past.winner
    postings = brought_to((), gains(money.staked, winner, game.house), "moved")
    return past._replace(postings=postings, house=game.house)


def _placed(game: Game, coup: Coup) -> Coup:
    return coup if coup.ended else place_live(coup, game.tableau, MOST_CARDS)


def _apply(game: Game, entry: Entry, how: How) -> Game:
    match entry:
        case Deal():
            return dealing.deal(game, entry, how)
        case Say("carte" | "non" as word):
            return dealing.call(_with_strays_settled(game), word)
        case Show(hand):
            return dealing.show(_with_strays_settled(game), hand)
        case Say("end"):
            return _end(game)
        case Face():
            return dealing.face(game, entry, how)
        case Place():
            return _place(game, entry, how)
        case Missed():
            return dealing.missed(game, entry)
        case Flag():
            return dealing.flag(game, entry)
        case Ruling():
            return _rule(game, entry)
        case Result():
            return decisions.declare(game, entry)
        case Money():
            return _money(next_coup(game), entry)
        case Say("shoe"):
            game = next_coup(game)
            return between.for_this_coup(game._replace(shoe=game.shoe.after((), game.strays), strays=()), entry)
        case Say(word) if word != "paid":
            return between.for_this_coup(game, entry)
    return in_any_phase(game, entry)


def _money(game: Game, entry: Money) -> Game:
    game = between.for_this_coup(game, entry)
    bank = game.bank
    if entry.kind == "bank":
        bank = Bank(bank.amount, bank.banker, bank.banker_inferred, passed_by=bank.passed_by, cognette=bank.cognette)
    elif entry.kind == "bet" and entry.seat == STANDING and entry.amount:
        standing = Stake(STANDING, sum((bet.amount for bet in bank.bets[:-1] if bet.seat == STANDING), entry.amount))
        bank = bank._replace(bets=(*(bet for bet in bank.bets if bet.seat != STANDING), standing))
    return game._replace(bank=bank)


def _end(game: Game) -> Game:
    if not game.coup.cards or game.coup.ended:
        return game
    game = dealing.with_false_call_refused(_with_strays_settled(game))
    coup, loose = (game.coup, game.coup.held(None))
    if not loose or coup.cards[-len(loose) :] != loose or (not judgement(game).turn.complete):
        return game._replace(coup=coup._replace(ended=True))
    if len(loose) >= len(DEAL_ORDER):
        return _begin_next(game, loose[0])
    return game._replace(coup=coup._replace(cards=coup.cards[: -len(loose)], ended=True), strays=loose)


def _with_strays_settled(game: Game) -> Game:
    coup = game.coup
    if game.strays and len(coup.cards) + len(game.strays) == len(DEAL_ORDER):
        return game._replace(coup=coup.with_cards(game.strays + coup.cards), strays=())
    return game._replace(coup=coup._replace(burnt=coup.burnt + game.strays), strays=())


def _place(game: Game, entry: Place, how: How) -> Game:
    dealt, coup, strays = (game.find(entry.ref), game.coup, game.strays)
    if dealt not in strays:
        return _begin_next(game, dealt) if entry.to == "new" else dealing.place(game, entry, how)
    at = strays.index(dealt)
    if isinstance(entry.to, Hand):
        game = game._replace(coup=coup._replace(cards=coup.cards + strays[: at + 1]), strays=strays[at + 1 :])
        return dealing.place(game, entry, how)
    if entry.to == "burn":
        return game._replace(coup=coup._replace(burnt=coup.burnt + strays[: at + 1]), strays=strays[at + 1 :])
    game = next_coup(game)
    coup = game.coup.with_cards(strays[at:] + game.coup.cards)
    return game._replace(coup=coup._replace(burnt=coup.burnt + strays[:at]), strays=())


def _begin_next(game: Game, first: Dealt) -> Game:
    at = game.coup.cards.index(first)
    moved = tuple(dealt._replace(placed="inferred") for dealt in game.coup.cards[at:])
    last = _placed(game, game.coup._replace(cards=game.coup.cards[:at], ended=False))
    game = next_coup(game._replace(coup=last._replace(ended=True)))
    return game._replace(coup=game.coup.with_cards(moved))


def _rule(game: Game, ruling: Ruling) -> Game:
    waiting = unruled(game)
    number = ruling.coup or (waiting.number if waiting and (not judgement(game).fault) else game.number)
    if number == game.number:
        return rule(game, ruling)
    if (past := game.past(number)) is None or not past.pending:
        return game
    winner = late_outcomes(past)[ruling.action]
    ruled, money = (past._replace(pending=None, winner=winner), settle(past.bank, winner, game.house))
    ruled = ruled._replace(
        rulings=(*past.rulings, ruling), final=past.final._replace(declared=winner, voided=not winner)
    )
    if number == game.number - 1 and game.bank == past.settlement.bank:
        ruled, game = (ruled._replace(settlement=money), game._replace(bank=money.bank))
    return game._replace(history=tuple(ruled if other is past else other for other in game.history))
