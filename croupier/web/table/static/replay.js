// Steps through a coup: the cloth as it then lay, and the camera's picture of the card, and the video.

import { clipPlayer } from "./clip.js";
import { HANDS, button, fill, h, t } from "./kit.js";
import { layout } from "./layout.js";
import { clock, pictureOf, provenance, stepText } from "./record.js";

const NO_PICTURE = {
  sealed: t("Sealed until the shoe ends or a supervisor opens it: it may show a card that was never turned up."),
  none: t("No picture for this step."),
};

function clothAfter(steps) {
  const cards = [...new Map(steps.filter((step) => step.card_id).map((step) => [step.card_id, { id: step.card_id, card: step.card, hand: step.hand }])).values()];
  return { ...Object.fromEntries(HANDS.map((hand) => [hand, { cards: cards.filter((each) => each.hand === hand) }])), unplaced: [] };
}

export function replay(coup) {
  const { steps } = coup;
  const [cloth, lens] = [layout(), h("figure.lens")];
  let at = 0;
  const items = steps.map((step, index) => button([h("time", clock(step.time)), h("span", stepText(step), h("small", provenance(step)))], () => go(index), { className: step.camera_failed ? "repeats failed" : "repeats" }));
  const [back, on] = [button(t("← Earlier"), () => go(at - 1), { className: "repeats" }), button(t("Later →"), () => go(at + 1), { className: "repeats" })];
  const video = coup.clip && clipPlayer(coup, show);
  const list = h("ol.steps", items.map((item) => h("li", item)));

  function go(index) {
    show(index);
    video?.seek(at);
  }

  function show(index) {
    at = Math.max(0, Math.min(steps.length - 1, index));
    items.forEach((item, each) => (item.ariaCurrent = each === at ? "step" : null));
    list.scrollTop = items[at].parentNode.offsetTop - list.clientHeight / 2;
    cloth.show(clothAfter(steps.slice(0, at + 1)), steps[at].card_id);
    fill(lens, steps[at].picture === "kept" ? pictureOf(coup, at) : h("figcaption", NO_PICTURE[steps[at].picture]));
  }

  if (steps.length) go(Math.max(0, steps.findIndex((step) => step.card)));
  const element = h(video ? "section.replay.filmed" : "section.replay", { ariaLabel: t("Step by step") }, video?.element, cloth.element, lens, list, h("div.row", back, on));
  return { element, close: () => video?.close(), move: (by) => steps.length && go(at + by) };
}
