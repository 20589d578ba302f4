// The Player's and the Banker's zones, dragged over the overhead picture. Boxes are [left, top, right, bottom].

import { HANDS, NAMES, h, t } from "./kit.js";

const LEAST = 0.06;
const KEY_STEP = 0.01;
const CORNERS = { nw: [0, 1], ne: [2, 1], sw: [0, 3], se: [2, 3] };
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const clamp = (value, low, high) => Math.min(high, Math.max(low, value));
const overlap = (one, other) => [0, 1].every((at) => Math.max(one[at], other[at]) < Math.min(one[at + 2], other[at + 2]));

/** With no corner the whole box moves. */
function dragged(box, corner, by) {
  const moved = box.map((edge, at) => {
    const [axis, isFar] = [at % 2, at > 1];
    if (!corner) return edge + clamp(by[axis], -box[axis], 1 - box[axis + 2]);
    return corner.includes(at) ? clamp(edge + by[axis], isFar ? box[axis] + LEAST : 0, isFar ? 1 : box[axis + 2] - LEAST) : edge;
  });
  return moved.map((edge) => Math.round(edge * 1000) / 1000);
}

export function zones(onDrop) {
  let now = null;
  const element = h("div.zones");

  function place() {
    HANDS.forEach((hand, at) => {
      const [left, top, right, bottom] = now[hand].map((share) => share * 100);
      Object.assign(element.children[at].style, { left: `${left}%`, top: `${top}%`, width: `${right - left}%`, height: `${bottom - top}%` });
    });
  }

  function move(hand, box) {
    if (!overlap(box, now[HANDS.find((other) => other !== hand)])) now = { ...now, [hand]: box };
    place();
  }

  function grab(hand, start) {
    const [box, corner, frame] = [now[hand], CORNERS[start.target.classList[0]], element.getBoundingClientRect()];
    const zone = start.currentTarget;
    zone.setPointerCapture(start.pointerId);
    zone.onpointermove = ({ clientX, clientY }) => move(hand, dragged(box, corner, [(clientX - start.clientX) / frame.width, (clientY - start.clientY) / frame.height]));
    zone.onlostpointercapture = () => {
      zone.onpointermove = null;
      onDrop(now);
    };
  }

  function nudge(hand, event) {
    if (!ARROWS[event.key]) return;
    event.preventDefault();
    move(hand, dragged(now[hand], event.shiftKey ? CORNERS.se : null, ARROWS[event.key].map((way) => way * KEY_STEP)));
  }

  element.append(...HANDS.map((hand) => h(`div.zone.${hand}`, {
    tabIndex: 0, role: "application", onpointerdown: (event) => grab(hand, event),
    ariaLabel: t("{hand} zone. Arrows move it; with Shift they size it.", { hand: NAMES[hand] }),
    onkeydown: (event) => nudge(hand, event), onkeyup: (event) => ARROWS[event.key] && onDrop(now),
  }, h("span", NAMES[hand]), Object.keys(CORNERS).map((corner) => h(`i.${corner}`)))));

  function show(saved) {
    now = saved;
    place();
  }
  return { element, show, swap: () => onDrop({ player: now.banker, banker: now.player }) };
}
