// The types of the public view, as far as the typed modules use it. croupier/table/view.py explains each field.

/**
 * @typedef {{ entry: string, label: string }} Choice
 *
 * @typedef {object} Offer
 * @property {string} name
 * @property {string} label
 * @property {string[]} entries
 * @property {string} does
 * @property {boolean} allowed
 * @property {boolean} due
 * @property {"now" | "if_blind" | null} hold
 *
 * @typedef {object} Seat
 * @property {number} number
 * @property {string | null} guest
 * @property {string | null} role
 * @property {string} text
 * @property {boolean} returned
 * @property {boolean} holds_cards
 * @property {string} touch
 *
 * @typedef {object} Offers
 * @property {Offer[]} presses
 * @property {Record<string, Offer>} buttons
 * @property {Seat[]} seats
 * @property {"bet" | "bid" | "bank"} amount
 * @property {string} hint
 * @property {{ shown: number, cards: number, money: number }} coups
 *
 * @typedef {object} Bank
 * @property {string | null} amount
 * @property {string | null} suite
 * @property {boolean} stakes_are_open
 * @property {string} covered
 * @property {string[]} remarks
 *
 * @typedef {object} Outcome
 * @property {"player" | "banker" | "tie" | null} winner
 * @property {string | null} cognette
 * @property {string | null} paid
 *
 * @typedef {object} Misdeal
 * @property {number} coup
 * @property {string} what
 * @property {string} remedy
 * @property {string} basis
 * @property {Outcome} played
 * @property {Outcome | null} restored
 * @property {(Choice & { does: string })[]} rulings
 *
 * @typedef {object} View
 * @property {number} revision
 * @property {number} coup
 * @property {string} croupier
 * @property {string | null} undo
 * @property {string} undo_text
 * @property {boolean} undo_asks
 * @property {string | null} fault
 * @property {Misdeal | null} misdeal
 * @property {"call" | "question" | "misdeal"} call_kind
 * @property {{ cards: unknown[] }} player
 * @property {Offers} offers
 * @property {Bank} bank
 * @property {{ plaques: string[], minimum_bank: string | null }} limits
 */

/**
 * Makes an entry, and gives whether it was taken. A function in its place is given the table once every earlier entry
 * has been answered, and gives the entry, several of them, or null.
 * @typedef {(entry: string | ((table: View) => string | string[] | null), signature?: object) => Promise<boolean>} Enter
 */

export {};
