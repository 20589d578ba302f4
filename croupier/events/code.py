"""The code that a table shows and a pit's manager types. It holds the table's address, a secret and a check."""

import re
import struct
import unicodedata
from ipaddress import IPv4Address
from typing import NamedTuple

from croupier.game.text import Refused, Text

SECRET_BITS = 39
"""Far too many to try in the ten minutes that a code lasts. One more bit says whether the table serves HTTPS."""

_SIGNS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
"""Crockford's base 32, which has no I, L or O to be taken for a digit."""
_FIELDS = struct.Struct(">5s4sH")
_LENGTH = 20
_CHECK_BITS = 5 * _LENGTH - 8 * _FIELDS.size


class Code(NamedTuple):
    host: IPv4Address
    port: int
    has_tls: bool
    secret: int

    @property
    def url(self) -> str:
        return f"http{'s' * self.has_tls}://{self.host}:{self.port}"

    def __str__(self) -> str:
        packed = _FIELDS.pack((self.secret << 1 | self.has_tls).to_bytes(5), self.host.packed, self.port)
        number = int.from_bytes(packed) << _CHECK_BITS | _check(packed)
        signs = "".join(_SIGNS[number >> shift & 31] for shift in range(5 * _LENGTH - 5, -1, -5))
        return "-".join(re.findall("....", signs))


def read_code(typed: str) -> Code:
    """In either case, with any spaces or dashes. Raises Refused for a slip, so that no wrong address is tried."""
    signs = re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", typed).upper()).translate(str.maketrans("OIL", "011"))
    if len(signs) == _LENGTH and set(signs) <= set(_SIGNS):
        number = sum(_SIGNS.index(sign) << 5 * place for place, sign in enumerate(reversed(signs)))
        packed = (number >> _CHECK_BITS).to_bytes(_FIELDS.size)
        if number % 2**_CHECK_BITS == _check(packed):
            first, host, port = _FIELDS.unpack(packed)
            return Code(IPv4Address(host), port, bool(first[-1] & 1), int.from_bytes(first) >> 1)
    raise Refused(Text("that code is mistyped. It has five groups of four signs"))


def _check(packed: bytes) -> int:
    """A CRC of twelve bits, which tells every slip in one sign and every swap of two neighbours."""
    remainder = int.from_bytes(packed) << _CHECK_BITS
    while remainder >> _CHECK_BITS:
        remainder ^= 0x180F << remainder.bit_length() - _CHECK_BITS - 1
    return remainder
