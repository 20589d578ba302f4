"""Turns a call into sound, from sentences that are mostly ready before they are needed."""

import io
import threading
import wave
from collections import OrderedDict
from collections.abc import Callable

from croupier.game.rules.house import STANDARD, House
from croupier.game.text import Language
from croupier.voice.engines import Engine, Name, Sound
from croupier.voice.script import common_sentences, sentences

_KEPT = 250
_PAUSE_S = 0.15


class Speaker:
    """For one language. An engine that fails gives way to the next, and the last of them to the browser."""

    def __init__(self, engines: list[Engine], language: Language, house: House = STANDARD) -> None:
        self._engines = list(engines)
        self._language, self._house = language, house
        self._ready: OrderedDict[str, Sound] = OrderedDict()
        self._speaking = threading.RLock()
        self._idle, self._closed = threading.Event(), threading.Event()
        self._idle.set()
        self._preparer: threading.Thread | None = None
        self.problem: str | None = None

    @property
    def engine(self) -> Name:
        return next((engine.name for engine in self._engines), "browser")

    def prepare(self) -> threading.Thread:
        """Begins on the common sentences. It is left until a page listens, since most never do."""
        if self._preparer is None:
            self._preparer = threading.Thread(target=self._prepare, name="voice", daemon=True)
            self._preparer.start()
        return self._preparer

    def close(self) -> None:
        self._closed.set()
        if self._preparer:
            self._preparer.join(10)

    def wav(self, text: str, is_wanted: Callable[[], bool] = lambda: True) -> bytes | None:
        """None if the browser must speak, or if the call went stale while it waited its turn."""
        self._idle.clear()
        try:
            with self._speaking:
                sounds = [self._sound(part) if is_wanted() else None for part in sentences(text, self._language)]
        finally:
            self._idle.set()
        spoken = [sound for sound in sounds if sound]
        if len(spoken) < len(sounds) or len({sound.rate for sound in spoken}) != 1:
            return None
        out, rate = io.BytesIO(), spoken[0].rate
        with wave.open(out, "wb") as file:
            file.setparams((1, 2, rate, 0, "NONE", ""))
            file.writeframes(bytes(2 * int(rate * _PAUSE_S)).join(sound.samples for sound in spoken))
        return out.getvalue()

    def _prepare(self) -> None:
        for sentence in common_sentences(self._language, self._house):
            if not self._idle.wait() or self._closed.is_set():
                return
            with self._speaking:
                self._sound(sentence)

    def _sound(self, sentence: str) -> Sound | None:
        while self._engines and sentence not in self._ready:
            try:
                self._ready[sentence] = self._engines[0].speak(sentence)
            except Exception as error:  # Piper and ONNX Runtime raise many kinds, and the calls must go on.
                failed = self._engines.pop(0).name
                self.problem = f"{failed} failed ({type(error).__name__}). Install it or its voice again"
                self._ready.clear()
        if sentence not in self._ready:
            return None
        self._ready.move_to_end(sentence)
        if len(self._ready) > _KEPT:
            self._ready.popitem(last=False)
        return self._ready[sentence]
