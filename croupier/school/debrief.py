"""Marks one coup that was dealt at the real table. What the cameras cannot settle is left unmarked, never guessed."""

from itertools import permutations
from typing import Literal

from pydantic import Field, computed_field

from croupier.game import words
from croupier.game.cards import CARDS, HIDDEN, Hand, is_natural, total
from croupier.game.coup import Coup, Dealt
from croupier.game.house import House
from croupier.game.referee import Step, judge
from croupier.game.text import Text
from croupier.school.draw import banker_cell
from croupier.school.exercise import Frozen
from croupier.school.lesson import Remedy
from croupier.school.marking import Mark
from croupier.school.stack import Stacked
from croupier.table.view import CardView, PublicView

Topic = Literal["banker", "winner"]

_OMISSIONS = ("banker_stood_must_draw", "card_against_call", "short_deal")
"""Certain only once no more cards are coming."""
_CHECKED = (
    *_OMISSIONS,
    *("draw_after_natural", "player_drew_must_stand", "player_stood_must_draw", "banker_drew_must_stand", "extra_card"),
)
"""What the order of the cards and the presses prove or disprove."""
_FALSE_CALLS = ("player_drew_must_stand", "player_stood_must_draw")
"""The Player's own, and seen only once he shows."""
_BANKERS = {"banker_drew_must_stand": "draw", "banker_stood_must_draw": "stand"}
"""The Banker's own, unless the trainee made this call."""
_DEALING = ("wrong_order", "card_against_call", "extra_card", "draw_after_natural", "short_deal")
"""Of the hands that give out the cards, which are the trainee's here."""
_CAMERAS_ONLY = ("foreign_card", "card_switched")
"""Found by counting the shoe, or by knowing a face-down card."""


class Called(Frozen):
    topic: Topic
    skill: str
    given: str | None
    key: str
    rule: Text | None = None

    @property
    def mark(self) -> Mark:
        right = self.given == self.key
        return Mark(outcome="right" if right else "wrong" if self.given else "late", points=int(right), out_of=1)


class Debriefed(Frozen):
    player: list[str | None]
    banker: list[str | None]
    calls: list[Called] = Field(default_factory=list)
    challenge: str | None
    code: str | None = None
    fault: Remedy | None = None
    planted: bool = False
    """By the script."""
    mark: Mark | None = None
    """For challenging or letting be. None if the coup could not be judged."""
    cut_short: bool = False
    """The turn ended while it was being played."""

    @computed_field  # type: ignore[prop-decorator]
    @property
    def own(self) -> bool:
        """The misdeal was his own doing, and not a guest's or the script's."""
        called_for = any(call.given == _BANKERS[self.code] for call in self.calls) if self.code in _BANKERS else False
        return not self.planted and (self.code in _DEALING or called_for)

    @property
    def marks(self) -> list[tuple[str, Mark]]:
        """Each with what it asked."""
        calls = [(call.skill, call.mark) for call in self.calls]
        return [*calls, (self.code or "clean", self.mark)] if self.mark else calls


def cut_short(view: PublicView) -> Debriefed:
    player, banker = ([dealt.card for dealt in hand.cards] for hand in (view.player, view.banker))
    return Debriefed(player=player, banker=banker, challenge=None, cut_short=True)


def in_order(view: PublicView) -> list[CardView]:
    return sorted([*view.player.cards, *view.banker.cards, *view.unplaced], key=lambda dealt: dealt.id)


def own_fault(view: PublicView) -> str | None:
    """The view also carries an earlier coup's misdeal until that is ruled."""
    return view.fault if view.misdeal and view.misdeal.coup == view.coup else None


def debrief(
    before: PublicView,
    after: PublicView,
    calls: dict[Topic, str],
    challenge: str | None,
    script: tuple[Stacked, ...],
    house: House,
    *,
    camera_live: bool,
) -> Debriefed:
    """`before` and `after` are the table on either side of the coup's end."""
    player, banker = ([dealt.card for dealt in hand.cards] for hand in (after.player, after.banker))
    unmarked = Debriefed(player=player, banker=banker, challenge=challenge)
    planted = _planted(after, script)
    code = _fault(before, after, challenge, planted, house)
    # Stopping play leaves the Player's hand face down, which casts no doubt on the cards that did show.
    unshown = _unshown(after)
    # A card that the camera missed would look like a card that was never dealt.
    if (after.question is not None and not unshown) or (not camera_live and code is not None):
        return unmarked
    unproved = challenge not in _CHECKED or (unshown and challenge in _FALSE_CALLS) if challenge else unshown
    if (unproved and not code) or (code in _CAMERAS_ONLY and not challenge):
        return unmarked.model_copy(update={"calls": [call for call in _keys(before, after, calls, code) if call.given]})
    if challenge:
        named = challenge == code
        mark = Mark(outcome="caught", points=1 + named, out_of=2, named=named)
        mark = mark if code else Mark(outcome="false_alarm", points=0, out_of=2)
    else:
        mark = Mark(outcome="missed" if code else "passed", points=0 if code else 2, out_of=2)
    it = house.irregularity(code) if code else None
    found = {
        # A coup that he stopped owes no further call.
        "calls": [call for call in _keys(before, after, calls, code) if call.given or not challenge],
        "code": code,
        "fault": it and Remedy(what=it.what, remedy=it.remedy, basis=it.basis_text),
        "planted": code is not None and code == planted,
        "mark": mark,
    }
    return unmarked.model_copy(update=found)


def _unshown(view: PublicView) -> bool:
    return view.question is not None and view.question.kind == "result"


def _planted(view: PublicView, script: tuple[Stacked, ...]) -> str | None:
    """A scripted coup is known by its first cards, so one that was skipped does not upset the rest.

    Failing that they are compared in any order, since an overhead camera sees them only as they are turned up.
    """
    out = [CARDS[dealt.card or "??"] for dealt in in_order(view)[:4]]

    def fits(cards: tuple[str, ...]) -> bool:
        return all(seen.could_be(CARDS[card]) for seen, card in zip(out, cards, strict=False))

    alike = [coup for coup in script if fits(coup.cards)]
    alike = alike or [coup for coup in script if any(map(fits, permutations(coup.cards[:4])))]
    return alike[0].fault.code if len(alike) == 1 and alike[0].fault else None


def _fault(
    before: PublicView, after: PublicView, challenge: str | None, planted: str | None, house: House
) -> str | None:
    if planted and planted not in _CHECKED:
        return planted
    if not challenge:
        return own_fault(after)
    # He goes by the cards on show, while the table may know more of the Player's hand, or be waiting for it.
    hidden = own_fault(before) in _FALSE_CALLS or (_unshown(after) and not own_fault(before))
    if hidden and challenge in _faults_on_show(before, after, house):
        return challenge
    if before.turn.step is Step.FALSE_CALL and not own_fault(before):
        return "player_drew_must_stand"
    # Stopping play leaves cards undealt. That is an omission only if he says that it was the reason.
    return own_fault(before) or (challenge if challenge in _OMISSIONS and own_fault(after) == challenge else None)


def _faults_on_show(before: PublicView, after: PublicView, house: House) -> set[str]:
    """What the referee finds, with the coup open and with it ended, if the Player's first two cards are hidden."""
    hands = {
        dealt.id: hand for hand, held in zip(Hand, (after.player, after.banker), strict=True) for dealt in held.cards
    }
    hidden = {dealt.id for dealt in after.player.cards[:2]}
    cards = tuple(
        Dealt(dealt.id, HIDDEN if dealt.id in hidden else CARDS[dealt.card or "XX"], hands.get(dealt.id))
        for dealt in in_order(after)
    )
    faults = (judge(Coup(cards, call=before.said, ended=ended), house.tableau).fault for ended in (False, True))
    return {fault.code for fault in faults if fault}


def _keys(before: PublicView, view: PublicView, calls: dict[Topic, str], fault: str | None) -> list[Called]:
    player, banker = ([CARDS[dealt.card or "??"] for dealt in hand.cards] for hand in (view.player, view.banker))
    keys, points = [], total(banker[:2])
    if fault in ("wrong_order", "card_against_call") or min(len(player), len(banker)) < 2 or points is None:
        return []
    # Once a coup is stopped with the Player's hand face down, the table no longer says what the duty was.
    if duty := view.banker.duty or before.banker.duty:
        third = player[2] if len(player) > 2 else None
        skill = banker_cell(points, third.value if third else None)
        rule = words.banker_rule(points, third, duty)
        keys.append(Called(topic="banker", skill=skill, given=calls.get("banker"), key=duty, rule=rule))
    elif "banker" in calls and (is_natural(points) or is_natural(total(player[:2]))):
        keys.append(Called(topic="banker", skill="banker natural", given=calls["banker"], key="natural"))
    if view.winner and not fault:
        keys.append(Called(topic="winner", skill="winner", given=calls.get("winner"), key=view.winner))
    return keys
