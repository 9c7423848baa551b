// The winner, the standings and the review.

import { ask } from "./api.js";
import { $, coin, el } from "./pieces.js";
import { lang, words } from "./words.js";

const item = (line) => el(line.startsWith(" ") ? "li.detail" : "li", {}, line);
const list = (lines) => el("ul", {}, ...lines.map(item));

export function drawEnding(box, game) {
  $("#winner").replaceChildren();
  $("#review").replaceChildren();
  if (!game.state.is_over) return;
  const again = el("a.primary", { href: "#" }, words.again);
  $("#winner").append(el("h2", {}, `★ ${game.prompt} ★`), standings(box, game), again);
  drawReview(game);
}

/** Each player's place, with the landmarks and the coins that decide it. */
function standings(box, { places, seats, state }) {
  const owned = (seat) => box.landmarks.filter(({ id }) => state.cities[seat].landmarks.includes(id));
  const counts = places.slice(1).flat().filter((seat) => !state.resigned.includes(seat)).map((seat) => owned(seat).length);
  const hasTie = new Set(counts).size < counts.length;
  const row = (seat, rank) => {
    const cost = owned(seat).reduce((sum, card) => sum + card.cost, 0);
    const built = `★ ${owned(seat).length}/${box.landmarks.length}${hasTie ? `, ${words.worth} ${cost}` : ""}`;
    const figures = state.resigned.includes(seat)
      ? [el("small", {}, words.resigned)]
      : [el("span", { title: words.landmarks }, built), coin(state.coins[seat], words.coins)];
    const number = 1 + places.slice(0, rank).flat().length;
    return el("li", {}, el("b", {}, `${number}. ${seats[seat].name}`), ...figures);
  };
  const rows = places.flatMap((tied, rank) => tied.map((seat) => row(seat, rank)));
  return el("div", {}, el("ul", {}, ...rows), hasTie && el("p", {}, words.places));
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
    note.textContent = error.status === 409 ? words.noReview : words.gone;
  }
}
