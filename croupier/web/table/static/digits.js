// The top row of keys as figures. On a French keyboard it gives & é " ' ( and so on, unless Shift is held.

const FOR_FIGURES = "[inputmode=none], [inputmode=numeric], [inputmode=decimal], [type=number]";

/** @param {KeyboardEvent} event */
const digitOf = ({ code, shiftKey, ctrlKey, metaKey, altKey }) =>
  !(shiftKey || ctrlKey || metaKey || altKey) && /^Digit\d$/.test(code) ? code.slice(-1) : null;

/**
 * What a key stands for, in lower case.
 * @param {KeyboardEvent} event
 */
export const keyName = (event) => digitOf(event) ?? event.key.toLowerCase();

/** Makes the top row type figures in every field that takes nothing else. Call it once on a page. */
export function typeDigits() {
  addEventListener("keydown", (event) => {
    const [digit, field] = [digitOf(event), document.activeElement];
    if (!digit || digit === event.key || !field?.matches(FOR_FIGURES)) return;
    event.preventDefault();
    // It is the one way that also works in a field for a number, and that keeps the field's own undo.
    document.execCommand("insertText", false, digit);
  });
}
