// The page that everyone sees. It is sent only what is public.

import { byId, card, connect, make, words } from "./common.js";

const RETRY_MS = 1000;
const state = { people: [], tally: [], seats: [], cards: [], notes: [], phase: "empty" };
let line = null;

// At this size, a board's squares would look like letters that the font lacks.
const round = (note) => note.replace("□", "○").replace("■", "●");

// Clockwise from the bottom, which is how cards are passed.
function seat(one, at, all) {
  const flags = ["ready", "gone", "won"].filter((flag) => one[flag]);
  const standing = make(
    "div",
    "standing",
    make("span", "note", round(one.note ?? "")),
    make("span", "score", one.score ?? ""),
  );
  const element = make("div", ["seat", ...flags].join(" "), make("div", "name", one.name), standing);
  const angle = (2 * Math.PI * at) / all.length;
  element.style.left = `${50 - 50 * Math.sin(angle)}%`;
  element.style.top = `${50 + 50 * Math.cos(angle)}%`;
  return element;
}

function control(label, word, disabled, act) {
  const button = make("button", word, label);
  button.title = button.ariaLabel = words.get(word);
  button.disabled = disabled;
  button.onclick = act;
  return button;
}

function person({ handle, name, usb, state: trouble }, at, all) {
  const free = () =>
    confirm(words.get("free_ask").replace("%s", () => name)) && line.send({ handle, free: true });
  return make(
    "li",
    "",
    make("span", "name", name),
    make("small", "", words.get(trouble) || (usb ? "USB" : "")),
    control("▲", "earlier", at === 0, () => line.send({ handle, move: -1 })),
    control("▼", "later", at === all.length - 1, () => line.send({ handle, move: 1 })),
    control("✕", "free", false, free),
  );
}

// Those with as many wins share a step.
function podium() {
  const wins = [...new Set(state.tally.map((one) => one[1]))].filter(Boolean).slice(0, 3);
  return wins.map((won, at) => {
    const names = state.tally.filter((one) => one[1] === won).map((one) => one[0]);
    return make("div", "", names.join(", "), make("div", `step place${at + 1}`, String(at + 1)));
  });
}

function tallied([name, won, played]) {
  return make("li", "", make("span", "name", name), `${won} ${words.get("of")} ${played}`);
}

function show(changes) {
  Object.assign(state, changes);
  const fill = (id, draw) => id in changes && byId(id).replaceChildren(...state[id].map(draw));
  fill("seats", seat);
  fill("people", person);
  fill("tally", tallied);
  fill("cards", (value) => card(value));
  fill("notes", (note) => make("p", "", note));
  byId("podium").replaceChildren(...podium());
  byId("podium").hidden = state.cards.length > 0;
  byId("evening").hidden = !state.tally.length;
  byId("game").textContent = state.game || "Kortkamp";
  byId("phase").textContent = words.get(state.phase);
  byId("join").textContent = state.join;
}

function call() {
  line?.drop();
  line = connect(
    { language: words.language },
    (message) => show(message.show ?? {}),
    () => {
      byId("phase").textContent = words.get("lost");
      setTimeout(call, RETRY_MS);
    },
  );
}

words.load(call).then(call);
