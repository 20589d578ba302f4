"""What a pit asks of a table: to be paired, a coup's review, and to take a supervisor's word."""

import re
import socket
import ssl
from typing import Any
from urllib.parse import urlencode

import httpx

from croupier.events.code import Code
from croupier.game.notation.parsing import parse_entry
from croupier.game.play.entries import Approval, Ruling, Squared
from croupier.game.text import Language, Refused, Text, verbatim
from croupier.pit.floor import Floor, Link
from croupier.pit.following import credentials, trouble_of
from croupier.pit.presence import TROUBLES
from croupier.pit.standing import STREAM_ID, Json

_PATIENCE_S = 8


class Remote:
    """Every method raises Refused, with the table's own words where it gave any."""

    def __init__(self, floor: Floor, trust: ssl.SSLContext) -> None:
        self._floor = floor
        self._client = httpx.Client(verify=trust, timeout=_PATIENCE_S, trust_env=False)

    def close(self) -> None:
        self._client.close()

    def pair(self, code: Code, url: str | None, language: Language) -> str:
        """Gives the table's stream. `url` is for a table that the pit must reach by another address than the code's."""
        link, asking = Link(url or code.url), {"secret": code.secret, "name": socket.gethostname()[:60] or "pit"}
        reply = self._ask(link, "POST", "pairing", language, asking)
        stream, token, latest = str(reply.get("stream")), str(reply.get("id")), reply.get("last")
        if not (re.fullmatch(STREAM_ID, stream) and re.fullmatch(r"[\w-]+", token, re.ASCII) and type(latest) is int):
            raise Refused(TROUBLES["no_events"])
        self._floor.meet(stream, latest, link._replace(token=token))
        return stream

    def review(self, table: str, coup: int, language: Language) -> Json:
        return self._ask(self._link(table), "GET", f"review/coups/{coup}", language)

    def decide(self, table: str, entry: str, by: str, reason: str, id: str, language: Language) -> None:
        """A ruling must name its coup, since play at the table has not waited for it."""
        word = parse_entry(entry)
        if not (isinstance(word, Approval) or (isinstance(word, Ruling | Squared) and word.coup)):
            raise Refused(Text("from the pit, a supervisor can only rule on a coup, settle it or answer an override"))
        body = {"entry": entry, "by": by, "reason": reason, "id": f"pit:{id}", "typed": False, "source": "pit"}
        self._ask(self._link(table), "POST", "entries", language, body)

    def say_coming(self, table: str, by: str, language: Language) -> None:
        self._ask(self._link(table), "PUT", "supervisor", language, {"state": "coming", "by": by})

    def visit(self, table: str, coup: int, language: Language) -> str:
        """The address of the table's own review, which has the pictures and the sheet. It signs its visitor in."""
        ticket = self._ask(link := self._link(table), "POST", "visits", language).get("id")
        return f"{link.url}/api/visit?{urlencode({'ticket': ticket, 'coup': coup})}"

    def _link(self, table: str) -> Link:
        """Only a link that is being heard is sure to lead to this table, and not to one that took its address."""
        link = self._floor.place(table).link
        if link is None:
            raise Refused(TROUBLES["needs_code"])
        if trouble := self._floor.presence.trouble_at(link.url, link.stream):
            raise Refused(TROUBLES[trouble])
        return link

    def _ask(self, link: Link, method: str, path: str, language: Language, body: Json | None = None) -> Json:
        try:
            reply = self._client.request(
                method, f"{link.url}/api/{path}", params={"language": language}, json=body, headers=credentials(link)
            )
            said: Any = reply.json()
        except httpx.HTTPError as error:
            raise Refused(TROUBLES[trouble_of(error)]) from None
        except ValueError:
            said = None
        if not isinstance(said, dict):
            raise Refused(TROUBLES["no_events"])
        if not reply.is_success:
            raise Refused(TROUBLES["needs_code"] if reply.status_code == 401 else verbatim(str(said.get("detail"))))
        return said
