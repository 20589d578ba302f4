"""A séance as JSON and as the sheet that is signed. The page and the command both print what is made here."""

from collections.abc import Sequence
from datetime import datetime, tzinfo
from decimal import Decimal
from typing import Literal

from babel import Locale
from babel.dates import format_date

from croupier.config.wordings import TITLES, game_words
from croupier.game.log import amount_text
from croupier.game.play.books import Adjustment, AdjustmentKind
from croupier.game.rules.order import GameName
from croupier.game.text import Language, Text, listed, verbatim
from croupier.game.wording.accounts import money_in_words
from croupier.parts import Part
from croupier.record.overrides import OverrideView, in_words, overrides_in
from croupier.record.seances import Interruption, Seance
from croupier.record.winnings import Winnings

_BLANK = verbatim("")
_NONE = Text("in a list|None")
_NOTE = Text("Printed from the table's journal.")
_NOT_OFFICIAL = Text("This is not the official form.")
_DAMAGED = Text("THE JOURNAL IS DAMAGED, so these figures may lack coups.")
_CLUBS_SIGNATURES = (Text("Croupier"), Text("Host"))
_FRENCH_SIGNATURES = (Text("Croupier"), Text("Chef de table"), Text("Director: write “certifié exact” and sign"))
_ON_A_CROWDED_PAGE = 3
"""Debts, overrides and adjustments: so many of each fit one page together."""
_Lines = list[tuple[Text, Text]]
SectionName = Literal["table", "cognette", "results", "guests", "owed", "overrides", "tips"]


class InterruptionView(Part):
    start: str
    end: str | None
    how: Literal["entered", "inferred"]


class DebtView(Part):
    """What each party is still to gain."""

    coup: int
    cognette: str
    banker: str
    guests: str
    due_back: str


class AdjustmentView(Part):
    coup: int
    kind: AdjustmentKind
    size: str
    """What the cognette gains by it, or would have gained had it not been waived."""
    in_box: str
    """What the box holds because of it, over the calculated cognette."""


class GuestView(Part):
    name: str | None
    seat: int | None
    """His last. It is 0 for all the standing guests, and None for all the money that was entered with no seat."""
    gain: str


class Closing(Part):
    """Times are local, with their offset."""

    table: int | None
    opened: str | None
    closed: str | None
    interruptions: list[InterruptionView]
    croupiers: list[str]
    changeurs: list[str]
    chefs: list[str]
    coups: int
    has_cognette: bool
    """False if only punto banco was played. Such a séance is closed with `counted:0`."""
    calculated: str
    written: str | None
    counted: str | None
    difference: str | None
    carried: str | None
    earlier_counts: list[str]
    tips: str
    owed: list[DebtView]
    undecided: list[int]
    unstaked: list[int]
    adjustments: list[AdjustmentView]
    unexplained: str | None
    overrides: list[OverrideView]
    guests: list[GuestView]


class Line(Part):
    label: str
    value: str
    """Empty where it is left to be written by hand."""


class Section(Part):
    name: SectionName
    heading: str
    lines: list[Line]


class Sheet(Part):
    title: str
    game: str
    sections: list[Section]
    signatures: list[str]
    note: str


def closing(seance: Seance, zone: tzinfo | None = None) -> Closing:
    """With no zone, times are this machine's."""

    def local(time: datetime) -> str:
        return time.astimezone(zone).isoformat(timespec="seconds")

    return Closing(
        table=seance.table,
        opened=local(seance.opened) if seance.opened else None,
        closed=local(seance.closed) if seance.closed else None,
        interruptions=[
            InterruptionView(start=local(start), end=local(end) if end else None, how=how)
            for start, end, how in seance.interruptions
        ],
        croupiers=seance.names("croupier"),
        changeurs=seance.names("changeur"),
        chefs=seance.names("chef"),
        coups=len(seance.coups),
        has_cognette=seance.has_cognette,
        calculated=f"{seance.calculated:.2f}",
        written=local(seance.written) if seance.written else None,
        counted=amount_text(seance.counted),
        difference=amount_text(seance.difference),
        carried=amount_text(seance.carried),
        earlier_counts=[f"{count.amount:.2f}" for count in seance.earlier_counts],
        tips=f"{seance.tips:.2f}",
        owed=[
            DebtView(
                coup=coup,
                cognette=f"{owed.cognette:.2f}",
                banker=f"{owed.banker:.2f}",
                guests=f"{owed.guests:.2f}",
                due_back=f"{due_back:.2f}",
            )
            for coup, owed, due_back in seance.debts
        ],
        undecided=list(seance.undecided),
        unstaked=list(seance.unstaked),
        adjustments=[
            AdjustmentView(coup=coup, kind=kind, size=f"{size:.2f}", in_box=f"{in_box:.2f}")
            for coup, kind, size, in_box in seance.adjustments
        ],
        unexplained=amount_text(seance.unexplained),
        overrides=[
            each.model_copy(update={"time": local(datetime.fromisoformat(each.time)), "answers": []})
            for each in overrides_in(seance.overrides)
        ],
        guests=[GuestView(name=name, seat=seat, gain=f"{gain:.2f}") for name, seat, _, gain in seance.guests],
    )


def sheet(
    seance: Seance, language: Language, zone: tzinfo | None = None, most: int | None = None, *, is_damaged: bool = False
) -> Sheet:
    """A list longer than `most` is cut short and says so, to keep the sheet to one page. Names are never cut."""
    words = _Words(seance, language, zone, most)
    game: GameName = "chemin-de-fer" if seance.has_bank else "punto-banco"

    def say(text: Text) -> str:
        return text.reworded(game_words(game)).say(language)

    def section(name: SectionName, heading: Text, lines: _Lines) -> Section:
        said = [Line(label=say(label), value=say(value)) for label, value in lines]
        return Section(name=name, heading=heading.say(language), lines=said)

    title = Text("Closing of the séance") if seance.closed else Text("Séance not yet closed")
    if seance.has_cognette:
        money = [
            section("cognette", Text("Cognette"), words.cognette()),
            section("owed", Text("Still owed"), words.owed()),
        ]
    else:
        money = [section("results", Text("Results"), words.results())]
    if seance.guests and not seance.is_french:
        money.insert(0, section("guests", Text("Won and lost"), words.guests()))
    note = _NOTE + _NOT_OFFICIAL if seance.is_french else _NOTE
    tips = Text("Tips, which are no part of the cognette") if seance.has_cognette else Text("Tips in all")
    return Sheet(
        title=title.say(language),
        game=TITLES[game],
        sections=[
            section("table", Text("The table"), words.table()),
            *money,
            *([section("overrides", Text("Overrides"), words.overrides())] if seance.overrides else []),
            section("tips", Text("Tips"), [(tips, _sum(seance.tips))]),
        ],
        signatures=[each.say(language) for each in (_FRENCH_SIGNATURES if seance.is_french else _CLUBS_SIGNATURES)],
        note=(_DAMAGED + note if is_damaged else note).say(language),
    )


class _Words:
    def __init__(self, seance: Seance, language: Language, zone: tzinfo | None, most: int | None) -> None:
        self._seance, self._zone, self._most = seance, zone, most
        self._locale = Locale.parse("en-GB" if language == "en" else language, sep="-")

    def table(self) -> _Lines:
        seance, numbers, coups = self._seance, self._seance.coups, _NONE
        if numbers:
            coups = Text("{count} (numbers {first} to {last})", count=len(numbers), first=numbers[0], last=numbers[-1])
        roles = {"croupier": Text("Croupiers"), "changeur": Text("Changeurs"), "chef": Text("Chef de table")}
        staff = {label: ", ".join(seance.names(role)) for role, label in roles.items()}
        # A casino fills in by hand what was not entered. A club may have no such thing.
        return [
            *([(Text("Table number"), verbatim(str(seance.table or "")))] if seance.table or seance.is_french else []),
            (Text("Date"), verbatim(self._date(seance.opened, "full")) if seance.opened else _BLANK),
            (Text("séance|Opened at"), self._clock(seance.opened)),
            (Text("séance|Closed at"), self._clock(seance.closed, dated=True)),
            (Text("Interruptions"), self._list([*map(self._interruption, seance.interruptions)])),
            (Text("Coups"), coups),
            *((label, verbatim(names)) for label, names in staff.items() if names or seance.is_french),
        ]

    def guests(self) -> _Lines:
        """All of them, though the sheet should run to a second page: each is paid by his line."""
        return [(_guest(each), _sum(each.gain, signed=True)) for each in self._seance.guests]

    def cognette(self) -> _Lines:
        seance = self._seance
        calculated = Text("cognette|Calculated")
        if seance.written:
            calculated = Text("Calculated, and written down at {time}", time=self._clock(seance.written))
        earlier = [
            Text("{size} at {time}", size=_sum(count.amount), time=self._clock(count.time))
            for count in seance.earlier_counts
        ]
        carried = Text("Carried to the register: the higher of the two"), _sum(seance.carried)
        return [
            (calculated, _sum(seance.calculated)),
            (Text("cognette|Counted"), _sum(seance.counted)),
            (Text("Difference, counted less calculated"), _sum(seance.difference, signed=True)),
            *([carried] if seance.is_french else []),
            *([(Text("Earlier counts"), self._list(earlier))] if earlier else []),
            *self._adjustments(),
        ]

    def results(self) -> _Lines:
        names = {"player": Text("Player wins"), "banker": Text("Banker wins"), "tie": Text("Tie")}
        counts = [(name, verbatim(str(self._seance.winners.count(winner)))) for winner, name in names.items()]
        return counts + self._undecided()

    def overrides(self) -> _Lines:
        """Where the page has no room for all, those that moved the most are the ones that it gives in full."""
        found = overrides_in(self._seance.overrides)
        if self._most and len(found) > _ON_A_CROWDED_PAGE:
            found.sort(key=lambda each: -abs(Decimal(each.moved.guests)))
        lines = [
            (Text("Coup {coup}, {time}", coup=it.coup, time=self._clock(datetime.fromisoformat(it.time))), in_words(it))
            for it in found[: self._most and _ON_A_CROWDED_PAGE]
        ]
        if others := [verbatim(str(each.coup)) for each in found[len(lines) :]]:
            lines.append((Text("Other coups, in the review"), self._list(others)))
        return lines

    def _adjustments(self) -> _Lines:
        """Their sums, with what is left unexplained, add up to the difference."""
        seance, room = self._seance, self._most and _ON_A_CROWDED_PAGE
        lines = [(_adjustment(each), _sum(each.in_box, signed=True)) for each in seance.adjustments[:room]]
        if others := seance.adjustments[len(lines) :]:
            rest = _sum(sum((each.in_box for each in others), Decimal(0)), signed=True)
            lines.append((Text("Other such coups: {count}", count=len(others)), rest))
        if lines:
            lines.append((Text("Difference that these do not explain"), _sum(seance.unexplained, signed=True)))
        if seance.unstaked:
            numbers = Text("No. {numbers}", numbers=self._list([verbatim(str(coup)) for coup in seance.unstaked]))
            lines.append((Text("Not calculated: Banker's wins with no stakes entered"), numbers))
        return lines

    def owed(self) -> _Lines:
        debts = self._seance.debts
        room = self._most and (_ON_A_CROWDED_PAGE if self._seance.overrides or self._seance.adjustments else self._most)
        lines = [
            (Text("Coup {coup}", coup=coup), money_in_words((owed._replace(state="owed"),), due_back))
            for coup, owed, due_back in debts[:room]
        ]
        if others := [verbatim(str(debt.coup)) for debt in debts[len(lines) :]]:
            lines.append((Text("Other coups, in the ledger"), self._list(others)))
        return lines + self._undecided() or [(Text("Nothing is owed."), _BLANK)]

    def _undecided(self) -> _Lines:
        numbers = [verbatim(str(coup)) for coup in self._seance.undecided]
        return [(Text("Coups with no result"), Text("No. {numbers}", numbers=self._list(numbers)))] if numbers else []

    def _list(self, items: Sequence[Text]) -> Text:
        shown = list(items[: self._most])
        more = [Text("and {count} more", count=len(items) - len(shown))] if len(shown) < len(items) else []
        return listed(shown + more, " · ") if items else _NONE

    def _interruption(self, each: Interruption) -> Text:
        if each.end is None:
            return Text("since {start}", start=self._clock(each.start))
        span = Text("{start} to {end}", start=self._clock(each.start), end=self._clock(each.end))
        return span + Text("(no play recorded)") if each.how == "inferred" else span

    def _date(self, time: datetime, length: str) -> str:
        return format_date(time.astimezone(self._zone), length, self._locale)

    def _clock(self, time: datetime | None, *, dated: bool = False) -> Text:
        """`dated` adds the date where it is not that of the opening."""
        if time is None:
            return _BLANK
        clock, date = f"{time.astimezone(self._zone):%H:%M}", self._date(time, "long")
        is_later = dated and date != self._date(self._seance.opened or time, "long")
        return verbatim(f"{clock}, {date}" if is_later else clock)


def _guest(it: Winnings) -> Text:
    if it.name:
        return verbatim(it.name)
    if not it.seat:
        return Text("Entered with no seat") if it.seat is None else Text("Standing guests")
    return Text("Seat {seat}, who left", seat=it.seat) if it.has_left else Text("Seat {seat}", seat=it.seat)


def _adjustment(it: Adjustment) -> Text:
    coup, size = it.coup, _sum(abs(it.size))
    if it.kind == "due_back":
        return Text("Coup {coup}: {size} is due back, and still in the box", coup=coup, size=size)
    if it.kind == "waived":
        if it.size > 0:
            return Text("Coup {coup}: {size} that was owed to the cognette is waived", coup=coup, size=size)
        return Text("Coup {coup}: {size} that was due back is waived", coup=coup, size=size)
    if it.kind == "corrected":
        change = _sum(it.size, signed=True)
        return Text("Coup {coup}, of an earlier séance: its cognette changes by {size}", coup=coup, size=change)
    if it.size > 0:
        return Text("Coup {coup}, of an earlier séance: {size} paid into the box", coup=coup, size=size)
    return Text("Coup {coup}, of an earlier séance: {size} given back from the box", coup=coup, size=size)


def _sum(size: Decimal | None, *, signed: bool = False) -> Text:
    """Always with its cents, so that a column lines up and nothing can be written after it."""
    if size is None:
        return _BLANK
    sign = "−" if size < 0 else "+" if signed and size else ""
    return Text({"en": "{sign}{size}"}, sign=sign, size=Decimal(f"{abs(size):.2f}"))
