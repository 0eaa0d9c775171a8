// A phone shows what its screen declares, and sends back the actions that are tapped.
// Its board, with the rules and the menus, runs on the laptop.

import { loadArt } from "../common/art.js";
import { byId, fill, h } from "../common/dom.js";
import { openLine } from "../common/line.js";
import { language, loadWords, say, speak } from "../common/words.js";
import { stayAwake } from "./awake.js";
import { door, owner } from "./door.js";
import { listen } from "./input.js";
import { button, list, lobby, poster, reading, result } from "./menus.js";
import { moveCards } from "./motion.js";
import { gris, plain, race, zones } from "./play.js";
import { sound } from "./sound.js";

const VIEWS = { gris, list, lobby, plain, poster, race, reading, result, zones };
const SILENCE_MS = 2500;

const state = {}; // what the laptop has sent
let atDoor = true;
let knocking = null; // the name that is being tried
let trouble = ""; // a word

const line = openLine({
  silenceMs: SILENCE_MS,
  hello: () => ({ token: owner.token, ...(knocking && { name: knocking, language, chosen: owner.chosen }) }),
  hear,
  onTrouble() {
    if (trouble !== "stopped") trouble = "lost";
    draw();
  },
});

function hear(message) {
  if (message.ping) line.send({ pong: message.ping, at: performance.now() });
  if (message.tune) sound(message.tune, state.volume);
  if (message.welcome) {
    owner.keep({ name: message.welcome, seated: true });
    [atDoor, knocking, trouble] = [false, null, ""];
  }
  if (message.refused) refused(message.refused);
  if (message.show) {
    Object.assign(state, message.show);
    if (message.show.language) speak(state.language);
    if (message.show.language) owner.keep({ language });
    stayAwake(state.in_match);
    shine(state.glow);
  }
  if (message.refused || message.welcome || Object.keys(message.show ?? {}).some((name) => name !== "glow"))
    draw();
}

function refused(word) {
  trouble = word === "freed" && !owner.seated ? "" : word;
  if (["stopped", "asked", "too_fast"].includes(word)) return line.callLater();
  line.hangUp();
  stayAwake(false);
  shine(null);
  [atDoor, knocking, state.screen] = [true, null, null];
  if (word === "freed") owner.keep({ seated: false });
}

function shine(glow) {
  const { style, classList } = document.body;
  style.setProperty("--level", glow?.level ?? 0);
  if (!glow) return;
  style.setProperty("--glow", `rgb(${glow.colour})`);
  classList.toggle("sign", glow.sign);
}

function banner({ text, button: offer }) {
  return h(
    "aside.banner",
    { key: text, role: "status", is: { passing: !offer } },
    h("p", text),
    offer && button(offer, "gold"),
  );
}

function draw() {
  const stage = byId("stage");
  if (atDoor) return fill(stage, door(trouble, Boolean(knocking)));
  const { screen } = state;
  const view = screen && VIEWS[screen.kind](screen);
  view?.setAttribute("data-key", `${screen.kind} ${screen.id} ${screen.title}`);
  const notice =
    trouble && h("aside.notice", { key: "notice", role: "alert" }, h(".spinner"), h("p", say(trouble)));
  moveCards(screen, () => fill(stage, state.banner && banner(state.banner), view, notice));
  if (document.body.classList.contains("keys"))
    stage.querySelector(".cursor")?.scrollIntoView({ block: "nearest" });
}

listen({
  isAtDoor: () => atDoor,
  hasMenuKeys: () => state.menu_keys,
  send: (message, event) => line.send({ ...message, touched: event.timeStamp, at: performance.now() }),
  redraw: draw,
  chooseLanguage(code) {
    speak(code);
    owner.keep({ language: code, chosen: true });
    draw();
  },
});

addEventListener("submit", (event) => {
  event.preventDefault();
  if (knocking === byId("name").value) return; // a second tap
  [knocking, trouble] = [byId("name").value, ""];
  document.activeElement.blur();
  line.call();
  draw();
});

// A locked phone's page is frozen with its socket open, so it says goodbye while it can.
document.addEventListener("visibilitychange", () => {
  if (atDoor && !knocking) return;
  if (document.hidden) line.hangUp();
  else line.call();
});

async function begin() {
  try {
    await Promise.all([loadWords(owner.language), loadArt()]);
  } catch {
    return setTimeout(begin, 1000);
  }
  atDoor = !owner.seated;
  draw();
  if (owner.hasCalled) line.call();
}

begin();
