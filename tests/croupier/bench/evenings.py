"""The slipping croupier at a real table: behind a cordless link that fails, and through many séances.

python -m tests.croupier.bench.evenings FIRST_SEED COUNT
"""

import math
import sys
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from random import Random
from types import SimpleNamespace
from unittest.mock import patch

from croupier.bench.slips import SETTINGS, ShoeRun
from croupier.game.log import as_json
from croupier.game.money.postings import gains, summed
from croupier.game.play.entries import Deal, Place
from croupier.game.play.state import verdict
from croupier.game.rules.cards import Hand
from croupier.game.text import Refused
from croupier.record.closing import closing
from croupier.record.export import coups
from croupier.record.journal import Journal
from croupier.record.recall import postings_of
from croupier.record.seances import seances
from croupier.table.inputs import relay
from croupier.table.inputs.intake import Inputs
from croupier.table.inputs.relay import Relayed
from croupier.table.submission import Submission
from croupier.table.table import Table
from vision.sighting import Sighting

WITH_A_SABOT = [setting for setting in SETTINGS if setting.cameras == "sabot"]


class Rig:
    """A table on a journal in memory, whose clock goes on a second at each thing that happens."""

    def __init__(self, setting):
        self.setting, self.journal, self.now = setting, Journal(None, write=True), 0.0
        self.start()

    def start(self):
        def clock():
            return datetime(2030, 1, 1, tzinfo=UTC) + timedelta(seconds=self.now)

        self.table = Table(self.journal, self.setting.house, open_play=self.setting.open_play, clock=clock)
        self.inputs = Inputs(self.table)

    def enter(self, entry):
        with suppress(Refused):
            return self.inputs.submit(str(entry), "test")
        return False

    def entries(self):
        return [row.data["entry"] for row in self.journal.rows() if row.kind == "entry"]

    def record(self):
        """Each entry, and each coup's hands and money. A bet may overtake the cards of its own deal."""
        return sorted(self.entries()), [(as_json(past), past.postings) for past in self.table.game.history]


def through_a_cordless_link(seed, most_coups=8, loses_cards=False):
    """The link drops, acknowledgements are lost, and each end restarts. Gives what was counted.

    The record must be that of a wired table. If the plinth also `loses_cards`, it must name no false hand or sum.
    """
    rng = Random(seed)
    (shoe := ShoeRun(rng.choice(WITH_A_SABOT), rng, most_coups)).played()
    wired, cordless, outbox, counts = Rig(shoe.setting), Rig(shoe.setting), [], Counter(coups=len(shoe.truths))
    is_linked, is_blind = True, False

    def send():
        for news in [*outbox, Relayed(cordless.now)]:
            for _ in range(rng.choice([1, 1, 2])):
                assert cordless.inputs.relay.receive(news)
        outbox.clear()

    with patch.multiple(relay, time=SimpleNamespace(monotonic=lambda: cordless.now), _WAIT_S=0):
        cordless.inputs.relay.receive(Relayed(-math.inf))
        for at, (coup, entry, how) in enumerate(shoe.entered):
            cordless.now += 1
            is_linked ^= rng.random() < 0.1
            if rng.random() < 0.03:
                cordless.start()
                cordless.inputs.relay.receive(Relayed(-math.inf))
                counts["restarts"] += 1
            # One slip and a lost card together can read as a lawful coup, so the plinth fails in the other coups.
            # Nor does it fail in the first, where no camera can tell a lost card of the burn from one of the deal.
            may_stop = coup and not {coup - 1, coup} & set(shoe.slips)
            may_fail, is_between_coups = loses_cards and may_stop, wired.table.game.cloth_is_clear
            if is_blind or (may_stop and is_between_coups and not loses_cards and rng.random() < 0.1):
                is_blind = may_fail and rng.random() < 0.5
                outbox.extend([] if is_blind else [Relayed(cordless.now - 0.5, gap=True)])
                for state in ("absent", "live") * (not loses_cards):
                    wired.inputs.camera_changed("sabot", state, state, state != "live")
            elif may_fail and rng.random() < 0.1:
                is_blind = True
            if isinstance(entry, Deal) and how == "read":
                seen = Sighting(str(entry.card), 0.99, 0, id=str(at))
                wired.inputs.sighted(seen)
                outbox.extend([] if is_blind else [Relayed(cordless.now, seen)])
                counts["cards_lost"] += is_blind
            # He can answer for a card only once it is on the console.
            if (is_linked or isinstance(entry, Place)) and not is_blind:
                send()
            if how != "read":
                # He names a card by its id on his own console, which has not counted those that were lost.
                lost = (wired.table.game.next_id - cordless.table.game.next_id) * loses_cards
                wired.enter(entry)
                cordless.enter(replace(entry, ref=entry.ref - lost) if isinstance(entry, Place) else entry)
                counts["held"] += bool(cordless.table.held)
        cordless.now += 1
        outbox.extend([Relayed(cordless.now, gap=True)] * is_blind)
        send()
    assert not cordless.table.held
    assert loses_cards or cordless.record() == wired.record()
    true = {tuple(tuple(truth.cards[id][0] for id in truth.ids(hand)) for hand in Hand): truth for truth in shoe.truths}
    for past in cordless.table.secret_game.history:
        assert not past.fault, past.number
        if past.status == "clean":
            assert true[tuple(map(past.final.faces, Hand))].winner == past.winner, past.number
    return counts


class Seances(ShoeRun):
    """Between coups a supervisor rules on any past one, debts are settled or waived, and the séance is closed.

    `box` is the cognette itself. Money goes in or out of it only when the console says so.
    """

    def __init__(self, seed, most_coups=20):
        self.rng = Random(seed)
        super().__init__(self.rng.choice(SETTINGS), self.rng, most_coups)
        self.rig, self.box, self.signed, self.counts = Rig(self.setting), Decimal(0), [], Counter()
        self.kept = Decimal(0)
        """Cognette that was due back, and was waived."""

    def run(self):
        for event in self.events:
            self._happen(event)
            while event.kind == "clear" and self.rng.random() < 0.6:
                self.rng.choice([self.rule, self.rule, self.square, self.square, self.close, self.rig.start])()
                self.game = self.rig.table.secret_game
        self.rig.enter("rule:void") if not self.game.cloth_is_clear else None
        self.close()
        self.check()
        assert not {name for name, _ in self.failures}, self.failures
        return self.counts + Counter(coups=len(self.truths))

    def _enter(self, entry, how="entered"):
        table = self.rig.table
        if str(entry) == "paid":
            self.box += Decimal(table.view().cognette.owed)
        is_taken = how == "entered" and self.rig.enter(entry)
        if how != "entered":
            with suppress(Refused):
                table.write(Submission(entry, "sabot", how))
        self.game = table.secret_game
        self._check_announcement()
        return is_taken

    def rule(self):
        action, coup = self.rng.choice(["void", "stand"]), self.rng.randint(1, self.game.number)
        if coup < self.game.number or self.game.coup.ended:
            self.counts["rulings"] += self.rig.enter(f"rule:{action}@{coup}")

    def square(self):
        if owing := [each for each in (*self.game.history, verdict(self.game)) if each.owing]:
            debt, how = self.rng.choice(owing), self.rng.choice(["settled", "waived"])
            assert self.rig.enter(f"owed:{how}@{debt.number}")
            self.box += summed(debt.postings, "owed").cognette - debt.due_back if how == "settled" else 0
            self.kept += debt.due_back if how == "waived" else 0
            self.counts[how] += 1

    def sheets(self):
        return [closing(each) for each in seances(self.rig.journal, self.rig.table.game)][::-1]

    def close(self):
        if self.rig.table.game.halt == "closed" or not self.rig.enter("calculated"):
            return
        self._enter("paid")
        if self.rng.random() < 0.3:
            assert all(map(self.rig.enter, ["counted:1", "counted:2", "reopen"]))
        # The box holds a float, so that cognette can be given back from it before any has come in.
        counted, self.box = max(self.box, Decimal(0)), min(self.box, Decimal(0))
        assert self.rig.enter(f"counted:{counted}")
        *earlier, sheet = self.sheets()
        debts = {coup["coup"] for coup in coups(self.rig.journal) if coup["owed_guests"] or coup["due_back"]}
        assert (earlier, Decimal(sheet.unexplained), {debt.coup for debt in sheet.owed}) == (
            self.signed,
            -self.box,
            debts,
        )
        self.signed.append(sheet)
        self.counts += Counter(closings=1, adjustments=len(sheet.adjustments))
        self.box = Decimal(0)

    def check(self):
        """All that the boxes held is what the coups' postings gave the cognette, with what was never given back."""
        posted = self.kept
        for coup in coups(self.rig.journal):
            postings = postings_of(coup)
            assert all(sum(each[:3]) == 0 for each in postings)
            if not any(each.state == "waived" for each in postings):
                due = gains(Decimal(coup["staked"]), coup["winner"], self.setting.house)
                assert summed(postings, "moved", "owed", "settled") == due
            posted += summed(postings, "moved", "settled").cognette + Decimal(coup["due_back"] or 0)
        if self.rig.table.game.halt == "closed":
            assert sum(Decimal(each.counted) - Decimal(each.unexplained) for each in self.signed) + self.box == posted


if __name__ == "__main__":
    first, count = map(int, sys.argv[1:])
    ways = {
        "cordless": through_a_cordless_link,
        "cordless, cards lost": lambda seed: through_a_cordless_link(seed, 12, loses_cards=True),
        "séances": lambda seed: Seances(seed).run(),
    }
    for name, play in ways.items():
        totals, failed = Counter(), []
        for seed in range(first, first + count):
            try:
                totals += play(seed)
            except (AssertionError, KeyError):
                failed.append(seed)
        print(name, dict(totals), "failed:", failed)
