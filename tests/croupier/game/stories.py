"""Short ways to tell a coup."""

from croupier.game.log import as_json, check_log
from croupier.game.notation.parsing import parse_line
from croupier.game.play.fold import play_all
from croupier.game.play.state import Game, judgement
from croupier.game.rules.house import STANDARD

RANK = ["K", "A", "2", "3", "4", "5", "6", "7", "8", "9"]


def four(player, banker):
    """The first four cards, with these totals."""
    return f"P:{RANK[player]}H B:{RANK[banker]}S P:QD B:JC"


def checked(*lines, house=STANDARD):
    return [as_json(verdict) for _, verdict in check_log(lines, house)]


def one(line, house=STANDARD):
    (verdict,) = checked(line, house=house)
    return verdict


def live(text, house=STANDARD, open_play=True):
    return then(Game(house, open=open_play), text)


def discreet(text, house=STANDARD):
    return live(text, house, open_play=False)


def then(game, text):
    return play_all(game, parse_line(text))


def fault(game):
    found = judgement(game).fault
    return found and found.code
