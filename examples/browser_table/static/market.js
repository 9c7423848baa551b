// What can be built, and why the rest cannot.

import { $, art, coin, control, el, icon, nameOf, rolls } from "./pieces.js";
import { lang, words } from "./words.js";

export function drawMarket(box, game) {
  const colors = Object.entries(box.colors);
  $("#legend").replaceChildren(...colors.map(([color, name]) => el(`li.${color}`, {}, name)));
  $("#market").replaceChildren(...box.establishments.map((card) => establishment(game, card)));
  const { active } = game.state;
  const whose = el(`h2.seat-${active}`, {}, `${words.landmarks}: ${game.seats[active].name}`);
  $("#landmarks").replaceChildren(whose, ...box.landmarks.map((card) => landmark(game, card)));
}

/** Show a card at full size beside the table, with the reason if it cannot be built. */
export function drawCloseup(game, id) {
  $("#closeup img").src = `api/games/${game.id}/cards/${id}.svg?lang=${lang}`;
  $("#closeup figcaption").textContent = refusalOf(game, id)?.text ?? words.keys;
}

function establishment(game, card) {
  const left = game.state.market[card.id] ?? 0;
  const reason = left ? briefReason(game, card) : words.reasons.not_on_offer;
  return control(
    `button.card.${card.color}${reason ? ".grayed" : ""}`,
    game,
    `build ${card.id}`,
    { "data-card": card.id },
    el("span.band", {}, rolls(card), el("small", { title: words.left }, `×${left}`)),
    nameOf(card),
    el("span.text", {}, card.text),
    el("span.foot", {}, icon(card), el("span.reason", {}, reason), coin(card.cost)),
  );
}

function landmark(game, card) {
  const built = game.state.cities[game.state.active].landmarks.includes(card.id);
  const reason = built ? `✓ ${words.built}` : briefReason(game, card);
  return control(
    `button.card.landmark${built ? ".built" : reason ? ".grayed" : ""}`,
    game,
    `build ${card.id}`,
    { "data-card": card.id },
    nameOf(card),
    el("span.text", {}, card.text),
    el("span.foot", {}, art(card), el("span.reason", {}, reason), !built && coin(card.cost)),
  );
}

/** Outside the build step every card is refused alike, which is no reason to gray them all. */
function refusalOf(game, id) {
  return game.state.phase === "build" ? game.refusals[`build ${id}`] : undefined;
}

function briefReason(game, card) {
  const refusal = refusalOf(game, card.id);
  if (refusal?.reason === "too_expensive") {
    return `${words.lacking}\u00a0${refusal.price - refusal.coins}`;
  }
  return refusal && (words.reasons[refusal.reason] ?? refusal.text);
}
