import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from vision.errors import VisionError
from vision.sources.address import safe_name
from vision.sources.frames import Source


@pytest.mark.parametrize(
    ("source", "shown"),
    [
        ("rtsp://me:secret@cam.example:554/live", "rtsp://cam.example:554"),
        ("rtsp://me:p@ss@cam/live", "rtsp://cam"),
        ("rtsp://192.0.2.7:554/user=admin_password=secret_channel=1.sdp", "rtsp://192.0.2.7:554"),
        ("http://192.0.2.7:81/live?user=me@home&password=secret", "http://192.0.2.7:81"),
        ("http://cam/live?user=me@home&password=secret", "http://cam"),
        ("HTTP://[2001:db8::7]:81#secret", "HTTP://[2001:db8::7]:81"),
        ("rtsp://me:p@ss/w?rd@cam/live", "rtsp://..."),
        ("rtsp://me:1234/5@cam/live", "rtsp://me"),
        ("rtsp://me:secret", "rtsp://..."),
        ("rtsp://cam:554;password=secret", "rtsp://..."),
        ("me:secret@rtsp://cam", "..."),
        ("0", "0"),
        ("C:\\films\\me@home.mp4", "C:\\films\\me@home.mp4"),
        ("films/seed=3/shoe 12:30.mp4", "films/seed=3/shoe 12:30.mp4"),
    ],
)
def test_only_scheme_host_and_port_are_shown(source, shown):
    assert safe_name(source) == shown


@settings(max_examples=400, derandomize=True)
@given(
    st.sampled_from(["rtsp://me:{}@cam/live", "http://cam/pw={}_1.sdp", "http://me:x@192.0.2.7:81/?u=a@b&pw={}"]),
    st.lists(st.sampled_from(["Z", "44", *"@/:?#=&.[] \n%"]), min_size=1, max_size=8).map("".join),
)
def test_no_part_of_any_password_is_shown(address, password):
    assert not {"Z", "4"} & set(safe_name(address.format(password)))


@pytest.mark.parametrize("typed", ["me:secret@cam/live", "rtsp:/cam/secret", "192.0.2.7/user=me_password=secret"])
def test_an_address_without_its_scheme_is_not_repeated(typed):
    with pytest.raises(VisionError, match="begins with rtsp://") as error:
        Source(typed)
    assert "secret" not in str(error.value) + safe_name(typed)
