"""Corrections, results and rulings: which coup each is about, and what it does to the coup in hand."""

from dataclasses import replace

from croupier.game.play import between, dealing, late, plain_cards, presses
from croupier.game.play.entries import DOUBT, Covered, Decision, Face, Flag, Missed, Place, Result, Ruling, Say, Squared
from croupier.game.play.phases import Phase, phase
from croupier.game.play.rulings import rule, unruled
from croupier.game.play.slips.agreement import closed
from croupier.game.play.slips.window import at_a_sure_point, window_of, with_deal_first
from croupier.game.play.state import Evidence, Game, judgement, moves_bank, next_coup, verdict
from croupier.game.rules.cards import UNREAD, How
from croupier.game.rules.coup import MOST_CARDS, Dealt
from croupier.game.rules.placing import place_logged
from croupier.game.text import Refused, Text, detailed

_AT_THE_SABOT = ("stuck_cards", "face_up_in_sabot", "card_returned", "early_card", "short_deal")


def coup_meant(game: Game, entry: Decision | Face) -> int:
    """The coup that it names; else the one in hand, unless only an earlier one is waiting for such an entry."""
    if isinstance(entry, Face):
        owners = (past for past in game.history if any(dealt.id == entry.ref for dealt in past.final.cards))
        past = next(owners, None) if game.live else game.history[-1] if game.history and not game.coup.cards else None
        return past.number if past else game.number
    if entry.coup:
        return entry.coup
    if not game.live:
        return game.number - game.amending
    return _waiting_for(game, entry) or game.number


def _waiting_for(game: Game, entry: Decision) -> int | None:
    earlier = game.history[::-1]
    match entry:
        case Ruling():
            past = None if judgement(game).fault or presses.card_due(game) else unruled(game)
        case Result():
            past = None if game.coup.cards else next((each for each in earlier[:1] if each.lacks_result), None)
        case Covered():
            past = (
                None if verdict(game).lacks_stakes else next((each for each in earlier[:1] if each.lacks_stakes), None)
            )
        case Squared():
            past = None if verdict(game).owing else next((each for each in earlier if each.owing), None)
    return past.number if past else None


def decide(game: Game, entry: Decision) -> Game:
    number = coup_meant(game, entry)
    if number > game.number:
        raise Refused(
            Text("coup {number} has not been dealt. This is coup {current}", number=number, current=game.number)
        )
    if number == game.number and isinstance(entry, Ruling) and entry.action != "void" and presses.card_due(game):
        game = presses.stood(game)  # To mend a misdeal is to say that there was one.
    if number == game.number and _is_too_late(game, entry):
        game = closed(game)
    if number < game.number:
        past = game.past(number)
        if past is None and game.live:
            raise Refused(Text("coup {number} is not in the record", number=number))
        return late.decided(game, past, entry) if past else game
    game = with_postings_kept(game)
    match entry:
        case Ruling():
            return _rule_live(game, entry) if game.live else rule(_ready_for_ruling(game), entry)
        case Result():
            return declare(game, entry)
        case Covered():
            late.refuse_over_the_bank(game.bank, entry)
            stated = game._replace(bank=game.bank._replace(stated=entry.amount))
            return between.with_trail(stated, replace(entry, coup=None))
    if not (closing := verdict(game)).owing:
        raise Refused(late.nothing_owed(number))
    return game._replace(cognette_paid=game.cognette_paid - closing.due_back)


def _is_too_late(game: Game, entry: Decision | Face) -> bool:
    """The coup is still in hand, but its bank has been passed or replaced, or it is ruled on for a second time."""
    if not game.live or not (game.ahead or game.coup.ended) or isinstance(entry, Result | Covered | Squared):
        return False
    closing = verdict(game)
    moved = any(map(moves_bank, game.ahead)) and bool(closing.winner or closing.pending)
    if isinstance(entry, Face):
        shown = any(dealt.public and dealt == game.find(entry.ref) for dealt in game.coup.cards)
        return moved and shown and entry.kind == "fix" and entry.card is not None and not game.ruled
    again = bool(entry.coup and not closing.pending and (entry.action != "void" or game.coup.voided))
    return (moved or again) and entry.action in late.late_outcomes(closing)


def with_postings_kept(game: Game) -> Game:
    """What a result has posted stays in the ledger, whatever is done to the coup next."""
    closing = verdict(game)
    return game._replace(postings=closing.postings) if closing.winner or game.coup.voided else game


def _ready_for_ruling(game: Game) -> Game:
    """In a log, a ruling follows the play that it is about, whether or not `end` was written before it."""
    game = game._replace(coup=place_logged(game.coup, game.tableau))
    return game if judgement(game).fault else dealing.end(game)


def _rule_live(game: Game, ruling: Ruling) -> Game:
    coup, fault = game.coup, judgement(game).fault
    in_doubt = [dealt for dealt in game.strays + coup.held(None) if not dealt.public or len(coup.cards) > MOST_CARDS]
    if ruling.action == "restore" and fault and (in_doubt or game.strays):
        raise Refused(Text("say first where the last card went"))
    game = rule(game._replace(window=window_of(game)), ruling)
    if fault and (fault.code, fault.card, ruling.action) == ("face_up_in_sabot", None, "burn"):
        game, uncounted = plain_cards.answered(game), Dealt(game.next_id, UNREAD)
        game = game._replace(coup=game.coup._replace(burnt=(*game.coup.burnt, uncounted)), next_id=game.next_id + 1)
    if game.coup.voided:
        game = game._replace(coup=game.coup._replace(end_in_doubt=False))
    return at_a_sure_point(game)


def declare(game: Game, entry: Result) -> Game:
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
    return game._replace(coup=game.coup._replace(declared=entry.winner, end_in_doubt=False))


def correct(game: Game, entry: Face | Place | Missed | Say, how: How) -> Game:
    if answered := plain_cards.answer(game, entry):
        return answered
    if isinstance(entry, Face):
        if game.live and coup_meant(game, entry) == game.number and _is_too_late(game, entry):
            entry, game = replace(entry, ref=game.find(entry.ref).id), closed(game)
        if past := game.past(coup_meant(game, entry)):
            return late.corrected(game, past, entry, how)
    game = with_postings_kept(game)
    match entry:
        case Face():
            return with_result_reviewed(presses.face(game, entry, how))
        case Place():
            return with_result_reviewed(presses.placed(game, entry, how))
    return _recounted(game, entry)


def _recounted(game: Game, entry: Missed | Say) -> Game:
    """`missed` or `nocard`, which answer a doubt about the count."""
    if DOUBT in game.ahead:
        ahead = tuple(each for each in game.ahead if each != DOUBT)
        if isinstance(entry, Say):
            return game._replace(ahead=ahead)
        unread = dealing.uncounted(game, game.next_id)
        game = presses.noted(game, Evidence("card", unread.id))
        return game._replace(ahead=ahead, strays=(*game.strays, unread), next_id=game.next_id + 1)
    coup = game.coup
    if isinstance(entry, Missed):
        return with_result_reviewed(dealing.missed(game._replace(coup=coup._replace(doubt=None)), entry))
    if coup.doubt is None and not coup.miscounted:
        raise Refused(Text("the count is not in doubt"))
    game = game._replace(coup=coup._replace(doubt=None, miscounted=coup.miscounted and coup.doubt is not None))
    return game._replace(window=with_deal_first(game, list(window_of(game)))) if game.live else game


def with_result_reviewed(game: Game) -> Game:
    """A result given by hand gives way once the cards decide the coup, or show a misdeal."""
    if not game.coup.declared:
        return game
    by_cards = game._replace(coup=game.coup._replace(declared=None))
    now = judgement(by_cards)
    return by_cards if now.winner or now.fault else game


def incident(game: Game, entry: Flag) -> Game:
    """An irregularity at a live table. It is the next coup's wherever it would otherwise reopen the last result."""
    if entry.ref is not None:
        game = presses.new_coup(game) if game.find(entry.ref) in game.strays else game
    elif game.coup.ended:
        game = presses.new_coup(game) if game.strays else next_coup(game)
    elif entry.code in _AT_THE_SABOT and (game.strays or game.ahead) and judgement(game).winner:
        game = presses.new_coup(game) if game.strays else closed(game)
    return with_result_reviewed(dealing.flag(with_postings_kept(game), entry))


def doubt(game: Game) -> Game:
    """One more card may have left than was counted. If the coup has all its cards, that concerns the next."""
    coup = game.coup
    if game.live and phase(game) not in (Phase.BETTING, Phase.PLAYING):
        return game if DOUBT in game.ahead else game._replace(ahead=(*game.ahead, DOUBT))
    return game._replace(coup=coup._replace(doubt=len(coup.cards) if coup.doubt is None else coup.doubt))
