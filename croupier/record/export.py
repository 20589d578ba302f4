"""The journal for other eyes: a coup log and CSV. Sealed cards are left out until they have been opened."""

import csv
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from decimal import Decimal
from typing import NamedTuple, TextIO

from croupier.game.house import settings_of
from croupier.game.log import amount_text, as_json, play_line
from croupier.game.money.bank import NOTHING
from croupier.game.money.bets import Money
from croupier.game.money.postings import summed
from croupier.game.notation.parsing import parse_line
from croupier.game.play.entries import Deal, Flag, Result, Ruling, Say
from croupier.game.play.log_line import OF_THE_SHOE
from croupier.game.play.state import Game
from croupier.game.rules.house import STANDARD
from croupier.game.text import Refused
from croupier.record.faces import SEALED
from croupier.record.journal import Journal
from croupier.record.migrations.whereabouts import Whereabouts
from croupier.record.overrides import overrides_in
from croupier.record.recall import Body, bank_before, has_bank, house_of, postings_of, restated
from croupier.record.rows import Row

OWED = ("owed_cognette", "owed_banker", "owed_guests")
_REPLAYED = ("verdict", "fault", "winner", "staked", "cognette", "bank")
_WHERE = ("croupier", "table", "shoe")
COLUMNS = (
    *("coup", "time", "player", "banker", "verdict", "fault", "winner", "ruling", "ruled_by", "reason"),
    *("staked", "cognette", "cognette_total", "bank", "opened", *OWED, "due_back"),
    *("croupier", "table", "shoe", "overrides", "game"),
)


class Period(NamedTuple):
    """From its start up to, but without, its end. None leaves that side open."""

    start: datetime | None = None
    end: datetime | None = None

    def has(self, time: datetime) -> bool:
        return (self.start is None or self.start <= time) and (self.end is None or time < self.end)


ALWAYS = Period()


def coups(journal: Journal, first: int = 1) -> Iterator[Body]:
    """The supervisor's view of each finished coup. `opened` lists its sealed cards once that is allowed.

    A late ruling changes neither a coup's time nor its place, and counts in the totals of the coups after it.
    """
    unsealed, total = journal.latest("unsealed"), NOTHING
    for row in journal.verdicts(first):
        coup = row.data
        sealed, owed = coup.pop("sealed"), summed(postings_of(coup), "owed")
        total = (NOTHING if begins_session(coup) else total) + Decimal(coup["cognette"] or 0)
        ended = journal.first_verdict(row.coup) or row
        where = coup if ended.seq == row.seq else ended.data
        yield coup | {
            **{key: where[key] for key in _WHERE if key in where},
            "time": ended.time,
            "cognette_total": amount_text(total),
            **{column: amount_text(size if owed else None) for column, size in zip(OWED, owed[:3], strict=True)},
            "opened": [card for card in sealed if is_opened(unsealed, row.coup, card["id"])],
        }


def exported(journal: Journal, period: Period = ALWAYS) -> Iterator[Body]:
    """The coups that ended in that period, each with its overrides, and who dealt it, where and from which shoe."""
    overridden, older = set(journal.overridden()), Whereabouts(journal)
    for coup in coups(journal):
        if period.has(datetime.fromisoformat(coup["time"])):
            number, shown = coup["coup"], {card["id"] for card in coup["cards"] if card["card"] != SEALED}
            shown |= {card["id"] for card in coup["opened"]}
            found = overrides_in(journal.of_coup(number) if number in overridden else (), may_see=shown.__contains__)
            where = {} if "shoe" in coup else older.of(number)
            where["game"] = coup["settings"].get("game", STANDARD.game)
            yield coup | where | {"overrides": [each.model_dump(exclude={"coup", "answers"}) for each in found]}


def begins_session(coup: Body) -> bool:
    return "session" in coup["line"] and Say("session") in parse_line(coup["line"])


def is_opened(unsealed: Row | None, coup: int, card: int) -> bool:
    """A coup can be taken up again after an unsealing, and what is dealt to it then is sealed anew."""
    opening = unsealed.data if unsealed else {"through": 0}
    return bool(coup <= opening["through"] and card < opening.get("next_card", card + 1))


def write_log(journal: Journal, out: TextIO, period: Period = ALWAYS) -> None:
    out.writelines(f"{line}\n" for line in log_lines(exported(journal, period)))


def log_lines(finished: Iterable[Body]) -> Iterator[str]:
    usual = in_force = settings_of(STANDARD)
    game = Game(live=False)
    for coup in finished:
        wanted = usual | coup["settings"]
        if changes := [f"set:{key}={value}" for key, value in wanted.items() if value != in_force[key]]:
            yield " ".join(changes)
            game = game._replace(house=house_of(coup))
        in_force = wanted
        game, line = _replayable(game, coup)
        # Opened cards go in the remark: the coup was judged without them, and must replay so.
        opened = f"; opened: {_opened(coup)}" if coup["opened"] else ""
        rulings = (str(Ruling(**ruling | {"coup": None})) for ruling in coup["rulings"])
        also = "".join(f"; also {ruling}" for ruling in rulings if ruling not in line)
        yield f"{line}  # coup {coup['coup']}, {coup['time']}{_remarks(coup)}{also}{opened}"


def _remarks(coup: Body) -> str:
    """On one line, whatever was typed as a name or a reason."""
    remarks = [f"; {key} {coup[key]}" for key in _WHERE if coup.get(key)]
    remarks += [f"; override at {each['time']}: {each['text']}" for each in coup.get("overrides", ())]
    return " ".join("".join(remarks).splitlines())


def _replayable(game: Game, coup: Body) -> tuple[Game, str]:
    """The coup's line, and the log's game after it.

    A reader carries the bank and the count of the shoe from line to line. Where the table had them otherwise, because
    they were in doubt or an earlier coup has been ruled on since, the line says so.
    """
    taken = None
    for line in _wordings(coup):
        with suppress(Refused):
            after, again = play_line(game, parse_line(line))
            told = again and as_json(again) | {"staked": amount_text(again.settlement.staked)}
            if told and all(told[key] == coup[key] for key in _REPLAYED):
                return after, line
            taken = taken or (after, line)
    return taken or (game, coup["line"])


def _wordings(coup: Body) -> Iterator[str]:
    """The line as it was entered; then with its bank stated; then also with no count, and what the count had found."""
    yield coup["line"]
    entries = restated(coup)
    yield " ".join(map(str, entries))
    first = next(at for at, entry in enumerate(entries) if isinstance(entry, Deal))
    found = [Flag(coup["fault"])] if coup["fault"] in OF_THE_SHOE else []
    yield " ".join(map(str, [*entries[:first], Say("shoe:none"), *found, *entries[first:]]))
    if suite := bank_before(coup).suite:  # In some houses a coup that is dealt meanwhile is free of the tableau.
        yield " ".join(map(str, [Say("bank:none"), Money("bank", None, suite), Say("pass"), *entries[1:]]))
    if coup["winner"] and len(coup["rulings"]) > 1:  # Release 971e107 left out whom a second ruling gave the coup to.
        yield " ".join(map(str, [*entries, Result(coup["winner"])]))


def write_csv(journal: Journal, out: TextIO, period: Period = ALWAYS) -> None:
    out.write("\ufeff")  # Without it Excel reads accents as Windows-1252.
    writer = csv.DictWriter(out, COLUMNS, extrasaction="ignore")
    writer.writeheader()
    for coup in exported(journal, period):
        last = coup["rulings"][-1] if coup["rulings"] else {}
        hands = {hand: " ".join(coup[hand]) for hand in ("player", "banker")}
        names = {"ruled_by": as_text(last.get("by", "")), "reason": as_text(last.get("reason", ""))}
        overrides = " | ".join(f"{each['time']} {each['text']}" for each in coup["overrides"])
        more = {"opened": _opened(coup), "croupier": as_text(coup["croupier"]), "overrides": overrides}
        no_money = {} if has_bank(coup) else dict.fromkeys(("staked", "cognette_total"))
        writer.writerow(coup | hands | names | more | no_money)


def as_text(cell: str) -> str:
    """Keeps a spreadsheet from running what somebody typed as a formula."""
    return "'" + cell if cell.lstrip().startswith(("=", "+", "-", "@")) or cell.startswith(("\t", "\r")) else cell


def _opened(coup: Body) -> str:
    return " ".join(f"{card['hand'] or 'no hand'} {card['card']}," for card in coup["opened"]).rstrip(",")
