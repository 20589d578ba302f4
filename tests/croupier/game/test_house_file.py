from decimal import Decimal

import pytest

from croupier.game.house_file import parse_house
from croupier.game.rules.house import House
from croupier.game.text import Refused

CLUB = House("club", decks=8, first_bank="seat", commission=Decimal("2.5"), garage=True)


@pytest.mark.parametrize(
    "text",
    [
        'format = 1\nbase = "france"\nclosing_sheet = "club"\ndecks = 8\ncommission = 2.5\ngarage = true',
        "Decks = 8.0\r\nFirst-Bank = Seat\r\ncommission = 2,5 % # ours\r\ngarage = True",
        'decks\xa0=\xa0"8"\nfirst_bank = “seat”\ncommission = "2.5%"\ngarage = yes',
        "```toml\nfirst bank = « seat »\ndecks = 8\ncommission = 2,5\ngarage = oui\n```",
    ],
)
def test_a_house_as_people_type_it(text):
    assert parse_house(text, "club") == CLUB


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("seats = 9\ndeks = 6", "line 2: unknown setting 'deks'. Did you mean 'decks'"),
        ('first_bank = "seet"', "Did you mean 'seat'"),
        ("decks = 9", "nearest valid value is 8"),
        ("decks = true", "whole number from 1 to 8"),
        ("commission = nan", "from 0 to 50"),
        ("commission = 0.05", "in per cent: write 5"),
        ('[remedies]\nextra_crad = "x"', "Did you mean 'extra_card'"),
        ("[remedies]\ndecks = 2", "Move it above"),
        ("format = 2", "Upgrade"),
        ("decks 6", "line 1"),
        ("decks = 6\ndecks = 8", "line 2: not understood, or set twice"),
        ('name = "club\ndecks = 8', "line 1"),
        ("", "no setting"),
    ],
)
def test_a_slip_is_named_with_the_nearest_valid_form(text, said):
    with pytest.raises(Refused, match=said):
        parse_house(text, "club")


def test_a_houses_own_remedy_is_not_passed_off_as_law():
    house = parse_house('[remedies]\nshort_deal = { en = "Call me.", fr = "Appelez-moi." }', "club")
    own = house.irregularity("short_deal")
    assert (own.remedy.fr, own.basis_text.en) == ("Appelez-moi.", "house custom")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("« Appelez l’inspecteur #2 »  # ours", "Appelez l’inspecteur #2"),
        ("“Appelez l'inspecteur”", "Appelez l'inspecteur"),
        ("Appelez l'inspecteur", "Appelez l'inspecteur"),
        ("{ en = “Don’t”, fr = « Appelez l’inspecteur » }", "Appelez l’inspecteur"),
    ],
)
def test_a_remedy_from_a_word_processor_keeps_its_apostrophes(typed, meant):
    assert parse_house(f"[remedies]\nshort_deal = {typed}", "club").irregularity("short_deal").remedy.fr == meant
