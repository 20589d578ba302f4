"""The class's real tables, up to eight: their cameras, and who is called to each."""

import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from typing import Annotated

from pydantic import Field, TypeAdapter

from croupier.config.settings import check_source
from croupier.game.rules.order import GameName
from croupier.game.text import Refused, Text
from croupier.record.backup import CLASS_TABLES
from croupier.record.journal import JournalError
from croupier.school import exams, reports, roster
from croupier.school.errors import BadInput, SchoolError, StoreError, Unknown
from croupier.school.exercise import Frozen
from croupier.school.school import School
from croupier.school.store import Db
from croupier.school.tables import changes, faults, phones, turns
from croupier.school.tables.equipment import Cameras, Equipment
from croupier.school.tables.phones import Helping, Status, Summons
from croupier.school.tables.planting import Planting
from croupier.school.tables.play import Play
from croupier.school.tables.practical import NOT_CALLED, Practical
from croupier.school.tables.presses import Press, Telling
from croupier.school.tables.stack import StackOrder, stack
from croupier.school.tables.turns import MAX_COUPS, Record, TableTurn
from croupier.school.tables.watching import Watch
from croupier.table.station import Options, Station
from vision.sources.address import cordless_view, is_same_source, safe_name

MAX_TABLES = len(CLASS_TABLES)
TableIndex = Annotated[int, Field(ge=1, le=MAX_TABLES)]
_Id = Annotated[int, Field(ge=1, lt=2**53)]


class Calling(Frozen):
    trainee: _Id
    table: TableIndex | None = Field(None, description="By default the first that is free.")
    accomplice: _Id | None = None
    inspector: _Id | None = None
    plant: Planting | None = Field(None, description="What the accomplice plants. By default any fault, one in three.")
    stack: StackOrder | None = None
    calls: bool = Field(True, description="Whether the trainee's calls are marked too, where there is a camera.")
    coups: Annotated[int, Field(ge=1, le=MAX_COUPS)] = Field(MAX_COUPS, description="It ends after so many are marked.")
    exam: _Id | None = Field(None, description="An open exam in which he still owes coups at a real table.")


_SET_UP = TypeAdapter(list[Cameras])


class _Table(Practical):
    def __init__(self, school: School) -> None:
        super().__init__(school)
        self.opened = ExitStack()
        self.game: GameName | None = None
        """The one that its cameras follow."""


class Floor:
    """Safe to call from any thread. What happens at one table never waits for another."""

    def __init__(
        self, school: School, equipment: Equipment, open_station: Callable[[Options], AbstractContextManager[Station]]
    ) -> None:
        self._school, self._equipment, self._open_station = school, equipment, open_station
        self._arranging = threading.Lock()
        self.set_up = _SET_UP.validate_json(school.store.setting("tables", "[{}]"))
        """Table 1's first."""
        self._tables = {number: _Table(school) for number in range(1, MAX_TABLES + 1)}

    @contextmanager
    def running(self) -> Iterator["Floor"]:
        """Runs every table's cameras. A turn that was left open goes on."""
        with ExitStack() as stack:
            for number, table in self._tables.items():
                stack.callback(table.opened.close)
                if number <= len(self.set_up):
                    turn = self._latest("table_number = ?", number)
                    try:
                        self._start_cameras(
                            number, self.set_up[number - 1], turn.game if turn else self._school.games[0]
                        )
                    except BadInput as error:
                        self._equipment.warn(f"Table {number}: {error}")
            yield self

    def station(self, number: int) -> Station | None:
        watch = self._table(number).watch
        return watch.station if watch else None

    def is_fixed(self, number: int) -> bool:
        return number == 1 and self._equipment.fixes_table_1

    def equip(self, number: int, typed: Cameras) -> None:
        """Gives a table its cameras. The number after the last adds a table."""
        with self._arranging:
            if number > len(self.set_up) + 1:
                raise BadInput(Text("Add table {table} first.", table=len(self.set_up) + 1))
            self._refuse_if_busy(number)
            if self.is_fixed(number):
                raise SchoolError(
                    Text("Table 1 has its cameras from --sabot or --overhead. Start the school without them.")
                )
            cameras = self._checked(number, typed)
            self._start_cameras(number, cameras, self._tables[number].game or self._school.games[0])
            self._keep([*self.set_up[: number - 1], cameras, *self.set_up[number:]])

    def remove(self, number: int) -> None:
        with self._arranging:
            if number == 1 or number != len(self.set_up):
                raise BadInput(Text("Only the last table can be removed, and table 1 stays."))
            self._refuse_if_busy(number)
            self._keep(self.set_up[:-1])
            self._stop_cameras(number)

    def call(self, calling: Calling, game: GameName) -> Status:
        """Begins a turn at this game, or at the exam's. It is refused if the table or any of the people is busy."""
        with self._arranging:
            number = calling.table or self._free_table()
            table = self._table(number)
            self._refuse_if_busy(number)
            with self._school.store.work() as db:
                turn = self._new_turn(db, calling, number, game)
            if table.watch and table.game != turn.game:
                self._start_cameras(number, self.set_up[number - 1], turn.game)
            table.begin(turn)
        return table.status(turn.id)

    def status(self, *, trainee: int | None = None, table: int | None = None, turn: int | None = None) -> Status | None:
        """The latest turn of this trainee, at this table or with this id. With none of them, anybody's."""
        where = "trainee = coalesce(?, trainee) AND table_number = coalesce(?, table_number) AND id = coalesce(?, id)"
        found = self._where(where, trainee, table, turn)
        return found and found[0].status(found[1])

    def finish(self, *, trainee: int | None = None, table: int | None = None) -> None:
        if found := self._where("NOT finished AND (trainee = ? OR table_number = ?)", trainee, table):
            found[0].finish(found[1])

    def press(self, trainee: int, press: Press) -> None:
        if (found := self._where("trainee = ?", trainee)) is None:
            raise SchoolError(NOT_CALLED)
        found[0].press(found[1], press)

    def helping(self, classmate: int) -> Helping | None:
        found = self._where("? IN (accomplice, inspector)", classmate)
        return found and found[0].helping(found[1], classmate)

    def tell(self, classmate: int, told: Telling) -> None:
        if (found := self._where("? IN (accomplice, inspector)", classmate)) is None:
            raise SchoolError(NOT_CALLED)
        found[0].tell(found[1], classmate, told)

    def summons(self, trainee: int) -> Summons | None:
        """Where he is wanted: at a turn that is going on, or at one that has left him a question."""
        turn = self._latest("? IN (trainee, accomplice, inspector)", trainee)
        if turn is None or (role := turn.role_of(trainee)) is None:
            return None
        play = Play(turn.record, self._school.houses[turn.game], self._school.clock())
        if turn.finished and (role == "trainee" or not phones.asked(turn, play, role)):
            return None
        return Summons(table=turn.table_number, role=role, game=turn.game)

    def change_mark(self, id: int, place: int, new: changes.NewMark) -> None:
        if (found := self._where("id = ?", id)) is None:
            raise Unknown
        with found[0].lock, self._school.store.work(durable=True) as db:
            turn = turns.find(db, id)
            changes.change(db, turn, place, new, self._school.houses[turn.game], self._school.clock())

    def _new_turn(self, db: Db, calling: Calling, number: int, game: GameName) -> TableTurn:
        people = [it for it in (calling.trainee, calling.accomplice, calling.inspector) if it]
        if len(set(people)) < len(people):
            raise BadInput(Text("The trainee, the accomplice and the inspector must be different people."))
        for person in people:
            name = roster.find(db, person).name
            if busy := turns.latest(db, "NOT finished AND ? IN (trainee, accomplice, inspector)", person):
                raise SchoolError(
                    Text("{name} is at table {table}. Finish that turn first.", name=name, table=busy.table_number)
                )
        exam = next((it for it in exams.awaiting_table(db, calling.trainee) if it.id == calling.exam), None)
        if calling.exam and exam is None:
            raise SchoolError(Text("He owes no coups at a real table in that exam. Pick another, or none."))
        game = exam.game if exam else game
        record = self._new_record(db, calling, game, has_camera=self._tables[number].watch is not None)
        if exam:
            record.length = exam.table - len(exams.table_marks(db, calling.trainee, exam))
        return TableTurn(
            0,
            number,
            game,
            calling.exam,
            calling.trainee,
            calling.accomplice,
            calling.inspector,
            self._school.clock(),
            False,
            record,
        )

    def _new_record(self, db: Db, calling: Calling, game: GameName, has_camera: bool) -> Record:
        house, planting = self._school.houses[game], None
        if calling.plant and (calling.stack or not calling.accomplice):
            raise BadInput(Text("Faults in a shuffled shoe need an accomplice, and no stacked shoe."))
        # With only a sheet, a fault that comes with no card cannot be timed.
        if calling.exam and not (calling.accomplice or (calling.stack and calling.inspector)):
            raise BadInput(Text("An exam needs an accomplice, or a stacked shoe and an inspector."))
        if not (has_camera or calling.inspector or calling.accomplice or calling.stack):
            raise SchoolError(Text("This table has no camera, so it needs an inspector or an accomplice."))
        if calling.accomplice and not calling.stack:
            terms = calling.plant or Planting.model_validate({})
            wanted = faults.checked(terms.faults, house)
            if terms.weak:
                wanted = faults.weakest(reports.skills_table(db, game, calling.trainee).trainees[0].skills, house)
            planting = terms.model_copy(update={"faults": wanted})
        return Record(
            stack=stack(calling.stack, house) if calling.stack else None,
            planting=planting,
            asks_calls=calling.calls and has_camera,
            has_accomplice=calling.accomplice is not None,
            has_inspector=calling.inspector is not None,
            length=calling.coups,
        )

    def _checked(self, number: int, typed: Cameras) -> Cameras:
        try:
            # The page is shown each source without its password. One that comes back so has not been changed.
            kept = {safe_name(it): it for was in self.set_up[number - 1 : number] for _, it in was if it}
            cameras = Cameras(**{view: kept.get(it) or check_source(it or "") for view, it in typed})
        except Refused as refusal:
            raise BadInput.of(refusal) from None
        others = [source for at, it in enumerate(self.set_up, 1) if at != number for source in (it.sabot, it.overhead)]
        for source, besides in ((cameras.sabot, others), (cameras.overhead, [*others, cameras.sabot])):
            if source and not cordless_view(source) and any(is_same_source(source, other) for other in besides):
                raise BadInput(Text("That camera is in use already. Give each view of each table its own."))
        return cameras

    def _keep(self, set_up: list[Cameras]) -> None:
        with self._school.store.work(durable=True) as db:
            db.execute("UPDATE settings SET value = ? WHERE key = 'tables'", (_SET_UP.dump_json(set_up).decode(),))
        self.set_up = set_up

    def _start_cameras(self, number: int, cameras: Cameras, game: GameName) -> None:
        table = self._tables[number]
        with table.lock:
            try:
                options = self._equipment.options(number, cameras, self._school.houses[game])
                self._stop_cameras(number)
                station = table.opened.enter_context(self._open_station(options)) if options else None
            except Refused as refusal:
                raise BadInput.of(refusal) from None
            except JournalError as error:
                raise StoreError(str(error)) from None
            table.watch, table.game = Watch(station, lambda: self._school.clock()) if station else None, game

    def _stop_cameras(self, number: int) -> None:
        table = self._tables[number]
        with table.lock:
            table.watch = None
            table.opened.close()

    def _table(self, number: int) -> _Table:
        if number > len(self.set_up):
            raise BadInput(Text("There is no table {table}. Add it first.", table=number))
        return self._tables[number]

    def _free_table(self) -> int:
        for number in range(1, len(self.set_up) + 1):
            if not self._where("NOT finished AND table_number = ?", number):
                return number
        raise SchoolError(Text("Every table is in use. Finish a turn, or add a table."))

    def _refuse_if_busy(self, number: int) -> None:
        if self._where("NOT finished AND table_number = ?", number):
            raise SchoolError(Text("Table {table} is in use. Finish its turn first.", table=number))

    def _latest(self, where: str, *values: object) -> TableTurn | None:
        with self._school.store.work() as db:
            return turns.latest(db, where, *values)

    def _where(self, where: str, *values: object) -> tuple[_Table, int] | None:
        """The table and the id of the newest turn that meets a condition in SQL."""
        with self._school.store.work() as db:
            row = db.execute(
                f"SELECT table_number, id FROM practicals WHERE {where} ORDER BY id DESC LIMIT 1", values
            ).fetchone()
        return (self._tables[row[0]], row[1]) if row else None
