"""Plays the model's shoes, with a slipping croupier, through the real game, and holds it against what really happened.

There is no disk and no picture: each camera is the entries that it would make.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal
from itertools import product
from random import Random

from croupier.bench.felt import Cameras, Event, Felt, TableSetup, Truth
from croupier.bench.slipping import with_slips
from croupier.game.house import HOUSES
from croupier.game.log import as_json, check_log
from croupier.game.money.bank import NOTHING
from croupier.game.money.bets import Money
from croupier.game.money.postings import summed
from croupier.game.notation.parsing import parse_entry
from croupier.game.play.entries import NO_CARD, PEDAL, Covered, Entry, Place, Result, Say, Show
from croupier.game.play.fold import play
from croupier.game.play.pedal import pedal
from croupier.game.play.state import Game, Verdict, judgement, verdict
from croupier.game.rules.cards import Hand, How
from croupier.game.rules.coup import DEAL_ORDER, Coup
from croupier.game.rules.house import House
from croupier.game.text import Refused
from croupier.game.wording.questions import Question, question
from croupier.record.export import log_lines
from croupier.record.stored import verdict_body
from croupier.table.money import standing_bank

FAILURES = (
    *("cards_leaked", "wrong_winners", "false_misdeals", "wrong_cognettes", "money_not_conserved"),
    *("other_coups_harmed", "slips_with_two_questions", "exports_that_differ"),
)
_HOUSES = (
    *HOUSES.values(),
    replace(HOUSES["punto-banco"], dealing="face-up"),
    House(choices="draw"),
    House(decks=2, opening_burn="turn", banker_5_after_stand="chooses", close_bets=True, commission=Decimal(0)),
    House(decks=8, opening_burn=3, seats=5, tableau_binding="not-head-to-head", overdraw_passes_sabot=True),
)
# A sabot camera in discreet play needs the most presses, and so is given the most shoes.
_RIGS: tuple[tuple[Cameras, bool, bool], ...] = (
    ("sabot", False, True),
    ("sabot", False, False),
    ("sabot", False, True),
    ("sabot", False, False),
    ("sabot", True, True),
    ("sabot", True, False),
    ("overhead", False, False),
    ("both", False, False),
)
_MANNERS = ((False, False), (True, False), (True, True))
SETTINGS = [TableSetup(house, *rig, *manner) for house, rig, manner in product(_HOUSES, _RIGS, _MANNERS)]
_REPLAYED = ("player", "banker", "verdict", "fault", "winner", "cognette", "bank")


def measure_slips(coups: int, seed: int = 0) -> Iterator[dict[str, object]]:
    """A line for each way of playing, and last one for all of them."""
    totals, shoes = defaultdict[str, Counter[str]](Counter), 0
    while totals["all"]["coups"] < coups:
        setting = SETTINGS[shoes % len(SETTINGS)]
        counts = ShoeRun(setting, Random(f"{seed} {shoes}"), coups - totals["all"]["coups"]).played()
        for name in (*_names(setting), "all"):
            totals[name] += counts
        shoes += 1
    for way, counts in sorted(totals.items(), reverse=True):
        slips = counts["slips"] or 1
        yield {
            "way": way,
            **{name: counts[name] for name in ("coups", "slips", *FAILURES, "had_to_answer")},
            "questions_per_100_slips": round(100 * counts["questions"] / slips, 1),
            "left_standing_per_100_slips": round(100 * counts["left_standing"] / slips, 1),
        }


def _names(setting: TableSetup) -> tuple[str, str, str]:
    house = setting.house
    game = house.game + f", {'face up' if setting.face_up else 'squeezed'}" * (house.game == "punto-banco")
    presses = f", {'open' if setting.open_play else 'discreet'}, {'pedal' if setting.pedal else 'keys'}"
    answers = "at once" if setting.prompt else "at the end" if setting.attentive else "never"
    return (
        f"game: {game}",
        f"cameras: {setting.cameras}" + presses * (setting.cameras == "sabot"),
        f"answers: {answers}",
    )


class ShoeRun:
    def __init__(self, setting: TableSetup, rng: Random, most_coups: int = 90) -> None:
        felt = Felt(setting, rng)
        self.events, self.slips = with_slips(list(felt.shoe(min(most_coups, 90))), setting, rng)
        self.setting, self.truths = setting, felt.coups
        self.game = Game(setting.house, open=setting.open_play)
        self.entered: list[tuple[int, Entry, How]] = []
        self.failures: set[tuple[str, int]] = set()
        self._coup_of = {id: at for at, truth in enumerate(felt.coups) for id in truth.cards}
        self._face_up, self._asked, self._standing = set[int](), Counter[int](), set[int]()
        self._coup, self._entering_for, self._had_to_answer, self._question = 0, 0, 0, question(self.game)

    def played(self) -> Counter[str]:
        for event in self.events:
            self._happen(event)
        verdicts = [*self.game.history, verdict(self.game)]
        self._check_coups(verdicts)
        self._check_export([closing for closing in verdicts if closing.final.ended])
        self.failures |= {("slips_with_two_questions", coup) for coup, count in self._asked.items() if count > 1}
        self.failures |= {("other_coups_harmed", coup) for coup in self._asked if coup not in self.slips}
        asked = {
            "questions": self._asked.total(),
            "left_standing": len(self._standing),
            "had_to_answer": self._had_to_answer,
        }
        return Counter(name for name, _ in self.failures) + Counter(
            coups=len(self.truths), slips=len(self.slips), **asked
        )

    def _happen(self, event: Event) -> None:
        self._entering_for = event.coup
        if event.kind in ("card", "turn", "clear"):
            self._coup = event.coup
            self._face_up.update(event.ids if event.kind == "turn" or self._lands_face_up(event) else ())
            for text in self._seen(event):
                self._enter(parse_entry(text), "read")
            if event.kind == "clear" or (self.setting.prompt and self._question and self._question.card):
                self._look_at_the_console()
        elif isinstance(entry := parse_entry(event.text), Money) and entry.kind in ("bet", "banco"):
            self._take_bet(entry, self.truths[event.coup])
        else:
            self._enter(entry)

    def _lands_face_up(self, event: Event) -> bool:
        return self._is_third(event) or (self.setting.face_up and event.hand is not None)

    def _is_third(self, event: Event) -> bool:
        return event.kind == "card" and event.ids[0] in list(self.truths[event.coup].cards)[len(DEAL_ORDER) :]

    def _seen(self, event: Event) -> Iterator[str]:
        """What the cameras make of it."""
        cameras, cards = self.setting.cameras, self.truths[event.coup].cards
        if event.kind == "card" and cameras != "overhead":
            yield event.text
        if cameras == "sabot" or not (event.hand or event.kind == "clear"):
            return
        if event.kind == "clear":
            yield "end"
        elif event.kind == "turn":
            yield from (f"saw:{id}={cards[id][0]}" for id in event.ids)
        elif event.hand and self._is_third(event):
            yield f"to:{event.ids[0]}={event.hand.letter}" if cameras == "both" else f"{event.hand.letter}:{event.text}"
        elif cameras == "overhead":
            yield "XX"

    def _take_bet(self, bet: Money, truth: Truth) -> None:
        """He gives the bank again, and the bet after it, if the table has none to announce or refuses the bet."""
        bank = parse_entry(f"bank:{truth.seat}={truth.bank}")
        if not standing_bank(self.game, verdict(self.game)).known:
            self._enter(bank)
        if not self._enter(bet):
            self._enter(bank)
            self._enter(bet)
        elif not standing_bank(self.game, verdict(self.game)).known:
            self._enter(bank)
            self._enter(Money("bet", bet.seat, NOTHING))
            self._enter(bet)

    def _enter(self, entry: Entry, how: How = "entered") -> bool:
        meant = pedal(self.game) if entry == PEDAL else entry
        self.entered.append((self._coup, entry, how))
        with suppress(Refused):
            if meant:
                self.game = play(self.game, meant, how)
                self._check_announcement()
                return True
        return False

    def _check_announcement(self) -> None:
        game, now, asked = self.game, judgement(self.game), question(self.game)
        if not game.open and any(
            dealt.public and dealt.id not in self._face_up for dealt in game.coup.cards + game.coup.burnt + game.strays
        ):
            self.failures.add(("cards_leaked", self._coup))
        if now.fault:
            self.failures.add(("false_misdeals", self._coup))
        if now.winner and now.winner != self._truth(game.coup).winner:
            self.failures.add(("wrong_winners", self._coup))
        if asked and not self._question:
            self._asked[self._entering_for if asked.kind == "bet" else self._slip_behind()] += 1
        self._question = asked

    def _slip_behind(self) -> int:
        """The coup whose slip a question now may be about: this one, or the last if the deal has only begun."""
        return self._coup - (self._coup not in self.slips and self._coup - 1 in self.slips)

    def _truth(self, coup: Coup) -> Truth:
        return self.truths[self._coup_of[coup.cards[0].id]]

    def _look_at_the_console(self) -> None:
        if not self._question:
            return
        self._standing.add(self._slip_behind())
        # Dealt face up, his slip may read as an overdraw or a short coup even after a whole further coup.
        is_only_way = self.setting.face_up and bool(self.game.strays) and self._slip_behind() < self._coup
        self._had_to_answer += is_only_way and not self.setting.attentive
        if (self.setting.attentive or is_only_way) and (answer := self._answer(self._question)):
            self._question = None
            self._enter(answer)

    def _answer(self, asked: Question) -> Entry | None:
        truth = self._truth(self.game.coup) if self.game.coup.cards else Truth()
        if asked.kind == "destination" and asked.card in truth.cards:
            forgotten = asked.answers[0].entry
            return forgotten if isinstance(forgotten, Show | Say) else Place(asked.card, truth.cards[asked.card][1])
        if asked.kind == "destination" and asked.card:
            return Place(asked.card, "new")
        right = (Result(truth.winner or "tie"), NO_CARD)
        offered = [answer.entry for answer in asked.answers if answer.entry in right]
        return Covered(truth.staked) if asked.kind == "covered" else next(iter(offered), None)

    def _check_coups(self, verdicts: list[Verdict]) -> None:
        found = {self._coup_of.get(closing.final.cards[0].id): closing for closing in verdicts if closing.final.cards}
        for at, truth in enumerate(self.truths):
            closing = found.get(at)
            if at not in self.slips and not (closing and _is_right(closing, truth, at + 1)):
                self.failures.add(("other_coups_harmed", at))
            if closing and closing.cognette not in (None, truth.cognette):
                self.failures.add(("wrong_cognettes", at))
            if closing and not _is_conserved(closing):
                self.failures.add(("money_not_conserved", at))
        if sum(closing.cognette or 0 for closing in verdicts) != verdicts[-1].settlement.bank.cognette:
            self.failures.add(("money_not_conserved", len(self.truths)))

    def _check_export(self, verdicts: list[Verdict]) -> None:
        bodies = [verdict_body(closing) | {"time": "", "opened": []} for closing in verdicts]
        replayed = [as_json(closing) for _, closing in check_log(log_lines(bodies))]
        for at, (body, again) in enumerate(zip(bodies, replayed, strict=True)):
            if any(body[key] != again[key] for key in _REPLAYED):
                self.failures.add(("exports_that_differ", at))


def _is_right(closing: Verdict, truth: Truth, number: int) -> bool:
    hands = all(tuple(dealt.id for dealt in closing.final.held(hand)) == truth.ids(hand) for hand in Hand)
    told = closing.number, closing.status, closing.winner, closing.cognette, closing.bank.amount
    return hands and told == (number, "clean", truth.winner, truth.cognette, truth.bank)


def _is_conserved(closing: Verdict) -> bool:
    """The postings add up to nothing, and the Banker's is what his bank gained or what he left with."""
    moved, money = summed(closing.postings, "moved"), closing.settlement
    ends_with = money.bank.amount if money.banker_takes is None else money.banker_takes
    known = closing.bank.amount is not None and ends_with is not None
    return not sum(moved[:3]) and (not known or ends_with == (closing.bank.amount or 0) + moved.banker)
