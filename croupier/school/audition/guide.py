"""What a trainee is told in the guided coup."""

from pydantic import Field

from croupier.game.text import SILENCE, Text
from croupier.school.audition.running import Kind, Run
from croupier.school.exercise import Frozen


class Guidance(Frozen):
    kind: Kind = Field(description="The act that is right now. A page lets no beat go by unless it is `wait`.")
    value: str = ""
    words: Text


def guidance(run: Run) -> Guidance | None:
    if not run.is_guided:
        return None
    now, fault = run.now, run.now.coup.fault
    if fault and run.stage == "fault":
        return Guidance(kind="fault", value=fault.code, words=fault.what)
    if fault and run.stage == "remedy":
        return Guidance(kind="remedy", value=str(now.coup.remedies.index(fault.remedy)), words=fault.remedy)
    if fault and now.step.faulty:
        return Guidance(kind="stop", words=fault.what + Text("Stop play."))
    if not now.due:
        return Guidance(kind="wait", words=Text("Nothing is due. Watch the cards."))
    duty = now.due[0]
    words = Text("Call: “{words}”", words=run.spoken(duty.said)) + (duty.why or SILENCE)
    return Guidance(kind=duty.call, value=duty.key, words=words)
