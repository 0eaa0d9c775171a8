// Pages are described anew at every change, and only what differs is put on the screen.
// Text from anyone only ever becomes a text node or an attribute.

const SVG_TAGS = new Set(["svg", "g", "use", "rect", "path", "text", "circle", "ellipse"]);

export const byId = (id) => document.getElementById(id);

// `h("button.go", { key, is: { on: true }, vars: { hue: 3 }, tap: {…}, title: "…" }, …children)`
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = SVG_TAGS.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag || "div");
  const {
    key,
    is = {},
    vars = {},
    tap,
    ...attributes
  } = children[0]?.constructor === Object ? children.shift() : {};
  classes.push(...Object.keys(is).filter((name) => is[name]));
  if (classes.length) element.setAttribute("class", classes.join(" "));
  if (key !== undefined) element.dataset.key = key;
  if (tap) element.dataset.tap = JSON.stringify(tap);
  for (const [name, value] of Object.entries(vars)) element.style.setProperty(`--${name}`, value);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== false) element.setAttribute(name, value);
  }
  element.append(...children.flat(3).filter((child) => child || child === 0));
  return element;
}

const identity = (node) => `${node.nodeName} ${node.dataset?.key}`;

// Elements that stay are kept, and with them a finger's hold, a scroll and an animation.
export function fill(parent, ...wanted) {
  const spare = [...parent.childNodes];
  const placed = wanted
    .flat()
    .filter(Boolean)
    .map((fresh) => {
      const at = spare.findIndex((old) => identity(old) === identity(fresh));
      return at < 0 ? fresh : update(spare.splice(at, 1)[0], fresh);
    });
  for (const old of spare) old.remove();
  placed.forEach((node, at) => {
    if (parent.childNodes[at] !== node) parent.insertBefore(node, parent.childNodes[at] ?? null);
  });
}

function update(old, fresh) {
  if (old.nodeType === Node.TEXT_NODE) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return old;
  }
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && name !== "data-down") old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) === value) continue;
    if (name === "style")
      old.style.cssText = fresh.style.cssText; // the page's policy bars the attribute
    else old.setAttribute(name, value);
  }
  fill(old, [...fresh.childNodes]);
  return old;
}

export const times = (count, make) => Array.from({ length: count }, (_, at) => make(at));

export const isCalm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
