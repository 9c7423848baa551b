// Requests to the server. A "view" is all that the page draws: { lang, box, game }.

import { notify, remind, withdraw } from "./prompts.js";
import { words } from "./words.js";

const RETRY_MS = 2000;
const SLOW_MS = 1500;
const PATIENCE_MS = 120_000; // The searching bot compiles its engine for its first move.

/** Get or post JSON, again and again until the server answers. A refusal is an error with a
 * `status`. A move is safe to resend: the server plays it once, and accepts a copy of it. */
export async function ask(path, lang, body) {
  for (let resent = false; ; resent = true) {
    const reminder = setInterval(() => remind(words.waiting), SLOW_MS);
    const answer = await attempt(`/api/${path}?lang=${lang}`, body && { ...body, resent }).catch(() => null);
    clearInterval(reminder);
    withdraw(words.waiting);
    if (answer && answer.status < 500) {
      withdraw(words.offline);
      if (answer.status < 400) return answer.data;
      throw Object.assign(new Error(answer.data.error), { status: answer.status });
    }
    notify(words.offline);
    await new Promise((resume) => setTimeout(resume, RETRY_MS));
  }
}

async function attempt(address, body) {
  const post = body && {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  };
  const response = await fetch(address, { signal: AbortSignal.timeout(PATIENCE_MS), ...post });
  return { status: response.status, data: await response.json() };
}

// A picture that failed is asked for again too. The event does not bubble, so it is captured.
document.addEventListener("error", ({ target }) => setTimeout(reload, RETRY_MS, target), true);

function reload(picture) {
  if (picture.matches("img") && picture.isConnected && !picture.closest("[hidden]")) {
    picture.setAttribute("src", picture.getAttribute("src"));
  }
}

/** Return the view of a game or, with no id, of the setup. */
export async function fetchView(id, lang) {
  if (!id) return { lang, box: await ask("box", lang), game: null };
  const path = `games/${encodeURIComponent(id)}`;
  const [box, game] = await Promise.all([ask(`${path}/box`, lang), ask(path, lang)]);
  return { lang, box, game: await withWholeLog(game, [], lang) };
}

/** Do something in a game, and return the view after it. */
export async function post({ lang, box, game }, verb, body) {
  const next = await ask(`games/${game.id}/${verb}`, lang, { ...body, step: game.step });
  return { lang, box, game: await withWholeLog(next, game.log, lang) };
}

async function withWholeLog(game, known, lang) {
  const earlier = known.length < game.log_start ? await ask(`games/${game.id}/log`, lang) : known;
  return { ...game, log: [...earlier.slice(0, game.log_start), ...game.log] };
}
