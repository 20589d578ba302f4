// One coup's review, from its table, with the rulings and approvals that the table offers.

import { hand } from "/common/cards.js";
import { pause, randomId } from "/common/client.js";
import { fill, h, redraw } from "/common/elements.js";
import { language, t, typeset } from "/common/words.js";
import {
  api,
  attempt,
  button,
  clock,
  dialog,
  money,
  refusalLine,
  resultWords,
  SIDES,
  sideNames,
  tablePath,
} from "./kit.js";

/** The croupier may rule meanwhile. */
const LOOK_MS = 2000;

/**
 * @typedef {import("./kit.js").Named & {game: string | null}} Table
 * @typedef {{entry: string, label: string}} Choice
 */

/**
 * @param {string} title
 * @param {any} outcome The coup's `played` or `restored`.
 * @param {string | null} game
 */
function reckoning(title, outcome, game) {
  const hands = SIDES.map((side) => hand(sideNames(game)[side], outcome[side], language));
  const cognette = Number(outcome.cognette) > 0 && ` · ${t("Cognette")} ${money(outcome.cognette)}`;
  return h(
    "div.stack",
    h("h3", title),
    h("div.baize.small", hands),
    h("p", resultWords(outcome.winner, game), cognette),
  );
}

/**
 * @param {any} coup
 * @param {string | null} game
 */
function account(coup, game) {
  const { misdeal } = coup;
  const staked = Number(coup.staked) > 0 && `${t("Staked")} ${money(coup.staked)}`;
  return [
    h("p.dim", [coup.time && clock(coup.time), coup.croupier, staked].filter(Boolean).join(" · ")),
    misdeal &&
      h(
        "div.guidance",
        h("p", h("b", typeset(misdeal.what)), " ", typeset(misdeal.remedy)),
        h("small", t("Basis: "), misdeal.basis),
      ),
    h(
      "div.pair",
      reckoning(t("As played"), coup.played, game),
      coup.restored && reckoning(t("As restored"), coup.restored, game),
    ),
    coup.overrides.map((/** @type {any} */ each) => !each.answers.length && h("p.override", typeset(each.text))),
    coup.decisions.map((/** @type {string} */ decision) => h("p.decision", typeset(decision))),
    coup.money && h("p", typeset(coup.money)),
  ];
}

/**
 * @param {Table} table
 * @param {number} number
 */
export async function openReview(table, number) {
  const { box, body } = dialog(`${table.name} · ${t("Coup {coup}", { coup: number })}`);
  const [story, choices, refusal, trouble] = [h("div.stack"), h("div.stack"), refusalLine(), refusalLine()];
  const reason = /** @type {HTMLInputElement} */ (h("input", { maxLength: 500, required: true, pattern: ".*\\S.*" }));
  const deciding = h("div.stack", { hidden: true }, h("label", t("Reason"), reason), choices, refusal);
  const path = `${tablePath(table)}/coups/${number}`;
  let [id, asked] = [randomId(), 0];

  /** @param {string} entry */
  async function decide(entry) {
    if (!reason.reportValidity()) return;
    await api(`${tablePath(table)}/decisions`, {
      method: "POST",
      body: { entry, reason: reason.value, id: `${id} ${entry}` },
    });
    [id, reason.value] = [randomId(), ""];
    await look();
  }

  /**
   * @param {Choice[]} offered
   * @param {boolean} isDue The first is then the one that the table proposes.
   */
  function row(offered, isDue) {
    const buttons = offered.map(({ entry, label }, at) =>
      button(label, () => attempt(refusal, () => decide(entry)), isDue && at === 0 ? "lit" : ""),
    );
    return offered.length > 0 && h("div.row", buttons);
  }

  /** @param {any} coup */
  function offers(coup) {
    const pending = coup.overrides.filter((/** @type {any} */ each) => each.answers.length);
    const isUnruled = Boolean(coup.fault && !coup.ruling);
    const rulings = row(coup.rulings, isUnruled);
    return [
      pending.map((/** @type {any} */ each) => [h("p.override", typeset(each.text)), row(each.answers, false)]),
      row(coup.squarings, false),
      isUnruled ? rulings : rulings && h("details", h("summary", t("Record a ruling")), rulings),
    ];
  }

  async function look() {
    const turn = ++asked;
    try {
      const coup = await api(path);
      if (turn !== asked) return;
      [trouble.textContent, deciding.hidden] = ["", false];
      redraw(story, coup, () => account(coup, table.game));
      redraw(choices, [coup.rulings, coup.ruling, coup.overrides, coup.squarings], () => offers(coup));
    } catch (error) {
      trouble.textContent = /** @type {Error} */ (error).message;
    }
  }

  /** The tab is opened first, since a browser allows that only in answer to a tap. */
  async function visit() {
    const tab = open("", "_blank");
    try {
      const { url } = await api(`${path}/visit`, { method: "POST" });
      if (tab) tab.opener = null;
      (tab ?? window).location.assign(url);
    } catch (error) {
      tab?.close();
      throw error;
    }
  }

  const more = button(t("Steps, pictures and video, at the table"), () => attempt(trouble, visit));
  fill(body, trouble, story, deciding, more);
  while (box.open) {
    await look();
    await pause(LOOK_MS);
  }
}
