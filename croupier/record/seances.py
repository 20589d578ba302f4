"""Each séance's record, read from the journal's end backwards, so that tonight's costs no more in an old journal.

A séance ends at `counted:`, or uncounted at the next `session`. Its figures come from the rows up to that entry, so
nothing that is ruled later can change a sheet that has been signed. A second count with no play or tip since the first
is a recount of the same séance.
"""

from collections.abc import Iterator
from datetime import datetime, timedelta
from decimal import Decimal
from itertools import takewhile
from typing import Literal, NamedTuple

from croupier.game.money.bank import NOTHING
from croupier.game.money.postings import summed
from croupier.game.notation.parsing import parse_entry
from croupier.game.play.books import Adjustment, Debt, debts, still_in_the_box
from croupier.game.play.entries import PEDAL, REOPEN, UNDO, Entry, Relief, Staff, Sum, TableNumber, Unseal
from croupier.game.play.seance import CALCULATED, PAUSE, RESUME, SESSION, is_count, is_play
from croupier.game.play.state import Game, verdict
from croupier.game.rules.cards import Winner
from croupier.record.journal import Journal
from croupier.record.recall import Body, bank_before, has_bank, house_of, is_void, postings_of
from croupier.record.rows import Row
from croupier.record.stored import revived, verdict_body
from croupier.record.winnings import Winnings, winnings

LONGEST_LULL = timedelta(minutes=20)
"""A longer time with no card and no bet is listed as an interruption. It leaves room to shuffle a new shoe."""


class Interruption(NamedTuple):
    start: datetime
    end: datetime | None
    how: Literal["entered", "inferred"]


class Count(NamedTuple):
    time: datetime
    amount: Decimal


class Seance(NamedTuple):
    table: int | None = None
    opened: datetime | None = None
    closed: datetime | None = None
    interruptions: tuple[Interruption, ...] = ()
    staff: tuple[Staff, ...] = ()
    coups: tuple[int, ...] = ()
    calculated: Decimal = NOTHING
    written: datetime | None = None
    """When the calculated cognette was written down, unless a coup has been played or changed since."""
    counted: Decimal | None = None
    earlier_counts: tuple[Count, ...] = ()
    """Those that were undone or counted again."""
    tips: Decimal = NOTHING
    debts: tuple[Debt, ...] = ()
    undecided: tuple[int, ...] = ()
    """Coups with no result that were not voided, so that their cognette is not in the calculated one."""
    unstaked: tuple[int, ...] = ()
    """Banker's wins whose stakes were never entered. Their cognette is not in it either."""
    adjustments: tuple[Adjustment, ...] = ()
    overrides: tuple[Row, ...] = ()
    winners: tuple[Winner, ...] = ()
    has_bank: bool = True
    """False if only punto banco was played."""
    guests: tuple[Winnings, ...] = ()
    is_french: bool = False
    """The house keeps the sheet that French law asks for, and not a club's."""

    @property
    def has_cognette(self) -> bool:
        """Whether there is a box to count, or money about one to report."""
        return self.has_bank or bool(self.counted or self.debts or self.adjustments)

    @property
    def difference(self) -> Decimal | None:
        return None if self.counted is None else self.counted - self.calculated

    @property
    def unexplained(self) -> Decimal | None:
        """What is left of the difference after the adjustments."""
        return None if self.difference is None else self.difference - sum(each.in_box for each in self.adjustments)

    @property
    def carried(self) -> Decimal | None:
        """What goes to the register."""
        return None if self.counted is None else max(self.counted, self.calculated)

    @property
    def is_empty(self) -> bool:
        return not (self.coups or self.tips or self.counted is not None)

    def names(self, role: str) -> list[str]:
        return [each.by for each in self.staff if each.role == role]


class _Step(NamedTuple):
    """An entry, and the verdicts that it brought about; or an override, with no entry."""

    entry: Entry | None
    time: datetime
    coup: int
    body: Body
    verdicts: dict[int, Body | None]
    undone: bool
    override: Row | None = None

    @property
    def ends_a_seance(self) -> bool:
        return not self.undone and (self.entry == SESSION or is_count(self.entry))

    @property
    def begins_a_seance(self) -> bool:
        """If none is open."""
        is_tip = isinstance(self.entry, Sum) and not is_count(self.entry)
        return not self.undone and (is_tip or is_play(self.entry))


class _Stretch(NamedTuple):
    before: _Step | None
    """The entry that ended the séance before."""
    steps: list[_Step]
    earlier: tuple[_Step, ...] = ()
    """What was done between that closing and this séance. Its money and its overrides go on this sheet."""


def seances(journal: Journal, game: Game) -> Iterator[Seance]:
    """The latest first. `game` has the last word on the coup in hand. A table that has never played has one, empty."""
    later: _Stretch | None = None
    for stretch in _stretches(journal):
        if any(step.begins_a_seance or (step.ends_a_seance and is_count(step.entry)) for step in stretch.steps):
            if later:
                after_closing = stretch.steps[len(_until_closed(stretch.steps)) :]
                yield _record(later._replace(earlier=(*after_closing, *later.earlier)), game)
            later = stretch
        elif later:  # Nothing was played, so whoever was named was named for the séance after it.
            named = [step for step in stretch.steps if isinstance(step.entry, Staff)]
            later = later._replace(steps=named + later.steps, earlier=(*stretch.steps, *later.earlier))
        elif stretch.before is None or stretch.before.entry == SESSION:
            later = stretch
    if later:
        yield _record(later, game)


def _stretches(journal: Journal) -> Iterator[_Stretch]:
    """The entries between one closing and the next, the latest stretch first."""
    steps: list[_Step] = []
    has_begun = is_counted = False
    for step in _backwards(journal):
        was_recounted = is_counted and is_count(step.entry) and not has_begun
        if step.ends_a_seance and not was_recounted:
            yield _Stretch(step, steps[::-1])
            steps, has_begun, is_counted = [], False, is_count(step.entry)
        has_begun = has_begun or step.begins_a_seance
        steps.append(step)
    yield _Stretch(None, steps[::-1])


def _backwards(journal: Journal) -> Iterator[_Step]:
    """Going backwards, each `undo` is met before the entry that it took back."""
    undos = 0
    verdicts: dict[int, Body | None] = {}
    for row in journal.rows_backwards():
        if row.kind == "verdict":
            verdicts.setdefault(row.coup, row.data)
        elif row.kind == "override":
            yield _Step(None, datetime.fromisoformat(row.time), row.coup, {}, {}, False, row)
        elif row.kind == "entry":
            entry = parse_entry((body := row.data)["entry"])
            is_undo = entry in (UNDO, REOPEN)
            undone = undos > 0 and not (is_undo or isinstance(entry, Unseal) or entry == PEDAL)
            undos += body.get("undone", is_undo) - undone
            yield _Step(entry, datetime.fromisoformat(body.get("made", row.time)), row.coup, body, verdicts, undone)
            verdicts = {}


def _until_closed(steps: list[_Step]) -> list[_Step]:
    return steps[: next((at + 1 for at, step in enumerate(steps) if step.ends_a_seance), None)]


def _record(stretch: _Stretch, game: Game) -> Seance:
    before, steps, earlier = stretch
    standing = [step for step in steps if not step.undone]
    closer = next((step for step in standing if step.ends_a_seance), None)
    verdicts, written = _verdicts(steps, closer)
    if not closer and game.coup.cards and (in_hand := verdict(game)).winner:
        verdicts[game.number] = verdict_body(in_hand)
    first_coup = before.coup if before else 1
    own = {number: body for number, body in sorted(verdicts.items()) if number >= first_coup}
    all_told = [step for step in (*earlier, *_until_closed(steps)) if not step.undone]
    counts = [Count(step.time, step.entry.amount) for step in steps if is_count(step.entry)]
    counted = next((Count(step.time, step.entry.amount) for step in standing[::-1] if is_count(step.entry)), None)
    if counted:
        counts.remove(counted)
    opening = [before] if before and before.entry == SESSION else []
    opening += [step for step in standing if step.begins_a_seance or step is closer][:1]
    return Seance(
        table=_table(standing) if closer else game.table,
        opened=opening[0].time if opening else None,
        closed=closer.time if closer else None,
        interruptions=tuple(_interruptions(opening[0], standing, closer)) if opening else (),
        staff=_staff(standing),
        coups=tuple(own),
        calculated=sum((Decimal(body["cognette"] or 0) for body in own.values()), NOTHING),
        written=written,
        counted=counted.amount if counted else None,
        earlier_counts=tuple(counts),
        tips=_tips(standing),
        debts=_debts(closer, verdicts) if closer else debts(game),
        undecided=tuple(number for number, body in own.items() if not body["winner"] and not is_void(body)),
        unstaked=tuple(number for number, body in own.items() if _lacks_stakes(body)),
        adjustments=(
            *(revived(Adjustment, step.body["adjustment"]) for step in all_told if "adjustment" in step.body),
            *(_in_box(closer) if closer else still_in_the_box(game, first_coup)),
        ),
        overrides=tuple(step.override for step in all_told if step.override),
        winners=tuple(body["winner"] for body in own.values() if body["winner"]),
        guests=winnings(before.body.get("guests", ()) if before else (), _by_coup(standing, closer), own),
        is_french=(game.next_house or game.house).closing_sheet == "france",
        has_bank=any(map(has_bank, own.values())) if own else game.house.order.bank,
    )


def _verdicts(steps: list[_Step], closer: _Step | None) -> tuple[dict[int, Body], datetime | None]:
    """The last word on each coup by the closing, and when the calculated cognette was written down."""
    verdicts: dict[int, Body | None] = {}
    written = None
    for step in steps:
        verdicts |= step.verdicts
        if step.entry == CALCULATED and not step.undone:
            written = step.time
        elif step.verdicts or (is_play(step.entry) and not step.undone):
            written = None
        if step is closer:
            break
    return {number: body for number, body in verdicts.items() if body}, written


def _by_coup(steps: list[_Step], closer: _Step | None) -> Iterator[tuple[int, Entry | None]]:
    """Each entry up to the closing, with the coup that it was for."""
    for step in takewhile(lambda step: step is not closer, steps):
        yield step.body.get("about", step.coup), step.entry


def _table(steps: list[_Step]) -> int | None:
    for step in reversed(steps):
        if isinstance(step.entry, TableNumber):
            return step.entry.number
        if "table" in step.body:
            return int(step.body["table"])
    return None


def _interruptions(opening: _Step, steps: list[_Step], closer: _Step | None) -> Iterator[Interruption]:
    """What came first goes by the journal's order, since the clock may have been set back."""
    last, paused = opening.time, None
    for step in steps[next((at for at, step in enumerate(steps) if step is opening), 0) :]:
        if step.entry == PAUSE:
            paused = paused or step.time
        elif is_play(step.entry) or (paused and step.entry == RESUME) or step is closer:
            if paused:
                yield Interruption(paused, step.time, "entered")
            elif step.time - last > LONGEST_LULL and step is not closer:
                yield Interruption(last, step.time, "inferred")
            last, paused = step.time, None
        if step is closer:
            return
    if paused:
        yield Interruption(paused, None, "entered")


def _staff(steps: list[_Step]) -> tuple[Staff, ...]:
    """Whoever was named, relieved the table or dealt at it, unless he was struck off."""
    named: dict[Staff, None] = {}
    struck_off: set[str] = set()
    for step in steps:
        match step.entry:
            case Staff("none", name):
                named = {each: None for each in named if each.by != name.strip()}
                struck_off.add(name.strip())
            case Staff(role, name):
                named[Staff(role, name.strip())] = None
            case Relief(name):
                named[Staff("croupier", name.strip())] = None
            case entry if is_play(entry) and (name := step.body.get("croupier", "").strip()) and name not in struck_off:
                named[Staff("croupier", name)] = None
    return tuple(named)


def _tips(steps: list[_Step]) -> Decimal:
    total = NOTHING
    for step in steps:
        match step.entry:
            case Sum("tip", amount):
                total += amount
            case Sum("tips", amount):
                total = amount
    return total


def _debts(closer: _Step, verdicts: dict[int, Body]) -> tuple[Debt, ...]:
    """As they stood at the closing. Earlier releases stored none, and listed only those made in that séance."""
    if "debts" in closer.body:
        return tuple(revived(Debt, each) for each in closer.body["debts"])
    made = (
        Debt(number, summed(postings_of(body), "owed"), Decimal(body.get("due_back") or NOTHING))
        for number, body in sorted(verdicts.items())
    )
    return tuple(debt for debt in made if debt.owed or debt.due_back)


def _in_box(closer: _Step) -> list[Adjustment]:
    return [revived(Adjustment, each) for each in closer.body.get("in_box", ())]


def _lacks_stakes(body: Body) -> bool:
    is_unstaked = body["winner"] == "banker" and has_bank(body) and not Decimal(body["staked"])
    return is_unstaked and bank_before(body).stated is None and house_of(body).commission > 0
