// A double tap counts once, whatever has come to lie under the finger in between.

/** The two taps of a double tap are at most this far apart. It is also about the time that it takes to see a change. */
const DOUBLE_MS = 400;
/** A finger that taps twice lands within this distance. Buttons' middles are further apart. */
const SAME_SPOT_PX = 24;

/** The last tap that counted. Its `until` is infinite while what it asked for is on its way. */
let last = { x: 0, y: 0, control: /** @type {Element | null} */ (null), until: 0 };
let isInTap = false;

/**
 * For a request that a tap has begun. Another tap there is dropped until the answer has been on the screen a moment.
 * @param {Promise<unknown>} request
 */
export function busyUntil(request) {
  if (!isInTap) return;
  const tap = last;
  const done = () => {
    tap.until = performance.now() + DOUBLE_MS;
    tap.control?.removeAttribute("aria-busy");
  };
  tap.until = Infinity;
  tap.control?.setAttribute("aria-busy", "true");
  request.then(done, done);
}

/** @param {MouseEvent} event */
function onClick(event) {
  const target = /** @type {Element} */ (event.target);
  if (!event.isTrusted || target.closest("input, select, label")) return;
  const control = target.closest("button, a");
  const isSameControl = control !== null && control === last.control;
  // A click with no count comes from a key, and has no spot.
  const isSameSpot = event.detail > 0 && Math.hypot(event.clientX - last.x, event.clientY - last.y) < SAME_SPOT_PX;
  // Digits and plaques are meant to be tapped twice, and only change a sum that is on show.
  const mayRepeat = last.control?.matches(".repeats") && control?.matches(".repeats");
  if (event.timeStamp < last.until && (isSameControl || isSameSpot) && !mayRepeat) {
    event.preventDefault();
    event.stopImmediatePropagation();
    return;
  }
  last = { x: event.clientX, y: event.clientY, control, until: event.timeStamp + DOUBLE_MS };
  isInTap = true;
  setTimeout(() => {
    isInTap = false;
  });
}

/** Call it once on a page. A button of the class `repeats` may be tapped as fast as one likes. */
export const guardTaps = () => addEventListener("click", onClick, { capture: true });
