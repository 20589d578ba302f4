"""A quicker `_replace` for the large named tuples. Every entry copies several, which was a fifth of the game's time."""

from typing import Any, TypeVar

T = TypeVar("T", bound=type)


def quick_to_replace(kind: T) -> T:
    """Makes `_replace` set only the fields that it is given, where Python's own looks at every field."""
    value: Any = kind
    places, new = {name: place for place, name in enumerate(value._fields)}, tuple.__new__

    def replace(self: tuple[object, ...], /, **changes: object) -> object:
        fields = [*self]
        for name in changes:
            fields[places[name]] = changes[name]
        return new(value, fields)

    value._replace = replace
    return kind
