// Which names are open to rejoining, and until when. An open name gives its record to the next phone that takes it.

import { locale } from "/common/words.js";
import { request } from "./api.js";
import { button, h, t } from "./page.js";

/**
 * @param {{name: string, released_until: number | null}[]} trainees
 * @param {() => void} refresh
 */
export function openNames(trainees, refresh) {
  const open = trainees.filter((it) => it.released_until);
  if (!open.length) return null;
  const until = new Date(Math.max(...open.map((it) => Number(it.released_until))));
  const time = until.toLocaleTimeString(locale, { timeStyle: "short" });
  const names = open.map((it) => it.name).join(", ");
  return h(
    "section.panel.asking.screen",
    { role: "status" },
    h("p", t("Open to rejoining until {time}: {names}", { time, names })),
    button(t("Close every name now"), () => request("DELETE", "class/release").then(refresh)),
  );
}
