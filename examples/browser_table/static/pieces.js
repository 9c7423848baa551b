// The small things that the table is made of.

export const $ = (selector) => document.querySelector(selector);
export const $$ = (selector, within = document) => [...within.querySelectorAll(selector)];

/** Selects the controls whose action is legal now. */
export const LEGAL = '[data-action][aria-disabled="false"]';

export const findCard = (box, id) =>
  [...box.establishments, ...box.landmarks].find((card) => card.id === id);

/** Make an element such as "span.coin". A string becomes text, never markup. */
export function el(kind, attributes = {}, ...children) {
  const [tag, ...classes] = kind.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== false) node.setAttribute(name, value);
  }
  node.append(...children.filter(Boolean));
  return node;
}

/** A button that plays an action. A refused one stays clickable, so that it can say why. */
export function control(kind, game, action, attributes, ...children) {
  const state = { "data-action": action, "aria-disabled": String(!(action in game.actions)) };
  return el(kind, { title: game.refusals[action]?.text, ...state, ...attributes }, ...children);
}

export const coin = (amount, title) => el("span.coin", { title }, String(amount));

export const art = (landmark) => el("img", { src: `landmarks.svg#${landmark.id}`, alt: "" });

/** A card's name. One with a long word is marked, so that the styles can keep it from breaking. */
export const nameOf = ({ name }) => el(/\p{L}{13}/u.test(name) ? "span.name.long" : "span.name", {}, name);

export const rolls = ({ rolls }) =>
  el("span.rolls", {}, rolls.length > 1 ? `${rolls[0]}–${rolls.at(-1)}` : `${rolls[0]}`);

export function icon(card) {
  const node = el("span.icon");
  node.style.setProperty("--icon", `url(/icons/${card.icon}.svg)`);
  return node;
}

// Where the pips stand, on a grid of 3 by 3 that is numbered row by row.
const PIPS = ["4", "26", "246", "0268", "02468", "023568"];

export function die(face) {
  const cells = [..."012345678"].map((cell) => el(PIPS[face - 1].includes(cell) ? "i.pip" : "i"));
  return el("span.die", { role: "img", "aria-label": face }, ...cells);
}
