// The guests' display. It has no way to make an entry, and says nothing of a misdeal unless the house does.

import { keepAwake } from "/common/awake.js";
import { title, typeset } from "/common/words.js";
import { SCREENS, crest } from "./frame.js";
import { HANDS, NAMES, fill, h, money, redraw, seat, t } from "./kit.js";
import { bead, layout } from "./layout.js";
import { follow } from "./link.js";
import { scoreboard } from "./scoreboard.js";
import { sound } from "./sound.js";

const BEADS = 72;
const WAIT = t("One moment, please.");

const figure = (name, value, note) => h("section.plaque", h("h2", name), h("p.sum", value), h("p.dim", note));

function bankAndSabot({ bank, offers }) {
  const holder = offers.seats.find(({ role }) => ["banks", "bids", "offered"].includes(role));
  const isBid = holder?.role === "bids";
  return [
    figure(bank.suite ? t("La suite") : isBid ? t("Highest bid") : t("The bank"), money(bank.amount ?? bank.suite), bank.cover),
    figure(isBid ? t("Bidder") : t("The sabot"), holder ? seat(holder.number) : "–", [holder?.guest, holder?.role === "offered" && t("is offered the bank")].filter(Boolean).join(" ")),
  ];
}

const limitsOf = ({ minimum_bank: least, maximum_bank: most, minimum_bet: bet }) => [
  least && t("Minimum bank {amount}", { amount: money(least) }), most && t("Maximum bank {amount}", { amount: money(most) }),
  bet && t("Minimum bet {amount}", { amount: money(bet) }),
].filter(Boolean).map((limit) => h("span", limit));

function road(history) {
  const shown = history.slice(-BEADS);
  return [
    h("div.road", shown.map(bead), Array.from({ length: BEADS - shown.length }, () => h("span.bead.empty"))),
    h("dl.tally", [...HANDS, "tie"].map((winner) => h(`div.${winner}`, h("dt", NAMES[winner]), h("dd", history.filter((past) => past.winner === winner).length)))),
  ];
}

export function open() {
  const [context, call, sums, past] = [h("p.context"), h("p", { id: "call" }), h("div.sums"), h("section.plaque.past", { ariaLabel: t("This shoe") })];
  const [cloth, voice] = [layout(), sound(["off", "room", "coach"])];
  const limits = h("p.limits");
  const [main, foot] = [h("main", h("div.spoken", { ariaLive: "polite" }, call), cloth.element), h("div.foot", sums, past, limits)];
  let board = null;
  document.title = `${SCREENS["/display"]} · ${title}`;
  fill(document.body, h("header", context, crest(), voice.element), main);

  function received(message) {
    const view = message.table;
    if (view.title !== title) return location.reload();
    const said = message.speech.coach ?? WAIT;
    document.body.className = "";
    context.textContent = [view.shoe.number && t("Shoe {number}", { number: view.shoe.number }), t("Coup {coup}", { coup: view.coup }),
      view.shoe.last_coup && t("Last coup")].filter(Boolean).join(" · ");
    call.textContent = typeset(said);
    cloth.show(view);
    redraw(limits, view.limits, () => limitsOf(view.limits));
    if (view.roads) (board ??= scoreboard(main, limits))(view);
    else {
      if (!foot.isConnected) main.append(foot);
      redraw(sums, [view.bank, view.offers.seats], () => bankAndSabot(view));
      redraw(past, view.history, () => road(view.history));
    }
    voice.hear(message);
  }

  function lost() {
    document.body.className = "offline";
    call.textContent = t("The display is not connected.");
    voice.hear(null);
  }

  follow("display", received, lost);
  keepAwake();
}
