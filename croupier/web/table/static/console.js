// The console. It draws the public view and sends entries; it knows no rules.

import { typeset } from "/common/words.js";
import { bar, dialog } from "./frame.js";
import { health } from "./health.js";
import { figures, lamps, sabotPicture } from "./instruments.js";
import { $, NAMES, button, fill, h, key, redraw, t } from "./kit.js";
import { layout } from "./layout.js";
import { NO_ANSWER, follow, send } from "./link.js";
import { pad } from "./pad.js";
import { misdealPanel, questionPanel, tableauRow } from "./panels.js";
import { sound } from "./sound.js";
import * as tools from "./tools.js";

const BOUNCE_MS = 300;
const PRESSES = [
  ["c", "carte", t("Carte")], ["n", "non", t("Non")], ["b", "show:B", t("Banker shows")],
  ["p", "show:P", t("Player shows")], ["e", "end", t("End of coup")],
];
const TOOLS = [
  ["m", tools.bets, t("Bank and bets")], ["o", tools.shoe, t("Shoe")], ["i", tools.incident, t("Incident")],
  ["l", tools.relief, t("Relief")], ["/", tools.typing, t("Type")],
];

let view = null;
let [online, cameras, padChoice, drawTool, pedalled] = [false, null, null, null, -Infinity];

const [context, call, why, row] = [h("p.context"), h("p", { id: "call" }), h("p", { id: "why" }), h("div")];
const [panels, refusal] = [h("div.panels"), h("p.refusal", { id: "refusal", role: "alert" })];
const cardPad = pad(enter, draw);
const [cloth, side, board, voice] = [layout(cardPad.tap), figures(enter), lamps(), sound(["off", "room", "coach", "earpiece"])];
const presses = PRESSES.map(([letter, entry, label]) => button([label, key(letter)], () => enter(entry), { value: entry }));
const undo = button([t("Undo"), key("u")], () => enter("undo"));
const padSwitch = button([t("Cards"), key("x")], () => { padChoice = cardPad.element.hidden; draw(); });
const toolButtons = TOOLS.map(([letter, tool, label]) => button([label, key(letter)], () => openTool(tool, label)));

/** Nothing is taken while the table cannot be seen: the press would be made blind. */
async function enter(entry, signature = {}, complaint = refusal) {
  const refused = online ? await send(entry, signature) : t("Not entered: there is no connection.");
  complaint.textContent = refused ?? "";
  return refused === null;
}

function openTool(tool, title) {
  if (!view) return;
  const { body, box, refusal: complaint } = dialog(title);
  const tell = (entry, signature) => enter(entry, signature, complaint);
  drawTool = tool({ body, enter: tell, finish: async (entry, signature) => (await tell(entry, signature)) && box.close() });
  drawTool(view);
}

function duePresses({ turn, ended, call_kind: kind, player, winner }) {
  if (ended || kind !== "call") return [];
  if (winner) return ["end"];
  if (turn.step === "call") return ["carte", "non", "show:P"];
  if (turn.step === "show") return [turn.hand === "player" ? "show:P" : "show:B"];
  if (turn.step === "choose") return turn.hand === "player" ? ["carte", "non"] : player.shown ? ["end"] : ["show:P"];
  return turn.step === "false_call" ? ["non"] : [];
}

function draw() {
  if (!view || !online) return;
  const { misdeal, question, call_kind: kind } = view;
  const out = !view.ended && view.player.cards.length + view.banker.cards.length + view.unplaced.length > 0;
  context.textContent = [t("Coup {coup}", { coup: view.coup }), NAMES[view.open ? "open" : "discreet"], view.croupier].filter(Boolean).join(" · ");
  if (call.textContent !== typeset(view.call)) call.textContent = typeset(view.call);
  document.body.className = `${kind}-now`;
  why.textContent = kind !== "call" ? "" : view.ended ? t("Take the bets, then deal.") : view.turn.why;
  const tableau = kind === "call" && !view.ended && view.turn.tableau;
  redraw(row, tableau, () => tableau && tableauRow(tableau));
  redraw(panels, [misdeal, question, kind], () => [misdeal && misdealPanel(view, enter), question?.answers.length > 0 && questionPanel(view, enter)]);
  const byHand = cameras !== null && !(cameras.length > 0 && cameras.every((camera) => camera.state === "live"));
  cardPad.show(view, padChoice ?? (byHand && kind !== "misdeal"));
  padSwitch.ariaPressed = !cardPad.element.hidden;
  cloth.show(view, cardPad.target());
  for (const each of presses) Object.assign(each, { className: duePresses(view).includes(each.value) ? "lit" : "", disabled: !out });
  undo.disabled = view.undo === null;
  side.show(view);
}

function received(message) {
  if (message.table.revision !== view?.revision) refusal.textContent = "";
  if (message.table.fault && !view?.fault) $("dialog")?.close();
  [view, online] = [message.table, true];
  draw();
  if ($("dialog")) drawTool?.(view);
  board.show(message.lamps);
  voice.hear(message);
}

function lost() {
  online = false;
  document.body.className = "offline";
  [call.textContent, why.textContent] = [NO_ANSWER, t("Play on by the rules, and enter it afterwards.")];
  board.show(null);
  voice.hear(null);
}

function pedal() {
  // A pedal that bounces would turn up the Player's cards with the Banker's.
  if (performance.now() - pedalled > BOUNCE_MS) enter("next");
  pedalled = performance.now();
}

function moveAmongChoices(by) {
  const all = [...panels.querySelectorAll("button")];
  const at = all.indexOf(document.activeElement);
  all.at(at < 0 ? 0 : (at + by) % all.length)?.focus();
}

const KEYS = new Map([
  ...PRESSES.map(([letter, entry]) => [letter, () => enter(entry)]), ...TOOLS.map(([letter], at) => [letter, () => toolButtons[at].click()]),
  [" ", pedal], ["pagedown", pedal], ["u", () => enter("undo")], ["g", () => enter("paid")], ["x", () => padSwitch.click()],
  ["arrowright", () => moveAmongChoices(1)], ["arrowleft", () => moveAmongChoices(-1)],
]);

function onKey(event) {
  if (!view || $("dialog[open]") || event.ctrlKey || event.metaKey || event.altKey) return;
  const name = event.key.toLowerCase();
  if (event.type === "keydown" && !event.repeat && cardPad.takes(name)) return event.preventDefault();
  if (!KEYS.has(name)) return;
  event.preventDefault();
  if (event.type === "keydown" && !event.repeat) KEYS.get(name)();
}

export function open(session) {
  const isLive = () => online && view.open && Boolean(cameras?.some((camera) => camera.view === "sabot" && camera.age.time !== null && ["live", "slow"].includes(camera.state)));
  fill(document.body,
    bar(session, context, health(session, (now) => { cameras = now?.cameras ?? cameras; draw(); }), voice.element),
    h("main",
      h("section.announcement", { ariaLabel: t("The call") }, h("div", { ariaLive: "polite" }, call), h("div.reason", why, row)),
      cloth.element, panels, cardPad.element, refusal, h("div.presses", presses), h("div.tools", undo, padSwitch, toolButtons)),
    h("aside", side.elements, board.element, sabotPicture(isLive)));
  cardPad.element.hidden = true;
  // Some browsers click the focused button when the space bar comes up.
  document.onkeydown = document.onkeyup = onKey;
  follow("croupier", received, lost);
  navigator.wakeLock?.request().catch(() => {});
}
