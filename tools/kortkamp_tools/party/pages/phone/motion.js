// Cards fly from where they were, and turn up where they are new.
// One that lands on a pile is readable from its first frame, so no motion delays a race.

import { isCalm } from "../common/dom.js";

const FLIGHT = { duration: 170, easing: "cubic-bezier(.2, .8, .3, 1)" };
const PASSING = { duration: 280, easing: "ease-in-out" };

let last = null;

function shown() {
  const cards = [...document.querySelectorAll("#stage .round [data-card]")];
  return new Map(cards.map((card) => [card.dataset.card, { card, box: card.getBoundingClientRect() }]));
}

// The transform that puts what fills `box` where `other` is.
function towards(box, other) {
  const across = other.x + other.width / 2 - box.x - box.width / 2;
  const down = other.y + other.height / 2 - box.y - box.height / 2;
  const size = ({ width, height }) => Math.min(width, height / 1.4);
  return `translate(${across}px, ${down}px) scale(${size(other) / size(box)})`;
}

function flyAway({ card, box }, to) {
  const ghost = document.body.appendChild(card.cloneNode(true));
  ghost.classList.add("ghost");
  ghost.removeAttribute("data-card");
  Object.assign(ghost.style, {
    left: `${box.x}px`,
    top: `${box.y}px`,
    width: `${box.width}px`,
    height: `${box.height}px`,
  });
  ghost.animate([{}, { transform: towards(box, to), opacity: 0.3 }], PASSING).onfinish = () => ghost.remove();
}

export function moveCards(screen, redraw) {
  const before = shown();
  const passed = last?.id === screen?.id && last?.passes !== screen?.passes;
  last = screen;
  redraw();
  if (isCalm()) return;
  const place = (selector) => document.querySelector(selector)?.getBoundingClientRect();
  const after = shown();
  for (const [value, { card, box }] of after) {
    const old = before.get(value);
    if (old?.card === card) continue;
    const from = old?.box ?? (passed && place(".giver .avatar"));
    if (from) card.animate([{ transform: towards(box, from) }, {}], old ? FLIGHT : PASSING);
    else
      card.animate([{ transform: "scaleX(.35) translateY(-4%)" }, {}], { duration: 110, easing: "ease-out" });
  }
  const taker = passed && place(".taker .avatar");
  for (const [value, old] of taker ? before : []) if (!after.has(value)) flyAway(old, taker);
}
