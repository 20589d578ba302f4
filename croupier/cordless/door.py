"""Where a cordless camera comes in: the port, the table's own certificate, and the secrets kept beside the record."""

import datetime
import ipaddress
import socket
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import rsa
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from croupier.config.files import replace_file
from croupier.config.settings import EVERYWHERE, LOOPBACK
from croupier.web.common.server import reachable_at
from vision.errors import VisionError

_DAY = datetime.timedelta(days=1)
_LASTS = 820 * _DAY
"""iOS refuses a certificate of more than 825 days: https://support.apple.com/103769."""
_RENEWED_BEFORE = 30 * _DAY


def open_door(source: str, usual_port: int) -> socket.socket:
    """For `phone` or `phone://HOST:PORT`, and likewise `cordless`."""
    kind, _, place = source.partition("://")
    try:
        address = urlsplit(f"//{place}")
        port = usual_port if address.port is None else address.port
        return socket.create_server((address.hostname or EVERYWHERE, port))
    except (OSError, ValueError):
        mend = f"give another, as in {kind}://{EVERYWHERE}:{usual_port + 10}"
        raise VisionError(f"{kind}: its port is in use, or its address is not this machine's; {mend}") from None


def hosts_of(door: socket.socket) -> list[str]:
    return reachable_at(door.getsockname()[0]) or [LOOPBACK]


@contextmanager
def keeping(folder: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError):
        raise VisionError(
            f"{folder}: a camera's keys cannot be read or written; check the folder and its free space"
        ) from None


def own_certificate(path: Path, hosts: Sequence[str] = ()) -> x509.Certificate:
    """Keeps a self-signed certificate with its key in that file. One for no host is pinned, so it is never renewed."""
    now, names = datetime.datetime.now(datetime.UTC), [x509.IPAddress(ipaddress.ip_address(host)) for host in hosts]
    with suppress(FileNotFoundError, ValueError):
        kept = x509.load_pem_x509_certificate(path.read_bytes())
        named = kept.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
        if not hosts or (set(names) <= set(named) and now < kept.not_valid_after_utc - _RENEWED_BEFORE):
            return kept
    key = rsa.generate_private_key(public_exponent=65537, key_size=2048)
    # Firefox refuses a second certificate with the same issuer and serial number, so the number is random.
    us = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "croupier table")])
    made = (
        x509.CertificateBuilder(us, us, key.public_key(), x509.random_serial_number(), now - _DAY, now + _LASTS)
        .add_extension(x509.SubjectAlternativeName([x509.DNSName("localhost"), *names]), critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    replace_file(path, (made.public_bytes(pem) + private).decode())
    return made
