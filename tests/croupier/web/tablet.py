"""Real taps and key presses on a tablet whose link is slow."""

import time

from croupier.locales import translate

SLOW_LINK = """
const realFetch = fetch;
window.fetch = async (...given) => {
  await new Promise((go) => setTimeout(go, 100));
  const reply = await realFetch(...given);
  await new Promise((go) => setTimeout(go, 100));
  return reply;
};
"""
"""Adds 200 ms to every request."""
_AFTER_A_TAP_MS = 450


class Tablet:
    """Labels are given in English, and looked for in the page's language."""

    def __init__(self, page, language="en"):
        self.page, self.language = page, language

    def words(self, label):
        return translate(label, self.language)

    def button(self, label):
        return self.page.get_by_role("button", name=self.words(label), exact=True)

    def tap(self, label):
        """After a moment, as a person who has read the screen would."""
        self._aim(label).tap()

    def double_tap(self, label):
        box = self._aim(label).bounding_box()
        # The browser stamps a touch as it is sent, so the two are sent with their times, however busy the machine.
        session = self.page.context.new_cdp_session(self.page)
        spot, start = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}, time.time()
        for at in (0, 0.15):
            session.send(
                "Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [spot], "timestamp": start + at}
            )
            session.send(
                "Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": [], "timestamp": start + at + 0.03}
            )
            self.page.wait_for_timeout(120)

    def type(self, label, text):
        self.page.get_by_label(self.words(label), exact=True).tap()
        self.keys(text)

    def keys(self, text):
        first, *later = text.split("\t")
        self.page.keyboard.type(first)
        for field in later:
            self.page.keyboard.press("Tab")
            self.page.keyboard.type(field)

    def _aim(self, label):
        (button := self.button(label)).tap(trial=True)
        self.page.wait_for_timeout(_AFTER_A_TAP_MS)
        return button
