"""Rulings, results and corrections for a coup whose cards have gone. Each posts the difference in money.

The difference is applied if the bank has not moved since. Otherwise it is owed, until it is settled or waived. A result
or a stake that was never entered is no difference: that money moved at the table, and the record only catches up.
"""

from dataclasses import replace
from decimal import Decimal

from croupier.game.money.bank import NOTHING, Bank, Settlement, stakes
from croupier.game.money.postings import brought_to, gains, summed
from croupier.game.play import dealing
from croupier.game.play.entries import Covered, Decision, Entry, Face, Result, Ruling, Say, Squared
from croupier.game.play.log_line import MAX_LINE, log_line
from croupier.game.play.rulings import named, winner_as_played
from croupier.game.play.state import Game, Verdict, settled, verdict
from croupier.game.rules.cards import How, Winner
from croupier.game.rules.coup import Coup
from croupier.game.rules.irregularities import IRREGULARITIES, Action
from croupier.game.text import Refused, Text


def late_outcomes(past: Verdict) -> dict[Action, Winner | None]:
    """The rulings that are still possible, each with the winner that it gives."""
    outcomes: dict[Action, Winner | None] = {}
    if past.restored and past.restored.winner:
        outcomes["restore"] = past.restored.winner
    outcomes["void"] = None
    if played := winner_as_played(past.final) if past.pending else _winner_before_any_ruling(past):
        outcomes["stand"] = played
    actions = IRREGULARITIES[past.pending].actions if past.pending else tuple(outcomes)
    return {action: winner for action, winner in outcomes.items() if action in actions}


def _winner_before_any_ruling(past: Verdict) -> Winner | None:
    played = past.played
    complete = not played.unsure and not played.held(None) and (played.ended or bool(past.fault))
    return played.declared or (winner_as_played(played) if complete else None) or past.winner


def decided(game: Game, past: Verdict, entry: Decision) -> Game:
    match entry:
        case Ruling():
            return _ruled(game, past, entry)
        case Squared():
            return _squared(game, past, entry)
        case Covered(amount) if past.lacks_stakes:
            refuse_over_the_bank(past.bank, entry)
            return _amended(game, past, past._replace(bank=past.bank._replace(stated=amount)), entry)
        case Result(winner) if not past.pending and not past.final.voided and past.status != "clean":
            return _amended(game, past, past._replace(winner=winner, final=past.final._replace(declared=winner)), entry)
    raise Refused(
        Text(
            "coup {number} does not lack that. Rule on it instead, such as rule:void@{number}",
            number=past.number,
        )
    )


def refuse_over_the_bank(bank: Bank, entry: Covered) -> None:
    if bank.amount is None:
        raise Refused(Text("there is no bank to bet against. Enter it first, such as bank:1000"))
    if entry.amount > bank.amount and not bank.awaits:
        raise Refused(Text("that is more than the bank. Check the figure"))


def corrected(game: Game, past: Verdict, entry: Face, how: How) -> Game:
    """The coup is judged again with the right card. One that was ruled on or given by hand keeps its result."""
    dealt = past.final.find(entry.ref)
    if entry.card is None or entry.kind != "fix" or not dealt.public or past.rulings or dealt not in past.final.cards:
        raise Refused(
            Text(
                "coup {number} is over, and only a card that it showed can be corrected. Rule on it instead",
                number=past.number,
            )
        )
    coup = past.final.with_card(dealing.with_face(dealt, entry, how))
    return _amended(game, past, _judged(past, coup), replace(entry, ref=coup.cards.index(coup.find(dealt.id)) + 1))


def judged_again(game: Game, past: Verdict, coup: Coup) -> Game:
    """An answer has shown how a coup with no result was played. `coup` has its sealed cards."""
    sealed = tuple(dealt for dealt in coup.cards + coup.burnt if not dealt.public)
    return _amended(game, past, _judged(past, coup)._replace(sealed=sealed), None)


def _judged(past: Verdict, coup: Coup) -> Verdict:
    again = verdict(Game(past.house, number=past.number, coup=coup, bank=past.bank))
    return past._replace(**{name: getattr(again, name) for name in _JUDGED})


_JUDGED = ("status", "fault", "pending", "winner", "played", "final", "restored", "rulings")


def _ruled(game: Game, past: Verdict, ruling: Ruling) -> Game:
    outcomes = late_outcomes(past)
    if game.amending and past.rulings:  # An export gives the winner next: the play since the first ruling is not in it.
        outcomes.setdefault(ruling.action, past.winner or "tie")
    if ruling.action not in outcomes:
        raise Refused(
            Text(
                "the cards of coup {number} have gone. Rule one of: {rulings}",
                number=past.number,
                rulings=named(outcomes),
            )
        )
    winner = outcomes[ruling.action]
    changed = past._replace(
        status="unresolved" if past.status == "clean" and not winner else past.status,
        pending=None,
        winner=winner,
        rulings=(*past.rulings, ruling),
        final=past.final._replace(declared=winner, voided=not winner),
    )
    return _amended(game, past, changed, ruling)


def _amended(game: Game, past: Verdict, changed: Verdict, entry: Entry | None) -> Game:
    due = settled(changed.bank, changed.winner, changed.fault, past.house)
    catching_up = game.live and not past.pending and (past.lacks_result or past.lacks_stakes) and not past.postings
    applies = (catching_up and not isinstance(entry, Ruling)) or _can_be_applied(game, past, due)
    postings = brought_to(past.postings, gains(due.staked, changed.winner, past.house), "moved" if applies else "owed")
    changed = _with_words(game, past, changed._replace(postings=postings), entry, applies)
    if not applies:
        return _with_past(game._replace(bank=_no_longer_awaiting(game.bank, changed)), changed)
    change = (due.cognette or NOTHING) - (past.settlement.cognette or NOTHING)
    game, changed = _with_cognette(game, changed._replace(settlement=due), change, catching_up)
    game = _with_past(game._replace(bank=_rebased(game, game.bank, past, changed)), changed)
    for later in game.history:
        if past.number in later.bank.awaits:
            game = _caught_up(game, later.number, past, changed)
    return game


def _can_be_applied(game: Game, past: Verdict, due: Settlement) -> bool:
    """The bank is where this coup left it, and no coup in play would have its stakes changed."""
    if any(posting.state != "moved" for posting in past.postings):
        return False
    if due.bank.position == past.settlement.bank.position:
        return True
    bank = game.bank
    in_play = bool(game.coup.cards) and bool(stakes(bank, game.house) or bank.bancos or bank.halves)
    unannounced = not bank.known and due.bank.amount is not None and not game.postings
    return past.number >= game.bank_since and (not in_play or (unannounced and verdict(game).winner is None))


def _rebased(game: Game, bank: Bank, past: Verdict, changed: Verdict) -> Bank:
    """A later state of the bank, as it stands now that the past coup has come out otherwise."""
    old, new = past.settlement.bank, changed.settlement.bank
    unmoved = past.number >= game.bank_since
    if old.position == new.position or not (unmoved or past.number in bank.awaits):
        return _no_longer_awaiting(bank, changed)
    if old.amount is None or new.amount is None:
        if not unmoved:  # It was played on though it had ended, so only the croupier can say what it is.
            return bank
        return _no_longer_awaiting(new._replace(cognette=bank.cognette), changed)
    more = new.amount - old.amount
    amount, suite = (None if size is None else size + more for size in (bank.amount, bank.suite))
    return _no_longer_awaiting(bank._replace(amount=amount, suite=suite, suivi=new.suivi), changed)


def _no_longer_awaiting(bank: Bank, past: Verdict) -> Bank:
    still = past.lacks_result or past.lacks_stakes
    return bank._replace(
        awaits=tuple(number for number in bank.awaits if number != past.number or still),
        disputed=tuple(number for number in bank.disputed if number != past.number),
    )


def _caught_up(game: Game, number: int, past: Verdict, changed: Verdict) -> Game:
    """A coup that was played on the unknown bank. A banco in it can be settled once the bank is known."""
    later = game.past(number)
    if later is None or past.number not in later.bank.awaits or changed.settlement.bank.amount is None:
        return game
    before, after = (_rebased(game, bank, past, changed) for bank in (later.bank, later.settlement.bank))
    later = later._replace(bank=before, settlement=later.settlement._replace(bank=after))
    game = _with_past(game, later)
    return _amended(game, later, later, None) if later.lacks_stakes and not before.awaits else game


def _squared(game: Game, past: Verdict, entry: Squared) -> Game:
    if not past.owing and game.live:
        raise Refused(nothing_owed(past.number))
    owed = summed(past.postings, "owed").cognette if entry.how == "settled" else NOTHING
    postings = tuple(each._replace(state=entry.how) if each.state == "owed" else each for each in past.postings)
    if past.number >= game.session_since:
        bank = game.bank._replace(cognette=game.bank.cognette + owed)
        game = game._replace(bank=bank, cognette_paid=game.cognette_paid + owed)
    return _with_past(game, _with_words(game, past, past._replace(postings=postings, due_back=NOTHING), entry, True))


def nothing_owed(number: int) -> Text:
    return Text("nothing is owed on coup {number}", number=number)


def _with_cognette(game: Game, past: Verdict, change: Decimal, catching_up: bool) -> tuple[Game, Verdict]:
    """It counts in the session of its own coup. What had been dropped in the slot for that coup is due back."""
    this_session = past.number >= game.session_since
    if change < 0:
        was_paid = game.paid_coup >= past.number and game.cognette_paid >= -change
        back = -change if game.live and (was_paid or not this_session) else NOTHING
    else:
        back = -min(change, past.due_back)
    outside = NOTHING if this_session else change
    bank = game.bank._replace(cognette=game.bank.cognette + change - outside)
    dropped_then = outside if catching_up and game.paid_coup >= past.number else NOTHING
    game = game._replace(bank=bank, cognette_paid=game.cognette_paid - back - outside + dropped_then)
    return game, past._replace(due_back=past.due_back + back)


def _with_words(game: Game, past: Verdict, changed: Verdict, entry: Entry | None, applies: bool) -> Verdict:
    """A log has it on the coup's own line, after `late`."""
    if entry is None or not game.live:
        return changed
    unnumbered = replace(entry, coup=None) if isinstance(entry, Decision) else entry
    line = f"{log_line(past)} {Say('late' if applies else 'late:owed')} {unnumbered}"
    if isinstance(entry, Ruling) and past.rulings and changed.winner and changed.status != "clean":
        line += f" {Result(changed.winner)}"
    if len(line) > MAX_LINE // 2:
        raise Refused(Text("coup {number} cannot hold more rulings", number=past.number))
    return changed._replace(line=line, amended_in=game.number)


def _with_past(game: Game, changed: Verdict) -> Game:
    return game._replace(history=tuple(changed if past.number == changed.number else past for past in game.history))
