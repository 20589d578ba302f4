// The trainee's phone at a real table: one large Stop, and buttons that give no opinion.

import { cardName, SUITS } from "/common/cards.js";
import { randomId } from "/common/client.js";
import { inItsGame } from "../game.js";
import { afterTheTap, button, choice, DUTIES, form, h, language, link, NAMES, notice, options, t } from "../page.js";
import { followSummons } from "../summons.js";
import { CALLS, debrief, TOPICS } from "./debrief.js";
import { faultList, fresh, large, liveLink, onPedal, redraw } from "./phone.js";
import { stopCardOrFaceUp } from "./plain-card.js";

/** @typedef {(kind: string, value?: string, coup?: number) => unknown} Press */

const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];

/** @param {{camera: string, cards: number, coup: number}} now */
export function progressLine({ camera, cards, coup }) {
  if (camera === "none") return h("p.facts", t("Coup {coup}", { coup }));
  const counted = t("Coup {coup} · cards seen: {cards}", { coup, cards });
  return camera === "live" ? h("p.facts", counted) : h("p.facts.bad", counted, t(" · the camera has no good picture"));
}

/**
 * Asks first if cards are on the table.
 * @param {{cards: number, stopped: boolean, camera: string, naming: object | null}} now
 */
export function mayFinish({ cards, stopped, camera, naming }) {
  if (naming) return confirm(t("The fault and the remedy have not both been given. Finish?"));
  if (camera === "none") return confirm(t("Finish the turn? A coup that has not been ended is not marked."));
  return (
    !cards || stopped || confirm(t("A coup is on the table. It is marked only if it has been played out. Finish?"))
  );
}

/**
 * @param {Record<string, string>} labels
 * @param {string | null} chosen
 * @param {(value: string) => unknown} pick
 */
const row = (labels, chosen, pick) =>
  h(
    "div.options.inline",
    Object.entries(labels).map(([value, label]) =>
      Object.assign(
        button(label, () => pick(value)),
        { ariaPressed: String(value === chosen) },
      ),
    ),
  );

/**
 * @param {string} label
 * @param {HTMLElement} controls
 */
const labelled = (label, controls) => h("div.press", h("h2", label), controls);

/**
 * @param {any} now
 * @param {Press} press
 */
function whichCard(now, press) {
  const ranks = RANKS.map((rank) => [rank, cardName(`${rank}S`, language).slice(0, -1)]);
  const fields = [
    choice(h("span", t("Rank")), "rank", ranks, null),
    choice(h("span", t("Suit")), "suit", Object.entries(SUITS), null),
  ];
  const fix = (/** @type {any} */ { rank, suit }) => press("entry", `fix:${now.unread}=${rank}${suit}`);
  const question = t("Card {place} was not read. Which is it?", { place: now.unread_place });
  return labelled(question, form(fix, h("div.options.inline", fields, h("button", t("OK")))));
}

/**
 * The table's question about a card, if it has one.
 * @param {any} now
 * @param {Press} press
 */
function aboutACard(now, press) {
  if (now.plain) return stopCardOrFaceUp(now, press);
  if (now.unread) return whichCard(now, press);
  const places = { P: NAMES.player, B: NAMES.banker, burn: t("Burnt") };
  const place = (/** @type {string} */ to) => press("entry", `to:${now.place}=${to}`);
  return now.place && labelled(t("Who got the next card?"), row(places, null, place));
}

/**
 * @param {any} now
 * @param {Press} press
 */
function calls(now, press) {
  const { choose: _, ...forced } = DUTIES;
  const labels = { ...CALLS, banker: now.asks_carte ? DUTIES : forced };
  const words = { carte: t("Carte"), non: t("Non") };
  return [
    now.asks_carte &&
      labelled(
        t("The Player said"),
        row(words, now.said, (word) => press("entry", word)),
      ),
    Object.entries(labels).map(([topic, its]) =>
      labelled(
        TOPICS[topic],
        row(its, now.calls[topic], (value) => press(topic, value)),
      ),
    ),
  ];
}

/**
 * @param {any} now
 * @param {Press} press
 */
function naming({ naming: { coup, kind, options: offered }, faults, can_undo: canUndo }, press) {
  const pick = (/** @type {string} */ value) => press(kind, value, coup);
  if (kind === "remedy") return fresh(h("h2.ask", t("What is the remedy?")), options(offered, pick, "long"));
  const slip = canUndo && button(t("I did not mean to stop"), () => press("undo"), "quiet");
  return fresh(h("h2.ask", t("What went wrong?")), faultList(offered, faults, pick), slip);
}

/**
 * Built once. While a coup is played every button keeps its place, whatever the camera sees.
 * @param {Press} press
 * @param {() => unknown} stop
 * @param {() => unknown} finish
 */
function controls(press, stop, finish) {
  const [line, question, called, after] = [h("div"), h("div.question"), h("div.calls-row"), h("div.after")];
  const undo = /** @type {HTMLButtonElement} */ (button(t("Undo"), () => press("undo")));
  const aside = button(t("Not a coup"), () => press("discard"));
  const end = button(t("End of the coup"), () => press("end"), "primary");
  const stopper = large(t("Stop"), stop, "alarm");
  const playing = h("div.playing", question, called, stopper, end);
  const others = h("div.options.inline", undo, aside, button(t("Finish and debrief"), finish));
  const mending = () =>
    fresh(
      h("p.between", t("Put the coup right, or clear the cards. Nothing counts until you go on.")),
      button(t("Next coup"), () => press("end"), "large.primary"),
    );
  /** @param {any} now */
  function show(now) {
    const wasHidden = playing.hidden;
    playing.hidden = Boolean(now.naming) || now.stopped;
    if (wasHidden && !playing.hidden) afterTheTap(playing);
    [after.hidden, others.hidden] = [!playing.hidden, Boolean(now.naming)];
    [undo.disabled, aside.hidden, question.hidden] = [
      !now.can_undo,
      !now.can_set_aside || now.stopped,
      now.camera === "none",
    ];
    // A classmate may have gone on to the next coup while he still answers for this one.
    const coup = now.naming?.coup ?? now.coup;
    redraw(line, [now.camera, now.cards, coup], () => progressLine({ ...now, coup }));
    redraw(question, [now.plain, now.unread, now.place], () => {
      const asked = aboutACard(now, press);
      return asked && h("div.asking", asked);
    });
    redraw(called, [now.said, now.calls], () => now.asks_calls && calls(now, press));
    redraw(after, [now.naming, now.stopped], () => (now.naming ? naming(now, press) : now.stopped && mending()));
  }
  return { node: h("div.at-table.dealing", line, playing, after, others), show };
}

/** @param {any} screen */
export async function atTheTable(screen) {
  /** @type {any} */
  let dealing;
  /** @type {ReturnType<typeof controls> | undefined} */
  let buttons;
  const [head, over, wanted] = [h("h1.at-table-title"), h("div.stack"), h("nav.doors")];
  const school = liveLink(screen, "drills/table", draw, (status) => status?.dealing?.time);
  /** @type {Press} */
  const press = (kind, value = "", coup = dealing.coup) => school.send({ coup, kind, value, id: randomId() });
  const finish = () => mayFinish(dealing) && school.send({}, "drills/table/finish");
  let isStopping = false;
  /** A second press, made while the first is on its way, must not stop the next coup. */
  async function stop() {
    if (!dealing || dealing.stopped || isStopping) return;
    isStopping = true;
    navigator.vibrate?.(60);
    try {
      await school.send({ coup: dealing.coup, kind: "stop", time: school.time() });
    } finally {
      isStopping = false;
    }
  }
  /** @param {any} status */
  async function draw(status) {
    dealing = status?.dealing;
    if (dealing) {
      await inItsGame(status);
      head.textContent = t("Table {table}", status);
      buttons ??= controls(press, stop, finish);
      if (!buttons.node.isConnected) screen.show(head, buttons.node);
      return buttons.show(dealing);
    }
    buttons = undefined;
    redraw(over, status, () =>
      status ? debrief(status.debrief) : h("p", t("The instructor will call you to the table.")),
    );
    if (!over.isConnected) screen.show(h("h1", NAMES.table), wanted, over, link(t("Back"), ""));
  }
  onPedal(screen, () => stop().catch((/** @type {Error} */ error) => notice(error.message)));
  await Promise.all([school.follow(), followSummons(screen, wanted, "trainee")]);
}
