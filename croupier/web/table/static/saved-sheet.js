// Saves the incident sheet as one file that any browser opens with no table: its pictures and its video are inside it.

import { language, t } from "/common/words.js";
import { videoOf } from "./clip.js";
import { fileAt, savingButton } from "./files.js";

const ON_A_SCREEN = "@media screen { #review-screen { max-width: 190mm; margin: 8mm auto; } }";

/**
 * @param {Blob} blob
 * @returns {Promise<string>}
 */
function dataAddress(blob) {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.readAsDataURL(blob);
  });
}

/** The page's styles as they are on paper. */
function paperStyles() {
  const rules = [...document.styleSheets].flatMap((sheet) => [...sheet.cssRules]);
  const onPaper = rules.flatMap((rule) => {
    if (!(rule instanceof CSSMediaRule)) return [rule];
    return rule.media.mediaText === "print" ? [...rule.cssRules] : [];
  });
  return [...onPaper.map((rule) => rule.cssText), ON_A_SCREEN].join("\n");
}

/**
 * @param {import("./clip.js").Coup} coup
 * @param {HTMLElement} paper
 */
async function file(coup, paper) {
  // The copy is made in a document of its own, in which nothing loads or plays.
  const saved = document.implementation.createHTMLDocument(`${t("Incident sheet")} · ${t("Coup {coup}", coup)}`);
  const copy = saved.importNode(paper, true);
  for (const image of copy.querySelectorAll("img")) {
    image.src = await dataAddress(await fileAt(String(image.dataset.path)));
  }
  if (coup.clip && !coup.clip.sealed) {
    const src = await dataAddress(await videoOf(coup));
    copy.append(Object.assign(saved.createElement("video"), { controls: true, src }));
  }
  saved.body.id = "review-screen";
  saved.body.append(copy);
  const head = `<meta charset="utf-8">${saved.head.innerHTML}<style>${paperStyles()}</style>`;
  return new Blob([`<!doctype html><html lang="${language}">${head}${saved.body.outerHTML}`], { type: "text/html" });
}

/**
 * @param {import("./clip.js").Coup} coup
 * @param {HTMLElement} paper The sheet as it is printed.
 */
export function sheetSaver(coup, paper) {
  const label = coup.clip && !coup.clip.sealed ? t("Save the sheet and video") : t("Save the sheet");
  return savingButton(label, `incident-${coup.coup}.html`, () => file(coup, paper));
}
