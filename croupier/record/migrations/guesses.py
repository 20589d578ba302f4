"""Rules 2 kept their guesses about slips as fields of a coup. Rules 3 keep the cards and presses, in a window.

Both functions take and give plain data. The window needs only what is still in doubt, since a coup whose cards are not
in it is taken as it stands.
"""

from typing import Any

Data = dict[str, Any]

_GUESSES = (
    *("end_was_late", "adrift", "cut_short", "pressed_at", "unheeded", "lost_presses", "pedals_before_call"),
    *("word_before_showing", "carte_came_late", "call_in_doubt"),
)
_DEAL = 4
_END, _PEDAL = {"what": "end", "sure": True}, {"what": "next"}


def coup_without_guesses(coup: Data) -> Data:
    facts = {name: value for name, value in coup.items() if name not in _GUESSES}
    end_in_doubt, miscounted = coup["cut_short"] and coup["ended"], coup["miscounted"] or coup["adrift"]
    return facts | {"end_in_doubt": end_in_doubt, "miscounted": miscounted}


def game_with_window(game: Data, guesses: Data) -> Data:
    """`guesses` is the coup in hand as rules 2 had it."""
    coup, strays = game["coup"], game["strays"]
    # Each held press came just before the card whose id it keeps.
    later = [(held["before"] - 0.5, _press(held["press"])) for held in game["held"]]
    window = [each for _, each in sorted(later + [(it["id"], _card(it)) for it in strays], key=lambda it: it[0])]
    game = {name: value for name, value in game.items() if name != "held"}
    if not strays or any(dealt["id"] < strays[0]["id"] for dealt in coup["cards"]):
        return game | {"window": _unplaced_presses(guesses) + window}
    if coup["cards"] and not guesses["adrift"]:  # Each card of the deal was seen to reach its hand.
        return game | {"coup": coup | {"burnt": coup["burnt"] + strays}, "strays": []}
    # The strays may be this deal's first cards, so all of it waits with them.
    cards = [dealt | {"hand": None} if dealt["placed"] == "inferred" else dealt for dealt in coup["cards"]]
    presses = [{"what": coup["call"]}] * bool(coup["call"]) + [_press({"hand": hand}) for hand in coup["shown"]]
    window += [_END, *map(_card, cards[:_DEAL]), *presses, *map(_card, cards[_DEAL:]), *[_END] * coup["ended"]]
    empty: Data = {
        "cards": [],
        "call": None,
        "shown": [],
        **dict.fromkeys(("ended", "end_in_doubt", "miscounted"), False),
    }
    return game | {"coup": coup | empty, "strays": strays + cards, "window": window}


def _unplaced_presses(guesses: Data) -> list[Data]:
    """The presses that had changed nothing yet."""
    word = [{"what": guesses["word_before_showing"]}] * bool(guesses["word_before_showing"])
    is_unheeded = guesses["unheeded"] and guesses["pressed_at"] == len(guesses["cards"])
    return [] if guesses["ended"] else word + [_PEDAL] * (is_unheeded + guesses["cut_short"])


def _card(dealt: Data) -> Data:
    return {"what": "card", "card": dealt["id"]}


def _press(press: Data) -> Data:
    return {"what": press.get("word") or f"show:{press['hand'][0].upper()}"}
