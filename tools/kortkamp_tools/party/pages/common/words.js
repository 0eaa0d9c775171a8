// The pages' own words. Those of a game's screens come with the screens.

import { h } from "./dom.js";

let all = {};
export let language = "en";

export async function loadWords(remembered) {
  all = await (await fetch("words.json")).json();
  const wanted = navigator.languages.map((tag) => tag.split("-")[0].replace(/^n[no]$/, "nb"));
  speak([remembered, ...wanted].find((one) => one in all) ?? "en");
}

export function speak(chosen) {
  language = document.documentElement.lang = chosen;
}

export const say = (name, ...values) => (all[language][name] ?? "").replace(/%[sd]/g, () => values.shift());

export const languageButtons = () =>
  h(
    ".languages",
    Object.entries(all).map(([code, said]) =>
      h(
        "button",
        { type: "button", lang: code, "aria-pressed": `${code === language}`, tap: { language: code } },
        said.own_name,
      ),
    ),
  );
