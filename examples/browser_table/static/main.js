// Keeps the page in step with the server. The game's id is in the address, so a reload finds it.

import { ask, fetchView, post } from "./api.js";
import { drawCities } from "./cities.js";
import { drawAdvice, drawConfirmation, drawControls } from "./controls.js";
import { drawEnding } from "./ending.js";
import { focusOn, goOn, setTabStops } from "./focus.js";
import { drawLog, notePlace } from "./log.js";
import { drawCloseup, drawMarket } from "./market.js";
import { drawTabs, showPane } from "./panes.js";
import { $, findCard, LEGAL } from "./pieces.js";
import { guardAgain } from "./presses.js";
import { askFirst, notify } from "./prompts.js";
import { drawRoll } from "./roll.js";
import { drawSetup, rememberSeats, seats } from "./setup.js";
import { lang, translatePage, words } from "./words.js";

const PARTS = [drawCities, drawMarket, drawRoll, drawControls, drawLog, drawEnding, drawTabs];

let view = {}; // What is on the screen. Its game is null during the setup.
let pointedAt; // The id of the card in the close-up.
let newest; // The last request, so that a late answer cannot replace a newer one.
let sending; // Resolves when the last move has been drawn.
let pending; // What a person has asked for, until its answer is drawn.
let hinting; // The view that a hint is on its way for.
let mayHaveMissed = false; // Whether a press in this turn may have been a purchase that was lost.
let timer; // For a bot's next move.
let wanted = lang; // The language that was asked for last.

const isBusy = () => document.body.ariaBusy === "true";

/** Return whether the page must wait for an answer. If so, say that this press was not taken. */
function refuses(request) {
  if (isBusy() && request !== pending) notify(words.notTaken);
  return isBusy();
}

function later(act, delay) {
  clearTimeout(timer);
  timer = setTimeout(act, delay);
}

/** Draw the view that `request` resolves to, and return true. A newer request takes its place. */
async function update(request, isByPerson = true) {
  newest = request;
  clearTimeout(timer);
  document.body.ariaBusy = "true";
  const answer = await request.catch((error) => error);
  if (request !== newest) return false;
  clearTimeout(timer);
  document.body.ariaBusy = "false";
  pending = undefined;
  if (isByPerson) guardAgain();
  if (!(answer instanceof Error)) {
    draw(answer);
  } else if (answer.status === 404) {
    notify(words.gone);
    location.replace("#");
  } else if (answer.status === 409) {
    notify(`${words.notPlayed} ${answer.message}`); // Another tab has moved on.
    load();
  } else {
    notify(answer.message);
  }
  return true;
}

function load() {
  return update(fetchView(location.hash.slice(1), wanted));
}

function send(verb, body) {
  // What has overtaken a move may have been read before it was played.
  sending = update(post(view, verb, body), verb !== "bot").then((isDrawn) => isDrawn || load());
  return sending;
}

const peopleIn = ({ seats, state }) =>
  [...seats.keys()].filter((seat) => !seats[seat].bot && !state.resigned.includes(seat));

const turnOf = (game) => game?.log.findLastIndex((line) => line.type === "turn_started");

function draw(next) {
  const { box, game } = next;
  const isNew = game?.id !== view.game?.id;
  const hasMoved = isNew || game?.step !== view.game?.step;
  if (isNew || turnOf(game) !== turnOf(view.game)) mayHaveMissed = false;
  view = next;
  translatePage(view.lang);
  $("#setup").hidden = Boolean(game);
  $("#game").hidden = $("#new-game").hidden = !game;
  $("#pace").hidden = !game?.seats.some((seat) => seat.bot) || game.state.is_over;
  $("#resign").hidden = !game || game.state.is_over || !peopleIn(game).length;
  const noticeHome = game ? $("footer") : document.body;
  if ($("#notice").parentNode !== noticeHome) noticeHome.append($("#notice"));
  if (!game) return drawSetup(box);

  const focused = document.activeElement;
  notePlace();
  if (isNew) rememberSeats(game);
  Object.assign($("#game").dataset, { step: game.step, phase: game.state.phase });
  for (const part of PARTS) part(box, game);
  drawCloseup(game, (findCard(box, pointedAt) ?? box.establishments[0]).id);
  if (isNew) showPane("cities");
  setTabStops();
  if (hasMoved) goOn(game);
  else $(`[data-action="${focused.dataset.action}"]`)?.focus({ preventScroll: true });
  // Each player sees the cards from the top, and not from where the last one left them.
  if (hasMoved && !game.state.built) $("#supply").scrollTop = $("#landmarks").scrollTop = 0;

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
  const asked = (hinting = view);
  try {
    const advice = await ask(`games/${asked.game.id}/hint`, lang);
    if (view !== asked) return;
    guardAgain();
    if (advice.step === asked.game.step) focusOn(drawAdvice(advice));
    else load();
  } catch (error) {
    if (error.status === 409) notify(words.noHint);
    else load();
  } finally {
    if (hinting === asked) hinting = undefined;
  }
}

function play(action) {
  pending = action;
  const seat = view.game.state.active;
  send(action === "retract" ? "retract" : "play", { action, seat });
}

/** A player who did not notice that a purchase was not taken must not lose the turn by it. */
function confirmEnd() {
  askFirst(words.endQuestion, words.mayHaveMissed, [[view.box.labels.end, () => play("end")]]);
}

async function changeLanguage() {
  wanted = lang === "ru" ? "en" : "ru";
  notify(pending ? words.waiting : "");
  if (pending) await sending; // The table stays locked until the move has its answer.
  load();
}

async function resign(seat) {
  notify("");
  await sending; // A bot's move may be on its way.
  return send("resign", { seat });
}

$("#game").addEventListener("click", (event) => {
  const { box, game } = view;
  const pressed = event.target.closest("[data-action], #retract");
  const action = pressed && (pressed.dataset.action ?? "retract");
  const card = findCard(box, event.target.closest("[data-card]")?.dataset.card);
  const reading = card ? `${card.name}. ${card.text}` : "";
  const isPersonsTurn = !game.seats[game.state.active].bot;
  if (action && isPersonsTurn && refuses(action)) return;
  if (card && action?.startsWith("swap") && event.detail) {
    notify(reading); // A tap on a city's card reads it, so a swap takes a button of its own.
    drawConfirmation(game, action);
  } else if (action === "end" && mayHaveMissed && game.state.phase === "build") {
    confirmEnd();
  } else if (action in game.actions || action === "retract") {
    notify(action.startsWith("offer") ? reading : "");
    play(action);
  } else if (action) {
    notify(game.refusals[action]?.text ?? "");
  } else {
    notify(reading);
  }
});

// Nobody can tell what a press during a wait was meant for, as its card may not be drawn yet.
for (const type of ["keydown", "pointerdown", "click"]) {
  addEventListener(type, () => (mayHaveMissed ||= isBusy() || hinting === view), true);
}

// The guard against a double press can take a quick purchase for one.
$("#game").addEventListener("ignored", ({ target }) => {
  mayHaveMissed ||= target.matches(`[data-action^="build"]${LEGAL}`);
});

for (const type of ["pointerover", "focusin"]) {
  $("#game").addEventListener(type, ({ target }) => {
    const id = target.closest("[data-card]")?.dataset.card;
    if (id && view.game) drawCloseup(view.game, (pointedAt = id));
  });
}

$("#setup form").addEventListener("submit", async (event) => {
  event.preventDefault();
  if (refuses("start")) return;
  pending = "start";
  sending = update(ask("games", lang, { seats }).then(({ id }) => fetchView(id, wanted)));
  await sending;
  if (view.game) history.pushState(null, "", `#${view.game.id}`);
});

$("#new-game").addEventListener("click", () => {
  const leave = () => {
    notify("");
    location.hash = "";
  };
  if (view.game.state.is_over) leave();
  else askFirst(words.newGameQuestion, words.newGameWarning, [[words.newGame, leave]]);
});

$("#resign").addEventListener("click", () => {
  const answer = (seat) => [`${words.resigns} ${view.game.seats[seat].name}`, () => resign(seat)];
  askFirst(words.resignQuestion, words.resignWarning, peopleIn(view.game).map(answer));
});

$("#hint").addEventListener("click", hint);
$("#language").addEventListener("click", changeLanguage);
addEventListener("hashchange", () => load());

translatePage(lang);
load();
