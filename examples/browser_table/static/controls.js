// The bar below the table: the dice, any choice, and the end of the turn.

import { $, coin, control, die, el } from "./pieces.js";
import { words } from "./words.js";

export function drawControls(box, game) {
  const { state } = game;
  const { name, bot } = game.seats[state.active];
  $("footer").className = `seat-${state.active}`;
  $("#prompt").textContent = bot && !state.is_over ? `${name}: ${words.botTurn}` : game.prompt;
  $("#purse").replaceChildren(coin(state.coins[state.active], words.coins));

  const total = state.total && el("b", {}, `${state.total}`);
  $("#thrown").replaceChildren(...state.dice.map(die), total || "");
  $("#thrown").classList.toggle("rolling", game.latest.some((event) => event.type === "rolled"));

  const roll = (action, ...faces) =>
    control("button", game, action, { "aria-label": box.labels[action] }, ...faces.map(die));
  $("#dice").replaceChildren(roll("roll 1", 5), roll("roll 2", 3, 4));
  $("#finish").replaceChildren(control("button.primary", game, "end", {}, box.labels.end));

  const choices = Object.keys(game.actions).filter((action) => !/^(roll|build|end)\b/.test(action));
  $("#choices").replaceChildren(...choices.map((action) => choice(box, game, action)));
}

function choice(box, game, action) {
  const card = box.establishments.find(({ id }) => action.split(" ").includes(id));
  const kind = card ? `button.for-card.${card.color}` : "button";
  return control(kind, game, action, { "data-card": card?.id }, game.actions[action]);
}
