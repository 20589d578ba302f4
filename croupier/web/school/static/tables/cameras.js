// How a real table's cameras are, for the instructor. A phone that is to be the camera is invited from here.

import { detailed } from "/common/words.js";
import { h, t } from "../page.js";

/** @type {Record<string, string>} */
const VIEWS = { sabot: t("Sabot"), overhead: t("Overhead") };

/** @param {{address: string, code: string | null, picture: string}} camera */
function wayIn({ address, code, picture }) {
  if (code)
    return h("p", t("On the sabot's computer, run:"), h("br"), `croupier sabot 0 --table ${address} --code ${code}`);
  const how = t(
    "Scan this with a phone on the same Wi-Fi. Its browser warns that it does not know the table's certificate: go on to the page, and press Start.",
  );
  return [h("p", how), h("img.qr.small", { src: picture, alt: t("QR code") })];
}

/** @param {any} camera */
export function described(camera) {
  const line = (/** @type {string} */ mood, /** @type {string} */ remark) =>
    h(`p.${mood}`, t("{subject}: {remark}", { subject: VIEWS[camera.view], remark }));
  if (camera.moving) return line("bad", t("It keeps moving, so cards may be missed. Fix it to something steady."));
  if (camera.zones_in_doubt) return line("bad", t("Its picture has turned or changed shape. Put it back as it was."));
  if (camera.sees_nothing) return line("bad", t("It makes out no cards. Check its picture and the zones."));
  if (camera.state === "live") return line("good", t("live"));
  const trouble = t("It has no good picture. What is planted is still marked.");
  const isConnected = ["slow", "covered"].includes(camera.state);
  if (camera.address && !isConnected) return [line("bad", trouble), wayIn(camera)];
  return [line("bad", trouble), camera.problem && h("p.dim", detailed(camera.problem, ""))];
}
