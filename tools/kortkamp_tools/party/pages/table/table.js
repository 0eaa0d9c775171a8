// The table: the seats in the order in which cards are passed, and what lies between them.

import { avatar, drawing, nameOf, picture, playingCard, score, tick, weather } from "../common/art.js";
import { h, isCalm, times } from "../common/dom.js";
import { say } from "../common/words.js";
import { raceFinish } from "./show.js";

const PASS_MS = 700;

// Clockwise from the bottom, in hundredths of the felt. The curve is squarer than an ellipse,
// which keeps eight seats apart.
function seatPlace(at, count) {
  const angle = (2 * Math.PI * (at + (count === 2 ? 0.5 : 0))) / count;
  const bulge = (value) => Math.sign(value) * Math.abs(value) ** 0.65;
  return { x: 50 - 50 * bulge(Math.sin(angle)), y: 50 + 50 * bulge(Math.cos(angle)) };
}

function seat(who, at, all) {
  const danger = who.letters === 3;
  const is = { away: who.away, out: who.out || who.watches, won: who.won, danger };
  const note = who.away ? say("away") : who.watches ? say("watches") : "";
  return h(
    "li.seat",
    { key: who.face ? at : who.name, is, vars: seatPlace(at, all.length) },
    avatar(
      who,
      who.ready && tick(),
      who.picked && h(".picked", { key: "picked" }, playingCard({ back: true })),
    ),
    h(
      ".plate",
      nameOf(who),
      h(".standing", score(who), who.note && h("b.note", who.note), note && h("small", note)),
    ),
    danger && h(".snout", { role: "img", "aria-label": say("nearly_pig") }, drawing("pig")),
  );
}

function games(state) {
  const tile = (game) =>
    h(
      `button.game.${game.name}`,
      {
        tap: { do: "game", name: game.name },
        "aria-pressed": `${game.name === state.game.name}`,
        disabled: !state.steers && "",
      },
      picture(game.name),
      h("b", game.title),
    );
  return h(".middle", { key: "games" }, h(".games", state.games.map(tile)), h("p", state.game.about));
}

function passing({ count, rightwards }) {
  const round = h("path.arrow", {
    d: "M22 62A38 38 0 0 1 88 30m0-14v14H74M98 58a38 38 0 0 1-66 32m0 14V90h14",
  });
  return h(
    ".middle",
    { key: "passing" },
    h(
      ".round",
      h("svg", { viewBox: "0 0 120 120", key: count, is: { rightwards }, "aria-hidden": "true" }, round),
      h("b", count),
    ),
    h("p", say(rightwards ? "passing.right" : "passing.left")),
  );
}

function verdict({ finish }) {
  return h(
    ".middle.verdict",
    { key: finish.id, is: { raced: finish.race } },
    finish.race
      ? raceFinish(finish)
      : picture(finish.winner ? "trophy" : finish.pigs?.length ? "pig" : "draw"),
    h("h2", finish.verdict),
    h("p", finish.cause),
  );
}

function middle(state) {
  if (["menu", "empty"].includes(state.phase)) return games(state);
  if (state.finish) return verdict(state);
  if (state.passing) return passing(state.passing);
  if (!state.cards.length) return h(".middle", { key: "idle" }, picture(state.game.name));
  const pile = (card, at) => h("div", { key: at }, playingCard(card < 0 ? { back: true } : { card }));
  return h(".middle", { key: "cards" }, h(".cards", state.cards.map(pile)));
}

export const table = (state) =>
  h(
    ".felt",
    { key: "felt" },
    middle(state),
    h("ol.seats", { is: { many: state.seats.length > 6 } }, state.seats.map(seat)),
    state.phase === "over" && state.finish?.winner && weather("confetti", state.finish.id),
  );

let passes = null;

// At each pass, a card flies from every seat to its neighbour.
export function passCards({ passing }) {
  const isNew = passing && passes !== null && passing.count > passes;
  passes = passing?.count ?? null;
  if (!isNew || isCalm()) return;
  const boxes = [...document.querySelectorAll(".seat:not(.out) .avatar")].map((one) =>
    one.getBoundingClientRect(),
  );
  times(boxes.length, (at) => {
    const card = document.body.appendChild(h(".flying", playingCard({ back: true })));
    const over = (box, turn) => ({ transform: `translate(${box.x}px, ${box.y}px) rotate(${turn}deg)` });
    const next = boxes.at((at + (passing.rightwards ? -1 : 1)) % boxes.length);
    const flight = card.animate([over(boxes[at], 0), over(next, 180)], {
      duration: PASS_MS,
      easing: "ease-in-out",
    });
    flight.onfinish = () => card.remove();
  });
}
