// What lies over the table: a notice and a question.

import { $, el } from "./pieces.js";
import { words } from "./words.js";

const NOTICE_MS = 5000;

let noticeTimer;

export function notify(text) {
  $("#notice").textContent = text;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => ($("#notice").textContent = ""), NOTICE_MS);
}

/** Show a notice, unless another is being read. */
export function remind(text) {
  if (["", text].includes($("#notice").textContent)) notify(text);
}

/** Take a notice away, if it is still the one shown. */
export function withdraw(text) {
  if ($("#notice").textContent === text) notify("");
}

/** Ask before something is lost. Each answer is a label and what to do; the default is to play on. */
export function askFirst(question, warning, answers) {
  const button = (kind, label, act) => {
    const node = el(kind, {}, label);
    node.onclick = () => {
      act?.();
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
