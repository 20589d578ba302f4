// The console. It draws the public view and sends entries; it knows no rules.

import { keepAwake } from "/common/awake.js";
import { guardTaps } from "/common/taps.js";
import { typeset } from "/common/words.js";
import { confirmed, cost, coupMeant, isVoid, voidSigned, withCoup } from "./actions.js";
import { bets } from "./bets.js";
import { betting } from "./betting.js";
import { bar, dialog } from "./frame.js";
import { health } from "./health.js";
import { figures, lamps, sabotPicture } from "./instruments.js";
import { $, NAMES, button, fill, h, key, money, redraw, t } from "./kit.js";
import { layout } from "./layout.js";
import { NO_ANSWER, follow, send } from "./link.js";
import { refusalNotice } from "./notice.js";
import { pad } from "./pad.js";
import { accountPanel, misdealPanel, questionPanel, tableauRow } from "./panels.js";
import { reminderPanel } from "./reminder.js";
import { presses } from "./presses.js";
import { oval } from "./seats.js";
import { sound } from "./sound.js";
import * as tools from "./tools.js";
import { undoing } from "./undo.js";

const BOUNCE_MS = 300;
const TOOLS = [
  ["m", bets, t("Bank and bets")], ["o", tools.shoe, t("Shoe")], ["i", tools.incident, t("Incident")],
  ["l", tools.relief, t("Relief")], ["/", tools.typing, t("Type")],
];

let view = null;
let [online, cameras, padChoice, drawTool, pedalled] = [false, null, null, null, -Infinity];

const [context, call, why, row] = [h("p.context"), h("p", { id: "call" }), h("p", { id: "why" }), h("div")];
const [asking, reason, panels] = [h("div.asking"), h("div.reason", why, row), h("div.panels")];
const [refusal, remarks] = [refusalNotice(), h("p", { id: "remarks", role: "status" })];
const [cardPad, pressed] = [pad(enter, draw), presses(enter)];
const chips = betting(enter, draw, (seat) => openTool(bets, t("Bank and bets"), seat));
const [cloth, side, board, voice] = [layout(cardPad.tap), figures(enter, chips.bankButtons), lamps(), sound(["off", "room", "coach", "earpiece"])];
const seats = oval(cloth.element, chips.touch);
const undo = undoing(enter);
const padSwitch = button([t("Cards"), key("x")], () => { padChoice = cardPad.element.hidden; draw(); });
const toolButtons = TOOLS.map(([letter, tool, label]) => button([label, key(letter)], () => openTool(tool, label)));

/** Nothing is taken while the table cannot be seen: the press would be made blind. What is typed goes as it is. */
async function enter(entry, signature = {}, complaint = null) {
  const [seen, isPlain] = [view, typeof entry === "string" && !signature.typed];
  const price = online && isPlain && cost(entry, seen);
  if (price && !(await confirmed(price))) return false;
  const signed = online && isPlain && isVoid(entry) ? await voidSigned(entry, seen) : {};
  if (!signed) return false;
  const more = (text, table) => (typeof signature === "function" ? signature(text, table) : { ...signature, ...signed });
  const request = signature.typed ? signature : (text, table) => ({ ...more(text, table), typed: false, coup: coupMeant(text, price || signed.by ? seen : table) });
  const refused = online ? await send(isPlain ? withCoup(entry, seen) : entry, request) : t("Not entered: there is no connection.");
  if (complaint?.isConnected) complaint.textContent = refused ?? "";
  else if (refused) refusal.show(refused);
  return refused === null;
}

function openTool(tool, title, seat) {
  if (!view) return;
  const { body, box, refusal: complaint } = dialog(title);
  const tell = (entry, signature) => enter(entry, signature, complaint);
  const drawIt = tool({ body, seat, enter: tell, finish: async (entry, signature) => (await tell(entry, signature)) && box.close() });
  drawTool = (now) => box.open && drawIt(now);
  drawTool(view);
}

function draw() {
  if (!view || !online) return;
  const { misdeal, question, accounts, call_kind: kind } = view;
  context.textContent = [t("Coup {coup}", { coup: view.coup }), NAMES[view.open ? "open" : "discreet"], view.croupier].filter(Boolean).join(" · ");
  if (call.textContent !== typeset(view.call)) call.textContent = typeset(view.call);
  document.body.className = `${kind}-now`;
  const hint = chips.hint(view);
  // The call keeps the last result until the next coup begins, so the new bank is given under it.
  const bank = view.ended && view.bank.amount ? `${t("The bank is {size}.", { size: money(view.bank.amount) })} ` : "";
  why.textContent = kind !== "call" ? "" : bank + (hint || view.turn.why);
  const tableau = kind === "call" && !hint && view.turn.tableau;
  redraw(row, tableau, () => tableau && tableauRow(tableau));
  redraw(remarks, view.bank.remarks, () => typeset(view.bank.remarks.join(" ")));
  const byHand = cameras !== null && !(cameras.length > 0 && cameras.every((camera) => camera.state === "live"));
  cardPad.show(view, padChoice ?? byHand);
  padSwitch.ariaPressed = !cardPad.element.hidden;
  redraw(asking, [question, kind, cardPad.target()], () => question && questionPanel(view, enter, cardPad.target() ? null : cardPad.tap));
  [reason.hidden, asking.hidden] = [asking.children.length > 0, asking.children.length === 0];
  redraw(panels, [misdeal, misdeal && kind, accounts, view.pending, view.not_taken, view.reminder], () => [misdeal && misdealPanel(view, enter),
    [...view.not_taken, ...view.pending.map((each) => each.text)].map((text) => accountPanel({ text, owing: true, answers: [] }, enter)), accounts.map((each) => accountPanel(each, enter)),
    view.reminder && reminderPanel(view.reminder, enter)]);
  cloth.show(view, cardPad.target());
  pressed.show(view, view.held > 0 || Boolean(cameras?.some((camera) => camera.id === "cordless" && camera.state === "absent")));
  for (const part of [seats, chips, side, undo]) part.show(view);
}

function received(message) {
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

function pedal() {
  // A pedal that bounces would turn up the Player's cards with the Banker's.
  if (performance.now() - pedalled > BOUNCE_MS) enter("next");
  pedalled = performance.now();
}

function moveAmongChoices(by) {
  const all = [...document.querySelectorAll(".asking .choices button, .panels button")];
  const at = all.indexOf(document.activeElement);
  all.at(at < 0 ? 0 : (at + by) % all.length)?.focus();
}

const KEYS = new Map([
  ...pressed.keys, ...TOOLS.map(([letter], at) => [letter, () => toolButtons[at].click()]),
  [" ", pedal], ["pagedown", pedal], ["u", undo.press], ["g", () => enter("paid")], ["x", () => padSwitch.click()],
  ["arrowright", () => moveAmongChoices(1)], ["arrowleft", () => moveAmongChoices(-1)],
]);

/** A French keyboard's top row gives its figures only with Shift. */
const nameOf = ({ key: name, code, shiftKey }) => (!shiftKey && /^Digit\d$/.test(code) ? code.at(-1) : name.toLowerCase());

function onKey(event) {
  if (!view || event.ctrlKey || event.metaKey || event.altKey) return;
  const [name, isPress] = [nameOf(event), event.type === "keydown" && !event.repeat];
  if ($("dialog[open]")) {
    // The pedal works behind a dialog, and never presses one of its buttons.
    if (name !== "pagedown" && (name !== " " || event.target.matches("input, select"))) return;
  } else if (isPress) {
    if (name === "escape") chips.clear();
    if (cardPad.takes(name)) return event.preventDefault();
  }
  if (!KEYS.has(name)) return;
  event.preventDefault();
  if (isPress) KEYS.get(name)();
}

export function open(session) {
  const isLive = () => online && view.open && Boolean(cameras?.some((camera) => camera.view === "sabot" && camera.age.time !== null && ["live", "slow"].includes(camera.state)));
  fill(document.body,
    bar(session, context, health(session, (now) => { cameras = now?.cameras ?? cameras; draw(); }), voice.element),
    h("main",
      h("section.announcement", { ariaLabel: t("The call") }, h("div.said", { ariaLive: "polite" }, call), reason, asking),
      seats.element, chips.rack, h("div.hands", cardPad.element, pressed.element), h("div.tools", undo.element, padSwitch, toolButtons)),
    h("aside", side.sums, h("div.watch", { tabIndex: 0 }, panels, side.shoe, board.element, sabotPicture(isLive))));
  seats.element.append(h("div.notices", remarks, refusal.element));
  cardPad.element.hidden = true;
  // Some browsers click the focused button when the space bar comes up.
  document.onkeydown = document.onkeyup = onKey;
  follow("croupier", received, lost);
  guardTaps();
  keepAwake();
}
