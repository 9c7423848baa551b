// The rolls, payments and purchases so far.

import { $, el } from "./pieces.js";
import { words } from "./words.js";

export function drawLog(box, game) {
  const lines = game.log.map((event) => {
    const card = box.establishments.find(({ id }) => id === event.card);
    const tint = event.type === "turn_started" ? `seat-${event.seat}` : card?.color ?? "landmark";
    return el(`li.${event.type}.${tint}`, {}, event.text);
  });
  $("#log").replaceChildren(...(lines.length ? lines : [el("li", {}, words.emptyLog)]));
  $("#log").scrollTop = $("#log").scrollHeight;
}
