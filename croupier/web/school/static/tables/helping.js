// The phone of a classmate who helps at a real table: the accomplice's cues, and the inspector's word.

import { inItsGame } from "../game.js";
import { button, h, link, NAMES, say, t } from "../page.js";
import { followSummons } from "../summons.js";
import { chips } from "./debrief.js";
import { faultList, fresh, large, liveLink, redraw } from "./phone.js";

/** @typedef {(kind: string, more?: object) => unknown} Tell */

/** @type {Record<string, string>} */
export const ROLES = { trainee: t("Trainee"), accomplice: t("Accomplice"), inspector: t("Inspector") };
const SEATS = { both: t("Both hands"), player: NAMES.player, banker: NAMES.banker };

/** @param {any} cue */
const cueText = ({ lines, cards }) =>
  h(
    cards.length ? "div.cue.script" : "div.cue",
    cards.length > 0 && chips(cards),
    lines.map((/** @type {any} */ line) => h("p", say(line))),
  );

/**
 * The cue for the coup in hand. From across the table, one with a fault looks like one without.
 * @param {any} cue
 * @param {Tell} tell
 * @param {() => number} time
 */
function cued(cue, tell, time) {
  if (!cue) return h("div.cue", h("p", t("Look again when four cards are out.")));
  if (!cue.fault) {
    const straight = cue.lines.length ? cueText(cue) : h("div.cue", h("p", t("Play this coup by the rules.")));
    straight.append(h("p", t("Tap Done at some moment all the same, so that a tap tells him nothing.")));
    return [straight, large(t("Done"), () => {}, "plain")];
  }
  if (cue.done !== null) {
    const said = cue.done ? t("Noted. Play on as if nothing had happened.") : t("Noted. Play this coup by the rules.");
    const back = cue.done
      ? button(t("I have not done it"), () => tell("not_done"), "quiet")
      : button(t("I did it after all"), () => tell("done"), "quiet");
    return [cueText(cue), fresh(h("p.facts", said), back)];
  }
  const done = large(t("Done"), () => tell("done", { time: time() }), "plain");
  return [
    cueText(cue),
    fresh(
      done,
      button(t("Not this time"), () => tell("not_done")),
    ),
  ];
}

/**
 * Asks about a cue that he has not answered. Its last line said when to tap, and is left out.
 * @param {any} asked
 * @param {Tell} tell
 */
function didYou({ coup, stopped, cue }, tell) {
  const answer = (/** @type {string} */ label, /** @type {string} */ kind, late = false) =>
    button(label, () => tell(kind, { coup, late }));
  const question = stopped
    ? t("Coup {coup} was stopped. Could this be seen by then?", { coup })
    : t("Coup {coup} is over. Did you do this?", { coup });
  const answers = stopped
    ? [
        answer(t("Yes, and he stopped it at once"), "done"),
        answer(t("Yes, but he was slow"), "done", true),
        answer(t("No"), "not_done"),
      ]
    : [answer(t("Yes"), "done"), answer(t("No"), "not_done")];
  return [h("h2.ask", question), cueText({ ...cue, lines: cue.lines.slice(0, -1) }), fresh(answers)];
}

/**
 * @param {any} now
 * @param {Tell} tell
 */
function wasAnythingWrong({ asked: { coup }, short, faults }, tell) {
  const node = h("div.stack");
  const saw = (/** @type {string} */ value, late = false) => tell("saw", { coup, value, late });
  const howSoon = (/** @type {string} */ code) =>
    node.replaceChildren(
      h("h2.ask", t("How soon did he stop it?")),
      fresh(
        button(t("At once"), () => saw(code)),
        button(t("After more than five seconds"), () => saw(code, true)),
        button(t("Back"), ask, "quiet"),
      ),
    );
  function ask() {
    node.replaceChildren(
      h("h2.ask", t("Coup {coup} was stopped. What was wrong?", { coup })),
      fresh(
        button(t("Nothing was wrong"), () => saw(""), "primary"),
        faultList(short, faults, howSoon),
      ),
    );
  }
  ask();
  return node;
}

/**
 * @param {any} now
 * @param {Tell} tell
 */
function reported({ reported: code, faults }, tell) {
  const fault = faults.find((/** @type {any} */ it) => it.value === code);
  return fresh(
    h("p.facts", t("Noted: {fault}", { fault: say(fault.label) })),
    button(t("Take it back"), () => tell("saw"), "quiet"),
  );
}

/** @param {any} screen */
export async function helpAtTheTable(screen) {
  /** @type {any} */
  let now;
  /** @type {{coup: number, time: number} | null} A misdeal that he has seen, and is about to name. */
  let seen = null;
  const [head, line, body, seat, foot] = [
    h("h1.at-table-title"),
    h("p.facts"),
    h("div.body"),
    h("div"),
    h("div.options.inline"),
  ];
  const wanted = h("nav.doors");
  const node = h("div.at-table.helping", line, body, seat, foot);
  const school = liveLink(screen, "drills/table/helping", draw, (reply) => reply?.time);
  /** @type {Tell} */
  const tell = (kind, more) => school.send({ coup: now.coup, kind, ...more });
  /** @param {typeof seen} what */
  function see(what) {
    seen = what;
    return draw(now);
  }
  const seeNow = () => see({ coup: now.coup, time: school.time() });
  /** @param {string} value */
  async function name(value) {
    await tell("saw", { ...seen, value });
    await see(null);
  }

  function main() {
    if (seen)
      return fresh(
        h("h2.ask", t("What went wrong?")),
        faultList(now.short, now.faults, name),
        button(t("Back"), () => see(null), "quiet"),
      );
    if (now.asked) return now.asked.cue ? didYou(now.asked, tell) : wasAnythingWrong(now, tell);
    if (now.finished) return [h("p.between", t("The turn is over. Thank you.")), wanted, link(t("Back"), "")];
    if (now.stopped) {
      const rest = now.cue?.cards.length > 0 && [
        h("p.facts", t("Draw the rest of these cards, and no others:")),
        chips(now.cue.cards),
      ];
      return [h("p.between", t("Play is stopped.")), rest];
    }
    const own = now.reported && reported(now, tell);
    if (now.role === "accomplice") return [cued(now.cue, tell, school.time), own];
    return (
      own ||
      fresh(h("p.dim", t("Tap as soon as you see one, and say nothing.")), large(t("I see a misdeal"), seeNow, "plain"))
    );
  }

  function seats() {
    const one = (/** @type {string[]} */ [value, label]) =>
      Object.assign(
        button(label, () => tell("seat", { value })),
        { ariaPressed: String(value === now.seat) },
      );
    return h("div.press", h("h2", t("You hold")), h("div.options.inline", Object.entries(SEATS).map(one)));
  }

  /** @param {any} reply */
  async function draw(reply) {
    now = reply;
    if (!now) return location.replace("#table");
    if (!now.finished) await inItsGame(now);
    if (!node.isConnected) screen.show(head, node);
    head.textContent = `${t("Table {table}", now)} · ${ROLES[now.role]}`;
    line.textContent = now.finished ? now.name : `${now.name} · ${t("Coup {coup}", now)}`;
    const isBusy = Boolean(seen || now.asked || now.finished);
    redraw(body, seen ?? now.asked ?? [now.finished, now.coup, now.stopped, now.cue, now.reported], main);
    redraw(seat, [now.seat, isBusy], () => now.seat && !isBusy && seats());
    redraw(
      foot,
      [isBusy, now.stopped],
      () =>
        !isBusy && [
          now.witness && now.role === "accomplice" && !now.stopped && button(t("Another misdeal"), seeNow),
          button(now.stopped ? t("Next coup") : t("End of the coup"), () => tell("end"), "primary"),
        ],
    );
  }
  await Promise.all([school.follow(), followSummons(screen, wanted, "accomplice", "inspector")]);
}
