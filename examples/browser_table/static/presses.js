// The page's one guard against a double press, by finger, mouse or key. A press is ignored if it
// comes just after another, unless it is on the same control with the same meaning.

const GUARD_MS = 500;

let last = { time: -Infinity };

/** Start the guard's time again, when a slow answer to the last press has changed the page. */
export function guardAgain() {
  last.time = performance.now();
}

// Enter, Space and the shortcuts all make a click, and this sees it before any other listener.
addEventListener(
  "click",
  (event) => {
    const control = event.target.closest("button, a, label, [data-card]");
    if (!control) return;
    // A control that is drawn again is a new element, so only a label can change in place.
    const press = { control, label: control.textContent, time: performance.now() };
    const isSame = control === last.control && press.label === last.label;
    if (isSame || press.time - last.time >= GUARD_MS) {
      last = press;
    } else {
      event.preventDefault();
      event.stopImmediatePropagation();
    }
  },
  true,
);
