import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hardware.conversation import Conversation, LinkState
from hardware.lamps import LampState, Meaning
from hardware.protocol import FIELDS, Decoder, Frame, FrameKind, frame, seal
from hardware.settings import LampSettings, Wiring

awkward = st.sampled_from(b"\xc0\xdb\xdc\xdd\x00\x01") | st.integers(0, 255)
noise = st.lists(awkward, max_size=200).map(bytes)
frames = st.sampled_from(FrameKind).flatmap(
    lambda kind: st.lists(awkward, min_size=FIELDS[kind].size, max_size=FIELDS[kind].size).map(
        lambda body: Frame(kind, bytes(body))
    )
)
states = st.builds(LampState, *[st.sampled_from(Meaning)] * 4)


def session(state=None):
    return Conversation(LampSettings(), Wiring(), state or LampState())


@pytest.mark.slow
@given(st.lists(st.tuples(noise, frames), max_size=6), st.integers(1, 40))
def test_every_frame_is_found_in_noise_however_the_bytes_are_cut_up(pieces, size):
    stream, decoder = b"".join(junk + bytes(sent) for junk, sent in pieces), Decoder()
    found = [each for at in range(0, len(stream), size) for each in decoder.feed(stream[at : at + size])]
    assert found == [sent for _, sent in pieces]


@pytest.mark.slow
@given(frames)
def test_no_single_flipped_or_dropped_byte_makes_a_frame(sent):
    data = bytes(sent)
    for at in range(1, len(data) - 1):
        for middle in (b"", *(bytes([data[at] ^ 1 << bit]) for bit in range(8))):
            assert Decoder().feed(data[:at] + middle + data[at + 1 :]) == []


def test_a_device_that_never_ends_a_frame_costs_no_memory():
    decoder, chatter = Decoder(), b"$GPGGA,123519,4807.038,N" * 100
    tracemalloc.start()
    for _ in range(1000):
        decoder.feed(chatter)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 200_000
    assert decoder.feed(bytes(frame(FrameKind.ACK, 7))) == [frame(FrameKind.ACK, 7)]


@given(st.lists(noise | noise.map(seal) | frames.map(bytes), max_size=12), st.booleans())
def test_whatever_a_peer_sends_the_host_answers_in_sound_frames_and_can_still_link(replies, linked_first):
    host = session()
    opening = [bytes(frame(FrameKind.WELCOME, 1)), bytes(frame(FrameKind.ACK, 1))] if linked_first else []
    for now, reply in enumerate(opening + replies):
        for press in host.receive(reply, now):
            host.taken(press)
        sent = host.poll(now)
        assert b"".join(map(bytes, Decoder().feed(sent))) == sent
    assert Decoder().feed(host.poll(2000))[0].kind is FrameKind.HELLO
    host.receive(bytes(frame(FrameKind.WELCOME, 1)), 2000)
    (setup,) = Decoder().feed(host.poll(2000))
    host.receive(bytes(Frame(FrameKind.ACK, setup.body[:2])), 2000)
    assert host.phase is LinkState.LINKED


@given(st.lists(states, max_size=8), st.integers(0, 2**40), st.integers(1, 900))
def test_the_clock_decides_only_how_often_a_frame_is_repeated(wanted, start, pace):
    def distinct_frames(now, pace):
        host, sent = session(), []
        sent += Decoder().feed(host.poll(now))
        host.receive(bytes(frame(FrameKind.WELCOME, 1)) + bytes(frame(FrameKind.ACK, 1)), now)
        for state in wanted:
            host.want(state, now)
            for _ in range(2):
                sent += Decoder().feed(host.poll(now))
                host.receive(bytes(Frame(FrameKind.ACK, sent[-1].body[:2])), now)
                now += pace
        sent += Decoder().feed(host.poll(now))
        return list(dict.fromkeys(sent))

    assert distinct_frames(start, pace) == distinct_frames(0, 0)


@given(states, states)
def test_with_no_board_the_greeting_differs_exactly_when_the_lamps_do(first, second):
    assert (session(first).poll(0) == session(second).poll(0)) == (first == second)


def test_the_host_is_not_fooled_by_its_own_echo():
    host = session()
    for now in range(0, 2000, 50):
        host.receive(host.poll(now), now)
    assert (host.phase, host.board_version) == (LinkState.GREETING, None)


def test_a_board_of_another_version_gets_greetings_only():
    host = session()
    host.receive(bytes(Frame(FrameKind.WELCOME, b"\x02with more to say")), 0)
    assert host.board_version == 2
    assert {sent.kind for sent in Decoder().feed(host.poll(0))} == {FrameKind.HELLO}
