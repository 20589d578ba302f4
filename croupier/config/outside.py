"""The addresses of what follows a table from outside: a broker, and the origins of other people's pages."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Annotated
from urllib.parse import unquote, urlsplit

from pydantic import BeforeValidator

from croupier.config.schema import short_text
from croupier.game.text import Refused, Text

_MQTT_PORTS = {"mqtt": 1883, "mqtts": 8883}
_WEB_PORTS = {"http": 80, "https": 443}
_HOST = re.compile(r"[\w-]{1,63}(\.[\w-]{1,63})*\.?|[0-9a-f:]+", re.ASCII)


@dataclass(frozen=True)
class Broker:
    host: str
    port: int
    has_tls: bool = False
    user: str | None = None
    password: str | None = field(default=None, repr=False)

    def __str__(self) -> str:
        """With no name or password in it."""
        return f"mqtt{'s' * self.has_tls}://{_bracketed(self.host)}:{self.port}"


def check_broker(value: object) -> Broker | None:
    """The refusal does not quote the value, which may hold a password."""
    if value is None or isinstance(value, Broker):
        return value
    if not (text := short_text(value)):
        return None
    with suppress(ValueError):
        it = urlsplit(text if "://" in text else f"mqtt://{text}")
        if it.scheme in _MQTT_PORTS and _HOST.fullmatch(it.hostname or "") and not (it.path.strip("/") or it.query):
            user, password = (part and unquote(part) for part in (it.username, it.password))
            if "#" not in text:
                return Broker(
                    it.hostname or "", it.port or _MQTT_PORTS[it.scheme], it.scheme == "mqtts", user, password
                )
    raise Refused(
        "give mqtt://HOST:PORT, or mqtts:// for TLS, with any USER:PASSWORD@ first. Write / ? # as %2F %3F %23"
    )


def origin_of(value: object) -> str:
    """The address of a page or a server as a browser spells its origin: no path, and no port that is the usual one."""
    text = short_text(value)
    with suppress(ValueError):
        it = urlsplit(text if "://" in text else f"http://{text}")
        if it.scheme in _WEB_PORTS and _HOST.fullmatch(it.hostname or "") and "@" not in it.netloc:
            port = "" if it.port in (None, _WEB_PORTS[it.scheme]) else f":{it.port}"
            return f"{it.scheme}://{_bracketed(it.hostname or '')}{port}"
    raise Refused(Text("give an address such as http://192.168.1.20:8400, with no * and no password in it"))


def _origins(value: object) -> tuple[str, ...]:
    """A browser gives the origin `null` to a page that is opened from a file."""
    given = value if isinstance(value, list | tuple) else re.findall(r"[^\s,;]+", short_text(value))
    return tuple("null" if re.fullmatch("null|file:.*", short_text(it), re.I) else origin_of(it) for it in given)


def _bracketed(host: str) -> str:
    return f"[{host}]" if ":" in host else host


Origins = Annotated[tuple[str, ...], BeforeValidator(_origins)]
