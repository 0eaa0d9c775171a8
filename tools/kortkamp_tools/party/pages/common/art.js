// Cards, pictures and people, as both pages draw them. The shapes are in art.svg.

import { h, times } from "./dom.js";
import { say } from "./words.js";

const RANKS = "A 2 3 4 5 6 7 8 9 10 J Q K".split(" ");
const WORD = "GRIS";

export async function loadArt() {
  const text = await (await fetch("common/art.svg")).text();
  document.body.append(new DOMParser().parseFromString(text, "image/svg+xml").documentElement);
}

const use = (name, place = {}) => h("use", { href: `#art-${name}`, ...place });
export const icon = (name) => h("svg.icon", { "aria-hidden": "true" }, use(name));
export const drawing = (name) => h("svg.drawing", { "aria-hidden": "true" }, use(name));

const suitOf = (value) => Math.floor(value / 13) % 4;

export function cardName({ card, back }) {
  if (card === undefined) return say(back ? "face_down" : "no_card");
  return `${RANKS[card % 13]} ${say(`suit.${suitOf(card)}`)}`;
}

// On 100 by 140. In a fan, only a card's left edge shows.
function cardShapes({ card, back }, fanned) {
  const paper = (name, y) => h(`rect.${name}`, { x: 2, y, width: 96, height: 132, rx: 11 });
  if (card === undefined && !back) return [paper("hollow", 2)];
  const shapes = [paper("edge", 6), paper("paper", 2)];
  if (back) return [...shapes, use("back", { width: 100, height: 136 })];
  const rank = RANKS[card % 13];
  const [x, y, size, suitY, suitSize] = fanned ? [25, 42, 40, 50, 32] : [50, 62, 60, 76, 48];
  const print = h(
    "g.print",
    { is: { red: [1, 2].includes(suitOf(card)) } },
    h("text", { x, y, "font-size": size, "letter-spacing": rank === "10" ? -size / 16 : 0 }, rank),
    use(`suit${suitOf(card)}`, { x: x - suitSize / 2, y: suitY, width: suitSize, height: suitSize }),
  );
  return [...shapes, print];
}

export const playingCard = (one) =>
  h(
    "svg.card",
    {
      key: one.card ?? (one.back ? "back" : "none"),
      is: { dim: one.dim, hint: one.hint },
      viewBox: "0 0 100 140",
      "data-card": one.card,
      "aria-hidden": "true",
    },
    cardShapes(one),
  );

const laid = (card, x, y, turn, fanned) =>
  h(
    "g.card",
    { transform: `translate(${x} ${y}) rotate(${turn}) scale(.68) translate(-50 -70)` },
    cardShapes(card, fanned),
  );

function fan(cards, x = 120) {
  return cards.map((card, at) => {
    const turn = (at - (cards.length - 1) / 2) * (cards.length > 4 ? 10 : 13);
    const angle = (turn * Math.PI) / 180;
    return laid(card, x + 150 * Math.sin(angle), 208 - 150 * Math.cos(angle), turn, at < cards.length - 1);
  });
}

const faces = (...values) => values.map((card) => ({ card }));
const SEVENS = faces(6, 19, 45, 32);
const HEARTS = faces(14, 17, 19, 21, 24, 13);
const pigAt = (x, y, size) => use("pig", { x, y, width: size, height: size });

const SCENES = {
  stress: () => [
    laid({ back: true }, 118, 66, -9),
    laid({ card: 19 }, 120, 64, 3),
    laid({ card: 5 }, 38, 74, -14),
    laid({ card: 46 }, 202, 74, 14),
    h("path.arrow", { d: "M44 20Q68 0 92 14m-12 3 12-3-5-11M196 20Q172 0 148 14m12 3-12-3 5-11" }),
  ],
  firelike: () => fan(SEVENS),
  gris: (rules) => [...fan(rules?.collect ? SEVENS : HEARTS.slice(0, rules?.hand)), pigAt(88, 72, 62)],
  "gris-table": () => [...fan([...times(3, () => ({ back: true })), { card: 13 }], 92), pigAt(154, 48, 86)],
};

// A game's picture by its name, or any other drawing.
export function picture(name, rules) {
  if (!(name in SCENES) && document.getElementById(`art-${name}`))
    return h(".picture", { key: name }, drawing(name));
  const shapes = SCENES[name]?.(rules) ?? fan(faces(0, 25, 37));
  return h(".picture", { key: name }, h("svg", { viewBox: "0 0 240 132", "aria-hidden": "true" }, shapes));
}

function initial(name) {
  const first = Intl.Segmenter ? [...new Intl.Segmenter().segment(name)][0]?.segment : [...name][0];
  return first?.toUpperCase();
}

export function avatar(who, ...badges) {
  const colour = who.face ? "bot" : who.ink === undefined ? `hue${who.hue}` : `ink${who.ink}`;
  const inside = who.face ? drawing(who.face) : h("span", initial(who.name));
  return h(`.avatar.${colour}`, { "aria-hidden": "true" }, inside, ...badges);
}

export const tick = () => h(".badge", { key: "tick" }, icon("check"));

// A long name gets smaller letters before it is cut.
export const nameOf = ({ name }) =>
  h("bdi.name", h("span", { vars: { fit: Math.min(1, (9 / name.length) ** 0.7) } }, name));

export function letters(count) {
  const label = count ? [...WORD.slice(0, count)].join(" ") : say("no_letters");
  const tiles = [...WORD].map((letter, at) =>
    at < count ? h("span.earned", { key: letter }, letter) : h("span", { "data-letter": letter }),
  );
  return h(
    ".letters",
    { role: "img", "aria-label": label, is: { danger: count === WORD.length - 1 } },
    tiles,
  );
}

export function pips(done, whole) {
  if (whole > 7) return h(".pips", `${done}/${whole}`);
  const dots = times(whole, (at) => h("i", { key: `${at}${at < done}`, is: { on: at < done } }));
  return h(".pips", { role: "img", "aria-label": say("of", done, whole) }, dots);
}

export function score(who) {
  if (who.letters !== undefined) return letters(who.letters);
  return who.wins ? pips(...who.wins) : who.score && h(".pips", who.score);
}

// The same at every call, so that a redraw does not move it.
export function weather(kind, key) {
  const scatter = (at, step) => ((at * step) % 97) / 97;
  const drop = (at) =>
    h(`i.hue${at % 8}`, { vars: { x: scatter(at, 37), wait: scatter(at, 61), turn: scatter(at, 23) } });
  return kind && h(`.weather.${kind}`, { key: `${kind}${key}` }, times(36, drop));
}
