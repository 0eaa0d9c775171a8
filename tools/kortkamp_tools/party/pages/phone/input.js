// Fingers and keys. What a race turns on goes as the finger lands; the rest waits for it to lift,
// since it may turn into a scroll.

import { wakeSound } from "./sound.js";

// For a browser with a keyboard: the firmware's grid of keys in its places, and last the one that pauses.
const KEY_CODES = "Digit1 Digit2 Digit3 KeyQ KeyW KeyE KeyA KeyS KeyD KeyZ KeyX KeyC Digit4".split(" ");
const MENU_CODES = {
  ArrowUp: 1,
  ArrowLeft: 3,
  Enter: 4,
  ArrowRight: 5,
  ArrowDown: 7,
  Backspace: 9,
  Space: 11,
};
const THINKING_MS = 400; // sooner than this, a second tap is no answer to "Sure?"
const SURE_MS = 4000;

const held = new Map(); // by finger or keyboard key: its button, and the firmware's key that it holds
let asked = null;

export const keyLetter = (key) => KEY_CODES[key]?.at(-1);

// Whether this tap has been made once, and waits to be confirmed.
export const isAsked = (tap) => asked?.tap === JSON.stringify(tap);

export function listen({ isAtDoor, hasMenuKeys, send, redraw, chooseLanguage }) {
  function hold(by, event, button, key) {
    release(by, event);
    held.set(by, { button, key });
    button?.setAttribute("data-down", "");
    if (key !== undefined) send({ key, down: true }, event);
  }

  function release(by, event) {
    const { button, key } = held.get(by) ?? {};
    held.delete(by);
    button?.removeAttribute("data-down");
    if (key !== undefined) send({ key, down: false }, event);
  }

  function isSure(tap) {
    const sure = asked?.tap === tap && performance.now() - asked.at > THINKING_MS;
    if (asked?.tap === tap && !sure) return false;
    clearTimeout(asked?.timer);
    asked = sure ? null : { tap, at: performance.now(), timer: setTimeout(forget, SURE_MS) };
    redraw();
    return sure;
  }

  function forget() {
    asked = null;
    redraw();
  }

  addEventListener("pointerdown", (event) => {
    document.body.classList.remove("keys");
    const button = event.target.closest("[data-tap]");
    if (!button || event.button) return;
    const tap = JSON.parse(button.dataset.tap);
    hold(event.pointerId, event, button, tap.do === "key" ? tap.value : undefined);
    if (button.matches(".quick") && tap.do !== "key") send(tap, event);
  });

  addEventListener("click", (event) => {
    const button = event.target.closest("[data-tap]");
    if (!button) return;
    const tap = JSON.parse(button.dataset.tap);
    const sentAlready = button.matches(".quick") && event.detail; // which is 0 from a keyboard
    if (tap.language) chooseLanguage(tap.language);
    else if (button.matches(".weighty") && !isSure(button.dataset.tap)) return;
    else if (!sentAlready) send(tap, event);
  });

  for (const type of ["pointerup", "pointercancel"])
    addEventListener(type, (event) => release(event.pointerId, event));
  for (const type of ["pointerup", "touchend", "keydown"]) addEventListener(type, wakeSound);
  addEventListener("contextmenu", (event) => isAtDoor() || event.preventDefault());
  // Or the click would fall on the next screen, and two quick taps would zoom.
  addEventListener("touchend", (event) => event.target.closest(".quick") && event.preventDefault(), {
    passive: false,
  });

  addEventListener("keydown", (event) => {
    if (isAtDoor() || event.ctrlKey || event.metaKey || event.altKey) return;
    // The number pad's keys count as what they type: Enter, a digit or, without Num Lock, an arrow.
    const code = event.code.startsWith("Numpad") ? event.key.replace(/^\d$/, "Digit$&") : event.code;
    if (code === "Tab") document.body.classList.add("tabbing");
    if (["Enter", "Space"].includes(code) && event.target.matches(".tabbing button")) return;
    const key = (hasMenuKeys() ? MENU_CODES[code] : undefined) ?? KEY_CODES.indexOf(code);
    if (key < 0) return;
    event.preventDefault();
    document.body.classList.add("keys");
    document.body.classList.remove("tabbing");
    if (!event.repeat) hold(event.code, event, null, key);
  });
  addEventListener("keyup", (event) => release(event.code, event));
  addEventListener("blur", (event) => {
    for (const by of [...held.keys()]) release(by, event);
  });
}
