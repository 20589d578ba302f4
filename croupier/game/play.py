"""The fold: a game and an entry give the next game, or a refusal. A misdeal is a state like any other."""

from collections.abc import Iterable

from croupier.game import dealing
from croupier.game.bank import NOTHING, decline, enter_money, pass_bank, stakes, to_garage
from croupier.game.entries import (
    Deal,
    Entry,
    Face,
    Flag,
    How,
    Missed,
    Money,
    Place,
    Relief,
    Result,
    Ruling,
    Say,
    Setting,
    Show,
    Unseal,
)
from croupier.game.house_file import with_setting
from croupier.game.placing import place_live, place_logged, turned_up
from croupier.game.rulings import rule
from croupier.game.shoe import Shoe, reconcile
from croupier.game.state import Game, judgement, next_coup, verdict
from croupier.game.text import Refused, Text, detailed

MAX_TRAIL = 1000
_CHANGES = (Face, Place, Missed, Flag)


def play(game: Game, entry: Entry, how: How = "entered") -> Game:
    if game.coup.declared and isinstance(entry, _CHANGES if game.coup.ended else (Deal, *_CHANGES)):
        # A result given by hand was about the coup as it then stood.
        game = game._replace(coup=game.coup._replace(declared=None))
    game = _apply(game, entry, how)
    if not game.live:
        return game
    return game._replace(coup=turned_up(place_live(turned_up(game.coup), game.tableau)))


def play_all(game: Game, entries: Iterable[Entry]) -> Game:
    for entry in entries:
        game = play(game, entry)
    return game


def _apply(game: Game, entry: Entry, how: How) -> Game:
    match entry:
        case Deal():
            return dealing.deal(game, entry, how)
        case Say("carte" | "non" as word):
            return dealing.call(game, word)
        case Say("end"):
            return dealing.end(game)
        case Show(hand):
            return dealing.show(game, hand)
        case Face():
            return dealing.face(game, entry, how)
        case Place():
            return dealing.place(game, entry, how)
        case Missed():
            return dealing.missed(game, entry)
        case Flag():
            return dealing.flag(game, entry)
        case Ruling():
            return rule(game if game.live else _ready_for(game, entry), entry)
        case Result():
            return _declare(game, entry)
        case Say("paid"):
            return game._replace(cognette_paid=verdict(game).settlement.bank.cognette, paid_coup=game.number)
        case Say("undo"):
            raise Refused(Text("there is nothing to undo"))
        case Say("next"):
            raise Refused(Text("next is a live table's pedal. Write show:B, show:P or end"))
        case Unseal(by=""):
            raise Refused(Text('an unsealing needs a name: unseal("name", "reason")'))
        case Unseal():
            return game
        case Relief(by=""):
            raise Refused(Text('a relief needs a name: relief("name")'))
        case Relief(by):
            return game._replace(croupier=by)
    game = _between_coups(next_coup(game), entry)
    if len(game.trail) >= MAX_TRAIL:
        raise Refused(Text("a coup cannot hold more than {most} entries about money. Deal it", most=MAX_TRAIL))
    return game._replace(trail=(*game.trail, (len(game.coup.cards), str(entry))))


def _between_coups(game: Game, entry: Money | Say | Setting) -> Game:
    """Money and the shoe. Bets, a first bank and a new shoe may be entered late, while the cards are out."""
    bank, house = game.bank, game.house
    match entry:
        case Money(kind) if kind in ("bet", "banco", "avec") or not (game.coup.cards and stakes(bank, house)):
            return game._replace(bank=enter_money(bank, entry, house))
        case Say("garage"):
            return game._replace(bank=to_garage(bank, house))
        case Say("close"):
            return game._replace(coup=game.coup._replace(bets_closed=True))
        case Say("shoe"):
            return _new_shoe(game)
        case Say("stop"):
            last = game.number - (not game.coup.cards) + (house.after_stop_card == "one-more")
            return game if game.shoe.last_coup is not None else game._replace(shoe=game.shoe._replace(last_coup=last))
        case Setting() if game.live:
            raise Refused(Text("a live table takes its rules from --house"))
        case _ if game.coup.cards:
            raise Refused(
                Text("{entry} comes between coups. Enter end first", entry=detailed(str(entry), Text("that")))
            )
        case Setting(key, value):
            return game._replace(house=with_setting(house, key, value))
        case Say("pass"):
            return game._replace(bank=pass_bank(bank, house))
        case Say("decline"):
            return game._replace(bank=decline(bank, house))
    assert entry == Say("session"), entry
    return game._replace(bank=bank._replace(cognette=NOTHING), cognette_paid=NOTHING)


def _new_shoe(game: Game) -> Game:
    coup = game.coup
    old = game.shoe.after((), game.strays + (() if coup.cards else coup.burnt))
    return game._replace(
        shoe=Shoe(old.number + 1, game.house.decks, opening=True),
        coup=coup if coup.cards else coup._replace(burnt=()),
        strays=(),
        last_shoe=reconcile(old) if old.number else None,
        history=tuple(past for past in game.history if past.pending),
    )


def _ready_for(game: Game, ruling: Ruling) -> Game:
    """In a log, a ruling follows the play that it is about, whether or not `end` was written before it."""
    if ruling.coup not in (None, game.number):
        return game
    game = game._replace(coup=place_logged(game.coup, game.tableau))
    return game if judgement(game).fault else dealing.end(game)


def _declare(game: Game, entry: Result) -> Game:
    now = judgement(game)
    if not game.coup.cards or game.coup.voided:
        raise Refused(Text("there is no coup to give a result for"))
    if not game.ruled and now.fault:
        raise Refused(Text("rule on the misdeal first, such as rule:restore"))
    if not game.ruled and now.winner and not game.coup.declared:
        if now.winner != entry.winner:
            raise Refused(
                Text(
                    "by the cards the result is {winner}. Correct the card that is wrong, such as fix:P1=4H",
                    winner=detailed(now.winner, Text("another result")),
                )
            )
        return game
    return game._replace(coup=game.coup._replace(declared=entry.winner))
