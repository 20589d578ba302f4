"""Simulated guests. They know the rules, and otherwise only the English of a cue or of a stacked shoe's script."""

import re

from croupier.game.rules.cards import CARDS, total


def points(cards):
    return total(CARDS[card] for card in cards)


def _numbers(text):
    return {n for low, high in re.findall(r"(\d)(?:–(\d))?", text) for n in range(int(low), int(high or low) + 1)}


def _is_met(when, third):
    """A condition such as `against a third card of 0–3, or after the Player stood`."""
    return "always" in when or (bool(re.search("stood|no card", when)) if third is None else third in _numbers(when))


def _order(text):
    found = re.search(r"Deal: ([^.]*)\.", text)
    return [name[0] for name in found[1].split(", ")] if found else list("PBPB")


def cued(lines, shoe, house):
    """The coup as a story for `Table.tell`, and whether the cue found its occasion. At a choice a guest draws."""
    lines, shoe = [line.en for line in lines], list(shoe)
    text, tableau = " ".join(lines), house.tableau
    story = [f"{hand}:{shoe.pop(0)}" for hand in _order(text)]
    player, banker = (points(word[2:] for word in story if word[0] == hand) for hand in "PB")
    did, natural, later = "Deal:" in text or "turn over" in text, max(player, banker) > 7, []

    def give(hand):
        later.append(f"{hand}:{shoe.pop(0)}")

    asks = player < 8 and tableau.player(player) != "stand"
    wanted = re.match(r"(?:If t|T)he Player has ([^.:]*)[.:] (Ask for|Say “non”|Deal him)", text)
    if wanted and not natural and player in _numbers(wanted[1]):
        asks, did = not asks, True
    if natural:
        if "all the same" in text and ("shows 8 or 9" in text or "Once it is shown" in text):
            give("B" if player > 7 else "P")
            did = True
    elif asks and "to the Banker instead" in text:
        give("B")
        did = True
    else:
        forced = not asks and "says “non”: deal him" in text
        if asks or forced:
            give("P")
        third = CARDS[later[0][2:]].value if later else None
        if later and "a fourth" in text and "Banker a fourth" not in text:
            give("P")
            did = True
        draws = tableau.banker(banker, third) != "stand"
        if "one of these cases" in text:
            rows = (re.fullmatch(r"on (.*?\d), (a.*)", line) for line in lines)
            errs = any(row and banker in _numbers(row[1]) and _is_met(row[2], third) for row in rows)
        else:
            only = next((line for line in lines if line.startswith("Only")), "always")
            errs = bool(re.match(r"The Banker has \d\. (Draw|Say)", text)) and _is_met(only, third)
        if ("Draw a card" in text) if errs else draws:
            give("B")
            if "a fourth" in text and not did:
                give("B")
                did = True
        else:
            later.append("said:stands")
        did = did or errs or forced
    return _shown(story, later, None if player > 7 else "carte" if asks else "non", house), did


def scripted(lines, cards, house):
    text, rest = " ".join(line.en for line in lines), list(cards)
    story = [f"{hand}:{rest.pop(0)}" for hand in _order(text)]
    later = [f"{hand}:{rest.pop(0)}" for hand in re.findall(r"(?:A card|Another) to the (.)", text)]
    assert not rest
    call = re.search(r"says “(\w+)”", text)
    return _shown(
        story,
        later + ["said:stands"] * bool(re.search("Banker stands\\.|No more cards", text)),
        call and call[1],
        house,
    )


def _shown(four, later, call, house):
    if house.order.calls and call:
        return [*four, f"said:{call}", "show:B", *later, "show:P"]
    return [*four, "show:P", "show:B", *later]


def as_a_log(story):
    return " ".join(word.removeprefix("said:") for word in story if word != "said:stands")


def shows_at(story, fault, lines, house):
    """The place in the story of the word with which the fault can be seen."""
    later = [at for at, word in enumerate(story) if at > 3 and (word[1] == ":" or word == "said:stands")]
    if fault == "wrong_order":
        return next(at for at, hand in enumerate("PBPB") if story[at][0] != hand)
    if fault == "exposed_card":
        return int(re.search(r"Let card (\d)", " ".join(line.en for line in lines))[1]) - 1
    if fault.startswith("player_") and house.order.calls:
        return story.index("show:P")
    if fault == "extra_card":
        return next(at for at in later if story[at][0] == story[at - 1][0] and at - 1 in later)
    return next(at for at in later if story[at][0] != "P") if fault.startswith("banker_") else later[0]
