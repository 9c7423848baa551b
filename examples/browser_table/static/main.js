// Keeps the page in step with the server. The game's id is in the address, so a reload finds it.

import { ask, fetchView, post } from "./api.js";
import { drawCities } from "./cities.js";
import { drawAdvice, drawControls } from "./controls.js";
import { drawEnding } from "./ending.js";
import { focusOn, nextControl, setTabStops } from "./focus.js";
import { drawLog } from "./log.js";
import { drawCloseup, drawMarket } from "./market.js";
import { drawTabs, showPane } from "./panes.js";
import { $, findCard } from "./pieces.js";
import { askFirst, notify, shield } from "./prompts.js";
import { drawRoll } from "./roll.js";
import { drawSetup, seats } from "./setup.js";
import { lang, translatePage, words } from "./words.js";

const PARTS = [drawCities, drawMarket, drawRoll, drawControls, drawLog, drawEnding, drawTabs];
const RETRY_MS = 2000;

let view = {}; // What is on the screen. Its game is null during the setup.
let pointedAt; // The id of the card in the close-up.
let newest; // The last request, so that a late answer cannot replace a newer one.
let sending; // Resolves when the last move has been drawn.
let timer; // For what the page does next by itself: a bot's move, or another try.

const isBusy = () => document.body.ariaBusy === "true";

function later(act, delay) {
  clearTimeout(timer);
  timer = setTimeout(act, delay);
}

/** Draw the view that `request` resolves to. If it fails, say so and leave the page as it is. */
async function update(request, retry = load) {
  newest = request;
  clearTimeout(timer);
  document.body.ariaBusy = "true";
  const answer = await request.catch((error) => error);
  if (request !== newest) return;
  clearTimeout(timer);
  document.body.ariaBusy = "false";
  if (!(answer instanceof Error)) {
    if ($("#notice").textContent === words.offline) notify("");
    draw(answer);
  } else if (answer.status === 404) {
    notify(words.gone);
    location.replace("#");
  } else {
    notify(answer.status < 500 ? answer.message : words.offline);
    later(retry, answer.status === 409 ? 0 : RETRY_MS); // 409: another tab has moved on.
  }
}

const load = (language = lang) =>
  update(fetchView(location.hash.slice(1), language), () => load(language));

const send = (verb, body) => (sending = update(post(view, verb, body)));

const peopleIn = ({ seats, state }) =>
  [...seats.keys()].filter((seat) => !seats[seat].bot && !state.resigned.includes(seat));

function draw(next) {
  const { box, game } = next;
  const isNew = game?.id !== view.game?.id;
  const hasMoved = isNew || game?.step !== view.game?.step;
  view = next;
  translatePage(view.lang);
  $("#setup").hidden = Boolean(game);
  $("#game").hidden = $("#new-game").hidden = !game;
  $("#pace").hidden = !game?.seats.some((seat) => seat.bot) || game.state.is_over;
  $("#resign").hidden = !game || game.state.is_over || !peopleIn(game).length;
  if (!game) return drawSetup(box);

  const focused = document.activeElement;
  Object.assign($("#game").dataset, { step: game.step, phase: game.state.phase });
  for (const part of PARTS) part(box, game);
  drawCloseup(game, (findCard(box, pointedAt) ?? box.establishments[0]).id);
  if (isNew) showPane("cities");
  setTabStops();
  const isReading = focused === $("#log") && !game.state.is_over;
  const control = hasMoved && !isReading && nextControl(game);
  if (control) focusOn(control);
  else $(`[data-action="${focused.dataset.action}"]`)?.focus({ preventScroll: true });

  if (game.seats[game.state.active].bot && !game.state.is_over) {
    later(playBot, $("#fast").checked ? 50 : 900);
  }
}

function playBot() {
  if ($("dialog").open) return later(playBot, 200);
  send("bot");
  later(() => ($("#prompt").textContent = words.slowBot), 3000);
}

async function hint() {
  const asked = view;
  try {
    const advice = await ask(`games/${asked.game.id}/hint`, lang);
    if (view !== asked) return;
    if (advice.step === asked.game.step) focusOn(drawAdvice(advice));
    else load();
  } catch (error) {
    notify(error.status === 409 ? words.noHint : words.offline);
  }
}

async function resign(seat) {
  await sending; // A bot's move may be on its way.
  return send("resign", { seat });
}

$("#game").addEventListener("click", (event) => {
  const { box, game } = view;
  const seat = game.state.active;
  const action = event.target.closest("[data-action]")?.dataset.action;
  const card = findCard(box, event.target.closest("[data-card]")?.dataset.card);
  if (action in game.actions || event.target.id === "retract") {
    if (isBusy()) return;
    notify("");
    shield(event, action ? send("play", { action, seat }) : send("retract", { seat }));
  } else if (action) {
    notify(game.refusals[action]?.text ?? "");
  } else {
    notify(card ? `${card.name}. ${card.text}` : "");
  }
});

for (const type of ["pointerover", "focusin"]) {
  $("#game").addEventListener(type, ({ target }) => {
    const id = target.closest("[data-card]")?.dataset.card;
    if (id && view.game) drawCloseup(view.game, (pointedAt = id));
  });
}

$("#setup form").addEventListener("submit", async (event) => {
  event.preventDefault();
  if (isBusy()) return;
  await update(ask("games", lang, { seats }).then(({ id }) => fetchView(id, lang)));
  if (view.game) history.pushState(null, "", `#${view.game.id}`);
});

$("#new-game").addEventListener("click", () => {
  const leave = () => (location.hash = "");
  if (view.game.state.is_over) leave();
  else askFirst(words.newGameQuestion, words.newGameWarning, [[words.newGame, leave]]);
});

$("#resign").addEventListener("click", () => {
  const answer = (seat) => [`${words.resigns} ${view.game.seats[seat].name}`, () => resign(seat)];
  askFirst(words.resignQuestion, words.resignWarning, peopleIn(view.game).map(answer));
});

$("#hint").addEventListener("click", hint);
$("#language").addEventListener("click", () => load(lang === "ru" ? "en" : "ru"));
addEventListener("hashchange", () => load());

translatePage(lang);
load();
