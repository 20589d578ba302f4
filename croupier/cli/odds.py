"""`croupier odds`: exact counts and edges."""

import json
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from croupier.cli.failure import fail
from croupier.cli.options import HouseOption, JsonFlag, load_house

if TYPE_CHECKING:
    from croupier.game.money.payouts import Bet

_ROWS: dict[str, "Bet"] = {"banker": "banker", "player": "player", "tie": "tie", "pair": "player_pair"}
_CHOICES = " The Player {}s on 5, and the Banker draws in his choices."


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
    """Count every deal exactly, the Banker drawing in his choices, and give the edge on each bet.

    Example: croupier odds --decks 6 --player-on-5 stand
    """
    from croupier.game.money.payouts import bets, chances, edges
    from croupier.game.rules.odds import odds as count
    from croupier.game.rules.tableau import Duty

    if solve:
        _print_solution(as_json)
        return
    rules = load_house(house)
    decks = (decks or str(rules.decks)).lower()
    if decks != "infinite" and decks not in map(str, range(1, 9)):
        fail(f"--decks {decks}: give a number from 1 to 8, or 'infinite'")
    if player_on_5 is Choice.stand and rules.tableau.player(5) is Duty.DRAW:
        fail(f"--player-on-5 stand: under {rules.name} the Player must draw on 5. Choose another house")
    size = None if decks == "infinite" else int(decks)
    ways = count(rules.tableau, size, player_draws=player_on_5 is Choice.draw)
    wins = chances(ways, size)
    kept = edges(wins, rules)
    rows = {name: bet for name, bet in _ROWS.items() if bet in kept}
    counts = {name: int(wins[bet] * sum(ways)) for name, bet in rows.items()}
    if as_json:
        print(json.dumps(counts | {"edges": {name: float(kept[bet]) for name, bet in rows.items()}}))
        return
    choices = "" if rules.tableau.player(5) is Duty.DRAW else _CHOICES.format(player_on_5)
    print(f"Decks: {decks}.{choices}\n")
    print(f"{'':8}{'six-card sequences':>20}{'chance':>11}{'pays':>10}{'house edge':>12}")
    for name, bet in rows.items():
        pays = f"{bets(rules)[bet]} to 1"
        print(f"{name.title():8}{counts[name]:>20}{float(wins[bet]):>11.4%}{pays:>10}{float(kept[bet]):>12.2%}")
    print(f"\nThe Banker's edge is after a commission of {rules.commission.normalize():f}%.")
    if "pair" in rows:
        print("A pair is punto banco's bet on one hand's first two cards, and goes with any of the three results.")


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
