// What brings in a camera that has no cable: a QR code for a phone, and a line to type for a sabot.

import { h } from "/common/elements.js";
import { t } from "/common/words.js";

/**
 * @param {string} view
 * @param {{addresses: string[], code: string | null, picture: string} | null} invited Null once a sabot is paired.
 * @param {() => void} onclick Shuts out the camera that has come so far.
 */
export function invitation(view, invited, onclick) {
  const label = view === "sabot" ? t("Pair another sabot") : t("Shut out earlier phones");
  const another = h("button", { type: "button", onclick }, label);
  if (!invited) return view === "sabot" && another;
  const [first, ...others] = invited.addresses;
  const alternatives = others.length > 0 && [
    h("p.dim", t("This machine's other addresses:")),
    others.map((address) => h("code", address)),
  ];
  if (invited.code) {
    const line = `croupier sabot 0 --table ${first} --code ${invited.code}`;
    return h("div.invitation", h("div", h("p", t("On the sabot's computer, run:")), h("code", line), alternatives));
  }
  return h(
    "figure.invitation",
    h("img", { src: invited.picture, alt: t("QR code") }),
    h(
      "figcaption",
      h(
        "p",
        t(
          "Scan this with a phone on the same Wi-Fi. Its browser warns that it does not know the table's certificate: go on to the page, and press Start.",
        ),
      ),
      h("code", first),
      alternatives,
      another,
    ),
  );
}
