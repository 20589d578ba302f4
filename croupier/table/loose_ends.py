"""All that whoever closes a séance should be warned of. None of it prevents the closing."""

from collections.abc import Iterable, Iterator
from decimal import Decimal

from croupier.game.text import Text, amount, listed, verbatim
from croupier.game.wording.accounts import money_in_words
from croupier.record.seances import Seance
from croupier.table.view import PublicView


def warnings(seance: Seance, view: PublicView, *, is_damaged: bool) -> Iterator[Text]:
    if is_damaged:
        yield Text("THE JOURNAL IS DAMAGED, so these figures may lack coups.")
    if view.held:
        yield Text(
            "Entries that wait for the sabot's cards: {count}. Step 1 takes them without those cards.",
            count=view.held,
        )
    if unpaid := Decimal(view.cognette.owed):
        yield Text("{amount} is not marked as dropped in the cognette.", amount=amount(unpaid))
    if seance.unstaked:
        coups = _numbers(seance.unstaked)
        yield Text("No stakes were entered, and so no cognette, for these Banker's wins: {coups}.", coups=coups)
    if seance.undecided and not seance.has_cognette:
        yield Text("These coups have no result: {coups}.", coups=_numbers(seance.undecided))
    elif seance.undecided:
        yield Text("No result, and so no cognette, for these coups: {coups}.", coups=_numbers(seance.undecided))
    for coup, owed, due_back in seance.debts:
        yield Text("Coup {coup}:", coup=coup) + money_in_words((owed._replace(state="owed"),), due_back)
    if view.pending:
        coups = _numbers(each.coup for each in view.pending)
        yield Text("An override waits for the supervisor in these coups: {coups}.", coups=coups)
    if not seance.is_french:
        return
    if not seance.table:
        yield Text("The table has no number yet.")
    if not seance.names("croupier"):
        yield Text("No croupier is named yet.")
    if not seance.names("changeur"):
        yield Text("No changeur is named yet.")


def _numbers(coups: Iterable[int]) -> Text:
    return listed(verbatim(str(coup)) for coup in dict.fromkeys(coups))
