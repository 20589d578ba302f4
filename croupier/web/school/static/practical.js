// At the real table: the trainee's buttons, which give no opinion, and the debrief.

import { randomId } from "/common/client.js";
import { get, post } from "./api.js";
import { SUITS, cardName, hand } from "/common/cards.js";
import { tiles } from "./charts.js";
import { DUTIES, NAMES, button, choice, fill, form, h, language, link, options, panel, say, t } from "./page.js";
import { stopCardOrFaceUp } from "./plain-card.js";
import { ruling, tick, verdict } from "./review.js";

const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
const CALLS = { banker: DUTIES, winner: { player: NAMES.player, banker: NAMES.banker, tie: NAMES.tie } };
const TOPICS = { banker: t("Your call for the Banker"), winner: t("Your call of the result") };

export const cameraLine = ({ camera, cards, marked }) => h(camera === "live" ? "p.facts" : "p.facts.bad",
  t("Coup {coup} · cards seen: {cards}", { coup: marked + 1, cards }),
  camera !== "live" && t(" · the camera has no picture"));

const row = (labels, chosen, pick) => h("div.options.inline", Object.entries(labels).map(([value, label]) =>
  Object.assign(button(label, () => pick(value)), { ariaPressed: String(value === chosen) })));
const labelled = (label, ...controls) => h("div.press", h("h2", label), controls);

const whichCard = (now, press) => labelled(t("Card {place} was not read. Which is it?", { place: now.unread_place }),
  form(({ rank, suit }) => press("entry", `fix:${now.unread}=${rank}${suit}`), h("div.options.inline",
    choice(h("span", t("Rank")), "rank", RANKS.map((rank) => [rank, cardName(`${rank}S`, language).slice(0, -1)])), choice(h("span", t("Suit")), "suit", Object.entries(SUITS)), h("button", t("OK")))));

const whoseCard = (now, press) => labelled(t("Who got the next card?"),
  row({ P: NAMES.player, B: NAMES.banker, burn: t("Burnt") }, null, (to) => press("entry", `to:${now.place}=${to}`)));

/** Built once. Every button keeps its place whatever the camera sees, and a part is redrawn only when it changes. */
function controls(faults, press, finish) {
  const list = h("dialog", h("div.stack", button(t("Back"), () => list.close()),
    options(faults, (code) => (list.close(), press("challenge", code)), "long")));
  const undo = button(t("Undo"), () => press("undo"));
  const parts = [
    [h("div"), (now) => [now.camera, now.cards, now.marked], cameraLine],
    [h("div.question"), (now) => [now.plain, now.unread ?? -now.place], (now) => (now.plain || now.unread || now.place) && h("div.asking", (now.plain ? stopCardOrFaceUp : now.unread ? whichCard : whoseCard)(now, press))],
    [h("div"), (now) => now.said, (now) => labelled(t("The Player said"), row({ carte: t("Carte"), non: t("Non") }, now.said, (word) => press("entry", word)))],
    ...Object.entries(CALLS).map(([topic, labels]) =>
      [h("div"), (now) => now.calls[topic], (now) => labelled(TOPICS[topic], row(labels, now.calls[topic], (value) => press(topic, value)))]),
  ];
  const node = h("div.dealing", parts.map(([part]) => part),
    h("div.options.inline", button(t("Misdeal! Name it"), () => list.showModal(), "alarm"), button(t("End of the coup"), () => press("end"), "primary")),
    h("div.options.inline", undo, button(t("Not a coup: set these cards aside"), () => press("discard")), button(t("Finish and debrief"), finish)), list);
  function show(now) {
    undo.disabled = !now.can_undo;
    for (const [part, facts, draw] of parts) {
      const key = String(facts(now));
      if (part.dataset.key !== key) fill(part, draw(now) || null);
      part.dataset.key = key;
    }
  }
  return { node, show };
}

/** Asks first if cards are on the table. */
export const mayFinish = (dealing) => !dealing.cards ||
  confirm(t("A coup is on the table. It is marked only if it has been played out. Finish?"));

export async function atTheTable(screen) {
  let [shown, dealing, buttons] = [];
  const press = async (kind, value = "") => draw(await post("drills/table", { coup: dealing.coup, kind, value, id: randomId() }));
  const finish = async () => mayFinish(dealing) && draw(await post("drills/table/finish"));
  function draw(status) {
    if (JSON.stringify(status) === shown) return;
    [shown, dealing] = [JSON.stringify(status), status?.dealing];
    const head = h("h1", NAMES.table);
    if (!dealing) return screen.show(head, status ? debrief(status.debrief) : h("p", t("The instructor will call you to the table.")), link(t("Back"), ""));
    buttons ??= controls(dealing.faults, press, finish);
    if (!buttons.node.isConnected) screen.show(head, buttons.node);
    buttons.show(dealing);
  }
  for (;; await screen.wait(600)) draw(await get("drills/table"));
}

function whoseFault({ planted, own }) {
  if (planted) return t("Planted by the script.");
  return own ? t("Not in the script: your own misdeal.") : t("Not your doing, but yours to stop.");
}

export function debrief(coups) {
  const calls = coups.flatMap((coup) => coup.calls);
  const count = (test) => coups.filter(test).length;
  const caught = count((coup) => coup.mark?.outcome === "caught");
  return [
    tiles([
      [t("Calls right"), `${calls.filter((call) => call.given === call.key).length}/${calls.length}`],
      [t("Misdeals caught"), `${caught}/${count((coup) => coup.fault)}`],
      [t("False alarms"), count((coup) => coup.mark?.outcome === "false_alarm")],
      [t("Own misdeals"), count((coup) => coup.own)],
    ]),
    h("div.coups", coups.map((coup, n) => panel(t("Coup {coup}", { coup: n + 1 }),
      h("div.baize.small", hand(NAMES.player, coup.player), hand(NAMES.banker, coup.banker)),
      coup.mark ? verdict(coup.mark) : h("p", coup.cut_short ? t("Not marked: the turn ended during this coup.") : t("Not marked: the camera could not settle this coup.")),
      coup.fault && [h("p.dim", whoseFault(coup)), ruling(coup.fault)],
      h("ul.ticks",
        coup.mark?.outcome === "caught" && tick(coup.mark.named, t("Naming the fault")),
        coup.calls.map(({ topic, given, key, rule }) => tick(given === key, t("{topic}: ", { topic: TOPICS[topic] }), CALLS[topic][given] ?? t("none given"),
          given !== key && ` → ${CALLS[topic][key]}. ${say(rule)}`)))))),
  ];
}
