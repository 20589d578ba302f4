// The console. It draws the public view and sends entries; it knows no rules.

import { keepAwake } from "/common/awake.js";
import { guardTaps } from "/common/taps.js";
import { title, typeset } from "/common/words.js";
import { sendTouch } from "./actions.js";
import { bets } from "./bets.js";
import { betting } from "./betting.js";
import { keyName, typeDigits } from "./digits.js";
import { bar, dialog } from "./frame.js";
import { health } from "./health.js";
import { figures, lamps, sabotPicture } from "./instruments.js";
import { $, NAMES, button, fill, h, key, redraw, t } from "./kit.js";
import { layout } from "./layout.js";
import { NO_ANSWER, follow, send } from "./link.js";
import { misdealPanel } from "./misdeal.js";
import { refusalNotice } from "./notice.js";
import { pad } from "./pad.js";
import { accountPanel, questionPanel, tableauRow } from "./panels.js";
import { reminderPanel } from "./reminder.js";
import { payout } from "./payout.js";
import { presses } from "./presses.js";
import { oval } from "./seats.js";
import { sound } from "./sound.js";
import { summonButton } from "./summon.js";
import * as tools from "./tools.js";
import { trays } from "./trays.js";
import { undoing } from "./undo.js";

const BOUNCE_MS = 300;
/** The keys that do something else at their next press. */
const MOVES_ON = [" ", "pagedown", "w"];
const TOOLS = [
  ["m", bets, t("Bank and bets")], ["m", payout, t("Payout")], ["o", tools.shoe, t("Shoe")], ["i", tools.incident, t("Incident")],
  ["l", tools.relief, t("Relief")], ["/", tools.typing, t("Type")],
];

let view = null;
let [online, cameras, padChoice, drawTool, lastKey] = [false, null, null, null, {}];

const [context, call, why, row] = [h("p.context"), h("p", { id: "call" }), h("p", { id: "why" }), h("div")];
const [asking, reason, panels] = [h("div.asking"), h("div.reason", why, row), h("div.panels")];
const [refusal, remarks] = [refusalNotice(), h("p", { id: "remarks", role: "status" })];
const [cardPad, pressed] = [pad(enter, draw), presses(enter)];
const chips = betting(enter, draw, (seat) => openTool(bets, t("Bank and bets"), seat));
const [cloth, side, board, voice] = [layout(cardPad.tap), figures(chips.bankButtons), lamps(), sound(["off", "room", "coach", "earpiece"])];
const seats = oval(cloth.element, chips.touch);
const [undo, tray] = [undoing(enter), trays(draw)];
const padSwitch = button([t("Cards"), key("x")], () => { padChoice = cardPad.element.hidden; draw(); }, { id: "pad-switch" });
const toolButtons = TOOLS.map(([letter, tool, label]) => button([label, key(letter)], () => openTool(tool, label)));

/** Nothing is taken while the table cannot be seen: the press would be made blind. What is typed goes as it is. */
async function enter(entry, signature = {}, complaint = null) {
  const refused = online ? await (signature.typed ? send : sendTouch)(entry, signature) : t("Not entered: there is no connection.");
  if (complaint?.isConnected) complaint.textContent = refused || "";
  else if (refused) refusal.show(refused);
  return refused === null;
}

function openTool(tool, heading, seat) {
  if (!view) return;
  const { body, box, refusal: complaint } = dialog(heading);
  const tell = (entry, signature) => enter(entry, signature, complaint);
  const drawIt = tool({ body, seat, enter: tell, finish: async (entry, signature) => (await tell(entry, signature)) && box.close() });
  drawTool = (now) => box.open && drawIt(now);
  drawTool(view);
}

function draw() {
  if (!view || !online) return;
  const { misdeal, question, accounts, call_kind: kind } = view;
  const hasBank = view.offers.seats.length > 0;
  context.textContent = [t("Coup {coup}", { coup: view.coup }), NAMES[view.open ? "open" : "discreet"], view.croupier].filter(Boolean).join(" · ");
  if (call.textContent !== typeset(view.call)) call.textContent = typeset(view.call);
  document.body.className = `${kind}-now`;
  chips.show(view);
  [toolButtons[0].hidden, toolButtons[1].hidden] = [!hasBank, hasBank];
  const hint = chips.hint();
  why.textContent = kind === "call" ? typeset(hint || view.turn.why) : "";
  const tableau = kind === "call" && !hint && view.turn.tableau;
  redraw(row, tableau, () => tableau && tableauRow(tableau));
  redraw(remarks, view.bank.remarks, () => typeset(view.bank.remarks.join(" ")));
  const byHand = cameras !== null && !(cameras.length > 0 && cameras.every((camera) => camera.state === "live"));
  cardPad.show(view, tray.wantsPad() || (padChoice ?? byHand));
  document.body.toggleAttribute("data-bankless", !hasBank);
  document.body.toggleAttribute("data-pad", !cardPad.element.hidden);
  padSwitch.ariaPressed = !cardPad.element.hidden;
  redraw(asking, [question, kind, cardPad.target()], () => question && questionPanel(view, enter, cardPad.target() ? null : cardPad.tap));
  [reason.hidden, asking.hidden] = [asking.children.length > 0, asking.children.length === 0];
  redraw(panels, [misdeal, misdeal && kind, accounts, view.pending, view.not_taken, view.reminder], () => [misdeal && misdealPanel(view, enter),
    [...view.not_taken, ...view.pending.map((each) => each.text)].map((text) => accountPanel({ text, owing: true, answers: [] }, enter)), accounts.map((each) => accountPanel(each, enter)),
    view.reminder && reminderPanel(view.reminder, enter)]);
  tray.show(view, byHand, cardPad.target(), panels.children.length > 0);
  cloth.show(view, cardPad.target());
  pressed.show(view, view.held > 0 || Boolean(cameras?.some((camera) => camera.id === "cordless" && camera.state === "absent")));
  for (const part of [seats, side, undo]) part.show(view);
}

function received(message) {
  if (message.table.title !== title) return location.reload();
  if (message.table.revision !== view?.revision) refusal.outdate();
  if (message.table.fault && !view?.fault) for (const box of document.querySelectorAll("dialog")) box.close();
  [view, online] = [message.table, true];
  draw();
  document.body.dataset.revision = view.revision;
  drawTool?.(view);
  board.show(message.lamps);
  voice.hear(message);
}

function lost() {
  online = false;
  document.body.className = "offline";
  [call.textContent, why.textContent] = [NO_ANSWER, t("Play on by the rules, and enter it afterwards.")];
  [reason.hidden, asking.hidden] = [false, true];
  board.show(null);
  voice.hear(null);
}

const pedal = () => enter("next");

function moveAmongChoices(by) {
  const all = [...document.querySelectorAll(".asking .choices button, .panels button")];
  const at = all.indexOf(document.activeElement);
  all.at(at < 0 ? 0 : (at + by) % all.length)?.focus();
}

const KEYS = new Map([
  ...pressed.keys, ...chips.keys,
  ...TOOLS.map(([letter]) => [letter, () => toolButtons.find((each, at) => TOOLS[at][0] === letter && !each.hidden).click()]),
  [" ", pedal], ["pagedown", pedal], ["u", undo.press], ["x", () => padSwitch.click()],
  ["arrowright", () => moveAmongChoices(1)], ["arrowleft", () => moveAmongChoices(-1)],
]);

function onKey(event) {
  if (!view || event.ctrlKey || event.metaKey || event.altKey) return;
  const [name, isPress] = [keyName(event), event.type === "keydown" && !event.repeat];
  if ($("dialog[open]")) {
    // The pedal works behind a dialog, and never presses one of its buttons.
    if (name !== "pagedown" && (name !== " " || event.target.matches("input, select"))) return;
  } else if (isPress) {
    if (name === "escape") chips.clear();
    if (cardPad.takes(name)) return event.preventDefault();
  }
  if (!KEYS.has(name)) return;
  event.preventDefault();
  if (!isPress) return;
  // A key that bounces would turn up the Player's cards with the Banker's, or pass the bank that it has just sold.
  const hasBounced = MOVES_ON.includes(name) && KEYS.get(name) === lastKey.job && performance.now() - lastKey.at < BOUNCE_MS;
  lastKey = { job: KEYS.get(name), at: performance.now() };
  if (!hasBounced) lastKey.job();
}

export function open(session) {
  const isLive = () => online && view.open && Boolean(cameras?.some((camera) => camera.view === "sabot" && camera.age.time !== null && ["live", "slow"].includes(camera.state)));
  fill(document.body,
    bar(session, context, health(session, (now) => { cameras = now?.cameras ?? cameras; draw(); }), voice.element),
    h("main",
      h("section.announcement", { ariaLabel: t("The call") }, h("div.said", { ariaLive: "polite" }, call), reason, asking),
      seats.element, chips.rack, pressed.element, h("div.tools", undo.element, tray.element, h("div.others", padSwitch, toolButtons, summonButton()))),
    h("aside", side.sums, board.element, h("div.watch", { tabIndex: 0 }, panels, side.shoe, sabotPicture(isLive)), cardPad.element));
  seats.element.append(h("div.notices", remarks, refusal.element));
  cardPad.element.hidden = true;
  // Some browsers click the focused button when the space bar comes up.
  document.onkeydown = document.onkeyup = onKey;
  follow("croupier", received, lost);
  addEventListener("resize", draw);
  guardTaps();
  typeDigits();
  keepAwake();
}
