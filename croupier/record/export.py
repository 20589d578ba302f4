"""The journal for other eyes: a coup log and CSV. Sealed cards are left out until they have been opened."""

import csv
from collections.abc import Iterator
from typing import Any, TextIO

from croupier.game.house import STANDARD, settings_of
from croupier.record.journal import Journal, Row

COLUMNS = (
    *("coup", "time", "player", "banker", "verdict", "fault", "winner", "ruling", "ruled_by", "reason"),
    *("staked", "cognette", "cognette_total", "bank", "opened"),
)


def coups(journal: Journal, first: int = 1) -> Iterator[dict[str, Any]]:
    """The supervisor's view of each finished coup. `opened` lists its sealed cards once that is allowed."""
    unsealed = journal.latest("unsealed")
    for row in journal.verdicts(first):
        coup = row.data
        sealed = coup.pop("sealed")
        yield coup | {
            "time": row.time,
            "opened": [card for card in sealed if is_opened(unsealed, row.coup, card["id"])],
        }


def is_opened(unsealed: Row | None, coup: int, card: int) -> bool:
    """A coup can be taken up again after an unsealing, and what is dealt to it then is sealed anew."""
    opening = unsealed.data if unsealed else {"through": 0}
    return bool(coup <= opening["through"] and card < opening.get("next_card", card + 1))


def write_log(journal: Journal, out: TextIO) -> None:
    usual = in_force = settings_of(STANDARD)
    for coup in coups(journal):
        wanted = usual | coup["settings"]
        if changes := [f"set:{key}={value}" for key, value in wanted.items() if value != in_force[key]]:
            print(*changes, file=out)
        in_force = wanted
        # Opened cards go in the remark: the coup was judged without them, and must replay so.
        opened = f"; opened: {_opened(coup)}" if coup["opened"] else ""
        print(f"{coup['line']}  # coup {coup['coup']}, {coup['time']}{opened}", file=out)


def write_csv(journal: Journal, out: TextIO) -> None:
    out.write("\ufeff")  # Without it Excel reads accents as Windows-1252.
    writer = csv.DictWriter(out, COLUMNS, extrasaction="ignore")
    writer.writeheader()
    for coup in coups(journal):
        last = coup["rulings"][-1] if coup["rulings"] else {}
        hands = {hand: " ".join(coup[hand]) for hand in ("player", "banker")}
        names = {"ruled_by": as_text(last.get("by", "")), "reason": as_text(last.get("reason", ""))}
        writer.writerow(coup | hands | names | {"opened": _opened(coup)})


def as_text(cell: str) -> str:
    """Keeps a spreadsheet from running what somebody typed as a formula."""
    return "'" + cell if cell.lstrip().startswith(("=", "+", "-", "@")) or cell.startswith(("\t", "\r")) else cell


def _opened(coup: dict[str, Any]) -> str:
    return " ".join(f"{card['hand'] or 'no hand'} {card['card']}," for card in coup["opened"]).rstrip(",")
