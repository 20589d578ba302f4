"""A croupier's finger on a tablet, and a link that is slow."""

import math
import time

DOUBLE_TAP_S = 0.4
PATIENCE_S = 60

SLOW_LINK = """
const realFetch = fetch;
window.pending = 0;
window.gate = null;
window.fetch = async (url, options) => {
  if (!String(url).includes("/api/entries")) return realFetch(url, options);
  pending++;
  await Promise.all([new Promise((resolve) => setTimeout(resolve, 200)), gate]);
  return realFetch(url, options).finally(() => pending--);
};
"""
"""Each entry takes 200 ms more, and waits for `gate` too."""

STOPPED_CLOCK = """
window.now = 1000;
performance.now = () => now;
Object.defineProperty(Event.prototype, "timeStamp", { get: () => now });
"""
"""So that two taps are a double tap however slow this machine is. Time passes when a test adds to `now`."""


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def named(page, label):
    """In the dialog on top, if there is one when the button is sought. One may still be opening or closing now."""
    scope = page.locator("body, dialog[open]").last
    return scope.get_by_role("button", name=label, exact=True)


def pause_if_same_spot(page, spot):
    """A second tap that is meant is made after a moment."""
    if math.dist(spot, getattr(page, "last_spot", (-99, -99))) < 30:
        until(page, lambda: not page.locator("[aria-busy]").count())
        time.sleep(DOUBLE_TAP_S + 0.1)
    page.last_spot = spot


def tap(page, *labels):
    for label in labels:
        button = named(page, label)
        pause_if_same_spot(page, middle(button))
        button.tap()


def slide(page, start, end):
    device = page.context.new_cdp_session(page)
    (x, y), (to_x, to_y) = middle(start), middle(end)
    for kind, share in (("touchStart", 0), ("touchMove", 0.5), ("touchMove", 1)):
        point = {"x": x + (to_x - x) * share, "y": y + (to_y - y) * share}
        device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    device.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    device.detach()


def until(page, condition):
    deadline = time.monotonic() + PATIENCE_S
    while time.monotonic() < deadline:
        if found := condition():
            return found
        page.wait_for_timeout(20)
    raise AssertionError(" ".join(page.inner_text("body").split()))


def settled(page, table, revision=0):
    """The table has taken every entry up to this one, and the page shows it and has had its answers."""

    def is_shown():
        now = table.view().revision
        return now >= revision and page.locator(f'[data-revision="{now}"]:not(:has([aria-busy]))').count()

    until(page, is_shown)
    return table.view()
