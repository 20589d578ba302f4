"""What the referee cannot know and so asks. A question is never a misdeal."""

from typing import Literal, NamedTuple

from croupier.game.money.bank import NOTHING, stakes
from croupier.game.play import plain_cards
from croupier.game.play.entries import (
    BANK_STANDS,
    BET_RETURNED,
    BET_STANDS,
    CONTINUE,
    DOUBT,
    NO_BANK,
    NO_CARD,
    SHOW_BOTH,
    STOOD,
    Covered,
    Entry,
    Missed,
    Place,
    Result,
    Ruling,
    Say,
    Show,
)
from croupier.game.play.presses import card_due
from croupier.game.play.slips.window import readings_of
from croupier.game.play.state import Evidence, Game, Verdict, judgement, next_bank, verdict
from croupier.game.rules.cards import HIDDEN, UNREAD, Hand, Winner
from croupier.game.rules.coup import DEAL, MOST_CARDS
from croupier.game.rules.referee import Step, Turn
from croupier.game.rules.shoe import burn_due
from croupier.game.text import Text

QuestionKind = Literal[
    "call", "due", "missed", "destination", "unread", "result", "plain", "shoe", "bet", "outlived", "covered", "bank"
]


class Answer(NamedTuple):
    entry: Entry
    label: Text


class Question(NamedTuple):
    kind: QuestionKind
    text: Text
    card: int | None = None
    """The id of the card asked about. An unread one is answered with `fix:ID=CARD`."""
    answers: tuple[Answer, ...] = ()


_PLAYER, _BANKER = Text("Player"), Text("Banker")
_WINNERS: dict[Winner, Text] = {"player": Text("Player won"), "banker": Text("Banker won"), "tie": Text("Tie")}
_RESULTS = tuple(Answer(Result(winner), label) for winner, label in _WINNERS.items())
_ANOTHER_CARD = Text("Did another card leave the sabot?")
_NO_CARD = Answer(NO_CARD, Text("No other card"))
_ORDINALS = (
    Text("first"),
    Text("second"),
    Text("third"),
    Text("fourth"),
)


def question(game: Game) -> Question | None:
    """The most pressing one. It is asked from the masked game, so an unread card that is face down raises none."""
    subjects = (_about_the_cards, _about_a_plain_card, _about_the_shoe, _about_the_bank, _about_late_bets)
    return next(filter(None, (ask(game) for ask in subjects)), None) or _about_the_money(game)


def reminder(game: Game) -> Question | None:
    """The latest Banker's win whose stakes were never entered. It holds nothing up, but its cognette is not counted."""
    unstaked = (past for past in reversed(game.history) if past.lacks_stakes and past.house.commission)
    return next(map(_how_much, unstaked), None)


def _about_the_cards(game: Game) -> Question | None:
    coup = game.coup.masked()
    if coup.waits_for and not coup.is_settled and (asked := _about_a_plain_card(game)):
        return asked
    if coup.end_in_doubt:
        return _about_the_end(game)
    if game.strays:
        asked = _destination(game.strays[0].id, hands=not game.strays_came_first)
        # Where nobody chooses, a card after the result is an overdraw unless a press was forgotten.
        is_undue = not game.order.calls and judgement(game).winner
        return asked._replace(text=Text("No card was due.") + asked.text) if is_undue else asked
    if DOUBT in game.ahead:
        return Question("missed", _ANOTHER_CARD, None, (_NO_CARD, Answer(Missed(), Text("One more card"))))
    if coup.is_settled:
        return None
    if coup.doubt is not None:
        places = range(coup.doubt + 1, min(coup.doubt + 2, len(coup.cards) + 1) + 1)
        results = _RESULTS if coup.ended else ()
        return Question("missed", _ANOTHER_CARD, None, (_NO_CARD, *map(_missed, places), *results))
    if coup.miscounted:
        places = range(1, min(4, len(coup.cards) + 1) + 1)
        none = [_NO_CARD] * (len(coup.cards) >= 4)
        return Question(
            "missed", Text("A card went unseen. Which one?"), None, (*map(_missed, places), *_RESULTS, *none)
        )
    if coup.ended and any(map(coup.is_face_down, Hand)):
        return _who_won(game.number)
    for dealt in coup.cards:
        if dealt.hand is None:
            return _third_card(game, dealt.id)
        if dealt.card is UNREAD and (place := coup.held(dealt.hand).index(dealt)) < DEAL:
            return Question("unread", _which_card(dealt.hand, _ORDINALS[place]), dealt.id)
    if burn_due(game.shoe, coup, game.house) is None:
        return Question("unread", Text("Which card was turned?"), coup.burnt[0].id)
    if coup.ended and any(dealt.card is HIDDEN for dealt in coup.cards):
        return _who_won(game.number)
    return _what_was_meant(game) if coup.cards and not coup.ended and _is_a_press_in_doubt(game) else None


def _is_a_press_in_doubt(game: Game) -> bool:
    """Whether the pedal has just come out of its place, or the readings differ on whose word was the last."""
    readings = readings_of(game)
    if game.window[-1:] == (Evidence("next"),):
        return any(reading.last == "out of place" for reading in readings)
    return len({it.courses[0].choice for it in readings}) > 1 and judgement(game).turn.step in (Step.CALL, Step.CHOOSE)


def _about_the_end(game: Game) -> Question:
    due, in_mid_deal = card_due(game), len(game.coup.cards) < DEAL
    if due and (in_mid_deal or not game.strays):
        over = Text("He stood")
        if in_mid_deal:
            text, over = Text("Four cards are not yet out. Is the coup really over?"), Text("It is over")
        elif due is Hand.PLAYER:
            text = Text("A card is due to the Player. Did he really stand?")
        else:
            text = Text("A card is due to the Banker. Did he really stand?")
        return Question("due", text, None, (Answer(STOOD, over), Answer(CONTINUE, Text("Play goes on"))))
    if due and not game.coup.is_face_down(Hand.PLAYER):
        return _destination(game.strays[0].id, hands=True)
    return _who_won(game.number)


def awaits_call(turn: Turn) -> bool:
    """The call then asks for the Player's word, so a pedal raises no question of its own."""
    return turn.step is Step.CALL or turn[:2] == (Step.CHOOSE, Hand.PLAYER)


def _what_was_meant(game: Game) -> Question | None:
    """The pedal could turn nothing up, or a word may have been either guest's."""
    turn, by_pedal = judgement(game).turn, game.window[-1] == Evidence("next")
    if turn.complete or turn.step is Step.FALSE_CALL or (by_pedal and awaits_call(turn)):
        return None
    words = Answer(Say("carte"), Text("Carte")), Answer(Say("non"), Text("Non"))
    if turn[:2] == (Step.CHOOSE, Hand.BANKER):
        return Question("call", Text("What did the Banker say?"), None, words)
    if game.order.calls and not game.coup.call and len(game.coup.cards) == DEAL:
        natural = (Answer(Show(Hand.PLAYER), Text("Natural")),) if by_pedal else ()
        return Question("call", Text("What did the Player say?"), None, words + natural)
    shown = Answer(Show(Hand.PLAYER), Text("Player has shown"))
    unseen = Answer(Missed(len(game.coup.cards) + 1), Text("A card went unseen"))
    text = Text("A card is still due. Has the Player shown?")
    return Question("due", text, None, (shown, unseen))


def _who_won(number: int, earlier: bool = False) -> Question:
    void = Answer(Ruling("void", number), Text("result of a coup|Void"))
    if not earlier:
        return Question("result", Text("A hand was not shown. Who won?"), None, (*_RESULTS, void))
    results = (Answer(Result(winner, number), label) for winner, label in _WINNERS.items())
    text = Text("Who won coup {coup}?", coup=number)
    return Question("bank", text, None, (*results, void))


def _about_a_plain_card(game: Game) -> Question | None:
    if not game.shoe.plain:
        return None
    card = game.shoe.plain[-1]
    if card.dealt and (past := plain_cards.put_away(game, card)):
        return Question("unread", Text("Which card was dealt face up in coup {coup}?", coup=past.number), card.id)
    answers = [
        Answer(Say("stop"), Text("Stop card")),
        Answer(Place(card.id, "burn"), Text("Face up, discarded")),
    ]
    if dealt := plain_cards.as_dealt(game, card):
        answers.append(Answer(dealt, Text("Face up, dealt")))
    if 0 < card.coup < plain_cards.coup_to_finish(game):
        text = Text("At coup {coup}: stop card, or a card face up?", coup=card.coup)
    else:
        text = Text("Stop card, or a card face up?")
    return Question("plain", text, card.id, tuple(answers))


def _about_the_shoe(game: Game) -> Question | None:
    if not (game.shoe_in_doubt and game.coup.cards):
        return None
    answers = Answer(Say("shoe"), Text("New shoe")), Answer(Say("stop"), Text("Last coup"))
    return Question("shoe", Text("Is this a new shoe?"), None, answers)


def _about_the_bank(game: Game) -> Question | None:
    """It is asked for the new shoe's first coup alone. A bank that is played on for a whole coup has stood."""
    if not game.bank.unconfirmed or game.coup.ended or game.ahead or judgement(game).winner:
        return None
    answers = Answer(BANK_STANDS, Text("The bank stands")), Answer(NO_BANK, Text("It has ended"))
    return Question("outlived", Text("New shoe. Does the bank still stand?"), None, answers)


def _about_late_bets(game: Game) -> Question | None:
    own = game.bank.late if game.bank.stated is None and not game.coup.voided else ()
    if not (own or (game.ahead and next_bank(game, verdict(game))[0].late)):
        return None
    answers = Answer(BET_STANDS, Text("The bet stands")), Answer(BET_RETURNED, Text("It goes back"))
    return Question("bet", Text("A bet came after “No more bets”. Does it stand?"), None, answers)


def _about_the_money(game: Game) -> Question | None:
    """What keeps the bank unknown: the earliest such coup, since its answer may settle the later ones."""
    bank = game.bank
    if game.halt == "closed":
        return reminder(game)
    if bank.awaits and not (game.coup.cards and judgement(game).winner is None):
        for past in game.history:
            if past.number in bank.awaits and (past.lacks_stakes or past.lacks_result):
                return _how_much(past) if past.lacks_stakes else _who_won(past.number, earlier=True)
    if bank.amount is None or game.number <= game.inherited or stakes(bank, game.house):
        return None
    closing = verdict(game)
    return _how_much(closing) if closing.lacks_stakes and next_bank(game, closing)[0].awaits else None


def _how_much(closing: Verdict) -> Question:
    number, bank = closing.number, closing.bank
    answers = [Answer(Covered(NOTHING, number), Text("how much was covered|Nothing"))]
    if bank.amount and not bank.awaits:
        answers.insert(0, Answer(Covered(bank.amount, number), Text("The whole bank")))
    text = Text("How much was covered in coup {coup}?", coup=number)
    return Question("covered", text, None, tuple(answers))


def _destination(card: int, *, hands: bool) -> Question:
    new = Answer(Place(card, "new"), Text("New coup"))
    burn = Answer(Place(card, "burn"), Text("where a card went|Burn"))
    if not hands:
        text = Text("The card before this deal: new coup or burn?")
        return Question("destination", text, card, (new, burn))
    text = Text("That card: new coup, Player, Banker or burn?")
    to_hands = Answer(Place(card, Hand.PLAYER), _PLAYER), Answer(Place(card, Hand.BANKER), _BANKER)
    return Question("destination", text, card, (new, *to_hands, burn))


def _third_card(game: Game, card: int) -> Question:
    """If only a showing is missing, that one answer places this card and the next."""
    asked, coup, order = _destination(card, hands=True), game.coup, game.order
    is_hidden = any(map(coup.is_face_down, order.shown_first)) and len(coup.cards) <= MOST_CARDS
    if not is_hidden or order.face_up or (order.calls and not coup.call):
        return asked
    banker, both = Answer(Show(Hand.BANKER), Text("Banker has shown")), Answer(SHOW_BOTH, Text("Both have shown"))
    return asked._replace(answers=(banker if order.calls else both, *asked.answers))


def _missed(place: int) -> Answer:
    if place > len(_ORDINALS):
        return Answer(Missed(place), Text("Card {place}", place=place))
    return Answer(Missed(place), Text("The {ordinal} card was missed", ordinal=_ORDINALS[place - 1]))


def _which_card(hand: Hand, ordinal: Text) -> Text:
    if hand is Hand.PLAYER:
        return Text("What is the Player's {ordinal} card?", ordinal=ordinal)
    return Text("What is the Banker's {ordinal} card?", ordinal=ordinal)
