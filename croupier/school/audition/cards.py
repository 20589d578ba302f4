"""The cards of one coup of an audition, from the first card to the points.

The guests follow a plan until it ends or a fault shows. The referee's own ruling then mends the coup, and they play
the rest of it rightly.
"""

from random import Random

from croupier.game.play.entries import Deal, Entry, Ruling, Say, Show
from croupier.game.play.fold import play, play_all
from croupier.game.play.state import Game, judgement
from croupier.game.rules.cards import Hand, is_natural, total
from croupier.game.rules.referee import Judgement
from croupier.game.rules.referee import Step as Turn
from croupier.game.text import Text
from croupier.game.wording import words
from croupier.school import spot
from croupier.school.audition.script import ORDER, Duty, ScriptedCoup, Stakes, Step
from croupier.school.draw import banker_cell
from croupier.school.exercise import Beat, Move
from croupier.school.plans import Planner
from croupier.school.staging import CALLS, SPOTS, STANDS, Moment, cards_of

BEATS_TO_STOP = 4
"""How long a misdeal lies on the table before the inspector stops play himself."""
_SQUEEZE = Text("(squeezes his cards)")
_LONGEST_SQUEEZE = 2


def play_cards(game: Game, stakes: Stakes, skill: str, faulty: bool, rng: Random) -> tuple[Game, ScriptedCoup]:
    planner = Planner(game.house, rng)
    coup = _Cards(game, stakes, planner)
    fault = None
    for moment in cards_of(planner.twins(skill)[faulty]):
        fault = coup.follow(moment)
        # The first four cards keep coming after a fault, as they would if nobody spoke up.
        if fault and coup.now.turn.step is not Turn.DEAL:
            break
    if fault:
        coup.mend(fault)
    coup.call_the_points()
    if not fault:
        return coup.game, ScriptedCoup(steps=tuple(coup.steps))
    # The frame at which it shows depends on what the trainee says, so the run fills that in.
    finding = spot.finding(game.house, fault, visible_at=0)
    remedies = tuple(game.house.irregularity(code).remedy for code in spot.offer(game.house, fault, rng))
    return coup.game, ScriptedCoup(steps=tuple(coup.steps), fault=finding, remedies=remedies)


class _Cards:
    def __init__(self, game: Game, stakes: Stakes, planner: Planner) -> None:
        self.game, self._stakes, self._planner = game, stakes, planner
        self.steps: list[Step] = []
        self._called: set[Duty] = set()

    @property
    def now(self) -> Judgement:
        return judgement(self.game)

    def follow(self, moment: Moment) -> str | None:
        """Gives the code of the fault that the table can now see."""
        if len(self.game.coup.cards) == 4 and not self.game.coup.call and not self.game.coup.shown:
            for _ in range(self._planner.rng.randint(0, _LONGEST_SQUEEZE)):
                self._step(Beat(who="player", says=_SQUEEZE))
        self.game = play_all(self.game, moment.entries)
        if moment.final and judgement(ended := spot.with_no_card_to_come(self.game)).fault:
            self.game = ended
        fault = self.now.fault
        self._step(moment.beat, faulty=fault is not None)
        return fault.code if fault else None

    def mend(self, fault: str) -> None:
        for _ in range(BEATS_TO_STOP - sum(step.faulty for step in self.steps)):
            self._step(Beat(), faulty=True)
        self._enter(Ruling(self.game.house.irregularity(fault).actions[0]))
        while self.now.turn.step is not Turn.OVER:
            self._play_rightly()

    def call_the_points(self) -> None:
        now = self.now
        points = Duty(call="points", skill="points", key=f"{total(now.player)}-{total(now.banker)}")
        self.steps.append(Step(beat=Beat(), stakes=self._stakes, duties=(points,)))
        if not self.steps[-2].duties:
            # It is due as soon as the last card shows.
            self.steps[-2:] = [self.steps[-2].model_copy(update={"duties": (points,)})]

    def _play_rightly(self) -> None:
        turn, planner = self.now.turn, self._planner
        hand = turn.hand or Hand.PLAYER
        if hand is Hand.PLAYER and turn.step in (Turn.CALL, Turn.CHOOSE):
            points = total(self.game.coup.faces(hand)[:2]) or 0
            if is_natural(points):
                self._enter(Show(hand))
            elif planner.draws(self.game.tableau.player(points)):
                self._enter(Say("carte"), Beat(who="player", says=CALLS["carte"]))
            else:
                self._enter(Say("non"), Beat(who="player", says=CALLS["non"]))
        elif turn.step is Turn.SHOW:
            self._enter(Show(hand))
        elif turn.step is Turn.CHOOSE and planner.rng.choice((True, False)):
            self._enter(Show(Hand.PLAYER), Beat(who="banker", says=STANDS))
        else:
            self._enter(Deal(planner.pack.take(), hand))

    def _enter(self, entry: Entry, beat: Beat | None = None) -> None:
        """Lays every card where the referee now has it."""
        self.game = play(self.game, entry)
        coup = self.game.coup
        moves = [Move(card=dealt.id, to="gone") for dealt in (*coup.burnt, *coup.held(None))]
        for hand in Hand:
            for slot, dealt in enumerate(coup.held(hand)):
                moves.append(
                    Move(card=dealt.id, to=SPOTS[hand], slot=slot, face=str(dealt.card) if dealt.public else None)
                )
        self._step((beat or Beat()).model_copy(update={"moves": tuple(moves)}))

    def _step(self, beat: Beat, *, faulty: bool = False) -> None:
        duty = None if faulty else self._draw_to_call()
        duties = (duty,) if duty and duty not in self._called else ()
        self._called.update(duties)
        beat = spot.in_the_houses_words(beat, self.game.house)
        self.steps.append(Step(beat=beat, stakes=self._stakes, duties=duties, faulty=faulty))

    def _draw_to_call(self) -> Duty | None:
        """From what the table can see, which is nothing until the Banker has turned up his cards."""
        now = self.now
        points = total(now.banker[:2])
        if points is None or len(now.banker) != 2:
            return None
        if is_natural(points) or is_natural(total(now.player[:2])):
            return Duty(call="draw", skill="banker natural", key="natural", why=words.why(now))
        if now.turn[:2] == (Turn.DRAW, Hand.PLAYER):
            return Duty(call="draw", skill=ORDER, key="player")
        if now.banker_duty and now.turn.step is not Turn.OVER:
            skill = banker_cell(points, total(now.player[2:]) if now.player[2:] else None)
            return Duty(call="draw", skill=skill, key=now.banker_duty, why=words.why(now))
        return None
