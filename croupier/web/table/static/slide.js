// A plaque slid on to a seat, as the palette would carry it: the amount and the seat in one touch.

import { h } from "/common/elements.js";

/** A tap wanders less than this. */
const SLID_PX = 12;

/** @param {PointerEvent} event */
const seatAt = (event) => document.elementFromPoint(event.clientX, event.clientY)?.closest(".seat");

/**
 * Follows a finger from the moment it lands on a plaque. Lifted anywhere but on a seat, it does nothing.
 * @param {PointerEvent} start
 * @param {(seat: number) => void} onSeat
 */
export function slide(start, onSeat) {
  const ghost = h("div.ghost", { ariaHidden: true }, /** @type {Element} */ (start.currentTarget).textContent);
  const over = new AbortController();

  /** @param {PointerEvent} event */
  function follow(event) {
    if (event.pointerId !== start.pointerId) return;
    const seat = seatAt(event);
    if (event.type !== "pointermove") {
      ghost.remove();
      over.abort();
      if (seat && event.type === "pointerup") onSeat(Number(seat.getAttribute("value")));
    } else if (Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY) > SLID_PX) {
      Object.assign(ghost.style, { left: `${event.clientX}px`, top: `${event.clientY}px` });
      ghost.dataset.seat = seat?.getAttribute("aria-label") ?? "";
      document.body.append(ghost);
    }
  }

  // Otherwise Chrome takes a quick slide for a fling, and spends the next tap on stopping it.
  const keep = (/** @type {Event} */ event) => ghost.isConnected && event.preventDefault();
  start.currentTarget?.addEventListener("touchmove", keep, { passive: false, signal: over.signal });
  for (const type of /** @type {const} */ (["pointermove", "pointerup", "pointercancel"])) {
    addEventListener(type, follow, { signal: over.signal });
  }
}
