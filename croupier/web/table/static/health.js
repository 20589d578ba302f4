// Cameras, lights and journal in a few words each. A tap gives the cause and the next step.

import { dialog, menu } from "./frame.js";
import { NAMES, button, fill, h, redraw, t } from "./kit.js";
import { api, repeat } from "./link.js";

const SHORT = { sabot: "Sabot", overhead: t("Overhead", "Dessus") };
const CAMERA = {
  live: [t("live", "en direct"), ""],
  starting: [t("starting", "démarre"), ""],
  absent: [t("lost", "perdue"), "Vérifiez son câble, son adresse et son alimentation."],
  frozen: [t("frozen", "figée"), "L'image s'est arrêtée. Vérifiez la caméra."],
  covered: [t("covered", "masquée"), "L'image est noire. Dégagez l'objectif, ou éclairez."],
  slow: [t("slow", "lente"), "Trop peu d'images par seconde. Éclairez, ou baissez la résolution."],
  ended: [t("ended", "terminée"), "L'enregistrement est fini."],
};

const BOARD_IN_FRENCH = {
  waiting: "Aucun boîtier ne répond encore. Un boîtier neuf doit d'abord recevoir son programme.",
  absent: "Le boîtier est introuvable. Branchez-le, ou vérifiez son port dans les réglages.",
  lost: "La liaison est perdue. Vérifiez le câble et l'alimentation du boîtier.",
  wrong_version: "Le programme du boîtier est d'une autre version. Lancez croupier lights flash.",
};

const boardProblem = ({ id, status, detail }) => t(`${id}: ${detail}`, `${id} : ${BOARD_IN_FRENCH[status]}`);
const journalProblem = ({ problem, state }) => t(problem, state === "damaged"
  ? "Le journal a été altéré. Le jeu continue. Prévenez le chef de partie, qui lancera croupier journal verify."
  : "Plus aucune saisie n'est enregistrée. Prévenez le chef de partie : le disque est plein ou en panne.");

export const cameraState = ({ state }) => CAMERA[state]?.[0] ?? state;
export const cameraProblem = ({ id, state, problem }) =>
  problem && t(problem, `${id} : ${CAMERA[state]?.[1] ?? problem} En attendant, saisissez les cartes à la main.`);

function items({ cameras, lights, journal }) {
  const boards = lights.boards.filter((board) => board.status !== "connected");
  const lamps = t("Lights", "Lampes");
  return [
    ...cameras.map((camera) => (camera.state === "live"
      ? ["good", SHORT[camera.view], `${NAMES[camera.view]} (${camera.id}), ${cameraState(camera)}`]
      : ["bad", `${SHORT[camera.view]} ${cameraState(camera)}`, cameraProblem(camera) ?? NAMES[camera.view]])),
    !cameras.length && ["idle", t("No camera", "Sans caméra"), t("Cards are entered by hand.", "Les cartes se saisissent à la main.")],
    boards.length
      ? ["bad", t("Lights lost", "Lampes perdues"), boards.map(boardProblem).join(" ")]
      : lights.boards.length ? ["good", lamps, lights.boards.map(({ id }) => id).join(", ")]
        : ["idle", t("No lights", "Sans lampes"), t("No board is named in the settings.", "Les réglages ne nomment aucun boîtier.")],
    journal.ok
      ? ["good", "Journal", t("Every entry is on the disk.", "Chaque saisie est sur le disque.")]
      : ["bad", t("Journal fault", "Journal en panne"), journalProblem(journal)],
  ].filter(Boolean);
}

/** `onHealth` gets each reply, or null when there is none. */
export function health(session, onHealth) {
  let shown = [];
  const explain = () => fill(dialog(t("Health", "État")).body, shown.map(([mood, name, detail]) => h("div", h(`span.pill.${mood}`, name), h("p", detail))));
  const [pills, settings] = [button("", explain, { id: "health" }), button(h("span.pill.bad", t("Settings", "Réglages")), () => menu(session), { hidden: true })];
  repeat(async () => {
    const now = await api("health").catch(() => null);
    shown = now ? items(now) : [["bad", t("No connection", "Pas de liaison"), t("The table does not answer.", "La table ne répond pas.")]];
    redraw(pills, shown, () => shown.map(([mood, name]) => h(`span.pill.${mood}`, name)));
    onHealth(now);
  }, 500);
  repeat(() => api("about").then((about) => (settings.hidden = !about.problems.length), () => {}), 10_000);
  return [pills, settings];
}
