// What is wrong with a camera or a lamp, and what to do about it.

import { detailed, t } from "/common/words.js";

/** @type {Record<string, string>} */
const CAMERA = {
  absent: t("Check its cable, its address and its power."),
  frozen: t("The picture has stopped. Check the camera."),
  covered: t("The picture is black. Uncover the lens, or add light."),
  slow: t("Too few frames a second. Add light, or lower the resolution."),
  ended: t("The recording has ended."),
};
const NO_PICTURES = t("It sends no pictures. Wake it, open its camera's page, and check its Wi-Fi and its battery.");
/** @type {Record<string, string>} */
const PHONE = {
  ...CAMERA,
  absent: NO_PICTURES,
  frozen: NO_PICTURES,
  slow: t("Too few frames a second. Add light, bring the Wi-Fi nearer, or let it cool."),
};

/** @type {Record<string, string>} */
const BOARD = {
  waiting: t("No board answers yet. A new board needs its firmware first."),
  absent: t("The board is not found. Plug it in, or check its port in the settings."),
  lost: t("The link is lost. Check the board's cable and power."),
  wrong_version: t("The board's firmware is of another version. Run croupier lights flash."),
};
const PALETTE = t("It is not lit. Check its power, its Wi-Fi and its address. The terminal says more.");

/** @param {{id: string, state: string, problem: string | null}} camera */
export function cameraProblem({ id, state, problem }) {
  const [camera, advice] = id === "phone" ? [t("Phone"), PHONE[state]] : [id, CAMERA[state]];
  const summary = t("{camera}: {advice} Meanwhile, enter the cards by hand.", { camera, advice: advice ?? problem });
  return problem && detailed(problem, summary);
}

/** @param {{id: string, status: string, detail: string}} board */
export function boardProblem({ id, status, detail }) {
  const summary = id.startsWith("wled://") ? PALETTE : BOARD[status];
  return t("{subject}: {remark}", { subject: id, remark: detailed(detail, summary) });
}
