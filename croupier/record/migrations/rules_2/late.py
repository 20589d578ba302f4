"""The same for a coup whose cards have gone."""

from dataclasses import replace
from decimal import Decimal

from croupier.record.migrations.rules_2 import dealing
from croupier.record.migrations.rules_2.cards import REMEDIES, Action, Refused, Winner
from croupier.record.migrations.rules_2.coup import Dealt
from croupier.record.migrations.rules_2.entries import (
    Covered,
    Deal,
    Decision,
    Entry,
    Face,
    Flag,
    How,
    Missed,
    Result,
    Ruling,
    Say,
    Squared,
)
from croupier.record.migrations.rules_2.money import NOTHING, Bank, Settlement, brought_to, gains, stakes, summed
from croupier.record.migrations.rules_2.state import Game, Verdict, settled, verdict, winner_as_played

OF_THE_SHOE = ("foreign_card", "dealt_after_stop_card", "shoe_exhausted")


def log_line(closing: Verdict) -> str:
    if closing.line is not None:
        return closing.line
    played, final = (closing.played, closing.final)
    numbers = {dealt.id: number for number, dealt in enumerate(played.cards, 1)}
    marks: list[tuple[float, object]] = [(at - 0.5, text) for at, text in closing.trail]
    marks += [(at, _deal(dealt)) for at, dealt in enumerate(played.cards)]
    for fault in played.flags:
        number = numbers.get(fault.card or 0)
        marks.append((max(fault.at, (number or 0) - 1) + 0.1, Flag(fault.code, number)))
    marks += [(3.5, played.call)] if played.call else []
    if closing.rulings and closing.fault in OF_THE_SHOE and (not played.flags):
        marks.append((0.1, Flag(closing.fault)))
    words = [word for _, word in sorted(marks, key=lambda mark: mark[0])]
    words += [Face("saw", numbers[dealt.id], dealt.seen) for dealt in played.cards if dealt.seen]
    words += [Deal(dealt.card, "burn") for dealt in final.burnt if dealt.id not in numbers]
    rulings = closing.rulings
    if played.unsure or (rulings and (not closing.fault)):
        words.append(Missed())
    if rulings:
        words += [Say("end")] if played.ended else []
        words.append(replace(rulings[0], coup=None))
        faces = {dealt.id: dealt.card for dealt in final.cards + final.burnt}
        words += [Face("fix", numbers[d.id], faces[d.id]) for d in played.cards if faces.get(d.id, d.card) != d.card]
        words += [_deal(dealt) for dealt in final.cards if dealt.id not in numbers]
        words += _outcome(closing)
    elif final.declared:
        words.append(Result(final.declared))
    return " ".join(map(str, words))


def _outcome(closing: Verdict) -> list[Entry]:
    if closing.final.voided:
        return [replace(closing.rulings[-1], action="void", coup=None)] if len(closing.rulings) > 1 else []
    return [Result(closing.winner) if closing.winner else Missed()]


def _deal(dealt: Dealt) -> Deal:
    return Deal(dealt.card, dealt.hand or "?")


def late_outcomes(past: Verdict) -> dict[Action, Winner | None]:
    outcomes: dict[Action, Winner | None] = {}
    if past.restored and past.restored.winner:
        outcomes["restore"] = past.restored.winner
    outcomes["void"] = None
    if played := (winner_as_played(past.final) if past.pending else _winner_before_any_ruling(past)):
        outcomes["stand"] = played
    actions = REMEDIES[past.pending] if past.pending else tuple(outcomes)
    return {action: winner for action, winner in outcomes.items() if action in actions}


def _winner_before_any_ruling(past: Verdict) -> Winner | None:
    played = past.played
    complete = not played.unsure and (not played.held(None)) and (played.ended or bool(past.fault))
    return played.declared or (winner_as_played(played) if complete else None) or past.winner


def decided(game: Game, past: Verdict, entry: Decision) -> Game:
    match entry:
        case Ruling():
            return _ruled(game, past, entry)
        case Squared():
            return _squared(game, past, entry)
        case Covered(amount) if past.lacks_stakes:
            return _amended(game, past, past._replace(bank=past.bank._replace(stated=amount)), entry)
        case Result(winner) if not past.pending and (not past.final.voided) and (past.status != "clean"):
            return _amended(game, past, past._replace(winner=winner, final=past.final._replace(declared=winner)), entry)
    raise Refused


def corrected(game: Game, past: Verdict, entry: Face, how: How) -> Game:
    dealt = past.final.find(entry.ref)
    if (
        entry.card is None
        or entry.kind != "fix"
        or (not dealt.public)
        or past.rulings
        or (dealt not in past.final.cards)
    ):
        raise Refused
    coup = past.final.with_card(dealing.with_face(dealt, entry, how))
    again = verdict(Game(past.house, number=past.number, coup=coup, bank=past.bank))
    changed = past._replace(**{name: getattr(again, name) for name in _JUDGED})
    return _amended(game, past, changed, replace(entry, ref=coup.cards.index(coup.find(dealt.id)) + 1))


_JUDGED = ("status", "fault", "pending", "winner", "played", "final", "restored")


def _ruled(game: Game, past: Verdict, ruling: Ruling) -> Game:
    outcomes = late_outcomes(past)
    if game.amending and past.rulings:
        outcomes.setdefault(ruling.action, past.winner or "tie")
    winner = outcomes[ruling.action]
    changed = past._replace(
        status="unresolved" if past.status == "clean" and (not winner) else past.status,
        pending=None,
        winner=winner,
        rulings=(*past.rulings, ruling),
        final=past.final._replace(declared=winner, voided=not winner),
    )
    return _amended(game, past, changed, ruling)


def _amended(game: Game, past: Verdict, changed: Verdict, entry: Entry | None) -> Game:
    due = settled(changed.bank, changed.winner, changed.fault, past.house)
    catching_up = game.live and (not past.pending) and (past.lacks_result or past.lacks_stakes) and (not past.postings)
    applies = (catching_up and (not isinstance(entry, Ruling))) or _can_be_applied(game, past, due)
    postings = brought_to(past.postings, gains(due.staked, changed.winner, past.house), "moved" if applies else "owed")
    changed = _with_words(game, past, changed._replace(postings=postings), entry, applies)
    if not applies:
        return _with_past(game._replace(bank=_no_longer_awaiting(game.bank, changed)), changed)
    change = (due.cognette or NOTHING) - (past.settlement.cognette or NOTHING)
    game, changed = _with_cognette(game, changed._replace(settlement=due), change)
    game = _with_past(game._replace(bank=_rebased(game, game.bank, past, changed)), changed)
    for later in game.history:
        if past.number in later.bank.awaits:
            game = _caught_up(game, later.number, past, changed)
    return game


def _can_be_applied(game: Game, past: Verdict, due: Settlement) -> bool:
    if any(posting.state != "moved" for posting in past.postings):
        return False
    if due.bank.position == past.settlement.bank.position:
        return True
    bank = game.bank
    in_play = bool(game.coup.cards) and bool(stakes(bank, game.house) or bank.bancos or bank.halves)
    unannounced = not bank.known and due.bank.amount is not None and (not game.postings)
    return past.number >= game.bank_since and (not in_play or (unannounced and verdict(game).winner is None))


def _rebased(game: Game, bank: Bank, past: Verdict, changed: Verdict) -> Bank:
    old, new = (past.settlement.bank, changed.settlement.bank)
    unmoved = past.number >= game.bank_since
    if old.position == new.position or not (unmoved or past.number in bank.awaits):
        return _no_longer_awaiting(bank, changed)
    if old.amount is None or new.amount is None:
        if not unmoved:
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
    later = game.past(number)
    if later is None or past.number not in later.bank.awaits or changed.settlement.bank.amount is None:
        return game
    before, after = (_rebased(game, bank, past, changed) for bank in (later.bank, later.settlement.bank))
    later = later._replace(bank=before, settlement=later.settlement._replace(bank=after))
    game = _with_past(game, later)
    return _amended(game, later, later, None) if later.lacks_stakes and (not before.awaits) else game


def _squared(game: Game, past: Verdict, entry: Squared) -> Game:
    owed = summed(past.postings, "owed").cognette if entry.how == "settled" else NOTHING
    postings = tuple(each._replace(state=entry.how) if each.state == "owed" else each for each in past.postings)
    if past.number >= game.session_since:
        bank = game.bank._replace(cognette=game.bank.cognette + owed)
        game = game._replace(bank=bank, cognette_paid=game.cognette_paid + owed)
    return _with_past(game, _with_words(game, past, past._replace(postings=postings, due_back=NOTHING), entry, True))


def _with_cognette(game: Game, past: Verdict, change: Decimal) -> tuple[Game, Verdict]:
    this_session = past.number >= game.session_since
    if change < 0:
        was_paid = game.paid_coup >= past.number and game.cognette_paid >= -change
        back = -change if game.live and (was_paid or not this_session) else NOTHING
    else:
        back = -min(change, past.due_back)
    outside = NOTHING if this_session else change
    bank = game.bank._replace(cognette=game.bank.cognette + change - outside)
    game = game._replace(bank=bank, cognette_paid=game.cognette_paid - back - outside)
    return (game, past._replace(due_back=past.due_back + back))


def _with_words(game: Game, past: Verdict, changed: Verdict, entry: Entry | None, applies: bool) -> Verdict:
    if entry is None or not game.live:
        return changed
    unnumbered = replace(entry, coup=None) if isinstance(entry, Decision) else entry
    line = f"{log_line(past)} {Say('late' if applies else 'late:owed')} {unnumbered}"
    if isinstance(entry, Ruling) and past.rulings and past.fault and changed.winner:
        line += f" {Result(changed.winner)}"
    return changed._replace(line=line, amended_in=game.number)


def _with_past(game: Game, changed: Verdict) -> Game:
    return game._replace(history=tuple(changed if past.number == changed.number else past for past in game.history))
