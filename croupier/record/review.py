"""Builds the supervisor's view from the journal. Rows hold sealed cards, and so do their hashes and their count."""

from collections.abc import Iterable, Iterator
from decimal import Decimal
from functools import partial
from itertools import islice
from typing import Any, Literal

from croupier.config.wordings import TITLES, game_words
from croupier.game.money.postings import gains, summed
from croupier.game.notation.parsing import parse_entry, parse_line
from croupier.game.play.entries import Deal, Face, Ruling, Say
from croupier.game.play.late import late_outcomes
from croupier.game.play.state import Game, judgement, verdict
from croupier.game.rules.cards import CARDS, Hand, total, winner_of
from croupier.game.rules.coup import Call, Coup, Dealt
from croupier.game.rules.house import House
from croupier.game.rules.irregularities import ACTIONS, Action
from croupier.game.rules.referee import judge
from croupier.game.text import Language, Text, detailed
from croupier.game.wording.accounts import money_in_words, squarings
from croupier.parts import Choice
from croupier.record.faces import SEALED
from croupier.record.footage import Footage
from croupier.record.journal import Journal
from croupier.record.narration import narrate
from croupier.record.overrides import overrides_in
from croupier.record.pictures import Pictures
from croupier.record.recall import has_bank, house_of, is_void, postings_of, recalled
from croupier.record.recorded import Record, Recorded
from croupier.record.review_view import (
    CoupList,
    CoupReview,
    CoupSummary,
    Difference,
    Guidance,
    PostingView,
    Reckoning,
    ReviewStep,
)
from croupier.record.rows import Row

PAGE = 30
_MONEY = ("cognette", "to_banker", "to_bettors")
_CAMERA = {"live": Text("The camera is live"), "changed": Text("The camera is changed")}
_CAMERA_FAILED = Text("The camera has failed")


class Review:
    """Made for one request. `game` is the masked game, which has the last word on the coup in hand."""

    def __init__(
        self,
        journal: Journal,
        game: Game,
        pictures: Pictures | None,
        language: Language = "en",
        *,
        may_show_the_sabot: bool = False,
    ) -> None:
        self._journal, self._game, self._pictures = journal, game, pictures
        self._language: Language = language
        self._record = Record(journal, game)
        self.footage = Footage(self._record, pictures, may_show_the_sabot)

    def coups(self, last: int | None = None, *, incidents: bool = False) -> CoupList:
        last = min(last or self._game.number, self._game.number)
        found = self._page(self._incidents(last) if incidents else range(last, 0, -1), incidents, PAGE + 1)
        later = range(last + 1, self._game.number + 1)
        newer = self._page(self._incidents_among(later) if incidents else later, incidents, PAGE)
        return CoupList(
            coups=found[:PAGE],
            older=found[PAGE].coup if len(found) > PAGE else None,
            newer=newer[-1].coup if newer else None,
        )

    def coup_at(self, time: str) -> int | None:
        return self._journal.coup_at(time)

    def coup(self, number: int) -> CoupReview | None:
        if (coup := self._record.coup(number)) is None:
            return None
        body, say = coup.verdict, self._say
        house, postings = house_of(body), postings_of(body)
        due_back = Decimal(body.get("due_back") or 0)
        what = house.irregularity(body["fault"]) if body["fault"] else None
        played = _reckoning(body, body["staked"], house, _is_played_out(body, house))
        restored = body["restored"] and _reckoning(body["restored"], body["staked"], house)
        rows, actions = self._record.story(coup), self._actions(number)
        summary = self._summary(coup)
        return CoupReview(
            **dict(summary),
            title=TITLES[house.game],
            has_bank=house.order.bank,
            croupier=next((row.data.get("croupier", "") for row in rows if "card_id" in row.data), ""),
            staked=body["staked"],
            steps=[self._step(coup, row) for row in rows] + self._inferred_end(coup, rows),
            misdeal=Guidance(what=say(what.what), remedy=say(what.remedy), basis=say(what.basis_text))
            if what
            else None,
            played=played,
            restored=restored,
            difference=_difference(played, restored),
            decisions=[say(narrate(ruling)) for ruling in _rulings(coup)],
            rulings=[Choice(entry=str(Ruling(a, number)), label=say(ACTIONS[a])) for a in actions],
            moves_money=number >= self._game.bank_since,
            postings=[PostingView(**{k: str(v) for k, v in each._asdict().items()}) for each in postings],
            money=say(money_in_words(postings, due_back)),
            due_back=body.get("due_back"),
            squarings=[
                Choice(entry=str(entry), label=say(label)) for entry, label in squarings(number) if summary.owing
            ],
            end_inferred=bool(body.get("end_inferred")),
            sealed=sum(card["id"] not in coup.faces for card in body["cards"]),
            clip=self.footage.clip(number),
        )

    def picture(self, number: int, step: int) -> bytes | None:
        coup = self._record.coup(number)
        rows = self._record.story(coup) if coup else []
        if not (coup and self._pictures and 0 <= step < len(rows) and self._record.may_see_picture(coup, rows[step])):
            return None
        return self._pictures.of(rows[step].hash)

    def incidents_from(self, first: int) -> list[int]:
        numbers = self._incidents_among(range(max(1, first), self._game.number + 1))
        return [each.coup for each in self._page(numbers, True, PAGE)]

    def _say(self, text: Text) -> str:
        return text.reworded(game_words(self._game.house.game)).say(self._language)

    def _page(self, numbers: Iterable[int], incidents: bool, most: int) -> list[CoupSummary]:
        summaries = (self._summary(coup) for coup in map(self._record.coup, numbers) if coup)
        wanted = (s for s in summaries if not incidents or _is_incident(s))
        return list(islice(wanted, most))

    def _incidents_among(self, later: range) -> Iterator[int]:
        yield from (number for number in self._journal.incidents_from(later.start) if number < self._game.number)
        yield from later[-1:]

    def _incidents(self, last: int) -> Iterator[int]:
        if last == self._game.number:
            yield last  # It may have no verdict yet.
        yield from self._journal.incidents(min(last, self._game.number - 1))

    def _summary(self, coup: Recorded) -> CoupSummary:
        body, ruling = coup.verdict, next((ruling.action for ruling in reversed(_rulings(coup))), None)
        return CoupSummary(
            **{key: body[key] for key in ("verdict", "fault", "winner", "player", "banker", "cognette")},
            coup=coup.number,
            ruling=ruling,
            void=is_void(body | {"ruling": ruling}),
            by_hand=body["verdict"] == "unresolved" and body["winner"] is not None,
            owing=bool(body.get("due_back") or summed(postings_of(body), "owed")),
            time=next((row.time for row in coup.rows if "card_id" in row.data or row is coup.rows[-1]), None),
            in_play=self._record.is_in_play(coup),
            camera_failed=any(row.kind == "note" and row.data.get("touched") for row in coup.rows),
            overrides=overrides_in(coup.overrides, self._language, partial(self._record.may_see_card, coup)),
        )

    def _step(self, coup: Recorded, row: Row) -> ReviewStep:
        data = row.data
        if "entry" not in data:
            text = data.get(self._language, data["text"])
            if "camera" in data:
                text = self._say(detailed(data["text"], _CAMERA.get(data["camera"], _CAMERA_FAILED)))
            return ReviewStep(time=row.time, source=row.source, text=text, camera_failed=bool(data.get("touched")))
        entry = parse_entry(data["entry"])
        words = narrate(entry, has_bank=has_bank(coup.verdict))
        step = ReviewStep(time=row.time, source=row.source, text=self._say(words), how=data.get("how"))
        if row.kind == "note" or not isinstance(entry, Deal | Face) or entry.card is None:
            return step
        known = data.get("open") or data.get("card_id") in coup.faces
        final: dict[str, Any] = next((card for card in coup.verdict["cards"] if card["id"] == data.get("card_id")), {})
        hand, placed = final.get("as_played") or (final.get("hand"), final.get("placed"))
        return step.model_copy(
            update={
                "card_id": data.get("card_id"),
                "card": str(entry.card) if known else SEALED,
                "hand": hand,
                "placed": placed,
                "confidence": data.get("confidence") if known else None,
                "picture": self._picture_state(coup, row),
            }
        )

    def _inferred_end(self, coup: Recorded, rows: list[Row]) -> list[ReviewStep]:
        if not (coup.verdict.get("end_inferred") and coup.rows):
            return []
        text = self._say(narrate(Say("end")))
        return [ReviewStep(time=(rows or coup.rows)[-1].time, source="table", text=text, how="inferred")]

    def _picture_state(self, coup: Recorded, row: Row) -> Literal["kept", "sealed", "none"]:
        if row.data["how"] != "read":
            return "none"
        if not self._record.may_see_picture(coup, row):
            return "sealed"
        return "kept" if self._pictures and self._pictures.of(row.hash) else "none"

    def _actions(self, number: int) -> tuple[Action, ...]:
        """The rulings that the game would take now."""
        game = self._game
        if number != game.number:
            past = game.past(number) or recalled(self._journal, number)
            return tuple(late_outcomes(past)) if past else ()
        if fault := judgement(game).fault:
            return game.house.irregularity(fault.code).actions
        return tuple(late_outcomes(verdict(game))) if game.coup.ended and game.ruled else ("void",)


def _rulings(coup: Recorded) -> list[Ruling]:
    """Those in its verdict. The first release also put some only on record, in notes that may since be undone."""
    judged = [Ruling(**ruling) for ruling in coup.verdict["rulings"]]
    if "postings" in coup.verdict:
        return judged
    later: list[Ruling] = []
    for entry in (parse_entry(row.data["entry"]) for row in coup.rows if row.kind == "note" and "entry" in row.data):
        later = [*later, entry] if isinstance(entry, Ruling) else later[:-1]
    return judged + [ruling for ruling in later if ruling not in judged]


def _is_incident(it: CoupSummary) -> bool:
    return bool(
        it.fault or it.ruling or it.overrides or it.camera_failed or (it.verdict == "unresolved" and not it.in_play)
    )


def _is_played_out(body: dict[str, Any], house: House) -> bool:
    """Whether its cards, as they may now be seen, make a whole coup. A misdeal that was called on them is one."""
    hands = {hand: [CARDS[code] for code in body[hand]] for hand in Hand}
    if min(map(len, hands.values())) < 2 or body.get("card_due"):
        return False
    if body["verdict"] == "clean" or (body["fault"] and not any(card["hand"] for card in body["sealed"])):
        return True
    order = [(hand, hands[hand][at]) for at in range(3) for hand in Hand if at < len(hands[hand])]
    cards = tuple(Dealt(at, card, hand) for at, (hand, card) in enumerate(order))
    call: Call | None = "non" if Say("non") in parse_line(body["line"]) else None
    return not body["unplaced"] and judge(Coup(cards, call=call), house.tableau).turn.complete


def _reckoning(hands: dict[str, Any], staked: str, house: House, is_played_out: bool = True) -> Reckoning:
    player, banker = ([CARDS[code] for code in hands[hand]] for hand in ("player", "banker"))
    winner = winner_of(total(player), total(banker)) if is_played_out else None
    sums = [f"{amount:.2f}" if winner else None for amount in gains(Decimal(staked), winner, house)[:3]]
    return Reckoning(
        player=hands["player"],
        banker=hands["banker"],
        left_over=hands.get("left_over", []),
        winner=winner,
        **dict(zip(_MONEY, sums, strict=True)),
    )


def _difference(played: Reckoning, restored: Reckoning | None) -> Difference | None:
    if not (restored and played.winner and restored.winner):
        return None
    return Difference(**{k: f"{Decimal(getattr(restored, k)) - Decimal(getattr(played, k)):.2f}" for k in _MONEY})
