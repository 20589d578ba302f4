"""`croupier odds`: exact counts and edges."""

import json
from enum import StrEnum
from fractions import Fraction
from typing import Annotated

import typer

from croupier.cli.failure import fail
from croupier.cli.options import HouseOption, JsonFlag, load_house


class Choice(StrEnum):
    draw = "draw"
    stand = "stand"


def odds(
    decks: Annotated[
        str | None, typer.Option(metavar="N", help="1 to 8, or 'infinite'. [default: the house's]")
    ] = None,
    player_on_5: Annotated[Choice, typer.Option("--player-on-5", help="What the Player does.")] = Choice.draw,
    solve: Annotated[bool, typer.Option("--solve", help="Solve the game where the Banker draws as he likes.")] = False,
    house: HouseOption = "standard",
    as_json: JsonFlag = False,
) -> None:
    """Count every deal exactly, the Banker drawing in his choices.

    Example: croupier odds --decks 6 --player-on-5 stand
    """
    from croupier.game.rules.odds import odds as count

    if solve:
        _print_solution(as_json)
        return
    rules = load_house(house)
    decks = (decks or str(rules.decks)).lower()
    if decks != "infinite" and decks not in map(str, range(1, 9)):
        fail(f"--decks {decks}: give a number from 1 to 8, or 'infinite'")
    if player_on_5 is Choice.stand and rules.choices == "draw":
        fail(f"--player-on-5 stand: under {rules.name} the Player must draw on 5. Choose another house")
    ways = count(rules.tableau, None if decks == "infinite" else int(decks), player_draws=player_on_5 is Choice.draw)
    if as_json:
        print(json.dumps(ways._asdict()))
        return
    edges = ways.edges(Fraction(rules.commission) / 100)
    print(f"Decks: {decks}. The Player {player_on_5}s on 5, and the Banker draws in his choices.\n")
    print(f"{'':8}{'six-card sequences':>20}{'chance':>11}{'house edge':>12}")
    for bet, number in ways._asdict().items():
        print(f"{bet.title():8}{number:>20}{float(ways.chance(number)):>11.4%}{float(edges[bet]):>12.2%}")
    print(f"\nThe Banker's edge is after a commission of {rules.commission.normalize():f}%; a tie pays 8 to 1.")


def _print_solution(as_json: bool) -> None:
    from croupier.game.rules.odds import solve
    from croupier.game.rules.tableau import Tableau

    mix = solve(Tableau())
    if as_json:
        print(json.dumps(mix._asdict(), default=str))
        return
    against = "after the Player stood" if mix.banker_third is None else f"against a {mix.banker_third}"
    print("If the Banker may draw as he likes, and cards are dealt with replacement (Kemeny and Snell, 1957):")
    print(f"  the Player draws on 5 with probability {mix.player_draws};")
    print(f"  the Banker draws on {mix.banker_total} {against} with probability {mix.banker_draws};")
    print(f"  the value to the Player is {mix.value} ({float(mix.value):.4%}).")
    print("This is not advice for a table where the tableau binds: there, always drawing on 5 is best.")
