"""Builds the public view. It is given the masked game only."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from croupier.config.wordings import TITLES, house_words
from croupier.game.log import amount_text
from croupier.game.notation.parsing import parse_entry
from croupier.game.play.entries import REOPEN, Relief
from croupier.game.play.pedal import pedal_effect
from croupier.game.play.phases import phase
from croupier.game.play.rulings import unruled, winner_as_played
from croupier.game.play.seance import SESSION, is_of_the_seance
from croupier.game.play.state import Game, Verdict, judgement, settled, verdict
from croupier.game.rules.cards import HIDDEN, Card, Hand, total
from croupier.game.rules.coup import DEAL_ORDER, Dealt
from croupier.game.rules.referee import Judgement, Step
from croupier.game.rules.restoring import Restored, restored
from croupier.game.rules.shoe import burn_due
from croupier.game.text import Language, Text, amount
from croupier.game.wording.questions import Question, question, reminder
from croupier.game.wording.words import why
from croupier.parts import Choice
from croupier.record.narration import narrate
from croupier.table import money, offers, scoreboard, view
from croupier.table.announcements import announcements
from croupier.table.calls import current_call
from croupier.table.fold import Pending, State, taken_back


class Public(NamedTuple):
    game: Game
    revision: int
    undo: str | None
    can_reopen: bool = False
    pending: tuple[Pending, ...] = ()
    """Without their entries, which may name a card."""
    held: int = 0
    not_taken: tuple[Text, ...] = ()


def public(state: State) -> Public:
    undo, pending = state.undo[-1][1] if state.undo else None, tuple(it._replace(entry="") for it in state.pending)
    can_reopen = bool(taken_back(state, REOPEN))
    return Public(state.game.masked(), state.entries, undo, can_reopen, pending, len(state.held), state.not_taken)


def public_view(known: Public, language: Language) -> view.PublicView:
    def say(text: Text) -> str:
        return text.reworded(house_words(known.game.house)).say(language)

    game, coup = known.game, known.game.coup
    now, closing = judgement(game), verdict(game)
    asked, last = question(game), parse_entry(known.undo) if known.undo else None
    kind, call = current_call(game, now, closing, asked)
    misdeal, put = _misdeal(game, now, closing, say), _question(asked and offers.answerable(game, asked), say)
    bank, cognette = money.bank_view(game, closing, say), money.cognette_view(game, closing)
    situation = offers.Situation(game, now, kind, put, bank, cognette, money.is_over(game, closing))
    return view.PublicView(
        revision=known.revision,
        open=game.open,
        language=language,
        house=game.house.name,
        seats=game.house.seats,
        croupier=game.croupier,
        coup=game.number,
        call=say(call),
        call_kind=kind,
        announcements=list(map(say, announcements(game, now, closing))) if kind == "call" else [],
        fault=misdeal.code if misdeal else None,
        misdeal=misdeal,
        question=put,
        reminder=_question(left, say) if (left := reminder(game)) and left != asked else None,
        turn=view.TurnView(step=now.turn.step, hand=now.turn.hand, why=say(why(now)), tableau=_tableau_row(game, now)),
        said=coup.call,
        player=_hand(game, now, Hand.PLAYER),
        banker=_hand(game, now, Hand.BANKER),
        unplaced=_cards(game.strays + coup.held(None)),
        burnt=_cards(coup.burnt),
        winner=now.winner,
        ended=coup.ended,
        phase=phase(game).name.lower(),
        next=str(entry) if (entry := pedal_effect(game)) else None,
        undo=known.undo,
        undo_text=say(narrate(last, has_bank=game.order.bank)) if last else "",
        undo_asks=last is not None and (is_of_the_seance(last) or last == SESSION or isinstance(last, Relief)),
        can_reopen=known.can_reopen,
        offers=offers.offered(situation, say, abattage=_player_has_not_called(game, now)),
        pending=[view.PendingView(number=it.number, coup=it.coup, text=say(_waiting(it))) for it in known.pending],
        held=known.held,
        not_taken=list(map(say, known.not_taken)),
        bank=bank,
        limits=money.limits_view(game.house),
        cognette=cognette,
        accounts=money.accounts(game, closing, language),
        shoe=_shoe(game),
        history=scoreboard.history(game, closing),
        title=TITLES[game.house.game],
        score=scoreboard.score_of(closing),
        roads=scoreboard.roads_of(game, closing),
    )


def _question(asked: Question | None, say: Callable[[Text], str]) -> view.QuestionView | None:
    if asked is None:
        return None
    answers = [Choice(entry=str(entry), label=say(label)) for entry, label in asked.answers]
    return view.QuestionView(kind=asked.kind, text=say(asked.text), id=asked.card, answers=answers)


def _waiting(it: Pending) -> Text:
    if not it.at_stake:
        return Text("Coup {coup}: an override waits for the supervisor. Play on.", coup=it.coup)
    return Text(
        "Coup {coup}: an override of {size} waits for the supervisor. Play on.", coup=it.coup, size=amount(it.at_stake)
    )


def _player_has_not_called(game: Game, now: Judgement) -> bool:
    """Cards that lie beyond a coup's own may be the next deal, whose Player has not called either."""
    coup = game.coup
    if sum(not dealt.public for dealt in game.strays + coup.loose) >= len(DEAL_ORDER):
        return True
    has_spoken = coup.call or len(coup.held(Hand.PLAYER)) > 2 or now.turn.complete
    return coup.is_face_down(Hand.PLAYER) and not (has_spoken or coup.ended)


def _code(card: Card) -> str | None:
    return None if card is HIDDEN else str(card)


def _cards(cards: Iterable[Dealt]) -> list[view.CardView]:
    return [view.CardView(id=d.id, card=_code(d.card), face=d.face, placed=d.placed) for d in cards]


def _hand(game: Game, now: Judgement, hand: Hand) -> view.HandView:
    faces = game.coup.faces(hand)
    return view.HandView(
        cards=_cards(game.coup.held(hand)),
        total=total(faces) if faces and game.coup.has_totals else None,
        duty=now.player_duty if hand is Hand.PLAYER else now.banker_duty,
        shown=hand in game.coup.shown,
    )


def _tableau_row(game: Game, now: Judgement) -> view.TableauRow | None:
    player, banker, tableau = total(now.player[:2]), total(now.banker[:2]), game.tableau
    if now.turn.step is Step.DEAL:
        return None
    if now.banker_duty and banker is not None:
        duties = [tableau.banker(banker, third) for third in (*range(10), None)]
        cell = now.player[2].value if len(now.player) > 2 else len(duties) - 1
        return view.TableauRow(hand=Hand.BANKER, duties=duties, cell=cell)
    if now.player_duty:
        return view.TableauRow(hand=Hand.PLAYER, duties=list(map(tableau.player, range(8))), cell=player)
    return None


def _misdeal(game: Game, now: Judgement, closing: Verdict, say: Callable[[Text], str]) -> view.MisdealView | None:
    """This coup's, else the latest that play has left behind unruled."""
    past = closing if now.fault else unruled(game)
    if past is None or past.pending is None:
        return None
    what, coup = game.house.irregularity(past.pending), past.final
    again = restored(coup, game.tableau) if now.fault else past.restored
    is_finished = not now.fault or now.turn.step is Step.OVER
    winner = winner_as_played(coup) if is_finished else None
    played = Restored(coup.faces(Hand.PLAYER), coup.faces(Hand.BANKER), winner, ())
    return view.MisdealView(
        coup=past.number,
        code=what.code,
        what=say(what.what),
        remedy=say(what.remedy),
        basis=say(what.basis_text),
        played=_outcome(played, past),
        restored=again and _outcome(again, past),
        rulings=offers.rulings(game, now.fault, say) if now.fault else offers.late_rulings(past, say),
    )


def _outcome(hands: Restored, past: Verdict) -> view.Outcome:
    winner = hands.winner
    moved = settled(past.bank, winner, past.fault, past.house)
    return view.Outcome(
        player=list(map(_code, hands.player)),
        banker=list(map(_code, hands.banker)),
        winner=winner,
        left_over=list(map(_code, hands.left_over)),
        cognette=amount_text(moved.cognette),
        bank=amount_text(moved.bank.amount),
        paid=amount_text(moved.staked if moved.paid else None),
    )


def _shoe(game: Game) -> view.ShoeView:
    shoe, previous = game.shoe, game.last_shoe
    return view.ShoeView(
        number=shoe.number or None,
        left=game.cards_left,
        to_burn=burn_due(shoe, game.coup, game.house),
        stop_card=shoe.last_coup is not None,
        plain=shoe.plain[-1].id if shoe.plain else None,
        last_coup=shoe.last_coup is not None and game.number + game.coup.ended >= shoe.last_coup,
        previous=previous and view.ReconciliationView(**previous._asdict(), balanced=previous.balanced),
    )
