"""A croupier who knows the game by heart and has only the beats to go on. He shares no code with the referee."""

import re

SIGNS = {"♠": "S", "♥": "H", "♦": "D", "♣": "C"}
DRAWS_AGAINST = {3: range(8), 4: range(2, 8), 5: range(5, 8), 6: (6, 7), 7: ()}


def points(codes):
    return sum("A23456789".find(code[:-1]) + 1 for code in codes) % 10


def has_choices(house):
    return house.choices == "free" and house.game == "chemin-de-fer"


def player_duty(total, house):
    if total >= 8:
        return "natural"
    return "choose" if total == 5 and has_choices(house) else "draw" if total <= 5 else "stand"


def banker_duty(total, third, house):
    if total >= 8:
        return "natural"
    if (total, third) in ((3, 9), (5, 4)) or ((total, third) == (5, None) and house.banker_5_after_stand == "chooses"):
        return "choose" if has_choices(house) else "draw"
    return "draw" if (total <= 5 if third is None else third in DRAWS_AGAINST.get(total, range(10))) else "stand"


def first_fault(beats, note, house):
    """The index of the beat, and the code; or None."""
    table = Table(note, house)
    return next(((at, code) for at, beat in enumerate(beats) if (code := table.sees(beat))), None)


def signs(beats, note, house):
    """What a trainee might go by, in beats that hold no fault."""
    table, seen = Table(note, house), {("note", bool(note))}
    for beat in beats:
        table.sees(beat)
        if table.call:
            seen.add(("call", table.call))
        if table.banker_is_to_act():
            seen |= {("duty", table.duty()), ("total", table.total("banker"))}
    return seen


class Table:
    def __init__(self, note, house):
        self.house, self.faces, self.call, self.stop_card, self.cleared = house, {}, None, False, False
        self.hands = {"player": [], "banker": []}
        spent = re.search(r"The (\w+)(.) has", note["en"]) if note else None
        self.spent = spent and spent[1] + SIGNS[spent[2]]

    def total(self, hand):
        codes = [self.faces[card] for card in self.hands[hand][:2]]
        return points(codes) if len(codes) == 2 and all(codes) else None

    def duty(self):
        third = points([self.faces[self.hands["player"][2]]]) if len(self.hands["player"]) > 2 else None
        return banker_duty(self.total("banker"), third, self.house)

    def banker_is_to_act(self):
        served = self.call == "Non." or len(self.hands["player"]) == 3
        return served and len(self.hands["banker"]) == 2 and self.total("banker") in range(8)

    def sees(self, beat):
        said, moves = beat["says"]["en"] if beat["says"] else "", beat["moves"]
        if sum(move["card"] not in self.faces and move["to"] in self.hands for move in moves) > 1:
            return "stuck_cards"
        for move in moves:
            if code := self.moved(move, beat):
                return code
        if said in ("Carte.", "Non."):
            self.call = said
        if "rather pass" in said:
            return "short_deal"
        if said == "No more cards." and len(self.faces) < 4:
            return "short_deal"
        if said in ("I stand.", "No more cards."):
            return self.skipped() or ("banker_stood_must_draw" if self.duty() == "draw" else None)
        if beat["left"] == 0 and self.duty() == "draw":
            return "shoe_exhausted"
        if self.call and self.total("player") is not None and self.total("banker") < 8:
            wrong = {("Carte.", "stand"): "player_drew_must_stand", ("Non.", "draw"): "player_stood_must_draw"}
            return wrong.get((self.call, player_duty(self.total("player"), self.house)))
        return None

    def is_forced_to(self, duty):
        """In punto banco, where the Player's hand is on show and nobody calls."""
        return self.house.game == "punto-banco" and player_duty(self.total("player"), self.house) == duty

    def skipped(self):
        if len(self.hands["player"]) == 2 and self.is_forced_to("draw"):
            return "player_stood_must_draw"
        return "card_against_call" if self.call == "Carte." and len(self.hands["player"]) == 2 else None

    def moved(self, move, beat):
        card, to, face = move["card"], move["to"], move["face"]
        self.stop_card |= to == "aside"
        self.cleared |= to == "gone"
        if to not in self.hands:
            return {"mouth": "face_up_in_sabot", "floor": "dropped_card", "sabot": "card_returned"}.get(to)
        if face and face == self.spent:
            return "foreign_card"
        if card not in self.faces:
            code = self.dealt(to, beat)
            self.hands[to].append(card)
        else:
            code = "exposed_card" if len(beat["moves"]) == 1 else None
            code = "card_switched" if self.faces[card] not in (None, face) else code
        self.faces[card] = face
        return code

    def dealt(self, to, beat):
        if self.cleared and self.stop_card:
            return "dealt_after_stop_card"
        if beat["bets_open"]:
            return "early_card"
        if len(self.faces) < 4:
            return "wrong_order" if to != ("player", "banker")[len(self.faces) % 2] else None
        if len(self.hands[to]) == 3:
            return "extra_card"
        if max(self.total("player") or 0, self.total("banker")) >= 8:
            return "draw_after_natural"
        if to == "player" and self.is_forced_to("stand"):
            return "player_drew_must_stand"
        if to == "player":
            return "card_against_call" if self.call == "Non." else None
        return self.skipped() or ("banker_drew_must_stand" if self.duty() == "stand" else None)


def draw_answer(prompt, house):
    hands = prompt["hands"]
    if "hand" in hands:
        return str(points(hands["hand"]))
    if "banker" in hands and points(hands["banker"]) >= 8:
        return "natural"
    if "Player" in prompt["ask"]["en"]:
        return player_duty(points(hands["player"]), house)
    return banker_duty(points(hands["banker"]), points(hands["player"][2:]) if hands["player"][2:] else None, house)
