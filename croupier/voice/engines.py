"""Who speaks: Piper where its voice is installed, else espeak-ng, else the browser."""

import io
import json
import shutil
import subprocess
import wave
from collections.abc import Callable
from functools import cached_property, partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Literal, NamedTuple

from croupier.config.settings import Settings
from croupier.game.text import Language

Name = Literal["piper", "espeak-ng", "browser"]


class Sound(NamedTuple):
    rate: int
    samples: bytes
    """One channel, 16 bits."""


class Engine(NamedTuple):
    name: Name
    speak: Callable[[str], Sound]


class VoiceInUse(NamedTuple):
    name: Name
    problem: str | None
    """Why it is not the one that the settings ask for, and the next step."""


def voice_in_use(settings: Settings, language: Language | None = None) -> VoiceInUse:
    """Quick: it loads no voice."""
    language = language or settings.language
    found, model = engines(settings, language), _piper_model(settings, language)
    return VoiceInUse(found[0].name if found else "browser", _piper_problem(model) if model else None)


def engines(settings: Settings, language: Language) -> list[Engine]:
    """The best first. With none, the browser speaks."""
    found = []
    if (model := _piper_model(settings, language)) and not _piper_problem(model):
        found.append(Engine("piper", _Piper(model).speak))
    if settings.voice != "browser" and (program := shutil.which("espeak-ng")):
        found.append(Engine("espeak-ng", partial(_espeak, program, language)))
    return found


def _piper_model(settings: Settings, language: Language) -> Path | None:
    return {"en": settings.piper_en, "fr": settings.piper_fr}.get(language) if settings.voice == "auto" else None


def _piper_problem(model: Path) -> str | None:
    if find_spec("piper") is None:
        return f"{model}: Piper is not installed. Install croupier with its voice extra"
    for path in (model, Path(f"{model}.json")):
        try:
            path.open("rb").close()
        except OSError as error:
            return f"{path}: {error.strerror}. A Piper voice is a .onnx file with its .onnx.json beside it"
    return None


class _Piper:
    def __init__(self, model: Path) -> None:
        self._model = model

    @cached_property
    def _voice(self) -> Any:
        import onnxruntime
        from piper import PiperConfig, PiperVoice

        # Piper's own loader takes every core and spins on them, which would starve the cameras.
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        session = onnxruntime.InferenceSession(str(self._model), options, providers=["CPUExecutionProvider"])
        config = PiperConfig.from_dict(json.loads(Path(f"{self._model}.json").read_bytes()))
        return PiperVoice(session=session, config=config)

    def speak(self, text: str) -> Sound:
        samples = b"".join(chunk.audio_int16_bytes for chunk in self._voice.synthesize(text))
        return Sound(self._voice.config.sample_rate, samples)


def _espeak(program: str, language: Language, text: str) -> Sound:
    command = [program, "-v", language, "-s", "160", "-b", "1", "-z", "--stdin", "--stdout"]
    done = subprocess.run(command, input=text.encode(), capture_output=True, check=True, timeout=10)
    with wave.open(io.BytesIO(done.stdout)) as sound:
        return Sound(sound.getframerate(), sound.readframes(len(done.stdout)))
