// Makes this device the table's camera. It posts one frame at a time, so a weak signal gives fewer and never late ones.

import { pause, randomId } from "/common/client.js";
import { fill, h } from "/common/elements.js";
import { language, loadWords, sentence, t } from "/common/words.js";

const FRAME_MS = 100;
const PATIENCE_MS = 3000;
const RETRY_MS = 500;
/** A sensor never gives the same picture twice. One that has stood for this long is not the camera's. */
const DEAD_MS = 2000;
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
/** The last picture's size in bytes, when that last changed, and when the camera was last asked for. */
const pulse = { size: 0, changedAt: 0, askedAt: 0 };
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
  // iOS 15 has only the older name.
  const angle = screen.orientation?.angle ?? window.orientation ?? 0;
  const [width, height] = [video.videoWidth, video.videoHeight];
  if (width >= height) heldAngle ??= angle;
  const turn = angle - (heldAngle ?? angle);
  Object.assign(canvas, turn % 180 ? { width: height, height: width } : { width, height });
  const context = canvas.getContext("2d");
  context?.setTransform(new DOMMatrix().translate(canvas.width / 2, canvas.height / 2).rotate(turn));
  context?.drawImage(video, -width / 2, -height / 2);
}

/** A call, or another app, can take the camera away. iOS may then give back a track that is live and shows nothing new. */
async function keepCamera() {
  const isDead = performance.now() - Math.max(pulse.changedAt, pulse.askedAt) > DEAD_MS;
  if (track?.readyState !== "live" || isDead) {
    track?.stop();
    const stream = await navigator.mediaDevices.getUserMedia({ video: WANTED });
    [video.srcObject, track, pulse.askedAt] = [stream, stream.getVideoTracks()[0], performance.now()];
  }
  // It is not waited for, since on a dead track it never starts.
  if (video.paused) video.play().catch(() => {});
}

/** @returns {Promise<Blob | null>} Nothing if the picture could only be an old one. */
async function capture() {
  if (document.hidden) return null;
  await keepCamera();
  if (track?.muted) return null;
  drawHeld();
  const picture = await new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", QUALITY));
  if (picture && picture.size !== pulse.size)
    Object.assign(pulse, { size: picture.size, changedAt: performance.now() });
  return picture;
}

/** @returns {Promise<string | null>} What is wrong, if anything. */
async function send() {
  const body = await capture().catch(() => null);
  const noPicture = t("There is no picture. Allow this page to use the camera, and close other apps that use it.");
  if (!body) return noPicture;
  const [giveUp, isStill] = [new AbortController(), performance.now() - pulse.changedAt > DEAD_MS];
  const timer = setTimeout(() => giveUp.abort(), PATIENCE_MS);
  try {
    const headers = { authorization: `Bearer ${location.hash.slice(1)}` };
    const reply = await fetch(address, { method: "POST", body, headers, signal: giveUp.signal });
    if (!reply.ok && reply.status !== 429) return sentence((await reply.json()).detail);
    return isStill ? noPicture : null;
  } catch {
    return t("No connection to the table. Trying again…");
  } finally {
    clearTimeout(timer);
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
