// The game that this page is on. A class may learn both, and each browser chooses between them.

import { recall, remember } from "/common/storage.js";

const CHOICE = "chosen-game";

/** @type {{school: string, games: string[]}} */
export const { school, games } = await (await fetch("/api/class/school")).json();
const named = new URLSearchParams(location.search).get("game");
/** An address may name a game that the class has stopped learning, to show an old exam. */
export const game =
  ["chemin-de-fer", "punto-banco"].find((it) => it === named) ?? games.find((it) => it === recall(CHOICE)) ?? games[0];
export const isPunto = game === "punto-banco";

/** @type {Record<string, string>} The same in every language. */
export const TITLES = { "chemin-de-fer": "Chemin de Fer", "punto-banco": "Punto banco" };

/**
 * Loads the page again, since its words go with the game. Resolves never.
 * @param {string} other
 * @param {string} [hash] The screen to show there.
 */
export function switchTo(other, hash = location.hash) {
  const address = new URL(location.href);
  remember(CHOICE, other);
  address.searchParams.set("game", other);
  address.hash = hash;
  history.replaceState(null, "", address);
  location.reload();
  return new Promise(() => {});
}

/**
 * Gives back an exam, an audition or the like, once the page is on its game.
 * @template {{game: string}} Thing
 * @param {Thing} thing
 */
export async function inItsGame(thing) {
  if (thing.game !== game) await switchTo(thing.game);
  return thing;
}
