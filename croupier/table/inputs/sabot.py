"""The entries that a sabot camera's sighting makes."""

from croupier.game.notation.parsing import parse_card
from croupier.game.play.entries import DOUBT, PLAIN, Deal, Entry, Flag, Say
from croupier.game.play.state import Game
from vision.sighting import Sighting


def entries_for(sighting: Sighting, game: Game) -> list[Entry]:
    deal = Deal(parse_card(sighting.card))
    match sighting.kind:
        case "card":
            return [deal]
        case "face up":
            return [deal, Flag("face_up_in_sabot", game.next_id)]
        case "doubt":
            return [DOUBT]
        case "stop card":
            return [Say("stop")]
        case "plain":
            return [PLAIN]
        case "returned":
            if any(card.id == game.next_id - 1 for card in game.shoe.plain):
                return []  # It is in no hand, and the card before it has not moved.
            return [Flag("card_returned", game.last_card.id)] if game.last_card else []
