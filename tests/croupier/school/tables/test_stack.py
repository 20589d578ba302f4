from collections import Counter
from dataclasses import replace

import pytest

from croupier.game.house import HOUSES
from croupier.game.rules.house import STANDARD
from croupier.school.errors import BadInput
from croupier.school.tables.stack import StackOrder, stack
from tests.croupier.school.tables import guests
from tests.croupier.school.tables.hall import one_table


def played(coup):
    return " ".join([*guests.scripted(coup.script, coup.cards, STANDARD), "clear"])


@pytest.mark.slow
def test_a_stacked_shoe_played_to_its_script_has_the_faults_on_its_sheet(room):
    order = StackOrder(seed=4, coups=25)
    sheet = stack(order, STANDARD)
    with one_table(room, stack=order) as table:
        for coup in sheet.shoe:
            table.tell(f"{played(coup)} end")
        coups = table.debrief()
    assert [coup.code for coup in coups] == [coup.fault and coup.fault.code for coup in sheet.shoe]
    assert {(coup.planted, coup.mark.outcome) for coup in coups} == {(True, "missed"), (False, "passed")}


def test_a_coup_is_found_on_the_sheet_after_a_skip_and_whichever_card_is_turned_first(room):
    order = StackOrder(seed=4, coups=4, faults=("banker_drew_must_stand", "exposed_card"), one_in=1)
    shoe = stack(order, STANDARD).shoe
    coup = next(it for it in shoe[1:] if it.fault.code == "exposed_card")
    p1, b1, p2, b2, *later = coup.cards
    with one_table(room, "overhead", stack=order) as table:
        table.tell(played(coup.model_copy(update={"cards": (p2, b2, p1, b1, *later)})))
        assert [(it.code, it.planted) for it in table.debrief()] == [("exposed_card", True)]


def test_a_stack_has_only_the_faults_that_were_asked_for_and_that_its_game_can_have():
    asked = StackOrder(seed=1, coups=24, faults=("extra_card", "wrong_order"), one_in=2)
    assert {it.fault and it.fault.code for it in stack(asked, STANDARD).shoe} == {None, "extra_card", "wrong_order"}
    with pytest.raises(BadInput, match="these faults can be planted"):
        stack(StackOrder(seed=1, faults=("card_against_call",)), HOUSES["punto-banco"])


def test_a_stack_never_needs_more_cards_than_the_shoe_has():
    one_deck = replace(STANDARD, decks=1)
    assert (
        max(Counter(card for it in stack(StackOrder(seed=1, coups=6), one_deck).shoe for card in it.cards).values())
        == 1
    )
    with pytest.raises(BadInput, match="too few cards"):
        stack(StackOrder(seed=1, coups=20), one_deck)
