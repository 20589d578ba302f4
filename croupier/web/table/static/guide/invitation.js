// What brings in a camera that has no cable: a QR code for a phone, and a line to type for a sabot.

import { h } from "/common/elements.js";
import { t } from "/common/words.js";

/**
 * @param {string} view
 * @param {{addresses: string[], code: string | null, picture: string} | null} invited Null once a sabot is paired.
 * @param {boolean} isIn Whether it is sending now.
 * @param {() => void} onclick Shuts out the camera that has come so far.
 */
export function invitation(view, invited, isIn, onclick) {
  const label = view === "sabot" ? t("Pair another sabot") : t("Shut out earlier phones");
  const another = h("button", { type: "button", onclick }, label);
  if (!invited) return view === "sabot" && another;
  const [first, ...others] = invited.addresses;
  const codes = (/** @type {string[]} */ addresses) => addresses.map((address) => h("code", address));
  if (invited.code) {
    const line = `croupier sabot 0 --table ${first} --code ${invited.code}`;
    const alternatives = others.length > 0 && [h("p.dim", t("This machine's other addresses:")), codes(others)];
    return h("div.how", h("p", t("On the sabot's computer, run:")), h("code", line), alternatives);
  }
  const lines = [
    t("Scan this with a phone on the same Wi-Fi."),
    t("Its browser warns that the page is not private. Choose to go on."),
    t("Press Start, and allow the camera."),
  ];
  const help = h(
    "details",
    h("summary", t("The page does not open")),
    h("p", t("If this computer asks whether Python may take connections, allow it. Or type one of these:")),
    codes(invited.addresses),
  );
  const steps = h(
    "ol",
    lines.map((line) => h("li", line)),
  );
  const figure = h(
    "figure.invitation",
    h("img", { src: invited.picture, alt: t("QR code") }),
    h("figcaption", steps, help),
  );
  return isIn ? h("details", h("summary", t("Use another phone")), another, figure) : figure;
}
