"""What a cordless sabot and its table say to each other, over one WebSocket inside TLS. This is version 1.

The sabot sends its pass, and the table answers with its proof. Both are made from the pairing code and the certificate,
so neither is of use to someone in between, who must show another certificate. From then on the sabot knows only that
certificate, and the code is spent.

Then the table asks, again and again, by sending the id of the last sighting that it has stored. The sabot forgets that
one, and answers with the oldest that it still has, or with none. An answer of none proves that the table has every
card that left before it asked.

Version 1 has no kind for a plain card: it calls each a stop card. So a stop card is known to be one only if it has
`"sure": true`, which older senders never write and older tables pass over. Any other is opened as a plain card.
"""

import hmac
import json
import re
import secrets
from dataclasses import asdict
from typing import Annotated

from cryptography import x509
from cryptography.fernet import Fernet
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import padding, rsa
from pydantic import BaseModel, ConfigDict, Field, TypeAdapter
from websockets.typing import Subprotocol

from vision.sighting import Kind, Sighting
from vision.sources.health import CameraHealth

PORT = 8402
VERSIONS = [Subprotocol("croupier-sabot-1")]
PATIENCE_S = 5.0
"""For each message. After it the connection is made anew, which is quicker than TCP's own ever longer waits."""
REFUSED = 4001
"""The code with which the table closes on a pass that it does not know."""
MOST_PICTURE_BYTES = 15_000
_SEALED_BYTES = 16_000
"""Every sighting is padded to this, since a court's picture is longer than an ace's."""
_LETTERS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
CODE_LENGTH = 16
"""80 bits: too many to guess, even for someone who has overheard a pass."""
_OAEP = padding.OAEP(padding.MGF1(hashes.SHA256()), hashes.SHA256(), None)
_SIGHTING = TypeAdapter(Sighting)
_SENT_AS: dict[Kind, dict[str, object]] = {"plain": {"kind": "stop card"}, "stop card": {"sure": True}}


class Kept(BaseModel):
    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64", allow_inf_nan=False)
    id: Annotated[str, Field(max_length=100)]
    sealed: bytes
    time: float | None
    """By the sabot's clock. None if the sabot has restarted since."""
    earlier: tuple[Annotated[str, Field(max_length=100)], float] | None = None
    """Then this has the run in which it was seen, and the time by that run's clock."""
    gap: bool = False
    """It is no card: the sabot was off or blind until then. It is sealed as a doubt, for a table that knows no gaps."""


class Reply(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False)
    run: str
    """Another at each start of the sabot, since its clock starts again."""
    now: float
    camera: CameraHealth
    oldest: Kept | None


def new_code() -> str:
    return "-".join("".join(secrets.choice(_LETTERS) for _ in range(4)) for _ in range(CODE_LENGTH // 4))


def tidy_code(typed: str) -> str:
    return re.sub(r"[\W_]", "", typed.upper()).translate(str.maketrans("OIL", "011"))


def pass_and_proof(code: str, certificate: x509.Certificate) -> tuple[str, str]:
    key, seen = tidy_code(code).encode(), certificate.fingerprint(hashes.SHA256())
    return hmac.digest(key, b"sabot" + seen, "sha256").hex(), hmac.digest(key, b"table" + seen, "sha256").hex()


def seal(sighting: Sighting, certificate: x509.Certificate) -> bytes:
    """Only the table can open it, so the plinth's own disk gives nothing away."""
    picture, public, key = sighting.picture or b"", certificate.public_key(), Fernet.generate_key()
    assert isinstance(public, rsa.RSAPublicKey)
    kind = _SENT_AS.get(sighting.kind, {})
    head = json.dumps(asdict(sighting) | kind | {"picture": len(picture)}).encode()
    return public.encrypt(key, _OAEP) + Fernet(key).encrypt((head + b"\n" + picture).ljust(_SEALED_BYTES))


def unseal(kept: Kept, private: rsa.RSAPrivateKey) -> Sighting:
    """Raises ValueError or InvalidToken."""
    split = private.key_size // 8
    head, _, rest = Fernet(private.decrypt(kept.sealed[:split], _OAEP)).decrypt(kept.sealed[split:]).partition(b"\n")
    told = json.loads(head)
    if told.get("kind") == "stop card" and not told.get("sure"):
        told["kind"] = "plain"
    return _SIGHTING.validate_python(told | {"picture": rest[: told["picture"]] or None, "id": kept.id})
