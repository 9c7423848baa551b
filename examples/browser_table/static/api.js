// Requests to the server. A "view" is all that the page draws: { lang, box, game }.

const PATIENCE_MS = 120_000; // The searching bot compiles its engine for its first move.

/** Get or post JSON. An error has a `status` if the server answered. */
export async function ask(path, lang, body) {
  const post = body && {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  };
  const signal = AbortSignal.timeout(PATIENCE_MS);
  const response = await fetch(`/api/${path}?lang=${lang}`, { signal, ...post });
  const data = await response.json();
  if (!response.ok) throw Object.assign(new Error(data.error), { status: response.status });
  return data;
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
