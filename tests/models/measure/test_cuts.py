import numpy as np

from models.measure.cuts import outcome
from models.render.lip import LipFilm
from tests.vision.sabot.test_lip import SLOT
from tests.vision.scenes import printed, reader


def test_a_cut_is_marked_as_counted_asked_about_or_silent():
    film = LipFilm(SLOT, np.random.default_rng(1))
    rest = list(film.idle(0.7))
    first, second, third = (list(film.pull(printed(code), "steady")) for code in ("2C", "8S", "3H"))
    start = rest + first + rest

    def marked(before, after, lost):
        return outcome(reader(), start + before, after + rest, SLOT.rate, lost)

    assert marked(second + rest, third, 0) == "counted"
    assert marked(second[: len(second) // 2], third[len(third) * 6 // 10 :], 30) == "asked"
    assert marked(second + rest, [], 0) == "silent"
