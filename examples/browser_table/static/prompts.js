// What lies over the table: a notice, a question, and a shield against a second tap.

import { $, el } from "./pieces.js";
import { words } from "./words.js";

const NOTICE_MS = 5000;
const SHIELD_MS = 700;

let noticeTimer, shieldTimer;

export function notify(text) {
  $("#notice").textContent = text;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => ($("#notice").textContent = ""), NOTICE_MS);
}

/** Take a notice away, if it is still the one shown. */
export function withdraw(text) {
  if ($("#notice").textContent === text) notify("");
}

/** Ask before something is lost. Each answer is a label and what to do; the default is to play on. */
export function askFirst(question, warning, answers) {
  const button = (kind, label, act) => {
    const node = el(kind, {}, label);
    node.onclick = (event) => {
      shield(event, act?.());
      $("dialog").close();
    };
    return node;
  };
  const playOn = button("button.primary", words.playOn);
  playOn.autofocus = true;
  $("dialog h2").textContent = question;
  $("dialog p").textContent = warning;
  $("dialog .buttons").replaceChildren(...answers.map((each) => button("button", ...each)), playOn);
  $("dialog").showModal();
}

/** Cover a clicked button and its surroundings until `change` has been in view for a moment. A
 * second tap there was meant for the old button, and not for whatever has taken its place. */
export async function shield(click, change) {
  if (!click.detail) return; // It came from the keyboard.
  clearTimeout(shieldTimer);
  const { x, y, width, height } = click.target.closest("button").getBoundingClientRect();
  const place = { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` };
  Object.assign($("#shield").style, place);
  $("#shield").hidden = false;
  await change;
  clearTimeout(shieldTimer);
  shieldTimer = setTimeout(() => ($("#shield").hidden = true), SHIELD_MS);
}

$("#shield").addEventListener("mousedown", (event) => event.preventDefault()); // Keep the focus.
