"""/api/drills/audition: the trainee runs the table. The instructor's side is under /api/class/auditions."""

from typing import Annotated

from fastapi import APIRouter
from pydantic import BaseModel, Field

from croupier.game.rules.order import GameName
from croupier.school import exams
from croupier.school.audition import results, sittings
from croupier.school.audition.results import AuditionResult
from croupier.school.audition.running import Kind
from croupier.school.audition.script import AuditionTerms
from croupier.school.audition.sittings import AuditionView, Checklist
from croupier.school.audition.writing import write
from croupier.school.course import progress
from croupier.school.school import refuse_unless_open
from croupier.web.common.app import Spoken
from croupier.web.school.access import INSTRUCTOR_ONLY, Id, Me, Milliseconds, Played, Room

router = APIRouter(prefix="/api", tags=["audition"])


class Beginning(AuditionTerms):
    exam: Annotated[int, Field(ge=1, lt=2**53)] | None = Field(
        None, description="Begins or goes on with this exam's audition, on the exam's own terms."
    )
    game: GameName | None = Field(None, description="By default, the game that the request names.")


class Acting(BaseModel):
    turn: Annotated[int, Field(ge=0)] = Field(description="From the last reply. Any other number changes nothing.")
    kind: Kind
    value: Annotated[str, Field(max_length=60)] = ""
    ms: Milliseconds = Field(None, description="Since the page showed the last reply; for coups an hour.")


@router.post("/drills/audition")
def begin_an_audition(room: Room, me: Me, house: Played, body: Beginning | None = None) -> AuditionView:
    """The trainee becomes the croupier for a run of coups. One seed gives the same coups to everybody.

    Play it with `POST /api/drills/audition/{audition}/act` until `stage` is `done`, then get its `/result`.
    To set one as an exam, give `audition` to `POST /api/exams`.
    """
    school, terms = room.school, body or Beginning.model_validate({})
    script = (
        None
        if terms.exam
        else write(AuditionTerms.model_validate(dict(terms)), school.houses[terms.game or house.game])
    )
    with school.store.work(durable=True) as db:
        refuse_unless_open(db, me.id, terms.exam)
        if terms.exam and (begun := sittings.latest(db, me.id, terms.exam)):
            return sittings.view(sittings.load(db, begun))
        if script is None:
            paper = exams.find(db, terms.exam or 0)
            progress.refuse_a_later_gate(db, me.id, paper, school.houses[paper.game])
            script = exams.script_of(db, paper.id)
        return sittings.view(sittings.begin(db, me.id, terms.exam, script, school.clock()))


@router.get("/drills/audition")
def my_latest_audition(room: Room, me: Me, house: Played) -> AuditionView | None:
    """His latest practice audition, finished or not."""
    with room.school.store.work() as db:
        latest = sittings.latest(db, me.id, None, house.game)
        return sittings.view(sittings.load(db, latest)) if latest else None


@router.get("/drills/audition/{audition}")
def my_audition(room: Room, me: Me, audition: Id) -> AuditionView:
    with room.school.store.work() as db:
        return sittings.view(sittings.load(db, audition, me.id))


@router.post("/drills/audition/{audition}/act")
def act(room: Room, me: Me, audition: Id, body: Acting, language: Spoken) -> AuditionView:
    """Makes one call, stops play, or lets one beat go by. Nothing says which is due: read the table in `frames`.

    | `kind` | `value` | Due |
    |---|---|---|
    | `wait` | | while the guests play. A page sends it every `pace_ms` |
    | `bank` | the amount of `stakes.bank`, as `1950.00` | as each coup begins |
    | `hand` | a seat; 0 is a standing guest | once bets are down: whose banco it is, or who holds the cards |
    | `limit` | `SEAT=AMOUNT` | once bets are down, if they exceed the bank: the one that is cut, and what of it plays |
    | `close` | | once bets are down. These three come in any order |
    | `draw` | `natural`, or `player` for the card that he asked for | once the Banker has shown his two cards |
    | `draw` | `draw`, `stand` or `choose`, for the Banker | once the Player has stood or had his card |
    | `points` | the Player's total and the Banker's, as `7-5` | once both hands are shown and nobody draws |
    | `cognette` | the amount to take from `stakes.won` | after the Banker wins, if the house takes a commission |
    | `sabot` | a seat | after the Banker loses or passes |
    | `stop` | | within four beats of a misdeal. The coup goes on once it is mended |
    | `fault`, `remedy` | one of `options` | at the `stage` of that name |

    The inspector puts right a wrong call, and himself makes one that has not come after 10 seconds of beats (a draw) or
    45 (any other). A call that the table bears out costs nothing, early or repeated, and counts when it falls due.
    Any other that is not due costs the coup's mark for the order of play.

    Punto banco has `wait`, `close`, `draw`, `points`, `stop`, `fault` and `remedy`, and these:

    | `kind` | `value` | Due |
    |---|---|---|
    | `draw` | `player` or `player_stands` | once both hands are shown, with no natural |
    | `take` | a seat | after the points, for each of `stakes.wagers` that has lost |
    | `pay` | `SEAT=AMOUNT`, without the stake | after those, for each that has won |
    """
    now = room.school.clock()
    with room.school.store.work(durable=body.kind != "wait") as db:
        sitting = sittings.load(db, audition, me.id)
        if body.turn == sitting.run.turn and sitting.run.stage != "done":
            refuse_unless_open(db, me.id, sitting.exam)
            if sittings.act(db, sitting, body.kind, body.value, body.ms, language, now) and not sitting.exam:
                progress.credit(db, me, room.school.houses[sitting.run.script.game], "audition", None, now)
    return sittings.view(sitting)


@router.get("/drills/audition/{audition}/result")
def my_audition_result(room: Room, me: Me, audition: Id) -> AuditionResult:
    """Marks by skill, coups an hour, pass or fail, and the replay. An exam's keys wait until it is closed."""
    with room.school.store.survey() as db:
        exam = sittings.row_of(db, audition, me.id)["exam"]
        return results.result(db, audition, with_review=exam is None or exams.find(db, exam).closed)


@router.get("/class/auditions/{audition}", dependencies=INSTRUCTOR_ONLY)
def one_audition(room: Room, audition: Id) -> AuditionResult:
    """`GET /api/class/trainees/{trainee}` lists them."""
    with room.school.store.survey() as db:
        return results.result(db, audition, with_review=True)


@router.post("/class/auditions/{audition}/checklist", dependencies=INSTRUCTOR_ONLY)
def fill_in_the_checklist(room: Room, audition: Id, checklist: Checklist) -> AuditionResult:
    with room.school.store.work(durable=True) as db:
        sittings.judge(db, audition, checklist)
    return one_audition(room, audition)
