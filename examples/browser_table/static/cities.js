// Every player's coins, landmarks and establishments.

import { $, art, coin, el, icon, rolls } from "./pieces.js";
import { words } from "./words.js";

export function drawCities(box, game) {
  $("#cities").replaceChildren(...game.seats.map((_, seat) => city(box, game, seat)));
  $("#winner").hidden = !game.state.is_over;
  const again = el("a.primary", { href: "#" }, words.again);
  $("#winner").replaceChildren(el("h2", {}, `★ ${game.prompt} ★`), again);
}

function city(box, game, seat) {
  const { name, bot } = game.seats[seat];
  const { landmarks, establishments } = game.state.cities[seat];
  const owned = box.establishments.filter((card) => card.id in establishments);
  return el(
    `section.city.seat-${seat}`,
    { "aria-current": seat === game.state.active },
    el(
      "div.mayor",
      {},
      el("h2", { title: name }, name),
      bot && el("small", { title: words.bots[bot] ?? bot }, words.bot),
      change(game, seat),
      coin(game.state.coins[seat], words.coins),
    ),
    el("div.skyline", {}, ...box.landmarks.map((card) => landmark(card, landmarks.includes(card.id)))),
    el("div.stacks", {}, ...owned.map((card) => stack(game, seat, card, establishments[card.id]))),
  );
}

/** What the last action did to a player's coins. */
function change(game, seat) {
  let sum = 0;
  for (const { payer, payee, paid } of game.latest) {
    if (payee === seat) sum += paid;
    if (payer === seat) sum -= paid;
  }
  return sum && (sum > 0 ? el("b.gain", {}, `+${sum}`) : el("b.loss", {}, `−${-sum}`));
}

function landmark(card, built) {
  const picture = art(card);
  picture.alt = picture.title = `${card.name}: ${built ? words.built : words.unbuilt}`;
  picture.dataset.card = card.id;
  picture.classList.toggle("unbuilt", !built);
  return picture;
}

function stack(game, seat, card, copies) {
  // During a trade, the cards themselves can be clicked.
  const trade = seat === game.state.active ? `offer ${card.id}` : `swap ${seat} ${card.id}`;
  const action = trade in game.actions && trade;
  const node = el(
    `${action ? "button" : "div"}.stack.${card.color}`,
    { "data-card": card.id, "data-action": action, title: `${card.name} ×${copies}` },
    rolls(card),
    icon(card),
    el("span.name", {}, card.name),
    copies > 1 && el("b.copies", {}, `${copies}`),
  );
  node.classList.toggle("earning", game.latest.some((e) => e.payee === seat && e.card === card.id));
  return node;
}
