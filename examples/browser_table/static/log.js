// The rolls, payments and purchases so far. Lines are only added, so a reader keeps their place.

import { $, el, findCard } from "./pieces.js";
import { lang, words } from "./words.js";

const log = $("#log");
let drawn = {}; // Which game's lines are on the page, and in which language.
let isFollowing = true;
let place = 0; // How far it was scrolled when last seen.

export function drawLog(box, game) {
  if (drawn.id !== game.id) isFollowing = true;
  const isSame = drawn.id === game.id && drawn.lang === lang;
  const lines = game.log.slice(isSame ? log.children.length : 0).map((each) => line(box, each));
  log[isSame ? "append" : "replaceChildren"](...lines);
  numberTurns();
  log.dataset.empty = words.emptyLog;
  drawn = { id: game.id, lang };
  follow();
}

function line(box, { type, seat, card, text }) {
  const tint = type === "turn_started" ? `seat-${seat}` : findCard(box, card)?.color ?? "landmark";
  return el(`li.${type}.${tint}`, {}, text);
}

/** Number the turns as the review does. No line starts the first, so its first line stands in. */
function numberTurns() {
  const starts = [...log.querySelectorAll(":first-child:not(.turn_started), .turn_started")];
  const first = starts[0]?.matches(".turn_started") ? 2 : 1;
  starts.forEach((start, n) => (start.dataset.turn = `${words.turn} ${first + n}. `));
}

/** Stop following only if the log has moved up, which a change of its size does not do. Call this
 * before drawing, as the panel may then grow and shrink again within one frame. */
export function notePlace() {
  if (log.clientHeight) {
    const isAtEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 8;
    isFollowing = isAtEnd || (isFollowing && log.scrollTop >= place);
    place = log.scrollTop;
  }
  $("#to-latest").hidden = isFollowing;
}

function follow() {
  if (!isFollowing) return;
  log.scrollTop = log.scrollHeight;
  place = log.scrollTop;
}

log.addEventListener("scroll", notePlace);
new ResizeObserver(follow).observe(log);
$("#to-latest").addEventListener("click", () => (log.scrollTop = log.scrollHeight));
