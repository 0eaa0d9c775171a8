// What the host can click: the game's options, the buttons under the table, and the list of guests.

import { avatar, icon, nameOf } from "../common/art.js";
import { h } from "../common/dom.js";
import { languageButtons, say } from "../common/words.js";

const ONWARD = {
  menu: "start",
  between: "next_round",
  over: "rematch",
  paused: "resume",
  missing: "seat_bots",
};

const isAsked = (own, tap) => own.asked === JSON.stringify(tap);
const iconButton = (name, label, tap, disabled) =>
  h("button.button.small", { tap, "aria-label": label, title: label, disabled: disabled && "" }, icon(name));

export function controls(state, own) {
  const { phase, steers } = state;
  const inMenu = ["menu", "empty"].includes(phase);
  const button = (look, word, tap, is) => h(`button.button.${look}`, { key: word, tap, is }, say(word));
  if (own.open === "finale") return h("footer", !own.trouble && button("plain", "to_table", { open: "" }));
  const end = { do: "end" };
  const canGoOn =
    steers && phase in ONWARD && !(phase === "missing" && state.seats.some((seat) => "ink" in seat));
  return h(
    "footer",
    state.standings.length > 0 && phase !== "playing" && button("plain", "show_finale", { open: "finale" }),
    h(
      "span",
      state.notes.map((note) => h("small", note)),
    ),
    steers &&
      inMenu &&
      button("plain", own.open ? "to_table" : "options", { open: own.open ? "" : "options" }),
    steers && phase === "over" && button("plain", "change_game", end),
    steers &&
      !inMenu &&
      phase !== "over" &&
      button(isAsked(own, end) ? "gold" : "plain", isAsked(own, end) ? "end_sure" : "end", end, {
        weighty: true,
      }),
    canGoOn && button("go", `host.${ONWARD[phase]}`, { do: "go_on" }),
  );
}

export function options(state) {
  const row = ({ row, label, value, why, on }) => {
    const step = (steps) => ({ do: "option", row, steps });
    const words = h(".words", h("b", label), h("small", why));
    if (on !== null)
      return h(
        "button.option",
        { key: row, tap: step(1), role: "switch", "aria-checked": `${on}` },
        words,
        h(".switch"),
      );
    const [less, more] = [
      iconButton("left", say("less", label), step(-1)),
      iconButton("right", say("more", label), step(1)),
    ];
    return h(".option", { key: row }, words, less, h("output", value), more);
  };
  return h(".options", { key: "options" }, state.options.map(row));
}

function guest(own, won) {
  return (who, at, all) => {
    const { handle, name } = who;
    const free = { do: "free", handle };
    const move = (steps) => ({ do: "move", handle, steps });
    let buttons = h(
      ".tools",
      iconButton("up", say("earlier", name), move(-1), at === 0),
      iconButton("down", say("later", name), move(1), at === all.length - 1),
      h(
        "button.button.small.weighty",
        { tap: free, "aria-label": say("free", name), title: say("free", name) },
        icon("close"),
      ),
    );
    if (isAsked(own, free)) buttons = h("button.button.gold.weighty", { tap: free }, say("free_sure"));
    if (who.state === "asks")
      buttons = h("button.button.gold", { tap: { do: "hand_back", handle } }, say("hand_back"));
    const note = who.state === "asks" ? "" : who.state ? say(who.state) : who.usb ? "USB" : "";
    const wins = won(who);
    return h(
      "li",
      { key: handle, is: { away: ["away", "asks"].includes(who.state) } },
      avatar(who),
      nameOf(who),
      h("small", note),
      wins > 0 && who.state !== "asks" && h("b.wins", { title: say("tally") }, icon("records"), wins),
      buttons,
    );
  };
}

export function sidebar(state, own) {
  const won = (who) => state.standings.find((one) => one.name === who.name && one.usb === who.usb)?.won;
  const inMatch = !["menu", "empty"].includes(state.phase);
  const other = (address) => h("button", { tap: { do: "address", address } }, address);
  return h(
    "aside",
    { is: { crowded: state.people.length > 5 } },
    h(
      "section",
      { id: "invitation" },
      h("h2", say("scan")),
      h("img", { src: `join.svg?${encodeURIComponent(state.join)}`, alt: say("scan") }),
      h("small", say("wifi")),
      h("small", { id: "join" }, state.join),
      state.addresses.length > 0 && h("small.others", say("other_addresses"), state.addresses.map(other)),
    ),
    state.people.length > 0 && h("h2", say(inMatch ? "people.next" : "people")),
    h("ol", { id: "people" }, state.people.map(guest(own, won))),
    languageButtons(),
  );
}
