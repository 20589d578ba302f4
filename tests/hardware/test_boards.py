"""One suite for the virtual board and both builds of the firmware."""

import itertools

import pytest

from hardware.lamps import BEAT_MS, COLOURS, LANGUAGE, Button, Lamp, LampState, Meaning
from hardware.protocol import LAYOUT, MAX_PRESSES, Decoder, Frame, FrameKind, Look, frame, pack_looks, seal
from tests.hardware.rig import NO_LINK, Rig, plain

STANDS = LampState(*[Meaning.STANDS] * 4)
HELLO = frame(FrameKind.HELLO, 1)
WELCOME, UNLINKED = frame(FrameKind.WELCOME, 1), frame(FrameKind.UNLINKED)


def setup(sequence, order=b"RGB", outputs=(0, 1, 2, 3), leds=(1, 1, 1, 1)):
    return frame(FrameKind.SETUP, sequence, LAYOUT.pack(1000, order, bytes(outputs), bytes(leds)))


def show(sequence, colour):
    return frame(FrameKind.SHOW, sequence, pack_looks([Look(colour, "#" * 12)] * 4))


def ack(sequence):
    return frame(FrameKind.ACK, sequence)


def ask(board, *messages):
    board.advance(40)
    board.write(b"".join(map(bytes, messages)))
    return Decoder().feed(board.advance(60))


def test_a_board_that_starts_says_so_and_shows_no_link(board):
    assert Decoder().feed(board.advance(100)) == [UNLINKED]
    rhythm = ""
    for _ in range(24):
        assert board.strips() in ([NO_LINK] * 4, [b""] * 4)
        rhythm += "#" if board.strips()[0] else "."
        board.advance(BEAT_MS)
    assert rhythm == "#..........." * 2


def test_nothing_is_shown_without_the_whole_handshake(board):
    assert ask(board, show(1, (1, 2, 3)), setup(1)) == [UNLINKED, UNLINKED]
    assert ask(board, HELLO, show(1, (1, 2, 3))) == [WELCOME, UNLINKED]
    assert {content for _, content in board.painted} <= {NO_LINK, b""}
    assert ask(board, setup(1), show(2, (1, 2, 3))) == [ack(1), ack(2)]
    assert board.strips() == [b"\1\2\3"] * 4


def test_a_host_of_another_version_is_told_ours_and_not_obeyed(board):
    assert ask(board, Frame(FrameKind.HELLO, b"\2more"), setup(1)) == [WELCOME, UNLINKED]


def test_an_older_state_never_replaces_a_newer_even_across_the_wrap(board):
    assert ask(board, HELLO, setup(65534), show(1, (1, 1, 1)), show(65535, (2, 2, 2))) == [WELCOME, ack(65534), ack(1)]
    assert board.strips() == [b"\1\1\1"] * 4


def test_the_framing_bytes_pass_as_data(board):
    assert ask(board, HELLO, setup(0xC0DA), show(0xC0DB, (0xC0, 0xDB, 0xDC)))[-1] == ack(0xC0DB)
    assert board.strips()[0] == b"\xc0\xdb\xdc"


@pytest.mark.parametrize(
    "message",
    [
        setup(2, outputs=(0, 1, 2, 4)),
        setup(2, leds=(145, 1, 1, 1)),
        setup(2, outputs=(0, 0, 0, 3), leds=(128, 128, 1, 1)),
        setup(2, order=b"RGX"),
        setup(2, order=b"RG"),
        seal(b"\x03\x02\x00short"),
        seal(b"\x01"),
        seal(b"\x01\x01" + bytes(59)),
        seal(b"\x7f"),
        bytes(show(2, (9, 9, 9))).replace(b"\x09", b"\x08", 1),
        bytes(HELLO)[:-1] + b"\xdb\xc0",
        ack(2),
    ],
)
def test_an_unsound_frame_changes_nothing(board, message):
    ask(board, HELLO, setup(0), show(1, (1, 2, 3)))
    assert ask(board, message) == []
    assert board.strips() == [b"\1\2\3"] * 4


def test_a_second_of_silence_puts_the_lamps_out_and_late_commands_stay_refused(board):
    ask(board, HELLO, setup(0), show(1, (1, 2, 3)))
    board.advance(920)
    assert board.strips() == [b"\1\2\3"] * 4
    board.advance(50)
    assert board.strips() == [NO_LINK] * 4
    assert ask(board, setup(2), show(3, (4, 5, 6))) == [UNLINKED, UNLINKED]


def test_noise_does_not_count_as_a_host(board):
    ask(board, HELLO, setup(0), show(1, (1, 2, 3)))
    for _ in range(10):
        ask(board, b"\xc0noise\xc0")
    assert board.strips() == [NO_LINK] * 4


@pytest.mark.parametrize("meaning", LANGUAGE)
def test_each_meaning_has_its_colour_and_rhythm_on_its_own_strips(board, meaning):
    signal, rig = LANGUAGE[meaning], Rig(board)
    red, green, blue = COLOURS[signal.colour]
    rig.settle(LampState(**dict.fromkeys(signal.lamps, meaning)))
    lit = [(bytes([green, red, blue]) * (8 if lamp == "cognette" else 12)).rstrip(b"\0") for lamp in Lamp]
    for mark in signal.rhythm + signal.rhythm[:3]:
        wanted = [strip if mark == "#" and lamp in signal.lamps else b"" for lamp, strip in zip(Lamp, lit, strict=True)]
        assert board.strips() == wanted
        rig.run(BEAT_MS)


def test_a_change_on_one_lamp_leaves_the_rhythm_of_another_alone(board):
    rig = Rig(board)
    rig.settle(LampState(third=Meaning.LAST_COUP))
    rig.run(400)
    rig.settle(LampState(third=Meaning.LAST_COUP, player=Meaning.STANDS))
    assert board.strips()[:2] == [b"\xff" * 36, b""]


@pytest.mark.parametrize(("order", "led"), [("GRB", "8040ff"), ("BRG", "ff4080"), ("GRBW", "8040ff00")])
def test_lengths_and_colour_order_come_from_the_host(board, order, led):
    leds = {"player": 144, "third": 0, "banker": 1, "cognette": 60}
    Rig(board, plain(leds=leds, colour_order=order, colours={"stands": "#4080ff"})).settle(STANDS)
    assert board.strips() == [(bytes.fromhex(led) * count).rstrip(b"\0") for count in leds.values()]


def test_one_palette_carries_all_three_lamps_and_the_other_strips_go_dark(board):
    Rig(board).settle(STANDS)
    rig = Rig(board, plain(palettes=1, leds={"player": 3, "third": 1, "banker": 2}))
    rig.settle(LampState(player=Meaning.CARD_DUE, third=Meaning.SABOT_PASSES, banker=Meaning.STANDS))
    assert board.strips() == [bytes.fromhex("ff0000" * 3 + "ff00ff" + "ffffff" * 2), b"", b"", b""]


@pytest.mark.parametrize("cap", [100, 400, 1500])
def test_the_current_stays_just_under_the_cap(board, cap):
    Rig(board, plain(max_milliamps=cap)).settle(STANDS)
    milliamps = sum(map(sum, board.strips())) * 20 / 255 + 44
    assert cap - 25 < milliamps <= cap


def test_after_a_reset_or_a_cut_the_newest_state_is_back_within_a_second(board):
    rig = Rig(board)
    rig.settle(STANDS)
    board.reset()
    rig.run(100)
    assert board.strips()[0] == b"\xff" * 36
    rig.cut()
    rig.want(LampState(banker=Meaning.STANDS))
    rig.run(3000)
    assert set(board.strips()) <= {NO_LINK, b""}
    rig.mend()
    assert rig.settle() < 300
    assert board.strips() == [b"", b"", b"\xff" * 36, b""]


def test_the_link_holds_over_a_slow_bridge(board):
    def delayed(steps):
        line = [b""] * steps
        return lambda data: line.append(data) or line.pop(0)

    rig = Rig(board)
    rig.outward, rig.inward = delayed(100), delayed(100)
    rig.settle(STANDS)
    board.painted.clear()
    rig.run(3000)
    assert board.strips()[0] == b"\xff" * 36
    assert NO_LINK not in dict.fromkeys(content for _, content in board.painted)


@pytest.fixture
def rig(board):
    rig = Rig(board)
    rig.run(600)
    return rig


def test_each_input_is_one_press_of_its_button(rig):
    for button in Button:
        rig.tap(button)
    assert [press.button for press in rig.presses] == list(Button)
    assert len({press.id for press in rig.presses}) == 6
    assert max(press.age for press in rig.presses) < 0.01


def test_a_press_is_repeated_under_one_id_until_taken_through_resets_of_both_sides(rig):
    rig.takes_presses = False
    rig.tap(Button.CARTE)
    rig.tap(Button.NEXT)
    rig.board.reset()
    rig.restart_host()
    rig.run(2000)
    assert len(rig.presses) > 10
    assert {(press.button, press.id) for press in rig.presses} == {(Button.CARTE, rig.presses[0].id)}
    assert 2.0 < rig.presses[-1].age < 2.3
    rig.takes_presses = True
    rig.presses.clear()
    rig.run(1000)
    assert [press.button for press in rig.presses] == [Button.CARTE, Button.NEXT]


def test_a_repeated_acknowledgement_does_not_take_the_next_press(rig):
    rig.tap(Button.CARTE)
    rig.inward = lambda data: b""
    rig.tap(Button.NON)
    rig.session.taken(rig.presses[0])
    rig.run(100)
    rig.mend()
    rig.run(300)
    assert [press.button for press in rig.presses] == [Button.CARTE, Button.NON]


def test_presses_at_the_same_moment_of_two_power_ups_have_different_ids(rig):
    rig.tap(Button.NEXT)
    rig.board.power_cycle()
    rig.run(600)
    rig.tap(Button.NEXT)
    first, second = rig.presses
    assert first.id[:10] != second.id[:10]


def test_a_full_queue_keeps_the_oldest_presses_and_counts_the_rest(rig):
    rig.cut()
    buttons = list(itertools.islice(itertools.cycle([Button.CARTE, Button.NON, Button.NEXT]), MAX_PRESSES + 3))
    for button in buttons:
        rig.tap(button)
    rig.board.reset()
    rig.mend()
    rig.run(2000)
    assert [press.button for press in rig.presses] == buttons[:MAX_PRESSES]
    assert rig.session.lost_presses == 3
