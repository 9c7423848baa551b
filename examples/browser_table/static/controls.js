// The bar below the table: the dice, any choice, the hint, and the end of the turn.

import { $, $$, coin, control, die, el } from "./pieces.js";
import { words } from "./words.js";

export function drawControls(box, game) {
  const { state } = game;
  const { name, bot } = game.seats[state.active];
  $("footer").className = `seat-${state.active}`;
  $("#prompt").textContent = bot && !state.is_over ? `${name}: ${words.botTurn}` : game.prompt;
  $("#purse").replaceChildren(coin(state.coins[state.active], words.coins));

  const roll = (key, ...faces) => {
    const attributes = { "aria-label": box.labels[`roll ${key}`], "aria-keyshortcuts": key };
    return control("button", game, `roll ${key}`, attributes, ...faces.map(die));
  };
  $("#dice").replaceChildren(roll(1, 5), roll(2, 3, 4));
  const end = control("button.primary", game, "end", { "aria-keyshortcuts": "E" }, box.labels.end);
  $("#finish").replaceChildren(end);
  $("#hint").disabled = Object.keys(game.actions).length < 2;
  $("#advice").replaceChildren();

  // Whatever has no card or button of its own gets one here.
  $("#choices").replaceChildren();
  const drawn = $$("[data-action]").map((node) => node.dataset.action);
  const choices = Object.keys(game.actions).filter((action) => !drawn.includes(action));
  $("#choices").append(...choices.map((action) => choice(game, action)));
  if (game.can_retract) $("#choices").append(el("button", { id: "retract" }, `↩ ${words.retract}`));
}

/** Show a hint, and mark and return the control that it advises. */
export function drawAdvice({ action, lines }) {
  $("#advice").replaceChildren(...lines.map((text) => el("li", {}, text)));
  const best = $(`[data-action="${action}"]`);
  best.classList.add("advised");
  return best;
}

/** Mark a card in a city as chosen, and offer a button that plays its action. */
export function drawConfirmation(game, action) {
  $("#confirm")?.remove();
  for (const card of $$("#cities button")) {
    card.classList.toggle("chosen", card.dataset.action === action);
  }
  $("#choices").prepend(Object.assign(choice(game, action), { id: "confirm" }));
}

function choice(game, action) {
  const [verb, seat] = action.split(" ");
  const label = el("span", {}, game.actions[action]);
  if (verb !== "take") return control("button", game, action, {}, label);
  const coins = coin(game.state.coins[seat], words.coins);
  return control(`button.target.seat-${seat}`, game, action, {}, label, coins);
}
