"""Where a table goes on from when its journal has lost rows.

What is left may stop in the middle of a coup that was finished long ago. The next deal would then be taken for that
coup's third cards, and turned up. So play goes on at a new coup, numbered after all that may have been lost.
"""

from croupier.game.money.bank import Bank
from croupier.game.play.state import Game, next_coup
from croupier.game.rules.coup import Coup
from croupier.game.rules.shoe import Shoe


def after_loss(game: Game, last_coup: int, last_row: int) -> Game:
    """With a clear cloth, and no bank or count of the shoe. No card's id is given twice: each took a row."""
    game = next_coup(game)
    return game._replace(
        number=(number := max(game.number, last_coup + 1)),
        next_id=max(game.next_id, last_row + 1),
        house=game.next_house or game.house,
        next_house=None,
        coup=Coup(),
        ruled=(),
        trail=(),
        betting=(),
        strays=(),
        window=(),
        ahead=(),
        postings=(),
        shoe=Shoe(),
        bank=Bank(cognette=game.bank.cognette),
        bank_since=number,
    )
