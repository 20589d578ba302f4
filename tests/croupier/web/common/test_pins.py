import pytest

from croupier.config.settings import is_pin, new_pin
from croupier.web.common.pins import MISSES_EACH, MISSES_IN_ALL, WINDOW_S, Pins, TooManyGuesses, WrongPin


def guess(pins, address, times):
    for _ in range(times):
        with pytest.raises(WrongPin, match="not the PIN"):
            pins.sign_in("é\ud800", address)


def test_each_pin_gives_its_role_until_it_signs_out():
    pins = Pins({"croupier": "1111", "supervisor": "222333"})
    token = pins.sign_in(" 222 333", "tablet")
    assert (pins.role(token), pins.role(pins.sign_in("1111", "tablet"))) == ("supervisor", "croupier")
    pins.sign_out(token)
    assert [pins.role(other) for other in (token, "", None, "1111")] == [None] * 4


def test_a_guesser_waits_and_nobody_else_does():
    now = [0.0]
    pins = Pins({"instructor": "1234"}, lambda: now[0])
    token = pins.sign_in("1234", "phone")
    guess(pins, "phone", MISSES_EACH)
    now[0] = 100
    with pytest.raises(TooManyGuesses) as refusal:
        pins.sign_in("1234", "phone")
    assert refusal.value.wait == WINDOW_S - 100
    assert pins.role(token) == pins.role(pins.sign_in("1234", "tablet")) == "instructor"
    now[0] = WINDOW_S
    assert pins.role(pins.sign_in("1234", "phone")) == "instructor"


def test_changing_address_does_not_help_and_does_not_lock_the_machine_itself():
    pins = Pins({"instructor": "1234"})
    for number in range(MISSES_IN_ALL):
        guess(pins, f"phone {number}", 1)
    with pytest.raises(TooManyGuesses):
        pins.sign_in("1234", "one more phone")
    assert pins.role(pins.sign_in("1234", "127.0.0.1")) == "instructor"


def test_a_pin_is_four_to_twelve_digits():
    assert is_pin(new_pin())
    assert [is_pin(text) for text in ("0000", "123", "1234\n", "١٢٣٤", "1" * 13)] == [True, False, False, False, False]
