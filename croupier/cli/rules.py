"""`croupier rules`: the rules in force, read from the tables that the referee uses."""

import json
from decimal import Decimal

from croupier.cli.options import HouseOption, JsonFlag, load_house
from croupier.cli.terminal import harmless


def rules(house: HouseOption = "standard", as_json: JsonFlag = False) -> None:
    """Print the tableau, the settings, the limits, the remedies and the calls of a house.

    Example: croupier rules --house france
    """
    from croupier.game.house import LIMITS, settings_of
    from croupier.game.text import Text
    from croupier.locales.source import calls

    chosen = load_house(house)
    thirds = {"stood": None} | {str(value): value for value in range(10)}
    player = {total: chosen.tableau.player(total) for total in range(8)}
    banker = {total: {n: chosen.tableau.banker(total, third) for n, third in thirds.items()} for total in range(8)}
    remedies = {
        code: {"remedy": chosen.irregularity(code).remedy.en, "basis": chosen.irregularity(code).basis_text.en}
        for code in chosen.faults
    }
    settings = settings_of(chosen)
    limits = {key: _amounts(getattr(chosen, key)) for key in LIMITS}
    said = {call: Text(call).reworded(chosen.calls).en for call in calls()}
    if as_json:
        whole = {"house": chosen.name, "settings": settings, "player": player, "banker": banker, "remedies": remedies}
        print(json.dumps(whole | {"limits": limits, "calls": said}))
        return
    print(f"House: {harmless(chosen.name)}\n\nWith 8 or 9 on two cards in either hand, nobody draws.\n")
    print(_row("Player has", *player) + "\n" + _row("", *player.values()))
    print(f"\n{'':12}the Player's third card\n" + _row("Banker has", *thirds))
    for total, duties in banker.items():
        print(_row(total, *duties.values()))
    print("\nSettings")
    for key, value in settings.items():
        print(f"  {key:24}{value}")
    print("\nLimits and plaques")
    for key, amounts in limits.items():
        print(f"  {key:24}{' '.join(amounts) if isinstance(amounts, list) else amounts or 'none'}")
    print("\nRemedies")
    for code, words in remedies.items():
        print(harmless(f"  {code:24}{words['remedy']}\n  {'':24}Basis: {words['basis']}"))
    print("\nCalls, which a house may reword")
    reworded = dict(chosen.calls)
    for call, own in said.items():
        print(f"  {call}" + (f"  ->  {harmless(own)}" if own != call else ""))
        if wording := reworded.get(call):
            for language, theirs in wording.wordings().items():
                if theirs not in (own, Text(call).say(language)):
                    print(f"    {language}  ->  {harmless(theirs)}")


def _amounts(limit: Decimal | tuple[Decimal, ...] | None) -> str | list[str] | None:
    if isinstance(limit, tuple):
        return [f"{plaque:.2f}" for plaque in limit]
    return None if limit is None else f"{limit:.2f}"


def _row(title: object, *cells: object) -> str:
    return (f"{title!s:12}" + "".join(f"{cell!s:7}" for cell in cells)).rstrip()
