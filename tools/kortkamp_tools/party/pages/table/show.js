// After a round: the photo finish and the pig. After the evening: the standings and the awards.
// Each is timed by its stylesheet, from the moment that its element is made.

import { avatar, drawing, letters, nameOf, tick, weather } from "../common/art.js";
import { h, isCalm, times } from "../common/dom.js";
import { language, say } from "../common/words.js";

const RULERS_MS = [10, 20, 50, 100, 200, 400, 800];
const SLOWER = 3;
const [SHORTEST_MS, LONGEST_MS] = [2500, 6000];
const AWARD_ART = {
  reaction_ms: "eye",
  margin_ms: "flag",
  pigs: "pig",
  first_signs: "mikkel",
  round_ms: "watch",
  races: "bolt",
  false_signs: "cloud",
};

const ms = (time) => `${time.toLocaleString(language)} ms`;
const latest = (lanes) => Math.max(1, ...lanes.map((lane) => lane.ms ?? 0));
const replayMs = ({ lanes }) =>
  lanes.length ? Math.min(Math.max(SLOWER * latest(lanes), SHORTEST_MS), LONGEST_MS) : 0;
const wifi = (finish) => finish.wifi && h("p.wifi", say("wifi_decided.table"));

// Two runners, frozen as the first crosses the line. The ruler has the milliseconds between them.
export function raceFinish(finish) {
  const margin = Math.max(1, finish.lanes[1].ms);
  const ruler = RULERS_MS.find((length) => length >= 1.25 * margin) ?? 1000;
  const lane = (who) =>
    h(
      ".lane",
      { vars: { behind: (who.lost ? margin : 0) / ruler } },
      h(".runner", nameOf(who), avatar(who)),
      who.lost && h("b.gap", `+${ms(margin)}`),
    );
  const marks = times(3, (at) => h("small", ms((ruler * (2 - at)) / 2)));
  return h(
    ".race",
    h("h3", say(finish.deciding ? "photo_finish.deciding" : "photo_finish.last")),
    h(".track", finish.lanes.map(lane)),
    h(".ruler", marks),
    wifi(finish),
  );
}

// Each bar grows until its player signs, and the last one's is pink.
export function photoFinish({ finish, seats }) {
  const whole = latest(finish.lanes) * (finish.lanes.some((lane) => lane.ms === null) ? 1.2 : 1);
  const lane = (who, at) => {
    const seat = seats.find((one) => one.name === who.name && one.hue === who.hue);
    const label = at === 0 ? say("signed_first") : who.ms === null ? say("never_signed") : `+${ms(who.ms)}`;
    return h(
      "li",
      { is: { lost: who.lost }, vars: { share: (who.ms ?? whole) / whole } },
      avatar(who, seat.ready && tick()),
      nameOf(who),
      h(".bar", h("i"), h("b", label)),
      letters(seat.letters),
    );
  };
  const clock = h("b.clock", {
    "data-until": latest(finish.lanes),
    "data-whole": whole,
    "aria-hidden": "true",
  });
  return h(
    ".chain",
    { key: finish.id, vars: { replay: `${replayMs(finish)}ms` } },
    h("header", h("h3", say("photo_finish")), clock),
    h("ol", finish.lanes.map(lane)),
    h(".outcome", h("h2", finish.verdict), wifi(finish)),
  );
}

// The clock follows the longest bar.
export function runClock() {
  const clock = document.querySelector(".clock");
  const bars = [...document.querySelectorAll(".chain .bar i")].flatMap((bar) => bar.getAnimations());
  const running = bars.findLast((bar) => bar.playState === "running");
  if (!clock) return;
  const length = Number.parseFloat(clock.closest(".chain").style.getPropertyValue("--replay"));
  const shown = running
    ? (Math.max(0, running.currentTime - running.effect.getTiming().delay) / length) * clock.dataset.whole
    : Infinity;
  clock.textContent = ms(Math.round(Math.min(shown, clock.dataset.until)));
  cancelAnimationFrame(runClock.frame);
  if (running) runClock.frame = requestAnimationFrame(runClock);
}

export function pigReveal({ finish }) {
  if (!finish?.pigs?.length || isCalm()) return null;
  return h(
    ".reveal",
    { key: `pig ${finish.id}`, vars: { after: `${replayMs(finish) + 900}ms` }, "aria-hidden": "true" },
    h(".rays"),
    h("p", say("and_the_pig")),
    h(".pig", drawing("pig")),
    h(
      ".who",
      finish.pigs.map((who) => h("b", avatar(who), nameOf(who))),
    ),
  );
}

function awardValue({ kind, value }) {
  if (kind === "round_ms" && value >= 60_000)
    return `${Math.floor(value / 60_000)} min ${Math.floor(value / 1000) % 60} s`;
  if (kind === "round_ms")
    return `${(value / 1000).toLocaleString(language, { maximumFractionDigits: 1 })} s`;
  return kind.endsWith("_ms") ? ms(value) : value === 1 ? say("once") : say("times", value);
}

// Those with as many wins share a place.
export function finale({ standings, awards }) {
  const place = (who) => 1 + standings.filter((other) => other.won > who.won).length;
  const row = (who, at) =>
    h(
      "li",
      { is: { first: place(who) === 1 && who.won }, vars: { at: standings.length - at } },
      h("b.place", place(who) === 1 && who.won ? drawing("trophy") : place(who)),
      avatar(who),
      nameOf(who),
      who.usb && h("small", "USB"),
      h("span", say("won_of", who.won, who.played)),
    );
  const award = (one, at) =>
    h(
      "li",
      { vars: { at } },
      drawing(AWARD_ART[one.kind]),
      h("h3", say(`award.${one.kind}`)),
      one.people.map(nameOf),
      h("small", awardValue(one)),
    );
  return h(
    ".finale",
    { key: "finale" },
    h("ol", { id: "tally", tabindex: 0, "aria-label": say("tally") }, standings.map(row)),
    h("ul.awards", awards.map(award)),
    weather("confetti", "finale"),
  );
}
