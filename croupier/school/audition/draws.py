"""The calls about cards at one moment of an audition, from what the table can see: which are due, and which fair."""

from collections.abc import Iterator, Sequence

from croupier.game.play.state import Game, judgement
from croupier.game.rules.cards import Card, Hand, is_natural, total
from croupier.game.rules.referee import Judgement, Step
from croupier.game.rules.tableau import Duty
from croupier.game.wording import words
from croupier.school.audition.calls import PLAYER_STANDS
from croupier.school.audition.script import ORDER, CroupierDuty, Said
from croupier.school.draw import banker_cell
from croupier.school.games import worded

_FOR_THE_BANKER: tuple[Said, ...] = (("draw", "draw"), ("draw", "stand"))


def points(now: Judgement) -> str:
    return f"{total(now.player)}-{total(now.banker)}"


def due(game: Game) -> Iterator[CroupierDuty]:
    """Nothing is due until the Banker's cards are up. Where guests call, the Player's own draw is his business."""
    now, guests_call = judgement(game), game.house.order.calls
    player, banker = _first_two(now.player), _first_two(now.banker)
    if banker is None or len(now.banker) != 2:
        return
    over: tuple[Said, ...] = (("points", points(now)),) if now.turn.step is Step.OVER else ()
    why = worded(words.why(now), game.house)
    if is_natural(banker) or is_natural(player):
        yield CroupierDuty(call="draw", skill="banker natural", key="natural", why=why, implied_by=over)
        return
    if guests_call and now.turn[:2] == (Step.DRAW, Hand.PLAYER):
        yield CroupierDuty(call="draw", skill=ORDER, key="player")
    elif not guests_call and player is not None and now.player_duty and len(now.player) == 2:
        rule = worded(words.player_rule(player, now.player_duty), game.house)
        key, later = ("player", ()) if now.player_duty is Duty.DRAW else (PLAYER_STANDS, (*_FOR_THE_BANKER, *over))
        yield CroupierDuty(call="draw", skill=f"player {player}", key=key, why=rule, implied_by=later)
    if now.banker_duty and not (guests_call and over):
        skill = banker_cell(banker, total(now.player[2:]) if now.player[2:] else None)
        yield CroupierDuty(call="draw", skill=skill, key=now.banker_duty, why=why, implied_by=over)


def fair(game: Game, banker_stood: bool) -> Iterator[Said]:
    """Each is fair from the moment that it can be known. `banker_stood` says that he has said so."""
    now, tableau = judgement(game), game.tableau
    player, banker = _first_two(now.player), _first_two(now.banker)
    if now.turn.step is Step.OVER:
        yield "points", points(now)
    if is_natural(banker) or is_natural(player):
        yield "draw", "natural"
        return
    forced = tableau.player(player) if player is not None and not game.house.order.calls else None
    asked = banker is None and (game.coup.call == "carte" or forced is Duty.DRAW)
    to_come = asked or now.turn[:2] == (Step.DRAW, Hand.PLAYER)
    if to_come or now.player[2:]:
        yield "draw", "player"
    elif forced is Duty.STAND:
        yield "draw", PLAYER_STANDS
    if banker is not None and (must := tableau.banker_against(banker, None) if to_come else now.banker_duty):
        yield "draw", must.value
        if must is Duty.CHOOSE and (now.banker[2:] or banker_stood):
            yield "draw", "draw" if now.banker[2:] else "stand"


def _first_two(cards: Sequence[Card]) -> int | None:
    """Their total, once both are out and face up."""
    return total(cards[:2]) if len(cards) >= 2 else None
