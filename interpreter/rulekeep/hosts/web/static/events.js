// How each event looks. One of an unknown type is shown by its text.

import { drawing, element, part, spoken } from "./dom.js";

const MOST_CELLS = 24;
const LONGEST_UNBROKEN = 14;

export const shown = (events) => events.map((event) => (VIEWS[event.type] ?? VIEWS.say)(event));

const VIEWS = {
  say: ({ text }) => element("p.say", text),
  heading: ({ text }) => element("h2", text),
  note: ({ text }) => element("p.note", { role: "note" }, text),

  rolled({ text }) {
    // Splitting on a group puts what it matched at the odd places.
    const pieces = text.split(/(\[[-\d, ()]+\])/);
    return element("p.roll", pieces.map((piece, at) => (at % 2 ? faces(piece) : piece)));
  },

  table({ columns, rows }) {
    const cell = (tag, text) => element(text.length > LONGEST_UNBROKEN ? tag : `${tag}.short`, text);
    const cells = (tag, texts) => element("tr", texts.map((text) => cell(tag, text)));
    const head = columns.some(Boolean) && element("thead", cells("th", columns));
    const body = element("tbody", rows.map((row) => cells("td", row)));
    return element("div.table", element("table", head, body));
  },

  gauge({ label, value, most, locked }) {
    const bar = drawing("span.cells", part("i.full", value / most), part("i.locked", locked / most));
    bar.style.setProperty("--cells", most > 0 && most <= MOST_CELLS ? most : 1);
    const figure = `${value}/${most}${locked ? `, ${locked} locked` : ""}`;
    return element("p.gauge", element("b", label), " ", bar, element("span", figure));
  },

  track({ label, steps, at }) {
    const step = (text, place) =>
      place + 1 === at ? element("mark", spoken("now at "), text) : element("span", text);
    const all = element("span.steps", steps.map((text, place) => [step(text, place), " "]));
    return element("p.track", element("b", label), " ", all);
  },

  boxes({ text, rows, filled }) {
    let count = 0;
    const box = (caption) =>
      ++count <= filled ? element("td.marked", spoken("marked: "), caption) : element("td", caption);
    const body = element("tbody", rows.map((row) => element("tr", row.map(box))));
    return element("div.table.boxes", element("table", element("caption", text), body));
  },
};

function faces(list) {
  const face = (text) =>
    text.startsWith("(")
      ? element("s.die", spoken("dropped "), text.slice(1, -1))
      : element("span.die", text);
  return list.slice(1, -1).split(", ").flatMap((text, at) => [at > 0 && " ", face(text)]);
}
