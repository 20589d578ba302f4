"""The entries that a sabot camera's sighting makes."""

from croupier.game.entries import DOUBT, Deal, Entry, Flag, Say
from croupier.game.notation import parse_card
from croupier.game.state import Game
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
        case "returned":
            return [Flag("card_returned", game.last_card.id)] if game.last_card else []
