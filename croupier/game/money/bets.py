"""What a guest does with money: he takes the bank, bids for it, bets against it, or moves seat."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

STANDING = 0
"""The seat number of guests who have none."""
MAX_AMOUNT = Decimal(10) ** 12


@dataclass(frozen=True, slots=True)
class Money:
    kind: Literal["bank", "bid", "bet", "banco", "avec", "take", "move", "leave"]
    seat: int | None = None
    amount: Decimal | None = None
    to: int | None = None
    """The seat that a guest moves to."""

    def __str__(self) -> str:
        return f"{self.kind}:" + "=".join([str(part) for part in (self.seat, self.amount, self.to) if part is not None])
