// Cameras, lights and journal in a few words each. A tap gives the cause and the next step.

import { detailed } from "/common/words.js";
import { bearings } from "./bearings.js";
import { dialog, menu } from "./frame.js";
import { NAMES, button, fill, h, redraw, t } from "./kit.js";
import { api, repeat } from "./link.js";
import { boardProblem, cameraProblem } from "./troubles.js";

const SHORT = { sabot: t("Sabot"), overhead: t("Overhead") };
const STATES = { live: t("live"), starting: t("starting"), absent: t("lost"), frozen: t("frozen"), covered: t("covered"), slow: t("slow"), ended: t("ended") };

const journalProblem = ({ problem, state }) => detailed(problem, state === "damaged"
  ? t("The journal is damaged. Play goes on, but check the coup and the bank. Tell the supervisor, who will run croupier journal verify.")
  : t("No more entries are being stored. Tell the supervisor: the disk is full or has failed."));

const cameraState = ({ state }) => STATES[state] ?? state;

function items({ cameras, lights, journal, setup }) {
  const boards = lights.boards.filter((board) => board.status !== "connected");
  const lamps = t("Lights");
  return [
    setup && ["bad", t("Set-up: not recording"), t("The set-up page is open, so the cameras' cards are not kept. Enter a new shoe to begin play.")],
    ...cameras.map((camera) => (camera.state === "live"
      ? ["good", camera.id === "cordless" ? t("Sabot linked") : SHORT[camera.view], `${NAMES[camera.view]} (${camera.id}), ${cameraState(camera)}`]
      : ["bad", `${SHORT[camera.view]} ${cameraState(camera)}`, cameraProblem(camera) ?? NAMES[camera.view]])),
    cameras.some((camera) => camera.sees_nothing) && ["bad", t("Overhead sees no cards"),
      t("The camera is live but makes out no cards. Enter them by hand, and check its picture and zones on the set-up page.")],
    ...cameras.flatMap(bearings),
    ...cameras.filter(({ warnings }) => warnings.length).map(({ view, warnings }) => ["bad", t("{camera}: check", { camera: SHORT[view] }),
      detailed(warnings.join(". "), t("The camera refused a setting or is losing frames. The terminal says which."))]),
    journal.held > 0 && ["bad", t("Presses held: {count}", { count: journal.held }),
      t("They are stored, and are taken in order when the sabot's cards arrive. To stop waiting, enter the next card by hand.")],
    !cameras.length && ["idle", t("No camera"), t("Cards are entered by hand.")],
    boards.length
      ? ["bad", t("Lights lost"), boards.map(boardProblem).join(" ")]
      : lights.boards.length ? ["good", lamps, lights.boards.map(({ id }) => id).join(", ")]
        : ["idle", t("No lights"), t("No board is named in the settings.")],
    lights.may_have_missed_presses && ["bad", t("Check your presses"),
      t("The board is back. If it lost its power, it missed any press that you made meanwhile. Press again whatever the console still waits for.")],
    journal.ok
      ? ["good", t("Journal"), t("Every entry is on the disk.")]
      : ["bad", t("Journal fault"), journalProblem(journal)],
    journal.backup && ["bad", t("Backup fault"), detailed(journal.backup, t("The last backup failed. Tell the supervisor, who will run croupier journal backup."))],
  ].filter(Boolean);
}

/** `onHealth` gets each reply, or null when there is none. */
export function health(session, onHealth) {
  let shown = [];
  const explain = () => fill(dialog(t("Health")).body, shown.map(([mood, name, detail]) => h("div", h(`span.pill.${mood}`, name), h("p", detail))));
  const [pills, settings] = [button("", explain, { id: "health" }), button(h("span.pill.bad", t("Settings")), () => menu(session), { hidden: true })];
  repeat(async () => {
    const now = await api("health").catch(() => null);
    shown = now ? items(now) : [["bad", t("No connection"), t("The table does not answer.")]];
    redraw(pills, shown, () => shown.map(([mood, name]) => h(`span.pill.${mood}`, name)));
    onHealth(now);
  }, 500);
  const guide = h("a.button.first-start", { href: "/setup", hidden: true }, t("Set up this table"));
  repeat(() => api("about").then((about) => ([settings.hidden, guide.hidden] = [!about.problems.length, !about.is_new]), () => {}), 10_000);
  return [pills, settings, guide];
}
