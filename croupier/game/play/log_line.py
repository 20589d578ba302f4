"""The line of a coup log that reads back to a given verdict. A late ruling is added to it, so play keeps it."""

from dataclasses import replace

from croupier.game.play.entries import Deal, Entry, Face, Flag, Missed, Result, Say
from croupier.game.play.state import Verdict
from croupier.game.rules.coup import Dealt
from croupier.game.rules.referee import judge

MAX_LINE = 100_000
"""Room for the export of a coup with as many bets, cards and rulings as a table takes."""
OF_THE_SHOE = ("foreign_card", "dealt_after_stop_card", "shoe_exhausted")


def log_line(closing: Verdict) -> str:
    """The line that `check_log` reads back to the same verdict. A card that was never shown is written XX."""
    if closing.line is not None:
        return closing.line
    played, final = closing.played, closing.final
    numbers = {dealt.id: number for number, dealt in enumerate(played.cards, 1)}
    marks: list[tuple[float, object]] = [(at - 0.5, text) for at, text in closing.trail]
    marks += [(at, _deal(dealt)) for at, dealt in enumerate(played.cards)]
    flags = (fault for fault in played.flagged() if fault.at)  # A reader finds an early first card by itself.
    marks += [(fault.at + 0.1, Flag(fault.code, numbers.get(fault.card or 0))) for fault in flags]
    marks += [(3.5, played.call)] if played.call else []
    if closing.rulings and closing.fault in OF_THE_SHOE and not played.flags:
        # A new shoe may have been entered after the ruling, so the count alone need not show the fault again.
        marks.append((0.1, Flag(closing.fault)))
    words = [word for _, word in sorted(marks, key=lambda mark: mark[0])]
    words += [Face("saw", numbers[dealt.id], dealt.seen) for dealt in played.cards if dealt.seen]
    words += [Deal(dealt.card, "burn") for dealt in final.burnt if dealt.id not in numbers]
    rulings = closing.rulings
    if played.unsure or _cards_would_mislead(closing):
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


def _cards_would_mislead(closing: Verdict) -> bool:
    """Whether a reader would judge by the cards a coup that was voided unfinished, or has a result by hand."""
    if closing.fault or not (closing.rulings or closing.played.declared):
        return False
    by_cards = judge(closing.played._replace(declared=None), closing.house.tableau)
    return not by_cards.winner if closing.rulings else bool(by_cards.winner or by_cards.fault)


def _outcome(closing: Verdict) -> list[Entry]:
    """Play after a ruling may have had corrections and rulings of its own, so how it came out is written down."""
    if closing.final.voided:
        return [replace(closing.rulings[-1], action="void", coup=None)] if len(closing.rulings) > 1 else []
    return [Result(closing.winner) if closing.winner else Missed()]


def _deal(dealt: Dealt) -> Deal:
    return Deal(dealt.card, dealt.hand or "?")
