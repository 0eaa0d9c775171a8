// The views of all that is not a round in play. party/screens/ makes their data.

import {
  avatar,
  icon,
  letters,
  nameOf,
  picture,
  pips,
  playingCard,
  score,
  tick,
  weather,
} from "../common/art.js";
import { h } from "../common/dom.js";
import { say } from "../common/words.js";
import { isAsked, keyLetter } from "./input.js";

const WAYS_BACK = ["back", "leave"];
// By a row's name.
const ICONS = {
  add: "plus",
  back: "left",
  close: "left",
  false: "close",
  give_up: "seats",
  people: "seats",
  seat_bots: "practice",
  without: "seats",
};
for (const name of "goal howto leave pause practice records seats settings".split(" ")) ICONS[name] = name;

// The attributes of an element that does this.
export const does = (offer, is = {}) => ({
  tap: { do: offer.do, value: offer.value },
  is: { cursor: offer.cursor, ...is },
  "data-letter": keyLetter(offer.key),
});

export const button = (offer, look = offer.look, is = {}) =>
  h(
    `button.button.${look}`,
    { key: `${offer.do} ${offer.value}`, ...does(offer, is) },
    look === "done" && icon("check"),
    offer.label,
  );

export const iconButton = (offer, name, is = {}) =>
  h("button.button.small", { ...does(offer, is), "aria-label": offer.label }, icon(name));

export const meter = ([done, whole]) => h(".meter", { vars: { share: done / whole } });

// A title with the way back, a body that may scroll, and the buttons under the thumb.
function page(screen, classes, ...body) {
  const back = screen.buttons.find((offer) => WAYS_BACK.includes(offer.do));
  const others = screen.buttons.filter((offer) => offer !== back);
  return h(
    `section.page.${classes}`,
    screen.title && h("header", back && iconButton(back, "left"), h("h1", screen.title)),
    h(".body", { tabindex: 0, role: "group", "aria-label": screen.title || "Kortkamp" }, body),
    others.length > 0 &&
      h(
        "footer",
        "line" in screen && h("p.line", { role: "status" }, screen.line),
        others.map((offer) => button(offer)),
      ),
    weather(screen.weather, screen.round),
  );
}

const chip = (who) =>
  h(
    "li.chip",
    { key: who.name, is: { away: who.away, you: who.you } },
    avatar(who, who.ready && tick()),
    nameOf(who),
    (who.away || who.watches) && h("small", say(who.away ? "away" : "watches")),
  );

const onRow = (action, row) => ({ do: action, value: row.name, cursor: row.cursor });
const words = (row, label = row.label) => h(".words", h("b", label), row.why && h("small", row.why));

// Levels come as filled and hollow squares.
const shownValue = ({ value }) =>
  /^[■□]+$/.test(value) ? pips(value.replaceAll("□", "").length, value.length) : h("span", value);

const ROWS = {
  link(row) {
    const offer = onRow("choose", row);
    const asking = row.sure && isAsked({ do: offer.do, value: offer.value });
    const lead = row.who ? avatar(row.who) : ICONS[row.name] && icon(ICONS[row.name]);
    const look = asking ? "gold" : row.look;
    const is = { weighty: row.sure, button: look, [look]: look };
    return h(
      "button.row",
      does(offer, is),
      lead,
      words(row, asking ? row.sure : row.label),
      !look && icon("right"),
    );
  },
  switch: (row) =>
    h(
      "button.row",
      { ...does(onRow("choose", row)), role: "switch", "aria-checked": `${row.on}` },
      words(row),
      h(".switch"),
    ),
  stepper(row) {
    const step = (action, name) =>
      iconButton({ do: action, value: row.name, label: say(action, row.label) }, name);
    const counts = /\d|■/.test(row.value);
    const [less, more] = [step("less", counts ? "minus" : "left"), step("more", counts ? "plus" : "right")];
    return h(
      ".row.stepping",
      { is: { cursor: row.cursor } },
      words(row),
      h(".stepper", less, h("output", shownValue(row)), more),
    );
  },
  fact: (row) =>
    h(
      ".row",
      { is: { cursor: row.cursor } },
      row.who && avatar(row.who),
      words(row),
      h("b.value", row.value),
    ),
  rung: (row) =>
    h(
      "button.row",
      { ...does(onRow("point", row), { [row.state]: true }), "aria-pressed": `${row.chosen}` },
      avatar(row.who, row.state === "beaten" && tick()),
      words(row, `${row.label}, ${row.value}`),
      row.state === "locked" && icon("lock"),
    ),
};

export const list = (screen) =>
  page(
    screen,
    "list",
    screen.picture && picture(screen.picture),
    screen.people && h("ul.chips.large", screen.people.map(chip)),
    screen.question && h("h2", screen.question),
    screen.people && h("p.note", screen.note),
    h(
      "ul.rows",
      screen.rows.map((row) => h("li", { key: row.name }, ROWS[row.type](row))),
    ),
    !screen.people && screen.note && h("p.note", screen.note),
  );

export function lobby(screen) {
  const { game, turns } = screen;
  const tile = (row) => {
    const isNew = screen.new && row.name === "learn";
    return h("button.tile", does(onRow("choose", row), { fresh: isNew }), icon(row.name), row.label);
  };
  return page(
    screen,
    "lobby",
    h(
      `.game.${game.name}`,
      picture(game.name),
      h(".turning", iconButton(turns[0], "left"), h("h1", game.title), iconButton(turns[1], "right")),
      h("p", game.about),
    ),
    h("ul.chips", screen.people.map(chip)),
    h(".tiles", screen.rows.map(tile)),
  );
}

export const countdown = (seconds) => seconds > 0 && h(".count", { key: seconds }, seconds);

const cardRow = (cards) =>
  cards?.length > 0 &&
  h(
    ".examples",
    cards.map((one) => h("div", playingCard(one))),
  );

export const poster = (screen) =>
  page(
    screen,
    "poster",
    screen.steps && pips(...screen.steps),
    screen.picture && picture(screen.picture, screen.rules),
    cardRow(screen.cards),
    h(screen.title ? "h2" : "h1", screen.headline),
    screen.lines?.map((line) => h("p", line)),
    "count" in screen && h(".counting", countdown(screen.count)),
    screen.timer && meter(screen.timer),
  );

export const reading = (screen) =>
  page(
    screen,
    "reading",
    picture(screen.picture),
    screen.parts.map((part) =>
      h(
        "article",
        { is: { cursor: part.cursor } },
        h("h2", part.title),
        part.lines.map((line) => h("p", line)),
      ),
    ),
  );

const standing = (who) =>
  h(
    "li",
    { is: { you: who.you, won: who.won, lost: who.lost, away: who.away } },
    avatar(who, who.ready && tick()),
    nameOf(who),
    who.note && h("small", who.note),
    score(who),
  );

export const result = (screen) =>
  page(
    screen,
    "result",
    h(
      ".hero",
      { key: screen.round, is: { [screen.picture]: screen.picture } },
      screen.picture && picture(screen.picture),
      screen.word && letters(screen.word),
      cardRow(screen.cards),
      screen.headline && h("p.headline", screen.headline),
      h("h1", screen.verdict),
      h(
        "p.facts",
        screen.facts.map((fact) => h("span", fact)),
      ),
    ),
    h("ol.standings", { is: { many: screen.people.length > 4 } }, screen.people.map(standing)),
  );
