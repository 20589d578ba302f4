// Before an audition: what it asks, and the terms that the trainee picks.

import { get, post } from "./api.js";
import { isPunto } from "./game.js";
import { setting } from "./home.js";
import { choice, field, form, h, link, NAMES, PACES, panel, t } from "./page.js";

const [USUAL_COUPS, MOST_COUPS] = [8, 30];

export const briefing = () =>
  (isPunto
    ? [
        t(
          "You call the game, and a colleague deals. Close the bets. Once both hands show, call a natural, or each hand's card or stand, and then the points. Take every losing bet, then pay each winner.",
        ),
        t("Nobody prompts you: the table just waits. Your colleague sometimes errs, so stop play when you see it."),
      ]
    : [
        t(
          "You are the croupier. Announce the bank, say who has the hand, cut a bet that exceeds the bank, and close the bets. The Banker then deals. Call each third card or a natural, then the points; take the cognette, and pass the sabot when it must move.",
        ),
        t(
          "Nobody prompts you: the table just waits. Guests sometimes err, so stop play when you see it. The Banker's right is the next seat number.",
        ),
      ]
  ).map((text) => h("p", text));

/** @param {number} coups How many he has been set, if any. */
export async function startingForm(coups) {
  const last = await get("drills/audition");
  /** @param {Record<string, string>} terms */
  async function begin(terms) {
    const { id } = await post("drills/audition", { ...terms, indices: setting("indices") });
    location.hash = `audition/${id}`;
  }
  const value = Math.min(coups || USUAL_COUPS, MOST_COUPS);
  const length = { type: "number", inputMode: "numeric", min: 1, max: MOST_COUPS, required: true, value };
  const guided = h("input", { type: "checkbox", name: "guided", value: "true", checked: !last });
  const terms = form(
    begin,
    h("div.row", field(t("Coups"), "coups", length), choice(t("Pace"), "pace_ms", PACES, setting("pace"))),
    h("label.tick", guided, t("Begin with a guided coup, which is not marked")),
    h("button.primary", t("Begin")),
  );
  const again = last?.stage === "done" ? t("See my last result") : t("Go on with the last one");
  return [panel(null, h("h1", NAMES.audition), briefing(), terms), last && link(again, `audition/${last.id}`)];
}
