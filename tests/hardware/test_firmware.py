"""What only the chip has: contacts that bounce, a three-byte receiver, bootloaders."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hardware.lamps import Button, Lamp, LampState, Meaning
from hardware.protocol import BAUD, LAYOUT, Decoder, FrameKind, frame, seal
from tests.hardware.emulator import EmulatedBoard, WatchedVirtualBoard, with_bootloader
from tests.hardware.rig import NO_LINK, Rig, plain

LONGEST = plain(leds=dict.fromkeys(Lamp, 144), colour_order="GRBW")


def ready(board, settings=None):
    rig = Rig(board, settings)
    rig.run(600)
    return rig


def pulse(rig, button, closed_ms, open_ms):
    rig.board.switch(button, True)
    rig.run(closed_ms)
    rig.board.switch(button, False)
    rig.run(open_ms)


def test_the_baud_rate_is_within_what_a_receiver_accepts(chip):
    chip.advance(10)
    assert chip.baud == pytest.approx(BAUD, rel=0.025)


def test_a_bouncing_contact_held_for_seconds_is_one_press(chip):
    rig = ready(chip)
    for closed_ms, open_ms in [(2, 2), (4, 2), (2, 6), (3000, 4), (2, 10), (30, 20), (2, 200)]:
        pulse(rig, Button.NEXT, closed_ms, open_ms)
    assert [press.button for press in rig.presses] == [Button.NEXT]


def test_spikes_on_a_long_wire_are_no_press(chip):
    rig = ready(chip)
    for _ in range(20):
        pulse(rig, Button.CARTE, 10, 4)
    assert rig.presses == []


def test_a_handful_of_chips_is_one_drop_even_with_the_longest_strips(chip):
    rig = ready(chip, LONGEST)
    for gap in (60, 150, 700, 700):
        rig.want(LampState(third=Meaning.QUESTION if rig.state.third is Meaning.OFF else Meaning.OFF))
        pulse(rig, Button.DROP, 24, gap)
    assert [press.button for press in rig.presses] == [Button.DROP, Button.DROP]


def test_a_button_held_through_a_reset_counts_once_and_one_stuck_at_power_up_never(chip):
    chip.switch(Button.NON, True)
    rig = ready(chip)
    chip.switch(Button.NEXT, True)
    rig.run(100)
    chip.reset()
    rig.run(500)
    assert [press.button for press in rig.presses] == [Button.NEXT]


def test_no_byte_is_lost_while_the_longest_strips_are_written(chip):
    ready(chip, LONGEST)
    chip.advance(50)
    for first in range(100, 300, 20):
        burst = range(first, first + 20)
        chip.write(b"".join(bytes(frame(FrameKind.SHOW, n, random.Random(n).randbytes(20))) for n in burst))
        assert Decoder().feed(chip.advance(150)) == [frame(FrameKind.ACK, n) for n in burst]
    assert chip.overruns == 0


def test_time_stays_true_while_the_longest_strips_are_written(chip):
    rig = ready(chip, LONGEST)
    rig.takes_presses = False
    rig.tap(Button.NEXT)
    rig.run(3000)
    assert 3.0 <= rig.presses[-1].age <= 3.1


@pytest.mark.parametrize("name", ["optiboot/optiboot_atmega328.hex", "atmega/ATmegaBOOT_168_atmega328.hex"])
def test_a_press_outlives_the_real_bootloader_and_the_greeting_does_not_keep_it_from_starting(name):
    rig = Rig(with_bootloader(name))
    rig.settle(LampState(player=Meaning.STANDS))
    rig.run(600)
    rig.cut()
    rig.tap(Button.ABATTAGE)
    rig.run(1200)
    rig.board.reset()
    rig.restart_host()
    rig.mend()
    assert 300 < rig.settle() < 3000
    assert [press.button for press in rig.presses] == [Button.ABATTAGE]
    assert rig.board.strips()[0] == b"\xff" * 36


def test_a_reset_puts_out_what_the_strips_still_hold(chip):
    ready(chip, LONGEST).settle(LampState(*[Meaning.STANDS] * 4))
    chip.reset()
    chip.advance(60)
    assert chip.strips() == [NO_LINK] * 4


sequences = st.sampled_from([0, 1, 2, 0x7FFF, 0x8001, 0xFFFF])
layouts = st.builds(
    LAYOUT.pack,
    st.integers(0, 0xFFFF) | st.integers(0, 300),
    st.sampled_from([b"GRB", b"RGBW", b"WWW", b"BBRG", b"G\0B"]),
    st.lists(st.integers(0, 3), min_size=4, max_size=4).map(bytes),
    st.lists(st.integers(0, 50), min_size=4, max_size=4).map(bytes),
)
messages = st.one_of(
    st.builds(frame, st.just(FrameKind.HELLO), st.integers(1, 2)).map(bytes),
    st.builds(frame, st.just(FrameKind.SETUP), sequences, layouts).map(bytes),
    st.builds(frame, st.just(FrameKind.SHOW), sequences, st.binary(min_size=20, max_size=20)).map(bytes),
    st.binary(max_size=70).map(seal),
    st.binary(max_size=70),
)


@pytest.mark.slow
@settings(max_examples=150)
@given(layouts, st.lists(messages, max_size=3))
def test_the_firmware_and_the_virtual_board_answer_and_light_alike(layout, script):
    opening = [bytes(frame(FrameKind.HELLO, 1)), bytes(frame(FrameKind.SETUP, 0, layout))]
    records = []
    for board in (EmulatedBoard(), WatchedVirtualBoard()):
        # Over before the first beat ends, where the two clocks may differ by a few milliseconds.
        record = [board.advance(40)]
        for message in (b"".join(opening), *script):
            board.write(message)
            record.append((board.advance(36), board.strips()))
        records.append(record)
    assert records[0] == records[1]
