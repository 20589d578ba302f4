"""How a table stands, as far as its tile shows it. Events come from the network, so each key is checked."""

from typing import Annotated, Any

from pydantic import AwareDatetime, Field

from croupier.parts import Part

Json = dict[str, Any]
Word = Annotated[str, Field(max_length=100)]
Count = Annotated[int, Field(ge=0, lt=2**53)]
Amount = Annotated[str, Field(pattern=r"^-?[0-9]{1,15}\.[0-9]{2}$")]
CardShown = Annotated[str, Field(pattern=r"^(10|[02-9AJQK?])[SHDC?]$")]

STREAM_ID = "[0-9a-f]{12}"
_RESULTS = 12
"""As many as a tile has room for."""


class Event(Part, extra="allow"):
    """The keys that alerts and reports read. The others are in `model_extra`."""

    id: Count
    kind: Word
    time: AwareDatetime
    coup: Count | None = None
    number: Count | None = None
    state: Word | None = None
    verdict: Word | None = None
    unruled: Word | None = None
    cognette: Amount | None = None


class HandSeen(Part):
    cards: tuple[CardShown | None, ...] = ()
    total: int | None = None


class Standing(Part):
    coup: Count | None = None
    fault: Word | None = None
    number: Count | None = None
    game: Word | None = None
    croupier: Word = ""
    seance: Word | None = None
    """open, paused or closed."""
    player: HandSeen = HandSeen()
    banker: HandSeen = HandSeen()
    winner: Word | None = None
    results: tuple[Word | None, ...] = ()
    bank: Amount | None = None
    cards_left: int | None = None
    is_asking: bool = False
    cameras: dict[Word, Word] = Field(default_factory=dict)
    lights: Word = "ok"
    journal: Word = "ok"
    supervisor: Word = "none"

    @property
    def last_dealt(self) -> int | None:
        """The number of the latest coup that has a card."""
        return self.coup if self.player.cards or self.banker.cards else (self.coup or 1) - 1 or None


def standing_after(before: Standing, event: Event) -> Standing:
    keys: Json = event.model_extra or {}
    match event.kind:
        case "view":
            changed = _of_the_view(keys["view"])
        case "table":
            changed = {
                "number": event.number,
                "seance": event.state,
                "game": keys["game"],
                "croupier": keys["croupier"],
            }
        case "health":
            changed = {part: keys[part] for part in ("cameras", "lights", "journal")}
        case "supervisor":
            changed = {"supervisor": event.state}
        case _:
            return before
    return Standing.model_validate(dict(before) | changed)


def _of_the_view(view: Json) -> Json:
    changed: Json = {key: view[key] for key in ("coup", "fault", "winner") if key in view}
    for hand in ("player", "banker"):
        if hand in view:
            changed[hand] = {"cards": [it["card"] for it in view[hand]["cards"]], "total": view[hand]["total"]}
    if "history" in view:
        changed["results"] = [past["winner"] for past in view["history"][-_RESULTS:]]
    if "bank" in view:
        changed["bank"] = view["bank"] and view["bank"]["amount"]
    if "shoe" in view:
        changed["cards_left"] = view["shoe"]["left"]
    if "question" in view:
        changed["is_asking"] = view["question"] is not None
    return changed


def numbered(body: object) -> Json:
    """Raises ValueError for what is not even an event with a number."""
    if not (isinstance(body, dict) and type(body.get("id")) is int and 0 < body["id"] < 2**53):
        raise ValueError("not an event")
    return body
