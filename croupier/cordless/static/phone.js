// Makes this device the table's camera. It posts one frame at a time, so a weak signal gives fewer and never late ones.

import { pause, randomId } from "/common/client.js";
import { fill, h } from "/common/elements.js";
import { language, loadWords, sentence, t } from "/common/words.js";

const FRAME_MS = 100;
const PATIENCE_MS = 3000;
const RETRY_MS = 500;
const QUALITY = 0.85;
const WANTED = { facingMode: "environment", width: 1920, height: 1080, frameRate: 15 };

await loadWords(navigator.language);
const address = `/frames?${new URLSearchParams({ sender: randomId(), language })}`;
const video = /** @type {HTMLVideoElement} */ (h("video", { muted: true, playsInline: true }));
const canvas = document.createElement("canvas");
const state = h("p", { role: "status" }, t("Prop this device up over the cloth, on its side, and plug it in."));
const sleepy = h("p.bad");
const button = h("button", { type: "button", onclick: start }, t("Start"));
/** @type {MediaStreamTrack | undefined} */
let track;
/** @type {number | undefined} The screen's angle when the picture was first on its side. */
let heldAngle;

/** @param {string} text */
const tell = (text, isBad = true) => Object.assign(state, { textContent: text, className: isBad ? "bad" : "" });

/** The lock ends whenever the page is hidden, and iOS grants it again only after a touch. */
async function stayAwake() {
  try {
    await navigator.wakeLock.request("screen");
    sleepy.textContent = "";
  } catch {
    sleepy.textContent = t(
      "The screen may go to sleep. Touch it once, or turn auto-lock off in the device's settings.",
    );
  }
}

/** A device that lies flat turns its screen at a touch, and its picture with it. That turn is undone. */
function drawHeld() {
  const [width, height, angle] = [video.videoWidth, video.videoHeight, screen.orientation?.angle ?? 0];
  if (width >= height) heldAngle ??= angle;
  const turn = angle - (heldAngle ?? angle);
  Object.assign(canvas, turn % 180 ? { width: height, height: width } : { width, height });
  const context = canvas.getContext("2d");
  context?.setTransform(new DOMMatrix().translate(canvas.width / 2, canvas.height / 2).rotate(turn));
  context?.drawImage(video, -width / 2, -height / 2);
}

/** A call, or another app, can take the camera away, so it is asked for again whenever it has ended. */
async function capture() {
  if (track?.readyState !== "live") {
    const stream = await navigator.mediaDevices.getUserMedia({ video: WANTED });
    [video.srcObject, track] = [stream, stream.getVideoTracks()[0]];
  }
  if (video.paused) await video.play();
  if (track.muted || document.hidden) throw new Error("its last picture must not pass for a live one");
  drawHeld();
  return new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", QUALITY));
}

/** @returns {Promise<string | null>} What is wrong, if anything. */
async function send() {
  const body = await capture().catch(() => null);
  if (!body) return t("There is no picture. Allow this page to use the camera, and close other apps that use it.");
  try {
    const headers = { authorization: `Bearer ${location.hash.slice(1)}` };
    const reply = await fetch(address, { method: "POST", body, headers, signal: AbortSignal.timeout(PATIENCE_MS) });
    return reply.ok || reply.status === 429 ? null : sentence((await reply.json()).detail);
  } catch {
    return t("No connection to the table. Trying again…");
  }
}

async function start() {
  button.remove();
  addEventListener("click", stayAwake);
  document.addEventListener("visibilitychange", stayAwake);
  for (;;) {
    const next = pause(FRAME_MS);
    const problem = await send();
    tell(problem ?? t("The table is watching. Leave this page open."), problem !== null);
    await (problem ? pause(RETRY_MS) : next);
  }
}

fill(document.body, h("main", h("h1", t("Overhead camera")), video, state, sleepy, button));
