// The Player's and the Banker's zones, dragged over the overhead picture. A zone is a list of corners, each [x, y] in
// shares of the picture. The server refuses zones that overlap, and the page then shows the saved ones again.

import { svg } from "/common/elements.js";
import { HANDS, NAMES, button, fill, h, t } from "./kit.js";

const KEY_STEP = 0.01;
const INSET_PX = 20;
const [FEWEST, MOST] = [3, 24];
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const clamp = (value, low, high) => Math.min(high, Math.max(low, value));
const middle = (corners) => [0, 1].map((axis) => corners.reduce((sum, corner) => sum + corner[axis], 0) / corners.length);
const outline = (className) => svg("svg", { class: className, viewBox: "0 0 1 1", preserveAspectRatio: "none", "aria-hidden": true }, svg("polygon", {}), svg("polygon", { class: "line" }));
const trace = (shape, corners) => shape.querySelectorAll("polygon").forEach((each) => each.setAttribute("points", corners.join(" ")));

/** Moves one corner, or with null all of them, as far as the picture's edges allow. */
function dragged(corners, which, by) {
  const moving = which === null ? corners : [corners[which]];
  const step = by.map((far, axis) => {
    const shares = moving.map((corner) => corner[axis]);
    return clamp(far, -Math.min(...shares), 1 - Math.max(...shares));
  });
  return corners.map((corner) => (moving.includes(corner) ? corner.map((share, axis) => Math.round((share + step[axis]) * 1000) / 1000) : corner));
}

function zone(hand, frame, onDrop) {
  let corners = [];
  const shape = outline("shape");
  const name = h("button.label", { type: "button", ariaLabel: t("{hand} zone. Arrows move it.", { hand: NAMES[hand] }) }, NAMES[hand]);
  const handles = h("div");

  function show(now) {
    const rebuild = now.length !== corners.length;
    corners = now;
    if (rebuild) fill(handles, corners.map((_, at) => [corner(at), corners.length < MOST && side(at)]));
    trace(shape, corners);
    put(name, [middle(corners)[0], (Math.min(...corners.map(([, y]) => y)) + middle(corners)[1]) / 2]);
    handles.querySelectorAll(".corner").forEach((each, at) => put(each, corners[at]));
    handles.querySelectorAll(".side").forEach((each, at) => put(each, halfway(at)));
  }

  /** A little inside the zone, so that neither the picture's edge nor the other zone hides it. */
  function put(element, point) {
    const inward = middle(corners).map((share, axis) => share - point[axis]);
    const [left, top] = point.map((share, axis) => `calc(${share * 100}% + ${(INSET_PX * inward[axis]) / (Math.hypot(...inward) || 1)}px)`);
    Object.assign(element.style, { left, top });
  }

  const halfway = (at) => middle([corners[at], corners[(at + 1) % corners.length]]);

  function change(now) {
    show(now);
    onDrop(hand, corners);
  }

  function movable(element, which) {
    element.onpointerdown = (start) => {
      const [before, { width, height }] = [corners, frame.getBoundingClientRect()];
      element.setPointerCapture(start.pointerId);
      element.onpointermove = ({ clientX, clientY }) => show(dragged(before, which, [(clientX - start.clientX) / width, (clientY - start.clientY) / height]));
      element.onlostpointercapture = () => {
        element.onpointermove = null;
        if (corners !== before) onDrop(hand, corners);
      };
    };
    element.addEventListener("keydown", (event) => {
      if (!ARROWS[event.key]) return;
      event.preventDefault();
      show(dragged(corners, which, ARROWS[event.key].map((way) => way * KEY_STEP)));
    });
    element.onkeyup = (event) => ARROWS[event.key] && onDrop(hand, corners);
    return element;
  }

  function corner(at) {
    const remove = () => corners.length > FEWEST && change(corners.filter((_, each) => each !== at));
    return movable(h("button.corner", {
      type: "button", ondblclick: remove, onkeydown: ({ key }) => key === "Delete" && remove(),
      ariaLabel: t("{hand} zone, corner {number}. Arrows move it, and Delete removes it.", { hand: NAMES[hand], number: at + 1 }),
    }), at);
  }

  const side = (at) => h("button.side", {
    type: "button", onclick: () => change([...corners.slice(0, at + 1), halfway(at), ...corners.slice(at + 1)]),
    ariaLabel: t("{hand} zone: add a corner after corner {number}", { hand: NAMES[hand], number: at + 1 }),
  }, "+");

  movable(shape.firstChild, null);
  return { element: h(`div.zone.${hand}`, shape, movable(name, null), handles), show };
}

export function zones(onDrop) {
  let [now, offered] = [null, null];
  const element = h("div.zones");
  const drawn = HANDS.map((hand) => zone(hand, element, (moved, corners) => onDrop({ ...now, [moved]: corners })));
  const proposals = HANDS.map((hand) => outline(`offered ${hand}`));
  const accept = button(t("Use the dashed zones"), () => onDrop(offered), { hidden: true, className: "lit" });
  element.append(...proposals, ...drawn.map((each) => each.element));

  function show(saved) {
    now = saved;
    HANDS.forEach((hand, at) => drawn[at].show(now[hand]));
  }

  /** Zones drawn round the last coup that the camera saw, or null. */
  function offer(zones) {
    offered = zones;
    accept.hidden = !offered || JSON.stringify(offered) === JSON.stringify(now);
    HANDS.forEach((hand, at) => trace(proposals[at], accept.hidden ? [] : offered[hand]));
  }

  const controls = h("div.row",
    accept, button(t("Swap sides"), () => onDrop({ player: now.banker, banker: now.player })));
  return { element, controls, show, offer };
}
