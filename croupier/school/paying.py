"""Take and pay, in punto banco. A question pictures a finished coup and the bets on it, as chips.

The trainee is told neither the result nor any sum: he reads the cards and counts the chips, as at the table.
"""

from collections.abc import Callable, Sequence
from decimal import Decimal
from random import Random
from typing import NamedTuple

from croupier.config.wordings import house_words
from croupier.game.money.payouts import BET_NAMES, Bet, Fate, bets, fate, payout
from croupier.game.play.entries import Deal, Say
from croupier.game.play.fold import play, play_all
from croupier.game.play.state import Game, judgement
from croupier.game.rules.cards import Card, Hand
from croupier.game.rules.coup import DEAL_ORDER
from croupier.game.rules.house import House
from croupier.game.rules.scores import Score, score
from croupier.game.text import SILENCE, Text, amount, listed
from croupier.game.wording import punto_calls
from croupier.school.exercise import DrillQuestion, Option, Prompt, Wager
from croupier.school.money import commission_rule
from croupier.school.pack import Pack

CHIPS = (500, 100, 25, 5)
LABELS = {
    "taking order": Text("Taking and paying in order"),
    "bet fate": Text("Take, pay or leave"),
    "paying player": Text("Paying the Player"),
    "paying banker": Text("Paying the Banker"),
    "commission": Text("Commission"),
    "paying tie": Text("Paying a tie"),
    "paying pair": Text("Paying a pair"),
    "paying seat": Text("Paying several bets"),
}
ORDER = Text("Take every losing bet first, then pay the winners. Work seat by seat, from the lowest.")
TIE = Text("On a tie, bets on the Player and the Banker are left where they are.")
PAIR = Text("A pair is a hand's first two cards, of one rank. It is paid whoever wins.")

_PAIRS: tuple[Bet, ...] = ("player_pair", "banker_pair")
_MOVES: dict[Fate, Text] = {"loses": Text("Take"), "wins": Text("Pay"), "stands": Text("a bet|Leave")}
_DONE: dict[Fate, Text] = {"loses": Text("a bet|Taken"), "wins": Text("a bet|Paid")}
_TIES = 0.3
"""Of the coups in which any result will do. A shoe brings a third as many."""
_LOOK_ALIKES = 0.5
"""How often a hand is stacked as a pair, or as two cards that count nothing and so pass for one."""


class _Coup(NamedTuple):
    hands: dict[str, tuple[str, ...]]
    score: Score
    called: Text


class _Layout:
    """One question in the making: a coup, and bets at a few seats."""

    def __init__(self, skill: str, house: House, rng: Random, wanted: Callable[[Score], bool]) -> None:
        self.skill, self.house, self.rng = skill, house, rng
        self.coup = next(coup for coup in iter(lambda: _dealt(house, rng), None) if wanted(coup.score))
        self.seats = rng.sample(range(1, house.seats + 1), min(4, house.seats))
        self.wagers: list[Wager] = []

    def bet(self, seat: int, on: Bet | None = None, asked: bool = False) -> Wager:
        self.wagers.append(lay(seat, on, self.house, self.rng).model_copy(update={"asked": asked}))
        return self.wagers[-1]

    def among_others(self, *asked: Bet) -> list[Wager]:
        """Lays these bets at one seat, and any bet at two others."""
        for seat in self.seats[1:3]:
            self.bet(seat)
        return [self.bet(self.seats[0], on, asked=True) for on in asked]

    def fate(self, wager: Wager) -> Fate:
        return fate(wager.on, self.coup.score) or "stands"

    def said(self, text: Text) -> Text:
        return text.reworded(house_words(self.house))

    def working(self, wager: Wager) -> Text:
        return working(wager, self.coup.score, self.house)

    def ask(self, ask: Text, key: str | Decimal, why: Text, options: Sequence[Option] = ()) -> DrillQuestion:
        """A sum is asked with the house's odds beside it, as they are printed on a cloth."""
        prompt = Prompt(
            ask=self.said(ask),
            facts=() if options else (house_odds(self.house), self.said(commission_rule(self.house))),
            hands=self.coup.hands,
            wagers=tuple(sorted(self.wagers, key=lambda wager: wager.seat)),
            options=tuple(options),
        )
        rules = PAIR if any(wager.asked and wager.on in _PAIRS for wager in self.wagers) else SILENCE
        key = key if isinstance(key, str) else f"{key:.2f}"
        return DrillQuestion(
            drill="bank", skill=self.skill, prompt=prompt, key=key, why=self.said(self.coup.called + why + rules)
        )


def lay(seat: int, on: Bet | None, house: House, rng: Random) -> Wager:
    """A guest's bet, on anything if `on` is None. Side bets are smaller than those on a hand, as guests make them."""
    on = on or rng.choice(("player", "banker", *bets(house)))
    kinds = rng.sample(CHIPS if on in ("player", "banker") else CHIPS[1:], 2)
    chips = sorted((kind for kind in kinds for _ in range(rng.randint(1, 3))), reverse=True)
    return Wager(seat=seat, on=on, label=BET_NAMES[on].reworded(house_words(house)), chips=tuple(chips))


def working(wager: Wager, result: Score, house: House) -> Text:
    """What becomes of the bet, with the sum worked out."""
    stake, (won, commission, paid) = amount(wager.stake), payout(wager.on, wager.stake, house)
    if (its_fate := fate(wager.on, result)) != "wins":
        return Text("{bet}: the bet of {stake} loses.", bet=wager.label, stake=stake) if its_fate == "loses" else TIE
    odds = bets(house)[wager.on]
    wins = Text("{bet}: {stake} at {odds} to 1 wins {won}.", bet=wager.label, stake=stake, odds=odds, won=amount(won))
    less = Text("The commission is {commission}, so pay {paid}.", commission=amount(commission), paid=amount(paid))
    return wins + less if commission else wins


def house_odds(house: House) -> Text:
    tie = Text("A tie pays {odds} to 1.", odds=house.tie_pays)
    return tie + Text("A pair pays {odds} to 1.", odds=house.pair_pays) if house.pair_pays else tie


def _dealt(house: House, rng: Random) -> _Coup:
    """A coup as the referee has it dealt."""
    pack = Pack(rng, house.decks)
    first = {hand: iter(_two_cards(pack, rng)) for hand in Hand}
    game = play_all(Game(house), [Say("close"), *(Deal(next(first[hand]), hand) for hand in DEAL_ORDER)])
    while (now := judgement(game)).turn.hand:
        game = play(game, Deal(pack.take(), now.turn.hand))
    hands = {"player": tuple(map(str, now.player)), "banker": tuple(map(str, now.banker))}
    return _Coup(hands, score(now.player, now.banker, now.winner), listed(punto_calls.result(now), " "))


def _two_cards(pack: Pack, rng: Random) -> tuple[Card, Card]:
    first = pack.take()
    alike = first.value == 0 or rng.random() < _LOOK_ALIKES
    return first, pack.worth(first.value or 0) if alike and rng.random() < _LOOK_ALIKES else pack.take()


def _any_result(rng: Random) -> Callable[[Score], bool]:
    is_tie = rng.random() < _TIES
    return lambda result: (result.winner == "tie") == is_tie


def _order(skill: str, house: House, rng: Random) -> DrillQuestion:
    layout = _Layout(skill, house, rng, _any_result(rng))
    wagers = [layout.bet(seat) for seat in sorted(layout.seats)]
    moves = [wager for due in _DONE for wager in wagers if layout.fate(wager) == due]
    # Once every bet has gone there is nothing to choose from, but after a tie some are left, to tempt him.
    done = moves[: rng.randint(0, len(moves) - (len(moves) == len(wagers)))]
    layout.wagers = [it.model_copy(update={"done": _DONE[layout.fate(it)]}) if it in done else it for it in wagers]
    options = [
        Option(value=f"{move} {it.seat}", label=Text("{move}: seat {seat}", move=_MOVES[move], seat=it.seat))
        for it in wagers
        if it not in done
        for move in _DONE
    ]
    options.append(Option(value="clear", label=Text("Nothing: clear the cards")))
    due = next(iter(moves[len(done) :]), None)
    why = ORDER + (layout.working(due) if due else TIE)
    return layout.ask(Text("What do you do next?"), f"{layout.fate(due)} {due.seat}" if due else "clear", why, options)


def _fate(skill: str, house: House, rng: Random) -> DrillQuestion:
    layout = _Layout(skill, house, rng, _any_result(rng))
    (wager,) = layout.among_others(rng.choice(list(bets(house))))
    options = [Option(value=move, label=label) for move, label in _MOVES.items()]
    ask = Text("Seat {seat}: what do you do with that bet?", seat=wager.seat)
    return layout.ask(ask, layout.fate(wager), layout.working(wager), options)


def _one_payment(skill: str, house: House, rng: Random) -> DrillQuestion:
    on = rng.choice(_PAID[skill])
    layout = _Layout(skill, house, rng, lambda result: fate(on, result) == "wins")
    (wager,) = layout.among_others(on)
    due, why = payout(on, wager.stake, house), layout.working(wager)
    if skill == "commission":
        return layout.ask(Text("Seat {seat}: what is the commission?", seat=wager.seat), due.commission, why)
    return layout.ask(Text("Seat {seat}: what do you pay, beside the stake?", seat=wager.seat), due.paid, why)


def _whole_seat(skill: str, house: House, rng: Random) -> DrillQuestion:
    """A bet on a hand, and side bets. At least one wins."""
    sides = [bet for bet in bets(house) if bet not in ("player", "banker")]
    on: list[Bet] = [rng.choice(("player", "banker")), *rng.sample(sides, min(2, len(sides)))]
    layout = _Layout(skill, house, rng, lambda result: any(fate(side, result) == "wins" for side in on[1:]))
    wagers = layout.among_others(*on)
    paid = sum((payout(it.on, it.stake, house).paid for it in wagers if layout.fate(it) == "wins"), Decimal(0))
    ask = Text("Seat {seat}: what do you pay in all, beside the stakes?", seat=wagers[0].seat)
    return layout.ask(ask, paid, listed(map(layout.working, wagers), " "))


_PAID: dict[str, tuple[Bet, ...]] = {
    "paying player": ("player",),
    "paying banker": ("banker",),
    "commission": ("banker",),
    "paying tie": ("tie",),
    "paying pair": _PAIRS,
}
_MAKERS = {"taking order": _order, "bet fate": _fate, "paying seat": _whole_seat} | dict.fromkeys(_PAID, _one_payment)
_WEIGHTS = {"taking order": 3, "paying banker": 2, "paying player": 0.5}


def skills(house: House) -> dict[str, float]:
    """Each with its share of the questions."""
    lacking = {"commission": not house.commission, "paying pair": not house.pair_pays}
    return {skill: _WEIGHTS.get(skill, 1) for skill in LABELS if not lacking.get(skill)}


def make(skill: str, house: House, rng: Random) -> DrillQuestion:
    return _MAKERS[skill](skill, house, rng)
