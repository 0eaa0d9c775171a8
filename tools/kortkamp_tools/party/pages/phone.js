// A phone shows what its screen declares, and sends back the actions that are tapped.
// Its board, with the rules and the menus, runs on the laptop.

import { byId, card, connect, make, plain, shape, words } from "./common.js";

// The firmware's screen and the things on it: see its ui/renderer.py and ui/style.py.
const [WIDTH, HEIGHT, LINE] = [240, 228, 14];
const [TEXT, CARD, BOX, HEADLINE, PICTURE, METER] = [0, 1, 2, 3, 4, 5];
const [CENTRE, RIGHT, BAR] = [0x10, 0x20, 0x40];
const INKS = ["transparent", "var(--white)", "var(--red)", "var(--gold)"].concat(
  "#101018 #90a8a0 #48d860 #2860d8 #ff8820 #ff88b0 #80d0ff #a058e0 #905028 #f8c090 #002414 #fff0c8".split(
    " ",
  ),
);

// For a browser with a keyboard: the firmware's grid of keys in its places, and last the one that pauses.
const KEY_CODES = "Digit1 Digit2 Digit3 KeyQ KeyW KeyE KeyA KeyS KeyD KeyZ KeyX KeyC Digit4".split(" ");
const PAUSE_KEY = 12;
const MENU_CODES = {
  ArrowUp: 1,
  ArrowLeft: 3,
  Enter: 4,
  ArrowRight: 5,
  ArrowDown: 7,
  Backspace: 9,
  Space: 11,
};

const MARGIN = 4;
const SILENCE_MS = 2500;
const RETRY_MS = 500;

const state = {};
const drawn = new Map(); // by a thing's place in the firmware's list
const jobs = new WeakMap(); // by button: its action and value
const rowTaps = new Map(); // by finger: one on a row may yet turn into a scroll
const held = new Map(); // by finger or keyboard key
const ruler = document.createElement("canvas").getContext("2d");
let line = null;
let watchdog = 0;
let audio = null;
let voice = null;

// Kept for this party's address, so that a reload or a new scan gets the same seat.
const seat = {
  token: null,
  keep(token) {
    this.token = token;
    try {
      if (token) localStorage.setItem(location.pathname, token);
      else localStorage.removeItem(location.pathname);
    } catch {
      // With storage switched off, the seat lasts as long as the page.
    }
  },
  recall() {
    try {
      this.token = localStorage.getItem(location.pathname);
    } catch {
      this.token = null;
    }
  },
};

function place(element, x, y, width, height) {
  element.style.left = `${(100 * x) / WIDTH}%`;
  element.style.top = `${(100 * y) / HEIGHT}%`;
  element.style.width = `${(100 * width) / WIDTH}%`;
  element.style.height = `${(100 * height) / HEIGHT}%`;
  return element;
}

// The screen is stretched to the phone's shape, but letters and cards keep theirs.
function letters(text, width, height, style) {
  const area = byId("things");
  const [across, down] = [area.clientWidth / WIDTH, area.clientHeight / HEIGHT];
  const element = make("div", style & BAR ? "text bar" : "text", plain(text));
  ruler.font = `${style & BAR || height > LINE ? 700 : 500} 100px ${getComputedStyle(area).fontFamily}`;
  // A box that was cut to the width of a board's letters has free room beside it.
  const room = style & RIGHT ? 1.2 * width * across : width * across - MARGIN;
  const fitting = (100 * room) / ruler.measureText(plain(text)).width;
  if (!(style & CENTRE)) element.style[style & RIGHT ? "paddingRight" : "paddingLeft"] = `${MARGIN}px`;
  element.style.fontSize = `${Math.min(0.92 * height * Math.min(across, down), fitting)}px`;
  element.style.justifyContent = style & CENTRE ? "center" : style & RIGHT ? "flex-end" : "flex-start";
  if (height > LINE) element.style.fontWeight = 700;
  return element;
}

function inked(element, style) {
  element.style.setProperty("--ink", INKS[style & 15]);
  return element;
}

function meter(share, upright) {
  const element = make("div", "box");
  const direction = upright ? "top" : "right";
  element.style.background = `linear-gradient(to ${direction}, var(--ink) ${100 * share}%, #0006 0)`;
  return element;
}

function thing([kind, x, y, width, height, value, style]) {
  const element = {
    [TEXT]: () => letters(value, width, height, style),
    [HEADLINE]: () => letters(value, width, height, CENTRE),
    [CARD]: () => make("div", "", card(value, style)),
    [BOX]: () => make("div", "box"),
    [PICTURE]: () =>
      make(
        "div",
        "picture",
        shape(
          "svg",
          { viewBox: `0 0 ${width} ${height}` },
          ...value.map(([ink, d]) => inked(shape("path", { d }), ink)),
        ),
      ),
    [METER]: () => meter(value / Math.max(width, height), height > width),
  }[kind]();
  return place(inked(element, style), x, y, width, height);
}

function draw(name) {
  drawn.get(name)?.remove();
  drawn.delete(name);
  if (state[name]) drawn.set(name, byId("things").appendChild(thing(state[name])));
}

function actionButton([action, value, key], className, label = "") {
  const button = make("button", className, plain(label));
  jobs.set(button, { action, value });
  button.tabIndex = -1;
  if (key >= 0) button.dataset.letter = KEY_CODES[key].at(-1);
  return button;
}

function row([name, label, value], { choosing, stepping }) {
  const element = make("div", "row");
  if (value && stepping) {
    const step = (action, arrow) => actionButton([action, name, -1], "step", arrow);
    element.append(make("span", "label", plain(label)), step("less", "◀"));
    element.append(actionButton(["choose", name, -1], "value", value), step("more", "▶"));
    return element;
  }
  const whole = choosing ? actionButton(["choose", name, -1], "label", label) : make("span", "label", label);
  element.append(whole, ...(value ? [make("span", "value", plain(value))] : []));
  return element;
}

// A pixel's level is linear light, and a screen's is not.
function glow(lamp) {
  const channels = [lamp >> 16, (lamp >> 8) & 255, lamp & 255];
  const strongest = Math.max(1, ...channels);
  const level = Math.min(1, channels.reduce((sum, channel) => sum + channel) / 250) ** 0.6;
  return `rgba(${channels.map((channel) => Math.round(255 * (channel / strongest) ** 0.7))},${level})`;
}

const SHOW = {
  waits: (word) => words.put(byId("notice"), word),
  language: (language) => language && words.speak(language),
  fair(fair) {
    byId("unfair").hidden = fair;
  },
  lamps(lamps) {
    byId("board").style.background = lamps?.some(Boolean) ? `linear-gradient(90deg,${lamps.map(glow)})` : "";
  },
  spots(spots) {
    const buttons = (spots ?? []).map((spot) => place(actionButton(spot, ""), ...spot.slice(3)));
    byId("spots").replaceChildren(...buttons);
  },
  list(list) {
    const element = byId("list");
    const { scrollTop } = element;
    element.hidden = !list;
    element.replaceChildren(...(list?.rows ?? []).map((each) => row(each, list)));
    if (!list) return;
    place(element, ...list.area);
    element.scrollTop = scrollTop;
    element.children[list.cursor].classList.add("cursor");
    element.children[list.cursor].scrollIntoView({ block: "nearest" });
  },
  buttons(buttons) {
    const made = (buttons ?? []).map((button) => {
      const [, , key, label, colour] = button;
      const wide = colour && label.length > 1 ? "wide" : "";
      const aside = key === PAUSE_KEY ? "aside" : "";
      return actionButton(button, colour ? `hued ${colour} ${wide}` : aside, label);
    });
    byId("buttons").replaceChildren(...made);
  },
};

function show(changes) {
  Object.assign(state, changes);
  for (const [name, value] of Object.entries(changes)) {
    if (/^\d/.test(name)) draw(name);
    else SHOW[name]?.(value);
  }
}

// A tune has hertz, then milliseconds, for each note. A new one cuts off the last, as on a board.
function sound(tune) {
  const length = tune.reduce((sum, number, at) => sum + (at % 2) * number, 0);
  if (length > 20 && audio) navigator.vibrate?.(Math.min(length, 250) / 2);
  if (audio?.state !== "running" || !state.volume) return;
  voice?.stop();
  voice = new OscillatorNode(audio, { type: "triangle" });
  voice.connect(new GainNode(audio, { gain: 0.12 * state.volume })).connect(audio.destination);
  let time = audio.currentTime;
  for (let at = 0; at < tune.length; at += 2) {
    voice.frequency.setValueAtTime(tune[at], time);
    time += tune[at + 1] / 1000;
  }
  voice.start();
  voice.stop(time);
}

// Browsers allow sound and vibration only after a touch.
function wakeSound() {
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume();
}

function press(by, key, event, button) {
  release(by, event);
  held.set(by, { key, button });
  button?.classList.add("down");
  line?.send({ key, down: true, at: event.timeStamp });
}

function release(by, event) {
  const { key, button } = held.get(by) ?? {};
  if (!held.delete(by)) return;
  button?.classList.remove("down");
  if (key !== undefined) line?.send({ key, down: false, at: event.timeStamp });
}

function touch(button, event) {
  const { action, value } = jobs.get(button);
  if (action === "key") return press(event.pointerId, value, event, button);
  held.set(event.pointerId, { button });
  button.classList.add("down");
  const message = { do: action, value, at: event.timeStamp };
  if (button.closest("#list")) rowTaps.set(event.pointerId, message);
  else line?.send(message);
}

function lift(event) {
  if (event.type === "pointerup" && rowTaps.has(event.pointerId)) line?.send(rowTaps.get(event.pointerId));
  rowTaps.delete(event.pointerId);
  release(event.pointerId, event);
}

function showDoor(refusal) {
  byId("board").hidden = true;
  byId("door").hidden = false;
  words.put(byId("refusal"), refusal);
}

function hangUp() {
  clearTimeout(watchdog);
  line?.drop();
  line = null;
}

function lose() {
  hangUp();
  if (!seat.token) return showDoor("lost");
  words.put(byId("notice"), "lost");
  watchdog = setTimeout(call, RETRY_MS);
}

function hear(message) {
  if (message.ping) line.send({ pong: message.ping, at: performance.now() });
  clearTimeout(watchdog);
  watchdog = setTimeout(lose, SILENCE_MS);
  if (message.show) show(message.show);
  if (message.tune) sound(message.tune);
  if (message.token) {
    seat.keep(message.token);
    byId("door").hidden = true;
    byId("board").hidden = false;
    show(Object.fromEntries(["list", ...drawn.keys()].map((name) => [name, null])));
  }
  if (message.refused) {
    hangUp();
    if (message.refused === "freed") seat.keep(null);
    showDoor(message.refused);
  }
}

function call() {
  hangUp();
  const hello = seat.token ? { token: seat.token } : { name: byId("name").value, language: words.language };
  line = connect(hello, hear, lose);
  watchdog = setTimeout(lose, 2 * SILENCE_MS);
}

byId("board").addEventListener("pointerdown", (event) => {
  const button = event.target.closest("button");
  if (button) touch(button, event);
});
for (const type of ["pointerup", "pointercancel"]) addEventListener(type, lift);
for (const type of ["pointerup", "touchend", "keydown"]) addEventListener(type, wakeSound);
for (const type of ["contextmenu", "touchend"]) {
  byId("board").addEventListener(type, (event) => event.preventDefault()); // no menu, and no zoom
}

addEventListener("keydown", (event) => {
  if (byId("board").hidden || event.ctrlKey || event.metaKey || event.altKey) return;
  // The number pad's keys count as what they type: Enter, a digit or, without Num Lock, an arrow.
  const code = event.code.startsWith("Numpad") ? event.key.replace(/^\d$/, "Digit$&") : event.code;
  const key = (state.menu ? MENU_CODES[code] : undefined) ?? KEY_CODES.indexOf(code);
  if (key < 0) return;
  event.preventDefault();
  if (!event.repeat) press(event.code, key, event);
});
addEventListener("keyup", (event) => release(event.code, event));
addEventListener("blur", (event) => {
  for (const by of [...held.keys()]) release(by, event);
});

// A locked phone's page is frozen with its socket open, so it says goodbye while it can.
document.addEventListener("visibilitychange", () => {
  if (byId("board").hidden) return;
  if (document.hidden) hangUp();
  else call();
});
new ResizeObserver(() => {
  for (const name of [...drawn.keys()]) draw(name);
}).observe(byId("things"));

byId("door").addEventListener("submit", (event) => {
  event.preventDefault();
  document.activeElement.blur();
  call();
});
byId("fan").append(card(6), card(13 + 7), card(39 + 8));

words.load().then(() => {
  seat.recall();
  if (seat.token) {
    byId("board").hidden = false;
    call();
  } else {
    showDoor("");
  }
});
