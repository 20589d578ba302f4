"""What the table offers the console: what is offered is taken, and what is due is offered."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from croupier.game.house import HOUSES as HOUSES_BY_NAME
from croupier.game.notation.parsing import parse_entry
from croupier.game.play.state import Game, judgement
from croupier.game.rules.house import STANDARD
from croupier.game.rules.referee import Step
from croupier.table import fold
from croupier.table.intent import caution, for_its_coup
from croupier.table.public import public, public_view
from croupier.table.view import Coups
from tests.croupier.game.sessions import HOUSES, evening, stepped
from tests.croupier.game.stories import four

WIN = four(1, 9)
PUNTO = HOUSES_BY_NAME["punto-banco"]
CHOOSES_ON_5 = replace(STANDARD, banker_5_after_stand="chooses")
UNBOUND = replace(STANDARD, tableau_binding="not-head-to-head")


def after(state, entries):
    """Raises Refused, unlike `stepped`."""
    for text in entries:
        state = fold.step(state, parse_entry(text), "entered")
    return state


def table(text, house=STANDARD, open_play=True):
    return after(fold.State(Game(house, open=open_play)), text.split())


def view_of(state):
    return public_view(public(state), "en")


def due(state):
    return {offer.label: offer.entries for offer in view_of(state).offers.presses if offer.due}


@pytest.mark.parametrize(
    ("entries", "house", "open_play"),
    [
        ("2H 3S 10D QC P:9D", STANDARD, True),
        ("2H 3S 10D QC 9D to:5=P", STANDARD, True),
        ("2H 3S 10D QC carte 9D", STANDARD, True),
        ("2H 3S 10D QC carte show:B 9D", STANDARD, False),
        ("2H 3S 10D QC show:B P:9D", STANDARD, False),
        (four(6, 5), CHOOSES_ON_5, True),
        (f"{four(6, 5)} non show:B", CHOOSES_ON_5, False),
    ],
)
def test_at_the_bankers_choice_both_his_words_are_offered_and_do_what_they_say(entries, house, open_play):
    state = table(entries, house, open_play)
    offers = due(state)
    assert list(offers) == ["Banker draws", "Banker stands"]
    drawing, standing = (view_of(after(state, made)) for made in offers.values())
    assert (drawing.call_kind, drawing.turn.step, drawing.offers.card.to) == ("call", "draw", "banker")
    assert (standing.call_kind, standing.turn.step) == ("call", "over" if open_play else "show")


def test_both_are_offered_too_while_the_players_third_card_is_still_asked_about():
    state = table("2H 3S 10D QC 9D", STANDARD, True)
    offers = {offer.label: offer.entries for offer in view_of(state).offers.presses if offer.allowed}
    drawing, standing = (view_of(after(state, offers[label])) for label in ("Banker draws", "Banker stands"))
    assert (drawing.call_kind, drawing.offers.card.to, standing.winner) == ("call", "banker", "banker")


@pytest.mark.parametrize(
    ("entries", "house", "open_play"),
    [
        ("JH JC 9S 2S non carte", CHOOSES_ON_5, False),
        ("QS 10S QS 5C next carte", CHOOSES_ON_5, False),
        ("QS 10S QS 3C carte show:B non", STANDARD, False),
        ("bank:4=1000 pass 2H JD 4C QS show:B carte", UNBOUND, False),
        ("bank:4=1000 pass KC 5D 3S JD next carte", UNBOUND, True),
    ],
)
def test_a_word_that_may_be_either_guests_is_asked_about_and_one_answer_settles_it(entries, house, open_play):
    state = table(entries, house, open_play)
    view = view_of(state)
    assert (view.call_kind, view.call, due(state)) == ("question", "What did the Player say?", {})
    assert [after(state, [it.entry]).game.coup.call for it in view.question.answers] == ["carte", "non"]


def check_offers(state, seen):
    view, game = view_of(state), state.game
    offers, turn = view.offers, judgement(game).turn
    for offer in (*offers.presses, *offers.buttons.values()):
        assert offer.allowed or not offer.due
        if offer.allowed:
            pressed = after(state, offer.entries)
            seen[offer.name] += 1
            if offer.due and offer in offers.presses:
                then = view_of(pressed)
                assert (then.turn, then.ended, then.call) != (view.turn, view.ended, view.call), offer
    for ruling in view.misdeal.rulings if view.misdeal else ():
        after(state, [ruling.entry])
        seen["ruling"] += 1
    for answer in view.question.answers if view.question else ():
        after(state, [answer.entry])
    for seat in offers.seats[:4]:
        if seat.touch not in ("amount", "dialog"):
            after(state, [seat.touch])
    if offers.card.names:
        assert after(state, [f"fix:{offers.card.names}=5H"]).game.next_id == game.next_id
    if offers.card.to and not view.fault:
        dealt = after(state, [f"{offers.card.to.letter}:0?"])
        assert len(dealt.game.coup.held(offers.card.to)) == 3
    lit = [offer.name for offer in offers.presses if offer.due]
    if view.call_kind != "call" or view.ended:
        assert lit == []
    elif turn.step in (Step.CALL, Step.CHOOSE):
        assert lit == ["carte", "non"]
        seen[f"{turn.hand} chooses"] += 1
    elif turn.step in (Step.SHOW, Step.FALSE_CALL) or view.winner:
        assert len(lit) == 1


@pytest.mark.slow
def test_what_is_offered_is_taken_and_what_is_due_is_offered():
    seen, houses = Counter(), [*HOUSES[:3], CHOOSES_ON_5, PUNTO, replace(PUNTO, dealing="face-up")]
    state = table("")
    for text in f"bid:3=500 banco:4 {WIN} end pass decline".split():  # Chance seldom gives these.
        check_offers(state := after(state, [text]), seen)
    for seed in range(12):
        house, open_play = houses[seed // 2 % len(houses)], seed % 2 == 0
        state = fold.State(Game(house, open=open_play))
        for text in evening(Random(seed), 80, house, open_play):
            check_offers(state := stepped(state, text), seen)
    presses, money = {"carte", "non", "show:B", "show:P", "show", "end"}, {"close", "bank", "decline", "pass", "paid"}
    assert {*presses, *money, "suivi", "same", "rule", "ruling", "player chooses"} - set(seen) == set()


@pytest.mark.parametrize(
    ("entries", "names", "to"),
    [
        ("", None, None),
        (four(2, 3), None, "player"),
        (f"{four(2, 3)} 5S", None, None),
        (f"{four(2, 3)} P:5S", None, "banker"),
        (four(5, 3), None, None),
        ("?? 3S", None, None),
        ("?? 3S QD JC", 1, None),
    ],
)
def test_what_a_card_on_the_pad_will_do(entries, names, to):
    card = view_of(table(entries)).offers.card
    assert (card.names, card.to) == (names, to)


@pytest.mark.parametrize(
    ("dealing", "open_play", "offered", "lit"),
    [
        ("squeezed", False, ["show", "end"], ["Both hands are shown"]),
        ("squeezed", True, ["end"], []),
        ("face-up", False, ["end"], []),
    ],
)
def test_punto_banco_offers_only_its_own_presses(dealing, open_play, offered, lit):
    state = table("4H KS AD 6C", replace(PUNTO, dealing=dealing, opening_burn=0), open_play)
    offers = view_of(state).offers
    assert ([offer.name for offer in offers.presses], list(due(state))) == (offered, lit)
    assert (list(offers.buttons), offers.seats, offers.hint) == (["void"], [], "")


def test_avec_la_table_is_not_shown_as_a_whole_banco():
    view = view_of(table("bank:3=1000 avec:4 bet:6=500"))
    assert (view.offers.seats[4].text, view.bank.cover) == ("Avec 500", "Banco with the table · Seat 4")
    view = view_of(table('guest:5("Omar") bank:3=1000 avec:4 banco:5'))
    assert (view.offers.seats[5].text, view.bank.cover) == ("Banco", "Banco · Omar")


def test_each_ruling_says_what_it_gives():
    rulings = view_of(table(f"{four(6, 3)} P:5S")).misdeal.rulings
    assert [(each.label, each.does) for each in rulings] == [
        ("Restore", "Banker wins."),
        ("Burn", ""),
        ("Void", "No result."),
        ("Let stand", ""),
    ]


def test_an_answer_that_would_be_refused_is_not_offered():
    answers = view_of(table("4H KS AD 6C flag:dropped_card missed")).question.answers
    assert [each.entry for each in answers] == ["missed:1", "missed:2", "missed:3", "missed:4", "nocard"]


RETURNED = "The bets, 300 in all, go back."


@pytest.mark.parametrize(
    ("entries", "entry", "warning"),
    [
        ("bank:3=1000", "pass", None),
        ("bank:3=1000 bet:4=300", "pass", f"This ends the bank. {RETURNED}"),
        ("bank:3=1000 bet:4=300", "leave:3", f"This ends the bank. {RETURNED}"),
        ("bank:3=1000 bet:4=300", "bank:5=10", f"Seat 3 has the bank, at 1,000. A new bank ends it. {RETURNED}"),
        ("bid:3=1000 bet:4=300", "bid:5=2000", f"Seat 3 has the bank, at 1,000. A new bank ends it. {RETURNED}"),
        (f"bank:3=1000 banco:5 {WIN} bet:4=300", "pass", f"This ends the bank. {RETURNED}"),
        (f"bank:3=1000 banco:5 {WIN}", "pass", None),
        (f"bank:3=1000 banco:5 {WIN}", "suivi", None),
        ("bank:3=1000 bet:4=300", "bank:3=900", None),
        ("bank:3=1000 bet:4=300", "move:3=7", None),
        ("bank:3=1000 bet:4=300", "leave:4", None),
        ("bid:3=1000", "bid:4=2000", None),
        ("bank:3=1000 4H", "banco:5", None),
        ("bank:3=1000 bet:4=300 4H", "banco:5", "The cards of coup 1 are out, and it has its bets."),
        (WIN, "rule:void", "Coup 1 will have no result, and move no money."),
    ],
)
def test_what_is_costly_has_its_warning(entries, entry, warning):
    found = caution(table(entries).game.masked(), parse_entry(entry))
    assert (found and found.warning.en) == warning


@pytest.mark.parametrize(
    ("entries", "open_play", "is_behind", "asks"),
    [
        (four(2, 3), False, False, True),
        (four(2, 3), False, True, False),
        (four(2, 3), True, False, False),
        (f"{four(2, 3)} carte", False, False, False),
        (f"{four(9, 3)} show:P", False, False, False),
        (f"{four(2, 3)} show:B", False, False, False),
    ],
)
def test_the_banker_is_not_turned_up_before_the_players_call_without_asking(entries, open_play, is_behind, asks):
    game = table(entries, STANDARD, open_play).game.masked()
    assert bool(caution(game, parse_entry("show:B"), is_behind=is_behind)) == asks


def test_an_entry_is_for_the_coup_that_the_croupier_saw():
    seen = Coups(shown=1, cards=2, money=3)
    meant = {text: for_its_coup(parse_entry(text), seen) for text in ("end", "4H", "same", "fix:1=4H", "result:tie")}
    assert [(str(entry), coup) for entry, coup in meant.values()] == [
        ("end", 1),
        ("4H", 2),
        ("same", 3),
        ("fix:1=4H", None),
        ("result:tie@1", None),
    ]
