"""Reads coups back from the journal, and knows which of their cards the supervisor may see."""

import math
from functools import cache
from typing import Any, NamedTuple

from croupier.game.notation.parsing import parse_entry
from croupier.game.play.entries import Ruling
from croupier.game.play.state import Game, verdict
from croupier.record.export import is_opened
from croupier.record.faces import SEALED, with_faces
from croupier.record.journal import Journal
from croupier.record.rows import Row
from croupier.record.stored import verdict_body


class Recorded(NamedTuple):
    number: int
    verdict: dict[str, Any]
    rows: list[Row]
    faces: dict[int, str]
    """By id, the cards that were shown or have been opened."""
    overrides: list[Row]


class Record:
    """Made for one request. `game` is the masked game, which has the last word on the coup in hand."""

    def __init__(self, journal: Journal, game: Game) -> None:
        self.journal, self.game = journal, game
        self.unsealed = journal.latest("unsealed")
        self.coup = cache(self._load)

    def _load(self, number: int) -> Recorded | None:
        game, rows = self.game, self.journal.of_coup(number) if number <= self.game.number else []
        body: dict[str, Any] | None
        overrides = [row for row in rows if row.kind == "override"]
        if number == game.number and not game.coup.ended:
            body = verdict_body(verdict(game)) | {"sealed": []} if game.coup.cards or overrides else None
        else:
            body = next((row.data for row in reversed(rows) if row.kind == "verdict"), None)
        if body is None:
            return None
        opened = [card for card in body["sealed"] if is_opened(self.unsealed, number, card["id"])]
        faces = {card["id"]: card["card"] for card in body["cards"] + opened if card["card"] != SEALED}
        told = [row for row in rows if row.kind in ("entry", "note")]
        return Recorded(number, with_faces(body, faces), told, faces, overrides)

    def may_see_card(self, coup: Recorded, card: int) -> bool:
        return card in coup.faces or (coup.number < self.game.number and self.is_opened(coup.number, card))

    def is_opened(self, number: int, card: int) -> bool:
        """A card that was set aside as this coup ended may be the next one's, and still face down."""
        game = self.game
        in_play = game.strays + (() if game.coup.ended else game.coup.cards)
        return is_opened(self.unsealed, number, card) and all(dealt.id != card for dealt in in_play)

    def story(self, coup: Recorded) -> list[Row]:
        """A coup's first cards stand under the one before if that was ended late."""
        own = {card["id"] for card in coup.verdict["cards"]}
        before = self.coup(coup.number - 1)
        earlier = before.rows if before else []
        rows = [row for row in earlier if row.data.get("card_id") in own or coup_of(row) == coup.number]
        after = self.coup(coup.number + 1)
        others = {dealt.id for dealt in self.game.strays} | {c["id"] for c in (after.verdict["cards"] if after else ())}
        rows += [row for row in coup.rows if coup_of(row) == coup.number and row.data.get("card_id") not in others]
        # What the cameras, the lamps and the set-up noted before its first card or after its end is left out.
        entries = [row for row in rows if row.kind == "entry"]
        first = next((row.seq for row in entries if "card_id" in row.data), math.inf)
        last = math.inf if self.is_in_play(coup) else max((row.seq for row in entries), default=0)
        # The end of a set-up pause is noted a moment late, and so may follow the first card.
        rows = [row for row in rows if not (row.source == "setup" and "ended" in row.data)]
        return [row for row in rows if first < row.seq < last or not _is_about_the_equipment(row)]

    def is_in_play(self, coup: Recorded) -> bool:
        return coup.number == self.game.number and not self.game.coup.ended

    def may_see_picture(self, coup: Recorded, row: Row) -> bool:
        """The sabot's frame may also catch the card before or the card after, so those must be known too.

        The card after may still be in the sabot. It is of no account once its shoe is over, or while play is open.
        """
        card, game = row.data.get("card_id"), self.game
        if card not in coup.faces and not row.data.get("open"):
            return False
        if row.source != "sabot" or (row.data.get("open") and game.open):
            return True
        nearby = [near for near in map(self.coup, (coup.number - 1, coup.number, coup.number + 1)) if near]
        known = {id for near in nearby for id in near.faces}
        if card > 1 and card - 1 not in known and not (row.data.get("open") or self.is_opened(coup.number, card)):
            return False
        if coup.number < game.shoe.first_coup:
            return all(dealt.public or dealt.id != card + 1 for dealt in game.strays + game.coup.cards)
        drawn = (each.data.get("card_id") for near in nearby for each in near.rows if each.source == "sabot")
        following = min((id for id in drawn if id and id > card), default=None)
        by_hand = any(each.data.get("card_id") == card + 1 for near in nearby for each in near.rows)
        return (card + 1 if by_hand else following) in known


def _is_about_the_equipment(row: Row) -> bool:
    is_of_a_part = row.source in ("setup", "lights") or "camera" in row.data
    return row.kind == "note" and is_of_a_part and not row.data.get("touched")


def coup_of(row: Row) -> int:
    """A ruling or a bet is stored under the coup that was in hand, and may be about another."""
    data = row.data
    named = row.kind == "entry" and data["entry"].startswith("rule:") and parse_entry(data["entry"])
    return int(data.get("about") or (isinstance(named, Ruling) and named.coup) or row.coup)
