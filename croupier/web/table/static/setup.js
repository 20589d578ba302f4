// Set-up, as a guide with one step on the screen at a time. Each step is in guide/.

import { fill, h } from "/common/elements.js";
import { guardTaps } from "/common/taps.js";
import { t } from "/common/words.js";
import { typeDigits } from "./digits.js";
import { bar } from "./frame.js";
import { cameraStep, sabotStep, zonesStep } from "./guide/cameras.js";
import { finishStep } from "./guide/finish.js";
import { gameStep, rulesStep } from "./guide/house.js";
import { lampsStep } from "./guide/lamps.js";
import { attempt, notice, tell } from "./guide/notice.js";
import { follow, isChangingPins, now, onNews, pause } from "./guide/table.js";
import { tabletStep } from "./guide/tablet.js";
import { trialStep } from "./guide/trial.js";
import { WAYS } from "./guide/ways.js";
import { button, redraw } from "./kit.js";
import { api, may, repeat } from "./link.js";

/**
 * @typedef {object} Step
 * @property {string} id
 * @property {string} name On its button.
 * @property {string} title
 * @property {any} picture
 * @property {any} body
 * @property {() => unknown} [draw] Is called whenever there is news of the table.
 * @property {() => unknown} [look] Is called again and again while the step is on show.
 * @property {() => boolean} isDone
 * @property {() => boolean} [isNeeded] If not, Next and Back pass over it.
 * @property {() => boolean} [isUnsaved] Something has been typed or begun, and would be lost.
 * @property {() => Promise<boolean>} [save] False if the step is to stay on show, as after a refusal.
 * @property {() => unknown} [discard]
 */

const LOOK_MS = 600;

/** @type {Step[]} */
const steps = [];
const [list, record, screen] = [h("nav.guide", { ariaLabel: t("Steps") }), h("div.row.record"), h("section.step")];
const [back, next] = [button(t("← Back"), () => move(-1)), button(t("Next →"), goOn, { className: "lit" })];

const current = () => steps.find(({ id }) => location.hash === `#${id}`) ?? steps[0];

/** @param {number} by */
function move(by) {
  const beyond =
    by > 0 ? steps.slice(steps.indexOf(current()) + 1) : steps.slice(0, steps.indexOf(current())).reverse();
  location.hash = beyond.find((step) => step.isNeeded?.() ?? true)?.id ?? current().id;
}

async function goOn() {
  const step = current();
  if (!step.isUnsaved?.() || !step.save || (await step.save())) move(1);
}

function draw() {
  const marks = steps.map((step) => (step.isUnsaved?.() ? "…" : step.isDone() ? "✓" : ""));
  const link = (/** @type {Step} */ step, /** @type {number} */ at) => {
    const properties = { href: `#${step.id}`, ariaCurrent: step === current() ? "step" : null };
    return h("a.button", properties, `${at + 1}. ${step.name}`, marks[at] && h("b", ` ${marks[at]}`));
  };
  redraw(list, [marks, current().id], () => steps.map(link));
  record.hidden = !now.health.cameras.length;
  redraw(record, now.guide.paused, () =>
    now.guide.paused
      ? h("p", t("The record is paused: cards that you deal now are not kept. It resumes when you leave this page."))
      : [
          h("p", t("The record is running: cards that the cameras see are dealt.")),
          button(t("Pause the record"), () => attempt(() => pause(true), [WAYS.makeWay])),
        ],
  );
  for (const step of steps) step.draw?.();
}

function show() {
  const step = current();
  const title = h("h2", { tabIndex: -1 }, step.title);
  step.draw?.();
  fill(screen, title, h("div.picture", step.picture), h("div.choices", step.body));
  Object.assign(screen, { id: `${step.id}-step` });
  [back.hidden, next.hidden] = [step === steps[0], step === steps.at(-1)];
  draw();
  title.focus({ preventScroll: true });
  scrollTo(0, 0);
}

async function watchPass() {
  const wasChanging = isChangingPins();
  const session = await api("session").catch(() => null);
  if (session && !wasChanging && !isChangingPins() && !may(session, "supervisor")) location.reload();
}

/** @param {object} session */
export async function open(session) {
  guardTaps();
  typeDigits();
  const top = bar(session, h("p.context", t("Set-up")));
  fill(document.body, top, h("main", list, record, screen), h("footer", notice, h("div.row", back, next)));
  repeat(watchPass, 1000);
  await follow();
  steps.push(gameStep(), rulesStep(), cameraStep(), zonesStep(), sabotStep(), lampsStep(), trialStep(), tabletStep());
  steps.push(finishStep([...steps]));
  onNews(draw);
  screen.addEventListener("input", draw);
  addEventListener("hashchange", () => {
    tell("");
    show();
  });
  addEventListener("beforeunload", (event) => steps.some((step) => step.isUnsaved?.()) && event.preventDefault());
  show();
  repeat(() => document.hidden || current().look?.(), LOOK_MS);
}
