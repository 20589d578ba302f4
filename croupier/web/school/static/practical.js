// At the real table: the trainee's buttons, which give no opinion, and the debrief.

import { randomId } from "/common/client.js";
import { get, post } from "./api.js";
import { SUITS, cardName, hand } from "/common/cards.js";
import { tiles } from "./charts.js";
import { DUTIES, NAMES, button, choice, form, h, language, link, options, panel, say, t } from "./page.js";
import { ruling, tick, verdict } from "./review.js";

const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
const CALLS = { banker: DUTIES, winner: { player: NAMES.player, banker: NAMES.banker, tie: NAMES.tie } };
const TOPICS = { banker: t("Your call for the Banker"), winner: t("Your call of the result") };

export const cameraLine = ({ camera, cards, marked }) => h(camera === "live" ? "p.facts" : "p.facts.bad",
  t("Coup {coup} · cards seen: {cards}", { coup: marked + 1, cards }),
  camera !== "live" && t(" · the camera has no picture"));

function controls(now, press) {
  const row = (labels, chosen, pick) => h("div.options.few", Object.entries(labels).map(([value, label]) =>
    Object.assign(button(label, () => pick(value)), { ariaPressed: String(value === chosen) })));
  const places = { P: NAMES.player, B: NAMES.banker, burn: t("Burnt") };
  return [
    cameraLine(now),
    now.unread && h("section.panel.asking", h("h2", t("Card {place} was not read. Which is it?", { place: now.unread_place })),
      form(({ rank, suit }) => press("entry", `fix:${now.unread}=${rank}${suit}`),
        h("div.row", choice(t("Rank"), "rank", RANKS.map((rank) => [rank, cardName(`${rank}S`, language).slice(0, -1)])), choice(t("Suit"), "suit", Object.entries(SUITS))),
        h("button", t("OK")))),
    now.place && h("section.panel.asking", h("h2", t("Who got the next card?")), row(places, null, (to) => press("entry", `to:${now.place}=${to}`))),
    panel(t("The Player said"), row({ carte: t("Carte"), non: t("Non") }, now.said, (word) => press("entry", word))),
    Object.entries(CALLS).map(([topic, labels]) => panel(TOPICS[topic], row(labels, now.calls[topic], (value) => press(topic, value)))),
    button(t("End of the coup"), () => press("end"), "primary"),
    h("details.panel", h("summary.bad", t("Misdeal! Name it")),
      options(now.faults, (code) => press("challenge", code), "long")),
    button(t("Not a coup: set these cards aside"), () => press("discard")),
  ];
}

export async function atTheTable(screen) {
  let shown;
  function draw(status) {
    if (JSON.stringify(status) === shown) return;
    shown = JSON.stringify(status);
    const head = [h("h1", NAMES.table)];
    const back = link(t("Back"), "");
    if (!status) return screen.show(head, h("p", t("The instructor will call you to the table.")), back);
    if (!status.dealing) return screen.show(head, debrief(status.debrief), back);
    const press = async (kind, value = "") =>
      draw(await post("drills/table", { coup: status.dealing.coup, kind, value, id: randomId() }));
    screen.show(head, controls(status.dealing, press), button(t("Finish and debrief"), async () => draw(await post("drills/table/finish"))));
  }
  for (;; await screen.wait(600)) draw(await get("drills/table"));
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
      [t("Own misdeals"), count((coup) => coup.fault && !coup.planted)],
    ]),
    h("div.coups", coups.map((coup, n) => panel(t("Coup {coup}", { coup: n + 1 }),
      h("div.baize.small", hand(NAMES.player, coup.player), hand(NAMES.banker, coup.banker)),
      coup.mark ? verdict(coup.mark) : h("p", t("Not marked: the camera could not settle this coup.")),
      coup.fault && [h("p.dim", coup.planted ? t("Planted by the script.") : t("Not in the script: your own misdeal.")), ruling(coup.fault)],
      h("ul.ticks",
        coup.mark?.outcome === "caught" && tick(coup.mark.named, t("Naming the fault")),
        coup.calls.map(({ topic, given, key, rule }) => tick(given === key, t("{topic}: ", { topic: TOPICS[topic] }), CALLS[topic][given] ?? t("none given"),
          given !== key && ` → ${CALLS[topic][key]}. ${say(rule)}`)))))),
  ];
}
