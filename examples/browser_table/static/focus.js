// The keyboard. Focus goes to the next thing to do, and a group of cards is one stop for Tab.

import { showPane } from "./panes.js";
import { $, $$, LEGAL } from "./pieces.js";
import { isRoll } from "./roll.js";

const isShown = (node) => node.offsetParent;

/** Give the focus to a control, on whichever pane it is. */
export function focusOn(node) {
  showPaneOf(node);
  node.focus({ preventScroll: true });
  node.scrollIntoView({ block: "nearest" });
}

function showPaneOf(node) {
  const pane = node.closest("[data-pane]");
  if (pane) showPane(pane.dataset.pane);
}

/** Go to the next thing to do, if a person is to act. Where there is a choice, the focus goes
 * around it and not into it, so that a second Enter or a stray Space chooses nothing. */
export function goOn(game) {
  const last = game.log.findLast((line) => isRoll(line) && line.seat === game.state.active);
  const sameDice = `[data-action="roll ${last?.dice.length}"]${LEGAL}`;
  const next = $("#winner a") ?? $(sameDice) ?? $$(`#table ${LEGAL}`).find(isShown) ?? $(LEGAL);
  const choice = next?.closest("[data-choice]");
  if (!choice) return next && focusOn(next);
  showPaneOf(choice);
  choice.focus({ preventScroll: true });
  next.closest(".city")?.scrollIntoView({ block: "nearest" });
}

export function setTabStops() {
  for (const node of $$("[data-action]")) node.tabIndex = node.matches(LEGAL) ? 0 : -1;
  for (const group of $$("[data-group]")) setTabStop(group, group.querySelector(LEGAL));
}

function setTabStop(group, stop) {
  for (const node of $$("button", group)) node.tabIndex = node === stop ? 0 : -1;
}

/** Left and right go in reading order, and up and down to the nearest control in another row. */
function neighbor(from, key) {
  const all = $$(`#table button, footer ${LEGAL}, #retract`).filter(isShown);
  const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (step) return all.at((all.indexOf(from) + step) % all.length);

  const here = from.getBoundingClientRect();
  const distance = (node) => {
    const there = node.getBoundingClientRect();
    return Math.abs(there.x - here.x) + 10 * Math.abs(there.y - here.y);
  };
  // A scrolled market lies under what follows it, so the order of the page says what is below.
  if (key === "ArrowUp") all.reverse();
  const ahead = all.slice(all.indexOf(from));
  const rest = ahead.filter((node) => Math.abs(node.getBoundingClientRect().y - here.y) > 8);
  const row = rest.filter((node) => node.parentNode === rest[0].parentNode);
  return row.sort((a, b) => distance(a) - distance(b))[0];
}

$("#game").addEventListener("focusin", ({ target }) => {
  const group = target.closest("[data-group]");
  if (group && target !== group) setTabStop(group, target);
});

/** Return the control that an arrow key leads to. The log keeps up and down for scrolling. */
function destination({ key, target: from }) {
  if (from.matches("[data-action], #retract")) return neighbor(from, key);
  if (from.matches("[data-choice]")) return from.querySelector(LEGAL);
  const isSideways = key === "ArrowLeft" || key === "ArrowRight";
  return (from === document.body || (from === $("#log") && isSideways)) && $(LEGAL);
}

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || $("#game").hidden || $("dialog").open) return;
  if (event.key.startsWith("Arrow")) {
    const next = destination(event);
    if (!next) return;
    event.preventDefault();
    focusOn(next);
  } else if (event.repeat) {
    if (event.key === "Enter") event.preventDefault(); // A held key would play on and on.
  } else {
    // The key's place stands in for a letter that is not Latin, as in the Russian layout.
    const key = /^\w$/.test(event.key) ? event.key.toUpperCase() : event.code.replace("Key", "");
    $$("[aria-keyshortcuts]").find((node) => node.ariaKeyShortcuts === key)?.click();
  }
});
