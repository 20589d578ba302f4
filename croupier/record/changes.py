"""What differs between two states, as plain data, and the way to apply it. Neither needs a rule of the game.

A change to a record is a dict of the changes to its fields. A change to a tuple is a list of its new parts, where
`[3, 7]` stands for the old items 3 to 6. `{"=": value}` is a whole new record or item, and anything else a new value.
"""

from typing import Any

from croupier.record.stored import plain

_NEW = "="


def change(old: Any, new: Any) -> Any:
    if isinstance(new, tuple) and type(old) is type(new):
        if (names := getattr(new, "_fields", None)) is None:
            return _parts(old, new)
        fields = zip(names, old, new, strict=True)
        return {name: change(was, now) for name, was, now in fields if was is not now and was != now}
    return {_NEW: value} if isinstance(value := plain(new), dict | list) else value


def _parts(old: tuple[object, ...], new: tuple[object, ...]) -> list[Any]:
    places = {id(item): at for at, item in enumerate(old)}
    parts: list[Any] = []
    for item in new:
        run = parts[-1] if parts and isinstance(parts[-1], list) else None
        if run and run[1] < len(old) and old[run[1]] is item:
            run[1] += 1
        elif isinstance(item, tuple) and id(item) in places:
            parts.append([places[id(item)], places[id(item)] + 1])
        else:
            parts.append([0, 1] if not parts and old and old[0] is item else {_NEW: plain(item)})
    return parts


def applied(old: Any, change: Any) -> Any:
    """`old` is plain data, or None for a field that stands at its default. It is left as it is."""
    if isinstance(change, list):
        return [item for part in change for item in (old[slice(*part)] if isinstance(part, list) else [part[_NEW]])]
    if not isinstance(change, dict):
        return change
    if _NEW in change:
        return change[_NEW]
    fields = old or {}
    return fields | {name: applied(fields.get(name), each) for name, each in change.items()}
