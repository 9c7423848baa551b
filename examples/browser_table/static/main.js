// Talks to the server and redraws the page. The game's id is in the address, so a reload finds it.

import { drawCities } from "./cities.js";
import { drawControls } from "./controls.js";
import { drawLog } from "./log.js";
import { drawCloseup, drawMarket } from "./market.js";
import { $ } from "./pieces.js";
import { drawSetup, seats } from "./setup.js";
import { lang, switchLanguage, translatePage, words } from "./words.js";

let box; // The cards and the bots.
let game; // The game on the screen, or null during the setup.
let pointedAt; // The id of the card in the close-up.
let newest = 0; // Counts updates, so that a late answer cannot replace a newer one.
let botTimer, noticeTimer;

async function ask(path, body) {
  const post = body && {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  };
  const response = await fetch(`/api/${path}?lang=${lang}`, post);
  const data = await response.json();
  if (!response.ok) throw Object.assign(new Error(data.error), { status: response.status });
  return data;
}

/** Draw the box and the game that `request` resolves to, or say what went wrong. */
async function update(request) {
  const mine = ++newest;
  clearTimeout(botTimer);
  document.body.ariaBusy = "true";
  const answer = await request.catch((error) => error);
  if (mine !== newest) return;
  clearTimeout(botTimer);
  document.body.ariaBusy = "false";
  if (!(answer instanceof Error)) {
    [box, game] = answer;
    draw();
  } else if (answer.status === 404) {
    notify(words.gone);
    location.replace("#");
  } else {
    notify(answer.status ? answer.message : words.offline);
    if (answer.status === 409) load(); // Another tab has moved on.
  }
}

function load() {
  const id = encodeURIComponent(location.hash.slice(1));
  return update(Promise.all([ask("box"), id ? ask(`games/${id}`) : null]));
}

function send(verb, body) {
  return update(Promise.all([box, ask(`games/${game.id}/${verb}`, { ...body, step: game.step })]));
}

function draw() {
  translatePage();
  $("#setup").hidden = Boolean(game);
  $("#game").hidden = $("#new-game").hidden = !game;
  $("#pace").hidden = !game?.seats.some((seat) => seat.bot);
  if (!game) return drawSetup(box);

  const focused = document.activeElement.dataset.action;
  for (const part of [drawCities, drawMarket, drawControls, drawLog]) part(box, game);
  drawCloseup(game, pointedAt);
  if (focused) $(`[data-action="${focused}"]`)?.focus({ preventScroll: true });
  $("#game").dataset.step = game.step;

  if (game.state.is_over) {
    $("#winner").scrollIntoView({ block: "nearest" });
  } else if (game.seats[game.state.active].bot) {
    botTimer = setTimeout(playBot, $("#fast").checked ? 50 : 900);
  }
}

function playBot() {
  send("bot");
  botTimer = setTimeout(() => ($("#prompt").textContent = words.slowBot), 3000);
}

function notify(text) {
  $("#notice").textContent = text;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => ($("#notice").textContent = ""), 5000);
}

$("#game").addEventListener("click", (event) => {
  const action = event.target.closest("[data-action]")?.dataset.action;
  // The second half of a double click would land on whatever the first half has drawn there.
  if (!action || event.detail > 1 || document.body.ariaBusy === "true") return;
  notify(game.refusals[action]?.text ?? "");
  if (action in game.actions) send("play", { action, seat: game.state.active });
});

for (const type of ["pointerover", "focusin"]) {
  $("#game").addEventListener(type, (event) => {
    const id = event.target.closest("[data-card]")?.dataset.card;
    if (id && game) drawCloseup(game, (pointedAt = id));
  });
}

$("#setup form").addEventListener("submit", async (event) => {
  event.preventDefault();
  if (document.body.ariaBusy === "true") return;
  await update(Promise.all([box, ask("games", { seats })]));
  if (game) history.pushState(null, "", `#${game.id}`);
});

$("#new-game").addEventListener("click", () => (location.hash = ""));
$("#language").addEventListener("click", () => {
  switchLanguage();
  load();
});
addEventListener("hashchange", load);

translatePage();
load();
