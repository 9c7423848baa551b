// The page's one guard against a double press, by finger, mouse or key. A press is ignored only if
// it repeats the same gesture within half a second, the control under it has changed, and that
// control is not the only legal move.

import { $$, LEGAL } from "./pieces.js";

const GUARD_MS = 500;
const SAME_SPOT_PX = 20;

let last = { time: -Infinity };
let key; // The last key that went down.

/** Start the guard's time again, when a slow answer to the last press has changed the page. */
export function guardAgain() {
  last.time = performance.now();
}

/** The same spot is anywhere inside the last control, or just outside it beside the last tap. */
function isSameSpot(x, y) {
  const { left, right, top, bottom } = last.box ?? {};
  const isInside = left <= x && x <= right && top <= y && y <= bottom;
  return isInside || Math.hypot(x - last.x, y - last.y) <= SAME_SPOT_PX;
}

function isOnlyMove(control) {
  const moves = $$(`${LEGAL}, #retract`);
  return moves.length === 1 && moves[0] === control;
}

addEventListener(
  "keydown",
  (event) => {
    if (event.key !== key) last = { time: -Infinity }; // As with an arrow between two Enters.
    key = event.key;
  },
  true,
);

// Enter, Space and the shortcuts all make a click, and this sees it before any other listener.
addEventListener(
  "click",
  (event) => {
    const control = event.target.closest("button, a, label, [data-card]");
    if (!control) return;
    const { clientX: x, clientY: y, detail: isByPointer } = event;
    const press = { control, label: control.textContent, time: performance.now() };
    Object.assign(press, isByPointer ? { x, y, box: control.getBoundingClientRect() } : { key });
    const repeats = isByPointer ? isSameSpot(x, y) : key && key === last.key;
    // A control that is drawn again is a new element, so only a label can change in place.
    const isNew = control !== last.control || press.label !== last.label;
    // But a move that was pressed during a wait was not played, so it may be pressed again.
    if (document.body.ariaBusy === "true") press.unplayed = control.dataset.action;
    const hasChanged = isNew && !(last.unplayed && last.unplayed === control.dataset.action);
    if (repeats && hasChanged && press.time - last.time < GUARD_MS && !isOnlyMove(control)) {
      event.preventDefault();
      event.stopImmediatePropagation();
      control.dispatchEvent(new Event("ignored", { bubbles: true }));
    } else if (event.target.type !== "checkbox" || control !== last.control) {
      last = press; // A label passes its click on to its checkbox, which is no second press.
    }
  },
  true,
);
