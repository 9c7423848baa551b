// The rolls, payments and purchases so far. Lines are only added, so a reader keeps their place.

import { $, el, findCard } from "./pieces.js";
import { lang, words } from "./words.js";

const log = $("#log");
let drawn = {}; // Which game's lines are on the page, and in which language.
let isFollowing = true;

export function drawLog(box, game) {
  notePlace();
  if (drawn.id !== game.id) isFollowing = true;
  const isSame = drawn.id === game.id && drawn.lang === lang;
  const lines = game.log.slice(isSame ? log.children.length : 0).map((each) => line(box, each));
  log[isSame ? "append" : "replaceChildren"](...lines);
  log.dataset.empty = words.emptyLog;
  drawn = { id: game.id, lang };
  follow();
}

function line(box, { type, seat, card, text }) {
  const tint = type === "turn_started" ? `seat-${seat}` : findCard(box, card)?.color ?? "landmark";
  return el(`li.${type}.${tint}`, {}, text);
}

function notePlace() {
  if (log.clientHeight) isFollowing = log.scrollHeight - log.scrollTop - log.clientHeight < 8;
  $("#to-latest").hidden = isFollowing;
}

function follow() {
  if (isFollowing) log.scrollTop = log.scrollHeight;
}

log.addEventListener("scroll", notePlace);
new ResizeObserver(follow).observe(log);
$("#to-latest").addEventListener("click", () => (log.scrollTop = log.scrollHeight));
