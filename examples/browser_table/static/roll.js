// The last roll and what it paid, which stay in view until the next one.

import { $, die, el, findCard } from "./pieces.js";
import { words } from "./words.js";

export const isRoll = (line) => line.type === "rolled" && !line.card;
const endsIncome = (line) => line.type === "built" || line.type === "turn_started";

export function lastRoll(box, { log, state }) {
  // A game that starts from a position may have its first roll in the state alone.
  const since = log.slice(Math.max(0, log.findLastIndex(isRoll)));
  const end = since.findIndex(endsIncome);
  const lines = end < 0 ? since : since.slice(0, end);
  const dice = lines.find(isRoll)?.dice ?? state.dice;
  const thrown = dice.reduce((sum, face) => sum + face, 0);
  const raised = lines.find((line) => line.type === "roll_raised");
  const total = state.total || (thrown && (raised?.total ?? thrown));
  // Coins that leave with a player have no card, and the Airport pays for not building.
  const isIncome = ({ card }) => card && findCard(box, card).kind !== "idle_income";
  const payments = lines.filter((line) => line.type === "payment" && line.paid && isIncome(line));
  const trades = lines.filter(
    (line) => line.type === "card_moved" && line.giver !== null && line.taker !== null,
  );
  const again = state.extra_turn || since.some((line) => line.extra);
  return { dice, total, added: total - thrown, payments, trades, again };
}

export function drawRoll(box, game) {
  const { dice, total, added, payments, trades, again } = lastRoll(box, game);
  const sum = [added && el("span.added", {}, `+${added}`), total && el("b", {}, `${total}`)];
  $("#thrown").replaceChildren(...dice.map(die), ...sum.filter(Boolean));
  $("#thrown").classList.toggle("rolling", game.latest.some(isRoll));
  $("#thrown").classList.toggle("past", game.state.phase === "roll");

  const cards = [...new Set(payments.map((payment) => payment.card))];
  const items = cards.map((id) => item(findCard(box, id), payments));
  const isSettled = total && !game.state.asking && game.state.phase !== "keep";
  if (isSettled && !items.length && !trades.length) items.push(el("li", {}, words.unpaid));
  const notes = [...trades.map((trade) => trade.text), again && words.extraTurn].filter(Boolean);
  $("#receipt").replaceChildren(...items, ...notes.map((text) => el("li.note", {}, text)));
}

/** A card's name, and what it brought each of its owners, in their colors. */
function item(card, payments) {
  const own = payments.filter((payment) => payment.card === card.id && payment.payee !== null);
  const amounts = [...Map.groupBy(own, (payment) => payment.payee)].map(([seat, received]) => {
    const sum = received.reduce((sum, payment) => sum + payment.paid, 0);
    return el(`b.seat-${seat}`, { title: received.map(({ text }) => text).join("\n") }, `+${sum}`);
  });
  return el(`li.${card.color ?? "landmark"}`, { "data-card": card.id }, card.name, ...amounts);
}
