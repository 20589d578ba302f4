"""The events that lead from one public view to the next. docs/reference/events.md lists them."""

from collections.abc import Iterator

from croupier.table.bulletin import Bulletin, CoupNews, Json


def events_between(before: Bulletin, after: Bulletin, *, whole: bool) -> list[Json]:
    """With `whole`, the table, the shoe and the view are told in full, for a reader who begins here."""
    old, new = before.view, after.view
    events = [{"kind": "table"} | after.table] if whole or before.table != after.table else []
    events += _cards(old, new)
    events += _coups(before, after)
    events += [{"kind": "override"} | each for each in after.overrides]
    events += [{"kind": "shoe"} | _shoe(new)] if whole or _shoe(old) != _shoe(new) else []
    events += _questions(old, new)
    if (old["call"], old["coup"]) != (new["call"], new["coup"]):
        events.append({"kind": "call", "coup": new["coup"], "text": new["call"]})
    if changed := {key: value for key, value in new.items() if whole or old.get(key) != value}:
        events.append({"kind": "view", "whole": whole, "view": changed})
    return events


def unannounced(now: Bulletin) -> Bulletin:
    """What a stream with no past starts from, so that it first tells of whatever still waits for somebody."""
    coups = {n: it._replace(keys=it.keys | {"unruled": None}) for n, it in now.coups.items()}
    return now._replace(coups=coups, view=now.view | {"question": None})


def _faces(view: Json) -> dict[tuple[int, str], str | None]:
    """The hand of each card that is face up, by its id and its face."""
    held = {
        "player": view["player"]["cards"],
        "banker": view["banker"]["cards"],
        None: view["unplaced"] + view["burnt"],
    }
    return {(it["id"], it["card"]): hand for hand, cards in held.items() for it in cards if it["card"]}


def _cards(old: Json, new: Json) -> Iterator[Json]:
    if new["coup"] >= old["coup"]:  # Otherwise an undo has brought back cards that were told before.
        told = _faces(old)
        for (id, card), hand in sorted(_faces(new).items()):
            if (id, card) not in told:
                yield {"kind": "card", "coup": new["coup"], "card": card, "hand": hand}


def _coups(before: Bulletin, after: Bulletin) -> Iterator[Json]:
    for number, was in before.coups.items():
        if number > after.view["coup"] and (was.is_over or was.keys["unruled"]):
            yield {"kind": "undone", "coup": number, "unruled": None}
    for number, now in after.coups.items():
        # One that was not in the last view is either new, or so old that it was fetched to be ruled on.
        unseen = CoupNews({"unruled": None}, number < before.view["coup"], 0, "")
        if (was := before.coups.get(number, unseen)) != now:
            yield from _coup(was, now)


def _coup(was: CoupNews, now: CoupNews) -> Iterator[Json]:
    is_ruled = now.rulings > was.rulings
    is_misdealt = now.keys["unruled"] not in (None, was.keys["unruled"])
    if is_ruled:
        yield {"kind": "ruling", "by": now.ruled_by} | now.keys
    if is_misdealt:
        yield {"kind": "misdeal"} | now.keys
    if now.is_over and not was.is_over:
        yield {"kind": "coup"} | now.keys
    elif was.is_over and not now.is_over:
        yield {"kind": "undone", "coup": now.keys["coup"], "unruled": now.keys["unruled"]}
    elif not (is_ruled or is_misdealt) and (now.is_over or was.keys["unruled"] != now.keys["unruled"]):
        yield {"kind": "correction"} | now.keys


def _shoe(view: Json) -> Json:
    return {key: view["shoe"][key] for key in ("number", "stop_card", "last_coup")}


def _questions(old: Json, new: Json) -> Iterator[Json]:
    was, now = (asked and (asked["kind"], asked["id"]) for asked in (old["question"], new["question"]))
    if was and was != now:
        yield {"kind": "answered", "coup": old["coup"], "about": was[0]}
    if now and was != now:
        yield {"kind": "question", "coup": new["coup"], "about": now[0], "text": new["question"]["text"]}
