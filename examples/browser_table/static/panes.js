// A narrow screen shows one part of the table at a time, and has a tab for each.

import { $, $$, LEGAL } from "./pieces.js";

const narrow = matchMedia("(max-width: 900px)");

export function showPane(name) {
  for (const pane of $$("[data-pane]")) pane.classList.toggle("shown", pane.dataset.pane === name);
  for (const tab of $$("[data-tab]")) tab.ariaPressed = String(tab.dataset.tab === name);
}

/** Count on each tab what can be played there. */
export function drawTabs() {
  for (const tab of $$("[data-tab]")) {
    tab.dataset.count = $$(`[data-pane="${tab.dataset.tab}"] ${LEGAL}`).length;
  }
  fitCities();
}

/** The cities have the table to themselves in their own pane, in a trade, and at the end. */
function fitCities() {
  const isAlone = narrow.matches || $("#cities button") || $("#winner h2");
  $("#game").classList.toggle("roomy", Boolean(isAlone));
}

narrow.addEventListener("change", fitCities);
for (const tab of $$("[data-tab]")) tab.addEventListener("click", () => showPane(tab.dataset.tab));
