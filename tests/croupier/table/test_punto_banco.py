"""Punto banco at a live table: its calls, lamps and scoreboard."""

import re
from dataclasses import replace

import pytest

from croupier.game.house import HOUSES
from croupier.game.house_file import parse_house
from croupier.table.cues import lamps
from croupier.voice.script import Room, common_sentences, sentences
from tests.croupier.table.scenes import Cloth
from tests.croupier.table.tables import enter, opened

SQUEEZED = HOUSES["punto-banco"]
FACE_UP = replace(SQUEEZED, dealing="face-up")
PLAYER_WINS, BANKER_WINS, TIE = "4H KS 4D 6C next ", "4H KS AD 3C 7S 6D next ", "7H 3S KD 4C next "


def heard(table, entries, language="en"):
    """What the room is told after each entry."""
    room = Room(misdeals_aloud=False)
    room.news(table.view(language))
    return [enter(table, entry) and " ".join(room.news(table.view(language))) for entry in entries.split()]


def test_dealt_face_up_each_card_is_called_and_lit_with_one_press_a_coup(tmp_path):
    with opened(tmp_path, FACE_UP, open_play=False) as table:
        views = [enter(table, entry) for entry in BANKER_WINS.split()]
    assert [(view.call, lamps(view).player, lamps(view).banker) for view in views] == [
        ("Card for the Banker.", "off", "card_due"),
        ("Card for the Player.", "card_due", "off"),
        ("Card for the Banker.", "off", "card_due"),
        ("Player has five. Banker has three. Card for the Player.", "card_due", "off"),
        ("Player now has two. Banker has three. Card for the Banker.", "off", "card_due"),
        ("Banker wins, nine to two.", "off", "wins"),
        ("Banker wins, nine to two.", "off", "off"),
    ]
    assert {(view.question, lamps(view).third, lamps(view).cognette) for view in views} == {(None, "off", "off")}


@pytest.mark.parametrize(
    ("cards", "english", "french"),
    [
        (
            "4H KS 4D 6C",
            "Player has a natural eight. Banker has six. Player wins, eight to six. Player pair.",
            "Punto a huit naturel. Banco a six. Punto gagne, huit contre six. Paire à punto.",
        ),
        (
            "7H 3S KD 4C",
            "Player stands on seven. Banker stands on seven. Tie at seven.",
            "Punto reste à sept. Banco reste à sept. Égalité à sept.",
        ),
        (
            "4H 3S AD 3C 9S",
            "Player now has four. Banker stands on six. Banker wins, six to four. Banker pair.",
            "Punto a maintenant quatre. Banco reste à six. Banco gagne, six contre quatre. Paire à banco.",
        ),
        (
            "6H 8S KD 2C",
            "Player stands on six. Banker has zero. Card for the Banker.",
            "Punto reste à six. Banco a zéro. Carte pour banco.",
        ),
    ],
)
def test_the_calls_are_a_dealers_and_a_voice_has_them_ready(tmp_path, cards, english, french):
    with opened(tmp_path, FACE_UP) as table:
        enter(table, cards)
        for language, call in (("en", english), ("fr", french)):
            assert table.view(language).call == " ".join(table.view(language).announcements) == call
            assert set(sentences(call, language)) <= set(common_sentences(language, FACE_UP))


def test_a_squeezed_coup_is_told_to_the_room_once_and_only_as_it_is_shown(tmp_path):
    with opened(tmp_path, SQUEEZED, open_play=False) as table:
        assert heard(table, "4H KS 4D 6C") == ["No more bets.", "", "", ""]
        view = table.view()
        assert (view.call, view.score.pairs.player, view.score.naturals.player) == (
            "Show the Player's cards, then the Banker's.",
            None,
            None,
        )
        assert heard(table, "next next 4H KS AD 3C show:P show:B 7S 6D") == [
            "Player has a natural eight. Banker has six. Player wins, eight to six. Player pair.",
            "Place your bets.",
            *("No more bets.", "", "", ""),
            "Player has five.",
            "Banker has three. Card for the Player.",
            "Player now has two. Card for the Banker.",
            "Banker wins, nine to two.",
        ]


def test_a_house_may_reword_the_games_calls(tmp_path):
    rules = """base = "punto-banco"
    [calls]
    "Player pair." = "Pair for the Player!"
    "Banco a {points}." = { en = "Bank, {points}." }
    """
    with opened(tmp_path, parse_house(rules, "club")) as table:
        assert re.fullmatch(r"Player has .* Bank, six\. .* Pair for the Player!", enter(table, "4H KS 4D 6C").call)
        assert "Banco a six." in table.view("fr").call


def test_history_has_each_coups_totals_pairs_and_naturals(tmp_path):
    with opened(tmp_path, FACE_UP) as table:
        view = enter(table, f"{PLAYER_WINS} {BANKER_WINS} 2H 3S result:tie end").model_dump(mode="json")
    facts = [[list(past[key].values()) for key in ("totals", "pairs", "naturals")] for past in view["history"]]
    assert facts == [
        [[8, 6], [True, False], [True, False]],
        [[2, 9], [False, False], [False, False]],
        [[None, None]] * 3,
    ]
    assert [bead["winner"] for bead in view["roads"]["bead_plate"]] == ["player", "banker", "tie"]


def test_the_roads_follow_results_corrections_rulings_and_the_shoe(tmp_path):
    def beads(entries):
        return "".join(bead.winner[0] for bead in enter(table, entries).roads.bead_plate)

    with opened(tmp_path, FACE_UP) as table:
        assert beads(f"{PLAYER_WINS} {TIE} 4H KS AD 3C 7S") == "pt"
        assert beads("6D") == "ptb"
        assert beads("fix:B3=7D next") == "ptp"
        assert beads("7H 3S KD 4C B:2C") == "ptp"
        assert beads("rule:burn next") == "ptpt"
        assert beads("rule:void@2") == "ppt"
    with opened(tmp_path, FACE_UP) as table:
        assert (beads(""), beads("shoe")) == ("ppt", "")


def test_chemin_de_fer_has_no_roads_and_its_history_has_no_hand_that_was_not_shown(tmp_path):
    with opened(tmp_path, open_play=False) as table:
        view = enter(table, "4H KS 4D 9C carte show:B end")
    assert (view.title, view.roads) == ("Chemin de Fer", None)
    (past,) = view.history
    assert (past.totals.player, past.pairs.player, past.naturals.player) == (None, None, None)


@pytest.mark.parametrize("opening", ["", "shoe", "shoe 3H"])
@pytest.mark.parametrize("house", [FACE_UP, SQUEEZED], ids=["face up", "squeezed"])
def test_an_overhead_camera_needs_no_press_even_for_a_burn_that_it_cannot_see(tmp_path, house, opening):
    with opened(tmp_path, house, open_play=False) as table:
        enter(table, opening)
        views, cloth = [], Cloth(table.saw)
        table.listen(views.append)
        for cards in (
            "P1:4H P2:AD B1:KS B2:3C P3:7S B3:6D",
            "P1:7H P2:KD B1:3S B2:4C",
            "P1:4H P2:AD B1:KS B2:3C P3:7S",
        ):
            p1, p2, b1, b2, *thirds = cards.split()
            cloth.lay(f"{p1} {b1} {p2} {b2}") if house is FACE_UP else cloth.deal().lay(f"{p1} {p2} {b1} {b2}")
            cloth.lay(" ".join(thirds)).wait(2).sweep().wait(1)
    assert [bead.winner for bead in views[-1].roads.bead_plate] == ["banker", "tie"]
    assert "Player has five. Banker has three. Card for the Player." in [view.call for view in views]
    assert (views[-1].fault, [view.question for view in views if view.question]) == ("banker_stood_must_draw", [])


def test_undoing_a_closing_speaks_of_no_cognette(tmp_path):
    with opened(tmp_path, FACE_UP) as table:
        assert enter(table, f"{TIE} counted:0").undo_text == "The séance is closed"


def fail_and_return(table):
    table.camera_changed("sabot", "unplugged", "absent", True)
    table.camera_changed("sabot", "live", "live", False)


@pytest.mark.parametrize(("answer", "winner"), [("", None), ("nocard ", "player")])
def test_a_camera_that_returns_between_coups_may_have_missed_a_first_card_so_the_table_asks(tmp_path, answer, winner):
    with opened(tmp_path, FACE_UP, open_play=False) as table:
        fail_and_return(table)
        assert enter(table, TIE).question is None
        fail_and_return(table)
        assert table.view().question.text == "Did another card leave the sabot?"
        assert enter(table, f"{answer}4H KS 4D 6C").winner == winner


@pytest.mark.parametrize("last", ["8C 10D AD 9H 3S", "8C 10D 8D QH end 3S"], ids=["an overdraw", "an early end"])
def test_a_card_that_is_in_doubt_at_the_closing_does_not_begin_the_next_deal(tmp_path, last):
    with opened(tmp_path, FACE_UP, open_play=False) as table:
        view = enter(table, f"{last} calculated counted:0 9H 8H KS KD")
    assert ([card.card for card in view.player.cards], view.winner) == (["9H", "KS"], "player")
    assert view.history[-1].verdict == "unresolved"
