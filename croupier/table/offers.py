"""What the console may press, what is due, and what each press will do.

No rule is repeated here. An entry is offered if the game's own fold takes it, and is due if the referee waits for it.
Both are given the masked game, so an offer cannot depend on a card that is face down.
"""

from collections.abc import Callable, Iterable
from decimal import Decimal
from typing import NamedTuple

from croupier.game.money.bets import Money
from croupier.game.play.entries import SHOW_BOTH, Entry, Place, Ruling, Say, Show
from croupier.game.play.fold import play_all
from croupier.game.play.late import late_outcomes
from croupier.game.play.shorthand import SAME, SUIVI
from croupier.game.play.state import Game, Verdict, judgement, verdict_on
from croupier.game.rules.cards import Hand, Winner
from croupier.game.rules.coup import Fault
from croupier.game.rules.irregularities import ACTIONS
from croupier.game.rules.order import SHOWINGS, Moment, Order
from croupier.game.rules.referee import Judgement, Step
from croupier.game.text import SILENCE, Refused, Text, amount
from croupier.game.wording.questions import Question
from croupier.game.wording.words import result
from croupier.record.narration import narrate
from croupier.table import view
from croupier.table.seating import seats

_CARTE, _NON, _END = Say("carte"), Say("non"), Say("end")
_PLAYER_SHOWS = Show(Hand.PLAYER)
_PRESSES: dict[Moment, dict[Entry, Text]] = {
    Moment.CALL: {_CARTE: Text("Carte"), _NON: Text("Non")},
    Moment.SHOW_BANKER: {Show(Hand.BANKER): Text("Banker shows")},
    Moment.SHOW_PLAYER: {_PLAYER_SHOWS: Text("Player shows")},
    Moment.SHOW_BOTH: {SHOW_BOTH: Text("Both hands are shown")},
    Moment.END: {_END: Text("End of coup")},
}
"""The moments of an order of play that take a press, with each one's buttons."""
_BANKERS_WORDS: dict[Entry, Text] = {_CARTE: Text("Banker draws"), _NON: Text("Banker stands")}
_BANKER_CHOOSES = Step.CHOOSE, Hand.BANKER


class Situation(NamedTuple):
    """Where the table stands, as the public view has already worked it out."""

    game: Game
    now: Judgement
    call_kind: str
    question: view.QuestionView | None
    bank: view.BankView
    cognette: view.CognetteView
    is_over: bool
    """Money that is entered now is for the next coup."""

    @property
    def is_between(self) -> bool:
        return self.is_over or not self.game.coup.cards


def tried(game: Game, entries: Iterable[Entry]) -> Game | None:
    """The game as these entries would leave it, or None if it would refuse one."""
    try:
        return play_all(game, entries)
    except Refused:
        return None


def answerable(game: Game, asked: Question) -> Question:
    """The question with only those answers that the game would take. A misdeal, for one, must be ruled on first."""
    return asked._replace(answers=tuple(answer for answer in asked.answers if tried(game, [answer.entry])))


def offered(it: Situation, say: Callable[[Text], str], *, abattage: bool) -> view.Offers:
    """`abattage` is true while `show:P` would turn up the cards of a Player who has not called."""
    game, has_bank = it.game, it.game.order.bank
    return view.Offers(
        presses=_presses(it, say, abattage),
        buttons=_buttons(it, say),
        card=_card(it),
        seats=seats(game, it.bank, say, is_between=it.is_between) if has_bank else [],
        amount="bet" if it.bank.stage == "held" else "bid" if it.bank.stage == "auction" or it.bank.suite else "bank",
        hint=say(_hint(game, it.bank)) if has_bank and it.is_between else "",
        coups=view.Coups(shown=game.number, cards=game.number + game.coup.ended, money=game.number + it.is_over),
    )


def _presses(it: Situation, say: Callable[[Text], str], abattage: bool) -> list[view.Offer]:
    """The presses of a coup, in the order of play. None is due during a question or a misdeal."""
    game, now = it.game, it.now
    due = _due(now, game.order) if it.call_kind == "call" and not game.coup.ended else ()
    offers = []
    for press, label in (each for moment in game.order.moments for each in _PRESSES.get(moment, {}).items()):
        entries, does = [press], narrate(press)
        if press in _BANKERS_WORDS and (his := _as_the_bankers(game, now, press)):
            entries, label, does = his, _BANKERS_WORDS[press], _BANKERS_WORDS[press]
        is_held = abattage and press == _PLAYER_SHOWS
        is_allowed = not game.cloth_is_clear and tried(game, entries) is not None
        offers.append(
            view.Offer(
                name=str(press),
                label=say(Text("Abattage") if is_held else label),
                entries=list(map(str, entries)),
                does=say(does),
                allowed=is_allowed,
                due=is_allowed and press in due,
                hold="now" if is_held else "if_blind" if press == _PLAYER_SHOWS and not game.open else None,
            )
        )
    return offers


def _due(now: Judgement, order: Order) -> tuple[Entry, ...]:
    step, hand, _ = now.turn
    if step is Step.SHOW:
        return tuple(press for moment in order.showings if hand in SHOWINGS[moment] for press in _PRESSES[moment])
    if step in (Step.CALL, Step.CHOOSE):
        return _CARTE, _NON
    return (_NON,) if step is Step.FALSE_CALL else (_END,) if now.winner else ()


def _as_the_bankers(game: Game, now: Judgement, word: Entry) -> list[Entry] | None:
    """At the Banker's choice, the entries that make this word his own. None at any other time.

    Where the Player's call was never entered, the game may take the word for that call. It then goes first. So does
    the answer that a card in no hand is the Player's, if he had to draw and it brings the Banker to his choice.
    """
    if now.turn[:2] == (Step.DRAW, Hand.PLAYER) and len(game.coup.loose) == 1:
        answer = Place(game.coup.loose[0].id, Hand.PLAYER)
        rest = (placed := tried(game, [answer])) and _as_the_bankers(placed, judgement(placed), word)
        return [answer, *rest] if rest else None
    if now.turn[:2] != _BANKER_CHOOSES or game.coup.ended:
        return None
    players_call = _CARTE if len(now.player) > 2 else _NON
    for entries in ([word], [players_call, word]):
        if after := tried(game, entries):
            turn = judgement(after).turn
            if turn[:2] == (Step.DRAW, Hand.BANKER) if word == _CARTE else turn.complete:
                return entries
    return None


def _card(it: Situation) -> view.CardOffer:
    """The pad names an unread card while that question is the call, and otherwise deals.

    A card that a camera could not read is named at once, since the pad is then not being used to deal.
    """
    game, now, is_asking = it.game, it.now, it.call_kind == "question"
    unread = it.question.id if it.question and it.question.kind == "unread" else None
    was_read = any(dealt.id == unread and dealt.face == "read" for dealt in game.coup.cards)
    is_due = now.turn.step is Step.DRAW and not (game.coup.ended or game.coup.held(None) or is_asking)
    return view.CardOffer(names=unread if is_asking or was_read else None, to=now.turn.hand if is_due else None)


def _buttons(it: Situation, say: Callable[[Text], str]) -> dict[str, view.Offer]:
    """The buttons for money, and Void, by their places on the console."""
    game, bank, cognette, is_between = it.game, it.bank, it.cognette, it.is_between

    def offer(label: Text, entry: Entry | None, *, makes_sense: bool, is_due: bool = False) -> view.Offer:
        is_allowed = makes_sense and entry is not None and tried(game, [entry]) is not None
        return view.Offer(
            name=str(entry or "bank").partition(":")[0],
            label=say(label),
            entries=[str(entry)] if entry else [],
            does=say(narrate(entry)) if entry else "",
            allowed=is_allowed,
            due=is_allowed and is_due,
        )

    void = Text("Void coup {coup}", coup=game.number)
    always = {"void": offer(void, Ruling("void", game.number), makes_sense=bool(game.coup.cards))}
    if game.order.bank or game.house.close_bets:
        always["close"] = offer(Text("Rien ne va plus"), Say("close"), makes_sense=is_between)
    if not game.order.bank:
        return always
    sale = Money("bank", bank.banker, Decimal(bank.amount)) if bank.amount else None
    label, onward = {
        "auction": (Text("auction|Sold"), sale),
        "offered": (Text("Bank declined"), Say("decline")),
        "held": (Text("Banker passes"), Say("pass")),
    }[bank.stage]
    has_followed = bank.banco == bank.suivi and bank.stakes_are_open
    owed = Decimal(cognette.owed)
    paid = Text("Paid · {size}", size=amount(owed)) if owed else Text("Paid")
    return always | {
        "onward": offer(label, onward, makes_sense=is_between, is_due=bank.stage == "auction"),
        "suivi": offer(Text("Suivi"), SUIVI, makes_sense=bank.suivi is not None and not has_followed),
        "same": offer(Text("Same bets"), SAME, makes_sense=bank.same_bets),
        **({"garage": offer(Text("Garage"), Say("garage"), makes_sense=True)} if game.house.garage else {}),
        "paid": offer(paid, Say("paid"), makes_sense=cognette.due, is_due=True),
    }


def _hint(game: Game, bank: view.BankView) -> Text:
    """Between coups, what a touch on a seat will do. While the call keeps the last result, it gives the bank too."""
    if bank.stage == "held":
        size = Decimal(bank.amount) if game.coup.ended and bank.amount else None
        said = Text("The bank is {size}.", size=amount(size)) if size else SILENCE
        return said + Text("For banco, touch the seat. For a bet, touch or slide a plaque first.")
    if bank.suite:
        return Text("Touch the seat that takes la suite. For a bid, touch an amount first.")
    if bank.amount:
        return Text("For a higher bid, touch an amount and then the seat. Sold opens the betting.")
    return Text("For a bank, touch an amount and then the seat. Or just deal.")


def rulings(game: Game, fault: Fault, say: Callable[[Text], str]) -> list[view.RulingView]:
    """The rulings that the game would take on the coup in hand, the proposed one first, each with its result."""
    actions = game.house.irregularity(fault.code).actions
    choices: list[tuple[Entry, Text]] = [(Ruling(action, game.number), ACTIONS[action]) for action in actions]
    if fault.card and fault.code == "extra_card" and game.house.extra_card_starts_next:
        choices.insert(1, (Place(fault.card, "new"), Text("Start the next coup with it")))
    return [
        _ruling(entry, label, ruled.winner, say, is_void=ruled.final.voided)
        for entry, label in choices
        if (after := tried(game, [entry])) and (ruled := verdict_on(after, game.number))
    ]


def late_rulings(past: Verdict, say: Callable[[Text], str]) -> list[view.RulingView]:
    """The same for a coup whose cards have gone."""
    return [
        _ruling(Ruling(action, past.number), ACTIONS[action], winner, say, is_void=winner is None)
        for action, winner in late_outcomes(past).items()
    ]


def _ruling(
    entry: Entry, label: Text, winner: Winner | None, say: Callable[[Text], str], *, is_void: bool
) -> view.RulingView:
    does = Text("No result.") if is_void else result(winner)
    return view.RulingView(entry=str(entry), label=say(label), does=say(does))
