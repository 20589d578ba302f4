// The console. It draws the public view and sends entries; it knows no rules.

import { $, element } from "./dom.js";
import { showLamps, startInstruments } from "./instruments.js";
import { follow, send } from "./link.js";

const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
const SUITS = { S: "♠", H: "♥", D: "♦", C: "♣", "?": "?" };
const DESTINATIONS = { "": "As it comes", "P:": "To the Player", "B:": "To the Banker", "burn:": "Burn" };
const KEYS = { c: "carte", n: "non", p: "show:P", b: "show:B", e: "end", u: "undo", " ": "next" };

let view = null;
let picked = { fixing: null, destination: "", rank: null };

async function enter(entry) {
  const refusal = await send(entry);
  $("#refusal").textContent = refusal ?? "";
  return refusal === null;
}

function button(label, onclick, pressed = null) {
  return element("button", { type: "button", onclick, ariaPressed: pressed }, label);
}

function choices(list) {
  return element("div", { className: "row" }, ...list.map(({ entry, label }) => button(label, () => enter(entry))));
}

function pick(change) {
  picked = { ...picked, ...change };
  drawCloth();
  drawPicker();
}

/** A tapped card is corrected, else the unread one that is asked about, else a new card is dealt. */
function cardToFix() {
  return picked.fixing ?? (view.question?.kind === "unread" ? view.question.id : null);
}

function enterCard(code) {
  const id = cardToFix();
  enter(id ? `fix:${id}=${code}` : picked.destination + code);
  pick({ fixing: null, destination: "", rank: null });
}

function drawnCard({ id, card }) {
  const made = button("", () => pick({ fixing: picked.fixing === id ? null : id }), picked.fixing === id);
  made.className = card === null ? "card back" : /[HD]$/.test(card) ? "card red" : "card";
  made.ariaLabel = `${card ?? "Face-down card"}: correct it`;
  if (card !== null) made.append(element("b", {}, card.slice(0, -1)), element("i", {}, SUITS[card.at(-1)]));
  return made;
}

function drawCloth() {
  for (const hand of ["player", "banker"]) {
    $(`#${hand} .cards`).replaceChildren(...view[hand].cards.map(drawnCard));
    $(`#${hand} output`).textContent = view[hand].total ?? "";
  }
  $("#loose").replaceChildren(...view.unplaced.map(drawnCard));
}

function drawPicker() {
  const fixing = cardToFix();
  $("#picking").textContent = fixing ? "Give the card's rank, then its suit." : "Deal by hand: rank, then suit. Tap a card to correct it.";
  $("#destinations").replaceChildren(...(fixing
    ? [button("There was no such card", () => enterCard("none"))]
    : Object.entries(DESTINATIONS).map(([to, label]) => button(label, () => pick({ destination: to }), picked.destination === to))));
  $("#ranks").replaceChildren(
    ...RANKS.map((rank) => button(rank, () => pick({ rank }), picked.rank === rank)),
    button("??", () => enterCard("??")),
  );
  $("#suits").hidden = !picked.rank;
  $("#suits").replaceChildren(...Object.entries(SUITS).map(([suit, sign]) => button(sign, () => enterCard(picked.rank + suit))));
}

function outcome(title, { player, banker, winner, cognette, bank, paid }) {
  const listed = (cards) => cards.map((card) => card ?? "(face down)").join(" ");
  const parts = [
    `Player ${listed(player)}`, `Banker ${listed(banker)}`, winner && (winner === "tie" ? "tie" : `${winner} wins`),
    cognette && `cognette ${cognette}`, bank && `bank ${bank}`, paid && `Banker pays ${paid}`,
  ];
  return element("p", {}, element("b", {}, `${title}: `), parts.filter(Boolean).join(" · "));
}

function drawPanels() {
  const { misdeal, question } = view;
  $("#misdeal").hidden = !misdeal;
  if (misdeal) {
    $("#misdeal").replaceChildren(
      element("h2", {}, `Misdeal in coup ${misdeal.coup}`),
      element("p", {}, `${view.call_kind === "misdeal" ? "" : misdeal.what} ${misdeal.remedy} `, element("small", {}, `Basis: ${misdeal.basis}`)),
      outcome("As played", misdeal.played),
      ...(misdeal.restored ? [outcome("Restored", misdeal.restored)] : []),
      choices(misdeal.rulings),
    );
  }
  $("#question").hidden = !question;
  if (question) $("#question").replaceChildren(element("p", {}, question.text), choices(question.answers));
}

function drawFigures() {
  const { bank, cognette, shoe } = view;
  const figures = {
    Bank: bank.amount ?? "none", "Banker's seat": bank.banker, Covered: bank.amount && bank.covered,
    "Player's seat": bank.holds_cards, "Offered to seat": bank.offered_to, "Cognette, session": cognette.total,
    "Cards left": shoe.left, "Last shoe": shoe.previous && (shoe.previous.balanced ? "balanced" : "does not balance"),
  };
  $("#figures").replaceChildren(...Object.entries(figures).filter(([, value]) => value !== null)
    .flatMap(([name, value]) => [element("dt", {}, name), element("dd", {}, String(value))]));
  $("#history").replaceChildren(...view.history.map(({ coup, winner, verdict }) =>
    element("li", { className: winner ?? "", title: `Coup ${coup}: ${verdict}` }, winner?.[0].toUpperCase() ?? "–")));
}

function draw({ table, lamps }) {
  if (table.coup !== view?.coup) picked.fixing = null;
  view = table;
  document.body.classList.remove("offline");
  $("#context").textContent = `Coup ${view.coup} · ${view.open ? "open" : "discreet"} play · ${view.house}`;
  Object.assign($("#call"), { textContent: view.call, className: view.call_kind, lang: view.language });
  $("#why").textContent = view.call_kind === "call" ? view.turn.why : "";
  pick({});
  drawPanels();
  drawFigures();
  showLamps(lamps);
}

function lost() {
  document.body.classList.add("offline");
  Object.assign($("#call"), { textContent: "No connection to the table. Trying again…", className: "" });
  showLamps(null);
}

for (const press of document.querySelectorAll("[data-entry]")) press.onclick = () => enter(press.dataset.entry);

$("#typing").onsubmit = async (event) => {
  event.preventDefault();
  const typed = $("#typed").value;
  $("#typed").value = "";
  if (!(await enter(typed))) $("#typed").value ||= typed;
};

document.onkeydown = (event) => {
  if (event.target === $("#typed")) return void (event.key === "Escape" && event.target.blur());
  const entry = KEYS[event.key.toLowerCase()];
  if (event.ctrlKey || event.metaKey || event.altKey || !(entry || event.key === "/")) return;
  event.preventDefault();
  if (!entry) $("#typed").focus();
  else if (!event.repeat) enter(entry);
};

follow(draw, lost);
startInstruments(() => Boolean(view?.open));
