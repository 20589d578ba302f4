"""Random evenings at a table, with slips, late and forgotten presses, corrections, rulings and money."""

from croupier.game.notation.parsing import parse_entry
from croupier.game.play.pedal import pedal
from croupier.game.play.state import Game, judgement
from croupier.game.rules.cards import DECK
from croupier.game.rules.house import House
from croupier.game.rules.irregularities import ACTIONS, IRREGULARITIES
from croupier.game.rules.referee import Step
from croupier.game.text import Refused
from croupier.game.wording.questions import question
from croupier.table import fold

HOUSES = [
    House(),
    House(decks=1, opening_burn="turn", garage=True, first_bank="seat", overdraw_passes_sabot=True),
    House(decks=2, opening_burn=2, tableau_binding="not-head-to-head", after_stop_card="one-more", seats=4),
    House(game="punto-banco", decks=2, close_bets=True),
    House(game="punto-banco", dealing="face-up", opening_burn="turn"),
]


def any_card(random):
    return random.choice(["??", "7?", "0?"]) if random.random() < 0.05 else str(random.choice(DECK))


def money(random):
    seat, amount = random.randint(1, 4), random.choice(["100", "333.33", "1000", "0.05"])
    return random.choice([
        f"bank:{amount}", f"bank:{seat}={amount}", f"bid:{seat}={amount}", f"take:{seat}", "pass", "decline",
        "garage", f"bet:{amount}", f"bet:0={amount}", f"avec:{seat}", *[f"bet:{seat}={amount}", f"banco:{seat}"] * 2,
    ])  # fmt: skip


def slip(random, game):
    ref = random.choice([max(1, game.next_id - random.randint(1, 6)), random.choice("PB") + random.choice("123")])
    return random.choice([
        any_card(random), f"P:{any_card(random)}", f"B:{any_card(random)}", f"burn:{any_card(random)}",
        "carte", "non", "show:P", "show:B", "end", "undo", "paid", "close", "nonsense", "show", "plain",
        f"fix:{ref}={any_card(random)}", f"fix:{ref}=none", f"saw:{ref}={any_card(random)}",
        f"to:{ref}={random.choice(['P', 'B', 'burn', 'new'])}", f"missed:{random.randint(1, 5)}",
        f"flag:{random.choice(list(IRREGULARITIES))}" + random.choice(["", f"={ref}"]),
        f"rule:{random.choice(list(ACTIONS))}", f"result:{random.choice(['player', 'banker', 'tie'])}",
        random.choice(["shoe", "stop", "session", "missed", 'unseal("pit boss", "a dispute")']), money(random),
        "next", "next", random.choice(["doubt", "nocard", "stood", "continue", "bet:stands", "bank:none"]),
        late(random, game), late(random, game),
    ])  # fmt: skip


def late(random, game):
    word = random.choice([
        *[f"rule:{action}" for action in ("restore", "void", "stand")] * 2,
        "result:banker", "result:player", "covered:100", "owed:settled", "owed:waived",
    ])  # fmt: skip
    return f"{word}@{max(1, game.number - random.randint(0, 3))}"


def usual(random, game):
    now, asked = judgement(game), question(game)
    step, hand, _ = now.turn
    if now.fault and random.random() < 0.8:
        return f'rule:{random.choice(IRREGULARITIES[now.fault.code].actions)}("pit boss", "=1+1 #2")'
    if asked and random.random() < 0.8:
        return str(random.choice(asked.answers).entry) if asked.answers else f"fix:{asked.card}={any_card(random)}"
    if game.coup.ended or not game.coup.cards:
        return money(random) if random.random() < 0.6 else any_card(random)
    if (
        game.order.calls
        and hand
        and hand.letter == "P"
        and step is not Step.DEAL
        and not game.coup.call
        and step is not Step.SHOW
    ):
        return random.choice(["carte", "non"])
    if step is Step.SHOW:
        return f"show:{hand.letter}"
    return random.choice(["", "", f"{hand.letter}:"]) + any_card(random) if hand else "end"


def evening(random, length, house, open_play, slips=0.15):
    """Entries as text, some of which will be refused."""
    state, entries = fold.State(Game(house, open=open_play)), []
    for _ in range(length):
        entries.append(slip(random, state.game) if random.random() < slips else usual(random, state.game))
        state = stepped(state, entries[-1])
    return entries


def stepped(state, text):
    try:
        entry = pedal(state.game) if text == "next" else parse_entry(text)
        return fold.step(state, entry, "entered") if entry else state
    except Refused:
        return state
