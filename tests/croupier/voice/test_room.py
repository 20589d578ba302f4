"""What the room hears, entry by entry."""

import pytest

from croupier.game.house_file import parse_house
from croupier.voice.script import Room, speech
from tests.croupier.game.stories import four
from tests.croupier.table.tables import enter, opened


def heard(entries, open_play=False, misdeals_aloud=False, **more):
    """Each entry after which something was said, with what was said."""
    room = Room(misdeals_aloud)
    with opened(None, open_play=open_play, **more) as table:
        room.news(table.view())
        said = [(entry, " ".join(room.news(enter(table, entry)))) for entry in entries.split()]
    return [each for each in said if each[1]]


def test_two_discreet_coups_as_a_croupier_calls_them():
    assert heard(
        "bank:3=1000 bet:5=100 banco:4 4H KS AD 3C carte show:B 7S 6D show:P paid end"
        " banco:4 close 9H 2S KD KC show:P show:B end"
    ) == [
        ("bank:3=1000", "The bank is 1,000."),
        ("banco:4", "Banco, seat 4."),
        ("4H", "No more bets."),
        ("show:B", "Banker has three. Card for the Player."),
        ("7S", "Card for the Banker."),
        ("6D", "Banker has nine."),
        ("show:P", "Banker wins, nine to two. 50 for the cognette."),
        ("end", "The bank is 1,950. Place your bets."),
        ("banco:4", "Banco suivi, seat 4."),
        ("close", "No more bets."),
        ("show:P", "Nine, la grande."),
        ("show:B", "Player wins, nine to two. The sabot passes."),
        ("end", "The bank is offered to seat 4."),
    ]


def test_in_french_and_in_open_play_with_the_next_banco_taken_before_the_cards_are_cleared():
    assert heard(f"bank:3=1000 avec:0 {four(4, 7)} P:2S banco:5 end", open_play=True, language="fr")[1:] == [
        ("avec:0", "Banco avec la table, debout."),
        ("P:4H", "Rien ne va plus."),
        ("B:JC", "La ponte a quatre. Carte pour la ponte."),
        ("P:2S", "La banque gagne, sept contre six. 25 pour la cagnotte."),
        ("banco:5", "Un banco de 1\u202f475. Banco fait, place 5."),
    ]


@pytest.mark.parametrize(
    ("entries", "last"),
    [
        ("bank:3=1000 pass", "La suite is 1,000. The bank is offered to seat 4."),
        (f"bank:3=1000 banco:4 {four(7, 7)} show:P show:B end", "The bank is 1,000. Place your bets."),
        (f"{four(7, 6)} non show:B", "Banker has six. Banker stands."),
        (f"shoe {four(9, 6)} stop show:P show:B end", "The shoe is finished."),
        (f"bank:1000 banco:4 {four(6, 9)} rule:void", "The coup is void. The bank is 1,000. Place your bets."),
        ("pause", "Play is interrupted."),
        ("counted:0", "The séance is closed."),
    ],
)
def test_the_last_thing_said(entries, last):
    assert heard(entries)[-1][1] == last


def test_a_bank_that_is_not_known_is_not_announced():
    said = heard("bank:3=1000 banco:4 KS 9S 6S KD non show:B end banco:5 result:banker")
    assert said[-2:] == [
        ("show:B", "Nine, la grande."),
        ("result:banker", "Banker wins. 50 for the cognette. The bank is 1,950. Banco, seat 5."),
    ]


def test_a_question_is_not_heard_and_the_result_is_not_called_again_after_it():
    entries = "9H 2S KD KC show:P show:B 5S to:5=burn"
    assert heard(entries)[-1][0] == "show:B"
    assert heard(entries, misdeals_aloud=True)[-1][0] == "5S"


def test_the_coach_has_the_directions_and_a_house_rewords_the_room():
    house = parse_house('[calls]\n"Banco, {who}." = "Banco by {who}!"', "club")
    assert heard("bank:100 banco:2", house=house)[-1][1] == "Banco by seat 2!"
    with opened(None, open_play=False) as table:
        view = enter(table, "4H KS AD 3C carte")
    assert (speech(view, False)["coach"], speech(view, False)["room"]) == ("Banker, show your cards.", None)
