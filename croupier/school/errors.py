"""Refusals, in every language."""

from croupier.game.text import Refused, Text, detailed, listed, verbatim


class SchoolError(Exception):
    """One line with the cause and the next step. Nothing has changed."""

    status = 409

    def __init__(self, text: Text) -> None:
        super().__init__(text.en)
        self.text = text


class Unknown(SchoolError):
    status = 404

    def __init__(self) -> None:
        super().__init__(Text("This no longer exists. Reload the page."))


class BadInput(SchoolError):
    status = 422

    @classmethod
    def of(cls, refusal: Refused) -> "BadInput":
        return cls(listed([refusal.text, verbatim(".")], ""))


class NotLetIn(SchoolError):
    status = 401


class StoreError(SchoolError):
    status = 507

    def __init__(self, cause: str) -> None:
        super().__init__(detailed(cause, Text("Nothing was stored. Tell the instructor, then try again.")))
