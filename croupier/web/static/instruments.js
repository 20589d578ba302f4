// The virtual board's lamps, the camera's picture and the health line.

import { $, element } from "./dom.js";
import { repeat } from "./link.js";

const NAMES = { player: "Player's palette", third: "Third palette", banker: "Banker's palette", cognette: "Cognette" };
let board = null;
let wantsPicture = false;

export function showLamps(lamps) {
  board = lamps;
  $("#lamps").replaceChildren(...Object.entries(lamps?.lamps ?? {}).map(([name, lamp]) => {
    const strip = element("div", { className: "strip", id: `lamp-${name}` });
    strip.style.setProperty("--colour", lamp.colour);
    return element("div", { className: "lamp" }, NAMES[name], element("span", {}, lamp.meaning.replace("_", " ")), strip);
  }));
  beat();
}

function beat() {
  for (const [name, { rhythm }] of Object.entries(board?.lamps ?? {})) {
    $(`#lamp-${name}`).classList.toggle("lit", rhythm[Math.floor(Date.now() / board.beat_ms) % rhythm.length] === "#");
  }
}

async function showHealth(isOpen) {
  const item = (ok, text) => element("li", { className: ok ? "" : "bad" }, text);
  try {
    const { cameras, lights, journal } = await (await fetch("/api/health")).json();
    wantsPicture = isOpen() && cameras.some((camera) => camera.state === "live");
    $("#health").replaceChildren(
      ...cameras.map((camera) => item(camera.state === "live", camera.problem ?? `Camera ${camera.state}`)),
      ...lights.boards.map(({ id, status, detail }) => item(status === "connected", `Lights on ${id}: ${detail}`)),
      item(journal.ok, journal.problem ?? "Journal"),
    );
  } catch {
    wantsPicture = false;
    $("#health").replaceChildren(item(false, "No connection to the table"));
  }
}

async function showPicture() {
  const image = $("#camera img");
  try {
    const reply = wantsPicture && (await fetch("/api/pictures/sabot"));
    $("#camera").hidden = !reply?.ok;
    if (reply?.ok) {
      const old = image.src;
      image.src = URL.createObjectURL(await reply.blob());
      URL.revokeObjectURL(old);
    }
  } catch {
    $("#camera").hidden = true;
  }
}

export function startInstruments(isOpen) {
  setInterval(beat, 50);
  repeat(() => showHealth(isOpen), 1000);
  repeat(showPicture, 100);
}
