"""Refusals, in both languages."""

from croupier.game.text import Refused, Text


class SchoolError(Exception):
    """One line with the cause and the next step. Nothing has changed."""

    status = 409

    def __init__(self, en: str, fr: str) -> None:
        super().__init__(en)
        self.text = Text(en, fr)


class Unknown(SchoolError):
    status = 404

    def __init__(self) -> None:
        super().__init__("This no longer exists. Reload the page.", "Cet élément n'existe plus. Rechargez la page.")


class BadInput(SchoolError):
    status = 422

    @classmethod
    def of(cls, refusal: Refused) -> "BadInput":
        return cls(f"{refusal.say('en')}.", f"{refusal.say('fr')}.")


class NotLetIn(SchoolError):
    status = 401


class StoreError(SchoolError):
    status = 507
