// The first two steps: which game the table plays, and the house's rules.

import { fill, h } from "/common/elements.js";
import { t } from "/common/words.js";
import { button, redraw } from "../kit.js";
import { table } from "./drawings.js";
import { attempt } from "./notice.js";
import { now, send } from "./table.js";
import { WAYS } from "./ways.js";

const GAMES = {
  standard: ["Chemin de Fer", t("Guests hold the bank and deal in turn. The first bank goes to the highest bid.")],
  france: [
    t("Chemin de Fer, as in France"),
    t("The first bank is offered seat by seat, and the closing sheet is the French one."),
  ],
  "punto-banco": ["Punto banco", t("The croupier deals, nobody chooses, and guests bet against the house.")],
};
const PLAQUES = ["1", "2", "5", "10", "20", "25", "50", "100", "200", "500", "1000", "2000", "5000", "10000"];

/** @param {[string, string][]} options Each a value and its words. */
const select = (options) =>
  /** @type {HTMLSelectElement} */ (
    h(
      "select",
      options.map(([value, words]) => h("option", { value }, words)),
    )
  );

/** @type {(least: number, most: number) => HTMLSelectElement} */
const numbers = (least, most) =>
  select(Array.from({ length: most - least + 1 }, (_, at) => [`${least + at}`, `${least + at}`]));

/** @returns {import("../setup.js").Step} */
export function gameStep() {
  const [picture, games] = [h("div"), h("div.cases")];
  const language = select(Object.entries(now.house.languages));
  /**
   * A page takes its words as it loads, and they follow the table's game and language.
   * @param {object} choice
   */
  function choose(choice) {
    async function job() {
      const reply = await send("house", choice);
      if (!reply.unsaved) location.reload();
      return reply;
    }
    return attempt(job, [WAYS.endShoe]);
  }
  language.onchange = () => choose({ language: language.value });
  language.value = now.house.language;

  function draw() {
    const { base, has_bank, rules } = now.house;
    redraw(picture, [has_bank, rules.seats], () => table(Number(rules.seats), has_bank));
    redraw(games, base, () =>
      Object.entries(GAMES).map(([each, [name, about]]) =>
        button([h("b", name), h("small", about)], () => each === base || choose({ base: each }), {
          ariaPressed: each === base,
        }),
      ),
    );
  }

  const body = [games, h("label", t("The table speaks"), language)];
  return { id: "game", name: t("Game"), title: t("Which game do you play?"), picture, body, draw, isDone: () => false };
}

/** @returns {import("../setup.js").Step} */
export function rulesStep() {
  const amount = (placeholder = t("None")) =>
    /** @type {HTMLInputElement} */ (
      h("input", { inputMode: "decimal", autocomplete: "off", maxLength: 20, placeholder })
    );
  const dealing = select([
    ["squeezed", t("Face down, for guests to turn")],
    ["face-up", t("Face up")],
  ]);
  /** @type {[string, string, HTMLInputElement | HTMLSelectElement, boolean?][]} The last is for one game alone: whether it has a bank. */
  const fields = [
    ["seats", t("Seats"), numbers(2, 14)],
    ["decks", t("Decks in the shoe"), numbers(1, 8)],
    ["commission", t("Commission, in per cent"), amount("")],
    ["dealing", t("The first cards are dealt"), dealing, false],
    ["minimum_bet", t("Least bet"), amount()],
    ["minimum_bank", t("Least bank"), amount(), true],
    ["maximum_bank", t("Greatest bank"), amount(), true],
    ["override_limit", t("A correction needs the supervisor above"), amount(), true],
  ];
  const labels = fields.map(([, words, field]) => h("label", words, field));
  const [picture, plaques] = [h("div"), h("div.plaque-choice", { role: "group", ariaLabel: t("Your plaques") })];
  /** The rules that the fields were last filled from. */
  let shown = now.house.rules;

  const chosenPlaques = () => [...plaques.querySelectorAll('[aria-pressed="true"]')].map((each) => each.textContent);
  /** Only what differs from the rules in force. */
  function typed() {
    const all = [...fields.map(([key, , field]) => [key, field.value.trim()]), ["plaques", chosenPlaques()]];
    return Object.fromEntries(all.filter(([key, value]) => String(value) !== String(shown[String(key)])));
  }

  /** @param {string} size */
  function plaque(size) {
    const made = button(size, null, { className: "repeats", ariaPressed: shown.plaques.includes(size) });
    made.onclick = () => {
      made.ariaPressed = String(made.ariaPressed !== "true");
      made.dispatchEvent(new Event("input", { bubbles: true }));
    };
    return made;
  }

  /** @param {Record<string, any>} [kept] What has been typed and is to stay. */
  function reset(kept = {}) {
    shown = now.house.rules;
    for (const [key, , field] of fields) field.value = kept[key] ?? shown[key];
    const sizes = [...new Set([...PLAQUES, ...shown.plaques])].sort((one, other) => Number(one) - Number(other));
    if (!kept.plaques) fill(plaques, sizes.map(plaque));
  }

  function draw() {
    const { has_bank, rules } = now.house;
    if (JSON.stringify(rules) !== JSON.stringify(shown)) reset(typed());
    for (const [at, label] of labels.entries()) label.hidden = fields[at][3] === !has_bank;
    const seats = Number(fields[0][2].value);
    redraw(picture, [has_bank, seats], () => table(seats, has_bank));
  }

  function save() {
    /** @type {import("./notice.js").Way[]} */
    const ways = [
      (again) => "decks" in typed() && WAYS.endShoe(again),
      () => button(t("Undo my changes"), () => attempt(async () => reset())),
    ];
    async function sendAll() {
      const reply = await send("house", { rules: typed() });
      now.house = await send("house", undefined, "GET");
      reset();
      return reply;
    }
    return attempt(sendAll, ways);
  }

  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    save();
  }

  reset();
  const body = h(
    "form",
    { onsubmit },
    h("div.fields", labels),
    h("p.dim", t("Your plaques")),
    plaques,
    h("button", t("Save")),
  );
  const isUnsaved = () => Object.keys(typed()).length > 0;
  const title = t("What are your house rules?");
  return {
    id: "rules",
    name: t("Rules"),
    title,
    picture,
    body,
    draw,
    isDone: () => false,
    isUnsaved,
    save,
    discard: () => reset(),
  };
}
