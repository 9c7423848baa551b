// The winner, the standings and the review.

import { ask } from "./api.js";
import { $, el } from "./pieces.js";
import { lang, words } from "./words.js";

const item = (line) => el(line.startsWith(" ") ? "li.detail" : "li", {}, line);
const list = (lines) => el("ul", {}, ...lines.map(item));

export function drawEnding(box, game) {
  $("#winner").replaceChildren();
  $("#review").replaceChildren();
  if (!game.state.is_over) return;
  const again = el("a.primary", { href: "#" }, words.again);
  $("#winner").append(el("h2", {}, `★ ${game.prompt} ★`), list(game.standings), again);
  drawReview(game);
}

async function drawReview(game) {
  // The answer replaces this note, and so goes nowhere if the page has moved on.
  const note = el("p", {}, words.reviewing);
  $("#review").replaceChildren(note);
  try {
    const src = `api/games/${game.id}/review.svg?lang=${lang}`;
    const { lines } = await ask(`games/${game.id}/review`, lang);
    note.replaceWith(el("img", { src, alt: words.chart }), list(lines));
  } catch (error) {
    note.textContent = error.status === 409 ? words.noReview : words.offline;
    if (error.status !== 409) setTimeout(() => note.isConnected && drawReview(game), 2000);
  }
}
