"""The public view as the event stream takes it: with each recent coup as `check` prints it, and the table's own facts.

Like the view, it is made from the masked game only. It is made on the stream's thread, so that no entry waits for it.
"""

from typing import Any, NamedTuple

from croupier.game.log import as_json
from croupier.game.play.state import Verdict, verdict
from croupier.game.text import Language
from croupier.table.moments import ViewMoment
from croupier.table.public import public_view
from croupier.table.view import PublicView

Json = dict[str, Any]


class CoupNews(NamedTuple):
    keys: Json
    """Those that `check` prints, and `unruled`: the code of a misdeal that waits for a ruling."""
    is_over: bool
    rulings: int
    ruled_by: str


class Bulletin(NamedTuple):
    time: str
    view: Json
    """As `GET /api/table` gives it."""
    table: Json
    seance: int | None
    """The first coup of the séance. None while the table is closed."""
    coups: dict[int, CoupNews]
    overrides: list[Json]


class Bulletins:
    """Makes one bulletin after another. A coup that has not changed since the last is not written out again."""

    def __init__(self, language: Language) -> None:
        self._language = language
        self._past: dict[int, tuple[Verdict, CoupNews]] = {}

    def of(self, moment: ViewMoment) -> Bulletin:
        game = moment.known.game
        self._past = {past.number: self._kept(past) for past in game.history}
        coups = {number: news for number, (_, news) in self._past.items()}
        return Bulletin(
            time=moment.time,
            view=self._view(moment).model_dump(mode="json"),
            table={
                "number": game.table,
                "game": game.house.game,
                "croupier": game.croupier,
                "state": game.halt or "open",
            },
            seance=None if game.halt == "closed" else game.session_since,
            coups=coups | {game.number: _news(verdict(game), game.coup.ended)},
            overrides=list(map(_override, moment.overrides)),
        )

    def _view(self, moment: ViewMoment) -> PublicView:
        made = moment.view
        return made if made and made.language == self._language else public_view(moment.known, self._language)

    def _kept(self, past: Verdict) -> tuple[Verdict, CoupNews]:
        known = self._past.get(past.number)
        return known if known and known[0] == past else (past, _news(past, True))


def _news(closing: Verdict, is_over: bool) -> CoupNews:
    rulings = closing.rulings
    keys = as_json(closing) | {"unruled": closing.pending}
    return CoupNews(keys, is_over, len(rulings), rulings[-1].by if rulings else "")


def _override(stored: Json) -> Json:
    """The reason that was typed stays in the supervisor's review."""
    keys = ("coup", "state", "number", "by", "supervisor", "old_result", "new_result", "moved")
    return {"override": stored.get("kind")} | {key: stored.get(key) for key in keys}
