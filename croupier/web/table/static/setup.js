// Set-up: choose each camera, see what the reader sees, lay out the zones. The later steps are in guide.js.

import { bar } from "./frame.js";
import { STEPS, guide } from "./guide.js";
import { cameraProblem, cameraState } from "./health.js";
import { NAMES, button, fill, form, h, redraw, t } from "./kit.js";
import { learning } from "./learn.js";
import { api, keepWatch, repeat } from "./link.js";
import { invitation } from "./invitation.js";
import { reporter } from "./report.js";
import { zones } from "./zones.js";

const CHANGE_MS = 20_000;
const NOTICE_MS = 10_000;
const STALE_MS = 3000;
const PLAYS = {
  open: t("Every card is public as it comes, and the cameras' pictures are shown."),
  discreet: t("Face-down cards stay secret. Use it wherever guests play for money."),
};

const CORDLESS = { sabot: { id: "cordless", name: t("Cordless sabot") }, overhead: { id: "phone", name: t("Phone") } };

const notice = h("p.notice", { role: "status" });
const plays = Object.keys(PLAYS).map((play) => button([h("b", NAMES[play]), h("small", PLAYS[play])], () => choose("play", { play }), { value: play }));
const hands = zones((now) => choose("zones", now));
const panels = { sabot: panel("sabot"), overhead: panel("overhead", hands) };
let fading;
let changes = Promise.resolve();

function draw(choices) {
  for (const each of plays) each.ariaPressed = each.value === choices.play;
  hands.show(choices.polygons);
  for (const [view, { remove, invite }] of Object.entries(panels)) {
    remove.disabled = !choices.sources[view];
    invite(choices.cordless[view]);
  }
}

function tell(text, isBad, stays = isBad) {
  Object.assign(notice, { textContent: text, className: isBad ? "notice bad" : "notice" });
  clearTimeout(fading);
  if (!stays) fading = setTimeout(() => (notice.textContent = ""), NOTICE_MS);
}

/** What does not work yet may soon, and its panel goes on showing its state. */
function tellSaved({ unsaved, trouble }) {
  tell(unsaved ?? (trouble ? t("Saved, but not working yet: {trouble}", { trouble }) : t("Saved.")), unsaved ?? trouble, Boolean(unsaved));
}

function choose(path, body) {
  return (changes = changes.then(async () => {
    tell(t("Checking…"));
    try {
      const choices = await api(`setup/${path}`, { method: "PUT", body, patience: CHANGE_MS });
      draw(choices);
      tellSaved(choices);
    } catch (error) {
      tell(error.message, true);
      await api("setup").then(draw, () => {});
    }
  }));
}

function panel(view, overlay = null) {
  const [image, blank, advice, state] = [h("img", { alt: t("What the reader sees"), hidden: true }), h("figcaption"), h("ul.advice"), h("span")];
  const source = h("input", { name: "source", required: true, autocomplete: "off", spellcheck: false, placeholder: "0   /dev/v4l/by-id/…   rtsp://…" });
  const remove = button(t("Remove"), () => choose(`sources/${view}`, { source: "" }));
  const named = h("div.row");
  const offer = (found) => redraw(named, found, () => [...found, CORDLESS[view]].map(({ id, name }) => button(name, () => use({ source: id }), { title: id })));
  let expiry;

  function use(body) {
    source.value = ""; // It may hold a password.
    choose(`sources/${view}`, body);
  }

  function withhold(why) {
    [image.hidden, blank.hidden, blank.textContent] = [true, false, why];
    image.removeAttribute("src");
    redraw(advice, null, () => []);
  }

  async function look(camera) {
    for (const each of named.children) each.ariaPressed = each.title === camera?.id;
    fill(state, camera && h(`span.pill.${camera.state === "live" ? "good" : "bad"}`, `${camera.id} · ${cameraState(camera)}`));
    if (!camera) return withhold(t("No camera is chosen."));
    try {
      const seen = await api(`setup/pictures/${view}`, { patience: CHANGE_MS });
      [image.src, image.hidden, blank.hidden] = [seen.picture, false, true];
      overlay?.offer(seen.offered);
      redraw(advice, seen.advice, () => (seen.advice.length ? seen.advice.map((line) => h("li.bad", line)) : h("li", view === "sabot" ? t("Centre the window, and focus on a card held in it. The trial judges the rest.") : t("The picture looks good. The trial will tell."))));
      clearTimeout(expiry);
      expiry = setTimeout(withhold, STALE_MS, t("Waiting for a fresh picture…"));
    } catch (error) {
      clearTimeout(expiry);
      withhold((error.status === 404 && cameraProblem(camera)) || error.message);
    }
  }

  const invited = h("div");
  const invite = (cordless) => redraw(invited, cordless ?? null, () => cordless && invitation(view, cordless.id, () => choose(`invitations/${view}`, {})));
  const element = h("section.plaque.viewer", h("div.title", h("h3", NAMES[view]), state), named,
    form(use, h("label", t("Camera number, path or stream"), source), h("button", t("Use")), remove), invited,
    h("figure.lens", image, blank, overlay?.element), advice, overlay && h("h2", { id: "zones" }, STEPS.zones), overlay?.controls);
  return { element, look, withhold, remove, invite, offer };
}

export async function open(session) {
  const later = guide(tell, tellSaved);
  // Saving the kind of play marks the table as set up, even if nothing else was chosen.
  const finish = () => choose("play", { play: plays.find((each) => each.ariaPressed === "true").value }).then(later.finish).then(() => location.assign("/"));
  fill(document.body, bar(session, h("p.context", t("Set-up"))),
    h("main", later.steps, later.record, h("h2.whole", { id: "cameras" }, STEPS.cameras), Object.values(panels).map(({ element }) => element), later.lamps, later.trial, learning(),
      h("section.plaque.step", { id: "play" }, h("h2", STEPS.play), h("div.plays", plays), button(t("Finish, and open the console"), finish)),
      reporter(api), notice));
  keepWatch("supervisor");
  try {
    draw(await api("setup"));
    await later.start();
  } catch (error) {
    return tell(error.message, true);
  }
  repeat(() => api("setup").then(({ cordless }) => Object.entries(panels).forEach(([view, { invite }]) => invite(cordless[view])), () => {}), 2000);
  repeat(() => api("setup/cameras").then((found) => Object.values(panels).forEach(({ offer }) => offer(found)), () => {}), 5000);
  for (const [view, { look, withhold }] of Object.entries(panels)) {
    const refresh = () => api("health").then(({ cameras }) => look(cameras.find((camera) => camera.view === view)), (error) => withhold(error.message));
    repeat(() => document.hidden || refresh(), 600);
  }
}
