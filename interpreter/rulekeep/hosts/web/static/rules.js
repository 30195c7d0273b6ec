// The rules reference: a search as one types, and links to it from the names in any text.

import { byId, capitalised, element, fill } from "./dom.js";
import { fileOf, language, say } from "./language.js";

// A letter or a digit, but not of a script that has no spaces between its words.
const IN_WORD = /(?![\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{scx=Thai}])[\p{L}\p{N}]/u.source;

const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const escaped = (text) => text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");

/** A name in small letters, such as "down", cannot be told from the same word in a sentence. */
const isOrdinary = (name) => /\p{Ll}/u.test(name) && !/\p{Lu}/u.test(name);

let entries = [];
let terms = null;
let panels;

/** Takes up those of the page's language. Links lead to the views of `beside`. */
export function loadRules(beside) {
  panels = beside;
  entries = language.entries;
  for (const entry of entries) {
    const { group, clause, title, text, ruling, lines = [] } = entry;
    entry.words = folded([group, clause, title, text, ruling, ...lines.flat()].join(" "));
    entry.isTerm &&= !isOrdinary(title);
  }
  const titles = entries.filter(({ isTerm }) => isTerm).map(({ title }) => title);
  const names = [...new Set(titles.flatMap((title) => [title, capitalised(title)]))];
  const longestFirst = names.sort((one, other) => other.length - one.length).map(escaped);
  const pattern = `(?<!${IN_WORD})(${longestFirst.join("|")})(?!${IN_WORD})`;
  terms = names.length > 0 ? new RegExp(pattern, "u") : null;
  byId("printable").href = fileOf(language, "html");
  byId("words").value = "";
  byId("words").oninput = showRules;
  byId("rules-form").onsubmit = (event) => event.preventDefault();
}

/** The text, with a link for each name that has an entry, and for each command in backticks. */
export const linked = (text) =>
  text.split(/`([^`\n]+)`/).flatMap((piece, at) => (at % 2 ? quoted(piece) : withTerms(piece)));

/** A command may be written by its own name or its translated one, and before a subject. */
function quoted(words) {
  const isNamed = (name) => `${folded(words)} `.startsWith(`${folded(name)} `);
  const command = panels.commands.find(({ name, label }) => isNamed(name) || isNamed(label));
  return command ? link(words, "#sheet", () => panels.openCommand(command.name)) : element("code", words);
}

function withTerms(text) {
  const term = (name) =>
    link(name, "#words", () => {
      byId("words").value = name;
      panels.open("rules");
    });
  // Splitting on a group puts what it matched at the odd places.
  return terms ? text.split(terms).map((piece, at) => (at % 2 ? term(piece) : piece)) : [text];
}

function link(name, href, follow) {
  const onclick = (event) => {
    event.preventDefault();
    follow();
  };
  return element("a.term", { href, onclick }, name);
}

/** Entries of that very name or clause come first, and then those with it in their names. */
export function showRules() {
  const wanted = folded(byId("words").value.trim());
  const nearness = ({ title, clause = "", isTerm }) => {
    if (folded(title) === wanted) return isTerm ? 4 : 3;
    return folded(clause) === wanted ? 2 : Number(folded(title).includes(wanted));
  };
  const words = wanted.split(/\s+/);
  const found = entries.filter((entry) => words.every((word) => entry.words.includes(word)));
  byId("found").textContent = wanted && say("entriesFound", { count: found.length });
  byId("rules-view").scrollTop = 0;
  if (wanted) {
    found.sort((one, other) => nearness(other) - nearness(one));
    return fill(byId("entries"), found.map((entry) => entryElement(entry, entry.group)));
  }
  const groups = [...new Set(entries.map(({ group }) => group))];
  const chapter = (title) => {
    const own = entries.filter(({ group }) => group === title);
    return element("details", element("summary", title), own.map((entry) => entryElement(entry)));
  };
  fill(byId("entries"), groups.map(chapter));
}

export const rulingElement = (ruling) =>
  ruling && element("p.note", element("b", say("ruling")), " ", ruling);

function entryElement({ clause, title, text, ruling, remark, lines = [] }, group = "") {
  const line = ([name, value]) => element("div", element("dt", name), " ", element("dd", value));
  return element(
    "article.entry",
    (clause || title) &&
      element("h2", clause && element("span.clause", clause, " "), title, " ", element("small", group)),
    text && element("p", text),
    lines.length > 0 && element("dl", lines.map(line)),
    rulingElement(ruling),
    remark && element("p.quiet", remark),
  );
}
