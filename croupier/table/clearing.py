"""Makes way for set-up at a table that is in play, when the supervisor asks. Every step is an entry in the record."""

from contextlib import suppress

from croupier.game.text import Refused, Text
from croupier.table.inputs.intake import Inputs
from croupier.table.oversight import SUPERVISOR

_MOST_ENTRIES = 100
"""More than any cloth takes: each stray card needs one."""


def clear_the_cloth(inputs: Inputs) -> None:
    """A coup that has its result is ended, and any other is voided. Raises Refused."""
    table = inputs.table
    reason = Text("to set the table up").say(table.language)
    for _ in range(_MOST_ENTRIES):
        if table.game.cloth_is_clear:
            return
        view = table.view()
        steps = [(f"to:{card.id}=burn", "") for card in view.unplaced if view.ended]
        steps += [("end", "")] * bool(view.winner) + [("rule:void", reason)]
        for entry, why in steps + [(f"to:{card.id}=burn", "") for card in view.unplaced]:
            with suppress(Refused):
                inputs.submit(entry, SUPERVISOR, reason=why)
                break
    raise Refused(Text("the cards on the table could not be cleared. Finish that coup at the console"))
