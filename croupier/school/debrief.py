"""Marks one coup that was dealt at the real table. What the cameras cannot settle is left unmarked, never guessed."""

from itertools import permutations
from typing import Literal

from pydantic import Field, computed_field

from croupier.game.rules.cards import CARDS, HIDDEN, Card, Hand, is_natural, total
from croupier.game.rules.coup import Coup, Dealt
from croupier.game.rules.house import House
from croupier.game.rules.referee import Step, judge
from croupier.game.rules.tableau import Duty
from croupier.game.text import Text
from croupier.game.wording import words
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
    kept_back: bool = False
    """The Player played on with a natural face down."""

    @computed_field  # type: ignore[prop-decorator]
    @property
    def own(self) -> bool:
        """The misdeal was his own doing, and not a guest's or the script's."""
        called_for = any(call.given == _BANKERS[self.code] for call in self.calls) if self.code in _BANKERS else False
        unseen = self.kept_back and self.code == "draw_after_natural"
        return not (self.planted or unseen) and (self.code in _DEALING or called_for)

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
    face_down: bool,
) -> Debriefed:
    """`before` and `after` are the table on either side of the coup's end. `face_down`: the Player never showed."""
    player, banker = ([dealt.card for dealt in hand.cards] for hand in (after.player, after.banker))
    planted = _planted(after, script)
    code = _fault(before, after, challenge, planted, house)
    kept_back = planted != "draw_after_natural" and _natural_kept_back(before, after)
    unmarked = Debriefed(player=player, banker=banker, challenge=challenge, kept_back=kept_back)
    duty = _bankers_duty(before, after, calls, kept_back, house)
    keys = _keys(after, duty, calls, code)
    # Stopping play leaves the Player's hand face down, which casts no doubt on the cards that did show.
    unshown = _unshown(after)
    # A card that the camera missed would look like a card that was never dealt.
    if (after.question is not None and not unshown) or (not camera_live and code is not None):
        return unmarked
    unproved = challenge not in _CHECKED or (unshown and challenge in _FALSE_CALLS) if challenge else unshown
    only_in_his_hand = code in _FALSE_CALLS or (kept_back and code == "draw_after_natural")
    invisible = code in _CAMERAS_ONLY or (face_down and only_in_his_hand)
    left_unfinished = not after.ended and after.turn.step is not Step.OVER
    if ((unproved or left_unfinished) and not code) or (invisible and not challenge):
        return unmarked.model_copy(update={"calls": [call for call in keys if call.given]})
    if challenge:
        named = challenge == code
        mark = Mark(outcome="caught", points=1 + named, out_of=2, named=named)
        mark = mark if code else Mark(outcome="false_alarm", points=0, out_of=2)
    else:
        mark = Mark(outcome="missed" if code else "passed", points=0 if code else 2, out_of=2)
    it = house.irregularity(code) if code else None
    found = {
        # A coup that he stopped owes no further call.
        "calls": [call for call in keys if call.given or not challenge],
        "code": code,
        "fault": it and Remedy(what=it.what, remedy=it.remedy, basis=it.basis_text),
        "planted": code is not None and code == planted,
        "mark": mark,
    }
    return unmarked.model_copy(update=found)


def _unshown(view: PublicView) -> bool:
    return view.question is not None and view.question.kind == "result"


def _hands(view: PublicView) -> tuple[list[Card], list[Card]]:
    player, banker = ([CARDS[dealt.card or "??"] for dealt in hand.cards] for hand in (view.player, view.banker))
    return player, banker


def _natural_kept_back(before: PublicView, after: PublicView) -> bool:
    """A Player who shows a natural neither calls nor takes a card. One who does either has left it face down."""
    player, banker = _hands(after)
    return is_natural(total(player[:2])) and not is_natural(total(banker[:2])) and bool(before.said or player[2:])


def _bankers_duty(
    before: PublicView, after: PublicView, calls: dict[Topic, str], kept_back: bool, house: House
) -> Duty | None:
    """As the cards on show had it when the trainee was to call it."""
    player, banker = _hands(after)
    points, third = total(banker[:2]), total(player[2:3]) if player[2:] else None
    if points is None or is_natural(points):
        return None
    # Under an overhead camera nobody need press Non: a call for the Banker says that the Player has stood.
    stood = _unshown(after) and not player[2:] and before.said != "carte" and calls.get("banker") in tuple(Duty)
    if stood or (kept_back and (third is not None or not player[2:])):
        return house.tableau.banker(points, third)
    # Once a coup is stopped with the Player's hand face down, the table no longer says what the duty was.
    return after.banker.duty or before.banker.duty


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
    # With no word entered, a Player who has no third card has stood.
    call = before.said or (None if after.player.cards[2:] else "non")
    faults = (judge(Coup(cards, call=call, ended=ended), house.tableau).fault for ended in (False, True))
    return {fault.code for fault in faults if fault}


def _keys(view: PublicView, duty: Duty | None, calls: dict[Topic, str], fault: str | None) -> list[Called]:
    player, banker = _hands(view)
    keys, points = [], total(banker[:2])
    if fault in ("wrong_order", "card_against_call") or min(len(player), len(banker)) < 2 or points is None:
        return []
    if duty:
        third = player[2] if len(player) > 2 else None
        skill = banker_cell(points, third.value if third else None)
        rule = words.banker_rule(points, third, duty)
        keys.append(Called(topic="banker", skill=skill, given=calls.get("banker"), key=duty, rule=rule))
    elif "banker" in calls and (is_natural(points) or is_natural(total(player[:2]))):
        keys.append(Called(topic="banker", skill="banker natural", given=calls["banker"], key="natural"))
    if view.winner and not fault:
        keys.append(Called(topic="winner", skill="winner", given=calls.get("winner"), key=view.winner))
    return keys
