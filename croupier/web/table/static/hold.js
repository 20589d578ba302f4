// A press that counts only once it has been held, so that no brush of a finger or a sleeve can make it.

/** Several times as long as a tap, and short enough to make at every natural. console.css fills the button in this time. */
const HOLD_MS = 700;

/**
 * @param {HTMLElement} button It has the class `holding` meanwhile.
 * @param {() => void} onHeld
 */
export function holding(button, onHeld) {
  let timer = 0;
  const cancel = () => {
    clearTimeout(timer);
    button.classList.remove("holding");
  };
  function begin() {
    cancel();
    button.classList.add("holding");
    timer = setTimeout(() => {
      cancel();
      onHeld();
    }, HOLD_MS);
  }
  for (const type of ["pointerup", "pointercancel", "keyup", "blur"]) addEventListener(type, cancel, { capture: true });
  button.addEventListener("pointerleave", cancel);
  // A long touch would otherwise bring up the browser's menu.
  button.addEventListener("contextmenu", (event) => event.preventDefault());
  return { begin, cancel };
}
