"""The cards of one coup of an audition, from the first card to the points.

The guests follow a plan until it ends or a fault shows. The referee's own ruling then mends the coup, and they play
the rest of it rightly.
"""

from random import Random

from croupier.game.play.entries import Deal, Entry, Place, Ruling, Say, Show
from croupier.game.play.fold import play, play_all
from croupier.game.play.state import Game, judgement
from croupier.game.rules.cards import Hand, is_natural, total
from croupier.game.rules.referee import Judgement, Step
from croupier.game.text import Text
from croupier.school import spot
from croupier.school.audition import draws
from croupier.school.audition.script import POINTS, CroupierDuty, ScriptedCoup, ScriptStep, Stakes, also_fair
from croupier.school.exercise import Beat, Move
from croupier.school.plans import Planner
from croupier.school.staging import CALLS, SPOTS, STANDS, StagedMoment, cards_of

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
        if fault and coup.now.turn.step is not Step.DEAL:
            break
    if fault:
        coup.mend(fault)
    coup.call_the_points()
    if not fault:
        return coup.game, ScriptedCoup(steps=tuple(coup.steps))
    # The frame at which it shows depends on what the trainee says, so the run fills that in.
    finding = spot.finding(game.house, fault, visible_at=0)
    remedies = tuple(spot.irregularity(game.house, code).remedy for code in spot.offer(game.house, fault, rng))
    return coup.game, ScriptedCoup(steps=tuple(coup.steps), fault=finding, remedies=remedies)


class _Cards:
    def __init__(self, game: Game, stakes: Stakes, planner: Planner) -> None:
        self.game, self._stakes, self._planner = game, stakes, planner
        self.steps: list[ScriptStep] = []
        self._called: set[tuple[str, str]] = set()
        self._banker_stood = False

    @property
    def now(self) -> Judgement:
        return judgement(self.game)

    def follow(self, moment: StagedMoment) -> str | None:
        """Gives the code of the fault that the table can now see."""
        coup = self.game.coup
        if len(coup.cards) == 4 and not (coup.call or coup.shown or self.game.house.order.face_up):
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
        self._banker_stood = False
        self._enter(Ruling(self.game.house.irregularity(fault).actions[0]))
        # To say what should have happened, such as "Card for the Player", is no way of letting the fault pass.
        remedial = [said for said in self.steps[-1].fair if said[0] == "draw"]
        self.steps = [also_fair(step, *remedial) if step.faulty else step for step in self.steps]
        while self.now.turn.step is not Step.OVER:
            self._play_rightly()

    def call_the_points(self) -> None:
        points = CroupierDuty(call="points", skill=POINTS, key=draws.points(self.now))
        self.steps.append(ScriptStep(beat=Beat(), stakes=self._stakes, duties=(points,), fair=self.steps[-1].fair))
        if not self.steps[-2].duties:
            # It is due as soon as the last card shows.
            self.steps[-2:] = [self.steps[-2].model_copy(update={"duties": (points,)})]

    def _play_rightly(self) -> None:
        turn, planner = self.now.turn, self._planner
        hand = turn.hand or Hand.PLAYER
        if hand is Hand.PLAYER and turn.step in (Step.CALL, Step.CHOOSE):
            points = total(self.game.coup.faces(hand)[:2]) or 0
            if is_natural(points):
                self._enter(Show(hand))
            elif planner.draws(self.game.tableau.player(points)):
                self._enter(Say("carte"), Beat(who="player", says=CALLS["carte"]))
            else:
                self._enter(Say("non"), Beat(who="player", says=CALLS["non"]))
        elif turn.step is Step.SHOW:
            self._enter(Show(hand))
        elif turn.step is Step.CHOOSE and planner.rng.choice((True, False)):
            self._burn_the_spare_cards()
            self._enter(Say("non"), Beat(who="banker", says=STANDS))
        elif spare := self.game.coup.held(None):
            # The ruling has left a card waiting on the Banker's choice, and it is the next in the sabot's order.
            self._burn_the_spare_cards(but=1)
            self._enter(Place(spare[0].id, hand))
        else:
            self._enter(Deal(planner.pack.take(), hand))

    def _burn_the_spare_cards(self, but: int = 0) -> None:
        self.game = play_all(self.game, [Place(dealt.id, "burn") for dealt in self.game.coup.held(None)[but:]])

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
        self._banker_stood |= beat.says == STANDS
        duties: tuple[CroupierDuty, ...] = ()
        if faulty:
            # A fault undoes nothing that was true before it.
            fair = self.steps[-1].fair if self.steps else ()
        else:
            fair = tuple(draws.fair(self.game, self._banker_stood))
            duties = tuple(duty for duty in draws.due(self.game) if (duty.skill, duty.key) not in self._called)
            self._called.update((duty.skill, duty.key) for duty in duties)
        beat = spot.in_the_houses_words(beat, self.game.house)
        self.steps.append(ScriptStep(beat=beat, stakes=self._stakes, duties=duties, fair=fair, faulty=faulty))
