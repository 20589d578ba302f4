"""Puts opened cards into a stored coup's hands, which were written down while those cards were still XX."""

from croupier.game.rules.cards import HIDDEN, Hand
from croupier.game.rules.coup import DEAL_ORDER
from croupier.record.recall import Body

SEALED = str(HIDDEN)


def with_faces(body: Body, faces: dict[int, str]) -> Body:
    """`faces` gives, by id, each card that may be seen."""
    played = {str(hand): _filled(body[hand], _as_played(body, hand), faces) for hand in Hand}
    restored = body["restored"] and body["restored"] | {
        str(hand): _filled(body["restored"][hand], _in_sabot_order(body, hand), faces) for hand in Hand
    }
    return body | played | {"restored": restored}


def _as_played(body: Body, hand: Hand) -> list[Body]:
    if body["rulings"]:
        return [card for card in body["cards"] if card.get("as_played", [None])[0] == hand]
    return [card for card in body["cards"] if card["hand"] == hand]


def _in_sabot_order(body: Body, hand: Hand) -> list[Body]:
    return [card for card, due in zip(body["cards"], DEAL_ORDER, strict=False) if due == hand]


def _filled(codes: list[str], cards: list[Body], faces: dict[int, str]) -> list[str]:
    """The cards that the hand does not name are its face-down ones. If their number differs, none is guessed."""
    named = [code for code in codes if code != SEALED]
    down = []
    for card in cards:
        if card["card"] in named:
            named.remove(card["card"])
        else:
            down.append(faces.get(card["id"], SEALED))
    if len(down) != codes.count(SEALED):
        return codes
    return [down.pop(0) if code == SEALED else code for code in codes]
