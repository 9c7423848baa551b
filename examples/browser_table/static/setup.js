// The form that seats the players.

import { $, art, el } from "./pieces.js";
import { words } from "./words.js";

const FEWEST = 2;
const MOST = 5;

export const seats = JSON.parse(localStorage.getItem("seats") ?? "[]");

/** Offer a game's players again for the next one, even after a reload. */
export function rememberSeats(game) {
  seats.splice(0, Infinity, ...game.seats.map(({ typed, bot }) => ({ name: typed, bot })));
  localStorage.setItem("seats", JSON.stringify(seats));
}

export function drawSetup(box) {
  const newBot = () => ({ name: "", bot: box.bots.includes("greedy") ? "greedy" : box.bots[0] });
  if (!seats.length) seats.push({ name: "", bot: null }, newBot());
  for (const seat of seats) if (seat.bot && !box.bots.includes(seat.bot)) seat.bot = newBot().bot;

  $("#poster").replaceChildren(...box.landmarks.map(art));
  $("#seats").replaceChildren(...seats.map((seat, number) => row(box, seat, number)));
  $("#add-seat").disabled = seats.length >= MOST;
  $("#add-seat").onclick = () => {
    seats.push(newBot());
    drawSetup(box);
    if (seats.length === MOST) $("#start").focus();
  };
}

function row(box, seat, number) {
  const placeholder = `${words.player} ${number + 1}`;
  const name = el("input", { maxlength: 24, placeholder, "aria-label": placeholder });
  name.value = seat.name;
  name.oninput = () => (seat.name = name.value);

  const bots = box.bots.map((bot) => el("option", { value: bot }, words.bots[bot] ?? bot));
  const person = el("option", { value: "" }, words.person);
  const kind = el("select", { "aria-label": words.playedBy }, person, ...bots);
  kind.value = seat.bot ?? "";
  kind.onchange = () => (seat.bot = kind.value || null);

  const remove = el("button", { type: "button", "aria-label": words.removeSeat }, "×");
  remove.disabled = seats.length <= FEWEST;
  remove.onclick = () => {
    seats.splice(number, 1);
    drawSetup(box);
    $("#add-seat").focus();
  };
  return el(`div.seat.seat-${number}`, {}, el("span.token", {}, `${number + 1}`), name, kind, remove);
}
