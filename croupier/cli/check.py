"""`croupier check`: judge a coup log."""

import json
from collections import Counter
from collections.abc import Iterable
from typing import TYPE_CHECKING, Annotated

import typer

from croupier.cli.failure import fail, warn
from croupier.cli.files import name_of, read_lines
from croupier.cli.options import HouseOption, JsonFlag, load_house
from croupier.cli.terminal import harmless

if TYPE_CHECKING:
    from croupier.game.play.state import Verdict
    from croupier.game.rules.cards import Card


def check(
    file: Annotated[str, typer.Argument(metavar="FILE", help="One coup a line, or a CSV; - reads standard input.")],
    house: HouseOption = "standard",
    as_json: JsonFlag = False,
) -> None:
    """Judge a coup log. The status is 1 if a coup is not clean.

    Example: echo "P:6H B:3S P:KD B:KC P:5S" | croupier check -
    """
    from croupier.game import log
    from croupier.game.play.log_line import MAX_LINE
    from croupier.game.text import Refused

    rules, name = load_house(house), name_of(file)
    counts = Counter[str]()
    try:
        for line, verdict in log.check_log(read_lines(file, MAX_LINE), rules, lambda line: warn(f"{name}: {line}")):
            counts[verdict.status] += 1
            print(json.dumps(log.as_json(verdict)) if as_json else harmless(_for_people(line, verdict)))
    except Refused as refusal:
        fail(f"{name}: {refusal}")
    if not counts:
        warn(f"{name} holds no coup")
    elif not as_json:
        kinds = ", ".join(f"{counts[status]} {status}" for status in ("clean", "misdeal", "unresolved"))
        cognette = verdict.settlement.bank.cognette
        money = f" Cognette: {cognette:.2f}." if cognette or verdict.house.order.bank else ""
        print(f"\nCoups: {counts.total()} ({kinds}).{money}")
    raise typer.Exit(1 if counts.total() > counts["clean"] else 0)


def _for_people(line: int, verdict: "Verdict") -> str:
    from croupier.game.log import inferred
    from croupier.game.rules.cards import Hand
    from croupier.game.rules.scores import score

    played, money = verdict.played, verdict.settlement
    text = f"Coup {verdict.number}: {_hands(played.faces(Hand.PLAYER), played.faces(Hand.BANKER), verdict.winner)}"
    if verdict.winner and not (verdict.house.order.bank or verdict.fault):
        pairs = score(played.faces(Hand.PLAYER), played.faces(Hand.BANKER), verdict.winner).pairs
        text += "".join(f" {hand.title()} pair." for hand in Hand if pairs.of(hand))
    text += f" Cognette {money.cognette:.2f}." if money.cognette is not None else ""
    text += f" Bank {money.bank.amount:.2f}." if money.bank.amount is not None else ""
    text += f" The sabot passes; the Banker keeps {money.banker_takes:.2f}." if money.banker_takes is not None else ""
    text += f" Hand inferred for {_listed(cards)}." if (cards := inferred(played)) else ""
    if verdict.fault:
        what = verdict.house.irregularity(verdict.fault)
        text += f"\n  MISDEAL on line {line}, {what.code}: {what.what.en}\n  Remedy: {what.remedy.en}"
        text += f"\n  Basis: {what.basis_text.en}"
    if again := verdict.restored:
        text += f"\n  Restored: {_hands(again.player, again.banker, again.winner)}"
        text += f" Left over: {_listed(again.left_over)}." if again.left_over else ""
    if verdict.status == "unresolved" and not verdict.rulings:
        loose = played.faces(None)
        cause = f"who took {_listed(loose)}? Write P: or B:, or the call" if loose else "a card is unread or missing"
        text += f"\n  Unresolved on line {line}: {cause}."
    return text + "".join(f"\n  Ruled: {ruling}" for ruling in verdict.rulings)


def _hands(player: "tuple[Card, ...]", banker: "tuple[Card, ...]", winner: str | None) -> str:
    from croupier.game.rules.cards import total

    hands = [
        f"{name} {_listed(cards) or 'nothing'}" + ("" if total(cards) is None or not cards else f" = {total(cards)}")
        for name, cards in (("Player", player), ("Banker", banker))
    ]
    outcome = "" if winner is None else " Tie." if winner == "tie" else f" {winner.title()} wins."
    return f"{hands[0]}, {hands[1]}.{outcome}"


def _listed(cards: Iterable[object]) -> str:
    return " ".join(map(str, cards))
