// Every player's coins, landmarks and establishments.

import { $, art, coin, control, el, icon, nameOf, rolls } from "./pieces.js";
import { lastRoll } from "./roll.js";
import { words } from "./words.js";

export function drawCities(box, game) {
  const { payments } = lastRoll(box, game);
  $("#cities").replaceChildren(...game.seats.map((_, seat) => city(box, game, seat, payments)));
  $("#scores").replaceChildren(...game.seats.map((_, seat) => score(game, seat, payments)));
}

function city(box, game, seat, payments) {
  const { name, bot } = game.seats[seat];
  const { landmarks, establishments } = game.state.cities[seat];
  const owned = box.establishments.filter((card) => card.id in establishments);
  return place(
    "section.city",
    game,
    seat,
    el(
      "div.mayor",
      {},
      el("h2", { title: name }, name),
      bot && el("small", { title: words.bots[bot] ?? bot }, words.bot),
      ...purse(game, seat, payments),
    ),
    el("div.skyline", {}, ...box.landmarks.map((card) => landmark(card, landmarks.includes(card.id)))),
    el("div.stacks", {}, ...owned.map((card) => stack(game, seat, card, establishments[card.id], payments))),
  );
}

/** A city in brief, for a screen that has no room to keep the cities in view. */
function score(game, seat, payments) {
  return place("li", game, seat, el("span.name", {}, game.seats[seat].name), ...purse(game, seat, payments));
}

function place(kind, { state }, seat, ...children) {
  const node = el(`${kind}.seat-${seat}`, { "aria-current": seat === state.active }, ...children);
  node.classList.toggle("left", state.resigned.includes(seat));
  return node;
}

/** A player's coins, and what the last roll did to them. */
function purse(game, seat, payments) {
  if (game.state.resigned.includes(seat)) return [el("small", {}, words.resigned)];
  let sum = 0;
  for (const { payer, payee, paid } of payments) {
    if (payee === seat) sum += paid;
    if (payer === seat) sum -= paid;
  }
  const change = sum > 0 ? el("b.gain", {}, `+${sum}`) : el("b.loss", {}, `−${-sum}`);
  return [sum && change, coin(game.state.coins[seat], words.coins)];
}

function landmark(card, built) {
  const picture = art(card);
  picture.alt = picture.title = `${card.name}: ${built ? words.built : words.unbuilt}`;
  picture.dataset.card = card.id;
  picture.classList.toggle("unbuilt", !built);
  return picture;
}

function stack(game, seat, card, copies, payments) {
  const attributes = { "data-card": card.id, title: `${card.name} ×${copies}` };
  const face = [
    rolls(card),
    icon(card),
    nameOf(card),
    copies > 1 && el("b.copies", {}, `${copies}`),
  ];
  // A trade is made with the cards themselves.
  const trade = seat === game.state.active ? `offer ${card.id}` : `swap ${seat} ${card.id}`;
  const label = game.actions[trade];
  const node = label
    ? control("button.stack", game, trade, { ...attributes, "aria-label": label }, ...face)
    : el("div.stack", attributes, ...face);
  const earns = payments.some((each) => each.payee === seat && each.card === card.id);
  node.classList.add(card.color);
  node.classList.toggle("earning", earns);
  return node;
}
