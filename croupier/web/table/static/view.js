// The types of the public view, as far as the typed modules use it. croupier/table/view.py explains each field.

/**
 * @typedef {{ seat: number | null, amount: string }} Stake
 * @typedef {{ cards: { id: number, card: string | null }[], shown: boolean }} Hand
 *
 * @typedef {object} Bank
 * @property {string | null} amount
 * @property {boolean} unknown
 * @property {"auction" | "offered" | "held"} stage
 * @property {number | null} banker
 * @property {number | null} offered_to
 * @property {string | null} suite
 * @property {Stake[]} stakes
 * @property {Stake[]} returned
 * @property {number} stakes_for
 * @property {string} covered
 * @property {number | null} banco
 * @property {number | null} holds_cards
 * @property {number | null} suivi
 * @property {boolean} same_bets
 * @property {string[]} remarks
 *
 * @typedef {object} View
 * @property {number} revision
 * @property {number} coup
 * @property {string} croupier
 * @property {string | null} undo
 * @property {string} undo_text
 * @property {boolean} undo_asks
 * @property {boolean} abattage
 * @property {boolean} open
 * @property {{ coup: number, what: string } | null} misdeal
 * @property {number} seats
 * @property {string} phase
 * @property {boolean} ended
 * @property {string | null} winner
 * @property {string | null} said
 * @property {"call" | "question" | "misdeal"} call_kind
 * @property {{ step: string, hand: string | null }} turn
 * @property {Hand} player
 * @property {Hand} banker
 * @property {unknown[]} unplaced
 * @property {Bank} bank
 * @property {{ plaques: string[], minimum_bank: string | null }} limits
 */

/**
 * Makes an entry, and gives whether it was taken. A function in its place is given the table once every earlier entry
 * has been answered, and gives the entry or null.
 * @typedef {(entry: string | ((table: View) => string | null)) => Promise<boolean>} Enter
 */

/**
 * Whether money entered now is for the next coup.
 * @param {View} view
 */
export const isOver = (view) => view.ended || view.winner !== null || view.bank.stakes_for > view.coup;

/**
 * Whether the stakes in the view are those that a new bet would join, and not the last coup's.
 * @param {View} view
 */
export const stakesAreOpen = (view) => !isOver(view) || view.bank.stakes_for > view.coup;

/** @param {View} view */
export const cardsAreOut = ({ ended, player, banker, unplaced }) =>
  !ended && player.cards.length + banker.cards.length + unplaced.length > 0;
