"""Run the bank. Each question is a short story, played through the referee for its key."""

from collections.abc import Callable
from decimal import Decimal
from random import Random

from croupier.game.money import bank as banking
from croupier.game.money.bets import STANDING
from croupier.game.notation.parsing import parse_line
from croupier.game.play.fold import play_all
from croupier.game.play.state import Game, next_coup, verdict
from croupier.game.rules.house import House
from croupier.game.text import SILENCE, Text, amount
from croupier.school.exercise import DrillQuestion, Option, Prompt, Seat

_COUPS = {
    "banker": "close P:KH B:9S P:7D B:QC end",
    "player": "close P:9H B:KS P:QD B:7C end",
}
_WINS = Text("The Banker wins.")
_HALVES = {
    "up": Text("halves up"),
    "down": Text("halves down"),
    "even": Text("halves to even"),
}
PRIORITY = Text("Priority runs from the Banker's right, which is the next seat number; standing guests come last.")
LARGEST_STAKE = Text("The largest stake in play takes the cards.")
SUIVI = Text("Whoever has just lost a banco may follow it first.")
TO_THE_RIGHT = Text("The sabot goes to the Banker's right: the next seat.")
LA_SUITE = Text("La suite is offered in seat order, from his right.")
AFTER_LA_SUITE = Text("When the buyer of la suite loses, the sabot goes to the seat after the guest who passed.")
LABELS = {
    "cognette": Text("Cognette"),
    "new bank": Text("New bank"),
    "fading": Text("Fading the bank"),
    "who holds the cards": Text("Who holds the cards"),
    "banco priority": Text("Banco priority"),
    "next sabot": Text("Passing the sabot"),
}


def commission_rule(house: House) -> Text:
    if not house.commission:
        return Text("No commission.")
    rate, step, halves = house.commission.normalize(), amount(house.commission_step), _HALVES[house.commission_halves]
    return Text("Commission: {rate}%, to the nearest {step}, {halves}.", rate=rate, step=step, halves=halves)


def seat_name(seat: int | None) -> Text:
    return Text("Seat {seat}", seat=seat) if seat else Text("Standing guest")


class _Story:
    def __init__(self, skill: str, house: House, rng: Random) -> None:
        self.skill, self.house, self.rng = skill, house, rng
        self.game = Game(house)
        self.facts: list[Text] = []
        self.guests: dict[int, Text] = {}
        self.banker = rng.randint(1, house.seats)
        self.size = rng.randint(8, 120) * rng.choice((25, 50))
        self.enter(f"bank:{self.banker}={self.size}")

    def enter(self, line: str) -> None:
        self.game = play_all(self.game, parse_line(line))

    def others(self, most: int) -> list[int]:
        seats = [seat for seat in range(1, self.house.seats + 1) if seat != self.banker]
        chosen = self.rng.sample(seats, min(most, len(seats)))
        return chosen if len(chosen) == most and self.rng.random() < 0.6 else [*chosen[: most - 1], STANDING]

    def bet(self, seat: int, size: int) -> None:
        self.enter(f"bet:{seat}={size}")
        self.guests[seat] = amount(size)

    def banco(self, seat: int, half: bool = False) -> None:
        self.enter(f"{'avec' if half else 'banco'}:{seat}")
        self.guests[seat] = Text("Avec la table") if half else Text("Banco")

    def ask(self, ask: Text, key: Decimal | int | None, why: Text, options: list[int] | None = None) -> DrillQuestion:
        bank = Text("Bank {size}", size=amount(self.game.bank.amount or self.size))
        guests = [Seat(seat=seat, label=label) for seat, label in sorted(self.guests.items())]
        prompt = Prompt(
            ask=ask,
            facts=tuple(self.facts),
            seats=self.house.seats,
            guests=(Seat(seat=self.banker, label=bank, banker=True), *guests),
            options=tuple(Option(value=str(seat), label=seat_name(seat)) for seat in sorted(options or ())),
        )
        text = str(key) if options else f"{key or 0:.2f}"
        return DrillQuestion(drill="bank", skill=self.skill, prompt=prompt, key=text, why=why)


def _win(story: _Story) -> DrillQuestion:
    seats, style = story.others(2), story.rng.random()
    if style < 0.45:
        story.banco(seats[0], half=style < 0.12)
    else:
        for seat in seats:
            story.bet(seat, story.rng.randint(20, story.size * 6 // 10))
    story.enter(_COUPS["banker"])
    money = verdict(story.game).settlement
    story.facts += [_WINS, commission_rule(story.house)]
    won, taken = amount(money.staked), amount(money.cognette or 0)
    why = Text("He wins {won}, and the cognette takes {taken}.", won=won, taken=taken)
    if story.skill == "cognette":
        return story.ask(Text("What goes into the cognette?"), money.cognette, why)
    old, new = amount(story.size), amount(money.bank.amount or 0)
    why += Text({"en": "{old} + {won} − {taken} = {new}."}, old=old, won=won, taken=taken, new=new)
    return story.ask(Text("What is the new bank?"), money.bank.amount, why)


def _spread(story: _Story, low: int, high: int) -> list[int]:
    """Bets of `low` to `high` tenths of the bank."""
    seats = story.others(3)
    for seat in seats:
        story.bet(seat, story.size * story.rng.randint(low, high) // 100 * 10)
    return seats


def _taken(story: _Story) -> Text:
    parts = [(seat_name(seat), amount(size)) for seat, size in banking.stakes(story.game.bank, story.house)]
    return sum((Text("{seat} plays {size}.", seat=seat, size=size) for seat, size in parts), SILENCE)


def _fading(story: _Story) -> DrillQuestion:
    seat = story.rng.choice(_spread(story, 4, 7))
    plays = sum((size for who, size in banking.stakes(story.game.bank, story.house) if who == seat), banking.NOTHING)
    ask = Text("{seat}: how much of that bet plays?", seat=seat_name(seat))
    why = Text("Bets never exceed the bank.") + PRIORITY + _taken(story)
    return story.ask(ask, plays, why)


def _holds_cards(story: _Story) -> DrillQuestion:
    seats = _spread(story, 2, 4)
    key = banking.holds_cards(story.game.bank, story.house)
    ask = Text("Who plays the Player's hand?")
    return story.ask(ask, key, LARGEST_STAKE + PRIORITY + _taken(story), seats)


def _banco(story: _Story) -> DrillQuestion:
    seats = story.others(3)
    if story.rng.random() < 0.4:
        loser = story.rng.choice(seats)
        story.enter(f"banco:{loser} {_COUPS['banker']}")
        story.facts.append(Text("{seat} lost the last banco.", seat=seat_name(loser)))
    for seat in seats:
        story.banco(seat)
    key = banking.banco_caller(story.game.bank, story.house)
    return story.ask(Text("Whose banco is it?"), key, SUIVI + PRIORITY, seats)


def _next_sabot(story: _Story) -> DrillQuestion:
    house, style = story.house, story.rng.random()
    why = TO_THE_RIGHT
    if style < 0.25:
        story.enter("pass")
        story.facts.append(Text("The Banker passes his bank."))
        why = LA_SUITE
    else:
        if style < 0.65:
            passer, story.banker = story.banker, story.others(2)[0]
            story.enter(f"pass take:{story.banker}")
            story.guests[passer] = Text("Passed")
            story.facts.append(
                Text("Seat {passer} passed, and seat {buyer} took la suite.", passer=passer, buyer=story.banker)
            )
            why = AFTER_LA_SUITE
        story.enter(f"banco:{STANDING} {_COUPS['player']}")
        story.facts.append(Text("The Banker loses."))
    key = banking.offered_to(next_coup(story.game).bank, house)
    ask = Text("Who is offered the sabot next?")
    return story.ask(ask, key, why, list(range(1, house.seats + 1)))


_STORIES: dict[str, Callable[[_Story], DrillQuestion]] = {
    "cognette": _win,
    "new bank": _win,
    "fading": _fading,
    "who holds the cards": _holds_cards,
    "banco priority": _banco,
    "next sabot": _next_sabot,
}


def skills(house: House) -> dict[str, float]:
    return {skill: 1 for skill in _STORIES if house.commission or skill != "cognette"}


def make(skill: str, house: House, rng: Random) -> DrillQuestion:
    return _STORIES[skill](_Story(skill, house, rng))
