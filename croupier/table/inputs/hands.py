"""Whose card is which, from where and when the overhead camera saw each one land. No sealed card comes into it.

The order in which cards were laid settles most coups, whichever way up they were dealt. The exception is a Player
whose two cards are away, being looked at: his third card then comes first, and his own two come later, together.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise

from croupier.game.cards import UNREAD, Card, Hand, is_natural, total
from croupier.game.coup import DEAL_ORDER
from croupier.game.notation import parse_card
from vision.overhead.events import ALREADY_THERE, Track

# In card lengths.
SIDE_BY_SIDE = 1.6
_OFF_THE_ROW, _ROW_OF = 1.0, 3
"""How far a bet lies from a row, and the fewest cards that make one."""
_ROW = (2.2, 0.6)
"""How far a third card may lie from a hand: along the row of the two hands, and across it."""

# In seconds.
_FACE_DOWN = 0.9
"""A card that lay this long before its face was seen was dealt face down."""
_COMPANION = 1.2
"""A face that comes alone waits this long for a second."""
_SQUEEZE = 4.0
"""And a second that comes long after it, this long for another."""
_ONE_DEAL = 4.0
"""The longest pause between two of the first four cards."""
_APART = 0.25
"""Cards that landed closer together than this landed in no known order."""


@dataclass(eq=False)
class Laid:
    """A card of this coup."""

    track: Track
    hand: Hand
    laid_at: float
    shown_at: float | None = None
    beside_two: bool = False
    """It came face up while two other cards lay in its hand."""
    drawn: bool | None = None
    """Whether a fifth card had left the sabot when its face was shown. None if only this camera counts the cards."""
    moved: bool = False
    noticed_at: float = ALREADY_THERE
    """When it was first taken for a card. `laid_at` is only since when something had lain there."""

    @property
    def card(self) -> Card:
        return parse_card(self.track.card) if self.track.card else UNREAD

    @property
    def shown(self) -> float:
        return self.laid_at if self.shown_at is None else self.shown_at

    @property
    def turned(self) -> bool:
        return self.shown - self.laid_at > _FACE_DOWN

    def distance(self, other: "Laid") -> float:
        return abs(self.track.spot - other.track.spot)


@dataclass(frozen=True)
class Hands:
    own: dict[Hand, tuple[Laid, ...]]
    """The faces among each hand's first two cards."""
    later: tuple[Laid, ...] = ()
    """Third cards and any after them, in the order that they came."""
    supposed: Laid | None = None
    """One of `later` that may yet prove to be one of the Player's own two."""
    out: int = 0
    """How many of the first four have been dealt."""
    order: tuple[Hand, ...] = DEAL_ORDER
    certain: bool = True
    """There is no other way to read it."""

    @property
    def faces(self) -> tuple[Laid, ...]:
        return (*self.own[Hand.PLAYER], *self.own[Hand.BANKER], *self.later)


def middle(spots: Sequence[complex]) -> complex:
    return sum(spots) / len(spots)


def row(cards: Sequence[Laid]) -> complex | None:
    """A unit step from one hand towards the other, if both are there."""
    player, banker = ([card.track.spot for card in cards if card.hand is hand] for hand in Hand)
    step = middle(banker) - middle(player) if player and banker else 0
    return step / abs(step) if step else None


def is_beside(spot: complex, hand: Sequence[complex], along: complex) -> bool:
    steps = ((spot - own) / along for own in hand)
    return any(abs(step.real) < _ROW[0] and abs(step.imag) < _ROW[1] for step in steps)


def is_near(spot: complex, hand: Sequence[complex]) -> bool:
    return any(abs(spot - own) < SIDE_BY_SIDE for own in hand)


def _without_a_bet(cards: list[Laid]) -> list[Laid]:
    """A plaque's figures can be read as an index. It came before all the cards, and lies well off their row."""
    first = next((card for card in cards if card.card is not UNREAD), None)
    if first is None:
        return cards
    rest = [card for card in cards if card is not first and (card.card is not UNREAD or card.laid_at > first.laid_at)]
    along = row(rest)
    if along is None or len(rest) < _ROW_OF or rest[0].laid_at < first.laid_at:
        return cards
    is_bet = all(abs(((first.track.spot - card.track.spot) / along).imag) > _OFF_THE_ROW for card in rest)
    return [card for card in cards if card is not first] if is_bet else cards


def members(cards: Sequence[Laid], hand: Hand) -> tuple[list[Laid], list[Laid]]:
    """A hand's faces, and its backs that lie on the table. A plaque can pass for either, but not for a card that is
    read, so those two count only near others."""
    cards = _without_a_bet(sorted(cards, key=lambda card: card.laid_at))
    mine = [card for card in cards if card.hand is hand]
    read = [card for card in mine if card.card is not UNREAD]
    company = read or mine
    along = row([card for card in cards if card.card is not UNREAD])

    def belongs(card: Laid) -> bool:
        spots = [other.track.spot for other in company if other is not card]
        return is_beside(card.track.spot, spots, along) if along else is_near(card.track.spot, spots)

    def follows_another(card: Laid) -> bool:
        return any(other is not card and abs(other.laid_at - card.laid_at) < _ONE_DEAL for other in cards)

    faces = [card for card in mine if card.track.card and (card in read or belongs(card))]
    backs = [card for card in mine if card.track.card is None and card.track.presence == "lying"]
    return faces, [card for card in backs if (belongs(card) if read else follows_another(card))]


def read_hands(cards: Sequence[Laid], time: float, over: bool) -> Hands:
    (player, player_backs), (banker, banker_backs) = (members(cards, hand) for hand in Hand)
    bankers, bankers_later, sure_of_banker = _by_order(banker)
    if _were_away(player, bankers):
        players, players_later, sure_of_player = _on_return(player, bankers, bankers_later, time, over)
    else:
        players, players_later, sure_of_player = _by_order(player)
    later = tuple(sorted(players_later + bankers_later, key=lambda card: card.laid_at))
    first = {Hand.PLAYER: [*players, *player_backs], Hand.BANKER: [*bankers, *banker_backs]}
    supposed = [card for card in players_later if len(players) < 2 and not card.beside_two]
    dealt_already = later or any(card.turned for card in player + banker)
    return Hands(
        {Hand.PLAYER: tuple(players), Hand.BANKER: tuple(bankers)},
        later,
        next(iter(supposed), None),
        len(DEAL_ORDER) if dealt_already else max(2 * _count(first[Hand.PLAYER]) - 1, 2 * _count(first[Hand.BANKER])),
        _order(first[Hand.PLAYER], first[Hand.BANKER]),
        sure_of_player and sure_of_banker and all(_plainly_before(*pair) for pair in pairwise(later)),
    )


def _plainly_before(first: Laid, second: Laid) -> bool:
    """Only a face is good evidence: what was taken for its back, earlier, may have been a box printed on the cloth."""
    return second.laid_at - first.laid_at > _APART and first.shown <= second.shown


def _count(cards: list[Laid]) -> int:
    pairs = (a.distance(b) < SIDE_BY_SIDE or (a.track.card and b.track.card) for a, b in combinations(cards, 2))
    return 2 if any(pairs) else min(1, len(cards))


def _by_order(faces: list[Laid]) -> tuple[list[Laid], list[Laid], bool]:
    """A hand's own two, its later cards, and whether that is certain."""
    own = [card for card in faces if not card.beside_two][:2] if len(faces) < 3 else faces[:2]
    later = [card for card in faces if card not in own]
    plain = len(faces) < 3 or faces[2].laid_at - faces[1].laid_at > _APART
    return own, later, plain and not any(card.beside_two for card in own)


def _were_away(player: list[Laid], bankers: list[Laid]) -> bool:
    """Whether the Banker showed his two before the Player's two had come to lie where they now are."""
    shown = max((card.shown for card in bankers), default=0)
    before = sum(card.laid_at < shown and not card.beside_two for card in player)
    dealt_face_up = before == 1 and not any(card.turned for card in bankers + player)
    return len(bankers) == 2 and before < 2 and not dealt_face_up


def _on_return(
    faces: list[Laid], bankers: list[Laid], bankers_later: list[Laid], time: float, over: bool
) -> tuple[list[Laid], list[Laid], bool]:
    """As `_by_order`. A face that is in neither list is waiting for the next."""
    thirds = [card for card in faces if card.beside_two]
    rest = [card for card in faces if not card.beside_two]
    bankers_shown = max(card.shown for card in bankers)
    stayed = [card for card in rest if card.laid_at < bankers_shown and card.turned]
    if len(rest) > 2:
        pairs = sorted((pair for pair in combinations(rest, 2) if set(stayed) <= set(pair)), key=_gap)
        clear = len(pairs) < 2 or _gap(pairs[1]) > 1.5 * _gap(pairs[0]) + _APART
        return list(pairs[0]), [card for card in faces if card not in pairs[0]], clear
    first = next((card for card in rest if card not in stayed), None)
    if thirds or first is None or first.drawn is False or any(card.laid_at < first.laid_at for card in bankers_later):
        return rest, thirds, True
    others = [card for card in rest if card is not first]
    together = others and _gap(rest) < (_APART if first.drawn else _COMPANION)
    if together or (over and not first.drawn):
        return rest, [], True
    # One face came by itself: it is his third card, or he is showing his two slowly.
    points, waited = total(card.card for card in bankers), time - max(card.shown for card in rest)
    is_due = points is not None and not is_natural(points)
    if others and not first.drawn and waited > (_SQUEEZE if is_due and not stayed else _COMPANION):
        return rest, [], False
    if is_due and (bankers_later or time - first.shown > (_APART if first.drawn else _COMPANION)):
        return others, [first], bool(first.drawn) or not others
    return stayed, [], False


def _gap(pair: Sequence[Laid]) -> float:
    """How unlike two cards are to have been shown together: the seconds between them, and more if one lies across."""
    first, second = (card.shown if card.turned else card.laid_at for card in pair)
    across = abs((pair[0].track.heading / pair[1].track.heading).imag)
    return abs(first - second) + max(0, across - 0.5) * 2 * _COMPANION


def _order(player: list[Laid], banker: list[Laid]) -> tuple[Hand, ...]:
    """Where the first four went, if each was seen to land by itself and has stayed there. Otherwise, as is due."""
    four = sorted(player + banker, key=lambda card: card.laid_at)
    if len(player) != 2 or len(banker) != 2 or any(card.moved for card in four):
        return DEAL_ORDER
    one_by_one = all(_APART < b.laid_at - a.laid_at < _ONE_DEAL and a.noticed_at < b.laid_at for a, b in pairwise(four))
    # One that was first noticed after another had been turned up was missed in the deal.
    one_by_one &= all(card.shown > four[-1].noticed_at for card in four if card.track.card and card.turned)
    in_pairs = all(a.distance(b) < SIDE_BY_SIDE for a, b in (player, banker))
    order = tuple(card.hand for card in four)
    # A hand's two in a row are how a croupier lays out cards that were dealt elsewhere.
    return order if one_by_one and in_pairs and order[0] is not order[1] else DEAL_ORDER
