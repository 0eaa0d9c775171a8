// The page that everyone sees, and the host's controls. It is sent only what is public.

import { loadArt } from "../common/art.js";
import { byId, fill, h } from "../common/dom.js";
import { openLine } from "../common/line.js";
import { language, loadWords, say, speak } from "../common/words.js";
import { controls, options, sidebar } from "./host.js";
import { finale, photoFinish, pigReveal, runClock } from "./show.js";
import { passCards, table } from "./table.js";

const SILENCE_MS = 3000;
const SURE_MS = 4000;

const state = {}; // what the laptop has sent
const own = { open: "", asked: "", trouble: "" }; // a panel, a click that waits to be confirmed, and a word
let unask = 0;

const line = openLine({
  silenceMs: SILENCE_MS,
  hello: () => ({ language }),
  hear(message) {
    // A last word from the closing socket would look like the party going on.
    if (message.refused === "stopped") line.callLater();
    if (message.refused === "stopped" && state.standings?.length) own.open = "finale";
    if (!(message.show || message.refused || own.trouble)) return;
    if (own.trouble === "stopped" && !message.refused) own.open = "";
    own.trouble = message.refused === "stopped" ? "stopped" : "";
    Object.assign(state, message.show);
    draw();
  },
  onTrouble() {
    own.trouble ||= "lost";
    draw();
  },
});

function stage() {
  if (own.open === "finale") return finale(state);
  if (own.open === "options" && state.options.length) return options(state);
  return state.finish?.lanes.length && !state.finish.race ? photoFinish(state) : table(state);
}

function draw() {
  if (!state.game) return fill(byId("page"), h("main", h("h1", "Kortkamp"), h("p", say(own.trouble))));
  const title = own.open === "finale" ? say("finale") : state.game.title;
  const said = own.trouble ? say(`${own.trouble}.table`) : own.open === "finale" ? "" : state.line;
  fill(
    byId("page"),
    h(
      `main.${state.game.name}`,
      h("header", h("h1", title), h("p", { id: "phase", role: "status" }, said)),
      stage(),
      controls(state, own),
      own.open !== "finale" && pigReveal(state),
    ),
    sidebar(state, own),
  );
  passCards(state);
  runClock();
}

addEventListener("click", (event) => {
  const button = event.target.closest("[data-tap]");
  if (!button) return;
  const order = JSON.parse(button.dataset.tap);
  const unsure = button.matches(".weighty") && own.asked !== button.dataset.tap;
  if (button.matches(".weighty") && event.detail > 1) return; // a double click is no second thought
  clearTimeout(unask);
  own.asked = unsure ? button.dataset.tap : "";
  if (order.language) speak(order.language);
  if ("open" in order) own.open = order.open;
  else if (!unsure) line.send(order);
  if (order.do === "go_on") own.open = "";
  unask = setTimeout(() => {
    own.asked = "";
    draw();
  }, SURE_MS);
  draw();
});

async function begin() {
  try {
    await Promise.all([loadWords(), loadArt()]);
  } catch {
    return setTimeout(begin, 1000);
  }
  line.call();
}

begin();
