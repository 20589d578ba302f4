"""Chemin de Fer and punto banco: frozen values and pure functions, with no I/O and no clock.

    rules/      cards, the tableau, the house, each game's order of play, and the referee
    money/      the bank, bets, payouts and postings
    play/       entries, the fold, and the readings of slips
    notation/   entries, settings, logs and sheets from text
    wording/    calls and questions

Each room uses only those above it. `house`, `house_file`, `log` and `text` are the front door for other programs.

Everything that happens at a table is an *entry*: a card left the sabot, the Player said carte, seat 3 called banco.
`play.fold.play` takes a `Game` and an entry and returns the next `Game`, so the same entries always give the same game.
That one function runs a live table and checks a coup log.

A `Game` holds facts and no opinions. Its `Coup` says which cards are out, whose they are and what was said, even if
that breaks every rule, because a misdeal happens at the table whether we accept it or not. An entry is refused only
when it cannot be true, such as a call before any card is out.

Opinions are worked out afresh from the facts. `referee.judge` says who acts next and what has certainly gone wrong,
`questions.question` asks what cannot be known, and `state.verdict` adds the winner and the money. A fault is raised
only when no value of the unknown cards could make the coup right. A person then rules on it, which is one more entry.

A face-down card is in the `Game`, but is *sealed*: the referee is handed `Coup.masked()`, in which it is blank. No
call, question or refusal can therefore depend on it.

At a live table a press may be forgotten, doubled, late or early. So the cards and presses since the last sure point are
kept, and the game acts on what their likeliest readings agree on (`play/slips/`).

A coup that has ended stays in hand, open to corrections and rulings. It is settled and put away by `state.next_coup`
when the next card or bet arrives. The journal stores `Game`, `Coup` and `House` by their field names, so renaming a
field changes the journal's format.
"""
