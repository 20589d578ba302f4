// A tile for each table, of either game.

import { cardName } from "/common/cards.js";
import { fill, h, redraw } from "/common/elements.js";
import { language, t, typeset } from "/common/words.js";
import {
  api,
  attempt,
  button,
  clock,
  dialog,
  keepInStep,
  money,
  refusalLine,
  resultWords,
  SIDES,
  sideNames,
  tablePath,
} from "./kit.js";
import { openReview } from "./review.js";
import { needsName } from "./staff.js";

/**
 * @typedef {{cards: (string | null)[], total: number | null}} Hand
 * @typedef {object} Tile
 * @property {string} id
 * @property {string} name
 * @property {"live" | "lost"} state
 * @property {string | null} trouble
 * @property {string | null} url
 * @property {boolean} is_given
 * @property {number | null} coup
 * @property {string | null} fault
 * @property {string | null} game
 * @property {string} croupier
 * @property {string | null} seance
 * @property {Hand} player
 * @property {Hand} banker
 * @property {string | null} winner
 * @property {(string | null)[]} results
 * @property {string | null} bank
 * @property {number | null} cards_left
 * @property {boolean} is_asking
 * @property {Record<string, string>} cameras
 * @property {string} lights
 * @property {string} supervisor
 */

const RECENT_COUPS = 10;
/** Puts Table 9 before Table 10. */
const NAMES = new Intl.Collator(language, { numeric: true });
/** @type {Record<string, string>} */
const GAMES = { "chemin-de-fer": "Chemin de Fer", "punto-banco": "Punto banco" };
/** @type {Record<string, string>} */
const HALTS = { paused: t("Play is interrupted."), closed: t("The séance is closed.") };
/** @type {Record<string, string>} */
const INITIALS = { player: "P", banker: "B", tie: "=" };

/** @param {string | null} code */
function pip(code) {
  if (!code) return h("span.pip.down", { role: "img", ariaLabel: t("Face-down card") });
  return h(/[HD]$/.test(code) ? "span.pip.red" : "span.pip", cardName(code, language));
}

/**
 * @param {Tile} tile
 * @param {import("./kit.js").Side} side
 */
function hand(tile, side) {
  const { cards, total } = tile[side];
  const parts = [h("span", sideNames(tile.game)[side]), h("span.pips", cards.map(pip)), h("b", total)];
  return h(tile.winner === side ? "div.held.wins" : "div.held", parts);
}

/** @param {Tile} tile */
function marks(tile) {
  const isCameraOff = Object.values(tile.cameras).some((state) => state !== "live");
  return [
    tile.fault && h("span.tag.alarm", t("Misdeal")),
    tile.supervisor === "called" && h("span.tag.alarm", t("Supervisor called")),
    tile.is_asking && h("span.tag.ask", t("Question")),
    isCameraOff && h("span.tag.warn", t("Camera failure")),
    tile.lights !== "ok" && h("span.tag.warn", t("Lights lost")),
    HALTS[tile.seance ?? ""] && h("span.tag", HALTS[tile.seance ?? ""]),
  ];
}

/** @param {Tile} tile */
function play(tile) {
  const figures = [
    tile.bank && t("Bank {amount}", { amount: money(tile.bank) }),
    tile.cards_left !== null && t("Cards left: {count}", { count: tile.cards_left }),
  ];
  const bead = (/** @type {string | null} */ winner) =>
    h(`span.bead.${winner ?? "none"}`, { title: resultWords(winner, tile.game) }, INITIALS[winner ?? ""] ?? "·");
  return [
    h(
      "div.cloth-strip",
      SIDES.map((side) => hand(tile, side)),
    ),
    h("div.beads", tile.results.map(bead)),
    h("small", figures.filter(Boolean).join(" · ")),
    h("div.tags", marks(tile)),
  ];
}

/** @param {Tile} tile */
function lost(tile) {
  const closed = tile.seance === "closed" && h("small", HALTS.closed);
  return h("div.gone", h("b", t("table|Lost")), h("p", typeset(tile.trouble ?? "")), closed);
}

/**
 * The table's latest coups, each of which opens its review.
 * @param {Tile} tile
 */
function openRecent(tile) {
  const { body } = dialog(tile.name);
  const refusal = refusalLine();
  fill(body, refusal);
  attempt(refusal, async () => {
    /** @type {any[]} */
    const events = await api(`${tablePath(tile)}/events`);
    const latest = new Map(events.filter((event) => event.verdict).map((event) => [event.coup, event]));
    const coups = [...latest.values()].sort((one, other) => other.coup - one.coup).slice(0, RECENT_COUPS);
    const rows = coups.map((coup) => {
      const standing = [resultWords(coup.winner, tile.game), coup.verdict === "misdeal" && t("Misdeal")];
      const words = [
        h("b", t("Coup {coup}", coup)),
        h("span", standing.filter(Boolean).join(" · ")),
        h("small", clock(coup.time)),
      ];
      return button(words, () => openReview(tile, coup.coup), "recent");
    });
    fill(body, rows.length ? rows : h("p.dim", t("No coup has ended yet.")));
  });
}

/** @param {import("./kit.js").Session} session */
export function tileScreen(session) {
  const grid = h("div.grid");
  const canAdd = session.is_new || session.supervisor?.is_manager;
  const adding = canAdd && h("a.button", { href: "#tables" }, t("Add a table"));
  const empty = h("div.plaque.stack", { hidden: true }, h("p", t("The pit follows no table yet.")), adding);

  /**
   * The name's button lasts, since the rest is redrawn at every card.
   * @param {HTMLElement} article
   * @param {Tile} tile
   */
  function draw(article, tile) {
    if (!article.firstChild) fill(article, h("h3", h("button", { type: "button" })), h("div.stack"));
    const [opener, body] = [/** @type {HTMLElement} */ (article.querySelector("button")), article.children[1]];
    const about = [GAMES[tile.game ?? ""], tile.coup && t("Coup {coup}", tile), tile.croupier];
    article.className = `tile ${tile.state} ${tile.fault || tile.supervisor === "called" ? "calling" : ""}`;
    opener.onclick = () => needsName(session) || openRecent(tile);
    redraw(opener, tile.name, () => tile.name);
    redraw(body, tile, () => [h("small", about.filter(Boolean).join(" · ")), tile.trouble ? lost(tile) : play(tile)]);
  }

  /** @param {import("./frame.js").Overview} now */
  function show({ tables }) {
    empty.hidden = tables.length > 0;
    const others = tables.filter((tile) => !tile.is_given).sort((one, other) => NAMES.compare(one.name, other.name));
    keepInStep(grid, [...tables.filter((tile) => tile.is_given), ...others], "article", draw);
  }

  return { element: h("section.stack", h("h2", t("Tables")), empty, grid), show };
}
