"""What a ruling does to a coup. The product only ever proposes one."""

from collections.abc import Iterable

from croupier.game.play.entries import Ruling
from croupier.game.play.state import Game, Ruled, Verdict, judgement
from croupier.game.rules.cards import Hand, Winner, total, winner_of
from croupier.game.rules.coup import Coup, Fault
from croupier.game.rules.irregularities import ACTIONS, Action
from croupier.game.rules.restoring import redeal
from croupier.game.rules.tableau import Tableau
from croupier.game.text import Refused, Text, detailed, listed

_WHOLE_DEAL = ("short_deal", "early_card")


def unruled(game: Game) -> Verdict | None:
    """The latest earlier coup whose misdeal still waits for a ruling."""
    return next((past for past in reversed(game.history) if past.pending), None)


def winner_as_played(coup: Coup) -> Winner | None:
    player, banker = coup.faces(Hand.PLAYER), coup.faces(Hand.BANKER)
    return winner_of(total(player), total(banker)) if len(player) > 1 and len(banker) > 1 else None


def rule(game: Game, ruling: Ruling) -> Game:
    """On the coup in hand. `late.py` has the rulings on a coup whose cards have gone."""
    fault = judgement(game).fault
    if fault is None and (ruling.action != "void" or not game.coup.cards or game.coup.voided):
        raise Refused(Text("there is no misdeal to rule on. Enter it first, such as flag:dropped_card"))
    if fault and ruling.action not in (actions := game.house.irregularity(fault.code).actions):
        raise Refused(
            Text(
                "{ruling} does not mend {fault}. Rule one of: {rulings}",
                ruling=named([ruling.action]),
                fault=detailed(fault.code, Text("this misdeal")),
                rulings=named(actions),
            )
        )
    ruled = Ruled(ruling, fault.code if fault else None, game.coup.masked())
    if fault is None or ruling.action == "void":
        # Before any card there is no coup to cancel, and the flag is all that there is to clear.
        coup = (
            game.coup._replace(voided=True, declared=None, ended=True)
            if game.coup.cards
            else game.coup._replace(flags=())
        )
    else:
        coup = _mend(game.coup, fault, ruling.action, game.tableau)
        coup = coup if game.order.calls else coup._replace(call=None)
    return game._replace(coup=coup, ruled=(*game.ruled, ruled) if game.coup.cards else game.ruled)


def named(actions: Iterable[Action]) -> Text:
    """In English the console's buttons and the typed entries have the same names."""
    return detailed(", ".join(actions), listed(ACTIONS[action] for action in actions))


def _mend(coup: Coup, fault: Fault, action: Action, tableau: Tableau) -> Coup:
    flagged = fault in coup.flagged()
    coup = coup._replace(flags=tuple(flag for flag in coup.flagged() if flag != fault))
    if action == "stand":
        return coup if flagged else coup._replace(waived=(*coup.waived, fault.code))
    if action == "restore":
        return _restore(coup, tableau)
    if fault.code in _WHOLE_DEAL:
        return coup._replace(voided=True, ended=True) if coup.cards else coup
    strays = [dealt for dealt in coup.cards if dealt.id == fault.card]
    if fault.code == "draw_after_natural":
        strays = [*coup.held(Hand.PLAYER)[2:], *coup.held(Hand.BANKER)[2:]]
    ids = {dealt.id for dealt in strays}
    if ids & {dealt.id for dealt in coup.cards[:4]}:
        return coup.burning(*strays)._replace(ended=False)
    # The other third card was played where it lies, so it is not placed anew.
    coup = coup.burning(*strays)._replace(cards=tuple(dealt for dealt in coup.cards if dealt.id not in ids))
    return coup._replace(call="non", ended=False) if fault.code == "player_drew_must_stand" else coup


def _restore(coup: Coup, tableau: Tableau) -> Coup:
    if coup.unsure:
        raise Refused(
            Text("a card was missed, so the order is not known. Enter which, such as missed:2, or void the coup")
        )
    again, spare, complete = redeal(coup.masked(), tableau)
    same_deal = again.cards[:4] == coup.masked().cards[:4]
    real = {dealt.id: dealt for dealt in coup.cards}
    cards = tuple(
        dealt._replace(card=real[dealt.id].card, public=dealt.public or at >= 4) for at, dealt in enumerate(again.cards)
    )
    loose = tuple(real[dealt.id]._replace(hand=None, placed="inferred") for dealt in spare)
    return coup._replace(
        cards=cards if complete else cards + loose,
        burnt=coup.burnt + loose if complete else coup.burnt,
        call=again.call,
        shown=coup.shown if same_deal else (),
        banker_stood=again.banker_stood,
        banker_draws=False,
        ended=coup.ended and complete and same_deal,
    )
