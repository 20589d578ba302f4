"""Signed passes. A pass is good for one role until its time is up, or until that role's PIN is changed."""

import hashlib
import secrets
from collections.abc import Callable
from contextlib import suppress

from itsdangerous import Signer, base64_encode

KEY_BYTES = 32


def stamp_of(shown: str) -> str:
    """What tells one pass from another. The signature does not, since base64 can spell it in several ways."""
    return shown.partition(".")[0]


def expiry_of(stamp: str) -> int:
    return int(stamp.partition("-")[0])


class Passes:
    """A pass reads `EXPIRY-NONCE.SIGNATURE`. The role and the PIN are signed with it, but are not in it."""

    def __init__(self, key: bytes, clock: Callable[[], float]) -> None:
        self._signer = Signer(key, key_derivation="none", digest_method=hashlib.sha256)
        self._clock = clock

    def issue(self, role: str, pin: str, lasts_s: int) -> str:
        stamp = f"{int(self._clock()) + lasts_s}-{secrets.token_hex(8)}"
        return f"{stamp}.{self._signer.get_signature(f'{role} {stamp} {pin}').decode()}"

    def is_good(self, role: str, pin: str, shown: str) -> bool:
        stamp, _, signature = shown.partition(".")
        with suppress(ValueError):
            # Version 0.1 gave passes with no nonce and a hexadecimal signature. A display keeps one for a year.
            signed = signature.encode() if "-" in stamp else base64_encode(bytes.fromhex(signature))
            return self._signer.verify_signature(f"{role} {stamp} {pin}", signed) and expiry_of(stamp) > self._clock()
        return False
