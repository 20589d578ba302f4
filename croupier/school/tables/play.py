"""How a turn moves from coup to coup, as cards are seen and as people press. It does no I/O: the time is passed in."""

from random import Random

from croupier.game.rules.house import House
from croupier.game.text import Text
from croupier.school import spot
from croupier.school.errors import BadInput
from croupier.school.tables import planting, readings
from croupier.school.tables.debrief import Circumstances, debrief, suspected
from croupier.school.tables.facts import Ending, Facts, Stop
from croupier.school.tables.turns import MAX_COUPS, Record
from croupier.school.tables.watching import Report

BETWEEN_COUPS_MS = 3000
"""No coup is dealt this soon after the last. A Stop in this time was meant for that one, and an End is a double tap."""


def check_choice(valid: bool) -> None:
    if not valid:
        raise BadInput(Text("That is not one of the choices. Pick one."))


class Play:
    """Changes the record in place. Coups are named by their place in the turn, from 0."""

    def __init__(self, record: Record, house: House, now: int) -> None:
        self.record, self.house, self.now = record, house, now
        self.setting = Circumstances(house, record.has_accomplice, record.has_inspector, record.asks_calls)

    @property
    def in_hand(self) -> Facts:
        return self.record.facts.setdefault(self.record.place, Facts(began=self.now))

    @property
    def unanswered(self) -> int | None:
        """The first coup that he has stopped, and for which he has not yet given the fault and the remedy."""
        return next((at for at, it in self.record.facts.items() if it.stop and it.stop.remedy is None), None)

    @property
    def is_full(self) -> bool:
        """Whether the turn has had all its coups."""
        record = self.record
        is_dealt = record.stack is not None and self._next_on_the_sheet() >= len(record.stack.shoe)
        has_enough = is_dealt or record.marked >= record.length or record.place >= MAX_COUPS
        # A classmate's late word can make up the number while one more coup is being played. That one is finished.
        return has_enough and (record.place not in record.facts or self.in_hand.is_untouched)

    @property
    def is_over(self) -> bool:
        """Whether it is full, and nothing more can come of its last coup."""
        return self.is_full and self.unanswered is None and not self._may_still_stop(self.record.place - 1, self.now)

    def hear(self, report: Report) -> None:
        """Takes what the cameras saw. After a stop, all but their belated news is the mending, and is no coup."""
        facts = self.in_hand
        if self.is_full or report.coup <= self.record.done or not (report.seen.cards or facts.seen.cards):
            return
        is_another = facts.table_coup not in (None, report.coup)
        if facts.stop:
            is_belated = report.time <= facts.stop.time + report.seen.lag_ms and facts.stop.remedy is None
            if is_belated and not (is_another or report.ended) and report.adds_only_to(facts.seen):
                doubt = {"doubtful": facts.seen.doubtful} if facts.seen.cards else {}
                facts.seen, facts.table_coup = report.added_to(facts.seen).model_copy(update=doubt), report.coup
            return
        earlier = facts.seen
        if is_another:
            # Nothing ended it but the next coup's cards, which were first taken for its own.
            moved = {card.id for card in report.seen.cards}
            facts.seen = earlier.model_copy(update={"cards": tuple(it for it in earlier.cards if it.id not in moved)})
            self.record.done = report.coup - 1
            self.close("camera", report.time)
            facts, earlier = self.in_hand, earlier.model_copy(update={"shown": None})
        facts.seen, facts.table_coup = report.added_to(earlier), report.coup if report.seen.cards else None
        if report.ended:
            self.record.done = report.coup
            self.close("camera", report.time)

    def plant(self, counted: bool) -> None:
        """Chooses what the guests are to do in the coup in hand. `counted`: a sabot camera is reading the cards."""
        record, facts = self.record, self.in_hand
        if self.is_full:
            facts.plant = facts.plant or planting.STRAIGHT
        elif record.stack and not facts.done:
            at = planting.place_in_the_stack(record.stack.shoe, self._next_on_the_sheet(), facts.seen)
            record.stacked.pop(record.place, None)
            record.stacked |= {} if at is None else {record.place: at}
            facts.plant = None if at is None else planting.from_the_stack(record.stack.shoe[at])
        elif record.planting and facts.plant is None:
            earlier = [coup.code if coup.planted else None for coup in record.coups]
            cue = planting.for_the_accomplice(record.planting, record.seat, earlier, facts.seen, counted, self.house)
            facts.plant = planting.STRAIGHT if facts.stop else cue

    def close(self, ending: Ending, time: int) -> None:
        facts = self.in_hand
        if self.record.stack:
            self.plant(counted=False)
        elif self.record.planting:
            facts.plant = facts.plant or planting.STRAIGHT
        if ending == "set aside":
            self.record.stacked.pop(self.record.place, None)
        facts.ending, facts.ended = ending, time
        self.record.coups.append(debrief(facts, self.setting))
        self.record.facts[self.record.place] = Facts(began=time)

    def reopen(self) -> None:
        """Takes the last coup in hand again."""
        self.record.facts.pop(self.record.place, None)
        self.record.stacked.pop(self.record.place, None)
        self.record.coups.pop()
        self.in_hand.ending = self.in_hand.ended = None

    def wind_up(self) -> None:
        """The coup in hand when a turn ends is marked if it was stopped or played out, and otherwise is cut short."""
        facts = self.in_hand
        if not facts.is_untouched:
            is_whole = facts.stop or readings.is_played_out(facts.seen, self.house)
            self.close("trainee" if is_whole else "cut short", self.now)
        del self.record.facts[self.record.place]

    def stop(self, time: int) -> int | None:
        """Stops the coup that was being played at that time, and gives its place. None if there is none to stop."""
        every = self.record.facts
        place = max((at for at, it in every.items() if it.began <= time), default=None)
        if place is None or any(it.stop and it.stop.time == time for it in every.values()):
            return None
        place -= self._may_still_stop(place - 1, time)
        facts = every[place]
        if facts.stop or (place == self.record.place and self.is_full):
            return None
        facts.stop = Stop(time=time)
        if place == self.record.place - 1 and self.in_hand.is_untouched:
            self.reopen()
        self.mark_again(place)
        return place

    def name(self, place: int, code: str, rng: Random) -> None:
        """The first answer stands. As in the drill, the remedies are those for the fault, whatever he called it."""
        check_choice(code in self.house.faults)
        facts = self.record.facts[place]
        if facts.stop is None or facts.stop.named:
            return
        facts.stop.named = code
        fault = suspected(facts, self.setting) or code
        offer, remedy = list(spot.offer(self.house, fault, rng)), self.house.irregularity(code).remedy
        is_unconfirmed = debrief(facts, self.setting).code is None
        if is_unconfirmed and all(self.house.irregularity(other).remedy != remedy for other in offer):
            # He may yet turn out to be right, and then his own fault's remedy must have been there to pick.
            offer[rng.choice([at for at, other in enumerate(offer) if other != fault])] = code
        facts.stop.offer = tuple(offer)
        self.mark_again(place)

    def remedy(self, place: int, value: str) -> None:
        stop = self.record.facts[place].stop
        if stop and stop.remedy is None:
            choices = {str(at): code for at, code in enumerate(stop.offer)}
            check_choice(value in choices)
            stop.remedy = choices[value]
            self.mark_again(place)

    def mark_again(self, place: int) -> None:
        """After a new fact about a coup that is over. The instructor's word, once given, stands."""
        if place < self.record.place and not self.record.coups[place].changes:
            self.record.coups[place] = debrief(self.record.facts[place], self.setting)

    def _may_still_stop(self, place: int, time: int) -> bool:
        """Whether a Stop at this time is for a coup that somebody else has only just ended."""
        last, following = self.record.facts.get(place), self.record.facts.get(place + 1)
        if not (last and following and last.ending in ("camera", "classmate")) or last.stop or following.stop:
            return False
        return time - following.began < BETWEEN_COUPS_MS and not following.seen.until(time).cards

    def _next_on_the_sheet(self) -> int:
        earlier = [at for place, at in sorted(self.record.stacked.items()) if place < self.record.place]
        return earlier[-1] + 1 if earlier else 0
