from hardware.search import Search


def searching():
    held = set()
    return Search(held.add, held.remove), held


def test_a_silent_port_is_handed_back_and_tried_again_after_a_minute():
    search, held = searching()
    for now, wanted in [(0, {"a"}), (4, {"a"}), (5, set()), (60, set()), (66, {"a"})]:
        search.step(["a"], [], now)
        assert held == wanted
        assert search.fruitless == (not wanted)


def test_a_silent_port_that_is_plugged_in_afresh_is_tried_at_once():
    search, held = searching()
    for now, listed in [(0, ["a"]), (5, ["a"]), (6, []), (7, ["a"])]:
        search.step(listed, [], now)
    assert held == {"a"}


def test_an_unplugged_board_is_waited_for_until_it_answers_under_another_name():
    search, held = searching()
    search.step(["a", "b"], [], 0)
    search.step(["a", "b"], ["a", "b"], 1)
    search.step(["b"], ["a", "b"], 100)
    search.step(["b", "c"], ["a", "b"], 101)
    assert held == {"a", "b", "c"}
    search.step(["b", "c"], ["a", "b", "c"], 102)
    assert held == {"b", "c"}
