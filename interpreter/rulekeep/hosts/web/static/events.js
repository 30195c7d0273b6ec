// How each event looks. One of an unknown type is shown by its text.

import { drawing, element, part, spoken } from "./dom.js";
import { say } from "./language.js";
import { linked } from "./rules.js";

const MOST_CELLS = { gauge: 24, token: 8 }; // With more, a bar is not divided.
const LONGEST_UNBROKEN = 14;

export const drawn = (event) => (VIEWS[event.type] ?? VIEWS.say)(event);

/** Tokens are gathered by their sides, after all else. */
export function shown(events) {
  const tokens = events.filter(({ type }) => type === "token");
  const side = (name) =>
    element("div", { role: "group", "aria-label": name },
      tokens.filter((token) => token.side === name).map(drawn));
  const sides = [...new Set(tokens.map((token) => token.side))];
  const others = events.filter(({ type }) => type !== "token").map(drawn);
  return tokens.length > 0 ? [...others, element("div.roster", sides.map(side))] : others;
}

/** A table or a grid opens on a tap, where the roster has already said the most of it. */
export function folded(event) {
  if (!["table", "boxes"].includes(event.type)) return drawn(event);
  const summary = event.type === "boxes" ? event.text : say("showTable");
  return element("details.folded", element("summary", summary), drawn(event));
}

const line = ({ type, text }) => element(`p.say.${type}`, linked(text), " ");

const VIEWS = {
  say: line,
  setback: line,
  downfall: line,
  triumph: line,
  heading: ({ text }) => element("h2", text),
  note: ({ text }) => element("p.note", { role: "note" }, linked(text)),

  /** Only its result, until it is tapped. */
  rolled(roll) {
    // Splitting on a group puts what it matched at the odd places.
    const pieces = roll.text.split(/(\[[-\d, ()]+\])/);
    const parts = element("span.parts", { hidden: "" },
      pieces.map((piece, at) => (at % 2 ? faces(piece) : linked(piece))));
    const onclick = ({ currentTarget }) => {
      parts.hidden = !parts.hidden;
      currentTarget.setAttribute("aria-expanded", !parts.hidden);
    };
    const brief = element("button", { onclick, "aria-expanded": "false" },
      roll.title || roll.dice, " ", element("b", resultOf(roll)));
    return element("p.roll", brief, " ", parts);
  },

  table({ columns, rows }) {
    const cell = (tag, text) =>
      element(text.length > LONGEST_UNBROKEN ? tag : `${tag}.short`, tag === "td" ? linked(text) : text);
    const head = element("tr", columns.map((text) => cell(text ? "th" : "td", text)));
    const body = rows.map((row) => element("tr", row.map((text) => cell("td", text))));
    const parts = [columns.some(Boolean) && element("thead", head), element("tbody", body)];
    return element("div.table", { tabindex: 0 }, element("table", parts));
  },

  gauge({ label, value, most, locked }) {
    const bar = `${value}/${most}`;
    const figure = locked ? say("locked", { bar, count: locked }) : bar;
    return element("p.gauge", element("b", label), " ", cells("gauge", value, most, locked), element("span", figure));
  },

  track({ label, steps, at }) {
    const step = (text, place) =>
      place + 1 === at ? element("mark", spoken(say("nowAt")), text) : element("span", text);
    const all = element("span.steps", steps.map((text, place) => [step(text, place), " "]));
    return element("p.track", element("b", label), " ", all);
  },

  boxes({ text, rows, filled }) {
    let count = 0;
    const box = (caption) =>
      ++count <= filled ? element("td.marked", spoken(say("marked")), caption) : element("td", caption);
    const body = element("tbody", rows.map((row) => element("tr", row.map(box))));
    return element("div.table.boxes", { tabindex: 0 }, element("table", element("caption", text), body));
  },

  token({ label, place, value, most, notes }) {
    const health = most > 0 && element("span.health", cells("token", value, most), `${value}/${most} `);
    const facts = [place, ...notes].filter(Boolean).join(" · ");
    const state = most > 0 && value <= 0 ? ".fallen" : 3 * value <= most ? ".low" : "";
    return element(`p.token${state}`, { "data-label": label },
      element("b", label, " "), health, element("span.facts", linked(facts)));
  },
};

function resultOf({ symbols, has_total, faces, total, target }) {
  if (symbols.length > 0) return symbols.join(", ");
  if (!has_total) return faces.join(", ");
  return target === null ? String(total) : say("against", { total, target });
}

function cells(type, value, most, locked = 0) {
  const bar = drawing("span.cells", part("i.full", value / most), part("i.locked", locked / most));
  bar.style.setProperty("--cells", most > 0 && most <= MOST_CELLS[type] ? most : 1);
  return bar;
}

function faces(list) {
  const face = (text) =>
    text.startsWith("(")
      ? element("s.die", spoken(say("dropped")), text.slice(1, -1))
      : element("span.die", text);
  return list.slice(1, -1).split(", ").flatMap((text, at) => [at > 0 && " ", face(text)]);
}
