import subprocess

import numpy as np
import pytest

from tests.programs import need
from tests.vision.scenes import faces, photo, save
from vision.sources.frames import Source


def ffmpeg(*arguments):
    subprocess.run([need("ffmpeg"), "-v", "error", "-nostdin", *arguments], check=True)


@pytest.fixture(scope="module")
def plain(tmp_path_factory):
    picture = photo(("6S", 120, 150), ("9H", 330, 150), size=(480, 320))
    return save([picture] * 20, tmp_path_factory.mktemp("video") / "plain.mp4")


@pytest.mark.parametrize("colours", ["bt709", "bt2020c"])
def test_a_phones_recording_is_turned_upright_and_keeps_its_own_times(plain, tmp_path, colours):
    slowed = ["-vf", "transpose=1,setpts='PTS+gte(N,10)*2/TB'", "-vsync", "vfr"]
    ffmpeg("-i", plain, *slowed, "-bsf:v", tagged(colours), tmp_path / "side.mp4")
    version = subprocess.run([need("ffmpeg"), "-h", "full"], capture_output=True, check=True).stdout
    source = ["-i", tmp_path / "side.mp4", "-c", "copy"]
    turn = (
        ["-display_rotation", "90", *source]
        if b"-display_rotation" in version
        else [*source, "-metadata:s:v", "rotate=90"]
    )
    ffmpeg(*turn, tmp_path / "phone.mp4")
    frames = list(Source(str(tmp_path / "phone.mp4")))
    assert (frames[0][0].shape, faces(frames[0][0])) == ((320, 480, 3), ["6S", "9H"])
    assert frames[10][1] - frames[9][1] == pytest.approx(2 + 1 / 30, abs=0.02)


def tagged(colours):
    number = {"bt709": 1, "ycgco": 8, "bt2020c": 10, "chroma-derived-c": 13, "ictcp": 14}[colours]
    return f"h264_metadata=matrix_coefficients={number}"


@pytest.mark.parametrize(
    "options",
    [
        *(["-bsf:v", tagged(colours)] for colours in ("bt2020c", "ycgco", "chroma-derived-c", "ictcp")),
        ["-c:v", "libaom-av1", "-cpu-used", "8", "-usage", "realtime"],
    ],
    ids=lambda options: options[1],
)
def test_a_video_that_opencv_cannot_decode_is_read_whole(plain, tmp_path, options, capfd):
    ffmpeg("-i", plain, *options, tmp_path / "rare.mp4")
    frames, expected = list(Source(str(tmp_path / "rare.mp4"))), list(Source(str(plain)))
    assert [time for _, time in frames] == pytest.approx([time for _, time in expected], abs=0.001)
    assert np.abs(frames[-1][0].astype(int) - expected[-1][0]).mean() < 6
    assert capfd.readouterr().err == ""


def test_an_interlaced_video_is_not_black(plain, tmp_path):
    ffmpeg("-i", plain, "-flags", "+ilme+ildct", tmp_path / "interlaced.mp4")
    assert faces(next(iter(Source(str(tmp_path / "interlaced.mp4"))))[0]) == ["6S", "9H"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        ("trimmed.mov", "-ss 3", "-c copy -movflags faststart"),
        ("varying.mkv", "", "-vf setpts=PTS+gte(N\\,90)*9/TB -vsync vfr"),
        ("long-sound.mkv", "-f lavfi -i sine=d=12", "-c:v copy"),
        ("plain.avi", "", ""),
    ],
)
def test_a_video_is_called_cut_short_only_if_it_is(tmp_path, name, before, after):
    def is_cut_short(path):
        return list(source := Source(str(path))) and source.cut_short

    ffmpeg("-f", "lavfi", "-i", "testsrc2=160x120:30:d=6", "-pix_fmt", "yuv420p", tmp_path / "whole.mp4")
    ffmpeg(*before.split(), "-i", tmp_path / "whole.mp4", *after.split(), path := tmp_path / name)
    assert is_cut_short(path) is False
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 3 // 4])
    assert is_cut_short(path) is True
