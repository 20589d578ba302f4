"""What an audition adds up to."""

from pydantic import Field

from croupier.game.rules.order import GameName
from croupier.game.text import Text
from croupier.school import roster, skills
from croupier.school.audition import sittings
from croupier.school.audition.coup import RunCoup
from croupier.school.audition.script import POINTS
from croupier.school.audition.sittings import Checklist
from croupier.school.exercise import Frozen, Indices
from croupier.school.games import USUAL_RULES
from croupier.school.marking import Mark, Part
from croupier.school.store import Db

HOUR_MS = 3_600_000


class SkillMarks(Part):
    skill: str
    label: Text

    @property
    def fails(self) -> bool:
        """Weak in it, and by more than one slip. Easy marks in other skills must not make up for that."""
        return self.out_of - self.points > 1 and not self.reaches(skills.WEAK)


class AuditionResult(Frozen):
    """Of the coups that are over. A coup that was never run earns nothing."""

    id: int
    trainee: int
    name: str
    game: GameName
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


def result(db: Db, audition: int, *, with_review: bool = False) -> AuditionResult:
    row = sittings.row_of(db, audition)
    script, checklist, game = (
        sittings.parsed(row["script"]),
        Checklist.model_validate_json(row["checklist"]),
        row["game"],
    )
    stored = db.execute("SELECT * FROM marks WHERE audition = ?", (audition,))
    marks = [(it["skill"], Mark.model_validate(dict(it))) for it in stored]
    ms, time = db.execute("SELECT sum(ms), max(time) FROM acts WHERE audition = ?", (audition,)).fetchone()
    sums = Text("The bank") if USUAL_RULES[game].order.bank else Text("Taking and paying")
    titles = {"calls": Text("The calls"), "bank": sums, "misdeals": Text("Misdeals")}
    parts = {name: Part.of(mark for asked, mark in marks if _part(game, asked) == name) for name in titles}
    by_skill, terms = _by_skill(game, marks), script.terms
    failed_on = [part.told(titles[name]) for name, part in parts.items() if not part.reaches(terms.pass_mark)]
    failed_on += [skill.told(skill.label) for skill in by_skill if skill.fails]
    checks = Text("Handling"), Text("Palette"), Text("a croupier's|Voice")
    judged = zip(checks, (checklist.handling, checklist.palette, checklist.voice), strict=True)
    failed_on += [check for check, passed in judged if passed is False]
    points, coups = sum(part.points for part in parts.values()), sum(asked == POINTS for asked, _ in marks)
    return AuditionResult(
        id=audition,
        trainee=row["trainee"],
        name=roster.find(db, row["trainee"]).name,
        game=game,
        exam=row["exam"],
        time=time or row["time"],
        finished=row["done"],
        coups=coups,
        pace_ms=terms.pace_ms,
        indices=terms.indices,
        pass_mark=terms.pass_mark,
        points=points,
        out_of=script.out_of,
        percent=100 * points // script.out_of,
        parts=parts,
        skills=by_skill,
        coups_an_hour=round(HOUR_MS * coups / ms) if coups and ms else None,
        checklist=checklist,
        failed_on=failed_on,
        passed=row["done"] and not failed_on,
        review=sittings.load(db, audition).run.coups if with_review else [],
    )


def every(db: Db, trainee: int, game: GameName, most: int) -> list[AuditionResult]:
    """His newest first, without their replays."""
    his = "SELECT id FROM auditions WHERE trainee = ? AND game = ? ORDER BY id DESC LIMIT ?"
    return [result(db, audition) for (audition,) in db.execute(his, (trainee, game, most)).fetchall()]


def _by_skill(game: GameName, marks: list[tuple[str, Mark]]) -> list[SkillMarks]:
    tries = [each for asked, it in marks for each in skills.tried(game, asked, it.outcome, it.named, it.remedied)]
    return [
        SkillMarks(skill=skill.id, label=skill.label, points=sum(rights), out_of=len(rights))
        for skill in skills.of(game).values()
        if (rights := [right for tried, right in tries if tried == skill.id])
    ]


def _part(game: GameName, asked: str) -> str:
    skill = skills.asked_by(game).get(asked)
    return "misdeals" if skill is None else "bank" if skill.drill == "bank" else "calls"
