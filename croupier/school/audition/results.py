"""What an audition adds up to."""

from pydantic import Field

from croupier.game.text import Text
from croupier.school import roster, skills
from croupier.school.audition import sittings
from croupier.school.audition.running import RunCoup
from croupier.school.audition.sittings import Checklist, Sitting
from croupier.school.exercise import Frozen, Indices
from croupier.school.marking import Part
from croupier.school.store import Db

_HOUR_MS = 3_600_000
_PARTS = {"calls": Text("The calls"), "bank": Text("The bank"), "misdeals": Text("Misdeals")}


class SkillMarks(Part):
    skill: str
    label: Text

    @property
    def fails(self) -> bool:
        """Weak in it, and by more than one slip. Easy marks in other skills must not make up for that."""
        return self.out_of - self.points > 1 and 100 * self.points < skills.WEAK * self.out_of


class AuditionResult(Frozen):
    """Of the coups that are over. A coup that was never run earns nothing."""

    id: int
    trainee: int
    name: str
    exam: int | None
    time: int
    finished: bool
    coups: int
    pace_ms: int
    indices: Indices
    pass_mark: int
    points: int
    out_of: int
    percent: int
    parts: dict[str, Part] = Field(description="`calls`, `bank` and `misdeals`.")
    skills: list[SkillMarks]
    coups_an_hour: int | None
    checklist: Checklist
    failed_on: list[Text]
    passed: bool = Field(
        description="Finished, with the pass mark in each part, no weak skill and no fault on the checklist."
    )
    review: list[RunCoup] = Field(description="Each coup's replay and keys. In an exam, only once it is closed.")


def result(db: Db, sitting: Sitting, *, with_review: bool = False) -> AuditionResult:
    run, checklist = sitting.run, sitting.checklist
    terms, marks = run.script.terms, [each for coup in run.coups for each in coup.marks]
    parts = {name: Part.of(mark for skill, mark in marks if _part(skill) == name) for name in _PARTS}
    tries = [each for skill, mark in marks for each in skills.tried(skill, mark.outcome, mark.named, mark.remedied)]
    by_skill = [
        SkillMarks(skill=skill.id, label=skill.label, points=sum(rights), out_of=len(rights))
        for skill in skills.SKILLS.values()
        if (rights := [right for tried, right in tries if tried == skill.id])
    ]
    failed_on = [_PARTS[name] for name, part in parts.items() if 100 * part.points < terms.pass_mark * part.out_of]
    failed_on += [skill.label for skill in by_skill if skill.fails]
    if False in (checklist.handling, checklist.palette, checklist.voice):
        failed_on.append(Text("What no screen sees"))
    points = sum(part.points for part in parts.values())
    return AuditionResult(
        id=sitting.id,
        trainee=sitting.trainee,
        name=roster.find(db, sitting.trainee).name,
        exam=sitting.exam,
        time=sitting.time,
        finished=run.stage == "done",
        coups=len(run.coups),
        pace_ms=terms.pace_ms,
        indices=terms.indices,
        pass_mark=terms.pass_mark,
        points=points,
        out_of=run.script.out_of,
        percent=100 * points // run.script.out_of,
        parts=parts,
        skills=by_skill,
        coups_an_hour=round(_HOUR_MS * len(run.coups) / run.ms) if run.coups and run.ms else None,
        checklist=checklist,
        failed_on=failed_on,
        passed=run.stage == "done" and not failed_on,
        review=run.coups if with_review else [],
    )


def every(db: Db, trainee: int, most: int) -> list[AuditionResult]:
    """His newest first, without their replays."""
    rows = db.execute("SELECT id FROM auditions WHERE trainee = ? ORDER BY id DESC LIMIT ?", (trainee, most))
    return [result(db, sittings.load(db, audition)) for (audition,) in rows.fetchall()]


def _part(asked: str) -> str:
    skill = skills.ASKED_BY.get(asked)
    return "misdeals" if skill is None else "bank" if skill.drill == "bank" else "calls"
