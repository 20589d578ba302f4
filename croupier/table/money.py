"""The public view's money: the bank, the cognette, and what a late ruling moved or left owed."""

from collections.abc import Callable
from functools import lru_cache
from typing import Literal

from croupier.game.log import amount_text
from croupier.game.money import bank as banking
from croupier.game.money.bank import Bank
from croupier.game.play import shorthand
from croupier.game.play.state import Game, Verdict, next_bank
from croupier.game.rules.house import House
from croupier.game.text import SILENCE, Language, Text, amount
from croupier.game.wording.accounts import Account, account, account_of, all_due_back, squarings
from croupier.parts import Choice
from croupier.table import view
from croupier.table.remarks import remarks, returned
from croupier.table.seating import guest_in_words


def standing_bank(game: Game, closing: Verdict) -> Bank:
    """After the coup as soon as it is over, with whatever has been entered for the next."""
    return next_bank(game, closing)[0] if is_over(game, closing) else closing.settlement.bank


def is_over(game: Game, closing: Verdict) -> bool:
    """True once money that is entered is for the next coup."""
    return bool(closing.winner or game.coup.ended or game.ahead)


def bank_view(game: Game, closing: Verdict, say: Callable[[Text], str]) -> view.BankView:
    after, money, house = standing_bank(game, closing), closing.settlement, game.house
    betting = after if after.bets or after.bancos or after.halves else game.bank
    coming = shorthand.next_coups(game, closing) if is_over(game, closing) else shorthand.this_coups(game)
    is_dealt = bool(game.coup.cards) and not is_over(game, closing)
    are_open = betting is after or not is_over(game, closing)
    return view.BankView(
        amount=amount_text(after.amount) if after.known else None,
        unknown=not after.known,
        banker=after.banker,
        garage=f"{after.garage:.2f}",
        stakes=[view.StakeView(seat=seat, amount=f"{size:.2f}") for seat, size in banking.stakes(betting, house)],
        stakes_for=game.number + (betting is after),
        stakes_are_open=are_open,
        has_bets=bool(banking.stakes(betting, house)) and (are_open or not game.coup.ended),
        covered=f"{banking.covered(betting, house):.2f}",
        cover=say(_cover(betting, game)),
        banco=banking.banco_caller(betting, house),
        half=bool(betting.halves) and not betting.bancos,
        holds_cards=banking.holds_cards(betting, house),
        offered_to=banking.offered_to(after, house),
        suite=amount_text(after.suite) if after.known else None,
        sabot_passes=(money.sabot_passes and after.amount is None) or after.suite is not None,
        banker_takes=amount_text(money.banker_takes),
        stage=_stage(coming.bank, house, is_dealt),
        suivi=coming.bank.suivi,
        same_bets=coming.bank.amount is not None and bool(shorthand.same_bets(coming)),
        returned=[view.StakeView(seat=seat, amount=f"{size:.2f}") for seat, size in returned(betting, house)],
        remarks=[] if is_dealt else list(map(say, remarks(coming, dict(game.guests)))),
    )


def _cover(bank: Bank, game: Game) -> Text:
    if (caller := banking.banco_caller(bank, game.house)) is not None:
        who = guest_in_words(caller, dict(game.guests))
        return Text("Banco · {who}", who=who) if bank.bancos else Text("Banco with the table · {who}", who=who)
    covered = banking.covered(bank, game.house)
    return Text("{amount} covered", amount=amount(covered)) if covered else SILENCE


def _stage(bank: Bank, house: House, is_dealt: bool) -> Literal["auction", "offered", "held"]:
    if bank.amount is None:
        return "offered" if banking.offered_to(bank, house) else "auction"
    return "auction" if banking.is_at_auction(bank, house) and not is_dealt else "held"


def limits_view(house: House) -> view.LimitsView:
    has_bank = house.order.bank
    return view.LimitsView(
        minimum_bank=amount_text(house.minimum_bank) if has_bank else None,
        maximum_bank=amount_text(house.maximum_bank) if has_bank else None,
        minimum_bet=amount_text(house.minimum_bet),
        plaques=[f"{size:.2f}" for size in house.plaques],
    )


def cognette_view(game: Game, closing: Verdict) -> view.CognetteView:
    money = closing.settlement
    owed = max(banking.NOTHING, money.bank.cognette - game.cognette_paid)
    # With no money entered the sum is unknown, but the croupier still wants the reminder.
    unknown = game.order.bank and not money.staked and game.bank.stated is None
    reminder = closing.winner == "banker" and unknown and game.paid_coup != game.number
    ruled = (each for each in (*game.history, closing) if not each.pending)
    due_back = sum((all_due_back(each.postings, each.due_back) for each in ruled), banking.NOTHING)
    return view.CognetteView(
        coup=amount_text(money.cognette),
        total=f"{money.bank.cognette:.2f}",
        due=owed > 0 or (reminder and game.house.commission > 0),
        owed=f"{owed:.2f}",
        due_back=f"{due_back:.2f}",
    )


def accounts(game: Game, closing: Verdict, language: Language) -> list[view.AccountView]:
    worded = _account_words(language, game.house.calls)
    return [
        worded(account_of(each), each.owing)
        for each in (*game.history, closing)
        if each.amended_in == game.number or ((each.due_back or each.amended_in) and each.owing)
    ]


@lru_cache(maxsize=16)
def _account_words(
    language: Language, calls: tuple[tuple[str, Text], ...]
) -> Callable[[Account, bool], view.AccountView]:
    """A debt is worded once, and not again at every entry for as long as it stands."""

    def say(text: Text) -> str:
        return text.reworded(calls).say(language)

    @lru_cache(maxsize=4096)
    def worded(it: Account, owing: bool) -> view.AccountView:
        answers = [Choice(entry=str(entry), label=say(label)) for entry, label in squarings(it.coup) if owing]
        return view.AccountView(coup=it.coup, text=say(account(it)), owing=owing, answers=answers)

    return worded
