"""Entries about money and the shoe, which belong between coups and are often made a little early or late."""

from functools import reduce

from croupier.game.money.bank import NOTHING, stakes
from croupier.game.money.bets import Money
from croupier.game.play import plain_cards, shorthand
from croupier.game.play.betting import entered
from croupier.game.play.entries import Say, Setting
from croupier.game.play.phases import Phase, phase
from croupier.game.play.slips.agreement import closed, is_played_out, with_doubt_lapsed
from croupier.game.play.slips.window import readings_of
from croupier.game.play.state import Game, moves_bank, next_bank, next_coup, verdict
from croupier.game.rules.cards import How
from croupier.game.rules.shoe import Shoe, reconcile
from croupier.game.text import Refused, Text, detailed

MAX_TRAIL = 1000


def for_this_coup(game: Game, entry: Money | Say | Setting) -> Game:
    """Bets, a bank and a new shoe may be entered late, while the cards are out."""
    game = next_coup(game)
    if isinstance(entry, Setting) or not shorthand.is_shorthand(entry):
        return _now(game, entry)
    return reduce(_now, shorthand.spelt_out(entry, shorthand.this_coups(game)), game)


def _now(game: Game, entry: Money | Say | Setting) -> Game:
    game = _applied(game, entry)
    if isinstance(entry, Setting):
        return with_trail(game, entry)
    since = game.number if moves_bank(entry) else game.bank_since
    return game._replace(trail=_trail(game, entry), betting=(*game.betting, entry), bank_since=since)


def for_next_coup(game: Game, entry: Money | Say) -> Game:
    """It waits until this coup is put away, but is refused now if it would be then."""
    if not shorthand.is_shorthand(entry):
        return _ahead(game, entry)
    return reduce(_ahead, shorthand.spelt_out(entry, shorthand.next_coups(game, verdict(game))), game)


def _ahead(game: Game, entry: Money | Say) -> Game:
    _refuse_too_many(len(game.ahead))
    entered(next_bank(game, verdict(game))[0], entry, game.house)
    return game._replace(ahead=(*game.ahead, entry))


def money(game: Game, entry: Money | Say) -> Game:
    """An entry about money at a live table. Once the coup is over there, it is the next coup's."""
    if entry != Say("close") and not (game.next_house or game.house).order.bank:
        raise Refused(Text("the table keeps no bank and no bets in punto banco"))
    game = with_doubt_lapsed(game)
    if (now := phase(game)) is Phase.ENDED:
        # A coup that still has a question stays in hand, so that the question stays too.
        closing = verdict(game)
        waits = bool(game.strays or closing.lacks_stakes or (closing.lacks_result and not closing.pending))
    elif now in (Phase.PLAYING, Phase.PLAYED):
        waits = bool(game.ahead) or any(is_played_out(it.courses[0], game) for it in readings_of(game))
    else:
        waits = now is not Phase.BETTING
    return for_next_coup(game, entry) if waits else for_this_coup(game, entry)


def shoe_or_session(game: Game, entry: Say) -> Game:
    """It proves that a played coup is over, unless it answers "Is this a new shoe?" about that coup."""
    game = with_doubt_lapsed(game)
    answers = entry.word == "shoe" and game.shoe_in_doubt and not game.coup.ended
    return for_this_coup(game if answers or phase(game) in (Phase.BETTING, Phase.PLAYING) else closed(game), entry)


def stop_card(game: Game, how: How) -> Game:
    """It has just come, unless a person says so while a plain card is in question: then it is that one."""
    stop, coup = Say("stop"), plain_cards.coup_to_finish(game)
    if game.shoe.plain and how != "read":
        game, coup = plain_cards.answered(game), game.shoe.plain[-1].coup
    game = with_stop_card(game, coup)
    if coup > game.number:
        return game._replace(ahead=(*game.ahead, stop))
    return with_trail(game, stop, cards_out=0 if coup < game.number else None)


def with_stop_card(game: Game, coup: int) -> Game:
    if game.shoe.last_coup is not None:
        return game
    return game._replace(shoe=game.shoe._replace(last_coup=coup + (game.house.after_stop_card == "one-more")))


def late_bets_answered(game: Game, answer: Say) -> Game:
    """Those of the coup in hand come first, and then those that were made ahead for the next."""
    if game.bank.late and game.bank.stated is None and not game.coup.voided:
        return game._replace(bank=entered(game.bank, answer, game.house))
    if not next_bank(game, verdict(game))[0].late:
        raise Refused(Text("no bet is in question"))
    return _ahead(game, answer)


def paid(game: Game) -> Game:
    closing = verdict(game)
    return game._replace(cognette_paid=closing.settlement.bank.cognette + closing.due_back, paid_coup=game.number)


def with_trail(game: Game, entry: object, cards_out: int | None = None) -> Game:
    """Keeps it for the coup's line in a log. `cards_out` says when it happened, if that was not just now."""
    return game._replace(trail=_trail(game, entry, cards_out))


def _trail(game: Game, entry: object, cards_out: int | None = None) -> tuple[tuple[int, str], ...]:
    _refuse_too_many(len(game.trail))
    return (*game.trail, (len(game.coup.cards) if cards_out is None else cards_out, str(entry)))


def _refuse_too_many(count: int) -> None:
    if count >= MAX_TRAIL:
        raise Refused(Text("a coup cannot hold more than {most} entries about money. Deal it", most=MAX_TRAIL))


def _applied(game: Game, entry: Money | Say | Setting) -> Game:
    bank, house, dealing = game.bank, game.house, bool(game.coup.cards)
    match entry:
        case Money(kind, seat) if kind in ("bet", "banco", "avec") or (kind == "bank" and seat in (None, bank.banker)):
            return game._replace(bank=entered(bank, entry, house))
        case Money() if not (dealing and stakes(bank, house)):
            return game._replace(bank=entered(bank, entry, house))
        case Say("garage"):
            return game._replace(bank=entered(bank, entry, house))
        case Say("close"):
            bank = entered(bank, entry, house) if game.live else bank
            return game._replace(coup=game.coup._replace(bets_closed=True), bank=bank)
        case Say("bank:none") if bank.unconfirmed or not (game.live and dealing and stakes(bank, house)):
            return game._replace(bank=entered(bank, entry, house))
        case Say("shoe"):
            return new_shoe(game)
        case Say("stop"):
            return with_stop_card(game, game.number - (not dealing))
        case Say("pass" | "decline") if not (dealing and (stakes(bank, house) or not game.live)):
            return game._replace(bank=entered(bank, entry, house))
        case _ if dealing:
            raise Refused(
                Text("{entry} comes between coups. Enter end first", entry=detailed(str(entry), Text("that")))
            )
        case Setting():  # The log's reader changes the house, since only it can read the value.
            return game
        case Say("shoe:none"):
            return game._replace(shoe=Shoe())
        case Say("bank:?"):
            return game._replace(bank=bank._replace(awaits=(0,)))
    assert entry == Say("session"), entry
    return game._replace(bank=bank._replace(cognette=NOTHING), cognette_paid=NOTHING, session_since=game.number)


def new_shoe(game: Game) -> Game:
    """Strays stay out of the old shoe's count, which would give them away: they may be the next coup's."""
    coup = game.coup
    old = game.shoe.after((), () if coup.cards else coup.burnt)
    first_card = min((dealt.id for dealt in coup.cards + coup.burnt if coup.cards), default=game.next_id)
    # A bank that was entered for this very coup was entered for the new shoe.
    outlives = game.live and game.bank.amount is not None and game.bank_since < game.number
    return game._replace(
        bank=game.bank._replace(unconfirmed=outlives),
        shoe=Shoe(
            old.number + 1, game.house.decks, opening=True, first_coup=game.number, first_card=first_card * game.live
        )._replace(plain=tuple(card for card in old.plain if card.id > first_card or card.id in coup.waits_for)),
        coup=coup if coup.cards else coup._replace(burnt=()),
        last_shoe=reconcile(old) if old.number else None,
        history=tuple(past for past in game.history[:-1] if past.open_business or past.number in game.bank.awaits)
        + game.history[-1:],
    )
