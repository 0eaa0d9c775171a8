// The first page, and what this phone remembers of its owner.

import { picture } from "../common/art.js";
import { h } from "../common/dom.js";
import { languageButtons, say } from "../common/words.js";

const STORED_AS = "kortkamp";
const MOST_CODE_POINTS = 48;

function recall() {
  try {
    return JSON.parse(localStorage.getItem(STORED_AS)) ?? {};
  } catch {
    return {};
  }
}

// The page makes its own token, so that a reply that is lost cannot lock it out.
function newToken() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

const earlier = recall();
const sameParty = earlier.party === location.pathname;

// The name and the language are for every party; the token and the seat are for this one.
export const owner = {
  name: earlier.name,
  language: earlier.language,
  party: location.pathname,
  token: sameParty ? earlier.token : newToken(),
  seated: sameParty && earlier.seated,
  hasCalled: sameParty,
  chosen: false,
  keep(changes) {
    Object.assign(this, changes);
    try {
      localStorage.setItem(STORED_AS, JSON.stringify(this));
    } catch {
      // With storage switched off, the seat lasts as long as the page.
    }
  },
};
owner.keep({});

export function door(trouble, busy) {
  const name = h("input", {
    id: "name",
    value: owner.name,
    dir: "auto",
    maxlength: MOST_CODE_POINTS,
    autocomplete: "off",
    autocapitalize: "words",
    spellcheck: "false",
    enterkeyhint: "go",
    required: "",
  });
  return h(
    "form.door",
    { key: "door" },
    picture("gris-table"),
    h("h1", "Kortkamp"),
    h("label", { for: "name" }, say("name")),
    name,
    h("button.button.go", { id: "join" }, busy && h(".spinner"), say("join")),
    h("p", { id: "refusal", role: "alert" }, say(trouble)),
    languageButtons(),
  );
}
