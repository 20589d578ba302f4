from hardware.lamps import BEAT_MS, BEATS, COLOURS, LANGUAGE, NO_LINK_RHYTHM, Meaning

RHYTHMS = [signal.rhythm for signal in LANGUAGE.values()] + [NO_LINK_RHYTHM]


def test_every_meaning_has_a_colour_of_its_own():
    assert set(LANGUAGE) == set(Meaning) - {Meaning.OFF}
    assert len({COLOURS[signal.colour] for signal in LANGUAGE.values()}) == len(LANGUAGE)


def test_no_two_rhythms_look_alike_wherever_one_starts_watching():
    assert len({min(rhythm[at:] + rhythm[:at] for at in range(BEATS)) for rhythm in RHYTHMS}) == len(RHYTHMS)


def test_every_rhythm_starts_lit_and_flashes_under_three_times_a_second():
    assert all(len(rhythm) == BEATS and rhythm[0] == "#" for rhythm in RHYTHMS)
    assert 1000 / (2 * BEAT_MS) < 3
