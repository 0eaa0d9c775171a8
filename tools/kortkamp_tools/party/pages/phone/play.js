// The views of a round in play. Nothing in them moves aside for a word or a button that comes.

import { avatar, cardName, drawing, letters, nameOf, pips, playingCard, score } from "../common/art.js";
import { h, times } from "../common/dom.js";
import { say } from "../common/words.js";
import { button, countdown, does, iconButton, meter } from "./menus.js";

const QUICK = { quick: true };
const SUIT_LOOKS = ["sky", "pink", "gold", "go"];
// How many sit at the bottom, left, top and right of a phone that lies on the table.
const SIDES = ["1000", "1010", "1101", "1111", "1211", "1212", "2212", "2222"];

function place(one, at) {
  const is = { quick: true, raised: one.raised, marked: one.marked, new: one.new };
  if (!one.do)
    return h(".place", { key: at, is, role: "img", "aria-label": cardName(one) }, playingCard(one));
  return h("button.place", { key: at, ...does(one, is), "aria-label": cardName(one) }, playingCard(one));
}

const cards = (all) => h(".cards", { vars: { cards: all.length } }, all.map(place));
const pause = (screen) => iconButton(screen.pause, "pause", { pause: true });
const status = (text, is = {}) =>
  h("p.status", { role: "status" }, text && h("span", { key: text, is }, text));
const left = (who) => h("b.left", { role: "img", "aria-label": say("left", who.left[0]) }, who.left[0]);

const rival = (who) =>
  h(
    "li.rival",
    avatar(who),
    h(".who", nameOf(who), score(who)),
    left(who),
    who.cards &&
      h(
        ".minis",
        who.cards.map((one, at) => h("div", { key: at }, playingCard(one))),
      ),
    meter([who.left[1] - who.left[0], who.left[1]]),
  );

export function race(screen) {
  const { me, middle, hand } = screen;
  const offers = screen.buttons.map((offer) => button(offer, offer.on ? "done" : offer.look, QUICK));
  return h(
    "section.round.race",
    { is: { swapping: screen.piles, crowded: screen.rivals.length > 1 } },
    h("ul.rivals", screen.rivals.map(rival)),
    pause(screen),
    h(
      ".middle",
      { is: { stacked: middle.stacked } },
      h("h1", middle.label, screen.clock && h("b", ` · ${screen.clock}`)),
      cards(middle.cards),
      h("small", screen.help),
      countdown(screen.count),
    ),
    h(".between", status(screen.status), !screen.piles && h(".offers", offers.reverse())),
    h(
      ".tray",
      h(
        ".caption",
        h("h2", hand.label),
        screen.piles &&
          h(
            ".piles",
            screen.piles.map((state) => h("i", { is: { [state]: state } })),
          ),
        score(me),
        left(me),
      ),
      cards(hand.cards),
      meter([me.left[1] - me.left[0], me.left[1]]),
    ),
    screen.piles && h(".offers", offers),
  );
}

// The signs that this player may know of, for those who cannot see the glow.
const hints = ({ marks, spoons }) =>
  h(
    ".hints",
    times(spoons, () => drawing("spoon")),
    times(marks, () => h("i")),
  );

export function gris(screen) {
  const { others, rightwards } = screen;
  const ends = rightwards ? ["giver", "taker"] : ["taker", "giver"];
  const neighbour = (who, at) =>
    h(
      "li.chip",
      { is: { [ends[0]]: at === 0, [ends[1]]: at === others.length - 1 } },
      avatar(
        who,
        (who.returned || who.picked) &&
          h(".picked", { key: "picked" }, playingCard(who.returned ?? { back: true })),
      ),
      nameOf(who),
      letters(who.letters),
    );
  const sign = (offer) =>
    "suit" in offer
      ? h(
          `button.button.${SUIT_LOOKS[offer.suit]}`,
          { ...does(offer, QUICK), "aria-label": offer.label },
          drawing(`suit${offer.suit}`),
        )
      : button(offer, "orange", QUICK);
  const taker = others.at(rightwards ? -1 : 0);
  return h(
    "section.round.passing",
    { is: { urgent: screen.urgent } },
    h(
      ".circle",
      h("ul", { is: { many: others.length > 5 } }, others.map(neighbour)),
      h(".way", { is: { rightwards } }, taker && h("span", say("pass_to", taker.name)), hints(screen)),
    ),
    h(".between", status(screen.status, { urgent: screen.urgent }), pause(screen)),
    h(
      ".tray",
      h(
        ".caption",
        h("h1", screen.goal),
        screen.collected && pips(...screen.collected),
        letters(screen.me.letters),
      ),
      cards(screen.hand),
      screen.timer && meter(screen.timer),
    ),
    h(
      ".offers.signs",
      screen.signs.map(sign),
      screen.buttons.map((offer) => button(offer, offer.look, { ...QUICK, extra: true })),
    ),
  );
}

export function zones(screen) {
  const waiting = [...screen.zones];
  const zone = (who) =>
    h(
      `button.zone.ink${who.ink}`,
      does(who, { quick: true, unclaimed: who.unclaimed, out: who.out }),
      h(".facing", h("b", who.name), who.unclaimed ? h("span", say("tap_here")) : letters(who.letters)),
    );
  const sides = ["south", "west", "north", "east"].map((name, at) => {
    const here = waiting.splice(0, SIDES[screen.zones.length - 1][at]);
    return here.length > 0 && h(`.side.${name}`, here.map(zone));
  });
  return h(
    `section.round.zones.of${screen.zones.length}`,
    sides,
    h(".hub", h("h1", screen.status), hints(screen), pause(screen)),
  );
}

function thing(one) {
  const [x, y, width, height] = one.at;
  const vars = { x, y, width, height, ink: one.ink, share: one.filled, align: one.align };
  if (one.do) return h("button.thing", { ...does(one, QUICK), vars, "aria-label": one.label });
  if (one.card)
    return h(".thing", { vars, role: "img", "aria-label": cardName(one.card) }, playingCard(one.card));
  if (one.text) return h(".thing.text", { vars, is: { bar: one.bar } }, one.text);
  if (!one.paths) return h(".thing.fill", { vars });
  const paths = Object.entries(one.paths).map(([fill, d]) => h("path", { fill, d }));
  return h(".thing", { vars }, h("svg.drawing", { viewBox: `0 0 ${one.size.join(" ")}` }, paths));
}

export const plain = (screen) =>
  h(
    "section.round.plain",
    h(".panel", [...screen.things, ...screen.spots].map(thing)),
    h(
      ".offers",
      screen.buttons.map((offer) => button(offer, offer.do === "key" ? "orange" : offer.look, QUICK)),
    ),
  );
