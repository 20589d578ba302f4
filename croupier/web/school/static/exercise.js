// Plays one exercise, in a drill or an exam. The page learns each beat only when it is time to show it.

import { post, postBeat } from "./api.js";
import { Cloth } from "./cloth.js";
import { afterTheTap, button, field, form, h, link, notice, options, pause, say, t } from "./page.js";
import { answerReview, picture, replay, sceneReview, verdict } from "./review.js";

/** Resolves when the trainee is ready for the next. */
export async function playItem(screen, item, { title, pace, indices }) {
  const head = h("div.heading", link("←", "", "quiet"), h("h1", title), h("span.dim", item.place));
  head.firstChild.ariaLabel = t("Back");
  function show(shown, ...parts) {
    const controls = h("div.controls", ...parts);
    screen.show(head, h("div.exercise", h("div", shown), controls));
    afterTheTap(controls).then(() => controls.querySelector(".onward, .alarm")?.focus({ preventScroll: true }));
  }
  const send = (what, body) => (what === "beat" ? postBeat : post)(`drills/items/${item.id}/${what}`, { ...body, asking: item.asking });
  scrollTo(0, 0);
  for (;;) {
    item = await (item.drill === "spot" ? watch : ask)(screen, item, { show, send, pace, indices });
    if (item.stage === "done") break;
    notice(t("The connection was lost, so here is another question."));
  }
  const { review } = item;
  if (!review) return;
  await new Promise((next) => {
    const onward = button(t("Next"), next, "primary.onward");
    const [shown, said] = review.prompt ? [picture(review.prompt, indices), answerReview(review)] : [replay(review, indices, pace), sceneReview(review)];
    show([verdict(review.mark), shown], h("section.panel", { role: "status" }, said), onward);
    scrollTo(0, 0);
  });
}

/** Sends what `offer` gives until the school takes it. A refusal that is not the trainee's to mend ends the exercise. */
function answered(send, stage, offer, elapsed = () => null) {
  return new Promise((resolve, reject) => {
    let sending = false;
    offer(async (value) => {
      if (sending) return;
      sending = true;
      try {
        resolve(await send("answer", { stage, value, ms: elapsed() }));
      } catch (error) {
        if (![422, 507].includes(error.status)) return reject(error);
        sending = false;
        notice(error.message);
      }
    });
  });
}

function ask(screen, { prompt, used_ms: used }, { show, send, indices }) {
  const began = performance.now() - used;
  return answered(send, "question", (give) => {
    const amount = field(t("Amount"), "amount", { inputMode: "decimal", autocomplete: "off", required: true, maxLength: 30 });
    const clock = prompt.limit_ms && h("div.clock", h("i"));
    const answers = prompt.options.length
      ? options(prompt.options, give, prompt.options.length > 4 ? (prompt.seats ? "many" : "digits") : "few")
      : form((typed) => give(typed.amount), amount, h("button.primary", t("Answer")));
    show(picture(prompt, indices), clock, h("h2.ask", say(prompt.ask)), answers);
    if (!clock) return;
    const left = Math.max(0, prompt.limit_ms - used);
    clock.firstChild.animate({ width: [`${(100 * left) / prompt.limit_ms}%`, "0%"] }, { duration: left, fill: "forwards" });
    pause(left).then(() => screen.signal.aborted || give(""));
  }, () => Math.round(performance.now() - began));
}

async function watch(screen, item, { show, send, pace, indices }) {
  const cloth = new Cloth(indices, pace);
  const shown = [cloth.node, item.note && h("p.facts", say(item.note))];
  cloth.show(item.beats);
  if (item.stage === "watch") {
    let seen = item.beats.length;
    let since = performance.now() - item.used_ms;
    let pressed = null;
    const stopping = new Promise((resolve) => {
      const stop = h("button.alarm", t("Stop play"));
      // A finger's time is when it lands, not when it lifts.
      stop.onpointerdown = stop.onclick = () => {
        pressed ??= { seen, ms: Math.round(performance.now() - since) };
        stop.disabled = true;
        resolve();
      };
      show(shown, stop, h("p.dim", t("Stop only when you have seen a fault.")));
    });
    while (item.stage === "watch") {
      await Promise.race([pause(pace), stopping]);
      screen.signal.throwIfAborted();
      if (!pressed && document.hidden) continue;
      item = await (pressed ? send("stop", pressed) : send("beat", { seen }));
      if (pressed) continue;
      cloth.show(item.beats);
      [seen, since] = [item.beats.length, performance.now()];
    }
  }
  const questions = { fault: t("What went wrong?"), remedy: t("What is the remedy?") };
  while (item.stage !== "done") {
    item = await answered(send, item.stage, (give) => {
      show(shown, h("h2.ask", questions[item.stage]), options(item.options, give, "long"));
      scrollTo(0, 0);
    });
  }
  return item;
}
