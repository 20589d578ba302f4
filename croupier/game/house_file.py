"""The game's one door to `config/`, which reads house rules. It opens only when asked, as pydantic is slow to load."""

from croupier.game.rules.house import House


def parse_house(text: str, name: str) -> House:
    """House rules from TOML. `name` is used unless the text gives its own."""
    from croupier.config import house

    return house.parse_house(text, name)


def with_setting(rules: House, key: str, value: object) -> House:
    """The rules with one setting changed, as `set:key=value` does in a coup log."""
    from croupier.config import house

    return house.with_setting(rules, key, value)
